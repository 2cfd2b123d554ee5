"""Reading what a GM typed into a kind and an ask."""

import re

from engine.cards import Card
from engine.refusal import Refusal
from narrator.base.text import clean, excerpt, listing
from narrator.kit import parsing
from narrator.kit.game import Games
from narrator.kit.improv import Ask, Kind

MAX_CHARACTERS = 500
# Two letters alone could be a word ("as", "ah"), so only these count as a card before other words.
_LEADING_CARD = re.compile(r"(?:(?:10|[2-9jqk])[scdh]|(?:10|[2-9ajqk])[♠♣♦♥]\S?|jk|\w+ of \w+s)(?= |$)", re.IGNORECASE)


def kinds_of(game: str, games: Games) -> dict[str, Kind]:
    return {kind.name: kind for kind in games[game]().improv().kinds}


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


def read_ask(kind: Kind, text: str, card: str | None = None) -> Ask:
    """The text may start with a card, or with a word that narrows the kind: `7h the roof`, `injury: the climb`."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"That is over the limit of {MAX_CHARACTERS} characters. Say it in fewer.")
    text = clean(text).lstrip(": ")
    if card is not None:
        return _with_card(kind, card, text)
    first, rest = re.fullmatch(r"([^ :,]*)[ :,]*(.*)", text).groups()  # type: ignore[union-attr]
    if first.lower() in kind.labels:
        return Ask(rest, kind.labels[first.lower()])
    if kind.card_label:
        head, _, tail = text.partition(":")
        if _card(head):
            return _with_card(kind, head, tail.strip())
        if (leading := _LEADING_CARD.match(text)) and _card(leading[0]):
            return _with_card(kind, leading[0], text[leading.end() :].strip())
    return Ask(text)


def _with_card(kind: Kind, text: str, words: str) -> Ask:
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
