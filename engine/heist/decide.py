"""Which command is allowed when, and who settles it."""

from collections.abc import Callable
from typing import Any

from engine.chance import Chance
from engine.game import MAX_CREW, Command, Decision, Mover
from engine.heist import commands as c
from engine.heist import edges, plan, run, score, table_gm
from engine.heist.crew import stock_aspect
from engine.heist.events import CrewFormed, SteppedUp
from engine.heist.evolve import evolve
from engine.heist.staging import dealt
from engine.heist.state import Phase, State
from engine.heist.story import pick_words
from engine.heist.tables import Tables
from engine.refusal import Refusal


def decide(state: State, command: Command, chance: Chance, tables: Tables | None) -> Decision[State]:
    """With no tables the same cards fall and no words are picked, which is all that a simulation needs."""
    check_allowed(state, type(command))
    if tables and isinstance(command, c.Train) and not command.words:
        held = [aspect.text for aspect in state.operative.aspects]
        fit = stock_aspect(dealt(tables, state.story.scenario), command.approach, held, chance)
        command = command.but(words=fit or stock_aspect(tables.crew, command.approach, held, chance))
    decision = Decision(state, evolve, chance)
    _HANDLERS[type(command)][0](decision, command)
    if tables:
        pick_words(decision, state, command, tables)
    return decision


def allowed(state: State, kind: type[Command]) -> bool:
    if kind is c.Describe and state.options.gm == "human" and state.phase == "run":
        return True
    return state.phase in _HANDLERS[kind][1] and not _engines_own(state, kind)


def mover(state: State, command: Command) -> Mover:
    if isinstance(command, _GM_MOVES) or (isinstance(command, c.Describe) and state.phase == "run"):
        return "gm"
    if isinstance(command, c.ActAs | c.Attempt) and command.operative is not None:
        return command.operative
    if isinstance(command, c.Flashback) and state.task:
        return state.task.operative
    personal = (c.Attempt, c.Play, c.Concede, c.Keep, c.Return, c.Train, c.Splurge)
    return state.acting if isinstance(command, personal) else "crew"


def _engines_own(state: State, kind: type[Command]) -> bool:
    turning_up = kind is c.PlaySurprise and state.options.physical and state.phase == "task"
    return kind in _GM_MOVES and state.options.gm == "engine" and not turning_up


def check_allowed(state: State, kind: type[Command]) -> None:
    if allowed(state, kind):
        return
    if _engines_own(state, kind):
        raise Refusal("The engine is the GM of this session. Start one with --gm human to make the GM's moves.")
    if state.phase == "task" and state.facing is None:
        passing = " or /pass" if state.options.gm == "human" else ""
        raise Refusal(f"Not now: it is the GM's move. They may /surprise CARD{passing}.")
    raise Refusal(f"Not now: {_INSTEAD[state.phase]}")


def _begin(decision: Decision[State], command: c.Begin) -> None:
    aliases = [operative.alias.casefold() for operative in command.crew]
    if not 1 <= len(aliases) <= MAX_CREW:
        raise Refusal(f"A crew is 1 to {MAX_CREW} operatives, not {len(aliases)}.")
    for operative in command.crew:
        if aliases.count(operative.alias.casefold()) > 1:
            raise Refusal(f"Two operatives are called {operative.alias}. Give each their own alias.")
    decision.emit(CrewFormed(crew=command.crew, options=command.options))
    plan.begin_job(decision, command.options.difficulty, command.history)


def _next_job(decision: Decision[State], command: c.NextJob) -> None:
    state = decision.state
    plan.begin_job(decision, command.difficulty or state.options.difficulty, state.story.followed(state.result))


def _act_as(decision: Decision[State], command: c.ActAs) -> None:
    decision.emit(SteppedUp(operative=command.operative))
    plan.tick(decision, command)


def _abort(decision: Decision[State], command: c.Abort) -> None:
    score.end_job(decision, "abandoned", "walked_away")


_HANDLERS: dict[type[Command], tuple[Callable[[Decision[State], Any], None], tuple[Phase, ...]]] = {
    c.Begin: (_begin, ("new",)),
    c.NameGoal: (plan.describe, ("plan",)),
    c.Describe: (plan.describe, ("plan",)),
    c.TurnGoal: (plan.turn_goal, ("plan", "run")),
    c.Legwork: (plan.legwork, ("plan",)),
    c.Pause: (plan.pause, ("plan",)),
    c.Go: (plan.go, ("plan",)),
    c.ActAs: (_act_as, ("plan", "run", "over")),
    c.Attempt: (run.attempt, ("run",)),
    c.Play: (run.play, ("task",)),
    c.Concede: (run.concede, ("task",)),
    c.PlaySurprise: (run.surprise, ("task", "plan", "run")),
    c.Plan: (edges.lay_plan, ("plan", "run")),
    c.Flashback: (run.flashback, ("run",)),
    c.SetSuspicion: (table_gm.set_suspicion, ("run",)),
    c.AddObstacle: (table_gm.add_obstacle, ("plan", "run")),
    c.Pass: (run.gm_pass, ("task",)),
    c.NameCost: (run.name_cost, ("task", "settle", "run", "over")),
    c.Keep: (run.settle, ("settle",)),
    c.Return: (run.settle, ("settle",)),
    c.Abort: (_abort, ("plan", "run")),
    c.Train: (score.train, ("over",)),
    c.Splurge: (score.splurge, ("over",)),
    c.NextJob: (_next_job, ("over",)),
}
_GM_MOVES = (c.PlaySurprise, c.Pass, c.NameCost, c.SetSuspicion, c.AddObstacle)
_INSTEAD: dict[Phase, str] = {
    "new": "there is no crew yet.",
    "plan": "the crew is still planning. Do /legwork, or /go when you have enough findings.",
    "run": "the run is on, and no task is under way. Start a /task, or /abort the job.",
    "task": "a task is under way. /play a card or /concede.",
    "settle": "the beaten obstacle's card is waiting. /keep it or /return it.",
    "over": "this job is over. Take the /next one, or /quit.",
}
