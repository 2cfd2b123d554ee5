"""How good a move looks to a player who knows the odds and nothing hidden. Worth is counted in clues."""

from collections.abc import Iterable

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna import house
from engine.lacuna.agent import Attribute
from engine.lacuna.moves import rest_turns
from engine.lacuna.mystery import next_kind
from engine.lacuna.odds import estimate, odds
from engine.lacuna.pools import capture_bonus, check_for, chooses_pool, fitting_talents
from engine.lacuna.state import Check, Item, State
from engine.lacuna.tables import Lead
from engine.lacuna.techniques import SLEUTHING, fits_scene

_PERKS = {None: 0.0, "calm": 0.2, "gear": 0.15, "shortcut": 0.7}
_COSTS = {"fright": 0.2, "delay": 0.7, "static": 0.2, "harm": 0.0}
_TRAUMA = 0.9
_BEAT = 0.022
_POOLS = range(2, 10)


def sensible_dice(state: State, command: c.Attempt) -> c.Attempt:
    """The same move with the pool that suits it, where the agent has the choice."""
    check = check_for(state, command)
    if not check or not chooses_pool(state.agents[check.agent], check.attribute):
        return command
    worths = _pool_worths(state, check, _POOLS)
    return command.but(dice=max(worths, key=worths.__getitem__))


def worth(state: State, command: Command) -> float:
    if isinstance(command, c.Eject):
        return _eject_worth(state)
    if check := check_for(state, command):
        return _pool_worths(state, check, [check.dice])[check.dice]
    match command:
        case c.Confront():
            return _confront_worth(state)
        case c.AskControl():
            return _control_worth(state) - 0.05
        case c.Rest():
            return _cooling_worth(state, house.REST, rest_turns(state))
        case c.Use():
            return _technique_worth(state, command)
    return -1.0


def _pool_worths(state: State, check: Check, pools: Iterable[int]) -> dict[int, float]:
    agent = state.agents[check.agent]
    talented = bool(fitting_talents(agent, check))
    chances = {dice: estimate(dice, check.bonus, talented) for dice in pools}
    if check.purpose == "capture":
        return {dice: 3 * success - 0.004 * dice for dice, (success, _) in chances.items()}
    gain, loss = _stakes(state, check)
    loss += _TRAUMA * check.risky
    # Below the range a faster heart is no loss: it brings the choice of dice nearer.
    strain = _BEAT * (0.3 if agent.band == "resting" else 1)
    return {dice: success * gain - (1 - success) * loss - strain * beats for dice, (success, beats) in chances.items()}


def _stakes(state: State, check: Check) -> tuple[float, float]:
    if state.phase != "search":
        return 1.5, 0.0
    if way := check.way:
        second = _clue_worth(state, None) * 0.9 if way.cost == "harm" else 0
        return _clue_worth(state, way.lead) + second + _PERKS[way.perk], _COSTS[way.cost]
    if check.purpose == "control":
        return _control_worth(state), 0.0
    if check.item:
        return _item_worth(state, check.item), 0.0
    return _clue_worth(state, None) - 0.1, _COSTS["delay"]


def _item_worth(state: State, item: Item) -> float:
    agent = state.agent
    if item == "sedative":
        net = house.SEDATIVE - 3 * agent.dice["access"]
        hot = agent.heart_rate > agent.target[1] - 10
        return _PERKS["shortcut"] + max(_cooling_worth(state, net, 1), 0.7) if hot else 0.0
    wanted = item == "gear" and agent.band in ("high", "over") and agent.equipment("strategy") < house.ISSUED_GEAR
    return _PERKS["shortcut"] + 0.7 if wanted else 0.2


def _clue_worth(state: State, lead: Lead | None) -> float:
    return {"who": 1.0, "where": 1.0, "secret": 0.6, "weakness": 0.5, None: 0.0}[next_kind(state.solo, lead)]


def _control_worth(state: State) -> float:
    # Asking leaves the scene where it is, and the warrant waits for the third.
    early = 0.2 if state.solo.scenes < house.CONFRONT_FROM_SCENE else 0
    return _clue_worth(state, "secret" if state.solo.answers else None) - early


def _capture_chance(state: State, heart_rate: int) -> float:
    agent = state.agent
    if agent.band_at(heart_rate) == "target":
        return 1.0
    outwit = len(state.solo.clues) >= house.CLUES_TO_OUTWIT
    attributes: tuple[Attribute, ...] = ("force", "instinct") if outwit else ("force",)
    checks = (
        Check(
            agent=state.acting,
            purpose="capture",
            attribute=attribute,
            kind="strategy" if attribute == "force" else "intuition",
            dice=agent.dice[attribute],
            bonus=capture_bonus(state) + (agent.equipment("strategy") if attribute == "force" else 0),
        )
        for attribute in attributes
    )
    return max(float(odds(state, check).success) for check in checks)


def _guesses(state: State) -> int:
    return len(state.solo.suspects) * len(state.solo.places)


def _confront_worth(state: State) -> float:
    turns, guesses = state.solo.turns_left, _guesses(state)
    if guesses == 1:
        return 5.0 if turns <= 2 else 1.5 * _capture_chance(state, state.agent.heart_rate)
    if turns <= 1:
        return 4.0
    # An even guess beats another scene, if there is time to be wrong and the heart is ready now.
    return 0.9 * _capture_chance(state, state.agent.heart_rate) if guesses == 2 and turns > 2 else 0.0


def _cooling_worth(state: State, beats: int, turns: int) -> float:
    """Cooling down pays when it puts the capture back in the target range."""
    if _guesses(state) > 1 or state.solo.turns_left <= turns:
        return 0.0
    now = state.agent.heart_rate
    cooled = max(state.agent.resting, now - beats)
    gained = _capture_chance(state, cooled) - _capture_chance(state, now)
    return (6.0 if gained > 0.25 else 1.5 * gained) + (0.3 if state.agent.band_at(cooled) == "high" else 0)


def _technique_worth(state: State, command: c.Use) -> float:
    agent, technique = state.agent, command.technique
    if technique in SLEUTHING and state.mission:
        clue = _clue_worth(state, None)
        return 7.0 if fits_scene(state, technique) and (clue or state.phase == "snag") else clue - 0.05
    if technique == "meditation" and 0 < agent.heart_rate - agent.target[1] + 8 <= 4 * agent.cp + 8:
        return 7.0
    if technique == "doctor" or (technique == "armed" and state.phase == "showdown" and agent.band != "target"):
        return 7.0
    return -1.0


def _eject_worth(state: State) -> float:
    check = check_for(state, c.Eject())
    return 2 + float(odds(state, check).success) if check and state.phase == "leaving" else -2.0
