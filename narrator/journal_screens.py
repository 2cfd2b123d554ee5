"""How the journal's events are shown, and the beat for a talk or a look around."""

from typing import Any

from engine import journal as j
from engine.oracle import ODDS
from narrator.games.protocol import Beat, Turn
from narrator.screen import Block, Line, Toned, line
from narrator.text import as_sentence

_INSPIRED = {"words": "Inspiration", "event": "Event", "name": "Name", "npc": "Someone"}


def report(turn: Turn[Any]) -> list[Block]:
    return [said for event in turn.events if isinstance(event, j.JournalEvent) and (said := _said(turn, event))]


def clock_line(number: int, words: str, filled: int, segments: int) -> Line:
    full = Toned(" It is full." if filled == segments else "", "warn")
    return line(f"Clock {number}, {filled} of {segments}: {as_sentence(words)}", full, indent=2, hang=2)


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
            return clock_line(event.number, words.get(j.SAID, ""), event.filled, event.segments)
        case j.Pinned():
            text = f"Now true: {as_sentence(words[j.PIN])}" if words[j.PIN] else ""
        case j.Amended():
            text = "Forgotten." if event.forgotten else f"Corrected: {words[f'{j.FACT}.{event.fact}']}"
        case j.OracleAnswered():
            roll = Toned(f" ({event.odds}: rolled {event.roll}, yes up to {ODDS.get(event.odds)}) ", "dim")
            return line(words["_question"], roll, Toned(words[j.SAID], "strong"), indent=2)
        case j.Inspired():
            text = f"{_INSPIRED[event.kind]}: {words[j.SAID]}"
        case j.CompanionSpoke():
            text = f"{event.name}: “{words[j.SAID].strip('“”')}”"
        case _:
            text = ""
    return line(text, indent=2, hang=2) if text else None


def beat(turn: Turn[Any]) -> Beat | None:
    if not (lingered := turn.first(j.Lingered)):
        return None
    name, remark = turn.words["_name"], turn.words["_remark"]
    doing = f"talks to {name}" if lingered.kind == "talk" else "looks around"
    return Beat(
        kind="facts",
        facts=(turn.words[j.SAID],),
        intent=remark,
        against=name,
        context=(f"The player only {doing}, and gains no way past anything.",),
        settles_nothing=True,
    )
