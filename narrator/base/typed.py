"""Checking what a person typed against its shape. The shape alone says what is wanted, so a new one needs no code."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from engine.refusal import Refusal
from narrator.base.slips import Place, Slip, first_slip, no_such_field

M = TypeVar("M")


def validated(path: Path, fields: dict[str, Any], shape: type[M]) -> M:
    """The value, or a Refusal that names the file and the field."""
    from msgspec.inspect import type_info
    from pydantic import TypeAdapter, ValidationError

    reading = _Reading(path)
    try:
        value = TypeAdapter(shape).validate_python(reading.read(fields, type_info(shape), (), needed=True))
    except ValidationError as error:
        slip = first_slip(error)
        if not slip.cause:
            known = getattr(shape, "model_fields", ()) if len(slip.place) == 1 else ()
            raise Refusal(f"{path}: {no_such_field(slip.place, known)}") from error
        raise Refusal(f"{path}: {slip}.{' Add a line for it.' * (slip.cause == 'is missing')}") from error
    # Last, since a field with a check of its own says more.
    for place in reading.blanks:
        raise Refusal(f"{path}: {Slip(place, 'is empty')}. Write something between the quotes.")
    return value


class _Reading:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.blanks: list[Place] = []

    def read(self, value: Any, kind: Any, place: Place, *, needed: bool) -> Any:
        """The value, with fixed choices spelt as its shape spells them. One of the wrong type is left for later."""
        from msgspec import inspect

        match kind, value:
            case inspect.StructType(), dict():
                fields = {field.name: field for field in kind.fields}
                for name in [name for name in value if name not in fields]:
                    raise Refusal(f"{self.path}: {no_such_field((*place, name), fields)}")
                return {
                    name: self.read(inner, fields[name].type, (*place, name), needed=fields[name].required)
                    for name, inner in value.items()
                }
            case inspect.DictType(), dict():
                return {
                    name: self.read(inner, kind.value_type, (*place, name), needed=needed)
                    for name, inner in value.items()
                }
            case inspect.CollectionType(), list():
                return [self.read(each, kind.item_type, (*place, n), needed=needed) for n, each in enumerate(value)]
            case inspect.UnionType(), _:
                for member in kind.types:
                    value = self.read(value, member, place, needed=needed)
            case inspect.LiteralType(), str():
                return {str(choice): choice for choice in kind.values}.get(_plain(value), value)
            # Some invisible characters are not white space.
            case inspect.StrType(), str() if needed and not any(map(str.isprintable, "".join(value.split()))):
                self.blanks.append(place)
        return value


def _plain(choice: str) -> str:
    return "-".join(unicodedata.normalize("NFKC", choice).casefold().split())


def texts_in(value: Any, place: Place = ()) -> Iterator[tuple[Place, str]]:
    if isinstance(value, str):
        yield place, value
    elif isinstance(value, dict | list):
        for part, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from texts_in(inner, (*place, part))
