"""An offer as a screen, or as JSON."""

from collections.abc import Sequence
from typing import Any

from narrator.base.text import excerpt, listing
from narrator.kit.improv import Entry, Improv
from narrator.kit.screen import Block, Screen, Toned, hint, line
from narrator.story.improv.fitting import Fitted
from narrator.story.improv.offer import Offer


def offer_screen(offer: Offer) -> Screen:
    note = match_note(offer)
    heading = line(Toned(offer.kind.heading, "strong"), Toned(f"  {note}" if note else "", "dim"), hang=2)
    return [heading, *_numbered(offer.options, 1)]


def fitted_screen(offer: Offer, fitted: Fitted) -> Screen:
    """Numbered on from the table's, since the GM may already have chosen one of those."""
    if fitted.notice:
        return [line(fitted.notice, tone="dim")]
    return [line("From the model", tone="strong"), *_numbered(fitted.options(offer), len(offer.options) + 1)]


def kinds_screen(improv: Improv, prefix: str = "") -> Screen:
    width = max(len(kind.name) for kind in improv.kinds)
    screen: list[Block] = [
        line(Toned(kind.name.ljust(width), "strong"), "  ", kind.help, indent=2, hang=width + 2)
        for kind in improv.kinds
    ]
    return [*screen, hint("For example  " + "  ·  ".join(prefix + example for example in improv.examples))]


def match_note(offer: Offer) -> str:
    if offer.matched:
        return f"Matched: {listing(offer.matched)}."
    if offer.spent:
        return f"You have had the lines for {offer.spent} lately, so these are general."
    if offer.ask.words:
        return f'Nothing matched "{excerpt(offer.ask.words)}", so these are general.'
    return ""


def as_json(game: str, offer: Offer, fitted: Fitted) -> dict[str, Any]:
    texts = fitted.texts or (None,) * len(offer.options)
    return {
        "ok": True,
        "game": game,
        "kind": offer.kind.name,
        "text": offer.ask.words,
        "matched": offer.matched,
        "note": match_note(offer) or None,
        "options": [
            {"label": option.label or None, "text": option.text, "fitted": text}
            for option, text in zip(offer.options, texts, strict=True)
        ],
        "notice": fitted.notice or None,
    }


def _numbered(options: Sequence[Entry], first: int) -> list[Block]:
    digits, width = len(str(first + len(options) - 1)), max(len(option.label) for option in options)
    rows: list[Block] = []
    for number, option in enumerate(options, first):
        start = f"{number:>{digits}} "
        label = f"{option.label:<{width}}  " if width else ""
        rows.append(line(Toned(start, "strong"), Toned(label, "hint"), option.text, indent=2, hang=len(start + label)))
    return rows
