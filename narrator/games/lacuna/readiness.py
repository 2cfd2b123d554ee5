"""Whether the team's hearts are fit for the capture, and what would make them so."""

from collections.abc import Callable
from math import ceil

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna import house
from engine.lacuna.agent import Agent
from engine.lacuna.decide import possible
from engine.lacuna.judgement import sensible_dice
from engine.lacuna.legal import best_chance, default_move, is_hopeless
from engine.lacuna.moves import rest_turns
from engine.lacuna.odds import beats_in_success, odds
from engine.lacuna.pools import bands_at_capture, check_for, unmasking
from engine.lacuna.scenes import showdown
from engine.lacuna.state import Check, State
from narrator.base.text import counted
from narrator.kit.screen import percent

_SEDATIVE = c.Requisition(item="sedative")


def _cornered(state: State, heart: Callable[[Agent], int]) -> State:
    agents = tuple(each.but(heart_rate=heart(each)) for each in state.agents)
    scene = state.solo.scene if state.phase == "showdown" else showdown(state.solo)
    return state.but(phase="showdown", agents=agents, mission=state.solo.but(scene=scene))


def capture_pools(state: State) -> tuple[int, Callable[[int], str]]:
    """The pool that the showdown would suggest to a heart in the target range, and the odds of any pool."""
    fit = _cornered(state, lambda agent: agent.target[0])
    moves = (sensible_dice(fit, c.TakeWay(way=way.id)) for way in fit.ways if not way.perk)
    check = max(filter(None, (check_for(fit, move) for move in moves)), key=lambda each: odds(fit, each).success)
    return check.dice, lambda dice: percent(float(odds(fit, check.but(dice=dice)).success))


def warning(state: State) -> list[str]:
    """For an accusation. It is empty if somebody would begin the showdown in the target range."""
    bands, fright = bands_at_capture(state), unmasking(state)
    if "target" in bands.values():
        return []
    cornered = _cornered(state, lambda agent: agent.heart_rate + fright)
    chance = percent(float(best_chance(cornered, breather=False)))
    said = f"Outside the target range you roll only the attribute, so the capture's odds would be {chance}."
    agents = [cornered.agents[who] for who in bands]
    if short := [each.target[0] - each.heart_rate for each in agents if each.band == "resting"]:
        first = " Make another check first." * (state.solo.turns_left > 1)
        return [said, f"Your heart needs to be {min(short)} higher.{first}"]
    over = min(each.heart_rate - each.target[1] for each in agents)
    breather = percent(float(best_chance(cornered, breather=True)))
    return [
        said,
        f"Your heart needs to be {over} lower. {_cooling(state, over)}",
        f"In the showdown only breathers lower it: the first is {breather}, and each failure is a trauma.",
    ]


def remedy(state: State) -> Command | None:
    """What to do before an accusation that the heart is not fit for. None if it is fit, or nothing can be done."""
    bands = bands_at_capture(state).values()
    if "target" in bands or state.solo.turns_left == 1:
        return None
    moves = [c.TakeWay(way=way.id) for way in state.ways] if "resting" in bands else (c.Rest(), _SEDATIVE)
    return next((move for move in moves if possible(state, move)), None)


def advised(state: State) -> Command | None:
    """The move for Enter and for a hint. There is none for a guess: a sound one would give the answer away."""
    if not isinstance(move := default_move(state), c.Confront):
        return move
    return remedy(state) or (move if len(state.solo.suspects) == len(state.solo.places) == 1 else None)


def _cooling(state: State, over: int) -> str:
    rests, left = ceil(over / house.REST), state.solo.turns_left
    # The first rest finds a quiet place for the others, and one turn must be left for the accusation.
    turns, time_for = rest_turns(state) + rests - 1, max(0, left - rest_turns(state))
    if rests <= time_for:
        advice = f"First take {counted(rests, 'rest')} (/rest): {counted(turns, 'turn')} of your {left}."
    else:
        advice = f"That is {counted(rests, 'rest')} (/rest), and there is time for {time_for or 'none'}."
    if possible(state, _SEDATIVE) and (check := check_for(state, _SEDATIVE)):
        chance = percent(float(odds(state, check).success))
        advice += f" /requisition sedative ({chance}) takes off about {sedative_net(state, check)}."
        advice += " A refusal would use up the last turn." * (left == 1)
    return advice


def sedative_net(state: State, check: Check) -> int:
    """Asking for it is a check, whose dice go on the heart first."""
    return house.SEDATIVE - round(beats_in_success(state, check))


def way_out(state: State) -> str:
    """For a showdown in which no capture can succeed."""
    if is_hopeless(state):
        return "No way can succeed now, and each try is a trauma. /eject gives up the capture and gets you out."
    if best_chance(state, breather=False) or not best_chance(state, breather=True):
        return ""
    ways = " or ".join(str(way.id) for way in state.ways if way.perk)
    return f"No capture can succeed yet. Take a breather (way {ways}), or /eject and give it up."
