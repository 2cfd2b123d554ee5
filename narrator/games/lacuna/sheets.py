"""An agent's sheet, as people type it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import field_validator

from engine.lacuna.agent import TALENTS, TECHNIQUES, Sheet
from engine.refusal import Refusal
from narrator.files import read_sheet
from narrator.games.asking import checked_name
from narrator.text import clean
from narrator.typed import choice

T = TypeVar("T", bound=str)


def skill_named(text: str, choices: Sequence[T], what: str) -> T:
    """Safe-House is written with a hyphen, a space or neither."""
    joined = clean(text).casefold().replace(" ", "").replace("_", "").replace("-", "")
    return choice("safe-house" if joined == "safehouse" else clean(text), choices, what)


def checked_skill(text: Any, choices: Sequence[T], what: str) -> T:
    if not isinstance(text, str):
        raise ValueError(f"write each {what} as text in quotes")
    try:
        return skill_named(text, choices, what)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from refusal


def _listed(typed: Any) -> list[Any]:
    return typed if isinstance(typed, list) else [typed]


class TypedSheet(Sheet):
    @field_validator("name", mode="before")
    @classmethod
    def _name(cls, typed: Any) -> str:
        return checked_name(typed)

    @field_validator("age", "resting", "force", "instinct", "access", "cp", mode="before")
    @classmethod
    def _whole_number(cls, typed: Any) -> int:
        if not re.fullmatch(r"-?[0-9]{1,9}", str(typed).strip()):
            raise ValueError("write a whole number")
        return int(typed)

    @field_validator("talents", mode="before")
    @classmethod
    def _talents(cls, typed: Any) -> list[str]:
        return [checked_skill(each, TALENTS, "talent") for each in _listed(typed)]

    @field_validator("techniques", mode="before")
    @classmethod
    def _techniques(cls, typed: Any) -> list[str]:
        return [checked_skill(each, TECHNIQUES, "technique") for each in _listed(typed)]


def read_agent(path: Path) -> Sheet:
    return read_sheet(path, TypedSheet)
