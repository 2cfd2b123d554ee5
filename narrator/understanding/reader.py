"""Who reads a sentence: plain code first, and a model only when that is unsure."""

from contextlib import suppress
from typing import Any

from engine.refusal import Refusal
from narrator.content import render
from narrator.endpoint.reply import EndpointError
from narrator.games import load_part
from narrator.session import Session
from narrator.text import excerpt
from narrator.understanding.protocol import Questioner, Reader, Reading

MAX_TOKENS = 160
MAX_QUOTED = 600


def read(session: Session[Any], sentence: str) -> Reading:
    weigh: Reader[Any] = load_part(session.game.name, "reading")
    plain, endpoint = weigh(session.scene, sentence), session.storyteller.endpoint
    # Asking a small model costs a wait and has not been found to help: see docs/sentences.md.
    if plain.sure or endpoint is None or endpoint.style == "anchored":
        return plain
    # Ctrl-C stops the wait, and the player still gets a proposal.
    with suppress(EndpointError, Refusal, ValueError, KeyboardInterrupt):
        return _ask(session, sentence) or plain
    return plain


def _ask(session: Session[Any], sentence: str) -> Reading | None:
    game = session.game
    questioner: Questioner[Any] = load_part(game.name, "questioning")
    if not (question := questioner(session.scene, sentence)):
        return None
    rows = render(f"{game.name}/model/reading.j2", sentence=excerpt(sentence, MAX_QUOTED), **question.values)
    reading = question.reading(session.storyteller.ask(session, "\n".join(rows), question.schema, MAX_TOKENS))
    if reading.command is None:
        return None
    # A preview refuses whatever the rules would, and draws nothing.
    game.preview(session.scene, reading.command)
    return reading._replace(remark=f"{reading.remark} The model helped to read this.".strip())
