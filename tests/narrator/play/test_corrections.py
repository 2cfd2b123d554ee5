import json

import pytest

from narrator.base.settings import Endpoint
from narrator.kit.correction import Correction
from narrator.story.model import ModelTeller
from tests.driving import new_session
from tests.narrator.play.sentences.test_sentences import at
from tests.narrator.play.test_hearing import Evening

PLAN = "the plan is to get past the weighing booth with a flask of tea"


def cased():
    say = Evening(new_session("heist"))
    say(*["/legwork"] * 4)
    return say


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("oh that's only 50%. the notice then", "the notice", ""),
        ("not him the dentist", "the dentist", "him"),
        ("swap the rope for the ladder, it's quieter", "the ladder", "the rope"),
        ("don't go there just ask Control", "ask Control", "go there"),
    ],
)
def test_a_wish_is_parted_from_refusals_and_reasons(text, wanted, unwanted):
    said = Correction(text)
    assert (said.wanted, said.unwanted) == (wanted, unwanted)


@pytest.mark.parametrize(("text", "dice"), [("five is a lot, so make it four", 4), ("one die fewer", 4), ("8%? no", 0)])
def test_the_pool_is_the_last_that_is_wanted(text, dice):
    assert Correction(text).pool(5) == dice


def test_a_detail_joins_the_telling_and_changes_nothing_else():
    say = Evening(at("heist"))
    say("In my uniform I punch Judd")
    move = say.proposal
    assert "I punch Judd, whistling the whole time" in say("whistling the whole time")
    assert say.proposal == move


def test_whoever_stands_down_may_be_named_first():
    say = Evening(at("heist"))
    say("In my uniform I punch Judd", "Wren has done enough, give it to Fuse and the axe")
    assert say.proposal.startswith("/task 3 as Fuse")


def test_what_is_not_understood_keeps_the_move_but_enter_does_not_play_it():
    say = Evening(at("heist"))
    before = say.session.head
    assert "still waits" in say("In my uniform I punch Judd", "no no, the thingy")
    say("")
    assert say.session.head is before


def test_a_new_wish_may_follow_a_withdrawal():
    say = cased()
    say("I watch the guards", "scratch that, three's enough, start the job")
    assert say.proposal == "/go"


def test_legwork_keeps_its_telling():
    say = Evening(new_session("heist"))
    assert "I chat up the engineer at the market" in say(
        "I chat up the chef at the market", "the engineer, not the chef"
    )


def test_the_aim_outlasts_a_change_of_errand():
    say = Evening(new_session("lacuna"))
    say("I visit Miss Tace", "I only wanted to ask Control about her, not go there")
    assert say.proposal == "/control 1"


def test_a_move_that_played_at_once_is_taken_back():
    say = cased()
    say("start the run")
    assert say.session.state.phase == "run"
    say("hang on, not yet")
    assert say.session.state.phase == "plan"


@pytest.mark.parametrize(
    ("line", "kept", "gone"),
    [
        ("make it a bottle of brandy", "booth with a bottle of brandy", "tea"),
        ("scrap that", "No plans yet", "tea"),
        ("actually keep the edge", "a flask of tea", "No plans"),
        ("I watch the guards", "the weighing booth with a flask of tea", "guards"),
    ],
)
def test_a_plan_can_be_corrected(line, kept, gone):
    say = cased()
    say(PLAN, line, "no")
    shown = say("/plan")
    assert kept in shown
    assert gone not in shown


def test_an_edge_on_offer_can_be_moved():
    say = cased()
    say(PLAN, "no, put the edge on the jackpot machine instead")
    assert say.proposal == "/plan 3"


def test_a_plan_that_sounds_like_a_regret_is_still_noted():
    assert "Plan noted" in Evening(new_session("lacuna"))("not accusing anyone til ive seen all their feet")


def test_a_count_is_not_lost_to_a_models_restating(model):
    say = Evening(at("heist"))
    say("In my uniform, with my maps and my lockpicks, I punch Judd")
    say.session.model = ModelTeller(Endpoint(model.url, "stub", style="free"))
    model.default = json.dumps({"heard": "correction", "reply": "I punch Judd", "to": "", "avoid": ""})
    say("make it 2 cards, I want to keep the suspicion down")
    assert say.proposal.endswith("draw 2")
