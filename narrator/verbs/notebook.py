"""Notes, and where things stand."""

from typing import Any

from engine.game import Command
from engine.journal import Note
from engine.refusal import Refusal
from narrator.screen import Block, Screen, line
from narrator.session import Session
from narrator.typed import Typed, bare
from narrator.verbs.base import Response, SharedVerb


def note(session: Session[Any], typed: Typed) -> Response | Command:
    if typed.args:
        raise Refusal("Put the note after a colon, as in /note: the chef has my name tag.")
    if typed.words:
        return Note(words=typed.words)
    notes = [line(f"{n} {text.words}", indent=2, hang=2) for n, text in enumerate(session.texts.on_path("note."), 1)]
    return Response(notes or [line("No notes yet. /note: words makes one.")])


def recap_screen(session: Session[Any]) -> Screen:
    screen: list[Block] = list(session.game.recap(session.scene))
    for passage in session.texts.passages(session.head.chapter, session.head.id + 1, 1):
        screen.append(line(f"Last: {passage.words}", tone="story"))
    return screen


def recap(session: Session[Any], typed: Typed) -> Response:
    bare(typed)
    return Response(recap_screen(session))


VERBS = (
    SharedVerb("recap", "/recap", "Say where things stand.", recap),
    SharedVerb("note", "/note[: words]", "Write a note, or list your notes.", note),
)
