"""A game's slash commands."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Generic, Literal, get_args

from engine.game import Command, Difficulty, S
from engine.refusal import Refusal
from engine.values import Value
from narrator.kit.parsing import Parsed, bare
from narrator.kit.screen import Screen
from narrator.kit.turn import Scene

DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
Suggestion = tuple[str, str]  # What to insert, and a few words about it.

# Who may use a command. Each takes in those after it.
Access = Literal["anyone", "player", "gm", "host"]


class Verb(Value, Generic[S]):
    """One of a game's slash commands. Dispatch, /help, completion and the reference all read this entry."""

    name: str
    usage: str
    help: str
    # Turns text into an engine command, or into something to look at. It holds no rule.
    run: Callable[[Scene[S], Parsed], Command | Screen]
    available: Callable[[S], bool] = lambda state: True
    # Given the arguments typed so far, less the unfinished last one, what may come next.
    suggest: Callable[[Scene[S], list[str]], Iterable[Suggestion]] = lambda scene, args: ()
    access: Access = "player"
    recent: bool = False  # It came after the first release, so it yields a shortened name to any that did not.


def looking(
    name: str,
    help_text: str,
    show: Callable[[Scene[S]], Screen],
    available: Callable[[S], bool] = lambda state: True,
    access: Access = "anyone",
) -> Verb[S]:
    """A command that takes nothing and changes nothing."""

    def run(scene: Scene[S], parsed: Parsed) -> Screen:
        bare(parsed)
        return show(scene)

    return Verb(name, f"/{name}", help_text, run, available, access=access)


def offering(*choices: str) -> Callable[[Any, list[str]], list[Suggestion]]:
    """Completion for a command whose one argument is always one of these."""
    return lambda scene, args: [] if args else [(choice, "") for choice in choices]


class Moves(Value, Generic[S]):
    """Makes the verbs that each stand for one kind of engine command, and knows their names."""

    check_allowed: Callable[[S, type[Command]], None]
    is_open: Callable[[S, type[Command]], bool]
    refuse_extras: Callable[[Parsed, str], None]  # For what was typed after a move that takes no arguments.
    suggest: Callable[[type[Command], Scene[S], list[str]], Iterable[Suggestion]] = lambda kind, scene, args: ()
    names: dict[type[Command], str] = {}

    def verb(
        self,
        kind: type[Command],
        usage: str,
        help_text: str,
        read: Callable[[Scene[S], Parsed], Command] | None = None,
        suggest: Callable[[Scene[S], list[str]], Iterable[Suggestion]] | None = None,
        access: Access = "player",
    ) -> Verb[S]:
        name = self.names[kind] = re.split(r"[ :\[]", usage[1:])[0]

        def run(scene: Scene[S], parsed: Parsed) -> Command:
            self.check_allowed(scene.state, kind)
            if read is None:
                self.refuse_extras(parsed, usage)
            if parsed.words and ":" not in usage:
                raise Refusal(f"/{name} takes no words of your own. /note: words writes them down.")
            command = read(scene, parsed) if read else kind()
            return command.but(words=command.words or parsed.words)

        suggest = suggest or partial(self.suggest, kind)
        return Verb(name, usage, help_text, run, lambda state: self.is_open(state, kind), suggest, access)
