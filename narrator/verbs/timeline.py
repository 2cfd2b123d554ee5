"""The whole tree of turns: listing it, going back, and naming branches. Nothing here deletes."""

from itertools import islice
from typing import Any

from engine.refusal import Refusal
from narrator.screen import Block, Toned, hint, line
from narrator.session import Session
from narrator.store.texts import LINE
from narrator.text import excerpt
from narrator.typed import Typed, choice, number, only_words
from narrator.verbs.base import Response, SharedVerb
from narrator.verbs.remembering import recap_screen

TURNS_SHOWN = 15
MAX_BRANCH_NAME = 40


def _described(session: Session[Any], turn: int) -> str:
    passage = session.texts.passage(turn)
    typed = excerpt(session.texts.of_turn(turn, LINE), 34) or ("(opening)" if turn == 1 else "")
    return f"{typed}  {excerpt(passage.words, 70 - len(typed)) if passage else ''}".strip()


def turns(session: Session[Any], typed: Typed) -> Response:
    count = None if typed.args.lower() == "all" else number(typed.args or str(TURNS_SHOWN), "a number of turns")
    rows = list(islice(session.timeline.tree.backward(), count))[::-1]
    screen = [line(Toned(f"{row.id} ", "strong"), _described(session, row.id), indent=2, hang=4) for row in rows]
    return Response([*screen, hint("/back N goes to just after turn N, and deletes nothing.")])


def back(session: Session[Any], typed: Typed) -> Response:
    if not typed.args:
        raise Refusal("Say which turn, as in /back 12. /turns lists them.")
    turn = number(typed.args, "the number of a turn")
    if not session.timeline.tree.exists(turn):
        raise Refusal(f"There is no turn {turn}. /turns lists them.")
    return _arrive(session, turn, f"Back at turn {turn}. /branch lists the ways that the story has gone.")


def _arrive(session: Session[Any], turn: int, said: str) -> Response:
    session.go_to(turn)
    return Response([line(said, tone="dim"), *recap_screen(session)], retell=session.owed(), rewound=True)


def branch(session: Session[Any], typed: Typed) -> Response:
    named: dict[str, int] = session.save.setting("branches", {})
    if typed.args or typed.words:
        name = only_words(typed, "")
        if len(name) > MAX_BRANCH_NAME or name.isdecimal() or ":" in name:
            raise Refusal(f"A branch's name is up to {MAX_BRANCH_NAME} characters, with no colon, and not a number.")
        if name.casefold() in map(str.casefold, named):
            raise Refusal(f"There is already a branch called {name}. /switch {name} goes to it.")
        _stand_on(session, name, named | {name: session.head.id})
        return Response([line(f"This branch is now called {name}. /switch {name} comes back to it.")])
    ends = [
        *named.items(),
        *((f"turn {tip}", tip) for tip in session.timeline.tree.tips() if tip not in named.values()),
    ]
    screen: list[Block] = [
        line(
            Toned(f"{name}{' (here)' * (tip == session.head.id)}: ", "strong"),
            _described(session, tip),
            indent=2,
            hang=4,
        )
        for name, tip in ends
    ]
    return Response([*screen, hint("/branch NAME names this one. /switch takes a name or a turn's number.")])


def switch(session: Session[Any], typed: Typed) -> Response:
    named: dict[str, int] = session.save.setting("branches", {})
    if typed.args.isdecimal():
        return back(session, typed)
    if not named:
        raise Refusal("No branch has a name yet. /branch NAME names this one, and /branch lists them all.")
    name = choice(typed.args, list(named), "branch")
    _stand_on(session, name, named)
    return _arrive(session, named[name], f"On branch {name}.")


def follow_branch(session: Session[Any]) -> None:
    """After a turn is played from the end of a named branch, the name moves to the new end."""
    named: dict[str, int] = session.save.setting("branches", {})
    head = session.timeline.tree.head() if named else None
    if head and (ending := [name for name, tip in named.items() if tip == head.parent]):
        current = session.save.setting("branch")
        name = current if current in ending else ending[0]
        _stand_on(session, name, named | {name: head.id})


def _stand_on(session: Session[Any], name: str, named: dict[str, int]) -> None:
    with session.save.writing():
        session.save.set("branch", name)
        session.save.set("branches", named)


VERBS = (
    SharedVerb("turns", "/turns [N|all]", "List the latest turns.", turns),
    SharedVerb("back", "/back N", "Go back, or across, to any turn.", back),
    SharedVerb("branch", "/branch [NAME]", "List the branches of the story, or name this one.", branch),
    SharedVerb(
        "switch",
        "/switch NAME",
        "Go to the end of another branch.",
        switch,
        lambda session, args: [] if args else [(name, "") for name in session.save.setting("branches", {})],
    ),
)
