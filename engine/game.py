"""What every game's rules look like from outside."""

from collections.abc import Callable
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from engine.chance import Chance
from engine.keys import Key, Words
from engine.values import Value

Result = Literal["won", "lost", "abandoned"]
Difficulty = Literal["easy", "standard", "hard"]
Side = Literal["player", "gm"]  # Which side of the GM's screen something is seen from.
# Whose move a command is: the GM's, anyone's in the crew, or one character's, by their place in it.
Mover = Literal["gm", "crew"] | int
Author = Literal["table", "player", "model", "builtin"]

MAX_CREW = 6


class Options(Value):
    difficulty: Difficulty = "standard"
    rules: Literal["house", "written"] = "house"
    gm: Literal["engine", "human"] = "engine"
    physical: bool = False  # The table draws and rolls, and types what it sees.


class Command(Value, kw_only=True):
    """Something a player asks for. Commands are never saved, so their shape may change freely."""

    words: str = ""
    # Seconds that each prompt waited since the last turn; None when nobody is at a terminal.
    waits: tuple[int, ...] | None = None
    straight: bool | None = None  # Whether the player wants it told with no jokes. With None, as before.


class Event(Value, tag_field="type"):
    """Something that happened. Saves hold these, so a released field keeps its name and meaning for good."""

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)

    def seen_from(self, side: Side) -> dict[str, Any] | None:
        """The event as JSON with what this side may not know left out; None if all of it is secret."""
        return self.fields()


class Text(NamedTuple):
    """Story words to file under a key. In a table's words, `{key}` and `{Key}` stand for another text."""

    key: Key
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

    def write(self, key: Key, words: str, author: Author = "table") -> None:
        self.texts.append(Text(key, words, author))


class Rules(Value, Generic[S]):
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


class CompanionMove(NamedTuple):
    command: Command
    speaker: str = ""  # Who says a line of their own as they make it.
    says: str = ""  # That line, if the game has one for them.
