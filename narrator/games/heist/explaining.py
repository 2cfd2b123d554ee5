"""What a rule comes to as things stand, and why the last task came out as it did."""

from collections.abc import Callable

from engine.heist import events as e
from engine.heist import keys
from engine.heist.plan import findings_needed
from engine.heist.state import State, approach_of
from narrator.base.text import counted, listing
from narrator.games.heist import screens
from narrator.kit.turn import Scene, Turn


def _suspicion(scene: Scene[State]) -> str:
    state = scene.state
    if not state.limit or state.result:
        return ""
    return (
        f"It is {state.suspicion} now and {screens.nemesis(state)} comes at {state.limit}, so you can afford "
        f"{state.limit - state.suspicion - 1} more."
    )


def _quiet_aspects(scene: Scene[State]) -> str:
    state, said = scene.state, []
    for obstacle in state.open_obstacles[:6] if state.phase == "run" else ():
        if quiet := [each.text for each in state.operative.aspects if each.approach == approach_of(obstacle.card)]:
            said.append(f"{listing(quiet)} against {screens.obstacle_name(scene.words, obstacle.id)}")
    return f"For {state.operative.alias}, these are free: {'; '.join(said)}." if said else ""


def _findings(scene: Scene[State]) -> str:
    state = scene.state
    return f"You have {state.findings}, and need {findings_needed(state)}." if state.phase == "plan" else ""


def _surprises(scene: Scene[State]) -> str:
    state = scene.state
    if state.phase != "run":
        return ""
    held = f"The GM holds {counted(len(state.gm_hand), 'card')}. " * (state.options.gm == "engine")
    return held + screens.coming_surprises(state)


def _edges(scene: Scene[State]) -> str:
    return f"You have {counted(scene.state.edges, 'edge')} left."


def _cards_held(scene: Scene[State]) -> str:
    return f"{scene.state.operative.alias} has kept {counted(len(scene.state.operative.score), 'card')} on this job."


STANDING: dict[str, Callable[[Scene[State]], str]] = {
    **dict.fromkeys(("suspicion", "swat", "lowering suspicion", "losing", "shared suspicion", "last task"), _suspicion),
    **dict.fromkeys(("surprise", "GM's hand", "cards for surprises", "avoiding surprises"), _surprises),
    **dict.fromkeys(("edges", "flashback", "plan", "flashback limits"), _edges),
    "matching aspects": _quiet_aspects,
    "findings": _findings,
    **dict.fromkeys(("train", "kept cards"), _cards_held),
}


def explain(turn: Turn[State]) -> str:
    state, task = turn.state, turn.state.task
    if not (task and (turn.first(e.TaskEnded) or turn.first(e.Kept) or turn.first(e.Returned))):
        return ""
    said = [f"You drew {counted(task.drawn, 'card')} against {screens.obstacle_name(turn.words, task.obstacle.id)}."]
    for answer in task.answers:
        what = screens.short_name(turn.words, keys.Surprise(answer.surprise)) if answer.surprise else "the obstacle"
        how = "at a cost, as it was not the same suit" if answer.cost else "cleanly, in the same suit"
        said.append(f"Your {answer.card} answered {what} ({answer.against}) {how}.")
    ended = turn.first(e.TaskEnded)
    if ended and ended.unanswered:
        what = "the GM's surprise, which needs a card of its own" if task.surprise else "the obstacle"
        why = "You conceded" if ended.conceded else f"Nothing left in hand was the colour of {ended.unanswered}"
        said.append(f"{why}, against {what}, so the task failed.")
    if state.limit:
        price = (
            "a flashback always adds 1" if task.flashback else "1 a card, less 1 for each aspect of the obstacle's suit"
        )
        failing = ", and 1 more for failing" * (state.outcome == "fail" and not task.flashback)
        said.append(f"It adds {task.suspicion} suspicion: {price}{failing}.")
    return " ".join(said)
