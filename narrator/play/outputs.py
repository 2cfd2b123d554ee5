"""What a table gives back. Each is a plain value, already cut to what its seat may see."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from engine.game import Author, Command
from engine.refusal import Refusal
from narrator.kit.screen import Screen
from narrator.play.responses import Sort
from narrator.story.telling import Said


class Shown(NamedTuple):
    screen: Screen


class Refused(NamedTuple):
    message: str


class Proposed(NamedTuple):
    """A move that changes nothing until it is accepted."""

    command: Command | None  # None for one that is harmless.
    move: str
    line: str  # With the player's words, ready to send.
    brief: str
    optional: bool = False  # It takes a yes, since Enter declines it.


class Heard(NamedTuple):
    """What kind of thing a plain sentence was taken for."""

    sort: Sort


class Played(NamedTuple):
    """A turn has been saved."""

    events: list[dict[str, Any]]


class Waiting:
    """A model is about to be asked."""


class Told(NamedTuple):
    """Follows the sentences of a passage, and holds it as it was saved."""

    facts: tuple[str, ...]
    passage: str | None
    author: Author | None


class Standing(NamedTuple):
    """The status bar after a move, for a front end that has no live one."""

    items: list[str]


class Asked(NamedTuple):
    """What the next line is for. It ends every answer to a person, unless they have left."""

    wants: Literal["move", "telling", "dice"]
    label: str
    default: str = ""
    proposing: bool = False  # A yes would take a proposal.


class Left:
    pass


Output = Heard | Shown | Refused | Proposed | Played | Waiting | Said | Told | Standing | Asked | Left


def unrefused(outputs: Iterable[Output]) -> Iterator[Output]:
    """For a caller that sends only what it knows to be legal."""
    for output in outputs:
        if isinstance(output, Refused):
            raise Refusal(output.message)
        yield output
