"""The shape of a JSON export. `python -m narrator.export.document` prints docs/export.schema.json."""

import json
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from engine.game import Author

FORMAT = "narrator-session"
VERSION = 3

Id = Annotated[int, Field(ge=1, lt=2**53)]
Fields = dict[str, Any]
Timestamp = Annotated[
    str,
    AfterValidator(lambda at: datetime.fromisoformat(at).isoformat()),
    Field(json_schema_extra={"format": "date-time"}),
]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True, defer_build=True)


class TurnRow(Shape):
    """One accepted line. Turns form a tree, and are listed in the order they were played."""

    id: Id
    """Its place in the list, from 1."""
    parent: Id | None
    """The turn that it follows; null for the opening."""
    chapter: Id
    """Which job or mission it belongs to."""
    at: Timestamp
    """When it was played."""
    events: list[Fields]
    """What happened, as the player saw it. Each has a `type`, and fields that depend on the game."""
    owed: bool
    """Whether its narration was cut off, and is still to be told."""
    passage: Id | None
    """The text that was chosen to tell it."""
    visited: Id | None
    """The child that /redo goes to."""


class TextRow(Shape):
    """Story words. The key `_line` is what the player typed, and `_passage` a telling of the turn."""

    id: Id
    turn: Id
    chapter: Id
    key: str
    words: str
    author: Author


class HiddenEvent(Shape):
    shown: bool
    """Whether the turn lists this event. If it does, `fields` are laid over those listed."""
    fields: Fields


class HiddenTurn(Shape):
    chance: Fields
    """How far each stream of luck had run."""
    events: list[HiddenEvent]


class Sealed(Shape):
    """What would spoil the game."""

    seed: int
    settings: Fields
    """The other settings, which may hold words not yet told."""
    turns: list[HiddenTurn]
    """One for each turn, in the same order."""
    texts: list[TextRow]
    """Table entries, some of them not yet told, and the requests sent to a model."""


class Document(Shape):
    """A narrator session, with all its branches."""

    format: Literal["narrator-session"]
    version: Literal[1, 2, 3]
    """Versions 2 and 3 add kinds of event."""
    name: str
    game: str
    settings: Fields
    """What belongs to the whole session and does not rewind, such as its options."""
    head: Id
    """The turn that the session points at. The story is the path from the opening to here."""
    turns: Annotated[list[TurnRow], Field(min_length=1)]
    texts: list[TextRow]
    sealed: Annotated[str, Field(json_schema_extra={"contentEncoding": "base64"})]
    """The seed and all that is hidden from the player: JSON in base64. It guards against spoilers, not attackers."""


def schema() -> str:
    outer, inner = Document.model_json_schema(), Sealed.model_json_schema()
    outer["$defs"] |= inner.pop("$defs") | {"Sealed": inner}
    outer["properties"]["sealed"] |= {
        "contentMediaType": "application/json",
        "contentSchema": {"$ref": "#/$defs/Sealed"},
    }
    return json.dumps({"$schema": "https://json-schema.org/draft/2020-12/schema"} | outer, indent=2) + "\n"


if __name__ == "__main__":
    print(schema(), end="")
