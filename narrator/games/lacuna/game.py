"""Lacuna, as the one value that the application plays."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from engine.lacuna import companions
from engine.lacuna.bots import BOTS
from engine.lacuna.campaign import lost_by
from engine.lacuna.rules import RULES
from engine.lacuna.state import State
from narrator.games.lacuna import TITLE, beats, board, creation, previews, prompting, report, screens, verbs
from narrator.games.lacuna.setting import SETTING
from narrator.games.lacuna.tables import tables
from narrator.kit.game import Features, Game
from narrator.kit.turn import Scene
from narrator.kit.understanding import Inventing

if TYPE_CHECKING:
    from narrator.kit.tabletop import Sitter, Tabletop


@cache
def _features() -> Features[State]:
    from narrator.games.lacuna import improv, listening, logs, reading, scenarios, stand_ins

    # Any scene may hold a clue, so a model's new detail could mislead about the hidden truth.
    inventing = Inventing[State]("In Lacuna it changes nothing, so that every clue stays true.")
    return Features(
        reader=reading.READER,
        listener=listening.LISTENER,
        inventing=inventing,
        stand_ins=stand_ins.stand_ins,
        logs=logs.LOGS,
        improv=improv.IMPROV,
        scenarios=scenarios.SCENARIOS,
    )


def _tabletop() -> "Callable[[Scene[State], Sitter], Tabletop]":
    from narrator.games.lacuna.tabletop import tabletop

    return tabletop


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
    unsettled=beats.unsettled,
    prompt=prompting.prompt,
    status=screens.status,
    lessons=prompting.lessons,
    recap=board.recap,
    bots=BOTS,
    lost_by=lost_by,
    companions=companions.next_move,
    setting=SETTING,
    features=_features,
    tabletop=_tabletop,
)
