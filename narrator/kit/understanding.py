"""What a game supplies so that a sentence can be read as a move, and a model can invent words for a card."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from engine.game import Command, S, Text
from engine.keys import Key
from engine.values import Value
from narrator.base.schemas import Shape
from narrator.kit.screen import Screen
from narrator.kit.turn import Scene, Turn

T = TypeVar("T")


class Reading(NamedTuple):
    command: Command | None  # None when the sentence is no move.
    sure: bool = True
    remark: str = ""  # A line shown with the proposal; with no command, what is possible instead.
    draft: bool = False  # The remark asks for what the command still lacks, so it is not proposed yet.
    plain: bool = False  # The words name this very move, however they are put.
    aimed: bool = False  # The words name the obstacle, or the way, beyond a guess.
    earned: bool = False  # The words bring in something from the character's sheet, or follow from some reasoning.
    waits: bool = False  # This move has to come first, and the sentence is heard again after it.
    invitation: str = ""  # Follows the odds: how the move could be made stronger.


class Spoken(NamedTuple):
    """A question to the GM, or words to a person."""

    text: str
    asks: bool = True
    idle: bool = False  # It was heard as mere talk, and so is no move.


class Question(Value):
    """A choice among legal moves, put to a model. It is built from what the player can see."""

    values: Mapping[str, Any]  # For prompts/GAME/model/reading.j2.
    answer: Shape
    # The reading that an answer stands for; None for no move. Raises LookupError or Refusal for an illegal one.
    reading: Callable[[Any], Reading | None]


def by_name(choices: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Choices for a question. A player's own words may give two the same name, and both must stay open."""
    named: dict[str, T] = {}
    for name, choice in choices:
        while name in named:
            name += " (another)"
        named[name] = choice
    return named


class Reader(Value, Generic[S]):
    weigh: Callable[[Scene[S], str], Reading]  # By plain code.
    question: Callable[[Scene[S], str], Question | None]  # For a model. None when there is nothing to choose.
    # An open proposal or draft, as a further sentence changes it; None if that sentence does not bear on it.
    amend: Callable[[Scene[S], Command, str], Reading | None]
    is_ready: Callable[[S], bool]  # Whether a fresh deed can begin, with no card or die waiting.
    pockets: Callable[[Scene[S], str], bool]  # Whether a thing can be had for the saying.
    differ: Callable[[Reading, Reading], bool]  # Whether two halves of a sentence are two deeds.
    # The move that spends an edge on a plan's words, at what the first text names or else at what the words do.
    edge: Callable[[Scene[S], str, str], Command | None] = lambda scene, named, words: None


class Stake(NamedTuple):
    """Something still to be won or found out. A text names it by holding every word of one of its names."""

    names: tuple[str, ...]
    is_obstacle: bool = False
    is_prize: bool = False
    is_hidden: bool = False  # The players may not have heard of it, so no request names it.


class Listener(Value, Generic[S], kw_only=True):
    """What a GM would say of the game as it stands, from what the players know."""

    # By the intent of a question about it, the answer to those words. None means that it does not apply.
    answers: Mapping[str, Callable[[Scene[S], str], Screen | None]]
    # By the name of a rule: what it comes to as things stand, to go with the rule in an answer.
    standing: Mapping[str, Callable[[Scene[S]], str]] = {}
    # Why a turn came out as it did, step by step, for "why did that fail?". Empty if there is nothing to explain.
    explain: Callable[[Turn[S]], str] = lambda turn: ""
    odds: Callable[[Scene[S], str], Screen]
    hint: Callable[[Scene[S]], Screen]
    choice: Callable[[Scene[S], str], Screen]  # The options compared, for "which is easiest?".
    prospects: Callable[[Scene[S]], Screen]  # For "can I still win?".
    time_to_go: Callable[[Scene[S]], Screen]  # In the player's own minutes.
    deduction: Callable[[Scene[S]], Command | None] = lambda scene: None  # The move that helps with the logic.
    # For a question that the world must not answer, what is said instead. A person is given by their source.
    hidden: Callable[[Scene[S], Spoken, str | None], str]
    # The move that words to a person are, where it matters who hears them.
    pressed: Callable[[Scene[S], Spoken, str], Reading | None]
    # The move that would answer a question to a person, where talk may not.
    sought: Callable[[Scene[S], str, str], Reading | None] = lambda scene, words, source: None
    # Whether a question is one to which a made-up answer would read as evidence.
    withheld: Callable[[Scene[S], str], bool] = lambda scene, words: False
    threads: Callable[[Scene[S]], list[str]]
    dossier: Callable[[Scene[S]], list[str]]  # For a capable model: one lasting statement to a line.
    stakes: Callable[[Scene[S]], list[Stake]]  # A capable model may add nothing about these.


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
