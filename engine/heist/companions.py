"""Companions take every task in turn with the player, who always takes the goal."""

from engine.game import CompanionMove
from engine.heist import commands as c
from engine.heist.legal import legal, sensible_task
from engine.heist.score import affordable
from engine.heist.state import State


def next_move(state: State, bots: frozenset[str]) -> CompanionMove | None:
    theirs = [who for who, operative in enumerate(state.crew) if operative.alias in bots]
    [own] = set(range(len(state.crew))) - set(theirs)
    if state.phase in ("task", "settle"):
        return _finish(state) if state.acting in theirs else None
    # The player's plan is theirs to carry out.
    if state.phase == "run" and not (state.open_obstacles[0].goal or state.open_obstacles[0].planned):
        who = (own + (state.task.number - state.flashbacks if state.task else 0)) % len(state.crew)
        if who != own:
            return CompanionMove(sensible_task(state, state.open_obstacles[0], who), state.crew[who].alias)
    for who in theirs if state.result == "won" else ():
        # Past this they might run out of stock aspects to take.
        if (approaches := affordable(state.crew[who])) and len(state.crew[who].aspects) < 16:
            return CompanionMove(c.Train(approach=approaches[0]) if who == state.acting else c.ActAs(operative=who))
    return None if state.acting == own else CompanionMove(c.ActAs(operative=own))


def _finish(state: State) -> CompanionMove | None:
    if state.phase == "task":
        return CompanionMove(legal(state)[0]) if state.facing else None
    assert state.task is not None
    near_swat = state.limit is not None and state.suspicion + state.task.suspicion > state.limit * 0.6
    return CompanionMove(c.Return() if near_swat else c.Keep())
