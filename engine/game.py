"""What every game's rules look like from outside."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict

from engine.chance import Chance

Result = Literal["won", "lost", "abandoned"]
Difficulty = Literal["easy", "standard", "hard"]
Side = Literal["player", "gm"]  # Which side of the GM's screen something is seen from.
# Whose move a command is: the GM's, anyone's in the crew, or one character's, by their place in it.
Mover = Literal["gm", "crew"] | int
Author = Literal["table", "player", "model", "builtin"]
# Story words by key, as they stand in the current chapter. Views show them; no rule reads them.
Words = Mapping[str, str]

MAX_CREW = 6


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        # Every event copies a state, and pydantic's own copy takes a quarter of a simulated game's time.
        copy, put = object.__new__(type(self)), object.__setattr__
        put(copy, "__dict__", {**self.__dict__, **update} if update else self.__dict__)
        put(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__)
        put(copy, "__pydantic_extra__", None)
        put(copy, "__pydantic_private__", None)
        return copy


class Options(Value):
    difficulty: Difficulty = "standard"
    rules: Literal["house", "written"] = "house"
    gm: Literal["engine", "human"] = "engine"
    physical: bool = False  # The table draws and rolls, and types what it sees.


class Command(Value):
    """Something a player asks for. Commands are never saved, so their shape may change freely."""

    words: str = ""
    # Seconds that each prompt waited since the last turn; None when nobody is at a terminal.
    waits: tuple[int, ...] | None = None


class Event(Value):
    """Something that happened. Saves hold these, so a released field keeps its name and meaning for good."""

    type: str

    def seen_from(self, side: Side) -> dict[str, Any] | None:
        """The event as JSON with what this side may not know left out; None if all of it is secret."""
        return self.model_dump(mode="json")


class Text(NamedTuple):
    """Story words to file under a key. In a table's words, `{key}` and `{Key}` stand for another text."""

    key: str
    words: str
    author: Author = "table"


S = TypeVar("S", bound=Value)
# Chooses a move from what a player may know. Any randomness comes from the "bots" stream.
Bot = Callable[[S, Chance], Command]


class Decision(Generic[S]):
    """The events and texts of one command, with the state that the events so far lead to."""

    def __init__(self, state: S, evolve: Callable[[S, Any], S], chance: Chance) -> None:
        self.state = state
        self.chance = chance
        self.events: list[Event] = []
        self.texts: list[Text] = []
        self._evolve = evolve

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = self._evolve(self.state, event)

    def write(self, key: str, words: str, author: Author = "table") -> None:
        self.texts.append(Text(key, words, author))


@dataclass(frozen=True)
class Rules(Generic[S]):
    initial: S
    events: tuple[type[Event], ...]
    # (state, command, chance, tables). Raises Refusal, and then nothing has changed.
    decide: Callable[[S, Any, Chance, Any], Decision[S]]
    # Copies an event's results into the state. It holds no rule, so a changed ruling cannot rewrite an old game.
    evolve: Callable[[S, Any], S]
    # Moves that advance the game, most sensible first; a few of each where there are many.
    legal: Callable[[S], list[Command]]
    mover: Callable[[S, Command], Mover]
    names: Callable[[S], list[str]]
    view: Callable[[S, Words, Side], dict[str, Any]]
    result: Callable[[S], Result | None]
    # Which job or mission this is, from 1. Texts are filed by chapter.
    chapter: Callable[[S], int]
    # Raises ValueError if the state is one that the rules cannot reach.
    audit: Callable[[S], None]
