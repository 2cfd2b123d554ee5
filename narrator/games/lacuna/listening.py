"""What the GM of a mission says when asked. Nothing here reads the truth."""

import re
from contextlib import suppress

from engine.keys import Key
from engine.lacuna import commands as c
from engine.lacuna import keys
from engine.lacuna.agent import title
from engine.lacuna.decide import allowed, possible
from engine.lacuna.state import Aim, State
from engine.lacuna.wording import Wording
from engine.refusal import Refusal
from narrator.base.text import capital, listing
from narrator.games.lacuna import (
    arguments,
    explaining,
    figures,
    hints,
    naming,
    opinions,
    screens,
    showdown_reading,
)
from narrator.games.lacuna.answers import ANSWERS
from narrator.games.lacuna.guarding import GUILT, WHO_DID, guarded
from narrator.games.lacuna.move_reading import actor_in, attempted, is_sign_off, named_way, read_move
from narrator.games.lacuna.setting import CONTROL, TEAMMATE, source_here
from narrator.games.lacuna.stakes import stakes
from narrator.kit.turn import Scene
from narrator.kit.understanding import Listener, Reading, Spoken

_ACCUSING = re.compile(
    r"\b(?:hostile|culprit|guilty|innocent|lying|liar|killer|murderer|thief|d(?:id|o) it|was it you|to blame)\b"
    r"|\bdid you (?:kill|murder|poison|steal)\b",
    re.IGNORECASE,
)
_TO_CONTROL = re.compile(r"[.!?] +control[,:]", re.IGNORECASE)
# Put to a witness, these ask for evidence.
_EVIDENCE = re.compile(
    rf"\b(?:{GUILT}|hid(?:e|es|ing)|where were you|which way|where did|what happened(?! to your)"
    r"|who (?:was|did|left|took|came|brought|bought|sold|collected|owns|sent|signed|has been)"
    r"|(?:did you|have you|you) (?:see|seen|saw|notice|find|found)|(?:seen|noticed|see) any|look like"
    r"|came? (?:through|by|in)"
    r"|belong|tell me (?:what|who|where|everything)|what do you know)",
    re.IGNORECASE,
)
_ALIBI = re.compile(
    r"\bwhere (?:\w+ )?(?:were|was|have you been)|(?:^|[,.] |\bwh(?:at|o) )were you\b|\byou were\b|\bmidnight"
    r"|\baccount\b|\bwhereabouts"
    r"|\bvouch|\bwith you\b|\bexplain yourself|\bdid you do\b|\bthat night|\byour (?:movements|story)"
    r"|\bwhere\b.*\byou\b.{0,20}\b(?:be|been|were|go|went|gone|spen[dt]|sle(?:ep|pt)|night|at)\b|\bwhere'?d you\b"
    r"|\b(?:last night|th(?:e|is|at) evening|at the time|been up to)\b",
    re.IGNORECASE,
)


def _hidden(scene: Scene[State], spoken: Spoken, source: str | None) -> Reading | None:
    state, text = scene.state, spoken.text
    if source is not None and _TO_CONTROL.search(text):
        source = CONTROL  # Whoever was named on the way to it is not spoken to.
    if source is not None and state.phase in ("strike", "showdown") and (met := _in_danger(scene, spoken, source)):
        return met
    if spoken.asks and (said := _freely_said(scene, text, source)):
        return Reading(None, remark=said, plain=True)
    if source is not None:
        return _pressing(scene, spoken, source) if not (state.pending or state.result) else None
    if not state.mission or state.result:
        return None
    if state.phase == "search" and not state.pending and (asked := _put_to_somebody(scene, spoken)):
        return asked
    return Reading(None, remark=said) if (said := guarded(scene, text)) else None


