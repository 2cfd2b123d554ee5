"""What a game gives a GM at a table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from engine.cards import Card
from engine.chance import Chance
from engine.game import Command, S
from engine.values import Value
from narrator.kit.turn import Scene


class Entry(NamedTuple):
    """Something that could be offered."""

    text: str
    label: str = ""  # The options of one offer differ in this where they can.
    fit: int = 0  # Higher is offered first.
    matched: str = ""  # What in the GM's words led to it.
    key: str = ""  # What must not come round again soon, if that is less than the whole text.
    parts: tuple[str, ...] = ()  # Other pieces of it that are better not heard twice.
    # What it takes the request to mean. An offer's options differ in this, so that one misreading spoils only one.
    reading: str = ""


class Ask(Value, Generic[S]):
    """What the GM asked for."""

    words: str = ""
    label: str = ""  # Only entries with this label are wanted.
    card: Card | None = None
    scene: Scene[S] | None = None  # Inside a session.
    # What the story has in hand. It stands in for the GM's words when they give none.
    at_hand: str = ""
    around: tuple[str, ...] = ()  # As in Situation.
    present: tuple[str, ...] = ()  # The people there, apart from the players.
    unwanted: Callable[[str], bool] = lambda text: False  # A line, a veil, or words that were X-carded.

    @property
    def state(self) -> S | None:
        return self.scene.state if self.scene else None

    @property
    def subject(self) -> str:
        return self.words or self.at_hand


class Kind(Value):
    name: str
    help: str
    heading: str
    entries: Callable[[Ask[Any], Chance], Iterable[Entry]]
    # What a model is told that each option is. Without it, no model is asked.
    brief: str = ""
    labels: Mapping[str, str] = {}  # A first word, and the label that it asks for.
    card_label: Callable[[Card], str] | None = None  # None if the kind takes no card.
    spread: bool = False  # Different labels matter more than a close fit or a fresh line.
    count: int = 3
    words: int = 30  # The length that a model is asked to keep to.


class Situation(NamedTuple):
    """The story so far, from what the players may know."""

    at_hand: str = ""
    facts: tuple[str, ...] = ()
    around: tuple[str, ...] = ()  # By name: the obstacle or scene, if there is one, and then where that is.


class Item(NamedTuple):
    lead: str
    text: str
    aside: str = ""


class Section(NamedTuple):
    heading: str
    items: Sequence[Item]


class PrepSheet(NamedTuple):
    title: str
    briefing: str
    public: Sequence[Section]
    secret: Sequence[Section]


class Improv(Value):
    kinds: Sequence[Kind]
    voice: str  # The game and its tone, in a sentence for a model.
    examples: Sequence[str]
    situation: Callable[[Scene[Any]], Situation]
    # The sheet for a session that has just opened. It may play the next moves, and gets the scene after each.
    prep: Callable[[Scene[Any], Callable[[Command], Scene[Any]], Chance], PrepSheet]
    # The game's own move that makes an option of this kind true. With None, it is pinned in the journal.
    adopt: Callable[[str, Ask[Any], str], Command | None] = lambda kind, ask, text: None


def labelled(*labels: str) -> dict[str, str]:
    """For a kind whose labels are asked for by their own names."""
    return {label: label for label in labels}
