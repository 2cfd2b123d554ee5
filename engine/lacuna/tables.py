"""The shape of the content tables. docs/lacuna-tables.md says how to write one."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

from engine.game import MAX_CREW
from engine.lacuna.agent import Sheet, Talent, Technique
from engine.values import Authored, Limits, Lines, Some, Value

# The last three are about whoever or whatever is being visited.
Lead = Literal["who", "where", "secret", "account", "haunts", "place"]
Perk = Literal["calm", "gear", "shortcut"]
Cost = Literal["fright", "delay", "static", "harm"]
STRANGER = "stranger-"  # With a number, the id of somebody whom the tables make up from parts.


class Entry(Authored):
    id: str


class WayEntry(Authored, kw_only=True):
    label: str
    tags: tuple[str, ...]
    talent: Talent
    lead: Lead | None = None
    perk: Perk | None = None
    cost: Cost
    success: str
    failure: str


class SceneEntry(Entry, kw_only=True):
    name: str
    quiet: bool = False
    text: str
    technique: Technique
    bypass: str  # Getting past with that technique.
    ways: Annotated[tuple[WayEntry, ...], Limits(min_length=2)]


class Hideout(Entry):
    name: str
    clues: Lines  # Each rules it out.
    empty: str
    lair: str


class Zone(Authored):
    name: str
    arrival: Lines
    hideouts: Some[Hideout]
    scenes: Annotated[tuple[SceneEntry, ...], Limits(min_length=2)]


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
    excuse: str = "Yes, that is so, and always has been. It proves nothing."  # From any suspect who has it.


class Case(Entry):
    title: str
    briefing: str
    solved: str
    unsolved: str


class Secret(Entry):
    text: str


class Deed(Authored):
    label: str
    success: str = ""
    tags: tuple[str, ...] = ()
    talent: Talent | None = None


class Search(Entry, kw_only=True):
    """The scene at a hiding place, by the hideout's id."""

    text: str
    technique: Technique = "thief"
    force: Deed
    instinct: Deed
    access: Deed


class Site(Search, kw_only=True):
    """Where a case's incident happened, by the case's id."""

    name: str
    zone: str = ""
    incident: str  # It follows "when".


class Voice(Entry):
    """A suspect under questioning, by the personality's id. Guilty or innocent, they say the same."""

    meeting: str
    tells: str
    evades: str
    hides: str


class Venue(Entry):
    name: str


class Arc(Entry):
    """How a secret goes on, by its id: a step for each later mission."""

    then: Annotated[tuple[str, ...], Limits(min_length=2, max_length=4)]
    ending: str


class Strangers(Authored):
    names: Lines
    titles: Lines
    trades: Lines
    lines: Personality


class Incidents(Authored):
    spare_sites: Annotated[tuple[Site, ...], Limits(min_length=2)]
    sites: tuple[Site, ...] = ()


class Searches(Authored):
    any_search: Search
    searches: tuple[Search, ...] = ()


class Voices(Authored):
    interview: tuple[Deed, Deed, Deed, Deed]
    sightings: dict[str, str]  # By the mark's id.
    venues: Annotated[tuple[Venue, ...], Limits(min_length=4)]
    spare_voices: Some[Voice]
    voices: tuple[Voice, ...]
    strangers: Strangers


class Strikes(Authored):
    strikes: Some[SceneEntry]


class Arcs(Authored):
    any_arc: Arc
    arcs: tuple[Arc, ...] = ()


class Anywhere(Authored):
    strange: Some[SceneEntry]
    spidermen: Some[SceneEntry]
    exits: Some[SceneEntry]


class Personalities(Authored):
    personalities: Annotated[tuple[Personality, ...], Limits(min_length=4)]


class Mysteries(Authored):
    marks: Annotated[tuple[Mark, ...], Limits(min_length=4)]
    cases: Some[Case]
    secrets: Some[Secret]


class Connecting(Authored):
    lines: dict[str, Lines]


class Agents(Authored):
    # One more than the largest team, so that a replacement is always to be had.
    agents: Annotated[tuple[Sheet, ...], Limits(min_length=MAX_CREW + 1)]
    talent_tags: dict[Talent, tuple[str, ...]]
    technique_tags: dict[Technique, tuple[str, ...]]
    move_tags: dict[str, tuple[str, ...]]


class Tables(Value, dict=True):
    """The fields of each file above, side by side."""

    zones: dict[str, Zone]
    strange: tuple[SceneEntry, ...]
    spidermen: tuple[SceneEntry, ...]
    exits: tuple[SceneEntry, ...]
    personalities: tuple[Personality, ...]
    marks: tuple[Mark, ...]
    cases: tuple[Case, ...]
    secrets: tuple[Secret, ...]
    lines: dict[str, Lines]
    agents: tuple[Sheet, ...]
    talent_tags: dict[Talent, tuple[str, ...]]
    technique_tags: dict[Technique, tuple[str, ...]]
    move_tags: dict[str, tuple[str, ...]]
    sites: tuple[Site, ...]
    spare_sites: tuple[Site, ...]
    any_search: Search
    searches: tuple[Search, ...]
    interview: tuple[Deed, Deed, Deed, Deed]
    sightings: dict[str, str]
    venues: tuple[Venue, ...]
    spare_voices: tuple[Voice, ...]
    voices: tuple[Voice, ...]
    strangers: Strangers
    strikes: tuple[SceneEntry, ...]
    any_arc: Arc
    arcs: tuple[Arc, ...]
    straight: Callable[[], Any]  # Gives a straight.Straight, which most games never read.

    def arc(self, secret: str) -> Arc:
        return find(self.arcs, secret) or self.any_arc

    def person(self, entry: str) -> Personality | None:
        number, parts = entry.removeprefix(STRANGER), self.strangers
        if not (entry.startswith(STRANGER) and number.isdecimal()):
            return find(self.personalities, entry)
        lap, name = divmod(int(number), len(parts.names))
        generation, title = divmod(lap, len(parts.titles))
        whole = f"{parts.titles[(title + name) % len(parts.titles)]} {parts.names[name]}"
        whole += f" {generation + 1}" * bool(generation)
        return parts.lines.but(id=entry, name=whole, about=parts.trades[int(number) % len(parts.trades)])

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
