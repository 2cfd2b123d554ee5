"""The shape of the content tables. docs/lacuna-tables.md says how to write one."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from engine.game import MAX_CREW, Value
from engine.lacuna.agent import Sheet, Talent, Technique

Lead = Literal["who", "where", "secret"]
Perk = Literal["calm", "gear", "shortcut"]
Cost = Literal["fright", "delay", "static", "harm"]
Lines = Annotated[tuple[str, ...], Field(min_length=1)]


class Entry(Value):
    id: str


class WayEntry(Value):
    label: str
    tags: tuple[str, ...]
    talent: Talent
    lead: Lead | None = None
    perk: Perk | None = None
    cost: Cost
    success: str
    failure: str


class SceneEntry(Entry):
    name: str
    quiet: bool = False
    text: str
    technique: Technique
    bypass: str  # Getting past with that technique.
    ways: Annotated[tuple[WayEntry, ...], Field(min_length=2)]


class Hideout(Entry):
    name: str
    clues: Lines  # Each rules it out.
    empty: str
    lair: str


class Zone(Value):
    name: str
    arrival: Lines
    hideouts: Annotated[tuple[Hideout, ...], Field(min_length=1)]
    scenes: Annotated[tuple[SceneEntry, ...], Field(min_length=2)]


class Personality(Entry):
    name: str
    about: str
    innocent: str
    unmasked: str
    weakness: str
    force_success: str
    force_failure: str
    instinct_success: str
    instinct_failure: str
    sent: str


class Mark(Entry):
    name: str
    clues: Lines  # Each says that the Hostile Personality has it.


class Case(Entry):
    title: str
    briefing: str
    solved: str
    unsolved: str


class Secret(Entry):
    text: str


class Anywhere(Value):
    strange: Annotated[tuple[SceneEntry, ...], Field(min_length=1)]
    spidermen: Annotated[tuple[SceneEntry, ...], Field(min_length=1)]
    exits: Annotated[tuple[SceneEntry, ...], Field(min_length=1)]


class Personalities(Value):
    personalities: Annotated[tuple[Personality, ...], Field(min_length=4)]


class Mysteries(Value):
    marks: Annotated[tuple[Mark, ...], Field(min_length=4)]
    cases: Annotated[tuple[Case, ...], Field(min_length=1)]
    secrets: Annotated[tuple[Secret, ...], Field(min_length=1)]


class Connecting(Value):
    lines: dict[str, Lines]


class Agents(Value):
    # One more than the largest team, so that a replacement is always to be had.
    agents: Annotated[tuple[Sheet, ...], Field(min_length=MAX_CREW + 1)]
    talent_tags: dict[Talent, tuple[str, ...]]
    technique_tags: dict[Technique, tuple[str, ...]]
    move_tags: dict[str, tuple[str, ...]]


class Tables(Anywhere, Personalities, Mysteries, Connecting, Agents):
    """Each base is the shape of one file."""

    zones: Annotated[dict[str, Zone], Field(min_length=5)]

    @cached_property
    def scenes(self) -> tuple[SceneEntry, ...]:
        zoned = (scene for zone in self.zones.values() for scene in zone.scenes)
        return (*zoned, *self.strange, *self.spidermen, *self.exits)

    @cached_property
    def hideouts(self) -> tuple[Hideout, ...]:
        return tuple(hideout for zone in self.zones.values() for hideout in zone.hideouts)


E = TypeVar("E", bound=Entry)


def find(entries: Iterable[E], wanted: str) -> E | None:
    """None when a save names an entry that has since left the tables."""
    return next((entry for entry in entries if entry.id == wanted), None)
