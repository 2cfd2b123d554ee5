"""What a rule comes to just now, and why a turn came out as it did."""

from collections.abc import Callable, Mapping

from engine.game import Event
from engine.lacuna import events as e
from engine.lacuna import house
from engine.lacuna.agent import title
from engine.lacuna.pools import TARGET, capture_bonus, unmasking
from engine.lacuna.state import State, next_shift
from narrator.base.text import counted, listing
from narrator.games.lacuna import screens
from narrator.kit.turn import Scene, Turn

_TURNS = {
    "check": "the check took {}",
    "delay": "its failure cost {} more",
    "shortcut": "its success gave {} back",
    "rest": "the rest took {}",
    "technique": "the technique took {}",
    "accusation": "the wrong accusation cost {}",
    "static": "the city's shift cost {}",
    "sent": "the capture gave you {} more to get out",
    "visit": "getting there took {}",
}
_STATIC = {
    "failure": "the failure",
    "technique": "the technique",
    "defiance": "leaving the brief",
    "spidermen": "the Spidermen",
    "scene": "the new scene",
    "cost": "that way's price",
    "accusation": "the wrong accusation",
    "pool": "so many dice",
    "deduction": "the deduction",
    "gm": "the GM's call",
}


def _heart(scene: Scene[State]) -> str:
    agent = scene.state.agent
    stands = {"resting": "below", "target": "inside", "high": "above", "over": "far above"}[agent.band]
    return (
        f"{agent.name}'s heart is at {agent.heart_rate}, {stands} the target range of {agent.target[0]} to "
        f"{agent.target[1]}; the maximum is {agent.maximum}."
    )


def _static(scene: Scene[State]) -> str:
    static = scene.state.static
    ahead = f", and its next tier is {shift}" if (shift := next_shift(static)) else ""
    return f"Static is {static} now{ahead}."


def _turns(scene: Scene[State]) -> str:
    return f"You have {counted(scene.state.solo.turns_left, 'turn')} left." if scene.state.clock_runs else ""


def _capture(scene: Scene[State]) -> str:
    state = scene.state
    if not state.mission or state.mission.sent or state.result:
        return ""
    fright = f", after a fright of {unmasking(state)}" * bool(state.phase != "showdown" and unmasking(state))
    return f"With {counted(len(state.solo.clues), 'clue')}, you would need {TARGET - capture_bonus(state)}{fright}."


def _escape(scene: Scene[State]) -> str:
    state = scene.state
    if not state.mission or state.mission.sent or state.result:
        return ""
    limit = house.TRAUMAS_TO_ESCAPE[state.options.difficulty]
    return f"On this mission it escapes at {counted(limit, 'trauma')}, and has dealt {state.mission.maulings}."


def _deduction(scene: Scene[State]) -> str:
    price = house.DEDUCTION_STATIC[scene.state.options.difficulty]
    return f"On this mission it costs {price} Static." if price else "On this mission it is free."


def _dice(scene: Scene[State]) -> str:
    return f"{scene.state.agent.name} has {screens.attributes(scene.state.agent)}."


def _held(scene: Scene[State], skills: tuple[str, ...]) -> str:
    return f"{scene.state.agent.name} has {listing(map(title, skills)) or 'none'}."


STANDING: Mapping[str, Callable[[Scene[State]], str]] = {
    **dict.fromkeys(("heart", "target range", "maximum", "lowering the heart", "dice"), _heart),
    **dict.fromkeys(("heart bands", "choosing dice", "breather", "rest", "age"), _heart),
    **dict.fromkeys(("static", "strikes", "Static tiers", "rising Static", "lowering Static"), _static),
    **dict.fromkeys(("attributes", "risky", "healing", "zero dice"), _dice),
    **dict.fromkeys(("turns", "delay", "wrong accusation"), _turns),
    **dict.fromkeys(("capture", "capture total", "unmasking"), _capture),
    "escape": _escape,
    "deduce": _deduction,
    "CP": lambda scene: f"{scene.state.agent.name} has {scene.state.agent.cp}.",
    "talent": lambda scene: _held(scene, scene.state.agent.talents),
    "techniques": lambda scene: _held(scene, scene.state.agent.techniques),
}


def explain(turn: Turn[State]) -> str:
    turns = [_TURNS[each.reason].format(counted(abs(each.change), "turn")) for each in turn.all(e.TurnsSet)]
    static = [f"{each.change:+} for {_STATIC[each.reason]}" for each in turn.all(e.StaticSet)]
    sentences = [
        *(_why(turn, event) for event in turn.events),
        f"On the clock, {listing(turns)}." * bool(turns),
        f"Static moved {listing(static)}." * bool(static),
    ]
    return " ".join(dict.fromkeys(filter(None, sentences)))


def _why(turn: Turn[State], event: Event) -> str:
    match event:
        case e.Rolled():
            check, rolled = event.check, sum(event.faces)
            total = f"{rolled}, or {event.total} with {check.bonus:+}" if check.bonus else str(rolled)
            return (
                f"{title(check.attribute)} rolled {screens.dice(check.dice)} for {total}, and needed {TARGET}. "
                f"Win or lose, the {rolled} went on the heart."
            )
        case e.TalentRolled():
            return f"{title(event.talent)} added {event.face}, which made {event.total}."
        case e.DiceSet(reason="trauma"):
            return f"The check was Risky, so failing it cost a die of {title(event.attribute)}."
        case e.HeartSet(reason="fright"):
            return f"A fright added {event.change} to the heart."
        case e.HeartSet(reason="team"):
            return "A team's hearts rise together."
        case e.Struck():
            cause = "a wrong accusation" if turn.first(e.Confronted) else "Static has reached a new tier"
            return f"The Hostile Personality struck {'after' if turn.first(e.Confronted) else 'because'} {cause}."
        case e.MissionEnded(reason="escape"):
            return f"It escaped because it had dealt {turn.state.solo.maulings} traumas in the showdown."
        case e.MissionEnded(reason="time"):
            return "That was the last turn."
    return ""
