"""Whether each {slot} in a player's table is one that will be filled there."""

import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import Any

from narrator.base.slips import Place, Slip, likeliest
from narrator.base.text import capital, excerpt, listing
from narrator.base.typed import texts_in

# Also one that has lost a brace, or gained one.
_SLOT = re.compile(r"\{+[^{}]*\}+|\{+\w+|\b\w+\}+")


def slot_fault(
    name: str, table: dict[str, Any], declared: Mapping[str, Mapping[str, list[str]]], models: Iterable[dict[str, Any]]
) -> str | None:
    """A field may hold what slots.toml declares for it, and what the shipped `models` hold in the same field."""
    seen: dict[str, set[str]] = {}
    for place, text in (each for model in models for each in texts_in(model)):
        seen.setdefault(_field(place), set()).update(_SLOT.findall(text))
    for place, text in texts_in(table):
        for slot in _SLOT.findall(text):
            address = f"{name}:{_field(place)}"
            names = _named(declared.get("filled", {}), address) - _named(declared.get("never", {}), address)
            usual = {f"{{{each}}}" for each in names}
            exact = seen.get(_field(place), set())
            if slot not in usual | exact | {f"{{{capital(each)}}}" for each in names}:
                return str(Slip(place, _advice(slot, sorted(usual or exact), exact)))
    return None


def _field(place: Place) -> str:
    return ".".join(part for part in place if isinstance(part, str))


def _named(patterns: Mapping[str, list[str]], address: str) -> set[str]:
    return {slot for slot, fields in patterns.items() if any(fnmatchcase(address, field) for field in fields)}


def _advice(slot: str, offered: list[str], more: set[str]) -> str:
    known = {each.strip("{}"): each for each in (*sorted(more), *offered)}
    meant = likeliest(slot.strip("{} "), known)
    hint = f" Did you mean {known[meant]}?" if meant else ""
    choices = f"It can hold {listing(offered)}." if offered else "It can hold no slots, so write the words out."
    return f"{excerpt(slot)} is not a slot of this field.{hint} {choices}"
