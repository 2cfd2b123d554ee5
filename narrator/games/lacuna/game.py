"""Lacuna behind the application's protocol."""

from engine.lacuna.bots import BOTS
from engine.lacuna.rules import RULES
from engine.lacuna.state import State
from narrator.games.lacuna import beats, board, creation, cues, previews, reading, report, screens, verbs
from narrator.games.lacuna.tables import tables
from narrator.games.protocol import Game

GAME: Game[State] = Game(
    name="lacuna",
    rules=RULES,
    tables=tables,
    opening=creation.opening,
    verbs=verbs.VERBS,
    spell=verbs.spell,
    shorthand=reading.shorthand,
    preview=previews.preview,
    report=report.report,
    beat=beats.beat,
    cue=cues.cue,
    status=screens.status,
    lessons=cues.lessons,
    recap=board.recap,
    bots=BOTS,
)
