"""What a premise leaves in doubt is not filled in, and what it states is not contradicted."""

import msgspec
import pytest

from narrator.games.heist.nouns import Table
from narrator.games.heist.scenarios import from_premise


@pytest.mark.parametrize(
    ("premise", "place", "target", "opposition"),
    [
        ("The Countess has my letters and will read them at Tuesday's ball", "", "your letters", "the Countess"),
        ("take the list from santa", "", "the list", "Santa"),
        ("steal a hen from Wibbleton", "the grounds of Wibbleton", "the hen", ""),
        ("the last tea plant on earth, guarded by a warlord", "", "the last tea plant", "the warlord"),
        ("rob Fort Knox with a hot air balloon", "Fort Knox", "", ""),
        ("rob the Vatican during the conclave", "the Vatican", "", ""),
        ("get a recipe from Aunt Carol at Thanksgiving", "", "the recipe", "Aunt Carol"),
        ("steal a baton during Mahler's Ninth", "", "the baton", ""),
        ("rob a circus, the strongman is our inside guy", "the circus", "", ""),
        ("steal fire from the gods", "", "the fire", "the wariest god"),
        ("steal willy wonkas hat innit", "", "the hat", "Willy Wonka"),
        ("steal the Koh-i-Noor", "", "the Koh-i-Noor", ""),
        ("steal a pen from a bedroom", "the bedroom", "the pen", ""),
    ],
)
def test_no_word_is_given_the_wrong_role(premise, place, target, opposition):
    scenario, _ = from_premise(premise)
    assert (scenario.place, scenario.target, scenario.opposition) == (place, target, opposition)


@pytest.mark.parametrize(
    "premise",
    [
        "rob a liner while it is sinking",
        "rob a hotel that is on fire",
        "rob a castle under siege",
        "rob a casino during the eclipse",
        "steal a mask before the priests seal the tomb",
        "rob a museum using trained bees",
    ],
)
def test_a_remark_that_is_not_understood_bars_the_places_kit(premise):
    assert from_premise(premise)[0].like == ()


def test_an_occasion_with_a_kit_is_understood():
    assert from_premise("rob a hotel during a wedding")[0].like == ("hotel", "wedding")


@pytest.mark.parametrize(
    ("premise", "name"),
    [("rob a bank by tunnel", "the way in from below"), ("rob a casino dressed as nuns", "the test of your disguise")],
)
def test_a_stated_way_in_is_the_first_obstacle(premise, name):
    scenario, _ = from_premise(premise)
    assert ([each.name for each in scenario.obstacles], scenario.like) == ([name], ())


@pytest.mark.parametrize(
    ("premise", "kits"),
    [
        ("steal the moon", ("vast",)),
        ("steal a piano from a hotel", ("unwieldy", "hotel")),
        ("steal two tons of gold from a hotel", ("unwieldy", "hotel")),
        ("steal a ruby from a hotel", ("hotel",)),
    ],
)
def test_only_a_prize_that_is_known_to_be_small_leaves_with_the_luggage(premise, kits):
    assert from_premise(premise)[0].like == kits


@pytest.mark.parametrize("premise", ["A crew of pensioners tunnels into a vault", "rob a bank, but we must be quiet"])
def test_a_crew_is_never_one_thief(premise):
    assert from_premise(premise)[0].crew > 1


def test_a_broken_rewording_is_refused_when_it_is_read():
    with pytest.raises(msgspec.ValidationError, match="rewording"):
        msgspec.convert({"words": {}, "rewordings": {"(": ""}, "ways_in": []}, Table)
