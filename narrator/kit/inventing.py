"""What a model may invent in a game, for a card already drawn."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple

from engine.game import S, Text
from engine.keys import Key
from engine.values import Value
from narrator.kit.turn import Turn


class Blank(NamedTuple):
    """One field for a model to fill."""

    about: str
    limit: int  # In characters.
    # A phrase will stand in the middle of the engine's sentences. Keywords are only for reading the player's.
    form: Literal["sentence", "phrase", "keywords"] = "sentence"


class Order(Value):
    """Something to invent for a card already drawn."""

    what: str  # As in "The tables supply this finding".
    blanks: Mapping[str, Blank]
    texts: Callable[[Mapping[str, str]], Sequence[Text]]  # From the checked fields.
    values: Mapping[str, Any] = {}  # For prompts/GAME/model/inventing.j2.
    unsettled: tuple[str, ...] = ()  # Patterns for turns of the story that only the engine may bring about.
    tells_endings: bool = False  # Otherwise the words may claim no success and no failure.


class Inventing(Value, Generic[S]):
    scope: str  # A sentence that tells the player what is invented in this game.
    orders: Callable[[Turn[S]], Sequence[Order]] = lambda turn: ()
    # Table words for a turn whose own describe an entry that was replaced. It is told which keys hold invented words.
    mend: Callable[[Turn[S], Callable[[Key], bool]], Sequence[Text]] = lambda turn, invented: ()
