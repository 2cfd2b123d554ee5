"""Staff, doors and human bodies are assumed only when a premise gives grounds for them."""

import re

import pytest

from engine.chance import Chance
from engine.heist.scenario import Scenario
from engine.heist.staging import tables_for
from narrator.games.heist.creation import ready_made
from narrator.games.heist.scenarios import completed, from_premise
from narrator.games.heist.tables import straight, tables
from narrator.kit.creation import Setup

ASSUMED = (
    r"(?i)\b(?:\w+room|door|wall|floor|lock|key|gate|wire|footprint|hand|feet|leg|shoulder|finger|lung|breath\w*"
    r"|sleeve|coat|tool|note|sketch|gossip|description|m[ae]n|wom[ae]n|people|somebody|he|she)s?\b"
)


def staged(premise):
    return tables_for(tables(), from_premise(premise)[0], straight=True)


def test_what_is_told_of_anything_assumes_no_building_and_no_body():
    plain = straight()
    lines = [line for name, pool in plain.tables.lines.items() if not name.startswith("old_") for line in pool]
    told = repr((plain.universal, plain.any_body, plain.tables.unwritten, lines))
    assert re.findall(ASSUMED, re.sub(r"tags=\(.*?\)|in hand|close at hand|[Ss]omebody in need", "", told)) == []


@pytest.mark.parametrize(
    ("premise", "fallback"),
    [
        ("rob a warehouse", "plain"),
        ("Four nuns rob the mint", "plain"),
        ("steal a parrot from a warehouse", "plain"),
        ("steal a ruby", "plain"),
        ("steal a ruby from a workshop", "plain"),
        ("steal a ruby from Versailles in 1780", "plain"),
        ("steal a ruby in the forest", "universal"),
        ("steal a ruby from my aunt", "universal"),
        ("steal a ruby from a private jet", "universal"),
        ("rob a stagecoach", "universal"),
        ("rob a warehouse full of zombies", "universal"),
        ("rob a burning warehouse", "universal"),
        ("rob a museum where time has stopped", "universal"),
        ("rob a museum that closed down long ago", "universal"),
        ("rob an unmanned factory", "universal"),
        ("rob a warehouse on Mars", "universal"),
        ("Three wibbles rob a warehouse", "universal"),
    ],
)
def test_staff_and_locks_need_room_and_nothing_strange(premise, fallback):
    assert staged(premise).anywhere.name == fallback


def test_a_scenario_file_keeps_its_entries():
    assert tables_for(tables(), completed(Scenario("A Job")), straight=True).anywhere.name == "plain"


@pytest.mark.parametrize("premise", ["cavemen steal a wheel", "ghosts rob a hotel", "a cat steals a tuna"])
def test_odd_thieves_get_no_places_kit_and_only_what_any_body_could_have(premise):
    scenario, _ = from_premise(premise)
    crew = ready_made(Setup(scenario=scenario), 4, Chance(1))
    assert "hotel" not in scenario.like
    assert {each.text for one in crew for each in one.aspects} <= {each.text for each in straight().any_body}


@pytest.mark.parametrize(
    ("premise", "number"),
    [
        ("a cat stealing a tuna", 1),
        ("I need the ledger", 1),
        ("my crew and I need the ledger", 3),
        ("Three spies, one embassy, a microfilm", 3),
        ("Three grandmas knock over a bank", 3),
    ],
)
def test_the_thieves_are_counted(premise, number):
    assert from_premise(premise)[0].crew == number


@pytest.mark.parametrize(
    ("premise", "place", "target"),
    [
        ("golden toilet lol", "", "the golden toilet"),
        ("steal a ring from a toilet", "the toilet", "the ring"),
        ("steal an egg from a private jet mid-flight", "the private jet", "the egg"),
        ("rob a bank and get out on skis", "the bank", ""),
        ("a tuba from a mall full of zombies", "the mall", "the tuba"),
        ("finagle the diamond", "", "the diamond"),
        ("steal a cup from the king's menagerie", "the king's menagerie", "the cup"),
    ],
)
def test_a_thing_is_no_place_and_a_known_prize_is_taken(premise, place, target):
    scenario, _ = from_premise(premise)
    assert (scenario.place, scenario.target, "errand" in scenario.like) == (place, target, False)


def test_beasts_that_are_in_the_way_are_the_opposition_and_an_obstacle():
    scenario, _ = from_premise("steal insulin from a mall full of zombies")
    assert (scenario.opposition, scenario.obstacles[0].name) == ("the wariest zombie", "the zombies")


@pytest.mark.parametrize("means", ["piece by piece", "one bolt at a time", "and get out on skis"])
def test_a_stated_means_of_leaving_is_not_replaced(means):
    scenario, _ = from_premise(f"steal a truck from a museum, {means}")
    assert (scenario.way_out.name, scenario.like) == ("the getaway", ())


def test_no_watch_is_kept_on_what_the_crew_is_carrying():
    job = staged("put the necklace back").job("scenario")
    assert "watch on {target}" not in repr(job.consequences)


def test_whoever_is_rescued_need_not_read_or_talk():
    assert re.findall(r"(?i)message|thank|\btell|\bwarn", repr(straight().kits["rescue"])) == []
