"""The odds as things stand, and why a turn came out as it did."""

import re

from engine.game import Event
from engine.lacuna import commands as c
from engine.lacuna import events as e
from engine.lacuna.agent import title
from engine.lacuna.decide import allowed
from engine.lacuna.pools import TARGET
from engine.lacuna.state import State
from narrator.base.text import counted, listing
from narrator.games.lacuna import board, previews, prompting, screens
from narrator.games.lacuna.move_reading import named_way
from narrator.kit.parsing import Parsed
from narrator.kit.screen import Screen, paragraph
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


def odds(scene: Scene[State], question: str) -> Screen:
    state = scene.state
    if state.pending or state.result:
        return prompting.prompt(scene).screen or paragraph("There is nothing left to roll.")
    if state.phase == "search" and re.search(r"\b(?:confront|captur|guess|arrest|accus)", question, re.IGNORECASE):
        return [board.capture_line(state)]
    way = named_way(scene, question)
    attribute = next((each for each in ("force", "instinct", "access") if each in question.lower()), "")
    return previews.odds_command(
        scene, Parsed("odds", str(way.id) if way else attribute * allowed(state, c.MakeCheck), "")
    )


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
