"""The tree of turns: undo and redo, going back, and naming branches. Nothing here deletes."""

from itertools import islice
from typing import Any

from engine.refusal import Refusal
from narrator.base.text import excerpt
from narrator.kit.parsing import Parsed, choice, number, only_words
from narrator.kit.screen import Block, Toned, hint, line
from narrator.kit.turn import Turn
from narrator.play.responses import Response, SharedVerb
from narrator.play.session import Session
from narrator.store.texts import LINE

TURNS_SHOWN = 15
MAX_BRANCH_NAME = 40


def _owed(session: Session[Any]) -> list[Turn[Any]]:
    return [session.head] if session.owed() else []


def _described(session: Session[Any], turn: int) -> str:
    passage = session.texts.passage(turn)
    typed = excerpt(session.texts.of_turn(turn, LINE), 34) or ("(opening)" if turn == 1 else "")
    return f"{typed}  {excerpt(passage.words, 70 - len(typed)) if passage else ''}".strip()


def turns(session: Session[Any], parsed: Parsed) -> Response:
    count = None if parsed.args.lower() == "all" else number(parsed.args or str(TURNS_SHOWN), "a number of turns")
    rows = list(islice(session.timeline.tree.backward(), count))[::-1]
    screen = [line(Toned(f"{row.id} ", "strong"), _described(session, row.id), indent=2, hang=4) for row in rows]
    return Response([*screen, hint("/back N goes to just after turn N, and deletes nothing.")])


def back(session: Session[Any], parsed: Parsed) -> Response:
    if not parsed.args:
        raise Refusal("Say which turn, as in /back 12. /turns lists them.")
    turn = number(parsed.args, "the number of a turn")
    if not session.timeline.tree.exists(turn):
        raise Refusal(f"There is no turn {turn}. /turns lists them.")
    return _arrive(session, turn, f"Back at turn {turn}. /branch lists the ways that the story has gone.")


def _arrive(session: Session[Any], turn: int, said: str) -> Response:
    session.go_to(turn)
    return Response([line(said, tone="dim"), *session.recap()], retell=_owed(session), rewound=True)


def branch(session: Session[Any], parsed: Parsed) -> Response:
    named: dict[str, int] = session.save.setting("branches", {})
    if parsed.args or parsed.words:
        name = only_words(parsed, "")
        if len(name) > MAX_BRANCH_NAME or name.isdecimal() or ":" in name:
            raise Refusal(f"A branch's name is up to {MAX_BRANCH_NAME} characters, with no colon, and not a number.")
        if name.casefold() in map(str.casefold, named):
            raise Refusal(f"There is already a branch called {name}. /switch {name} goes to it.")
        session.timeline.stand_on(name, named | {name: session.head.id})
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


def switch(session: Session[Any], parsed: Parsed) -> Response:
    named: dict[str, int] = session.save.setting("branches", {})
    if parsed.args.isdecimal():
        return back(session, parsed)
    if not named:
        raise Refusal("No branch has a name yet. /branch NAME names this one, and /branch lists them all.")
    name = choice(parsed.args, list(named), "branch")
    session.timeline.stand_on(name, named)
    return _arrive(session, named[name], f"On branch {name}.")


VERBS = (
    SharedVerb("/turns [N|all]", "List the latest turns.", turns),
    SharedVerb("/back N", "Go back, or across, to any turn.", back),
    SharedVerb("/branch [NAME]", "List the branches of the story, or name this one.", branch),
    SharedVerb(
        "/switch NAME",
        "Go to the end of another branch.",
        switch,
        lambda session, args: [] if args else [(name, "") for name in session.save.setting("branches", {})],
    ),
)


def undo(session: Session[Any], parsed: Parsed) -> Response:
    undone = _typed(session, session.undo())
    return Response([line(f"Undone: {undone}. The same move will meet the same luck.", tone="dim")], rewound=True)


def redo(session: Session[Any], parsed: Parsed) -> Response:
    session.redo()
    screen: list[Block] = [line(f"Redone: {_typed(session, session.head.id)}.", tone="dim")]
    while True:
        screen += session.report(session.head)
        if passage := session.texts.passage(session.head.id):
            screen.append(line(passage.words, tone="story"))
        following = session.timeline.tree.last_visited_child(session.head.id)
        if not (following and session.texts.by_companion(following)):
            return Response(screen, retell=_owed(session), rewound=True, prompts_companions=True)
        session.redo()


def _typed(session: Session[Any], turn: int) -> str:
    return excerpt(session.texts.of_turn(turn, LINE), 50).rstrip(".") or "the last turn"


STEPS = (
    SharedVerb("/undo", "Take back the last turn.", undo),
    SharedVerb("/redo", "Bring back a turn that was undone.", redo),
)
