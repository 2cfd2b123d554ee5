"""What a rule comes to just now. While a move is waiting for a yes, the scene's `near` spells it."""

import re
from functools import partial

from engine.lacuna import commands as c
from engine.lacuna import house
from engine.lacuna.agent import COVER, TALENTS, TECHNIQUES, Agent, Talent, Technique, title
from engine.lacuna.pools import TARGET, bands_at_capture, capture_bonus, check_for, fitting_talents, unmasking
from engine.lacuna.state import State, Way, next_shift
from engine.lacuna.techniques import PASSIVE, SLEUTHING, fits_scene
from narrator.base.text import counted, listing
from narrator.games.lacuna import readiness, screens
from narrator.kit.standing import standings
from narrator.kit.turn import Scene

_BANDS = {"resting": "below", "target": "inside", "high": "above", "over": "far above"}
# For a move that is waiting, by its verb: the time that it takes, and what a failure costs besides its 1 Static.
_MOVES = {
    "check": ("takes a turn", "loses another turn"),
    "question": ("takes a turn, and another if you have to go there", f"adds {house.COST_STATIC} Static"),
    "control": ("takes a turn", "uses up this scene's question"),
    "requisition": ("takes a turn only if it fails", "takes a turn"),
    "visit": ("takes a turn", ""),
    **dict.fromkeys(("leave", "deduce"), ("takes no turn", "")),
    "confront": (f"takes no turn if you are right, and {house.ACCUSATION_TURNS} if not", ""),
}


def _team(state: State) -> list[Agent]:
    return [state.agent, *(state.agents[who] for who in state.inside if who != state.acting)]


def _at_large(state: State) -> bool:
    return bool(state.mission and not state.mission.sent and not state.result)


def _waiting(scene: Scene[State]) -> tuple[str, Way | None]:
    verb, number = (re.findall(r"/(\w+) ?(\d*)", scene.near) or [("", "")])[-1]
    return verb, next((way for way in scene.state.ways if verb == "way" and str(way.id) == number), None)


def _stands(agent: Agent) -> str:
    (low, high), rate = agent.target, agent.heart_rate
    gap = f"{low - rate} below" if rate < low else f"{rate - high} above" if rate > high else "inside"
    spare = f", with {high - rate} to spare" * (agent.band == "target")
    return f"{agent.name}'s heart is at {rate}, {gap} the target range of {low} to {high}{spare}."


def _hearts(scene: Scene[State]) -> str:
    return " ".join(map(_stands, _team(scene.state)))


def _heart(scene: Scene[State]) -> str:
    return _stands(scene.state.agent)


def _maximum(scene: Scene[State]) -> str:
    return f"{_heart(scene)} The maximum is {scene.state.agent.maximum}."


def _calming(scene: Scene[State]) -> str:
    state, agent = scene.state, scene.state.agent
    fright = unmasking(state) if _at_large(state) and state.phase != "showdown" else 0
    room = agent.target[1] - agent.heart_rate - fright
    wanted = "A lower rate would help" if room < house.REST else "You have no need of a lower rate yet"
    return f"{_heart(scene)} {wanted}."


def _static(scene: Scene[State]) -> str:
    state = scene.state
    if not _at_large(state) or not state.solo.is_a_case or state.phase != "search":
        return f"Static is {state.static}."
    if state.strike_is_due:
        return f"Static is {state.static}, so a strike is due, and will follow your next check or technique."
    if shift := next_shift(state.static):
        return f"Static is {state.static}, which is {shift - state.static} short of the next strike, at {shift}."
    return f"Static is {state.static}, and will bring no more strikes."


def _turns(scene: Scene[State]) -> str:
    state = scene.state
    shared = " between you" * (len(state.agents) > 1)
    return f"You have {counted(state.solo.turns_left, 'turn')} left{shared}." if state.clock_runs else ""


def _time_taken(scene: Scene[State]) -> str:
    verb, way = _waiting(scene)
    if scene.state.phase in ("strike", "showdown"):
        return f"This takes no turn. {_turns(scene)}"
    if way:
        takes = "takes a turn only if it fails" if way.perk == "shortcut" else "takes a turn"
        return f"That {takes}{', and a failure loses one more' * (way.cost == 'delay')}. {_turns(scene)}"
    return f"That {_MOVES[verb][0]}. {_turns(scene)}" if verb in _MOVES else _turns(scene)


