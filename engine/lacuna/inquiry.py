"""The moves by which the player leads the case: going somewhere, weighing accounts, reasoning and accusing (L16)."""

from engine.game import Decision
from engine.lacuna import commands as c
from engine.lacuna import events as e
from engine.lacuna import house, scenes
from engine.lacuna.campaign import end_if_over
from engine.lacuna.mystery import found, to_learn
from engine.lacuna.solver import follows, next_step, on_board
from engine.lacuna.state import Aim, Clue, Mission, State
from engine.lacuna.tables import Tables
from engine.lacuna.tracks import add_static, move_clock, move_hearts
from engine.refusal import Refusal


def vet_aim(mission: Mission, aim: Aim) -> None:
    if not (0 <= aim.suspect <= len(mission.board.suspects) and 0 <= aim.place <= len(mission.board.places)):
        raise Refusal("The case has no such suspect or place. /look shows the board.")


def vet_visit(state: State, aim: Aim) -> None:
    """Also for a question to somebody who is not here."""
    mission = state.solo
    vet_aim(mission, aim)
    if not mission.is_a_case:
        raise Refusal("This mission was begun before suspects gave evidence. The next will have it; take a /way.")
    if not to_learn(mission, aim, "testimony"):
        raise Refusal("There is nothing more to learn there. /look shows what you have.")
    if aim != mission.here and mission.turns_left <= 1:
        raise Refusal("Going there would use up the mission's last turn. It is time to /confront somebody.")


def visit(decision: Decision[State], command: c.Visit, tables: Tables) -> None:
    move_clock(decision, -1, "visit")
    scenes.open_visit(decision, command.aim, tables)


def vet_leaving(mission: Mission) -> None:
    if not mission.here:
        raise Refusal("You are out in the streets already. Take a /way, or /visit a suspect or a place.")


def leave(decision: Decision[State], command: c.Leave, tables: Tables) -> None:
    """The visit has had its turn, so this takes none."""
    scenes.open_lead(decision, tables)


def vet_judging(state: State, pair: tuple[int, ...]) -> None:
    if not state.mission or state.phase != "search":
        raise Refusal("Judge weighs two accounts only during the search of a case. Say /use judge.")
    if state.solo.knows("judged"):
        raise Refusal("Judge weighs two accounts once a mission, and has done so.")
    if len(pair) != 2 or pair[0] == pair[1] or not all(state.solo.knows("account", each) for each in pair):
        raise Refusal("Judge weighs the accounts of two suspects. /question them first.")


def judge(decision: Decision[State], pair: tuple[int, ...]) -> None:
    holds = decision.state.solo.truth.hostile not in pair
    found(decision, Clue("judged", source="testimony", among=tuple(sorted(pair)), holds=holds))


def deduce(decision: Decision[State], command: c.Deduce, tables: Tables) -> None:
    mission = decision.state.solo
    step = next_step(on_board(mission), mission.evidence)
    field = step.leaves if step else on_board(mission)
    decision.emit(e.Deduced(rule=step.rule if step else "", suspects=field.suspects, places=field.places))
    if step and (price := house.DEDUCTION_STATIC[decision.state.options.difficulty]):
        add_static(decision, price, "deduction")


def vet_confrontation(state: State, command: c.Confront) -> None:
    mission = state.solo
    if mission.scenes < house.CONFRONT_FROM_SCENE:
        raise Refusal(
            f"The warrant is good from scene {house.CONFRONT_FROM_SCENE}, and this is scene {mission.scenes}. "
            "Take a /way or /visit somebody first."
        )
    if command.suspect not in mission.suspects:
        raise Refusal("That is not a suspect still in question. /look shows who is.")
    if command.place not in (None, *mission.places):
        raise Refusal("That is not a hiding place still in question. /look shows which are.")


def confront(decision: Decision[State], command: c.Confront, tables: Tables) -> None:
    mission = decision.state.solo
    # Only a script leaves out the place, and it has been shown which are `cleared`.
    suspect, place = command.suspect, command.place or follows(mission).places[0]
    field = on_board(mission)
    if (suspect, place) == (mission.truth.hostile, mission.truth.lair):
        decision.emit(e.Confronted(suspect, place, "cornered", *field.only([suspect], [place])))
        scenes.open_showdown(decision)
        return
    if suspect != mission.truth.hostile:
        decision.emit(e.Confronted(suspect, place, "innocent", *field.without([suspect])))
    else:
        decision.emit(e.Confronted(suspect, place, "elsewhere", *field.only([suspect]).without(places=[place])))
    move_clock(decision, -house.ACCUSATION_TURNS, "accusation")
    move_hearts(decision, house.FRIGHT, "fright")
    add_static(decision, house.ACCUSATION_STATIC, "accusation")
    if not end_if_over(decision) and mission.is_a_case:
        scenes.open_strike(decision, tables)
