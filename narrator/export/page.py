"""One HTML page that needs no other file, no script and no network."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from narrator.base.text import listing
from narrator.export.story import Point, Story, paragraphs
from narrator.kit.draw import GLYPHS, as_lines, card_name
from narrator.kit.logs import Guide

# Which of the nine places on a die's face have a pip, counted by rows from the top left.
_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}
LEFT, RIGHT, TOP, BOTTOM = 36, 424, 14, 196
_FRAME = {"WIDTH": 520, "HEIGHT": 210, "LEFT": LEFT, "RIGHT": RIGHT, "TOP": TOP, "BOTTOM": BOTTOM}
# Guides closer than this would print their names over each other.
_LINE_HEIGHT = 14


def page(story: Story, *, mechanics: bool = True) -> str:
    return "".join(rendered("page", story=story, mechanics=mechanics))


def rendered(template: str, **values: Any) -> Iterator[str]:
    return environment("shared/log").get_template(f"{template}.html.j2").generate(**values)


@cache
def environment(folder: str, *, lstrip_blocks: bool = True) -> Environment:
    # Not the storytellers' environment: here everything is escaped.
    pages = Environment(
        loader=PackageLoader("prompts", folder),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=lstrip_blocks,
    )
    pages.globals.update(
        chart={"plot": plot, **_FRAME}, as_lines=as_lines, card_name=card_name, GLYPHS=GLYPHS, PIPS=_PIPS
    )
    pages.filters.update(paragraphs=paragraphs, kind=lambda value: type(value).__name__)
    return pages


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
