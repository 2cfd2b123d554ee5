"""Where a game stands, a turn that has been saved, and the beat that tells it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Literal, TypeVar

from engine.game import Event, S
from engine.keys import Words
from engine.values import Value

E = TypeVar("E", bound=Event)
# Gives a measure of how alike two texts are, if there is one. It may have to wait for a model to load.
Comparer = Callable[[], Callable[[str, str], float] | None]


class Scene(Value, Generic[S]):
    """Where the game stands."""

    state: S
    words: Words
    waits: tuple[int, ...] = ()  # Seconds spent at prompts since the last turn.
    companions: frozenset[str] = frozenset()  # The characters that bots play.
    near: str = ""  # While a line is heard: the part of the game that the players last attended to.
    names: Mapping[str, str] = {}  # Likewise: what the world calls the place, people and things of each part.
    comparer: Comparer | None = None  # Only with the meaning extra.


class Turn(Value, Generic[S]):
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
        for event in self.events:
            if type(event) is kind:
                return event
        return None


class Beat(Value, omit_defaults=True):
    """A settled outcome, ready to be told. It is built from what the player may know, so it holds no secret."""

    kind: str  # Names the template, prompts/GAME/builtin/KIND.j2.
    facts: tuple[str, ...]  # What happened, as whole sentences in order. Every telling has to carry these.
    coda: tuple[str, ...] = ()  # Follows word for word, whoever tells the facts.
    stated: tuple[str, ...] = ()  # Evidence. The engine says it after the facts, and no model is given it to retell.
    lead: tuple[str, ...] = ()  # Comes first in the built-in telling: the player's method, and a plan that pays off.
    colour: tuple[str, ...] = ()  # Sentences of the facts and the coda that a short telling can do without.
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
    engine_only: bool = False  # The player angled for a win or a secret, so no model is asked to answer.
    players: bool = False  # The rules give this one to the player to tell.
    details: Mapping[str, Any] = {}  # For the game's own templates.
    lines: Mapping[str, Sequence[str]] = {}  # Pools for `fresh()` in those templates.
