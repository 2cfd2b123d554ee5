"""What a game gives the application, as one value."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from engine.chance import Chance
from engine.game import Bot, Command, CompanionMove, Rules, S
from engine.keys import Words
from engine.values import Value
from narrator.kit.creation import Asker, Setup
from narrator.kit.screen import Screen
from narrator.kit.setting import Setting
from narrator.kit.turn import Beat, Scene, Turn
from narrator.kit.verbs import Verb

if TYPE_CHECKING:
    from narrator.kit.improv import Improv
    from narrator.kit.logs import Logs
    from narrator.kit.scenarios import Scenarios
    from narrator.kit.tabletop import Sitter, Tabletop
    from narrator.kit.understanding import Inventing, Listener, Reader


class Prompt(NamedTuple):
    label: str  # The prompt, without its ">".
    default: str = ""  # The line that Enter sends at a terminal.
    screen: Screen = ()  # Shown once after each turn, before the prompt.
    holds: bool = False  # At a terminal, companions wait for the player's next line.


class Preview(NamedTuple):
    """What a move risks, shown before it is made."""

    screen: Screen
    confirm: bool = False  # At a terminal, wait for a yes even if the move was typed in full.
    variants: Mapping[str, Command] = {}  # Short answers to that question, such as "3" for a draw of three.
    hopeless: bool = False
    unwise: bool = False  # It takes a yes in so many words: Enter declines it.


class Features(Value, Generic[S], kw_only=True):
    reader: "Reader[S]"
    listener: "Listener[S]"
    inventing: "Inventing[S]"
    # After the X-card: other words for a turn's, old to new, given the chapter's texts with their slots unfilled.
    stand_ins: Callable[[Turn[S], Words, Chance], dict[str, str]]
    logs: "Logs[S]"
    improv: "Improv"
    scenarios: "Scenarios[Any]"


class Game(Value, Generic[S], kw_only=True):
    """A game's texts must include `title` from the first turn of each chapter."""

    name: str
    title: str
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
    # Patterns for turns of the story that only the engine may bring about, as things stand after a turn.
    unsettled: Callable[[Turn[S]], tuple[str, ...]]
    prompt: Callable[[Scene[S]], Prompt]
    status: Callable[[Scene[S]], list[str]]  # Items for the status bar, the most important first.
    # Keys of prompts/GAME/tables/lessons.toml that apply after a turn. Each is taught once.
    lessons: Callable[[Turn[S]], list[str]]
    recap: Callable[[Scene[S]], Screen]
    bots: Mapping[str, Bot[S]]  # The first is the default.
    # Whether simulated games need the tables. If no rule reads them, leaving them out is faster.
    rules_read_tables: bool = True
    with_edges: Callable[[Bot[S], str], Bot[S]] | None = None  # A bot that spends edges, for `sim --edges`.
    lost_by: Callable[[S], str] | None = None  # What ended a game that was not won, for `sim` to count.
    compares_meanings: bool = False  # Whether it uses a scene's comparer. If not, the model is never loaded.
    # The next move for the characters named, or None when it is the player's. It must always come back to the player.
    companions: Callable[[S, frozenset[str]], CompanionMove | None]
    setting: Setting[S]
    # The first screen needs none of them, so this imports them.
    features: Callable[[], Features[S]]
    # Only a browser needs it, so this imports it.
    tabletop: "Callable[[], Callable[[Scene[S], Sitter], Tabletop]]"


# By name. A front end hands these to whatever opens a save, which may hold any game.
Games = Mapping[str, Callable[[], Game[Any]]]
