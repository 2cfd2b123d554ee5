"""H3 to H5: the goal, legwork and the planning clock."""

from engine.cards import FACE_DOWN, FULL_DECK, SUITS
from engine.game import Command, Decision, Difficulty
from engine.heist import commands as c
from engine.heist import suspicion
from engine.heist.deck import gm_draws
from engine.heist.events import ClockSet, Found, GoalSet, GoalTurned, JobBegan, RunBegan
from engine.heist.physical import turned_up
from engine.heist.state import GOAL_ID, TOPICS, Past, State
from engine.refusal import Refusal

MAX_FINDINGS = 20
QUARTER_HOUR = 15 * 60
UNWATCHED_LEGWORK = 5 * 60
MAX_CLOCK_CARDS = 8


def findings_needed(state: State) -> int:
    return 3 + len(state.crew) if state.options.rules == "house" else 0


def seconds_planned(state: State, waits: tuple[int, ...]) -> int:
    return state.seconds + (sum(min(wait, QUARTER_HOUR) for wait in waits) if state.clock_running else 0)


def begin_job(decision: Decision[State], difficulty: Difficulty, history: tuple[Past, ...]) -> None:
    state = decision.state
    banks = tuple({suit: count for suit in SUITS if (count := member.savings(suit))} for member in state.crew)
    decision.emit(JobBegan(number=state.job + 1, difficulty=difficulty, banks=banks, history=history))
    unnamed = state.options.physical and not decision.chance.has_scripted_card
    decision.emit(GoalSet(obstacle=GOAL_ID, card=FACE_DOWN if unnamed else decision.chance.card(FULL_DECK)))


def turn_goal(decision: Decision[State], command: c.TurnGoal) -> None:
    state = decision.state
    if state.table[0].card != FACE_DOWN:
        raise Refusal(f"The goal's card is already {state.table[0].card}. /goal: words puts it in your own words.")
    decision.emit(GoalTurned(card=turned_up(state, command.card, "/goal QD")))
    tick(decision, command)


def legwork(decision: Decision[State], command: c.Legwork) -> None:
    state = decision.state
    if state.findings >= MAX_FINDINGS:
        raise Refusal(f"{MAX_FINDINGS} findings is the most that a job can hold. It is time to /go.")
    if state.options.physical:
        card = turned_up(state, command.card, "/legwork 7H")
    elif command.card:
        raise Refusal("The engine draws the cards in this session. Start one with --physical to use your own.")
    else:
        card = decision.chance.card(state.deck)
    covered = [obstacle.topic for obstacle in state.table]
    decision.emit(
        Found(
            operative=state.findings % len(state.crew),
            obstacle=GOAL_ID + state.findings + 1,
            card=card,
            topic=command.topic or min(TOPICS, key=covered.count),
        )
    )
    unwatched = command.waits is None
    _set_clock(decision, state.seconds + UNWATCHED_LEGWORK if unwatched else _now(state, command), running=True)


def pause(decision: Decision[State], command: c.Pause) -> None:
    if not decision.state.clock_running:
        raise Refusal("The planning clock is not running. It starts with your next /legwork.")
    _set_clock(decision, _now(decision.state, command), running=False)


def describe(decision: Decision[State], command: c.Describe | c.NameGoal) -> None:
    state = decision.state
    if isinstance(command, c.Describe) and not GOAL_ID < command.obstacle <= GOAL_ID + state.findings:
        raise Refusal(f"There is no finding {command.obstacle}. /look lists them, and /goal: words renames the goal.")
    if not command.words:
        raise Refusal("Put your own words after a colon, as in /goal: steal back a racehorse.")
    tick(decision, command)


def tick(decision: Decision[State], command: Command) -> None:
    _set_clock(decision, _now(decision.state, command), running=decision.state.clock_running)


def go(decision: Decision[State], command: c.Go) -> None:
    state = decision.state
    if state.findings < (needed := findings_needed(state)):
        raise Refusal(f"This crew needs {needed} findings and has {state.findings}. Do more /legwork first.")
    _set_clock(decision, _now(state, command), running=False)
    house = state.options.rules == "house"
    decision.emit(RunBegan(limit=suspicion.limit(len(state.table), state.options.difficulty) if house else None))
    for _ in range(suspicion.EXTRA_CARDS[state.options.difficulty] if house else 0):
        gm_draws(decision, "difficulty")


def _now(state: State, command: Command) -> int:
    return seconds_planned(state, command.waits or ())


def _set_clock(decision: Decision[State], seconds: int, *, running: bool) -> None:
    if (seconds, running) != (decision.state.seconds, decision.state.clock_running):
        decision.emit(ClockSet(seconds=seconds, running=running))
    for _ in range(decision.state.clock_cards, min(seconds // QUARTER_HOUR, MAX_CLOCK_CARDS)):
        gm_draws(decision, "clock")
