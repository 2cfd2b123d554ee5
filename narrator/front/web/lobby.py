"""Starting a game from a page. The game asks its own questions, just as it does at a terminal."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

import msgspec

from engine.chance import Chance
from engine.game import MAX_CREW, Difficulty, Options
from engine.refusal import Refusal
from narrator.base.settings import Endpoint
from narrator.base.text import clean, excerpt
from narrator.games.catalogue import GAMES
from narrator.kit.creation import Setup
from narrator.kit.screen import Block, Line, Screen, Toned
from narrator.play.session import Opening
from narrator.story.voice import Voice, topics

MAX_ANSWERS = 200


class Defaults(NamedTuple):
    """What the command line settled."""

    endpoint: Endpoint | None
    seeds: Iterator[int]  # One for each game that is started.


class Order(msgspec.Struct, forbid_unknown_fields=True):
    """The form for a new game, and every answer given since."""

    game: str
    crew: Annotated[int, msgspec.Meta(ge=1, le=MAX_CREW)] = 1
    characters: Literal["ready", "own"] = "ready"
    others: Literal["people", "bots"] = "people"
    gm: Literal["engine", "human"] = "engine"
    difficulty: Difficulty = "standard"
    lines: str = ""
    answers: Annotated[list[str], msgspec.Meta(max_length=MAX_ANSWERS)] = []


class Question(Exception):
    """The game has something more to ask."""

    def __init__(self, screen: Screen, text: str, default: str) -> None:
        self.text, self.default = text, default
        self.choices = [choice for block in screen if (choice := _choice(block))]
        self.screen = [block for block in screen if not _choice(block)]


def _choice(block: Block) -> tuple[str, str, str] | None:
    """An entry of a numbered list: its number, its name and what it means."""
    match block:
        case Line(parts=(Toned(text=text), str(about))) if numbered := re.fullmatch(r" ?(\d+) (.+)", text):
            return numbered[1], numbered[2], about.strip()
    return None


class _Replay:
    """The same seed asks the same questions, so the answers so far are all that has to be kept."""

    def __init__(self, answers: list[str]) -> None:
        self._answers = iter(answers)
        self._shown: list[Block] = []

    def show(self, screen: Screen) -> None:
        self._shown += screen

    def question(self, text: str, default: str = "") -> str:
        if (answer := next(self._answers, None)) is None:
            raise Question(self._shown, text, default)
        self._shown = []
        return clean(answer) or default


def opening(order: Order, seed: int) -> Opening:
    """Raises `Question` until all are answered."""
    if order.game not in GAMES:
        raise Refusal(f'There is no game called "{excerpt(order.game)}". Choose {" or ".join(GAMES)}.')
    game, chance, own = GAMES[order.game](), Chance(seed), order.characters == "own"
    options, voice = Options(difficulty=order.difficulty, gm=order.gm), Voice(lines=topics([order.lines]))
    asker = _Replay(["own", str(order.crew), *order.answers]) if own else None
    command = game.opening(Setup(options, crew=None if own else order.crew), chance, asker)
    return Opening(game.name, command, seed, options, chance.position, voice)
