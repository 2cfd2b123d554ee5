"""Heist Aces, as the one value that the application plays."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from engine.heist.bots import BOTS, with_edges
from engine.heist.rules import RULES
from engine.heist.state import State
from narrator.games.heist import TITLE, beats, creation, previews, prompting, report, screens, verbs
from narrator.games.heist.deeds import companion_move
from narrator.games.heist.setting import SETTING
from narrator.games.heist.tables import tables
from narrator.kit.game import Features, Game
from narrator.kit.turn import Scene

if TYPE_CHECKING:
    from narrator.kit.tabletop import Sitter, Tabletop


@cache
def _features() -> Features[State]:
    from narrator.games.heist import improv, inventing, listening, logs, reading, scenarios, stand_ins

    return Features(
        reader=reading.READER,
        listener=listening.LISTENER,
        inventing=inventing.INVENTING,
        stand_ins=stand_ins.stand_ins,
        logs=logs.LOGS,
        improv=improv.IMPROV,
        scenarios=scenarios.SCENARIOS,
    )


def _tabletop() -> "Callable[[Scene[State], Sitter], Tabletop]":
    from narrator.games.heist.tabletop import tabletop

    return tabletop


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
    unsettled=beats.unsettled,
    prompt=prompting.prompt,
    status=screens.status,
    lessons=prompting.lessons,
    recap=screens.recap,
    bots=BOTS,
    companions=companion_move,
    with_edges=with_edges,
    setting=SETTING,
    features=_features,
    tabletop=_tabletop,
    rules_read_tables=False,
    compares_meanings=True,
)
