"""Letting a model put its own words in place of a table's, for a card already drawn."""

import re
from collections.abc import Mapping
from typing import Any

from narrator.base.content import BrokenTemplate, render
from narrator.base.markdown import unemphasised
from narrator.base.matching import words_in
from narrator.base.quotations import closed
from narrator.base.refusals import declined_in
from narrator.base.schemas import Shape, text_of
from narrator.base.sentences import split
from narrator.base.text import as_sentence, clean
from narrator.kit.turn import Beat, Turn
from narrator.kit.understanding import Blank, Order
from narrator.llm.budget import reply_room
from narrator.llm.reply import EndpointError
from narrator.play.session import Session
from narrator.story.checks import FAULTS, Checker

# At zero, every job of one kind would be the same job.
_TEMPERATURE = 0.8
_MIN_SENTENCE_WORDS = 3
_CHARACTERS_PER_TOKEN = 3
# Slots, markup and scraps of JSON.
_NOT_PROSE = re.compile(r"[{}<>\[\]`*_\\|]")


class Unusable(ValueError):
    """Says what was wrong with a reply, in words that follow "The model's idea"."""


def invent(session: Session[Any], turn: Turn[Any]) -> str | None:
    """Reword a turn that is saved but not yet told. If the tables have to stand in, give a line that says so."""
    for order in session.game.features().inventing.orders(turn):
        try:
            session.reword(turn, order.texts(_filled(session, order)))
            continue
        except Unusable as fault:
            why = f"The model's idea {fault}."
        except (EndpointError, BrokenTemplate) as error:
            why = str(error)
        except KeyboardInterrupt:
            why = "Stopped."
        return f"{why} The tables supply this {order.what}."
    return None


def _filled(session: Session[Any], order: Order) -> dict[str, str]:
    rows = render(f"{session.game.name}/model/inventing.j2", order=order, voice=session.voice, **order.values)
    schema = Shape(**{name: text_of(blank.limit) for name, blank in order.blanks.items()}).schema
    room = sum(blank.limit + 30 for blank in order.blanks.values()) // _CHARACTERS_PER_TOKEN
    assert session.model is not None
    room = max(room, min(reply_room(room, session.voice.language), session.model.endpoint.context // 3))
    answer = session.model.ask(session, "\n".join(rows), schema, room, _TEMPERATURE)
    if declined_in(answer):
        raise EndpointError("refused", "The model declined to answer.")
    if not isinstance(answer, dict):
        raise Unusable("was not in the shape asked for")
    filled = {name: _fitted(name, answer.get(name), blank) for name, blank in order.blanks.items()}
    _check(session, order, filled)
    return filled


def _fitted(name: str, value: object, blank: Blank) -> str:
    if blank.form == "keywords":
        # They are never shown, so a list, or none at all, is no reason to lose the rest.
        return " ".join(words_in(clean(str(value or ""))))[: blank.limit]
    words = clean(value) if isinstance(value, str) else ""
    if not any(map(str.isalpha, words)):
        raise Unusable(f"had no {name}")
    # A server that enforces the limit does so by cutting the words off there.
    if len(words) >= blank.limit:
        raise Unusable(f"ran too long in its {name}")
    words = closed(unemphasised(words))
    if _NOT_PROSE.search(words):
        raise Unusable(f"had markup in its {name}")
    if blank.form == "phrase":
        return re.sub(r"^(?:The|An?|Your) ", lambda article: article[0].lower(), words.rstrip(".!"))
    if words.isascii() and len(words.split()) < _MIN_SENTENCE_WORDS:
        raise Unusable(f"had no sentence for its {name}")
    return as_sentence(words)


def _check(session: Session[Any], order: Order, filled: Mapping[str, str]) -> None:
    """Invented words become facts that every telling trusts, so they face the checks on prose first."""
    if session.unwanted(" ".join(filled.values())) or any(map(session.unwanted, filled.values())):
        raise Unusable(f"held {FAULTS['unwanted']}")
    # The briefs hold examples, which a weak model copies.
    briefs = " ".join(blank.about for blank in order.blanks.values())
    beat = Beat(kind="", facts=(), unsettled=order.unsettled, settles_nothing=not order.tells_endings)
    checker = Checker(beat, briefs, english=not session.voice.language)
    for name, words in filled.items():
        if order.blanks[name].form == "keywords":
            continue
        if words.lower() in (name, order.blanks[name].about.lower()):
            raise Unusable(f"held {FAULTS['echo']}")
        for sentence in split(words):
            fault = checker.fault(sentence)
            # A title may well repeat the name of the prize.
            if fault and (order.blanks[name].form == "sentence" or fault not in ("repeat", "puppet")):
                raise Unusable(f"held {FAULTS[fault]}")