def _in_danger(scene: Scene[State], spoken: Spoken, source: str) -> Reading | None:
    """Nobody from an earlier scene is here, so words that are not for the team are for the Hostile Personality."""
    state, text = scene.state, spoken.text
    if state.pending or source == CONTROL or is_sign_off(text):
        return None
    if showdown_reading.meant(state, text):
        return read_move(scene, text)
    if source.startswith(TEAMMATE):
        return None
    talking = next((way for way in state.ways if way.talent == "communication"), None)
    if way := (None if spoken.asks else named_way(scene, text)) or talking:
        return attempted(state, c.TakeWay(way=way.id), actor_in(scene, text), text)
    if state.phase == "showdown" and source == keys.Suspect(state.solo.suspects[0]).stem:
        return None
    ways = listing((f"{way.id} {screens.way_label(scene, way.id)}" for way in state.ways), "or")
    return Reading(
        None, remark=f"Only the Hostile Personality hears you, and talk will not stop it: {ways}.", plain=True
    )


def _freely_said(scene: Scene[State], text: str, source: str | None) -> str:
    mission, addressed = scene.state.mission, keys.Suspect.of(Key(source or ""))
    if not mission:
        return ""
    # With nobody named, "you" and a bare "why" are for the suspect who is here.
    to_them = source is None and re.search(r"\byour?\b|^(?:why|how come|what(?:'s| is) with)\b", text, re.IGNORECASE)
    of_the_rules = re.search(r"\b(?:marks?|clues?|hostile|matter)\b", text, re.IGNORECASE)
    suspect = addressed.number if addressed else (mission.here or Aim()).suspect if to_them and not of_the_rules else 0
    if suspect:
        return opinions.of_a_suspect(scene, suspect, text, excuses=not _ALIBI.search(text))
    if scene.state.phase != "search" or not opinions.asks_whom(text):
        return ""
    if source and source.startswith(TEAMMATE):
        return f"{scene.state.agents[int(source.removeprefix(TEAMMATE)) - 1].name}: “{opinions.of_the_board(scene)}”"
    return opinions.of_the_board(scene) if source is None else ""


def _put_to_somebody(scene: Scene[State], spoken: Spoken) -> Reading | None:
    """A question that names no listener, but can only be meant for Control or for the suspect who is here."""
    text, here = spoken.text, scene.state.solo.here
    if re.match(r"(?:can|could|does|do|has|would) (?:control|hq)\b", text, re.I) and naming.aim_in(scene, text):
        return read_move(scene, text)
    if here and here.suspect and re.search(r"\byour?\b", text) and _ALIBI.search(text):
        return _pressing(scene, spoken, keys.Suspect(here.suspect).stem)
    about = naming.suspect_in(scene, text) if naming.topic_in(text) else None
    if here and here.suspect and about and not scene.state.solo.knows("haunts", about):
        return _pressing(scene, spoken, keys.Suspect(here.suspect).stem)
    called = re.match(r"[\w ]{2,20}, (.+)", text)
    to_the_point = called and (_EVIDENCE.search(text) or WHO_DID.search(text) or named_way(scene, called[1]))
    if to_the_point and (way := named_way(scene, text)) and way.talent == "communication":
        return attempted(scene.state, c.TakeWay(way=way.id), scene.state.acting, text)
    return None


