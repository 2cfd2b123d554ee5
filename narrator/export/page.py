"""One HTML page that needs no other file, no script and no network."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from narrator.export import chart
from narrator.export.story import Story, paragraphs
from narrator.kit.draw import GLYPHS, as_lines, card_name

# Which of the nine places on a die's face have a pip, counted by rows from the top left.
_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


def page(story: Story, *, mechanics: bool = True) -> str:
    return "".join(rendered("page", story=story, mechanics=mechanics))


def rendered(template: str, **values: Any) -> Iterator[str]:
    return _environment().get_template(f"{template}.html.j2").generate(**values)


@cache
def _environment() -> Environment:
    # Not the storytellers' environment: here everything is escaped.
    environment = Environment(
        loader=PackageLoader("prompts", "shared/log"),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(chart=chart, as_lines=as_lines, card_name=card_name, GLYPHS=GLYPHS, PIPS=_PIPS)
    environment.filters.update(paragraphs=paragraphs, kind=lambda value: type(value).__name__)
    return environment
