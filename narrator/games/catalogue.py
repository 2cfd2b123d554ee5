"""The games on offer. A menu or --help loads none of them."""

from typing import TYPE_CHECKING, Any

from narrator.games import heist, lacuna

if TYPE_CHECKING:
    from narrator.kit.game import Game, Games


def _heist() -> "Game[Any]":
    from narrator.games.heist.game import GAME

    return GAME


def _lacuna() -> "Game[Any]":
    from narrator.games.lacuna.game import GAME

    return GAME


GAMES: "Games" = {"heist": _heist, "lacuna": _lacuna}
TITLES = {"heist": heist.TITLE, "lacuna": lacuna.TITLE}
