"""Reading a JSON export within limits. A ValueError's message is a clause that names the fault."""

import binascii
import json
import math
import re
from base64 import b64decode
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from narrator.base.slips import first_slip
from narrator.base.text import excerpt
from narrator.export.document import FORMAT, VERSION, Document, Sealed, Shape

MAX_BYTES = 100_000_000
# Parsed, a value takes far more room than the two bytes that can spell it.
MAX_VALUES = 4_000_000
MAX_TURNS = 50_000
MAX_NESTING = 16
MAX_TEXT = 100_000

# What could drive a terminal, turn a line round, or not be stored.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")

T = TypeVar("T", bound=Shape)


def read_file(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"it is over the limit of {MAX_BYTES // 1_000_000} MB")
    return data


def parsed(data: bytes) -> tuple[Document, Sealed]:
    if not data.strip():
        raise ValueError("it is empty")
    if data.startswith(b"SQLite format"):
        raise ValueError("it is a save, not an export; copy it into the sessions folder instead")
    outer = _json(data, "it")
    if not isinstance(outer, dict) or outer.get("format") != FORMAT:
        raise ValueError("it was not written by `narrator export --format json`")
    if isinstance(version := outer.get("version"), int) and version > VERSION:
        raise ValueError(f"it is in export format {version}, and this release reads up to {VERSION}; upgrade narrator")
    _inspect({key: value for key, value in outer.items() if key != "sealed"})
    if isinstance(turns := outer.get("turns"), list) and len(turns) > MAX_TURNS:
        raise ValueError(f"it is over the limit of {MAX_TURNS:,} turns")
    document = _shaped(outer, Document)
    try:
        opened = b64decode("".join(document.sealed.split()), validate=True)
    except (binascii.Error, ValueError):
        raise ValueError("its sealed field is not base64") from None
    inner = _json(opened, "its sealed field")
    _inspect(inner)
    return document, _shaped(inner, Sealed, "sealed")


def _json(data: bytes, subject: str) -> Any:
    if sum(map(data.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise ValueError(f"{subject} is over the limit of {MAX_VALUES:,} values")
    try:
        # Given bytes, json reads UTF-8 and UTF-16, with or without a byte-order mark.
        return json.loads(data, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise ValueError(f"{subject} is not UTF-8 text; save it again as UTF-8") from None
    except RecursionError:
        raise ValueError(f"it is nested deeper than the limit of {MAX_NESTING}") from None
    except json.JSONDecodeError as error:
        where = f"at line {error.lineno}, column {error.colno}"
        raise ValueError(f"{subject} is not valid JSON, or was cut short ({where})") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        raise ValueError("a field is given twice in one object")
    return fields


def _inspect(value: Any, depth: int = 0) -> None:
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            raise ValueError(f"a text is over the limit of {MAX_TEXT:,} characters")
        if found := _CONTROL.search(value):
            raise ValueError(f'the text "{excerpt(value)}" holds the control character U+{ord(found[0]):04X}')
    elif isinstance(value, dict | list):
        if depth >= MAX_NESTING:
            raise ValueError(f"it is nested deeper than the limit of {MAX_NESTING}")
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            _inspect(inner, depth + 1)
    elif isinstance(value, int | float) and not (abs(value) < 2**63 and math.isfinite(value)):
        raise ValueError("a number is out of range")


def _shaped(fields: Any, shape: type[T], *within: str) -> T:
    try:
        return shape.model_validate(fields)
    except ValidationError as error:
        slip = first_slip(error)
        raise ValueError(str(slip._replace(place=(*within, *slip.place)))) from None
