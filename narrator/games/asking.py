"""Questions and checks that guided creation needs in any game."""

from collections.abc import Callable
from typing import Any, TypeVar

from engine.game import MAX_CREW
from narrator.games.protocol import Asker
from narrator.screen import line
from narrator.text import clean

MAX_NAME = 40

T = TypeVar("T")


def answer(asker: Asker, question: str, default: str, checked: Callable[[str], T]) -> T:
    while True:
        try:
            return checked(asker.question(question, default))
        except ValueError as error:
            asker.show([line(f"That will not do: {error}.", tone="warn")])


def source(answer: str) -> str:
    if "own" in answer.lower() or answer.lower() in ("o", "mine", "2"):
        return "own"
    if answer.lower().startswith("r") or answer == "1":
        return "ready-made"
    raise ValueError("answer ready-made or own")


def size(answer: str) -> str:
    if answer not in map(str, range(1, MAX_CREW + 1)):
        raise ValueError(f"answer with a number from 1 to {MAX_CREW}")
    return answer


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
