"""What a game supplies so that its jobs or missions have a world."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple

from engine.dressing import Answer, Attitude
from engine.game import Command, S
from engine.keys import Key
from engine.values import Value
from engine.world import Lie, World
from narrator.kit.screen import Screen
from narrator.kit.turn import Scene, Turn


class Named(NamedTuple):
    """Somebody whom the game's own texts name, and who is there whether or not a table dresses them."""

    name: str  # It may be a slot.
    about: str
    attitude: Attitude = "neutral"
    knows: tuple[Answer, ...] = ()  # Beside whatever a table gives them.
    wants: str = ""
    news: str = ""  # For a question that asks nothing in particular.
    boss: str = ""


class Source(Value, kw_only=True):
    """A part of the game that brings a place, people or things into the world."""

    name: str
    of: str  # What the world tables call it. A slot stands for that text as it was copied in.
    files: tuple[str, ...]  # Where to look for it, under tables/world/.
    text: Key | None = None  # Describes it. With no table entry, whoever this names becomes a person.
    lie: Lie | None = None  # None if it has no place of its own.
    place: str = ""  # The name of that place, and what is seen there, if no table says.
    view: str = ""
    person: Named | None = None
    thing: str = ""
    post: str = ""  # The obstacle at which a person whom the text names is found.
    more: str = ""  # Other words about them, which may give a pronoun.
    roams: bool = False  # Its people are wherever the players are.


class Occasion(NamedTuple):
    """A turn at which a plan might pay off."""

    source: str
    about: str
    last: bool = False  # Any plan that has not come back yet comes back now.
    deed: str = ""  # What the player said that they do.
    paid: str = ""  # A plan that the game itself tells back in this turn.
    getaway: Key | None = None  # The telling of a way out, for which the players' own can stand.
    suits: Callable[[str], bool] | None = None  # The game's own test of a plan, in place of shared words.
    waits: Callable[[str], bool] = lambda words: False  # Whether a thing is kept for a moment that only `suits` knows.


class Shift(NamedTuple):
    """The first person of a source goes to another's place, or changes their attitude."""

    source: str
    to: str = ""
    attitude: Attitude | None = None


class Setting(Value, Generic[S], kw_only=True):
    sources: Callable[[S], list[Source]]
    arrival: Callable[[Turn[S]], str | None]  # The source to whose place a turn takes the players.
    occasion: Callable[[Turn[S]], Occasion | None]
    barrier: Callable[[Scene[S], str], str] = lambda scene, source: ""  # Why they cannot walk to a source's place.
    # The move that going to a source is, where that is not free. It is given the player's words.
    journey: Callable[[Scene[S], str, str], Command | None] = lambda scene, source, words: None
    shifts: Callable[[Turn[S]], list[Shift]] = lambda turn: []
    # The game's view, with the ids of the world's places and people worked in. The world is None if there is none.
    located: Callable[[dict[str, Any], World | None], dict[str, Any]] = lambda view, world: view
    # The game's own map, given the source at whose place the players are.
    chart: Callable[[Scene[S], str], Screen] | None = None
    # The source that a name or an id on the game's own screens stands for.
    source_named: Callable[[Scene[S], str], str] = lambda scene, text: ""
    mark: Callable[[Scene[S], str], str] = lambda scene, source: ""  # What the map says of it.
