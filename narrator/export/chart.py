"""Where the lines of a chapter's chart fall. The page's template draws them."""

from collections.abc import Sequence
from typing import NamedTuple

from narrator.base.text import listing
from narrator.export.story import Point
from narrator.kit.logs import Guide

WIDTH, HEIGHT = 520, 210
LEFT, RIGHT, TOP, BOTTOM = 36, 424, 14, 196
# Guides closer than this would print their names over each other.
_LINE_HEIGHT = 14


class Dot(NamedTuple):
    x: float
    y: float
    note: str


class Plot(NamedTuple):
    label: str
    summary: str  # For a reader who cannot see it.
    lines: dict[str, list[Dot]]
    guides: list[tuple[float, Guide]]


def plot(points: Sequence[Point]) -> Plot | None:
    if len(points) < 2:
        return None
    label, _, guides = points[0].measure
    values = [value for point in points for value in point.measure.values.values()]
    low, high = (pick([*values, *(guide.value for guide in guides)]) for pick in (min, max))

    def height(value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / max(1, high - low), 1)

    lines: dict[str, list[Dot]] = {}
    for step, point in enumerate(points):
        x = round(LEFT + (RIGHT - LEFT) * step / (len(points) - 1), 1)
        for name, value in point.measure.values.items():
            note = f"{name}: {value}" + (f" ({point.verdict})" if point.verdict else "")
            lines.setdefault(name, []).append(Dot(x, height(value), note))
    spaced: list[tuple[float, Guide]] = []
    for guide in sorted(guides, reverse=True):
        if not spaced or height(guide.value) - spaced[-1][0] >= _LINE_HEIGHT:
            spaced.append((height(guide.value), guide))
    first, last = points[0].measure.values, points[-1].measure.values
    summary = listing(f"{name} goes from {value} to {last.get(name, value)}" for name, value in first.items())
    return Plot(label, summary, lines, spaced)
