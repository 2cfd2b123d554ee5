"""The shape of the straight tables, which have no jokes and suit any place. A scenario is told from them."""

from collections.abc import Mapping
from typing import Annotated

from engine.lacuna import house
from engine.lacuna.scenario import Kit, OwnScene, Scenario
from engine.lacuna.tables import Deed, Hideout, Mark, Perk, Personality, Search, Secret, Voice
from engine.values import Authored, Limits, Lines, Some


class Troubled(Authored):
    """For a scenario that names its trouble, which {trouble} stands for."""

    unnamed: str  # The trouble of a premise that could not be read.
    site: str
    spot: str  # It ends the first scene, and has no slots.
    abouts: Lines  # Each follows what is known of a suspect.
    meetings: Lines
    ties: Lines  # Each follows a kit's scene.
    scenes: Some[OwnScene]


class Anywhere(Authored):
    case: Scenario  # Words for whatever a scenario leaves out.
    arrival: str
    sealed: str  # What is learnt in play of a scenario's secret.
    site: OwnScene
    hideout: Hideout
    searches: Some[Search]
    interview: tuple[Deed, Deed, Deed, Deed]
    control: dict[Perk, str]  # The label of a scene's Access way.
    marks: Annotated[tuple[Mark, ...], Limits(min_length=house.MARKS)]
    sightings: dict[str, str]
    secrets: Some[Secret]
    personalities: Some[Personality]
    voices: Some[Voice]
    strange: Some[OwnScene]
    spidermen: Some[OwnScene]
    strikes: Some[OwnScene]
    exits: Some[OwnScene]
    kit: Kit
    troubled: Troubled

    def __post_init__(self) -> None:
        kit = self.kit
        if len(kit.suspects) < house.SUSPECTS or len(kit.places) < house.PLACES or len(kit.venues) < house.VENUES:
            raise ValueError("kit must fill a whole case: 4 suspects, 5 places and 4 venues")
        if not kit.scenes or len(self.control) < 3:
            raise ValueError("kit needs a scene, and control needs calm, gear and shortcut")


class Cases(Authored):
    cases: Some[Scenario]


class Straight:
    """It is no Value, so that what is staged from it can be cached by its identity."""

    def __init__(
        self, anywhere: Anywhere, lines: dict[str, Lines], kits: Mapping[str, Kit], cases: tuple[Scenario, ...]
    ) -> None:
        self.anywhere, self.lines, self.kits, self.cases = anywhere, lines, kits, cases

    def kits_of(self, scenario: Scenario) -> dict[str, Kit]:
        return {name: self.kits[name] for name in scenario.like if name in self.kits}
