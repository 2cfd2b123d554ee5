"""The tables and templates that ship in `prompts`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment


def table(game: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files("prompts").joinpath(f"{game}/tables/{name}.toml").read_text(encoding="utf-8"))


def table_names(game: str, folder: str) -> list[str]:
    entries = files("prompts").joinpath(f"{game}/tables/{folder}").iterdir()
    return sorted(entry.name.removesuffix(".toml") for entry in entries if entry.name.endswith(".toml"))


@cache
def lessons(game: str) -> dict[str, str]:
    return {name: " ".join(text.split()) for name, text in table(game, "lessons").items()}


def render(template: str, /, **values: Any) -> list[str]:
    """The rows of a template that have anything on them."""
    rows = _environment().get_template(template).render(**values).split("\n")
    return [row.strip() for row in rows if row.strip()]


@cache
def _environment() -> "Environment":
    from jinja2 import PackageLoader, StrictUndefined
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    return ImmutableSandboxedEnvironment(
        loader=PackageLoader("prompts", "."), undefined=StrictUndefined, auto_reload=False
    )
