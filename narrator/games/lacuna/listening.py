"""What the GM of a mission says when asked. Nothing here reads the truth."""

import re

from engine.keys import Key
from engine.lacuna import keys
from engine.lacuna.agent import title
from engine.lacuna.state import Aim, State
from engine.lacuna.wording import Wording
from narrator.base.text import listing
from narrator.games.lacuna import (
    case_reading,
    explaining,
    figures,
    hints,
    opinions,
    pressing,
    screens,
)
from narrator.games.lacuna.answers import ANSWERS
from narrator.games.lacuna.guarding import guarded
from narrator.games.lacuna.setting import CONTROL, TEAMMATE
from narrator.games.lacuna.stakes import stakes
from narrator.kit.turn import Scene
from narrator.kit.understanding import Listener, Spoken

_TO_CONTROL = re.compile(r"[.!?] +control[,:]", re.IGNORECASE)


def _hidden(scene: Scene[State], spoken: Spoken, source: str | None) -> str:
    text = spoken.text
    if source is None:
        return _freely_said(scene, text, None) or (
            guarded(scene, text) if scene.state.mission and not scene.state.result else ""
        )
    if _TO_CONTROL.search(text):
        source = CONTROL  # Whoever was named on the way to it is not spoken to.
    if (said := pressing.unheard(scene, text, source)) or not spoken.asks:
        return said
    return _freely_said(scene, text, source)


def _freely_said(scene: Scene[State], text: str, source: str | None) -> str:
    mission, addressed = scene.state.mission, keys.Suspect.of(Key(source or ""))
    if not mission:
        return ""
    # With nobody named, "you" and a bare "why" are for the suspect who is here.
    to_them = source is None and re.search(r"\byour?\b|^(?:why|how come|what(?:'s| is) with)\b", text, re.IGNORECASE)
    of_the_rules = re.search(r"\b(?:marks?|clues?|hostile|matter)\b", text, re.IGNORECASE)
    suspect = addressed.number if addressed else (mission.here or Aim()).suspect if to_them and not of_the_rules else 0
    if suspect:
        return opinions.of_a_suspect(scene, suspect, text, excuses=not case_reading.wants_an_alibi(text))
    if scene.state.phase != "search" or not opinions.asks_whom(text):
        return ""
    if source and source.startswith(TEAMMATE):
        return f"{scene.state.agents[int(source.removeprefix(TEAMMATE)) - 1].name}: “{opinions.of_the_board(scene)}”"
    return opinions.of_the_board(scene) if source is None else ""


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
    pressed=pressing.pressed,
    sought=pressing.sought,
    withheld=pressing.withheld,
    threads=_threads,
    dossier=_dossier,
    stakes=stakes,
)
