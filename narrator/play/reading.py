"""Who reads a sentence: plain code first, and a model only when that is unsure."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from engine.refusal import Refusal
from narrator.base.content import render
from narrator.base.text import excerpt
from narrator.kit.reading import Reading
from narrator.llm.reply import EndpointError
from narrator.play.session import Session

if TYPE_CHECKING:
    from narrator.story.model import ModelTeller

MAX_TOKENS = 160
MAX_QUOTED = 600


def read(session: Session[Any], sentence: str) -> Reading:
    plain, model = session.game.reader().weigh(session.scene, sentence), session.model
    # Asking a small model costs a wait and has not been found to help: see docs/sentences.md.
    if plain.sure or model is None or model.endpoint.style == "anchored":
        return plain
    # Ctrl-C stops the wait, and the player still gets a proposal.
    with suppress(EndpointError, Refusal, ValueError, LookupError, KeyboardInterrupt):
        return _ask(session, model, sentence) or plain
    return plain


def _ask(session: Session[Any], model: "ModelTeller", sentence: str) -> Reading | None:
    game = session.game
    if not (question := game.reader().question(session.scene, sentence)):
        return None
    rows = render(f"{game.name}/model/reading.j2", sentence=excerpt(sentence, MAX_QUOTED), **question.values)
    answer = model.ask(session, "\n".join(rows), question.answer.schema, MAX_TOKENS)
    reading = question.reading(question.answer.read(answer))
    if reading.command is None:
        return None
    # A preview refuses whatever the rules would, and draws nothing.
    game.preview(session.scene, reading.command)
    return reading._replace(remark=f"{reading.remark} The model helped to read this.".strip())
