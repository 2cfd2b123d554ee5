"""The templates in prompts/shared/web, and the few files that they load."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

import segno
from jinja2 import Environment
from markupsafe import Markup

from narrator.export.page import environment

ASSETS = {
    "table.css": "text/css",
    "pieces.css": "text/css",
    "games.css": "text/css",
    "table.js": "text/javascript",
    "wire.js": "text/javascript",
    "lobby.js": "text/javascript",
    "icon.svg": "image/svg+xml",
}


@cache
def _environment() -> Environment:
    pages = environment("shared")
    pages.filters.update(qr=_qr, share=_share, unsigned=_unsigned, author=_author)
    return pages


def _qr(link: str) -> Markup:
    return Markup(segno.make(link, error="m").svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))


def _unsigned(title: str) -> str:
    """A game's title ends with its author, in brackets."""
    return title.partition(" (")[0]


def _author(title: str) -> str:
    return title.partition(" (")[2].removesuffix(")")


def _share(figure: str) -> int:
    """The length of a bar, from a percentage as it is shown."""
    return int(re.sub(r"\D", "", figure) or 0)


def page(name: str, /, **values: Any) -> str:
    return _environment().get_template(f"web/{name}.html.j2").render(**values)


def part(name: str, *values: Any) -> Markup:
    """One macro of regions.html.j2."""
    return Markup(getattr(_environment().get_template("web/regions.html.j2").module, name)(*values))


@cache
def asset(name: str) -> bytes:
    return files("prompts").joinpath("shared", "web", name).read_bytes()
