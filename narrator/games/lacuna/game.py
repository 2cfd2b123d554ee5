"""Lacuna, as the one value that the application plays."""

from typing import TYPE_CHECKING

from engine.lacuna.bots import BOTS
from engine.lacuna.rules import RULES
from engine.lacuna.state import State
from narrator.games.lacuna import (
    TITLE,
    beats,
    board,
    companions,
    creation,
    previews,
    prompting,
    report,
    screens,
    verbs,
)
from narrator.games.lacuna.tables import tables
from narrator.kit.game import Game, StandIns
from narrator.kit.inventing import Inventing

if TYPE_CHECKING:
    from narrator.kit.improv import Improv
    from narrator.kit.logs import Logs
    from narrator.kit.reading import Reader


def _reader() -> "Reader[State]":
    from narrator.games.lacuna.reading import READER

    return READER


def _stand_ins() -> "StandIns[State]":
    from narrator.games.lacuna.stand_ins import stand_ins

    return stand_ins


def _logs() -> "Logs[State]":
    from narrator.games.lacuna.logs import LOGS

    return LOGS


def _improv() -> "Improv":
    from narrator.games.lacuna.improv import IMPROV

    return IMPROV


GAME: Game[State] = Game(
    name="lacuna",
    title=TITLE,
    rules=RULES,
    tables=tables,
    opening=creation.opening,
    verbs=verbs.VERBS,
    spell=verbs.spell,
    shorthand=prompting.shorthand,
    preview=previews.preview,
    report=report.report,
    beat=beats.beat,
    prompt=prompting.prompt,
    status=screens.status,
    lessons=prompting.lessons,
    recap=board.recap,
    bots=BOTS,
    companions=companions.next_move,
    reader=_reader,
    # Any scene may hold a clue, so a model's new detail could mislead about the hidden truth.
    inventing=lambda: Inventing("In Lacuna it changes nothing, so that every clue stays true."),
    stand_ins=_stand_ins,
    logs=_logs,
    improv=_improv,
)
