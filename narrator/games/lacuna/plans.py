"""Whether a turn is the one that a plan was made for."""

import re

from engine.lacuna import events as e
from engine.lacuna import keys
from engine.lacuna.state import State
from narrator.base.matching import stems
from narrator.games.lacuna import naming
from narrator.kit.turn import Scene, Turn

_FOR_THE_CAPTURE = re.compile(
    r"\b(?:(?:if|when|once|case|should) (?:\S+ ){1,3}(?:run|bolt|flee|break|fight|resist|make)s?"
    r"|captur\w+|corner\w*|arrest\w*|showdown|escapes?|subdue|net)\b",
    re.IGNORECASE,
)
_FOR_THE_CULPRIT = re.compile(
    r"\b(?:culprit|hostile|killer|murderer|villain|monster|attacker|guilty (?:one|party)|whoever (?:did|it is))\b",
    re.IGNORECASE,
)
_TALKING = re.compile(r"\b(?:ask|question|tell|mention|talk|interview)")
_PLAIN = "plan later first time case take put keep need want going give make ask look"


def waits(turn: Turn[State], plan: str) -> bool:
    """Whether it is for a meeting with the Hostile Personality, and no mere talk of it."""
    scene = Scene(turn.before, turn.words)
    against = _FOR_THE_CULPRIT.search(plan) and not (_TALKING.search(plan) and naming.suspects_in(scene, plan))
    return bool(against or _FOR_THE_CAPTURE.search(plan))


def bears(turn: Turn[State], plan: str) -> bool:
    """To be near somebody whom a plan names is not enough."""
    scene, settled = Scene(turn.before, turn.words), turn.first(e.CheckSettled)
    check, mission = settled and settled.check, turn.before.solo
    if waits(turn, plan):
        if turn.before.phase == "strike":
            return bool(check) and not _FOR_THE_CAPTURE.search(plan)
        return turn.before.phase == "showdown" and bool(turn.state.result or (check and check.purpose == "capture"))
    places = naming.places_in(scene, plan)
    if (confronted := turn.first(e.Confronted)) and confronted.place in places:
        return True
    if (here := turn.state.solo.here) and here != mission.here and here.place in places and not check:
        return True
    if not check:
        return False
    asked = turn.state.solo.here if check.purpose == "question" and turn.first(e.Met) else mission.here
    talks = check.kind == "communication" and _TALKING.search(plan)
    if talks and asked and asked.suspect in naming.suspects_in(scene, plan):
        return True
    names = [turn.words[keys.Suspect(each.id).name] for each in mission.board.suspects]
    deed = naming.less_places(scene, turn.words.get(keys.INTENT, ""))
    return len(stems(deed) & stems(plan) - stems(_PLAIN, *names)) > 1
