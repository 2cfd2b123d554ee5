"""How good a move looks to a player who knows the odds and nothing hidden. Worth is counted in clues."""

from collections.abc import Iterable

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna import house
from engine.lacuna.moves import rest_turns
from engine.lacuna.odds import estimate, odds
from engine.lacuna.outcomes import idea_source
from engine.lacuna.outlook import Outlook
from engine.lacuna.pools import bands_at_capture, check_for, chooses_pool, fitting_talents, noise, unmasking
from engine.lacuna.state import Aim, Check, Item, State
from engine.lacuna.techniques import SLEUTHING, fits_scene

_PERKS = {None: 0.0, "calm": 0.3, "gear": 0.05, "shortcut": 0.6}
_COSTS = {"fright": 0.25, "delay": 0.7, "static": 0.2, "harm": 0.0}
_TRAUMA = 0.8
_BEAT = 0.03
_POOLS = range(2, 17)


def sensible_dice(state: State, command: c.Attempt) -> c.Attempt:
    """The same move with the pool that suits it, where the agent has the choice."""
    check = check_for(state, command)
    if not check or not chooses_pool(state.agents[check.agent], check.attribute):
        return command
    # Every clue counts alike here, so that a suggested pool says nothing of what this one is worth.
    worths = _pool_worths(state, check, _POOLS, 1.2, 0.2)
    return command.but(dice=max(worths, key=worths.__getitem__))


def worth(state: State, command: Command, outlook: Outlook) -> float:
    if isinstance(command, c.Eject):
        return _eject_worth(state)
    if check := check_for(state, command):
        return _pool_worths(state, check, [check.dice], *_stakes(state, check, outlook))[check.dice]
    match command:
        case c.Confront():
            return _confront_worth(state, outlook)
        case c.Visit():
            return _visit_worth(state, command.aim, outlook)
        case c.AskControl():
            return _control_worth(state, command.aim, outlook) - 0.05
        case c.Rest():
            return _cooling_worth(state, outlook, rest_turns(state))
        case c.Use():
            return _technique_worth(state, command, outlook)
    return -1.0


def _pool_worths(state: State, check: Check, pools: Iterable[int], gain: float, loss: float) -> dict[int, float]:
    agent = state.agents[check.agent]
    talented = bool(fitting_talents(agent, check))
    chances = {dice: estimate(dice, check.bonus, talented) for dice in pools}
    if check.purpose == "capture":
        return {dice: 3 * success - 0.004 * dice for dice, (success, _) in chances.items()}
    if check.purpose == "breather":
        return {dice: 3 * _to_get_back(state, check, *chance) for dice, chance in chances.items()}
    loss += _TRAUMA * check.risky
    # Below the range a faster heart is no loss: it brings the choice of dice nearer, which a weak pool needs.
    strain = _BEAT * (1 if agent.band != "resting" else 0.3 if 4 in agent.dice.values() else -0.7)
    return {
        dice: success * gain - (1 - success) * loss - strain * beats - _BEAT * noise(dice)
        for dice, (success, beats) in chances.items()
    }


def _to_get_back(state: State, check: Check, success: float, beats: float) -> float:
    """The chance that breathers bring somebody back into the target range."""
    over = min(state.agents[who].heart_rate - state.agents[who].target[1] for who in state.inside)
    if over <= 0:
        return -1.0
    return float(0.95 * success ** (0.5 + over / max(1, house.BREATHER - beats)))


