"""The border between talk, which is free, and words that ask for evidence, which are a move."""

import math
import re

from engine.keys import Key
from engine.lacuna import commands as c
from engine.lacuna import keys
from engine.lacuna.decide import possible
from engine.lacuna.state import Aim, State
from narrator.base.matching import stems
from narrator.base.text import listing
from narrator.games.lacuna import arguments, case_reading, naming, screens
from narrator.games.lacuna.move_reading import actor_in, attempted, explained, is_sign_off, read_move
from narrator.games.lacuna.setting import CONTROL, TEAMMATE
from narrator.games.lacuna.weighing import Heard
from narrator.kit.turn import Scene
from narrator.kit.understanding import Reading, Spoken

_ALIKE = 0.3
_ACCUSING = re.compile(
    r"\b(?:hostile|culprit|guilty|innocent|lying|liar|killer|murderer|thief|d(?:id|o) it|was it you|to blame)\b"
    r"|\bdid you (?:kill|murder|poison|steal)\b|\byou the one\b",
    re.IGNORECASE,
)
_BLAMING = re.compile(r"\b(?:yours|your doing|(?:this|that|it) you|you (?:doing|behind|do) th)", re.IGNORECASE)
_CALLING = re.compile(r"^(?:can|could|does|has|would) (?:control|hq)\b|[.!?] +control[,:]", re.IGNORECASE)
_ON_FILE = re.compile(
    r"\b(?:(?:have|got|anything|something) (?:\w+ )?on|(?:know|me|us|anything|what|how) about|file|record|log|alibi"
    r"|where (?:was|does)|story|true|truth|really|confirm|check|haunts|any(?:one|body|thing) (?:in|at)|hiding)\b",
    re.IGNORECASE,
)
_A_LEAD = re.compile(
    r"\b(?:any (?:leads|clues)|who (?:we are|are we|am i|i am) after|who does th\w+ .{1,40} belong to)\b", re.IGNORECASE
)
_WITNESSED = re.compile(
    r"\b(?:(?:who|what) (?:did )?(?:you|s?he|they) (?:\w+ )?(?:see|saw)|(?:see|saw) who|which way did|a look at the"
    r"|(?:did you see|you seen|they saw|s?he saw) (?:any(?:one|body)|them)|what did (?:s?he|they) look like"
    r"|who (?:was (?:here|it)|came (?:through|in|by)|did (?:it|this)|brought|bought|sent|posted|left (?:it|this)))\b",
    re.IGNORECASE,
)


def pressed(scene: Scene[State], spoken: Spoken, source: str) -> Reading | None:
    """Words that were heard as mere talk are a move only if they ask a suspect or Control for evidence outright."""
    state, text = scene.state, spoken.text
    if state.phase != "search" or state.pending or not state.solo.is_a_case or source.startswith(TEAMMATE):
        return None
    here = state.solo.here or Aim()
    if not spoken.idle:
        # In the middle of a call, there is no need to name Control again.
        follows = source == CONTROL and spoken.asks and not here.suspect and naming.aim_in(scene, text)
        return read_move(scene, f"Control, {text}") if follows and "control" not in text.lower() else None
    if not (spoken.asks and case_reading.is_for_now(text.replace("afterwards", ""))):
        return None
    if _CALLING.search(text) or (source == CONTROL and "control" in text.lower()):
        asked = arguments.to_control(scene, text)
        wanted = (asked.aim and _ON_FILE.search(text)) or _A_LEAD.search(text)
        if not wanted:
            return _by_radio(scene, text)
        return None if re.search(r"\b(?:did control|again)\b", text, re.I) else explained(state, asked)
    addressed, put = keys.Suspect.of(Key(source)), re.search(r"\b(?:your?|u|ask)\b", text, re.IGNORECASE)
    suspect = addressed.number if addressed and put else here.suspect
    # Where somebody goes is asked of the suspect who is here, unless the board has it.
    gossip = naming.topic_in(text) and (naming.suspect_in(scene, text) or naming.gossip_in(scene, text, suspect))
    outright = (put and case_reading.wants_an_alibi(text)) or (gossip and not state.solo.knows("haunts", gossip))
    if not (suspect and outright):
        return None
    move = arguments.asking(scene, suspect, text)
    if again := case_reading.answered(scene, move, text):
        return Reading(None, remark=again, plain=True)
    return attempted(state, move, actor_in(scene, text), text) if possible(state, move) else None


def unheard(scene: Scene[State], text: str, source: str) -> str:
    """Under attack, a person who is named may answer small talk. Any other words are for the Hostile Personality."""
    state = scene.state
    if state.phase not in ("strike", "showdown") or state.pending or is_sign_off(text):
        return ""
    strays = case_reading.wants_an_alibi(text) or naming.topic_in(text) or _WITNESSED.search(text)
    strays = strays or _BLAMING.search(text)
    if source == CONTROL or source.startswith(TEAMMATE) or (source and not strays):
        return ""
    ways = listing((f"{way.id} {screens.way_label(scene, way.id)}" for way in state.ways), "or")
    return "“This is no time to ask me that. Look to yourself!” " * bool(source) + f"Talk will not stop it: {ways}."


def sought(scene: Scene[State], text: str, source: str) -> Reading | None:
    """For free talk that strays on to evidence, the move that would get it."""
    state = scene.state
    if state.phase != "search" or state.pending or source.startswith(TEAMMATE):
        return None
    aim, lead = naming.aim_in(scene, text), "That is evidence, and takes a check."
    if source == CONTROL:
        if not (aim and aim.suspect) or re.search(r"\b(?:do|am|can|should) i\b", text, re.IGNORECASE):
            return None
        return Reading(None, remark=f"{lead} Say “I ask Control about {naming.name_of(scene.words, aim)}”.")
    move: c.Attempt
    if suspect := keys.Suspect.of(Key(source)):
        haunts = naming.topic_in(text) and (aim or re.search(r"\b(?:do|would) you\b|\byour\b", text, re.IGNORECASE))
        strays = haunts or case_reading.wants_an_alibi(text) or _WITNESSED.search(text)
        if not ((strays or naming.names_the_quarry(scene, text)) and state.solo.is_a_case):
            return None
        move = arguments.asking(scene, suspect.number, text)
        if again := case_reading.answered(scene, move, text):
            return Reading(None, remark=again)
    elif _WITNESSED.search(text) or (aim and aim.suspect and naming.topic_in(text)):
        way = next((each for each in state.ways if each.talent == "communication" and not state.solo.here), None)
        move = c.TakeWay(way=way.id) if way else c.MakeCheck(attribute="instinct", aim=aim)
    else:
        return None
    if not possible(state, move):
        return None
    reading = attempted(state, move, actor_in(scene, text), text, "communication")
    return reading._replace(remark=f"That is evidence. {reading.remark}")


def _by_radio(scene: Scene[State], text: str) -> Reading | None:
    """A question to Control that is just what one of the scene's ways asks."""
    about = stems(screens.scene_name(scene), *(screens.way_label(scene, way.id) for way in scene.state.ways))
    if about.isdisjoint(stems(text) - stems("control")):
        return None
    best = Heard(scene, text).options()[0]
    listed = isinstance(best.move, c.TakeWay) and best.evidence["by radio"] and best.evidence["like"] > _ALIKE
    return read_move(scene, text) if listed and best.evidence["intent"] > math.log(0.5) else None


def withheld(scene: Scene[State], words: str) -> bool:
    """Or else anybody might confess in small talk."""
    asks_for_it = _ACCUSING.search(words) or naming.names_the_quarry(scene, words)
    return bool(scene.state.mission and not scene.state.result and asks_for_it)
