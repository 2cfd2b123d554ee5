"""What a game gives the application. Nothing outside a game's own modules asks which game it is."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar, get_args

from engine.chance import Chance
from engine.game import Bot, Command, Difficulty, Event, Options, Rules, S, Words
from narrator.screen import Screen
from narrator.typed import Typed, bare

E = TypeVar("E", bound=Event)

DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


@dataclass(frozen=True)
class Scene(Generic[S]):
    """Where the game stands."""

    state: S
    words: Words
    waits: tuple[int, ...] = ()  # Seconds spent at prompts since the last turn.
    companions: frozenset[str] = frozenset()  # The characters that bots play.


@dataclass(frozen=True)
class Turn(Generic[S]):
    id: int
    depth: int
    chapter: int
    before: S
    state: S
    events: tuple[Event, ...]
    words: Words

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def first(self, kind: type[E]) -> E | None:
        return next((event for event in self.events if type(event) is kind), None)


@dataclass(frozen=True)
class Beat:
    """A settled outcome, ready to be told. It is built from what the player may know, so it holds no secret."""

    kind: str  # Names the template, prompts/GAME/builtin/KIND.j2.
    facts: tuple[str, ...]  # What happened, as whole sentences in order. Every telling has to carry these.
    coda: tuple[str, ...] = ()  # Follows word for word, whoever tells the facts.
    actor: str = ""
    intent: str = ""  # What the player said they do, in their own words.
    means: tuple[str, ...] = ()  # What their character brings to it.
    against: str = ""
    outcome: Literal["success", "cost", "failure"] | None = None
    upshot: str = ""  # The outcome, bluntly, with the facts that are its price. A small model misreads a hint.
    context: tuple[str, ...] = ()  # Short sentences that a model needs now: the place, the mood.
    remember: tuple[str, ...] = ()  # Sentences that stay true, to be recalled when their subject returns.
    unsettled: tuple[str, ...] = ()  # Patterns for turns of the story that only the engine may bring about.
    settles_nothing: bool = False  # Talk or a look around, which belongs to no game.
    players: bool = False  # The rules give this one to the player to tell.
    details: Mapping[str, Any] = field(default_factory=dict)  # For the game's own templates.
    lines: Mapping[str, Sequence[str]] = field(default_factory=dict)  # Pools for `fresh()` in those templates.


class Cue(NamedTuple):
    label: str  # The prompt, without its ">".
    default: str = ""  # The line that Enter sends at a terminal.
    screen: Screen = ()  # Shown once after each turn, before the prompt.


class Preview(NamedTuple):
    """What a move risks, shown before it is made."""

    screen: Screen
    confirm: bool = False  # At a terminal, wait for a yes even if the move was typed in full.
    variants: Mapping[str, Command] = {}  # Short answers to that question, such as "3" for a draw of three.
    rather: Command | None = None  # For a hopeless move: one like it that is safe to offer as the default.


class Setup(NamedTuple):
    options: Options = Options()
    sheets: tuple[Path, ...] = ()
    crew: int | None = None  # So many ready-made characters. With neither this nor sheets, the game may ask.


class Asker(Protocol):
    def show(self, screen: Screen) -> None: ...

    def question(self, text: str, default: str = "") -> str:
        """A cleaned answer; the default if the player just presses Enter."""


Suggestion = tuple[str, str]  # What to insert, and a few words about it.


@dataclass(frozen=True)
class Verb(Generic[S]):
    """One of a game's slash commands. Dispatch, /help, completion and the reference all read this entry."""

    name: str
    usage: str
    help: str
    # Turns text into an engine command, or into something to look at. It holds no rule.
    run: Callable[[Scene[S], Typed], Command | Screen]
    available: Callable[[S], bool] = lambda state: True
    # Given the arguments typed so far, less the unfinished last one, what may come next.
    suggest: Callable[[Scene[S], list[str]], Iterable[Suggestion]] = lambda scene, args: ()


def looking(
    name: str, help_text: str, show: Callable[[Scene[S]], Screen], available: Callable[[S], bool] = lambda state: True
) -> Verb[S]:
    """A command that takes nothing and changes nothing."""

    def run(scene: Scene[S], typed: Typed) -> Screen:
        bare(typed)
        return show(scene)

    return Verb(name, f"/{name}", help_text, run, available)


def offering(*choices: str) -> Callable[[Any, list[str]], list[Suggestion]]:
    """Completion for a command whose one argument is always one of these."""
    return lambda scene, args: [] if args else [(choice, "") for choice in choices]


@dataclass(frozen=True)
class Game(Generic[S]):
    """A game's texts must include `title` from the first turn of each chapter."""

    name: str
    rules: Rules[S]
    tables: Callable[[], Any]
    # The first command of a session. The asker is None when nobody is there to ask.
    opening: Callable[[Setup, Chance, Asker | None], Command]
    verbs: Sequence[Verb[S]]
    # A command as a line that is ready to send, without the player's words.
    spell: Callable[[S, Command], str]
    # The line that a bare card or number stands for at a terminal.
    shorthand: Callable[[Scene[S], str], str | None]
    preview: Callable[[Scene[S], Command], Preview | None]
    report: Callable[[Turn[S]], Screen]  # The mechanics of a turn, shown before its narration.
    beat: Callable[[Turn[S]], Beat | None]
    cue: Callable[[Scene[S]], Cue]
    status: Callable[[Scene[S]], list[str]]  # Items for the status bar, the most important first.
    # Keys of prompts/GAME/tables/lessons.toml that apply after a turn. Each is taught once.
    lessons: Callable[[Turn[S]], list[str]]
    recap: Callable[[Scene[S]], Screen]
    bots: Mapping[str, Bot[S]]  # The first is the default.
    # Whether simulated games need the tables. If no rule reads them, leaving them out is faster.
    rules_read_tables: bool = True
