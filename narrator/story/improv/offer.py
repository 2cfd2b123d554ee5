"""From what a GM typed to a few options, out of all that a kind could offer."""

import re
from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

from engine.cards import Card
from engine.chance import Chance
from engine.refusal import Refusal
from engine.values import Value
from narrator.base.matching import stems
from narrator.base.text import clean, excerpt, listing
from narrator.kit import parsing
from narrator.kit.game import Games
from narrator.kit.improv import Ask, Entry, Kind
from narrator.story.improv.sources import EXACT, LOOSE
from narrator.story.improv.words import HELPERS, lexicon

# Lines of one kind that are held back. It is more than an evening's worth of costs.
REMEMBERED = 200

# What each kind has offered, oldest first.
Recent = dict[str, list[str]]
MAX_CHARACTERS = 500
# Two letters alone could be a word ("as", "ah"), so only these count as a card before other words.
_LEADING_CARD = re.compile(
    r"(?:(?:10|[2-9jqk])[scdh]|(?:10|[2-9ajqk])[♠♣♦♥]\S?|jk|joker|\w+ of \w+s|spades|hearts|clubs"
    r"|(?:a[scdh](?<!as)|diamonds)(?= (?:the|an?|\w+ing)\b))(?=,? |$)",
    re.IGNORECASE,
)


class Offer(Value):
    kind: Kind
    ask: Ask[Any]
    options: tuple[Entry, ...]
    spent: str = ""  # What the words matched, if none of its lines is among the options.

    @property
    def matched(self) -> list[str]:
        return list(dict.fromkeys(option.matched for option in self.options if option.matched))


def make_offer(kind: Kind, ask: Ask[Any], count: int | None, chance: Chance, recent: Recent) -> Offer:
    """The options are added to `recent`."""
    entries = [entry for entry in kind.entries(ask, chance) if not ask.label or entry.label in (ask.label, "")]
    entries = [entry for entry in entries if not ask.unwanted(entry.text)]
    if not entries:
        raise Refusal(f"No {kind.name} of that sort fits the story just now. Ask without narrowing it.")
    used = recent.get(kind.name, [])
    options = _choose(kind, chance.sample(entries, len(entries)), stems(ask.subject), count or kind.count, used)
    if kind.spread:
        order = list(kind.labels.values())
        options.sort(key=lambda option: order.index(option.label) if option.label in order else len(order))
    keys = [key for option in options for key in _keys(option)]
    recent[kind.name] = [*(key for key in used if key not in keys), *keys][-REMEMBERED:]
    best = max(entries, key=lambda entry: entry.fit).matched
    return Offer(kind, ask, tuple(options), "" if any(option.matched for option in options) else best)


def _choose(kind: Kind, entries: list[Entry], said: set[str], count: int, used: Sequence[str]) -> list[Entry]:
    lately = {key: place for place, key in enumerate(used, 1)}
    chosen: list[Entry] = []
    labels = Counter[str]()
    keys, readings = Counter[str](), Counter[str]()

    def rank(entry: Entry) -> tuple[Any, ...]:
        (key, *parts), alike = _keys(entry), labels[entry.label]
        shared = len(said & stems(entry.key or entry.text)) if said else 0
        # The last part is the one that lingers.
        stale = [part in lately or part in keys for part in reversed(parts)]
        fresh = (keys[key], lately.get(key, 0))
        # The last place is kept for an option that no misreading can spoil.
        risky = 0 < len(chosen) == count - 1 and not readings[LOOSE] and entry.reading != LOOSE
        varied = (risky, readings[entry.reading]) if entry.fit < EXACT else (False, 0)
        return (alike if kind.spread else 0, *fresh, *varied, -entry.fit, stale, alike, -shared)

    while entries and len(chosen) < count:
        entry = min(entries, key=rank)
        chosen.append(entry)
        labels[entry.label] += 1
        readings[entry.reading] += 1
        keys.update(_keys(entry))
        entries = [other for other in entries if other.text != entry.text]
    return chosen


def _keys(entry: Entry) -> list[str]:
    return [blake2b(each.encode(), digest_size=4).hexdigest() for each in (entry.key or entry.text, *entry.parts)]


def kinds_of(game: str, games: Games) -> dict[str, Kind]:
    return {kind.name: kind for kind in games[game]().features().improv.kinds}


def game_with(name: str, games: Games) -> str | None:
    return next((game for game in games if name.lower() in kinds_of(game, games)), None)


def find_kind(game: str, name: str, games: Games) -> Kind:
    """By its name, or by a start that no other kind shares."""
    kinds = kinds_of(game, games)
    starting = [kind for kind in kinds if name and kind.startswith(name.lower())]
    if len(starting) == 1:
        return kinds[starting[0]]
    if starting:
        raise Refusal(f'"{name}" could be {listing(starting, "or")}. Type more of it.')
    if other := game_with(name, games):
        raise Refusal(f"{name.lower()} is a kind for {other}, not {game}. Choose {listing(kinds, 'or')}.")
    return kinds[parsing.choice(name, list(kinds), "kind")]


def read_ask(kind: Kind, text: str, card: str | None = None) -> Ask[Any]:
    """The text may start with a card, or with a word that narrows the kind: `7h the roof`, `injury: the climb`."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"That is over the limit of {MAX_CHARACTERS} characters. Say it in fewer.")
    text = clean(text).lstrip(": ")
    if card is not None:
        return _with_card(kind, card, text)
    first, rest = re.fullmatch(r"([^ :,]*)[ :,]*(.*)", text).groups()  # type: ignore[union-attr]
    # In "Alarm went off", the first word belongs to the sentence.
    if first.lower() in kind.labels and not _starts_sentence(text):
        return Ask(rest, kind.labels[first.lower()])
    if kind.card_label:
        head, _, tail = text.partition(":")
        if _card(head):
            return _with_card(kind, head, tail.strip())
        if (leading := _LEADING_CARD.match(text)) and _card(leading[0]):
            return _with_card(kind, leading[0], text[leading.end() :].strip(", "))
    return Ask(text)


def _starts_sentence(text: str) -> bool:
    second = next(iter(re.findall(r"^\w+ (\w+) (?!by\b)", text)), "")
    return second in HELPERS or (lexicon().is_past(second) and text[0].isupper()) or second in ("goes", "rings", "says")


def _with_card(kind: Kind, text: str, words: str) -> Ask[Any]:
    if not kind.card_label:
        raise Refusal(f"A card makes no difference to {kind.name} in this game. Leave it out.")
    if not (card := _card(text)):
        raise Refusal(f'"{excerpt(text)}" is not a card or a suit. Write one as in 7H, 10S, JK or spades.')
    return Ask(words, kind.card_label(card), card if _card(text, suits=False) else None)


def _card(text: str, *, suits: bool = True) -> Card | None:
    """Rank never matters to a prompt, so a bare suit may stand for any of its cards."""
    for spelling in (text, f"2 of {text.strip()}") if suits else (text,):
        try:
            return parsing.card(spelling)
        except Refusal:
            continue
    return None
