"""What a game supplies for logs: the value `LOGS` in its `logs` module."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, NamedTuple

from engine.chance import Chance
from engine.game import Command, Options, S, Words
from narrator.games import load_part
from narrator.games.protocol import Scene, Turn
from narrator.screen import Screen, Tone

# The last two sections of every game's story. The others are the game's own.
PAYOFF, EPILOGUE = "The payoff", "Epilogue"


class Member(NamedTuple):
    name: str
    about: str
    traits: tuple[str, ...]
    played: bool = True  # False for somebody whom the players only meet.


class Action(NamedTuple):
    actor: str
    summary: str  # For a move made without words: "takes on the vault door".


class Guide(NamedTuple):
    value: int
    name: str
    tone: Tone = "dim"


class Reading(NamedTuple):
    """The figure that a game's chart follows, after one turn."""

    label: str
    values: Mapping[str, int]  # By the name of the line.
    guides: tuple[Guide, ...]


@dataclass(frozen=True)
class Logs(Generic[S]):
    """Titles and afterwords come from prompts/GAME/tables/logs.toml."""

    # Playing. Each temperament is a bot that goes on to spend what the game paid, and then gives None.
    temperaments: Mapping[str, Callable[[S, Chance], Command | None]]
    # The opening command for so many ready-made characters; for None, as many as make a good story.
    recruit: Callable[[Options, int | None, Chance], Command]
    # Words for a move. The last argument is everything declared so far, which is not to be said again.
    declare: Callable[[Scene[S], Command, Chance, str], str]
    # The opening command with a premise worked in, and one line that says what became of the premise.
    premise: Callable[[Command, str, Chance], tuple[Command, str]]
    # The opening command of a campaign's next game, given how this one ended; None if nobody is left.
    sequel: Callable[[S], Command | None]
    # What fills the slots of a title or an afterword.
    names: Callable[[Scene[S]], Mapping[str, str]]
    # What went wrong in a game, in order.
    troubles: Callable[[S, Words], list[str]]

    # Reading.
    cast: Callable[[Turn[S]], list[Member]]
    section: Callable[[Turn[S]], str]
    action: Callable[[Turn[S]], Action | None]
    # A turn's report less what the title and cast already say.
    mechanics: Callable[[Turn[S], Screen], Screen]
    # Cards and dice for a page to draw, where the report only names them.
    pictures: Callable[[Turn[S]], Screen]
    # How the turn came out, in a few words; empty if it settled nothing.
    verdict: Callable[[Turn[S]], str]
    reading: Callable[[Turn[S]], Reading | None]


@cache
def load_logs(game: str) -> Logs[Any]:
    logs: Logs[Any] = load_part(game, "logs")
    return logs
