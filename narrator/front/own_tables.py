"""Telling the player which of their own table files are being passed over, and why."""

import sys
from contextlib import suppress

from engine.refusal import Refusal
from narrator.base.content import own_folder, passed_over
from narrator.base.text import clean
from narrator.games.catalogue import GAMES


def warn_of_broken(game: str) -> None:
    """Each is named once, however often this is called."""
    if (own_folder() / game / "tables").is_dir():
        # A table that the game cannot do without is refused where it is needed.
        with suppress(Refusal):
            GAMES[game]().tables()
    while passed_over():
        print(clean(passed_over().pop(0)), file=sys.stderr, flush=True)
