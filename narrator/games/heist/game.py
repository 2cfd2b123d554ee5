"""Heist Aces behind the application's protocol."""

from engine.heist.bots import BOTS
from engine.heist.rules import RULES
from engine.heist.state import State
from narrator.games.heist import beats, creation, cues, previews, reading, report, screens, verbs
from narrator.games.heist.tables import tables
from narrator.games.protocol import Game

GAME: Game[State] = Game(
    name="heist",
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
    recap=screens.recap,
    bots=BOTS,
    rules_read_tables=False,
)
