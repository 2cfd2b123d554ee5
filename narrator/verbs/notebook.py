"""The player's own pages: notes, threads, cast and clocks."""

import re
from collections.abc import Callable
from typing import Any

from engine.game import Command
from engine.journal import Page, Tick, Write, page_key
from engine.refusal import Refusal
from narrator.journal_screens import clock_line
from narrator.screen import Screen, line
from narrator.session import Session
from narrator.typed import Typed, number
from narrator.verbs.base import Response, SharedVerb


def entries(session: Session[Any], page: Page) -> dict[int, str]:
    return {entry: words for entry, words in session.texts.page(page_key(page)).items() if words}


def listed(session: Session[Any], page: Page) -> Screen:
    found, clocks = entries(session, page).items(), session.moment.journal.clocks
    if page == "clock":
        return [clock_line(entry, words, clocks[entry].filled, clocks[entry].segments) for entry, words in found]
    return [line(f"{page.title()} {entry}: {words}", indent=2, hang=2) for entry, words in found]


def _existing(session: Session[Any], page: Page, text: str) -> int:
    entry = number(text, f"the number of a {page}")
    if entry not in entries(session, page):
        raise Refusal(f"There is no {page} {entry}. /{page} lists them.")
    return entry


def _page(page: Page) -> Callable[[Session[Any], Typed], Response | Command]:
    def run(session: Session[Any], typed: Typed) -> Response | Command:
        match typed.args.lower().split(), typed.words:
            case [], "":
                return Response(listed(session, page) or [line(f"Nothing here yet. /{page}: words adds an entry.")])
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
                return Tick(number=clock, change=int(change), words=entries(session, page)[clock])
        ticking = " /clock 1 +1 fills a segment." if page == "clock" else ""
        raise Refusal(f"Write /{page}: words to add one, /{page} edit 1: words or /{page} drop 1.{ticking}")

    return run


def _verb(page: Page, usage: str, help_text: str) -> SharedVerb:
    def suggest(session: Session[Any], args: list[str]) -> list[tuple[str, str]]:
        if not args:
            return [("edit", "reword one"), ("drop", "strike one out")]
        return [(str(entry), words[:40]) for entry, words in entries(session, page).items() if len(args) == 1]

    return SharedVerb(page, usage, help_text, _page(page), suggest)


VERBS = (
    _verb("note", "/note [edit N|drop N][: words]", "List, write or change your notes."),
    _verb("thread", "/thread [edit N|drop N][: words]", "List, open or close the story's loose ends."),
    _verb("cast", "/cast [edit N|drop N][: who]", "List, add or change the people of the story."),
    _verb("clock", "/clock [SEGMENTS: name|N +1|N -1|edit N: name|drop N]", "List, start or tick progress clocks."),
)
