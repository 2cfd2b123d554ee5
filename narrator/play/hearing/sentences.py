"""A plain sentence is sorted before it is read as a move. Only an action, or a correction to one, can cost anything."""

from typing import Any

from engine.refusal import PrivateRefusal, Refusal
from narrator.kit.screen import hint, line
from narrator.kit.understanding import Reading
from narrator.play.hearing import (
    addressing,
    consulting,
    corrections,
    deeds,
    plans,
    questions,
    rulings,
    table_talk,
    wishes,
)
from narrator.play.hearing.offers import DROPPED, Hearing
from narrator.play.hearing.sorting import Kind, SortedLine
from narrator.play.responses import Proposal, Response
from narrator.play.seats import Seat
from narrator.play.session import Session


def second_deed(session: Session[Any], seat: Seat, deed: str) -> Response:
    if session.game.rules.result(session.state):
        return Response()
    response = deeds.act(Hearing(session, seat, None), deed)
    return response._replace(screen=[hint(f"Next, you said: {deed}"), *response.screen])


def answer(hearing: Hearing, typed: str) -> Response:
    """A sentence that matches nothing is no error: it changes nothing either way."""
    session, action = hearing.session, hearing.action
    said = SortedLine(session, hearing.known, typed, action)
    if said.kind != "aside" and wishes.is_plainly_one(said):
        said.kind = "aside"
    try:
        if said.kind != "rules" and (response := corrections.outright(hearing, said)):
            return response._replace(heard="correction")
        verdict = None if said.sure else consulting.sort(session, said.whole, action)
        if verdict and verdict.sort == "correction" and action and not verdict.reply:
            return DROPPED._replace(heard="correction")
        response = _as(hearing, verdict.sort if verdict else said.kind, said)
        if response.unsure and said.sure:
            verdict = consulting.sort(session, said.whole, action)
            if verdict and verdict.sort != said.kind:
                response = _as(hearing, verdict.sort, said)
        if verdict and response.unsure:
            return _in_its_words(hearing, verdict) or response
    except Refusal as refusal:
        if isinstance(refusal, PrivateRefusal) and hearing.seat.role != "host":
            raise
        return Response([hint(str(refusal))], heard="action")
    return response


def _as(hearing: Hearing, kind: Kind, said: SortedLine) -> Response:
    # A draft has asked for something, and this may be it.
    answers = hearing.action and hearing.action.draft and (kind in ("action", "flourish") or said.text.isdecimal())
    if answers and (response := corrections.amended(hearing, said.text)):
        return response
    if kind in ("speech", "question") and (response := deeds.pressed(hearing, said, idle=True)):
        return response
    match kind:
        case "action":
            response = deeds.deed(hearing, said)
        case "flourish":
            response = plans.flourish(hearing, said)
        case "correction":
            response = corrections.correction(hearing, said)
        case "speech":
            response = addressing.spoken(hearing, said)
        case "plan":
            response = plans.noted(hearing, said)
        case "rules":
            response = rulings.ruling(hearing, said) or _as(hearing, "question", said)
        case "question":
            response = questions.answer(hearing, said)
        case "aside":
            response = table_talk.reply(hearing, said)
    return response._replace(heard=response.heard or ("aside" if kind == "flourish" else kind))


def _in_its_words(hearing: Hearing, verdict: consulting.Verdict) -> Response | None:
    """What a capable model made of a line to which plain code had only a stock reply."""
    if verdict.sort == "correction" and hearing.action:
        reading = hearing.reader.weigh(hearing.scene, verdict.reply) if verdict.reply else Reading(None)
        # The story keeps the player's words, and never the model's version of them.
        command = reading.command and reading.command.but(words=hearing.action.words)
        return (hearing.offer(reading._replace(command=command)) if command else DROPPED)._replace(heard="correction")
    if verdict.sort not in ("aside", "rules") or not verdict.reply:
        return None
    barring = Proposal("/lines", verdict.avoid) if verdict.avoid else None
    return Response([line(verdict.reply)], proposal=barring, heard=verdict.sort)
