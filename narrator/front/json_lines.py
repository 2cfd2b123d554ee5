"""For programs: one JSON object for the opening, then one for each line of input."""

import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from engine.refusal import Refusal
from narrator.front.console import read_line
from narrator.kit.draw import Pen, as_lines
from narrator.play.outputs import Heard, Left, Output, Played, Proposed, Refused, Shown, Told
from narrator.play.seats import HOST
from narrator.play.table import Table
from narrator.story.telling import Notice

_UNWRAPPED = Pen(width=sys.maxsize, symbols="letters")


def run(table: Table, *, resumed: bool) -> None:
    outputs = list(table.begin(HOST, resumed=resumed))
    if not (opening := _reply(outputs))["ok"]:
        raise Refusal(opening["error"])
    _send(table, opening | {"session": table.session.name})
    with suppress(EOFError):
        while not any(isinstance(output, Left) for output in outputs):
            outputs = list(table.submit(HOST, read_line()))
            _send(table, _reply(outputs))


def _reply(outputs: Iterable[Output]) -> dict[str, Any]:
    """One line of input gets one object, so the companions' moves are folded into it."""
    reply: dict[str, Any] = {"ok": True, "events": [], "facts": []}
    reply |= dict.fromkeys(("narration", "narrated_by", "notice", "proposal", "heard")) | {"text": ""}

    def add(field: str, words: str | None) -> None:
        if words:
            reply[field] = "\n".join(filter(None, (reply[field], words)))

    for output in outputs:
        match output:
            case Refused():
                return {"ok": False, "error": output.message}
            case Shown():
                add("text", "\n".join(_UNWRAPPED.text(row) for block in output.screen for row in as_lines(block)))
            case Heard():
                reply["heard"] = output.sort
            case Played():
                reply["events"] += output.events
            case Proposed():
                reply["proposal"] = output.line
            case Notice():
                add("notice", output.text)
                print(output.text, file=sys.stderr, flush=True)
            case Told():
                add("narration", output.passage)
                reply["facts"] += output.facts
                reply["narrated_by"] = reply["narrated_by"] or output.author
    return reply


def _send(table: Table, reply: dict[str, Any]) -> None:
    print(json.dumps(reply | {"state": table.view(HOST), "legal": table.legal(HOST)}), flush=True)
