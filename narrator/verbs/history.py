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
    # The companions' moves followed from the player's, and go with it.
    while session.texts.by_companion(session.head.id):
        session.undo()
    undone = _typed_last(session)
    session.undo()
    return Response([line(f"Undone: {undone}. The same move will meet the same luck.", tone="dim")], rewound=True)


def redo(session: Session[Any], typed: Typed) -> Response:
    bare(typed)
    session.redo()
    screen: list[Block] = [line(f"Redone: {_typed_last(session)}.", tone="dim")]
    while True:
        screen += session.report(session.head)
        if passage := session.texts.passage(session.head.id):
            screen.append(line(passage.words, tone="story"))
        following = session.timeline.tree.last_visited_child(session.head.id)
        if not (following and session.texts.by_companion(following)):
            return Response(screen, retell=session.owed(), rewound=True, prompts_companions=True)
        session.redo()


def _typed_last(session: Session[Any]) -> str:
    return excerpt(session.texts.of_turn(session.head.id, LINE), 50).rstrip(".") or "the last turn"


VERBS = (
    SharedVerb("undo", "/undo", "Take back the last turn.", undo),
    SharedVerb("redo", "/redo", "Bring back a turn that was undone.", redo),
)
