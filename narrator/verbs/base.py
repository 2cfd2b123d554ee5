"""What a shared command is, and what it can answer."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from engine.game import Command
from narrator.games.protocol import Preview, Suggestion, Turn
from narrator.screen import Screen
from narrator.session import Session
from narrator.typed import Typed


@dataclass(frozen=True)
class Proposal:
    """A move that is waiting for a yes."""

    command: Command
    preview: Preview | None


@dataclass(frozen=True)
class Response:
    screen: Screen = ()
    turn: Turn[Any] | None = None  # Just saved, and to be narrated.
    retell: Turn[Any] | None = None
    retold: Sequence["Response"] = ()  # Several turns to show and tell again, in order.
    own_words: str = ""  # The player's own telling of that turn.
    proposal: Proposal | None = None
    then: Callable[[], Screen] | None = None  # Slow work, such as asking a model, whose screen follows this one.
    rewound: bool = False  # The session now points at another turn.
    prompts_companions: bool = False  # It may now be a companion's move.
    quit: bool = False


@dataclass(frozen=True)
class SharedVerb:
    name: str
    usage: str
    help: str
    run: Callable[[Session[Any], Typed], Response | Command]
    suggest: Callable[[Session[Any], list[str]], Iterable[Suggestion]] = lambda session, args: ()
