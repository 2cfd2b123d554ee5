"""The moves of a solo mission that are not a way through a scene (L15)."""

from engine.game import Decision
from engine.lacuna import commands as c
from engine.lacuna import events as e
from engine.lacuna import house, outcomes, scenes
from engine.lacuna.campaign import end_if_over
from engine.lacuna.mystery import next_kind
from engine.lacuna.state import Item, State
from engine.lacuna.tables import Tables
from engine.lacuna.tracks import add_static, move_clock, move_heart
from engine.refusal import Refusal


def vet_control(state: State) -> None:
    mission = state.solo
    if mission.answers >= house.CONTROL_ANSWERS or not next_kind(mission, None):
        raise Refusal("Control has said all that it will say on this mission (L15). Take a /way, or /confront.")
    if "control" in mission.taken:
        raise Refusal("Control takes one question a scene (L15). Take a /way, and ask again in the next.")


def call_control(decision: Decision[State]) -> None:
    """Caller: the answer comes with no check, though the call still takes its turn."""
    state = decision.state
    decision.emit(e.TechniqueUsed(agent=state.acting, technique="caller", paid=0, cp=state.agent.cp))
    decision.emit(e.OfferTaken(offer="control"))
    move_clock(decision, -1, "technique")
    add_static(decision, 1, "technique")
    outcomes.answer(decision)
    end_if_over(decision)


def vet_requisition(state: State, item: Item) -> None:
    if item in state.solo.issued:
        raise Refusal(f"Stores issues each item once a mission (L15), and you have had the {item}.")
    if "requisition" in state.solo.taken:
        raise Refusal("Stores takes one requisition a scene (L15). Take a /way, and try again in the next.")


def rest_turns(state: State) -> int:
    """Away from a quiet place, finding one takes a turn of its own."""
    return 1 if state.quiet else 2


def vet_rest(state: State) -> None:
    if "rest" in state.solo.taken:
        raise Refusal("The team can rest once a scene (L15). Take a /way first.")
    if state.solo.turns_left <= rest_turns(state):
        raise Refusal("A rest here would use up the mission's last turn (L15). Take a /way, /confront or /eject.")


def rest(decision: Decision[State], command: c.Rest, tables: Tables) -> None:
    move_clock(decision, -rest_turns(decision.state), "rest")
    if not decision.state.quiet:
        decision.emit(e.QuietSet(quiet=True))
    decision.emit(e.OfferTaken(offer="rest"))
    for who in decision.state.inside:
        move_heart(decision, who, -house.REST, "rest")


def vet_confrontation(state: State, command: c.Confront) -> None:
    mission = state.solo
    if mission.scenes < house.CONFRONT_FROM_SCENE:
        raise Refusal(
            f"The warrant is good from scene {house.CONFRONT_FROM_SCENE} (L15), and this is scene {mission.scenes}. "
            "Take a /way first."
        )
    if command.suspect not in mission.suspects:
        raise Refusal("That is not a suspect still in question. /look shows who is.")
    if command.place not in (None, *mission.places):
        raise Refusal("That is not a hiding place still in question. /look shows which are.")


def confront(decision: Decision[State], command: c.Confront, tables: Tables) -> None:
    mission = decision.state.solo
    suspect, place = command.suspect, command.place or mission.places[0]
    if suspect != mission.truth.hostile:
        others = tuple(other for other in mission.suspects if other != suspect)
        decision.emit(
            e.Confronted(suspect=suspect, place=place, outcome="innocent", suspects=others, places=mission.places)
        )
    elif place != mission.truth.lair:
        others = tuple(other for other in mission.places if other != place)
        decision.emit(
            e.Confronted(suspect=suspect, place=place, outcome="elsewhere", suspects=(suspect,), places=others)
        )
    else:
        decision.emit(
            e.Confronted(suspect=suspect, place=place, outcome="cornered", suspects=(suspect,), places=(place,))
        )
        scenes.open_showdown(decision)
        return
    move_clock(decision, -house.ACCUSATION_TURNS, "accusation")
    move_heart(decision, decision.state.acting, house.FRIGHT, "fright")
    add_static(decision, house.ACCUSATION_STATIC, "accusation")
    end_if_over(decision)
