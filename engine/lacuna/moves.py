"""The moves of a solo mission that are not a way through a scene (L15)."""

from engine.game import Decision
from engine.lacuna import commands as c
from engine.lacuna import events as e
from engine.lacuna import house, outcomes, scenes
from engine.lacuna.campaign import end_if_over
from engine.lacuna.inquiry import vet_aim
from engine.lacuna.mystery import next_kind, to_learn
from engine.lacuna.state import Aim, Item, State
from engine.lacuna.tables import Tables
from engine.lacuna.tracks import add_static, move_clock, move_hearts
from engine.refusal import Refusal


def vet_control(state: State, aim: Aim | None = None) -> None:
    mission = state.solo
    if aim and mission.is_a_case:
        vet_aim(mission, aim)
        if not to_learn(mission, aim, "record"):
            raise Refusal("Control has nothing to add to what the board shows of that. Ask about another.")
    elif mission.answers >= house.CONTROL_ANSWERS or not next_kind(mission, None):
        instead = "Ask it about one suspect or place" if mission.is_a_case else "Take a /way"
        raise Refusal(f"Control has said all that it will say of the case at large. {instead}, or /confront.")
    if "control" in mission.taken:
        raise Refusal("Control takes one question a scene. Move on, or /leave, and ask again.")


def call_control(decision: Decision[State], aim: Aim | None, tables: Tables) -> None:
    """Caller: the answer comes with no check, though the call still takes its turn."""
    state = decision.state
    decision.emit(e.TechniqueUsed(agent=state.acting, technique="caller", paid=0, cp=state.agent.cp))
    decision.emit(e.OfferTaken(offer="control"))
    move_clock(decision, -1, "technique")
    add_static(decision, 1, "technique")
    outcomes.answer(decision, aim)
    if not end_if_over(decision):
        scenes.carry_on(decision, tables, dealt_with=False)


def vet_requisition(state: State, item: Item) -> None:
    if item in state.solo.issued:
        raise Refusal(f"Stores issues each item once a mission, and you have had the {item}.")
    if "requisition" in state.solo.taken:
        raise Refusal("Stores takes one requisition a scene. Take a /way, and try again in the next.")


def rest_turns(state: State) -> int:
    """Away from a quiet place, finding one takes a turn of its own."""
    return 1 if state.quiet else 2


def vet_rest(state: State) -> None:
    if state.solo.turns_left <= rest_turns(state):
        raise Refusal("A rest here would use up the mission's last turn. Take a /way, /confront or /eject.")


def rest(decision: Decision[State], command: c.Rest, tables: Tables) -> None:
    move_clock(decision, -rest_turns(decision.state), "rest")
    if not decision.state.quiet:
        decision.emit(e.QuietSet(quiet=True))
    decision.emit(e.OfferTaken(offer="rest"))
    move_hearts(decision, -house.REST, "rest")
