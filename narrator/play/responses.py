"""What a line can come to: a move to play, or a response that plays nothing."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from engine.game import Command
from engine.values import Value
from narrator.kit.parsing import Parsed, Rolls, spell_rolls
from narrator.kit.screen import Screen
from narrator.kit.turn import Turn
from narrator.kit.verbs import Access, Suggestion
from narrator.play.session import Session

# A person at a terminal gets defaults and questions. A pipe is never asked, and a program is not even prompted.
Manner = Literal["terminal", "pipe", "program"]
Sort = Literal["action", "question", "rules", "speech", "plan", "correction", "aside"]


class Move(NamedTuple):
    command: Command
    spelt: str  # Without dice or words.
    words: str
    rolls: Rolls = ()
    heard: Sort | None = None

    @property
    def typed(self) -> str:
        return self.spelt + spell_rolls(self.rolls) + f": {self.words}" * bool(self.words)


class Proposal(NamedTuple):
    """A line that is waiting for a yes. One with a command is an action, which can be corrected."""

    move: str
    words: str = ""
    command: Command | None = None
    variants: Mapping[str, Command] = {}
    draft: bool = False  # It lacks something, so a yes will not do.
    optional: bool = False  # It was not asked for, or is unwise, so Enter declines it.
    outright: bool = False  # A few words named it, and it has no odds or warning to read first.
    then: str = ""  # A second deed from the same sentence.

    @property
    def line(self) -> str:
        return self.move + f": {self.words}" * bool(self.words)

    @property
    def brief(self) -> str:
        """For a prompt, where "/legwork by" would dangle."""
        return self.move.removesuffix(" by")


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
    heard: Sort | None = None
    unsure: bool = False  # Plain code has done its best, and a capable model may do better.


class SharedVerb(Value):
    """A slash command that every game has. One whose usage is only its name takes nothing after it."""

    usage: str
    help: str
    run: Callable[[Session[Any], Parsed], Response | Command]
    suggest: Callable[[Session[Any], list[str]], Iterable[Suggestion]] = lambda session, args: ()
    access: Access = "host"
    recent: bool = False  # It came after the first release, so it yields a shortened name to any that did not.
    in_browser: bool = True

    @property
    def name(self) -> str:
        return re.split(r"[ :\[]", self.usage[1:])[0]
