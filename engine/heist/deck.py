"""Drawing cards, and H13: what happens when the deck runs out."""

from collections.abc import Sequence

from engine.cards import FACE_DOWN, Card
from engine.game import Decision
from engine.heist.events import DrawReason, GmDrew, HandDrew, Reshuffled
from engine.heist.state import State


def gm_draws(decision: Decision[State], reason: DrawReason) -> None:
    if _refill(decision):
        decision.emit(GmDrew(card=_top(decision, decision.state.deck), reason=reason))


def hand_draws(decision: Decision[State], count: int) -> None:
    while len(decision.state.hand) < count and _refill(decision):
        deck = list(decision.state.deck)
        cards: list[Card] = []
        for _ in range(min(count - len(decision.state.hand), len(deck))):
            cards.append(_top(decision, deck))
            deck.remove(cards[-1])
        decision.emit(HandDrew(cards=tuple(cards)))


def _top(decision: Decision[State], deck: Sequence[Card]) -> Card:
    return FACE_DOWN if decision.state.options.physical else decision.chance.card(deck)


def _refill(decision: Decision[State]) -> bool:
    """Whether a card can be drawn, after a reshuffle if one is needed."""
    if not decision.state.deck and decision.state.discard:
        decision.emit(Reshuffled())
        for _ in range(min(len(decision.state.crew), len(decision.state.deck))):
            decision.emit(GmDrew(card=_top(decision, decision.state.deck), reason="reshuffle"))
    return bool(decision.state.deck)
