"""What a line can come to: a move to play, or a response that plays nothing."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from engine.game import Command
from engine.values import Value
from narrator.kit.game import Preview
from narrator.kit.parsing import Parsed, Rolls, spell_rolls
from narrator.kit.screen import Screen
from narrator.kit.turn import Turn
from narrator.kit.verbs import Access, Suggestion
from narrator.play.session import Session

# A person at a terminal gets defaults and questions. A pipe is never asked, and a program is not even prompted.
Manner = Literal["terminal", "pipe", "program"]


class Move(NamedTuple):
    command: Command
    spelt: str  # Without dice or words.
    words: str
    rolls: Rolls = ()
    proposed: bool = False

    @property
    def typed(self) -> str:
        return self.spelt + spell_rolls(self.rolls) + f": {self.words}" * bool(self.words)


class Proposal(NamedTuple):
    """A move that is waiting for a yes."""

    command: Command
    preview: Preview | None


class Response(NamedTuple):
    screen: Screen = ()
    then: Callable[[], Screen] | None = None  # Slow work, such as asking a model, whose screen follows this one.
    proposal: Proposal | None = None
    declined: bool = False  # The open proposal is dropped.
    retell: Sequence[Turn[Any]] = ()
    reported: bool = False  # Each is told again after its mechanics.
    own_words: str = ""  # The player's own telling.
    rewound: bool = False  # The session now points at another turn.
    prompts_companions: bool = False  # It may now be a companion's move.
    quit: bool = False


class SharedVerb(Value):
    """A slash command that every game has. One whose usage is only its name takes nothing after it."""

    usage: str
    help: str
    run: Callable[[Session[Any], Parsed], Response | Command]
    suggest: Callable[[Session[Any], list[str]], Iterable[Suggestion]] = lambda session, args: ()
    access: Access = "host"

    @property
    def name(self) -> str:
        return self.usage[1:].split()[0].rstrip(":")
