"""A validator's complaints, in the words of someone who edits the file. They never quote a value: it may be a key."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from narrator.base.text import excerpt, listing

if TYPE_CHECKING:
    from pydantic import ValidationError

Place = tuple[str | int, ...]

_TEXT, _LIST = "write it as text in quotes", "write it as a list in square brackets"
_WHOLE, _NUMBER, _YES_NO = "write a whole number", "write a number", "write true or false"
_GROUP = "it has to be a group of named fields"
_CAUSES = {
    "string_too_short": "write at least {min_length} character(s)",
    "string_too_long": "write at most {max_length} character(s)",
    "too_short": "list at least {min_length}",
    "too_long": "list at most {max_length}",
    "greater_than": "write a number over {gt:,.0f}",
    "greater_than_equal": "write {ge:,.0f} or more",
    "less_than": "write a number under {lt:,.0f}",
    "less_than_equal": "write {le:,.0f} or less",
    "finite_number": _NUMBER,
}
# By the name of the type that was wanted: pydantic's, or msgspec's.
_WANTED = (
    dict.fromkeys(("string", "str"), _TEXT)
    | dict.fromkeys(("list", "tuple", "array"), _LIST)
    | dict.fromkeys(("dict", "model", "object"), _GROUP)
    | {"int": _WHOLE, "float": _NUMBER, "bool": _YES_NO}
)
_OTHER = "that is not something it can hold"


class Slip(NamedTuple):
    place: Place
    cause: str = ""  # Empty for a field that does not exist.

    def __str__(self) -> str:
        field = excerpt(".".join(str(part if isinstance(part, str) else part + 1) for part in self.place), 80)
        if not self.cause:
            return f"there is no field called {field}"
        return f"{field} {self.cause}" if self.cause.startswith("is ") else f"{field}: {self.cause}".removeprefix(": ")


def likeliest(typed: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    folded = {name.casefold(): name for name in known}
    return next((folded[name] for name in get_close_matches(typed.casefold(), folded, 1)), None)


def first_slip(error: "ValidationError") -> Slip:
    # A misspelt field is both unknown and missing, and the unknown one points at the slip.
    first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    # Parts with brackets are the validator's own names for the branches of a type.
    place = tuple(part for part in first["loc"] if "[" not in str(part))
    kind, context = first["type"], first.get("ctx", {})
    if kind == "extra_forbidden":
        return Slip(place)
    if kind == "missing":
        return Slip(place, "is missing")
    if kind == "value_error":
        cause = str(context["error"]).rstrip(".")
        return Slip(place, "write a date and time, as in 2025-01-31T18:30:00" if "isoformat" in cause else cause)
    if kind == "literal_error":
        return Slip(place, f"choose {context['expected']}")
    if kind == "json_invalid":
        where = re.search(r"line \d+ column \d+", context["error"])
        return Slip(place, f"it is not JSON, or was cut short{f', at {where[0]}' if where else ''}")
    if kind in _CAUSES:
        return Slip(
            place, _CAUSES[kind].format(**context).replace(" 1 character(s)", " 1 character").replace("(s)", "s")
        )
    return Slip(place, _WANTED.get(kind.partition("_")[0], _OTHER))


def stored_slip(error: Exception) -> Slip:
    """The same for msgspec, which gives only a message."""
    message, _, path = str(error).partition(" - at `$")
    place: Place = tuple(int(index) if index else name for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", path))
    if field := re.fullmatch(r"Object (missing required|contains unknown) field `(.*)`", message):
        return Slip((*place, field[2]), "is missing" if field[1] == "missing required" else "")
    wanted = re.match(r"Expected `(\w+)[^`]*`, got", message)
    return Slip(place, _WANTED.get(wanted[1], _OTHER) if wanted else _OTHER)


def no_such_field(place: Place, known: Iterable[str]) -> str:
    known = list(known)
    meant = likeliest(str(place[-1]), known)
    hint = f" Did you mean {meant}?" if meant else ""
    return f"{Slip(place)}.{hint}" + (f" The fields are {listing(known)}." if known else "")
