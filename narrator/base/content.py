"""Tables and templates: those that ship in `prompts`, under any from the player's own folder."""

import os
import traceback
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

import prompts
from engine.oracle import GameTable, SharedTable
from engine.refusal import PrivateRefusal, Refusal
from narrator.base.files import path_variable, read_toml
from narrator.base.settings import config_folder
from narrator.base.slots import slot_fault
from narrator.base.text import clean, excerpt
from narrator.base.typed import validated

if TYPE_CHECKING:
    from jinja2 import Environment

T = TypeVar("T")

SHIPPED = Path(prompts.__file__).parent
MAX_TABLE = 1_000_000
MAX_RENDERED = 100_000


class BrokenTemplate(PrivateRefusal):
    pass


def per_folder(load: Callable[..., T]) -> Callable[..., T]:
    """Like `cache`, but a different folder of the player's own gives a different value."""
    cached = cache(lambda settings, *args: load(*args))

    @wraps(load)
    def loader(*args: Any) -> T:
        return cached((os.environ.get("NARRATOR_PROMPTS"), os.environ.get("NARRATOR_CONFIG")), *args)

    return loader


@per_folder
def own_folder() -> Path:
    return path_variable("NARRATOR_PROMPTS") or config_folder() / "prompts"


def table_path(game: str, name: str) -> Path:
    own = own_folder() / game / "tables" / f"{name}.toml"
    return own if own.is_file() else SHIPPED / game / "tables" / f"{name}.toml"


def is_own(game: str, name: str) -> bool:
    return not table_path(game, name).is_relative_to(SHIPPED)


@cache
def shipped(game: str, name: str) -> dict[str, Any]:
    return read_toml(SHIPPED / game / "tables" / f"{name}.toml", MAX_TABLE)


def tidied(path: Path, value: Any) -> Any:
    if isinstance(value, dict):
        names = [name.casefold() for name in value]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise Refusal(f"{path}: {excerpt(twice)} is given twice. Keep one.")
        return {name.casefold(): tidied(path, inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [tidied(path, inner) for inner in value]
    return clean(value) if isinstance(value, str) else value


def checked_table(game: str, name: str, shape: type[T], *, overlaid: bool = False) -> T:
    """A table in its shape, or a Refusal that names the file and the field.

    `overlaid` is for one whose entries the code asks for by name: the shipped file fills any gaps.
    """
    if not is_own(game, name):
        return msgspec.convert(shipped(game, name), shape)
    path = table_path(game, name)
    try:
        own = tidied(path, read_toml(path, MAX_TABLE))
        table = validated(path, shipped(game, name) | own if overlaid else own, shape)
    except Refusal as refusal:
        raise PrivateRefusal(str(refusal)) from refusal
    if fault := slot_fault(name, own, _declared_slots(game), _models(game, name)):
        raise PrivateRefusal(f"{path}: {fault}")
    return table


@cache
def _declared_slots(game: str) -> dict[str, Any]:
    return read_toml(path) if (path := SHIPPED / game / "slots.toml").is_file() else {}


def _is_shipped(game: str, name: str) -> bool:
    return (SHIPPED / game / "tables" / f"{name}.toml").is_file()


def _models(game: str, name: str) -> list[dict[str, Any]]:
    """The shipped table of this name; for a new one, the first of those beside it."""
    beside = sorted((SHIPPED / game / "tables" / name).parent.glob("*.toml"))[:1]
    names = [name] if _is_shipped(game, name) else [str(Path(name).with_name(path.stem)) for path in beside]
    return [shipped(game, each) for each in names]


@per_folder
def passed_over() -> list[str]:
    """What the player has yet to be told about files of theirs that are not in use."""
    return []


def optional_table(game: str, name: str, shape: type[T], *, overlaid: bool = False) -> T | Refusal:
    """One of many of its kind, so that a game can do without it. For a broken one, the shipped one or the reason."""
    try:
        return checked_table(game, name, shape, overlaid=overlaid)
    except Refusal as refusal:
        stands_in = _is_shipped(game, name)
        until = "The shipped file of that name is used" if stands_in else "It is left out of new games"
        passed_over().append(f"{refusal} {until} until it is mended.")
        return msgspec.convert(shipped(game, name), shape) if stands_in else refusal


def table_or_shipped(game: str, name: str, shape: type[T], *, overlaid: bool = False) -> T:
    """For one that ships, and that is wanted in the middle of a turn, where a refusal would stop play."""
    table = optional_table(game, name, shape, overlaid=overlaid)
    assert not isinstance(table, Refusal)
    return table


def table_names(game: str, folder: str) -> list[str]:
    found = (path for root in (SHIPPED, own_folder()) for path in (root / game / "tables" / folder).glob("*.toml"))
    return sorted({path.stem for path in found if not path.name.startswith(".")})


@per_folder
def oracle_tables(game: str) -> tuple[SharedTable, GameTable]:
    return checked_table("shared", "oracle", SharedTable), checked_table(game, "oracle", GameTable)


@per_folder
def lessons(game: str) -> dict[str, str]:
    return {name: clean(text) for name, text in checked_table(game, "lessons", dict[str, str], overlaid=True).items()}


def render(template: str, /, *, shipped_only: bool = False, **values: Any) -> list[str]:
    """The rows of a template that have anything on them."""
    folders = (SHIPPED,) if shipped_only else (own_folder(), SHIPPED)
    text = ""
    try:
        for piece in _environment(folders).get_template(template).generate(**values):
            if len(text := text + piece) > MAX_RENDERED:
                raise ValueError(f"it writes over {MAX_RENDERED:,} characters")
    except Exception as error:
        # A player's template can fail in any way that an expression can.
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(".j2")]
        where = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else str(folders[0] / template)
        cause = excerpt(getattr(error, "message", None) or str(error), 200).rstrip(".")
        raise BrokenTemplate(f"{where}: {cause}. Mend or remove that template.") from error
    return [row for row in map(clean, text.split("\n")) if row]


@cache
def _environment(folders: tuple[Path, ...]) -> "Environment":
    from jinja2 import FileSystemLoader, StrictUndefined
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    class Loader(FileSystemLoader):
        def get_source(self, environment: "Environment", template: str) -> tuple[str, str, Callable[[], bool]]:
            source, file, is_current = super().get_source(environment, template)
            # Only a player's own template is edited in mid-game, and asking costs a system call each time.
            return source, file, (lambda: True) if Path(file).is_relative_to(SHIPPED) else is_current

    return ImmutableSandboxedEnvironment(loader=Loader(folders, "utf-8-sig"), undefined=StrictUndefined)
