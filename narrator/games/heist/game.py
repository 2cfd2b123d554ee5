"""Heist Aces, as the one value that the application plays."""

from typing import TYPE_CHECKING

from engine.heist.bots import BOTS
from engine.heist.rules import RULES
from engine.heist.state import State
from narrator.games.heist import (
    TITLE,
    beats,
    companions,
    creation,
    previews,
    prompting,
    report,
    screens,
    verbs,
)
from narrator.games.heist.tables import tables
from narrator.kit.game import Game, StandIns

if TYPE_CHECKING:
    from narrator.kit.improv import Improv
    from narrator.kit.inventing import Inventing
    from narrator.kit.logs import Logs
    from narrator.kit.reading import Reader


def _reader() -> "Reader[State]":
    from narrator.games.heist.reading import READER

    return READER


def _inventing() -> "Inventing[State]":
    from narrator.games.heist.inventing import INVENTING

    return INVENTING


def _stand_ins() -> "StandIns[State]":
    from narrator.games.heist.stand_ins import stand_ins

    return stand_ins


def _logs() -> "Logs[State]":
    from narrator.games.heist.logs import LOGS

    return LOGS


def _improv() -> "Improv":
    from narrator.games.heist.improv import IMPROV

    return IMPROV


GAME: Game[State] = Game(
    name="heist",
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
    recap=screens.recap,
    bots=BOTS,
    companions=companions.next_move,
    reader=_reader,
    inventing=_inventing,
    stand_ins=_stand_ins,
    logs=_logs,
    improv=_improv,
    rules_read_tables=False,
)
