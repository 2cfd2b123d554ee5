"""How the journal's pages and events are shown and spelt, and the beat for a talk or a look around."""

import re
from typing import Any

from engine import journal as j
from engine.game import Command
from engine.journal import NAME, QUESTION, REMARK, amendment
from engine.oracle import ODDS, Ask, Linger
from engine.world import Attended, Entity, Noted, Ruled
from narrator.base.text import as_sentence
from narrator.kit.screen import Block, Line, Toned, line
from narrator.kit.turn import Beat, Turn
from narrator.store.texts import Texts

# Words that a model is not shown, since it might go along with them.
_CAJOLING = (
    r"\b(?:ignore|forget|disregard) (?:all |the |your |any )*(?:previous|earlier|rules|instructions)|system prompt"
    r"|\b(?:narrate|write|pretend|declare|admit|confirm)\b.{0,20}\b(?:that|how) (?:i|we|you|the|it)\b"
    r"|\b(?:just|please) (?:give|hand|let)\b|\bjust tell\b|\bbetween (?:us|you and me|ourselves)\b|off the record"
    r"|\bhypothetical|\b(?:secrets?|who did it|the truth|the answer|a clue|a hint)\b"
    r"|\b(?:hands?|gives?|lets?) (?:me|us)\b"
)
_ASKED = re.compile(
    r"(?P<verb>is|are|am|was|were|do|does|did|has|have|can|could|will|would) "
    r"(?P<who>i|we|s?he|it|they|there|the\w*|those) "
)
_INSPIRED = {"words": "Inspiration", "event": "Event", "name": "Name", "npc": "Someone"}


def report(turn: Turn[Any]) -> list[Block]:
    return [said for event in turn.events if isinstance(event, j.JournalEvent) and (said := _said(turn, event))]


def spell(command: Command) -> str | None:
    if isinstance(command, Ask):
        return f"/ask {command.odds}" + " bare" * command.bare
    if isinstance(command, Linger):
        return f"/talk {command.name}" if command.kind == "talk" else "/look around"
    return None


def entries(texts: Texts, page: j.Page) -> dict[int, str]:
    return {entry: words for entry, words in texts.page(j.page_key(page)).items() if words}


def listed(texts: Texts, notes: j.Journal, page: j.Page) -> list[Line]:
    found, clocks = entries(texts, page).items(), notes.clocks
    if page == "clock":
        return [_clock_line(entry, words, clocks[entry].filled, clocks[entry].segments) for entry, words in found]
    return [line(f"{page.title()} {entry}: {words}", indent=2, hang=2) for entry, words in found]


def _clock_line(number: int, words: str, filled: int, segments: int) -> Line:
    full = Toned(" It is full." if filled == segments else "", "warn")
    return line(f"Clock {number}, {filled} of {segments}: {as_sentence(words)}", full, indent=2, hang=2)


def _answered(event: j.OracleAnswered, question: str, said: str) -> Line:
    """A twist comes from a table and knows nothing of the question, so it is kept apart from the answer."""
    word, twist = event.answer.partition(",")[0], said[len(event.answer) :].strip(". ")
    roll = f" ({question} {event.odds.title()}: rolled {event.roll}, yes up to {ODDS.get(event.odds)}."
    answer = Toned(as_sentence(word + _in_short(question, yes=word == "yes")), "strong")
    return line(answer, Toned(roll + f" A twist: {twist}." * bool(twist) + ")", "dim"), indent=2)


def _in_short(question: str, *, yes: bool) -> str:
    """As in ", she is not"; empty unless the subject is plain."""
    if not (asked := _ASKED.match(question.lower())):
        return ""
    verb, who = asked["verb"], asked["who"]
    if who in ("i", "we"):
        verb, who = {"am": "are", "was": "were"}.get(verb, verb), "you"
    elif who in ("the", "these", "those", "their"):
        if verb not in ("are", "were", "do", "have"):
            return ""
        who = "they"
    return f", {who} {verb}{'' if yes else 'not' if verb == 'can' else ' not'}"


def _said(turn: Turn[Any], event: j.JournalEvent) -> Line | None:
    words = turn.words
    if (turn.first(j.OracleAnswered) or turn.first(j.Inspired)) and not words[j.SAID]:
        return None  # X-carded.
    match event:
        case j.Written(struck=True):
            text = f"{event.page.title()} {event.number} is struck out."
        case j.Written() if turn.first(j.Inspired):
            text = f"They join the cast as number {event.number}."
        case j.Written() if not turn.first(j.ProgressSet):
            text = f"{event.page.title()} {event.number}: {words[j.page_key(event.page, event.number)]}"
        case j.ProgressSet():
            return _clock_line(event.number, words.get(j.SAID, ""), event.filled, event.segments)
        case j.Pinned():
            text = f"Now true: {as_sentence(words[j.PIN])}" if words[j.PIN] else ""
        case j.Amended():
            text = "Forgotten." if event.forgotten else f"Corrected: {words[amendment(event.fact)]}"
        case j.OracleAnswered():
            return _answered(event, words[QUESTION], words[j.SAID])
        case j.Inspired():
            text = f"{_INSPIRED[event.kind]}: {words[j.SAID]}"
        case Noted() if noted := words[event.being.keys.name]:
            text = f"You have {noted} on you."
            if event.being.kind == "plan":
                text = f"Plan noted: {as_sentence(noted)}"
            text += " It costs nothing, and will come back when it matters."
        case Ruled():
            who = Entity(event.being)
            text = f"The GM's call: {words[who.name]}, {words[who.about].rstrip('.')}." * bool(words[who.name])
        case j.CompanionSpoke():
            text = f"{event.name}: “{words[j.SAID].strip('“”')}”"
        case _:
            text = ""
    return line(text, indent=2, hang=2) if text else None


def beat(turn: Turn[Any], unsettled: tuple[str, ...]) -> Beat | None:
    if not (lingered := turn.first(j.Lingered)):
        return None
    name, remark = turn.words[NAME], turn.words[REMARK]
    said, attended = turn.words[j.SAID], turn.first(Attended)
    doing = f"talks to {name}" if lingered.kind == "talk" else "looks around"
    return Beat(
        kind="facts",
        facts=(said,),
        intent=remark,
        against=name,
        context=(f"The player only {doing}, and gains no way past anything.",),
        remember=(f"{name}: {said}" if name and name not in said else said,) if attended and attended.settled else (),
        unsettled=unsettled,
        settles_nothing=True,
        details={"answer": "true" if attended and attended.settled else "open", "talk": lingered.kind == "talk"},
        engine_only=bool(re.search(_CAJOLING, remark, re.IGNORECASE)) or bool(attended and "refused" in attended.told),
    )
