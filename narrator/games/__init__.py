"""The games on offer. A new one is a package here, as docs/architecture.md describes, and a line below."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from narrator.games.protocol import Game

# Titles stand here so that a menu or --help need not load a game.
TITLES = {
    "heist": "Heist Aces (Fred Bednarski)",
    "lacuna": "Lacuna (Jared A. Sorensen)",
}


def load_game(name: str) -> "Game[Any]":
    game: Game[Any] = load_part(name, "game")
    return game


def load_part(name: str, part: str) -> Any:
    """The value PART in a game's module `part`. What play does not need is loaded only when it is asked for."""
    return getattr(import_module(f"{__name__}.{name}.{part}"), part.upper())
