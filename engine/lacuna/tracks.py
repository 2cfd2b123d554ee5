"""Moving the three tracks: heart rate, Static and the turns left."""

from engine.game import Decision
from engine.lacuna import events as e
from engine.lacuna.state import State


def move_heart(decision: Decision[State], who: int, change: int, reason: e.HeartReason) -> None:
    agent = decision.state.agents[who]
    heart_rate = max(agent.resting, agent.heart_rate + change)
    decision.emit(e.HeartSet(agent=who, heart_rate=heart_rate, change=heart_rate - agent.heart_rate, reason=reason))


def move_hearts(decision: Decision[State], change: int, reason: e.HeartReason, but: int | None = None) -> None:
    """L16: a team is on one line, so what moves one heart moves them all."""
    for who in decision.state.inside:
        if who != but:
            move_heart(decision, who, change, reason)


def add_static(decision: Decision[State], change: int, reason: e.StaticReason) -> None:
    before = decision.state.static
    static = max(0, before + change)
    decision.emit(e.StaticSet(static=static, change=static - before, reason=reason))


def move_clock(decision: Decision[State], change: int, reason: e.TurnReason) -> None:
    if decision.state.clock_runs:
        before = decision.state.solo.turns_left
        if (left := max(0, before + change)) != before:
            decision.emit(e.TurnsSet(turns_left=left, change=left - before, reason=reason))
