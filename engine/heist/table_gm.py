"""A human GM's overrulings, and surprises between tasks (H20)."""

from engine.cards import Card
from engine.game import Decision
from engine.heist import commands as c
from engine.heist import events as e
from engine.heist import suspicion
from engine.heist.physical import turned_up
from engine.heist.plan import MAX_FINDINGS
from engine.heist.state import GOAL_ID, State
from engine.refusal import Refusal


def set_suspicion(decision: Decision[State], command: c.SetSuspicion) -> None:
    state = decision.state
    if state.limit is None:
        raise Refusal("The rules as written keep no suspicion.")
    if not 0 <= command.suspicion <= state.limit:
        raise Refusal(f"Suspicion runs from 0 to {state.limit}, where SWAT comes.")
    decision.emit(e.SuspicionSet(state.suspicion, command.suspicion, by_gm=True))
    suspicion.check(decision)


def add_obstacle(decision: Decision[State], command: c.AddObstacle) -> None:
    state = decision.state
    if state.findings >= MAX_FINDINGS:
        raise Refusal(f"{MAX_FINDINGS} obstacles is the most that a job can hold.")
    if not command.words:
        raise Refusal("Put the obstacle after a colon, as in /obstacle: a second guard at the gate.")
    card = _card(decision, command.card)
    decision.emit(e.Found(state.acting, GOAL_ID + state.findings + 1, card, "risks", by_gm=True))


def _card(decision: Decision[State], named: Card | None) -> Card:
    state = decision.state
    if not state.deck:
        raise Refusal("The deck is empty, so there is no card for another obstacle.")
    if state.options.physical:
        return turned_up(state, named, "/obstacle 7H: a second guard")
    if named and named not in state.deck:
        raise Refusal(f"{named} is not in the deck. Name another, or none to draw one.")
    return named or decision.chance.card(state.deck)
