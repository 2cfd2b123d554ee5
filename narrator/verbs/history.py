"""Going back, and telling a turn again."""

from typing import Any

from engine.refusal import Refusal
from narrator.screen import line
from narrator.session import Session
from narrator.store.texts import LINE
from narrator.text import excerpt
from narrator.typed import Typed, bare
from narrator.verbs.base import Response, SharedVerb


def undo(session: Session[Any], typed: Typed) -> Response:
    bare(typed)
    undone = _typed_last(session)
    session.undo()
    return Response([line(f"Undone: {undone}. The same move will meet the same luck.", tone="dim")], rewound=True)


def redo(session: Session[Any], typed: Typed) -> Response:
    bare(typed)
    session.redo()
    screen = [line(f"Redone: {_typed_last(session)}.", tone="dim"), *session.report(session.head)]
    if passage := session.texts.passage(session.head.id):
        screen.append(line(passage.words, tone="story"))
    return Response(screen, retell=session.owed(), rewound=True)


def retry(session: Session[Any], typed: Typed) -> Response:
    bare(typed)
    return Response(retell=session.last_told()[0])


def tell(session: Session[Any], typed: Typed) -> Response:
    if typed.args or not typed.words:
        raise Refusal("Put your telling after a colon, as in /tell: I am through before the door stops swinging.")
    return Response(retell=session.last_told()[0], own_words=typed.words)


def _typed_last(session: Session[Any]) -> str:
    return excerpt(session.texts.of_turn(session.head.id, LINE), 50).rstrip(".") or "the last turn"


VERBS = (
    SharedVerb("undo", "/undo", "Take back the last turn.", undo),
    SharedVerb("redo", "/redo", "Bring back a turn that was undone.", redo),
    SharedVerb("retry", "/retry", "Tell the last passage again, from the same outcome.", retry),
    SharedVerb("tell", "/tell: words", "Tell the last passage yourself.", tell),
)
