"""The loop for programs: one JSON object for the opening, then one for each line of input."""

import json
import sys
from contextlib import suppress
from itertools import chain
from typing import Any

from engine.refusal import Refusal
from narrator import commands
from narrator.session import Session
from narrator.telling.storyteller import Notice
from narrator.ui.console import read_line
from narrator.ui.draw import Pen, as_lines
from narrator.verbs.base import Response
from narrator.verbs.remembering import recap_screen

_UNWRAPPED = Pen(width=sys.maxsize, symbols="letters")
_PROSE = ("text", "narration", "notice")
_BLANK: dict[str, Any] = {
    "ok": True,
    "events": [],
    "facts": [],
    "narration": None,
    "narrated_by": None,
    "notice": None,
    "proposal": None,
    "text": "",
}


def run(session: Session[Any], *, resumed: bool) -> None:
    if resumed:
        response = Response(recap_screen(session), retell=session.owed(), prompts_companions=True)
    else:
        response = commands.announce(session, session.head)
    _send(session, _reply(session, response) | {"session": session.name})
    with suppress(EOFError):
        while not response.quit:
            text = read_line()
            try:
                response = commands.respond(session, text)
                reply = _reply(session, response)
            except Refusal as refusal:
                reply = {"ok": False, "error": str(refusal)}
            _send(session, reply)


def _reply(session: Session[Any], response: Response) -> dict[str, Any]:
    reply = _one(session, response)
    # One line of input gets one object, so the companions' moves are folded into it.
    companions = commands.companions_respond(session) if response.prompts_companions else ()
    for following in chain(response.retold, companions):
        more = _one(session, following)
        reply |= {field: reply[field] + more[field] for field in ("events", "facts")}
        reply |= {field: "\n".join(filter(None, (reply[field], more[field]))) or _BLANK[field] for field in _PROSE}
        reply["narrated_by"] = reply["narrated_by"] or more["narrated_by"]
    return reply


def _one(session: Session[Any], response: Response) -> dict[str, Any]:
    screen = [*response.screen, *(response.then() if response.then else ())]
    reply = _BLANK | {"text": "\n".join(_UNWRAPPED.text(row) for block in screen for row in as_lines(block))}
    if response.turn:
        reply["events"] = [seen for event in response.turn.events if (seen := event.seen_from("player"))]
    if response.proposal:
        reply["proposal"] = commands.spell(session, response.proposal.command)
    if turn := response.turn or response.retell:
        for said in session.tell(turn, response.own_words):
            if isinstance(said, Notice):
                reply["notice"] = said.text
                print(said.text, file=sys.stderr, flush=True)
        beat = session.beat(turn)
        reply["facts"] = list(beat.facts) if beat else []
        if passage := session.texts.passage(turn.id):
            reply |= {"narration": passage.words, "narrated_by": passage.author}
    return reply


def _send(session: Session[Any], reply: dict[str, Any]) -> None:
    print(json.dumps(reply | {"state": session.view(), "legal": session.legal()}), flush=True)
