"""What a game supplies so that a plain sentence can be read as a move."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from engine.game import Command, S
from engine.values import Value
from narrator.base.schemas import Shape
from narrator.kit.turn import Scene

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
