"""What a line means. Nothing here plays a turn, and a Refusal leaves everything as it was."""

from contextlib import suppress
from typing import Any

from engine.game import Command
from engine.journal import JournalCommand
from engine.refusal import PrivateRefusal, Refusal
from narrator.base.content import render
from narrator.base.text import excerpt
from narrator.kit.parsing import Parsed, split_line, without_rolls
from narrator.kit.screen import hint, line
from narrator.kit.understanding import Reading
from narrator.llm.reply import EndpointError
from narrator.play.responses import Manner, Move, Proposal, Response, SharedVerb
from narrator.play.seats import Seat
from narrator.play.session import Session
from narrator.play.verbs import oracle, registry

_YES, _NO = ("", "y", "yes"), ("n", "no")
MAX_TOKENS = 160
MAX_QUOTED = 600


def hear(session: Session[Any], seat: Seat, text: str, proposal: Proposal | None, manner: Manner) -> Move | Response:
    at_terminal, parsed = manner == "terminal", split_line(text)
    if proposal and not parsed.verb:
        answer, variants = parsed.words.lower(), proposal.preview.variants if proposal.preview else {}
        if answer in _YES or answer in variants:
            command = variants.get(answer, proposal.command)
            return Move(command, session.spell_move(command), command.words, proposed=True)
        if answer in _NO:
            return Response(declined=True)
    elif proposal and ":" not in text and split_line(session.spell(proposal.command)).verb == parsed.verb:
        # A correction keeps the sentence that it corrects.
        parsed = parsed._replace(words=proposal.command.words)
    if at_terminal and not parsed.verb:
        game, scene = session.game, session.scene
        meant = game.shorthand(scene, parsed.words) if parsed.words else game.prompt(scene).default
        parsed = split_line(meant) if meant else parsed
    if parsed.verb:
        return _command(session, seat, parsed, at_terminal)
    if parsed.words:
        return _sentence(session, seat, parsed.words, at_terminal)
    if manner == "program":
        raise Refusal("The line is empty. Send a command, or say what you do.")
    return Response()


def _command(session: Session[Any], seat: Seat, parsed: Parsed, at_terminal: bool) -> Move | Response:
    verb = registry.find(session, seat, parsed.verb, shortened=at_terminal)
    parsed = parsed._replace(verb=verb.name)
    if verb.name == "look" and (parsed.args or parsed.words):
        verb = oracle.LOOK_AROUND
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
            return Response(preview.screen, proposal=Proposal(command, preview))
        # The size of the pool was left open, and the table has already chosen it.
        command = preview.variants.get(str(len(rolls[0])), command)
    return Move(command, f"/{parsed.verb} {parsed.args}".strip(), parsed.words, rolls)


def _sentence(session: Session[Any], seat: Seat, sentence: str, at_terminal: bool) -> Response:
    """One that matches no move is no error: it changes nothing either way."""
    if not seat.may_use("player"):
        raise Refusal("This seat only looks on. /help lists what it can do.")
    try:
        if harmless := oracle.read(sentence):
            return _propose(session, harmless, at_terminal)
        command, _, remark = _read_move(session, sentence)
        if command is None:
            return Response([hint(remark)])
        session.check_seat(seat, command)
        offer = _propose(session, command, at_terminal)
    except Refusal as refusal:
        if isinstance(refusal, PrivateRefusal) and seat.role != "host":
            raise
        return Response([hint(str(refusal))])
    return offer._replace(screen=[line(remark, indent=2), *offer.screen]) if remark else offer


def _propose(session: Session[Any], command: Command, at_terminal: bool) -> Response:
    preview = None if isinstance(command, JournalCommand) else session.game.preview(session.scene, command)
    if at_terminal and preview and preview.rather:
        # A newcomer presses Enter, so the default must not be a sure failure.
        offer = _propose(session, preview.rather, at_terminal=False)
        warning = line("That alone cannot succeed. With more:", tone="warn", indent=2)
        return offer._replace(screen=[warning, *offer.screen])
    return Response(preview.screen if preview else (), proposal=Proposal(command, preview))


def _read_move(session: Session[Any], sentence: str) -> Reading:
    plain, model = session.game.features().reader.weigh(session.scene, sentence), session.model
    # Asking a small model costs a wait and has not been found to help: see docs/sentences.md.
    if plain.sure or model is None or model.endpoint.style == "anchored":
        return plain
    # Ctrl-C stops the wait, and the player still gets a proposal.
    with suppress(EndpointError, Refusal, ValueError, LookupError, KeyboardInterrupt):
        return _ask_model(session, sentence) or plain
    return plain


def _ask_model(session: Session[Any], sentence: str) -> Reading | None:
    game, model = session.game, session.model
    if not (model and (question := game.features().reader.question(session.scene, sentence))):
        return None
    rows = render(f"{game.name}/model/reading.j2", sentence=excerpt(sentence, MAX_QUOTED), **question.values)
    answer = model.ask(session, "\n".join(rows), question.answer.schema, MAX_TOKENS)
    reading = question.reading(question.answer.read(answer))
    if reading.command is None:
        return None
    # A preview refuses whatever the rules would, and draws nothing.
    game.preview(session.scene, reading.command)
    return reading._replace(remark=f"{reading.remark} The model helped to read this.".strip())
