"""The fixed suite: beats frozen from real games, so that editing a table does not move the figures."""

from itertools import zip_longest
from typing import Literal

from pydantic import BaseModel

from narrator.content import SHIPPED
from narrator.games.protocol import Beat

SUITE = SHIPPED / "shared" / "eval" / "suite.jsonl"

Split = Literal["test", "tuning"]


class Case(BaseModel, frozen=True):
    id: str
    split: Split
    game: str
    beat: Beat
    result: str  # The one fact that says how it came out.
    price: str = ""  # The one that says what it cost.
    table: str  # The cards or dice alone, for the baseline.


def cases(split: Split) -> list[Case]:
    """Outcomes take turns, so that the first few are a fair sample."""
    groups: dict[tuple[str, str | None], list[Case]] = {}
    for row in SUITE.read_text(encoding="utf-8").splitlines():
        if (case := Case.model_validate_json(row)).split == split:
            groups.setdefault((case.game, case.beat.outcome), []).append(case)
    return [case for row in zip_longest(*groups.values()) for case in row if case]
