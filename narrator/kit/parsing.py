"""Taking apart what a player types: commands, numbers, cards and dice."""

import difflib
import re
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from engine.cards import JOKER, RANKS, Card
from engine.refusal import Refusal
from narrator.base.text import clean, excerpt, listing

MAX_LINE = 8000
MAX_SCRIPT = 1000

RANK_NAMES = dict(
    zip(RANKS, "ace two three four five six seven eight nine ten jack queen king".split(), strict=True)  # noqa: SIM905
)
SUIT_NAMES = {"S": "spades", "C": "clubs", "D": "diamonds", "H": "hearts"}

_RANKS = {spelling: rank for rank, name in RANK_NAMES.items() for spelling in (rank.lower(), name)} | {"t": "10"}
_SUITS = {
    spelling: suit
    for (suit, name), glyphs in zip(SUIT_NAMES.items(), ("♠♤", "♣♧", "♦♢", "♥♡"), strict=True)
    for spelling in (suit.lower(), name, name[:-1], *glyphs)
}
_CARD = re.compile(
    rf"(?:joker|jk|(?P<rank>{'|'.join(_RANKS)})(?: of | ?)(?P<suit>{'|'.join(_SUITS)})[\ufe0e\ufe0f]?)(?:[ ,]+|$)"
)

T = TypeVar("T", bound=str)
Rolls = Sequence[Sequence[int]]


class Parsed(NamedTuple):
    """`/verb args: words`. A line with no slash has only words."""

    verb: str
    args: str
    words: str


def split_line(text: str) -> Parsed:
    if len(text) > MAX_LINE:
        raise Refusal(f"That line is over the limit of {MAX_LINE:,} characters. Say it in fewer.")
    text = clean(text)
    if not text.startswith("/"):
        return Parsed("", "", text)
    command, _, words = text[1:].partition(":")
    verb, _, args = command.strip().partition(" ")
    if not verb:
        raise Refusal("A command needs a name after the slash. /help lists them.")
    return Parsed(verb.lower(), args, words.strip())


def bare(parsed: Parsed) -> None:
    """Refuse anything after a command that takes nothing, rather than lose it."""
    if parsed.args or parsed.words:
        raise Refusal(f"/{parsed.verb} takes nothing after it. Type it on its own.")


def only_words(parsed: Parsed, example: str) -> str:
    """The player's words, for a command that takes nothing else. A forgotten colon is forgiven."""
    words = f"{parsed.args}: {parsed.words}" if parsed.args and parsed.words else parsed.args or parsed.words
    if not words:
        raise Refusal(f"Put your own words after a colon, as in /{parsed.verb}: {example}")
    return words


def number(text: str, what: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise Refusal(f'"{excerpt(text)}" is not {what}. Give a small whole number.')
    return int(text)


def choice(text: str, choices: Sequence[T], what: str) -> T:
    """One of the choices, in any letter case."""
    for option in choices:
        if option.casefold() == text.casefold():
            return option
    fault = f'There is no {what} called "{excerpt(text)}".' if text else f"Say which {what}."
    meant = nearest(text, choices)
    raise Refusal(f"{fault} " + (f"Did you mean {meant}?" if meant else f"Choose {listing(choices, 'or')}."))


def nearest(text: str, choices: Sequence[str]) -> str | None:
    return next(iter(difflib.get_close_matches(text[:40], choices, n=1, cutoff=0.7)), None)


def cards(text: str) -> list[Card]:
    """Cards as people write them: `7H`, `7♥`, `seven of hearts`, `joker`."""
    rest, found = clean(text).lower().strip(", "), []
    while rest:
        match = _CARD.match(rest)
        if not match:
            word = excerpt(re.split(r"[ ,]", rest)[0])
            raise Refusal(f'"{word}" is not a card. Write a rank and a suit, as in 7H, 10S or QD, or JK for a joker.')
        found.append(_RANKS[match["rank"]] + _SUITS[match["suit"]] if match["rank"] else JOKER)
        if len(found) > MAX_SCRIPT:
            raise Refusal(f"That is over the limit of {MAX_SCRIPT:,} cards.")
        rest = rest[match.end() :]
    return found


def card(text: str) -> Card:
    found = cards(text)
    if len(found) != 1:
        raise Refusal("Name one card, as in 7H, 10S or JK.")
    return found[0]


def dice(text: str) -> list[int]:
    faces = clean(text).replace(",", " ").split()
    if len(faces) > MAX_SCRIPT:
        raise Refusal(f"That is over the limit of {MAX_SCRIPT:,} dice.")
    for face in faces:
        if face not in ("1", "2", "3", "4", "5", "6"):
            raise Refusal(f'"{excerpt(face)}" is not a face of a six-sided die. Write 1 to 6, as in 6 5 1.')
    return [int(face) for face in faces]


def without_rolls(parsed: Parsed) -> tuple[Parsed, Rolls]:
    """Take off the faces of real dice: `rolled 6 5 1`, and `rolled 6 5 1 then 4 4` if a move rolls twice."""
    args, *rolled = re.split(r"(?:^| )rolled\b", parsed.args, maxsplit=1, flags=re.IGNORECASE)
    rolls = [dice(faces) for each in rolled for faces in re.split("then", each, flags=re.IGNORECASE)]
    if not all(rolls):
        raise Refusal("Give the faces after the word rolled, as in rolled 6 5 1.")
    return parsed._replace(args=args), rolls


def spell_rolls(rolls: Rolls) -> str:
    return f" rolled {' then '.join(' '.join(map(str, faces)) for faces in rolls)}" if rolls else ""


def as_card(text: str) -> Card | None:
    try:
        return card(text)
    except Refusal:
        return None
