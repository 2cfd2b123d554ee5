"""What a game supplies so that people can bring a story of their own."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from engine.values import Value
from narrator.kit.turn import Scene

T = TypeVar("T")


class Scenarios(Value, Generic[T], kw_only=True):
    """T is the game's scenario."""

    shape: type[T]
    # With the tables chosen that will fill its gaps. Raises ValueError, saying what is amiss in it.
    completed: Callable[[T], T]
    # With no model: the scenario, and a sentence that says what was understood.
    from_premise: Callable[[str], tuple[T, str]]
    # For a model: what each request is for, and its fields, which prompts/GAME/model/scenario.j2 explains.
    parts: Callable[[], Mapping[str, Mapping[str, Any]]]
    # The story of a session that has been played far enough for a prep sheet, for a GM to edit.
    of_session: Callable[[Scene[Any]], T]
    invented: Mapping[str, Any] = {}  # Fields to lay over a model's.
