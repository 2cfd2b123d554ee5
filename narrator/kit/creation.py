"""Getting characters together, in any game: from sheets, ready-made, or question by question."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from engine.chance import Chance
from engine.game import MAX_CREW, Options
from engine.values import Value
from narrator.base.text import clean
from narrator.kit.screen import Screen, hint, line

MAX_NAME = 40
MAX_PREMISE = 300

_NUMBERS = {word: str(n) for n, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight"), 1)}
_ALONE = re.compile(r"(?:(?:it s|just|only|i m|i ll play|by|on) )*(?:me|myself|solo|alone|my own)(?: please| thanks)?")
_MORE = {"and", "plus", "more", "other", "others", "not"}

T = TypeVar("T")


class Setup(NamedTuple):
    options: Options = Options()
    sheets: tuple[Path, ...] = ()
    crew: int | None = None  # So many ready-made characters. With neither this nor sheets, the game may ask.
    scenario: Any = None  # In the game's own shape, from narrator.play.scenarios.
    case: bool = False  # A human GM of Lacuna runs a case, and not free play.
    any_size: bool = False  # `crew` is only a default, which a scenario that names its thieves may change.


class Asker(Protocol):
    def show(self, screen: Screen) -> None: ...

    def question(self, text: str, default: str = "") -> str:
        """A cleaned answer; the default if the player just presses Enter."""


class Creation(Value, Generic[T]):
    """T is a game's character."""

    people: str  # As in "Ready-made thieves".
    from_sheet: Callable[[Path], T]
    ready_made: Callable[[int, Chance], Sequence[T]]
    advice: str
    # Asks for one character, given a ready-made one to suggest and those made so far.
    guided: Callable[[Asker, Chance, T, Sequence[T]], T]

    def crew(self, setup: Setup, chance: Chance, asker: Asker | None) -> tuple[T, ...]:
        if setup.sheets:
            return tuple(map(self.from_sheet, setup.sheets))
        if setup.crew or asker is None:
            return tuple(self.ready_made(setup.crew or 1, chance))
        own = answer(asker, f"Ready-made {self.people}, or your own?", "ready-made", _wants_own)
        crew = list(self.ready_made(answer(asker, f"How many will you run, 1 to {MAX_CREW}?", "1", _size), chance))
        if own:
            asker.show([hint(self.advice)])
            for place, suggested in enumerate(crew):
                crew[place] = self.guided(asker, chance, suggested, crew[:place])
        return tuple(crew)


def answer(asker: Asker, question: str, default: str, checked: Callable[[str], T]) -> T:
    while True:
        try:
            return checked(asker.question(question, default))
        except ValueError as error:
            asker.show([line(f"That will not do: {str(error).rstrip('.')}.", tone="warn")])


def _wants_own(answer: str) -> bool:
    own = "own" in answer.lower() or answer.lower() in ("o", "mine", "2")
    if not (own or answer.lower().startswith("r") or answer == "1"):
        raise ValueError("answer ready-made or own")
    return own


def _size(answer: str) -> int:
    said = re.findall(r"-?\w+(?:\.\d+)?", answer.lower())
    numbers = {_NUMBERS.get(word, word) for word in said if word in _NUMBERS or word[-1].isdecimal()}
    alone = _ALONE.fullmatch(" ".join(said))
    # "Me and one more" is not one.
    if alone or (len(numbers) == 1 and numbers <= set(map(str, range(1, MAX_CREW + 1))) and not _MORE & set(said)):
        return 1 if alone else int(numbers.pop())
    raise ValueError(f"answer with a number from 1 to {MAX_CREW}")


def new_name(asker: Asker, what: str, whose: str, default: str, taken: Sequence[str]) -> str:
    def unused(name: str) -> str:
        if name.casefold() in map(str.casefold, taken):
            raise ValueError(f"that {what} is taken")
        return checked_name(name)

    return answer(asker, f"{what.title()} of {whose} {len(taken) + 1}?", default, unused)


def checked_name(name: Any) -> str:
    if ":" in (text := checked_text(name, MAX_NAME)):
        raise ValueError("it cannot hold a colon, which ends a command")
    return text


def checked_text(typed: Any, limit: int) -> str:
    if not isinstance(typed, str):
        raise ValueError("write it as text in quotes")
    if not 1 <= len(text := clean(typed)) <= limit:
        raise ValueError(f"write 1 to {limit} characters")
    return text
