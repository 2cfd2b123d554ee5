"""H17 and H18: plans, flashbacks and a crewmate's help."""

from engine.game import Decision
from engine.heist import commands as c
from engine.heist import plan
from engine.heist.events import Planned
from engine.heist.state import EDGES, Help, Obstacle, State
from engine.refusal import Refusal

PLAN_CARDS = 2
FLASHBACK_CARDS = 3
FLASHBACK_SUSPICION = 1


def extra_cards(obstacle: Obstacle, lent: Help | None) -> int:
    return PLAN_CARDS * obstacle.planned + bool(lent)


def check_help(state: State, who: int, lent: Help) -> None:
    _check_house(state, "teamwork")
    helper = state.crew[lent.operative]
    if lent.operative == who:
        raise Refusal(f"{helper.alias} is taking this task on, so the help has to come from somebody else.")
    if not 1 <= lent.aspect <= len(helper.aspects):
        raise Refusal(f"{helper.alias} has no aspect {lent.aspect} to lend. Choose from 1 to {len(helper.aspects)}.")


def check_plan(state: State, command: c.Plan) -> None:
    _check_edge(state)
    obstacle = next((each for each in state.table if each.id == command.obstacle), None)
    if obstacle is None:
        ids = ", ".join(str(each.id) for each in state.table)
        raise Refusal(f"There is no obstacle {command.obstacle} on the table. Choose from {ids}.")
    if obstacle.planned:
        raise Refusal("That obstacle has a plan already, and a task can use only one.")


def lay_plan(decision: Decision[State], command: c.Plan) -> None:
    check_plan(decision.state, command)
    decision.emit(Planned(command.obstacle))
    plan.tick(decision, command)


def check_flashback(state: State) -> None:
    _check_edge(state)
    if not state.may_flash_back:
        raise Refusal(
            "A flashback comes straight after a task that failed for want of a fitting card, and never after another."
        )


def _check_edge(state: State) -> None:
    _check_house(state, "edges")
    if not state.edges:
        raise Refusal(f"The crew has spent its {EDGES} edges for this job.")


def _check_house(state: State, what: str) -> None:
    if state.options.rules != "house":
        raise Refusal(f"The rules as written have no {what}.")