def _pressing(scene: Scene[State], spoken: Spoken, source: str) -> Reading | None:
    state, text, mission = scene.state, spoken.text, scene.state.mission
    if is_sign_off(text):
        return None
    suspect = keys.Suspect.of(Key(source))
    with suppress(Refusal):
        # "Control, pull me out" and "stop the shift" are moves, though they are spoken.
        reading = read_move(scene, text)
        wanted = reading.plain or isinstance(reading.command, c.Requisition)
        accuses = isinstance(reading.command, c.Confront) and not spoken.asks
        aimed = reading.aimed and not (spoken.asks or spoken.idle or (source == CONTROL and "?" in text))
        if (wanted and source == CONTROL) or accuses or aimed:
            return reading
    others = mission and set(naming.suspects_in(scene, text)) - {suspect.number if suspect else 0}
    # One word of a place's name, as in "a cold night", is no question about it.
    somewhere = mission and naming.place_in(scene, " ".join(re.findall(r"\bthe(?: \w+){1,3}", text)))
    evidence = _EVIDENCE.search(text) or WHO_DID.search(text) or others or somewhere
    evidence = evidence or naming.names_the_quarry(scene, text)
    if source == CONTROL:
        chat = spoken.idle
        free = chat and not evidence
        return None if free or state.phase != "search" else read_move(scene, text)
    if suspect and mission and mission.is_a_case and state.phase == "search":
        asks_for_it = evidence or _ALIBI.search(text) or naming.topic_in(text)
        move = arguments.asking(scene, suspect.number, text)
        topic = "haunts" if move.about else move.topic or ("account" if _ALIBI.search(text) else "")
        if said := [each for each in mission.clues if (each.kind, each.about) == (topic, move.about or move.suspect)]:
            again = capital(Wording(scene.words.__getitem__).piece(said[0]))
            return Reading(None, remark=f"Just as before. {again}", plain=True)
        if asks_for_it and possible(state, move):
            return attempted(state, move, state.acting, text)
        if asks_for_it or spoken.asks or spoken.idle or mission.here != Aim(suspect=suspect.number):
            return None
    # Words for somebody whom the world does not list are for whoever the scene's ways talk to.
    unlisted = not source and any(way.talent == "communication" for way in state.ways) and bool(evidence)
    in_scene = bool(mission and mission.scene and (unlisted or source == source_here(mission)))
    if not (in_scene or suspect) or not allowed(state, c.MakeCheck):
        return None
    # "Mudlark, what have you found?" is the way that says to ask her that.
    asked = in_scene and named_way(scene, text.partition(", ")[2])
    if not (evidence or (asked and asked.talent == "communication") or not (spoken.asks or spoken.idle)):
        return None
    if not spoken.asks:
        return read_move(scene, text)
    aim = naming.aim_in(scene, text)
    talking = next((way for way in state.ways if in_scene and way.talent == "communication" and not aim), None)
    attempt = c.TakeWay(way=talking.id) if talking else c.MakeCheck(attribute="instinct", aim=aim)
    reading = attempted(state, attempt, state.acting, text, "communication")
    return reading._replace(remark=f"That asks for evidence, so it is a check. {reading.remark}")


def _withheld(scene: Scene[State], words: str) -> bool:
    """Or else anybody might confess in small talk."""
    asks_for_it = _ACCUSING.search(words) or naming.names_the_quarry(scene, words)
    return bool(scene.state.mission and not scene.state.result and asks_for_it)


def _threads(scene: Scene[State]) -> list[str]:
    state, words = scene.state, scene.words
    if state.result:
        return [f"The mission was {state.result}, and Control has another."]
    if not (mission := state.mission):
        return []
    if mission.sent:
        return ["The Hostile Personality is sent away, and you have yet to get out."]
    who = listing((words[keys.Suspect(n).name] for n in mission.suspects), "or")
    where = listing((words[keys.Place(n).name] for n in mission.places), "or")
    ways = listing((screens.way_label(scene, way.id) for way in state.ways), "or")
    return [f"Who is Hostile: {who}?", f"Where it hides: {where}?", *[f"Here you could: {ways}."] * bool(ways)]


def _dossier(scene: Scene[State]) -> list[str]:
    state, words = scene.state, scene.words
    facts = [
        f"{each.name}, aged {each.age}, is trained in {listing(map(title, (*each.talents, *each.techniques)))}."
        for each in state.agents
    ]
    if not (mission := state.mission):
        return facts
    facts += [
        f"The mission: {words[keys.BRIEFING]}",
        "You do not know who is Hostile or where it hides. Never hint at either, or invent a mark, alibi or haunt.",
    ]
    people = [keys.Suspect(each.id) for each in mission.board.suspects]
    facts += [f"A suspect: {words[key.name]}, {words[key.about]}." for key in people]
    facts += [f"Seen: {Wording(words.__getitem__).piece(each)}" for each in mission.evidence if each.kind == "seen"]
    facts += [f"{words[key.name]} has been cleared." for key in people if key.number not in mission.suspects]
    return facts + [f"A clue: {words[keys.clue(n)]}" for n in range(1, len(mission.clues) + 1)]


LISTENER: Listener[State] = Listener(
    answers=ANSWERS,
    standing=figures.STANDING,
    explain=explaining.explain,
    odds=explaining.odds,
    hint=hints.hint,
    choice=hints.choice,
    prospects=hints.prospects,
    time_to_go=hints.time_to_go,
    deduction=hints.deduction,
    hidden=_hidden,
    withheld=_withheld,
    threads=_threads,
    dossier=_dossier,
    stakes=stakes,
)
