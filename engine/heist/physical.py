"""Real cards. Whatever lies face down is only counted, and the table names each card that it turns up."""

from collections import Counter

from engine.cards import FULL_DECK, Card
from engine.heist.state import State
from engine.refusal import Refusal


def unseen(state: State) -> list[Card]:
    """The cards that could be in the deck, a hand or the face-down discards."""
    return list((Counter(FULL_DECK) - Counter(state.cards)).elements())


def turned_up(state: State, card: Card | None, example: str) -> Card:
    if card is None:
        raise Refusal(f"Draw a card, lay it face up and name it, as in {example}.")
    if card not in unseen(state):
        places = {"on the table": [each.card for each in state.table], "in the discard pile": list(state.discard)}
        place = next((name for name, pile in places.items() if card in pile), "in a score pile")
        raise Refusal(f"{card} is already out, {place}. Look again, or /undo an earlier slip.")
    return card


def examples(state: State) -> list[Card]:
    """One unseen card of each suit, and a joker."""
    return list({card[-1]: card for card in unseen(state)}.values())
