"""Markdown: the story as paragraphs, with the mechanics quoted above each."""

import re
import sys
from typing import Any

from narrator.games import TITLES
from narrator.session import Session
from narrator.ui.draw import Pen, as_lines

_PEN = Pen(width=sys.maxsize)
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def escaped(text: str) -> str:
    return _MARKUP.sub(lambda match: "\\" + match[0], text)


def markdown(session: Session[Any]) -> str:
    blocks, chapter = [f"# {escaped(session.name)}", TITLES[session.game.name]], 0
    for turn in session.timeline.turns():
        if turn.chapter != chapter:
            chapter = turn.chapter
            blocks.append(f"## {escaped(turn.words['title'])}")
        rows = [_PEN.text(row).strip() for block in session.report(turn) for row in as_lines(block)]
        blocks.append("  \n".join(f"> {escaped(row)}" for row in rows if row))
        if passage := session.texts.passage(turn.id):
            blocks.append(escaped(passage.words))
    return "\n\n".join(filter(None, blocks)) + "\n"
