"""The exact chances of a check, for a player who takes the talent die whenever it is offered."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from engine.lacuna.pools import TALENT_FROM, TARGET, fitting_talents
from engine.lacuna.state import Check, State


class Odds(NamedTuple):
    success: Fraction
    past_maximum: Fraction  # The dice leave the heart above its maximum.
    past_target: Fraction  # They leave it above the target range.
    trauma: Fraction  # Before Bulletproof or ESP.
    beats: Fraction  # What they add on average.


def odds(state: State, check: Check) -> Odds:
    agent = state.agents[check.agent]
    talented = bool(fitting_talents(agent, check))
    success, beats = _success_and_beats(check.dice, check.bonus, talented)
    return Odds(
        success=success,
        past_maximum=_above(check.dice, check.bonus, talented, agent.maximum - agent.heart_rate),
        past_target=_above(check.dice, check.bonus, talented, agent.target[1] - agent.heart_rate),
        trauma=1 - success if check.risky else Fraction(0),
        beats=beats,
    )


def beats_in_success(state: State, check: Check) -> Fraction:
    """What the dice add on average to a check that succeeds."""
    sums = _final_sums(check.dice, check.bonus, bool(fitting_talents(state.agents[check.agent], check)))
    enough = {total: ways for total, ways in sums.items() if total + check.bonus >= TARGET}
    return Fraction(sum(total * ways for total, ways in enough.items()), sum(enough.values()) or 1)


@cache
def estimate(dice: int, bonus: int, talented: bool) -> tuple[float, float]:
    """Success and average beats as floats, for bots, which weigh thousands of pools a second."""
    success, beats = _success_and_beats(dice, bonus, talented)
    return float(success), float(beats)


@cache
def _sums(dice: int) -> dict[int, int]:
    """In how many ways the dice make each sum."""
    if not dice:
        return {0: 1}
    fewer = _sums(dice - 1)
    return {total: sum(fewer.get(total - face, 0) for face in range(1, 7)) for total in range(dice, 6 * dice + 1)}


@cache
def _final_sums(dice: int, bonus: int, talented: bool) -> dict[int, int]:
    """The same with the talent die, out of 6 ** (dice + 1)."""
    final: dict[int, int] = {}
    for total, ways in _sums(dice).items():
        offered = talented and TALENT_FROM <= total + bonus < TARGET
        for face in range(1, 7):
            final[total + face * offered] = final.get(total + face * offered, 0) + ways
    return final


@cache
def _above(dice: int, bonus: int, talented: bool, limit: int) -> Fraction:
    ways = sum(ways for total, ways in _final_sums(dice, bonus, talented).items() if total > limit)
    return Fraction(ways, 6 ** (dice + 1))


@cache
def _success_and_beats(dice: int, bonus: int, talented: bool) -> tuple[Fraction, Fraction]:
    beats = sum(total * ways for total, ways in _final_sums(dice, bonus, talented).items())
    return _above(dice, bonus, talented, TARGET - 1 - bonus), Fraction(beats, 6 ** (dice + 1))
