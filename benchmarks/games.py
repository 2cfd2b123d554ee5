"""Games played by the default bot, for the measurements to work on."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from engine.chance import Chance
from engine.game import Command
from narrator import commands
from narrator.games import load_game
from narrator.games.protocol import Setup, Turn
from narrator.session import Opening, Session
from narrator.telling.storyteller import Storyteller


def begin(name: str, seed: int, path: Path | None = None, storyteller: Storyteller | None = None) -> Session[Any]:
    game, chance = load_game(name), Chance(seed)
    command = game.opening(Setup(crew=1), chance, None)
    return Session.start(Opening(game, command, seed, position=chance.position), path, storyteller)


def next_line(session: Session[Any]) -> str:
    if session.game.rules.result(session.state):
        return "/next"
    move: Command = next(iter(session.game.bots.values()))(session.state, Chance(session.seed))
    return commands.spell(session, move)


def take_turn(session: Session[Any], line: str) -> Turn[Any]:
    commands.respond(session, line)
    list(session.tell(session.head))
    return session.head


def turns(session: Session[Any], count: int) -> Iterator[Turn[Any]]:
    for _ in range(count):
        yield take_turn(session, next_line(session))
