"""Games played by the default bot, for the measurements to work on."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from engine.chance import Chance
from engine.game import Command
from narrator.games.catalogue import GAMES
from narrator.kit.creation import Setup
from narrator.kit.turn import Turn
from narrator.play.outputs import unrefused
from narrator.play.seats import HOST
from narrator.play.session import Opening, Session
from narrator.play.table import Table
from narrator.story.model import ModelTeller


def begin(name: str, seed: int, path: Path | None = None, teller: ModelTeller | None = None) -> Session[Any]:
    game, chance = GAMES[name](), Chance(seed)
    command = game.opening(Setup(crew=1), chance, None)
    return Session.start(Opening(name, command, seed, position=chance.position), GAMES, path, teller)


def next_line(session: Session[Any]) -> str:
    if session.game.rules.result(session.state):
        return "/next"
    move: Command = next(iter(session.game.bots.values()))(session.state, Chance(session.seed))
    return session.spell(move)


def take_turn(session: Session[Any], line: str) -> Turn[Any]:
    list(unrefused(Table(session).submit(HOST, line)))
    return session.head


def turns(session: Session[Any], count: int) -> Iterator[Turn[Any]]:
    for _ in range(count):
        yield take_turn(session, next_line(session))
