"""Asking a capable model about a line that plain code is unsure of. Any failure leaves the plain reading."""

from contextlib import suppress
from typing import Any, NamedTuple, get_args

from engine.refusal import Refusal
from narrator.base.content import render
from narrator.base.schemas import Shape, one_of, text_of
from narrator.base.sentences import split
from narrator.base.text import clean, excerpt
from narrator.kit.draw import in_words
from narrator.kit.turn import Beat, Scene
from narrator.kit.understanding import Reading
from narrator.llm.reply import EndpointError
from narrator.play import rulebook
from narrator.play.hearing.sorting import Kind
from narrator.play.responses import Proposal
from narrator.play.session import Session

MAX_TOKENS = 160
MAX_QUOTED = 600
MAX_REPLY = 600
MAX_TOPIC = 60
RULES_GIVEN = 8
_MAY_BEAR = 0.15
# Ctrl-C stops the wait, and the player still gets an answer.
_FAILURES = (EndpointError, Refusal, ValueError, LookupError, KeyboardInterrupt)
_NO_MOVE = "I hear no move in that, so nothing happens. Say what you do, or ask me anything."


class Verdict(NamedTuple):
    kind: Kind
    reply: str  # For a correction, the deed as it now stands. It is empty for whatever the game itself answers.
    to: str  # Whom speech is for.
    avoid: str  # A topic that the player wants kept out.


def _asked(session: Session[Any], rows: list[str], shape: Shape, max_tokens: int = MAX_TOKENS) -> Any:
    assert session.model is not None
    return shape.read(session.model.ask(session, "\n".join(rows), shape.schema, max_tokens))


def _is_worth_asking(session: Session[Any]) -> bool:
    # A small model costs a wait and reads worse than plain code: see docs/sentences.md.
    return session.model is not None and session.model.endpoint.is_capable


def move(session: Session[Any], scene: Scene[Any], sentence: str) -> Reading | None:
    game = session.game
    if not (_is_worth_asking(session) and (question := game.features().reader.question(scene, sentence))):
        return None
    with suppress(*_FAILURES):
        rows = render(f"{game.name}/model/reading.j2", sentence=excerpt(sentence, MAX_QUOTED), **question.values)
        if (reading := question.reading(_asked(session, rows, question.answer))) is None:
            return Reading(None, sure=False, remark=_NO_MOVE)
        if reading.command and not reading.draft:
            game.preview(scene, reading.command)  # It refuses whatever the rules would, and draws nothing.
        return reading
    return None


def sort(session: Session[Any], sentence: str, action: Proposal | None) -> Verdict | None:
    if not _is_worth_asking(session):
        return None
    from narrator.story.checks import Checker
    from narrator.story.stakes import Bounds

    with suppress(*_FAILURES):
        game, scene, known, last = session.game, session.heard_scene, session.known, session.last_move()
        preview = action and action.command and not action.draft and game.preview(scene, action.command)
        values: dict[str, Any] = {
            "dossier": [*session.dossier(in_full=False), *session.lately()],
            "people": [known.introduced(each) for each in known.of_kind("person")] if known else [],
            "players": [name for name in session.names if name not in session.companions],
            "standing": [*in_words(game.prompt(scene).screen), ", ".join(game.status(scene))],
            "last": game.features().listener.explain(last) if last else "",
            "rules": [
                rulebook.applied(game, scene, rule)
                for score, rule in rulebook.ranked(game.name, sentence)[:RULES_GIVEN]
                if score >= _MAY_BEAR
            ],
            "proposal": " ".join([action.line, *in_words(preview.screen if preview else ())]) if action else "",
            "session": session.name,
            "off_limits": Bounds(Beat("", (), settles_nothing=True), session.stakes(session.head)).off_limits,
        }
        rows = render("shared/model/sorting.j2", sentence=excerpt(sentence, MAX_QUOTED), **values)
        shape = Shape(
            heard=one_of(get_args(Kind)), reply=text_of(MAX_REPLY), to=text_of(MAX_TOPIC), avoid=text_of(MAX_TOPIC)
        )
        answer = _asked(session, rows, shape, 2 * MAX_TOKENS)
        # Table talk may speak of cards and dice, but it too may settle nothing.
        beat = Beat("", (), unsettled=session.game.unsettled(session.head), settles_nothing=answer.heard != "rules")
        # A ruling may name what the screen does, to give its odds.
        shown = () if beat.settles_nothing else (*values["standing"], values["last"], values["proposal"])
        bounds = Bounds(beat.but(facts=shown), session.stakes(session.head))
        checker = Checker(beat, "", unwanted=session.unwanted, oversteps=bounds.crossed_by)
        barred = any(checker.overrules(each) for each in split(clean(answer.reply)))
        reply = "" if barred and answer.heard != "correction" else clean(answer.reply)
        return Verdict(answer.heard, reply, clean(answer.to), clean(answer.avoid))
    return None
