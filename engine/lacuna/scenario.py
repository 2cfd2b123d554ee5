"""A case in somebody's own words. The tables fill whatever it leaves out, and the engine makes the evidence."""

from typing import Annotated
from zlib import crc32

from engine.era import Era
from engine.lacuna import house
from engine.values import Authored, Limits

# Four marks make six different pairs.
MAX_SUSPECTS = 6
MAX_PLACES = 8
MAX_SCENES = 20
MAX_NAME = 80

Name = Annotated[str, Limits(min_length=1, max_length=MAX_NAME)]
Phrase = Annotated[str, Limits(max_length=MAX_NAME)]
Words = Annotated[str, Limits(max_length=1000)]


class Named(Authored, omit_defaults=True):
    name: Name
    about: Words = ""


class OwnSuspect(Named):
    meeting: Words = ""
    hides: Words = ""  # Something harmless, which comes out with their haunts.


class OwnScene(Authored, omit_defaults=True):
    name: Name
    text: Annotated[str, Limits(min_length=1, max_length=1000)]
    # The labels of its ways: by Athletics, by Communication and by Investigation.
    effort: Phrase = ""
    ask: Phrase = ""
    search: Phrase = ""
    success: Words = ""
    failure: Words = ""


class Scenario(Authored, omit_defaults=True):
    title: Name
    briefing: Words = ""
    place: Phrase = ""
    quarry: Phrase = ""  # What the Hostile Personality is known as.
    incident: Annotated[str, Limits(max_length=200)] = ""  # It follows "when".
    trouble: Phrase = ""  # What it is all about, as in "the theft of the bell". Scenes and suspects speak of it.
    # A suspect's name and a place's. The seed picks one that is left out.
    hostile: Phrase = ""
    lair: Phrase = ""
    shortlist: Annotated[int, Limits(ge=0, le=MAX_SUSPECTS)] = 0  # The seed picks among so many of the first suspects.
    secret: Words = ""
    solved: Words = ""
    unsolved: Words = ""
    venues: Annotated[tuple[Name, ...], Limits(max_length=house.VENUES)] = ()
    like: Annotated[tuple[Name, ...], Limits(max_length=2)] = ()
    site: OwnScene | None = None
    suspects: Annotated[tuple[OwnSuspect, ...], Limits(max_length=MAX_SUSPECTS)] = ()
    places: Annotated[tuple[Named, ...], Limits(max_length=MAX_PLACES)] = ()
    scenes: Annotated[tuple[OwnScene, ...], Limits(max_length=MAX_SCENES)] = ()
    strikes: Annotated[tuple[OwnScene, ...], Limits(max_length=MAX_SCENES)] = ()


class Kit(Authored, kw_only=True):
    """Entries for one kind of place."""

    tags: str
    era: Era | None = None
    timeless: bool = False  # It has nothing from the age of engines.
    suits: str = ""  # The unusual worlds that it holds in, as narrator.story.settings names them.
    dated: bool = False  # It would be out of place in the future.
    arrival: Words = ""
    venues: tuple[Name, ...] = ()
    suspects: tuple[OwnSuspect, ...] = ()
    places: tuple[Named, ...] = ()
    scenes: tuple[OwnScene, ...] = ()


def case_id(scenario: Scenario) -> str:
    """Players are shown it, and a campaign remembers it."""
    return f"own-{crc32(scenario.title.encode()):08x}"


def number_of(name: str, choices: tuple[Named, ...]) -> int:
    """From 1; 0 if it is none of them."""
    return next((n for n, each in enumerate(choices, 1) if each.name.casefold() == name.casefold()), 0)
