"""Undo and redo."""

from typing import Any

from narrator.screen import Block, line
from narrator.session import Session
from narrator.store.texts import LINE
from narrator.text import excerpt
from narrator.typed import Typed, bare
from narrator.verbs.base import Response, SharedVerb


def undo(session: Session[Any], typed: Typed) -> Response:
    bare(typed)
    undone = _typed(session, session.undo())
    return Response([line(f"Undone: {undone}. The same move will meet the same luck.", tone="dim")], rewound=True)


def redo(session: Session[Any], typed: Typed) -> Response:
    bare(typed)
    session.redo()
    screen: list[Block] = [line(f"Redone: {_typed(session, session.head.id)}.", tone="dim")]
    while True:
        screen += session.report(session.head)
        if passage := session.texts.passage(session.head.id):
            screen.append(line(passage.words, tone="story"))
        following = session.timeline.tree.last_visited_child(session.head.id)
        if not (following and session.texts.by_companion(following)):
            return Response(screen, retell=session.owed(), rewound=True, prompts_companions=True)
        session.redo()


def _typed(session: Session[Any], turn: int) -> str:
    return excerpt(session.texts.of_turn(turn, LINE), 50).rstrip(".") or "the last turn"


VERBS = (
    SharedVerb("undo", "/undo", "Take back the last turn.", undo),
    SharedVerb("redo", "/redo", "Bring back a turn that was undone.", redo),
)
