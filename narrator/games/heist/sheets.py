"""An operative's sheet, as people type it."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator

from engine.heist.crew import operative
from engine.heist.state import SUIT_OF, Operative
from narrator.files import read_sheet
from narrator.games.asking import checked_name, checked_text

MAX_ASPECT = 80
MAX_ASPECTS_PER_APPROACH = 20


def checked_aspect(aspect: Any) -> str:
    return checked_text(aspect, MAX_ASPECT)


def _aspects(listed: Any) -> list[str]:
    aspects = [checked_aspect(aspect) for aspect in (listed if isinstance(listed, list) else [listed])]
    if not 1 <= len(aspects) <= MAX_ASPECTS_PER_APPROACH:
        raise ValueError(f"list 1 to {MAX_ASPECTS_PER_APPROACH} aspects")
    return aspects


Aspects = Annotated[list[str], BeforeValidator(_aspects)]


class Sheet(BaseModel, extra="forbid", defer_build=True):
    alias: Annotated[str, BeforeValidator(checked_name)]
    ghost: Aspects
    fixer: Aspects
    mastermind: Aspects
    enforcer: Aspects


def read_operative(path: Path) -> Operative:
    sheet = read_sheet(path, Sheet)
    return operative(sheet.alias, {approach: getattr(sheet, approach) for approach in SUIT_OF})
