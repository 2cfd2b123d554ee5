"""What a game supplies so that a sentence can be read as a move, and a model can invent words for a card."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from engine.game import Command, S, Text
from engine.keys import Key
from engine.values import Value
from narrator.base.schemas import Shape
from narrator.kit.turn import Scene, Turn

T = TypeVar("T")


class Reading(NamedTuple):
    command: Command | None  # None when the sentence is no move.
    sure: bool = True
    remark: str = ""  # A line shown with the proposal; with no command, what is possible instead.


class Question(Value):
    """A choice among legal moves, put to a model. It is built from what the player can see."""

    values: Mapping[str, Any]  # For prompts/GAME/model/reading.j2.
    answer: Shape
    # The reading that a valid answer stands for. Raises LookupError or Refusal if it is not a legal move.
    reading: Callable[[Any], Reading]


def by_name(choices: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Choices for a question. A player's own words may give two the same name, and both must stay open."""
    named: dict[str, T] = {}
    for name, choice in choices:
        while name in named:
            name += " (another)"
        named[name] = choice
    return named


class Reader(Value, Generic[S]):
    weigh: Callable[[Scene[S], str], Reading]  # By plain code.
    question: Callable[[Scene[S], str], Question | None]  # For a model. None when there is nothing to choose.


class Blank(NamedTuple):
    """One field for a model to fill."""

    about: str
    limit: int  # In characters.
    # A phrase will stand in the middle of the engine's sentences. Keywords are only for reading the player's.
    form: Literal["sentence", "phrase", "keywords"] = "sentence"


class Order(Value):
    """Something to invent for a card already drawn."""

    what: str  # As in "The tables supply this finding".
    blanks: Mapping[str, Blank]
    texts: Callable[[Mapping[str, str]], Sequence[Text]]  # From the checked fields.
    values: Mapping[str, Any] = {}  # For prompts/GAME/model/inventing.j2.
    unsettled: tuple[str, ...] = ()  # Patterns for turns of the story that only the engine may bring about.
    tells_endings: bool = False  # Otherwise the words may claim no success and no failure.


class Inventing(Value, Generic[S]):
    scope: str  # A sentence that tells the player what is invented in this game.
    orders: Callable[[Turn[S]], Sequence[Order]] = lambda turn: ()
    # Table words for a turn whose own describe an entry that was replaced. It is told which keys hold invented words.
    mend: Callable[[Turn[S], Callable[[Key], bool]], Sequence[Text]] = lambda turn, invented: ()
