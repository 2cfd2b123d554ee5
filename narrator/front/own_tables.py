"""Telling the player which of their own table files are being passed over, and why."""

import sys
from contextlib import suppress

from engine.refusal import Refusal
from narrator.base.content import is_own, own_folder, passed_over
from narrator.base.text import clean
from narrator.games.catalogue import GAMES
from narrator.play.world.tables import check_own


def warn_of_broken(game: str) -> None:
    """Each is named once, however often this is called."""
    if (own_folder() / game / "tables").is_dir():
        # A table that the game cannot do without is refused where it is needed.
        with suppress(Refusal):
            GAMES[game]().tables()
        check_own(game)
    if is_own(game, "rules"):
        from narrator.play.rulebook import book

        book(game)
    if any(is_own("shared", name) for name in ("talk", "replies", "details", "asides")):
        from narrator.play.hearing.table_talk import asides
        from narrator.play.replies.details import details
        from narrator.play.replies.intents import replies
        from narrator.play.world.stock import stock

        for read in (stock, replies, details, asides):
            read()
    while passed_over():
        print(clean(passed_over().pop(0)), file=sys.stderr, flush=True)
