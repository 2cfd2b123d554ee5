"""Having a model answer the GM's request. Whatever it says, the table's options stand."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from narrator.base.content import render
from narrator.base.matching import stems
from narrator.base.schemas import Shape, list_of
from narrator.base.text import as_sentence, clean, listing
from narrator.kit.improv import Entry, Improv
from narrator.llm.reply import EndpointError
from narrator.story.improv.offer import Offer

# (question, schema, max_tokens) to any JSON value.
Asker = Callable[[str, dict[str, Any], int], Any]

MIN_WORDS = 4
# For each word that a model is asked to keep to, since it may run over.
_LEEWAY, _TOKENS = 2, 3
_NUMBERING = re.compile(r"^(?:\d+[.):]|[-*•])\s+")
# Markup, links, and numbers that only the engine may move.
_NOT_PROSE = re.compile(r"[{}<>\[\]`*|]|://|[+-]\d|\b\d*d6\b|\bjson\b|\bGM\b", re.IGNORECASE)


class Fitted(NamedTuple):
    texts: tuple[str | None, ...] = ()  # One for each option; None where the model's would not do.
    notice: str = ""

    def options(self, offer: Offer) -> list[Entry]:
        return [option._replace(text=text) for option, text in zip(offer.options, self.texts, strict=False) if text]


def can_fit(offer: Offer) -> bool:
    return bool(offer.kind.brief and (offer.ask.subject or offer.ask.scene))


def fit(improv: Improv, offer: Offer, asker: Asker) -> Fitted:
    # Every game loads this module as it starts, and the readers of prose are slow to compile.
    from narrator.base.refusals import declined_in

    ask, count = offer.ask, len(offer.options)
    facts = improv.situation(ask.scene).facts if ask.scene else ()
    if ask.present:
        facts = (*facts, f"Also there: {listing(ask.present)}.")
    rows = render(
        "shared/model/improv.j2",
        voice=improv.voice,
        facts=facts,
        subject=ask.subject,
        brief=offer.kind.brief,
        options=offer.options,
        words=offer.kind.words,
    )
    schema = Shape(options=list_of(str, min_length=count, max_length=count)).schema
    try:
        answer = asker("\n".join(rows), schema, _TOKENS * offer.kind.words * count + 20)
    except EndpointError as error:
        return Fitted(notice=f"{error} The table's options stand.")
    if declined_in(answer):
        return Fitted(notice="The model declined to answer. The table's options stand.")
    texts = _checked(answer, offer, stems(ask.subject, *facts))
    return Fitted(texts) if any(texts) else Fitted(notice="The model added nothing usable. The table's options stand.")


def _checked(answer: Any, offer: Offer, situation: set[str]) -> tuple[str | None, ...]:
    said = answer.get("options") if isinstance(answer, dict) else answer
    if not isinstance(said, list) or len(said) != len(offer.options):
        return ()
    texts: list[str | None] = []
    for option, text in zip(offer.options, said, strict=True):
        text = _tidied(text, option) if isinstance(text, str) else ""
        taken = [*(each.text for each in offer.options), *filter(None, texts)]
        good = _will_do(text, _LEEWAY * offer.kind.words, situation, taken) and not offer.ask.unwanted(text)
        texts.append(text if good else None)
    return tuple(texts)


def _tidied(text: str, option: Entry) -> str:
    from narrator.base.markdown import unemphasised
    from narrator.base.quotations import closed

    text = _NUMBERING.sub("", clean(text))
    text = closed(unemphasised(text))
    if option.label:
        text = re.sub(rf"^(?:\({option.label}\):?|{option.label}:)\s*", "", text, flags=re.IGNORECASE)
    return as_sentence(text)


def _will_do(text: str, longest: int, situation: set[str], taken: Sequence[str]) -> bool:
    from narrator.base.sentences import is_whole

    if not MIN_WORDS <= len(text.split()) <= longest or len(text) > 10 * longest:
        return False
    if _NOT_PROSE.search(text) or not is_whole(text):
        return False
    used = stems(text)
    return bool(used & situation or not situation) and all(used != stems(other) for other in taken)
