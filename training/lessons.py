"""The example lines in `lines/`, and what each sorter has to learn from them."""

from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

LINES = Path(__file__).parent / "lines"
NONE = "-"


class Example(NamedTuple):
    label: str
    signs: tuple[str, ...]  # None, for a line that was written with no game in view.
    text: str


def _rows(path: Path) -> Iterator[Example]:
    for row in path.read_text(encoding="utf-8").splitlines():
        intent, signs, text = row.split(" | ", 2)
        yield Example(intent, () if signs == NONE else tuple(signs.split()), text)


def lessons() -> dict[str, list[Example]]:
    """By the name of the sorter."""
    kinds = {path.stem: list(_rows(path)) for path in sorted(LINES.glob("*.txt"))}
    found = {"kind": [each._replace(label=kind) for kind, rows in kinds.items() for each in rows]}
    found |= {kind: [each._replace(signs=()) for each in rows if each.label != NONE] for kind, rows in kinds.items()}
    return {name: examples for name, examples in found.items() if examples}


def digest(examples: list[Example]) -> str:
    return blake2b(repr(list(map(tuple, examples))).encode(), digest_size=8).hexdigest()
