"""A line as typed: a command, an answer to a proposal, or a plain sentence."""

import re
from typing import Any

from engine.game import Command
from engine.refusal import Refusal
from narrator.kit.parsing import Parsed, split_line, without_rolls
from narrator.play.hearing.offers import DROPPED, Hearing, proposed
from narrator.play.hearing.sentences import answer
from narrator.play.responses import Manner, Move, Proposal, Response, SharedVerb
from narrator.play.seats import Seat
from narrator.play.session import Session
from narrator.play.verbs import registry, world

_YES = re.compile(
    r"(?:(?:y|yes|yeah|yep|yup|ok|okay|sure|fine|right|correct|exactly|go ahead|go on|go for it|do it|let'?s do it|draw"
    r"|roll|roll it|that one|that'?s it|that'?s right|sounds good|please|then|dear|mate|thanks)\b\W*)*",
    re.IGNORECASE,
)
_NO = re.compile(r"(?:n|no|nope|nah)\W*", re.IGNORECASE)


def hear(
    session: Session[Any], seat: Seat, text: str, proposal: Proposal | None, action: Proposal | None, manner: Manner
) -> Move | Response:
    """`proposal` is what a yes would take, and `action` what a correction would change."""
    parsed, at_terminal = split_line(text), manner == "terminal"
    if parsed.verb:
        if manner != "program" and action and ":" not in text and split_line(action.line).verb == parsed.verb:
            # A correction keeps the sentence that it corrects.
            parsed = parsed._replace(words=action.words)
        return _command(session, seat, parsed, at_terminal)
    if manner == "program" and not parsed.words:
        raise Refusal("The line is empty. Send a command, or say what you do.")
    agreed = _YES.fullmatch(parsed.words) and (parsed.words or not (proposal and proposal.optional))
    if proposal and (agreed or parsed.words in proposal.variants):
        return _accepted(session, seat, proposal, parsed.words, manner)
    if (proposal or action) and (_NO.fullmatch(parsed.words) or not parsed.words):
        dropped = Response([], declined=True) if proposal and not (proposal.optional and parsed.words) else DROPPED
        return dropped._replace(heard="correction" if parsed.words else None)
    if at_terminal and not (action and action.draft):
        game, scene = session.game, session.scene
        if (not parsed.words or _NO.fullmatch(parsed.words)) and game.prompt(scene).holds:
            return Response(prompts_companions=True)
        # A yes, like Enter, takes the move in brackets.
        agrees = not parsed.words or parsed.words.lower().rstrip(".!") in ("y", "yes", "yes please", "go ahead")
        if meant := game.prompt(scene).default if agrees else game.shorthand(scene, parsed.words):
            return _command(session, seat, split_line(meant), at_terminal)
    if not parsed.words:
        return Response()
    if not seat.may_use("player"):
        raise Refusal("This seat only looks on. /help lists what it can do.")
    response = answer(Hearing(session, seat, action), parsed.words)
    if at_terminal and response.proposal and response.proposal.outright:
        return _accepted(session, seat, response.proposal, "", manner)._replace(heard=response.heard)
    if not (at_terminal and response.proposal and not response.proposal.command):
        return response
    # It is harmless, so it just runs.
    ran = _command(session, seat, split_line(response.proposal.line), at_terminal)
    if isinstance(ran, Response):
        ran = ran._replace(screen=[*response.screen, *ran.screen])
    return ran._replace(heard=response.heard)


def _accepted(session: Session[Any], seat: Seat, proposal: Proposal, variant: str, manner: Manner) -> Move | Response:
    command = proposal.variants.get(variant, proposal.command)
    if manner == "program":
        # There a sentence changes nothing, not even a yes.
        again = proposal._replace(move=session.spell_move(command), command=command) if command else proposal
        return Response(proposal=again, heard="correction")
    if command is None:
        return _command(session, seat, split_line(proposal.line), manner == "terminal")
    return Move(command, session.spell_move(command), command.words)


def _command(session: Session[Any], seat: Seat, parsed: Parsed, at_terminal: bool) -> Move | Response:
    verb = registry.find(session, seat, parsed.verb, shortened=at_terminal)
    parsed = parsed._replace(verb=verb.name)
    if verb.name == "look" and (parsed.args or parsed.words):
        verb = world.LOOK_AROUND
    if isinstance(verb, SharedVerb):
        result = registry.run(session, seat, verb, parsed)
        if isinstance(result, Response):
            return result
        session.check_seat(seat, result)
        return Move(result, f"/{parsed.verb} {parsed.args}".strip(), parsed.words)
    parsed, rolls = without_rolls(parsed)
    command = verb.run(session.scene, parsed)
    if not isinstance(command, Command):
        return Response(command)
    session.check_seat(seat, command)
    preview = session.game.preview(session.scene, command) if at_terminal or rolls else None
    if preview and preview.confirm:
        if not rolls:
            return Response(preview.screen, proposal=proposed(session, command, preview))
        # The size of the pool was left open, and the table has already chosen it.
        command = preview.variants.get(str(len(rolls[0])), command)
    return Move(command, f"/{parsed.verb} {parsed.args}".strip(), parsed.words, rolls)
