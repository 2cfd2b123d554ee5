"""The player's own pages: notes, threads, cast and clocks."""

import re
from collections.abc import Callable
from typing import Any

from engine.game import Command
from engine.journal import Page, Tick, Write
from engine.refusal import Refusal
from narrator.base.text import capital
from narrator.kit.parsing import Parsed, number
from narrator.kit.screen import Block, Toned, line
from narrator.play.asides import entries, listed
from narrator.play.responses import Response, SharedVerb
from narrator.play.session import Session
from narrator.play.verbs.world import noted


def _existing(session: Session[Any], page: Page, text: str) -> int:
    entry = number(text, f"the number of a {page}")
    if entry not in entries(session.texts, page):
        raise Refusal(f"There is no {page} {entry}. /{page} lists them.")
    return entry


def from_play(session: Session[Any], page: Page) -> list[Block]:
    """These have no number, since the story keeps them."""
    known = session.known
    if known and page == "cast":
        people = known.of_kind("person")
        return [
            line(capital(known.introduced(each)), Toned(f" ({each.attitude})", "dim"), indent=2, hang=2)
            for each in people
        ]
    if page == "thread":
        threads = session.game.features().listener.threads(session.scene)
        return [*(line(each, indent=2, hang=2) for each in threads), *(noted(known) if known else ())]
    return []


def _page(page: Page) -> Callable[[Session[Any], Parsed], Response | Command]:
    def run(session: Session[Any], parsed: Parsed) -> Response | Command:
        match parsed.args.lower().split(), parsed.words:
            case [], "":
                rows = [*listed(session.texts, session.moment.journal, page), *from_play(session, page)]
                return Response(rows or [line(f"Nothing here yet. /{page}: words adds an entry.")])
            case [], words:
                return Write(page=page, words=words)
            case ["drop" | "done", entry], "":
                return Write(page=page, number=_existing(session, page, entry))
            case ["edit", entry], words if words:
                return Write(page=page, number=_existing(session, page, entry), words=words)
            case [segments], words if words and page == "clock":
                return Write(page=page, segments=number(segments, "a number of segments"), words=words)
            case [entry, change], "" if page == "clock" and re.fullmatch(r"[+-][0-9]{1,2}", change):
                clock = _existing(session, page, entry)
                return Tick(number=clock, change=int(change), words=entries(session.texts, page)[clock])
        ticking = " /clock 1 +1 fills a segment." if page == "clock" else ""
        raise Refusal(f"Write /{page}: words to add one, /{page} edit 1: words or /{page} drop 1.{ticking}")

    return run


def _verb(page: Page, usage: str, help_text: str) -> SharedVerb:
    def suggest(session: Session[Any], args: list[str]) -> list[tuple[str, str]]:
        if not args:
            return [("edit", "reword one"), ("drop", "strike one out")]
        return [(str(entry), words[:40]) for entry, words in entries(session.texts, page).items() if len(args) == 1]

    return SharedVerb(usage, help_text, _page(page), suggest, "player")


VERBS = (
    _verb("note", "/note [edit N|drop N][: words]", "List, write or change your notes."),
    _verb("thread", "/thread [edit N|drop N][: words]", "List, open or close the story's loose ends."),
    _verb("cast", "/cast [edit N|drop N][: who]", "List, add or change the people of the story."),
    _verb("clock", "/clock [SEGMENTS: name|N +1|N -1|edit N: name|drop N]", "List, start or tick progress clocks."),
)
