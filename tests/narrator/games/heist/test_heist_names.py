"""Whoever and whatever a premise names has a part in its job."""

import pytest

from engine.chance import Chance
from engine.heist.scenario import Scenario
from narrator.games.heist.creation import opening
from narrator.games.heist.scenarios import from_premise
from narrator.kit.creation import Setup


@pytest.mark.parametrize(
    ("premise", "aliases"),
    [
        ("Ines and Bram have one night to get a watch out of a bank", ("Ines", "Bram")),
        ("Two rival thieves, Jun and Mateo, are hired to steal a painting", ("Jun", "Mateo")),
        ("Me and Priya steal a film", ("Priya",)),
        ("Odile must rob a bank", ("Odile",)),
        ("Help Maria steal a violin", ("Maria",)),
        ("Quietly steal a ruby", ()),
        ("Vikings rob a bank", ()),
        ("Lady Ash wants us to steal a ruby", ()),
        ("Naples, two nuns rob a bank", ()),
    ],
)
def test_named_thieves_are_picked_out(premise, aliases):
    assert from_premise(premise)[0].aliases == aliases


@pytest.mark.parametrize(("any_size", "aliases"), [(True, ["Ines", "Bram"]), (False, ["Ines"])])
def test_they_are_the_ready_made_crew_unless_its_size_is_given(any_size, aliases):
    setup = Setup(crew=1, scenario=Scenario("A Job", aliases=("Ines", "Bram")), any_size=any_size)
    assert [each.alias for each in opening(setup, Chance(1), None).crew] == aliases


def test_a_scenarios_aliases_are_made_fit_for_commands():
    setup = Setup(crew=3, scenario=Scenario("A Job", aliases=("Jo:", "jo", "")))
    aliases = [each.alias for each in opening(setup, Chance(1), None).crew]
    assert (aliases[0], len(set(map(str.casefold, aliases)))) == ("Jo", 3)


@pytest.mark.parametrize(
    ("premise", "place", "target", "opposition"),
    [
        ("Rob Bugsy Malone", "", "", "Bugsy Malone"),
        ("Relieve Lady Ash of her pearls at a country house", "the country house", "the pearls", "Lady Ash"),
        (
            "prize marrow from the county fair, Edna has won 9 years running",
            "the county fair",
            "the prize marrow",
            "Edna",
        ),
        (
            "the black box from a sunken ship, Russians are already there",
            "the sunken ship",
            "the black box",
            "the leader of the Russians",
        ),
        ("fort knox", "Fort Knox", "", ""),
        ("crypto bro's wallet at burning man", "Burning Man", "the wallet", "the crypto bro"),
        ("steal Captain Roe's map", "", "the map", "Captain Roe"),
        ("steal Napoleon's hat", "", "Napoleon's hat", ""),
        ("steal a ruby in Lisbon", "the building in Lisbon", "the ruby", ""),
        ("rob the gold train", "the gold train", "the gold", ""),
    ],
)
def test_no_stand_in_is_used_for_what_is_named(premise, place, target, opposition):
    scenario, _ = from_premise(premise)
    assert (scenario.place, scenario.target, scenario.opposition) == (place, target, opposition)
    assert "errand" not in scenario.like


def test_a_safe_that_is_named_has_to_be_opened():
    assert from_premise("a ledger, kept in the harbourmaster's safe")[0].guard.name == "the safe"


def test_anybody_else_who_is_named_can_be_met():
    assert [each.name for each in from_premise("rob a casino before Batista flees")[0].people] == ["Batista"]
