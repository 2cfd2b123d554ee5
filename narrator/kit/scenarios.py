"""What a game supplies so that people can bring a story of their own."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Generic, TypeVar, cast

from engine.values import Value
from narrator.base.slips import likeliest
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
    # How a model's fields decide something that is the seed's to decide, if they do.
    oversteps: Callable[[Mapping[str, Any]], str] = lambda fields: ""


def with_texts(value: T, change: Callable[[str], str]) -> T:
    """A scenario with every text in it changed."""

    def changed(each: Any) -> Any:
        if isinstance(each, Value):
            return each.but(**{name: changed(getattr(each, name)) for name in each.__struct_fields__})
        if isinstance(each, tuple):
            return tuple(map(changed, each))
        return change(each) if isinstance(each, str) else each

    return cast(T, changed(value))


def kits_named(like: Iterable[str], kits: Collection[str]) -> tuple[str, ...]:
    """Raises ValueError for one that there is not."""
    names = tuple(name.casefold() for name in like)
    for name in (each for each in names if each not in kits):
        meant = likeliest(name, kits)
        raise ValueError(f'like: there is no kit called "{name}".' + f' Did you mean "{meant}"?' * bool(meant))
    return names
