"""The tables in GAME/tables/world/, and what is amiss in the player's own."""

from collections.abc import Iterator
from contextlib import suppress

from engine.dressing import Dressing, Dressings
from engine.refusal import Refusal
from narrator.base.content import (
    MAX_TABLE,
    SHIPPED,
    is_own,
    optional_table,
    own_folder,
    passed_over,
    per_folder,
    table_names,
    table_path,
)
from narrator.base.files import read_toml
from narrator.base.slips import likeliest
from narrator.base.text import clean, excerpt
from narrator.base.typed import texts_in

# What an `of` may name. Control is in no table.
_NAMING = ("name", "title", "alias")
_ALWAYS = ("Control",)


def dressing_of(game: str, file: str, name: str) -> Dressing | None:
    return _by_name(game, file).get(_plain(name))


def _plain(name: str) -> str:
    return " ".join(clean(name).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").casefold().split())


@per_folder
def _entries(game: str, file: str) -> tuple[Dressing, ...]:
    # A job's name may be anything, so it is not tried as a path.
    if file not in table_names(game, "world"):
        return ()
    table = optional_table(game, f"world/{file}", Dressings)
    return table.entries if isinstance(table, Dressings) else ()


@per_folder
def _by_name(game: str, file: str) -> dict[str, Dressing]:
    return {_plain(each.of): each for each in _entries(game, file)}


@per_folder
def check_own(game: str) -> None:
    """Add to `passed_over` each file of the player's that is broken, or has an entry that can never come up."""
    own = [file for file in table_names(game, "world") if is_own(game, f"world/{file}")]
    names = {_plain(name): name for name in (*_names(game), *_ALWAYS)} if own else {}
    for file in own:
        if fault := next(_idle(_entries(game, file), names), None):
            passed_over().append(f"{table_path(game, f'world/{file}')}: {fault}")


def _idle(entries: tuple[Dressing, ...], names: dict[str, str]) -> Iterator[str]:
    seen = set()
    for number, entry in enumerate(entries, 1):
        name, subject = _plain(entry.of), f'entries.{number}.of: "{excerpt(entry.of)}"'
        if name in seen:
            yield f"{subject} is given twice, and only the last is used."
        elif name not in names:
            hint = f' Did you mean "{names[meant]}"?' if (meant := likeliest(name, names)) else ""
            yield f"{subject} names nothing in the other tables, so it is not used.{hint}"
        seen.add(name)


def _names(game: str) -> Iterator[str]:
    """From the shipped tables too, so that a copy of a shipped world file is never at fault."""
    for root in (SHIPPED, own_folder()):
        for path in (root / game / "tables").rglob("*.toml"):
            if path.parent.name not in ("world", "improv"):
                with suppress(Refusal):
                    texts = texts_in(read_toml(path, MAX_TABLE))
                    yield from (text for place, text in texts if str(place[-1]).casefold() in _NAMING)
