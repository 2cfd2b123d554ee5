"""A plain sentence is sorted before it is read as a move. Only an action, or a correction to one, can cost anything."""

from typing import Any

from engine.refusal import PrivateRefusal, Refusal
from narrator.kit.correction import Correction
from narrator.kit.screen import hint, line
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
    said = SortedLine(hearing, typed)
    if wishes.is_a_pause(said):
        said.kind, said.sure = "aside", True
    elif said.kind != "aside" and wishes.is_plainly_one(said):
        said.kind = "aside"
    if kind := plans.timed(hearing, said) or plans.despite_its_opening(said):
        said.kind, said.sure = kind, True
    try:
        if response := table_talk.other_job(hearing, said):
            return response
        if said.kind != "rules" and (response := corrections.outright(hearing, said)):
            return response._replace(heard="correction")
        response = _as(hearing, said.kind, said) if said.sure else None
        if (response and not response.unsure) or not (verdict := consulting.sort(session, said.whole, action)):
            return response or _as(hearing, said.kind, said)
        if verdict.kind == "correction" and action and not verdict.reply:
            return DROPPED._replace(heard="correction")
        if not response or verdict.kind != said.kind or verdict.to:
            response = _as(hearing, verdict.kind, said, verdict.to)
        yields = response.unsure or (verdict.kind == "rules" and response.heard != "rules")
        # A wish that the game has granted needs no other answer.
        yields = yields and not (verdict.kind == "aside" and response.proposal and not verdict.avoid)
        return (_in_its_words(hearing, verdict, said) if yields else None) or response
    except Refusal as refusal:
        if isinstance(refusal, PrivateRefusal) and hearing.seat.role != "host":
            raise
        return Response([hint(str(refusal))], heard="action")


def _as(hearing: Hearing, kind: Kind, said: SortedLine, to: str = "") -> Response:
    # A draft has asked for something, and this may be it.
    answers = hearing.action and hearing.action.draft and (kind in ("action", "flourish") or said.text.isdecimal())
    if answers and not said.reading.plain and (response := corrections.amended(hearing, said.text)):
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
            response = addressing.spoken(hearing, said, to)
        case "plan":
            response = plans.noted(hearing, said)
        case "rules":
            response = rulings.ruling(hearing, said) or _as(hearing, "question", said)
        case "question":
            ruled = rulings.ruling(hearing, said) if rulings.is_plainly_one(hearing, said) else None
            response = ruled._replace(heard="rules") if ruled else questions.answer(hearing, said)
        case "aside":
            response = table_talk.reply(hearing, said)
    return response._replace(heard=response.heard or ("aside" if kind == "flourish" else kind))


def _in_its_words(hearing: Hearing, verdict: consulting.Verdict, said: SortedLine) -> Response | None:
    """What a capable model made of a line to which plain code had only a stock reply, or a guess."""
    if not verdict.reply:
        return None
    match verdict.kind:
        case "correction" if hearing.action:
            reading = hearing.reader.weigh(hearing.scene, verdict.reply)
            # The story keeps the player's words, and never the model's version of them.
            command, old = reading.command, hearing.action.command
            kept = type(command) is type(old) and not Correction(said.whole).unwanted
            command = command and command.but(words=hearing.action.words * kept)
            return hearing.offer(reading._replace(command=command))._replace(heard="correction") if command else None
        case "flourish":
            return Response([line(verdict.reply, tone="story")], heard="aside")
        case "aside" | "rules" | "question":
            barring = Proposal("/lines", verdict.avoid) if verdict.avoid else None
            return Response([line(verdict.reply)], proposal=barring, heard=verdict.kind)
    return None
