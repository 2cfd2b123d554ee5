"""What a game shows, as plain values. Shared code draws them for a terminal, a screen reader or a page."""

from collections.abc import Sequence
from typing import Literal

from engine.cards import Card
from engine.values import Value

Tone = Literal["plain", "strong", "dim", "good", "warn", "bad", "hint", "story"]


class Toned(Value):
    text: str
    tone: Tone


class CardName(Value):
    card: Card


class SuitMark(Value):
    """Decoration before a word that already says it, so it is left out where glyphs cannot be shown."""

    suit: str


Part = str | Toned | CardName | SuitMark


class Line(Value):
    """A paragraph. When it wraps, later rows start `hang` columns further in."""

    parts: tuple[Part, ...]
    tone: Tone = "plain"
    indent: int = 0
    hang: int = 0


class CardRow(Value):
    label: str
    cards: tuple[Card, ...]
    captions: tuple[Part, ...] = ()


class Cards(Value):
    """Rows of cards, side by side where there is room."""

    rows: tuple[CardRow, ...]


class Dice(Value):
    faces: tuple[int, ...]
    note: str = ""


class Band(Value):
    start: int
    end: int
    name: str
    tone: Tone = "plain"


class Gauge(Value):
    label: str
    value: int
    bands: tuple[Band, ...]


class Grid(Value):
    """Aligned columns. The last column is a remark, which drops to its own row when space is short."""

    head: tuple[str, ...]
    rows: tuple[tuple[str | Toned, ...], ...]


class Board(Value):
    """Words set side by side. The first cell of a row names it, and a cell wraps within its column."""

    head: tuple[str, ...]
    rows: tuple[tuple[str | Toned, ...], ...]


class Stop(Value):
    place: str
    holds: str = ""  # What stands in the way there.
    card: Card | None = None
    status: Literal["ahead", "passed", "prize"] = "ahead"
    here: bool = False
    note: str = ""  # Such as a plan, or somebody who has got that far.


class Route(Value):
    """Places in the order in which they are reached."""

    stops: tuple[Stop, ...]


Block = Line | Cards | Dice | Gauge | Grid | Board | Route
Screen = Sequence[Block]

GAP = Line(())
TIE = "\u00a0"  # A space at which a line does not break.


def line(*parts: Part, tone: Tone = "plain", indent: int = 0, hang: int = 0) -> Line:
    return Line(parts, tone, indent, hang)


def hint(*parts: Part) -> Line:
    return Line(parts, "hint")


def percent(chance: float) -> str:
    """Only the impossible shows as 0%, and only the certain as 100%."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def paragraph(*sentences: str) -> Screen:
    """An indented answer. Empty sentences are left out."""
    return [line(" ".join(filter(None, sentences)), indent=2)]
