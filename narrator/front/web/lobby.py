"""Starting a game from a page. The game asks its own questions, just as it does at a terminal."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from engine.chance import Chance
from engine.game import MAX_CREW, Difficulty, Options
from engine.refusal import Refusal
from narrator.base.files import read_toml
from narrator.base.settings import Endpoint
from narrator.base.text import clean, excerpt
from narrator.games.catalogue import GAMES
from narrator.kit.creation import MAX_PREMISE, Setup
from narrator.kit.game import Game
from narrator.kit.screen import Block, Line, Screen, Toned
from narrator.play.scenarios import from_fields, from_premise
from narrator.play.session import Opening
from narrator.story.voice import Voice, topics

MAX_ANSWERS = 200


class Given(NamedTuple):
    """A scenario's file, as the command line named it."""

    name: str
    game: str
    fields: dict[str, Any]


class Defaults(NamedTuple):
    """What the command line settled."""

    endpoint: Endpoint | None
    seeds: Iterator[int]  # One for each game that is started.
    premise: str = ""
    scenario: Given | None = None


class Upload(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    content: bytes


class Order(msgspec.Struct, forbid_unknown_fields=True):
    """The form for a new game, and every answer given since."""

    game: str
    crew: Annotated[int, msgspec.Meta(ge=1, le=MAX_CREW)] = 1
    characters: Literal["ready", "own"] = "ready"
    others: Literal["people", "bots"] = "people"
    gm: Literal["engine", "human"] = "engine"
    difficulty: Difficulty = "standard"
    case: Literal["case", "free"] = "case"  # For a human GM, where the game has the choice.
    tone: Literal["", "straight"] = ""
    lines: str = ""
    story: Literal["any", "premise", "upload", "given"] = "any"
    premise: str = ""
    upload: Upload | None = None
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


def given(path: Path) -> Given:
    """It is for the game whose scenarios have most of its fields."""
    fields = read_toml(path)

    def shared(name: str) -> int:
        scenarios = GAMES[name]().features().scenarios
        return len({*scenarios.shape.__struct_fields__} & set(map(str.casefold, fields)))

    game = max(GAMES, key=shared)
    from_fields(GAMES[game](), path, fields)
    return Given(path.name, game, fields)


def opening(order: Order, seed: int, defaults: Defaults, say: Callable[[str], None]) -> Opening:
    """Raises `Question` until all are answered. `say` is told what becomes of a premise."""
    if order.game not in GAMES:
        raise Refusal(f'There is no game called "{excerpt(order.game)}". Choose {" or ".join(GAMES)}.')
    game, own = GAMES[order.game](), order.characters == "own"
    options = Options(difficulty=order.difficulty, gm=order.gm)
    voice = Voice(tone=order.tone, lines=topics([order.lines]))

    def made(scenario: Any) -> Opening:
        setup = Setup(options, (), None if own else order.crew, scenario, (order.gm, order.case) == ("human", "case"))
        chance = Chance(seed)
        command = game.opening(setup, chance, _Replay(["own", str(order.crew), *order.answers]) if own else None)
        return Opening(game.name, command, seed, options, chance.position, voice)

    if order.story != "premise":
        return made(_from_a_file(game, order, defaults.scenario))
    check_premise(order.premise)
    made(None)  # The questions come first, as a model may take minutes over a premise.
    return made(from_premise(game, order.premise, defaults.endpoint, voice, say))


def check_premise(premise: str) -> None:
    if not 1 <= len(clean(premise)) <= MAX_PREMISE:
        raise Refusal(f"Say what the story is about, in 1 to {MAX_PREMISE} characters.")


def _from_a_file(game: Game[Any], order: Order, named: Given | None) -> Any:
    if order.story == "upload" and order.upload:
        label = Path(excerpt(order.upload.name, 80))
        return from_fields(game, label, read_toml(label, content=order.upload.content))
    if order.story == "given" and named:
        return from_fields(game, Path(named.name), named.fields)
    if order.story != "any":
        raise Refusal("Choose the scenario's file.")
    return None