def _price(scene: Scene[State]) -> str:
    verb, way = _waiting(scene)
    if scene.state.phase in ("strike", "showdown", "snag"):
        return "Here a failure costs a die."
    if way:
        return "".join(screens.stakes(scene.state, way).partition("If it fails")[1:])
    return f"If that fails, it {price}." if (price := _MOVES.get(verb, ("", ""))[1]) else ""


def _stakes(scene: Scene[State]) -> str:
    state = scene.state
    said = ((way, screens.stakes(state, way)) for way in state.ways)
    return " ".join(f"Way {way.id} ({title(way.attribute)}): {stakes}" for way, stakes in said if stakes)


def _helped(state: State, who: int, talent: Talent) -> list[str]:
    checks = ((way, check_for(state, c.TakeWay(way=way.id, agent=who))) for way in state.ways)
    return [str(way.id) for way, check in checks if check and talent in fitting_talents(state.agents[who], check)]


def _talents(scene: Scene[State], among: tuple[Talent, ...] = TALENTS) -> str:
    state, said = scene.state, []
    for who in state.inside:
        for talent in (each for each in state.agents[who].talents if each in among):
            ways = _helped(state, who, talent)
            fits = f", which fits {f'way {listing(ways)}' if ways else 'no way listed here'}" * bool(state.ways)
            said.append(f"{state.agents[who].name} has {title(talent)}{fits}.")
    return " ".join(said)


def _technique(technique: Technique, scene: Scene[State]) -> str:
    state, said = scene.state, []
    offered = technique in SLEUTHING and fits_scene(state, technique)
    for agent in (each for each in _team(state) if technique in each.techniques):
        if technique in agent.spent and (technique in COVER or not offered):
            unless = ", so it now finds a clue only in a scene that offers it" * (technique not in COVER)
            said.append(f"{agent.name} has used {title(technique)} on this mission{unless}.")
        elif technique in (*COVER, "caller"):
            said.append(f"{agent.name} can still use {title(technique)}{', and this scene offers it' * offered}.")
        elif agent.cp:
            said.append(
                f"{agent.name} has {agent.cp} CP for {title(technique)}{', and this scene offers it' * offered}."
            )
        else:
            said.append(f"{agent.name} has no CP to pay for {title(technique)}.")
    if said and technique in ("meditation", "doctor"):
        said.append(_quiet(scene))
    return " ".join(said)


def _quiet(scene: Scene[State]) -> str:
    return f"This is {'a' if scene.state.quiet else 'not a'} quiet place."


def _points(scene: Scene[State]) -> str:
    return f"{listing(f'{each.name} has {each.cp} CP' for each in _team(scene.state))}."


def _for_sale(scene: Scene[State]) -> str:
    agent = scene.state.agent
    paid = [title(each) for each in agent.techniques if each not in (*PASSIVE, *COVER, "caller")]
    uses = f"to spend on {listing(paid)}" if paid else "and no technique that costs any"
    return f"{agent.name} has {agent.cp} CP, {uses}."


def _capture(scene: Scene[State]) -> str:
    state = scene.state
    if not _at_large(state):
        return ""
    clues, bonus = len(state.solo.clues), capture_bonus(state)
    sum_up = f"{TARGET}, plus {clues - bonus} for its resistance, less {counted(clues, 'clue')}"
    return f"The capture needs {TARGET - bonus} on the dice: {sum_up}. {_capture_dice(scene)}"


def _capture_dice(scene: Scene[State]) -> str:
    if not _at_large(scene.state):
        return ""
    dice, chance = readiness.capture_pools(scene.state)
    fewer = max(1, dice - 3)
    return f"I suggest {dice} dice, which make it {chance(dice)}; {fewer} would spare the heart, at {chance(fewer)}."