def _stakes(state: State, check: Check, outlook: Outlook) -> tuple[float, float]:
    if state.phase != "search":
        return 1.5, 0.0
    mission, way = state.solo, check.way
    if way and (here := mission.here):
        gain = outlook.of_aim(here, "trace" if way.lead == "haunts" else "testimony")
        return gain + _PERKS[way.perk] * (gain > 0.3), _COSTS[way.cost]
    if way:
        gain = outlook.of_lead(way.lead) + (0.8 * outlook.of_lead(None) if way.cost == "harm" else 0)
        return gain + _PERKS[way.perk] * (gain > 0.3), _COSTS[way.cost]
    if check.purpose == "control":
        return _control_worth(state, check.aim, outlook), 0.0
    if check.item:
        return _item_worth(state, check.item, outlook), 0.0
    if check.purpose == "question" and check.aim:
        # A scene's own way comes first, where the two are the same.
        return outlook.of_aim(check.aim, "testimony") - 0.05, _COSTS["static"]
    gain = outlook.of_aim(check.aim, idea_source(mission, check)) if check.aim else outlook.of_lead(None)
    return gain - 0.2, _COSTS["delay"]


def _visit_worth(state: State, aim: Aim, outlook: Outlook) -> float:
    """By the turn: a suspect takes one to reach and one to question, and a search that succeeds takes none."""
    agent = state.agent
    dice = 4 if agent.band == "target" else max(agent.dice["force"], agent.dice["instinct"])
    later = estimate(dice, 0, False)[0] * outlook.of_aim(aim, "testimony") - 0.3
    # The warrant waits for the third scene.
    early = 0.1 * (state.solo.scenes < house.CONFRONT_FROM_SCENE)
    if aim.place:
        return later * 0.8 + early
    sight = outlook.of_sighting(aim.suspect)
    return early + (sight if state.solo.turns_left <= 2 else max(sight, (sight + later) / 2 + 0.15 * (later > 0.2)))


def _item_worth(state: State, item: Item, outlook: Outlook) -> float:
    agent = state.agent
    if item == "sedative":
        hot = agent.heart_rate + unmasking(state) > agent.target[1] - 5
        return _PERKS["shortcut"] + max(_cooling_worth(state, outlook, 1), 0.9) if hot else 0.0
    return 0.2


def _control_worth(state: State, aim: Aim | None, outlook: Outlook) -> float:
    if aim:
        return outlook.of_aim(aim, "record", 2)
    return outlook.of_lead("secret" if state.solo.answers else None) - 0.1


def _confront_worth(state: State, outlook: Outlook) -> float:
    turns, guesses = state.solo.turns_left, len(outlook.guesses)
    bands = set(bands_at_capture(state).values())
    if turns == 1:
        return 5.0
    if guesses == 1:
        # A heart that is still slow is better for one more check.
        return -0.5 if bands == {"resting"} else 2.0
    # An even guess beats a poor lead, if there is time to be wrong and the heart is ready now.
    return 0.3 if guesses == 2 and turns > house.ACCUSATION_TURNS and "target" in bands else -1.0


def _cooling_worth(state: State, outlook: Outlook, turns: int) -> float:
    """Cooling down pays when the capture is next, and nobody is in the target range for it."""
    left, guesses = state.solo.turns_left, len(outlook.guesses)
    if left <= turns or {"resting", "target"} & set(bands_at_capture(state).values()):
        return -1.0
    return 6.0 if guesses == 1 else 0.45 / turns


def _technique_worth(state: State, command: c.Use, outlook: Outlook) -> float:
    agent, technique, mission = state.agent, command.technique, state.solo
    if command.pair:
        return 6.0 if 0 < len(set(command.pair) & set(outlook.suspects)) < len(outlook.suspects) else -1.0
    if technique in SLEUTHING:
        clue = outlook.of_aim(mission.here, "testimony") if mission.here else outlook.of_lead(None)
        free = fits_scene(state, technique) and (clue > 0.3 or state.phase != "search")
        return 7.0 if free else clue - 0.05
    if technique == "meditation" and 0 < agent.heart_rate + unmasking(state) - agent.target[1] <= 4 * agent.cp:
        return 7.0
    if technique == "doctor" or (technique == "armed" and state.phase == "showdown" and agent.band != "target"):
        return 7.0
    return -1.0


def _eject_worth(state: State) -> float:
    check = check_for(state, c.Eject())
    return 2 + float(odds(state, check).success) if check and state.phase == "leaving" else -4.0
