"""H8 and H9: which card answers which."""

from collections.abc import Sequence
from functools import cache

from engine.cards import SAME_COLOUR, Card, suit_of
from engine.heist.state import Outcome


@cache
def fit(card: Card, against: Card) -> Outcome:
    mine, theirs = suit_of(card), suit_of(against)
    if mine is None or theirs is None:
        return "cost"
    if mine == theirs:
        return "clean"
    return "cost" if SAME_COLOUR[mine] == theirs else "fail"


def fitting(hand: Sequence[Card], against: Card) -> list[Card]:
    """The cards that can answer, best first: suit, colour, joker. Against a joker, the colour most easily spared."""
    fits = [card for card in dict.fromkeys(hand) if fit(card, against) != "fail"]
    if len(fits) < 2:
        return fits
    suits = [suit_of(card) for card in hand]

    def rank(card: Card) -> tuple[bool, bool, int, int, str]:
        suit = suit_of(card)
        in_colour = suits.count(suit) + suits.count(SAME_COLOUR[suit]) if suit else 0
        return fit(card, against) != "clean", suit is None, -in_colour, -suits.count(suit), suit or ""

    return sorted(fits, key=rank)