def _free_pools(scene: Scene[State]) -> str:
    """This moves the odds more than any talent."""
    if not (free := [each.name for each in _team(scene.state) if each.band == "target"]):
        return ""
    bound = [each.name for each in _team(scene.state) if each.band != "target"]
    others = f" Outside it, {listing(bound)} can roll only the attribute." if bound else ""
    return f"In the target range, {listing(free)} may roll any number of dice, and the odds shown count that.{others}"


def _unmasking(scene: Scene[State]) -> str:
    state = scene.state
    if not _at_large(state) or state.phase == "showdown" or not (fright := unmasking(state)):
        return _heart(scene)
    extra = fright - state.static
    parts = f"{state.static} for Static and {extra} for the team and difficulty" if extra else "which is your Static"
    agent, band = state.agent, bands_at_capture(state).get(state.acting, "over")
    return (
        f"Accusing now would add {fright}, {parts}. That takes {agent.name} from {agent.heart_rate} to "
        f"{agent.heart_rate + fright}, {_BANDS[band]} the target range of {agent.target[0]} to {agent.target[1]}."
    )


def _escape(scene: Scene[State]) -> str:
    state = scene.state
    if not _at_large(state):
        return ""
    limit = house.TRAUMAS_TO_ESCAPE[state.options.difficulty]
    return f"On this mission it escapes at {counted(limit, 'trauma')}, and has dealt {state.solo.maulings}."


def _error(scene: Scene[State]) -> str:
    state = scene.state
    fatal = _at_large(state) and state.solo.turns_left <= house.ACCUSATION_TURNS
    return f"{_turns(scene)} So being wrong now loses the mission." if fatal else _turns(scene)


def _deduction(scene: Scene[State]) -> str:
    price = house.DEDUCTION_STATIC[scene.state.options.difficulty]
    return f"On this mission it costs {price} Static." if price else "On this mission it is free."


def _dice(scene: Scene[State]) -> str:
    return f"{scene.state.agent.name} has {screens.attributes(scene.state.agent)}."


def _pool(scene: Scene[State]) -> str:
    return f"{_dice(scene)} {_heart(scene)}"


def _techniques(scene: Scene[State]) -> str:
    return f"{scene.state.agent.name} has {listing(map(title, scene.state.agent.techniques)) or 'none'}."


def _acting(scene: Scene[State]) -> str:
    agent, *others = (each.name for each in _team(scene.state))
    return f"You are {agent}{f' just now, with {listing(others)}' if others else ', alone'}."


STANDING = standings(
    before={
        _hearts: ("target range", "age"),
        _heart: ("low heart", "staying in range"),
        _maximum: ("heart now",),
        _static: ("Static tiers",),
        _turns: ("turns left",),
        _time_taken: ("turns",),
        _price: ("failure",),
        _for_sale: ("spending CP",),
        _capture: ("capture total",),
        _unmasking: ("unmasking",),
        _acting: ("switching",),
        _free_pools: ("talent odds",),
        **{partial(_technique, each): (title(each),) for each in SLEUTHING},
    },
    after={
        _heart: (
            "heart",
            "lowering the heart",
            "heart bands",
            "choosing dice",
            "breather",
            "rest",
            "heart just raised",
        ),
        _maximum: ("maximum",),
        _calming: ("fright",),
        _static: ("static", "strikes", "rising Static", "lowering Static"),
        _dice: ("attributes", "risky", "trauma", "healing", "zero dice"),
        _pool: ("dice", "poor chances"),
        _turns: ("delay", "time for the capture"),
        _error: ("wrong accusation", "half right"),
        _capture: ("capture",),
        lambda scene: f"{_unmasking(scene)} {_capture_dice(scene)}": ("heart for the capture",),
        _escape: ("escape",),
        _deduction: ("deduce",),
        _points: ("CP", "sharing CP"),
        _quiet: ("quiet place",),
        _stakes: ("comparing ways",),
        _techniques: ("techniques",),
        _talents: ("talent", "talent odds"),
        **{partial(_technique, each): (title(each),) for each in TECHNIQUES if each not in (*PASSIVE, *SLEUTHING)},
        **{partial(_talents, among=(each,)): (title(each),) for each in TALENTS},
    },
)
