"""Companions take scenes in turn with the player, who says where to go, does the questioning and accuses."""

from engine.chance import Chance
from engine.game import CompanionMove
from engine.lacuna import commands as c
from engine.lacuna.bots import sensible
from engine.lacuna.legal import legal, ranked
from engine.lacuna.outlook import reasoned
from engine.lacuna.state import State
from engine.lacuna.techniques import fits_scene

# With so little time left, every decision is the player's.
_LAST_TURNS = 2
_WORTH_A_LEAD = 0.5


def next_move(state: State, bots: frozenset[str]) -> CompanionMove | None:
    theirs = [who for who, agent in enumerate(state.agents) if agent.name in bots]
    own = next((who for who in range(len(state.agents)) if who not in theirs), None)
    if own is None:
        # The player's agent was lost on an earlier mission, so they run the survivors.
        return None
    if state.pending:
        return CompanionMove(legal(state)[0]) if state.pending.check.agent in theirs else None
    if state.phase == "over":
        return _debrief(state, theirs, own)
    if own not in state.inside:
        return CompanionMove(sensible(state, Chance(0))) if state.mission else None
    if state.phase == "search" and (move := _scene(state, own)):
        return move
    return None if state.acting == own else CompanionMove(c.ActAs(agent=own))


def _scene(state: State, own: int) -> CompanionMove | None:
    """Every other scene, a companion takes the first move, if the evidence says that it is worth a turn."""
    mission, others = state.solo, [who for who in state.inside if who != own]
    # Whoever goes to see a suspect wants to do the asking.
    if not others or mission.scenes % 2 or (mission.here and mission.here.suspect):
        return None
    who, outlook = others[(mission.scenes // 2 - 1) % len(others)], reasoned(mission)
    if mission.tried or len(outlook.guesses) == 1 or mission.turns_left <= _LAST_TURNS:
        return None
    name = state.agents[who].name
    for worth, move in ranked(state.but(acting=who), outlook):
        # Out on the street, where to go next is the player's to say, unless the lead is as good as any.
        if worth < (0 if mission.here else _WORTH_A_LEAD):
            break
        if isinstance(move, c.TakeWay):
            return CompanionMove(move.but(agent=who), name)
        if isinstance(move, c.Use) and not move.pair and fits_scene(state, move.technique):
            return CompanionMove(move, name) if who == state.acting else CompanionMove(c.ActAs(agent=who))
    return None


def _debrief(state: State, theirs: list[int], own: int) -> CompanionMove | None:
    for who in theirs:
        if state.agents[who].may_learn:
            lessons = [move for move in legal(state.but(acting=who)) if isinstance(move, c.Learn)]
            if lessons:
                return CompanionMove(lessons[0] if who == state.acting else c.ActAs(agent=who))
    waiting = state.acting != own and state.agents[own].status != "lost"
    return CompanionMove(c.ActAs(agent=own)) if waiting else None
