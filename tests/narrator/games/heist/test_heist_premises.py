"""Reading a premise with no model, and telling the job straight."""

import pytest

from engine.chance import Chance
from narrator.games.heist.scenarios import from_premise
from narrator.games.heist.tables import stock_crew, straight
from tests.driving import replies, run


@pytest.mark.parametrize(
    ("premise", "place", "target", "opposition"),
    [
        ("steal the tapes from a studio owned by Phil Garrity", "the studio", "the tapes", "Phil Garrity"),
        ("smuggle Dr. Lena Hart out of 1960s Prague", "Prague", "Dr. Lena Hart", ""),
        ("steal a chess set from Area 51", "Area 51", "the chess set", ""),
        ("steal an ivory carving from a barn", "the barn", "the ivory carving", ""),
        ("steal the only hard drive in a lab", "the lab", "the only hard drive", ""),
        ("A queen has a boy's hat. Get it from her court", "the queen's court", "the boy's hat", "the queen"),
        ("empty the safe of a bingo hall", "the bingo hall", "the contents of the safe", ""),
        ("rob a stagecoach carrying the mine payroll", "the stagecoach", "the mine payroll", ""),
        ("swap a forged Vermeer at Lady Ash's manor", "Lady Ash's manor", "the real Vermeer", "Lady Ash"),
        ("con a baron out of his prize bull", "the baron's property", "the prize bull", "the baron"),
        ("My sister Odette is held in a compound in Utah. Get her out.", "the compound", "Odette", ""),
        ("The Baroness keeps a ruby on her yacht", "the Baroness's yacht", "the ruby", "the Baroness"),
        ("free an orca from a park, with help from a trainer named Jess", "the park", "the orca", ""),
    ],
)
def test_the_place_the_prize_and_who_has_it_are_picked_out(premise, place, target, opposition):
    scenario, _ = from_premise(premise)
    assert (scenario.place, scenario.target, scenario.opposition) == (place, target, opposition)


@pytest.mark.parametrize(
    ("premise", "kits"),
    [
        pytest.param("rob a post office", ("office",), id="an office has no officers"),
        pytest.param("steal a death mask from a tomb", ("tomb",), id="the prize is no occasion"),
        pytest.param("steal a tiara from a ski resort", ("ski-lodge",), id="the longer name wins"),
        pytest.param("steal a sword from a Viking ship", ("sailing-ship",), id="the era picks the kit"),
        pytest.param("steal a scroll from a bank in ancient Rome", (), id="no time lock in Rome"),
        pytest.param("take the black box from a sunken airliner", (), id="no cabin service in a wreck"),
        pytest.param("break Tommy out of Alcatraz", ("rescue", "prison"), id="a rescue"),
        pytest.param("disable the alarm and steal a cup", (), id="the theft is the job"),
    ],
)
def test_only_kits_that_fit_are_used(premise, kits):
    assert from_premise(premise)[0].like == kits


def test_a_country_is_nobody_to_meet():
    scenario, _ = from_premise("steal a mask in ancient Egypt from Lord Vane and his bodyguard Irina")
    assert [person.name for person in scenario.people] == ["Irina"]


def logs(home, *flags):
    assert run("auto", "heist", "--count", 3, "--seed", 1, "--out", home / "logs", *flags).exit_code == 0
    return [path.read_text(encoding="utf-8") for path in sorted((home / "logs").glob("0*.md"))]


@pytest.mark.parametrize(
    ("premise", "kit"), [("sabotage the ovens at a factory", "sabotage"), ("plant a gun in a hotel", "planting")]
)
def test_what_is_wrecked_or_left_is_not_carried_off(home, premise, kit):
    way_out = straight().kits[kit].way_out
    assert "{target}" not in way_out.quiet + way_out.alarmed
    told = " ".join(logs(home, "--premise", premise))
    assert way_out.quiet in told or way_out.alarmed in told
    assert straight().kits[kit].payoff.partition("{")[0] in told
    assert "{" not in told


def test_any_jumble_of_words_is_a_premise():
    chance = Chance(1)
    words = "steal rob the of 's Mr. from and , ( it named Wren guard his bank plant con out by has 1890 :".split()  # noqa: SIM905
    for _ in range(200):
        scenario, _ = from_premise(" ".join(chance.sample(words, 1 + chance.below(7))))
        assert scenario.title


def test_a_straight_crew_makes_no_jokes(home):
    plain = {deed for aspect in straight().tables.crew.aspects for deed in aspect.deeds}
    comic = {deed for each in stock_crew().aspects for deeds in (each.deeds, *each.against.values()) for deed in deeds}
    told = " ".join(logs(home, "--tone", "less whimsy"))
    assert any(deed in told for deed in plain)
    assert [deed for deed in comic - plain if deed in told and not any(deed in each for each in plain)] == []


def test_improv_in_a_job_of_the_past_has_no_cameras():
    flags = ("--quick", "--seed", 1, "--premise", "steal a sword from a Viking longhouse")
    told = str(replies("play", "heist", *flags, lines=["/improv cost: baking a cake"] * 6))
    assert "baking a cake" in told
    assert "camera" not in told
