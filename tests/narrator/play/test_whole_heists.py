"""Faults that only show over several turns of a heist."""

import re

import pytest

from engine.game import Options
from narrator.kit.correction import Correction
from narrator.kit.planned import FORESEEN, as_done
from narrator.play import rulebook
from narrator.play.hearing.corrections import taken_up
from narrator.play.seats import HOST
from narrator.play.world.pockets import pocketed
from tests.driving import new_session
from tests.narrator.play.test_hearing import Evening

HOUSE = re.compile(r"suspicion|\bedges?\b|flashback|swat|\blend|\bquiet|consequence", re.IGNORECASE)
SHOULDER = "I throw my stunt double shoulder into the hatch, in a wig, like an actor"


def yacht(*, run=False, **options):
    """In the way are the chain locker hatch, Chief Engineer Galbraith and two more."""
    say = Evening(new_session("heist", 41, **options))
    say(*["/legwork"] * (3 + options.get("crew", 1)), *["/go"] * run)
    return say


def told(say):
    """All that is shown and told as Enter is pressed through the waiting task."""
    said = [say("")]
    while say.session.state.phase == "task" or say.answer.outputs[-1].wants == "telling":
        said.append(say(""))
    return " ".join(said)


def test_a_move_outlasts_one_talk_and_lapses_at_the_second():
    say = yacht()
    say("I study the deck plans", "/talk Kwame: How are you?")
    assert say.default.startswith("/legwork")
    assert "has lapsed" in say("/look around")
    assert say.default == "/go"
    say("go ahead with the deck plans")
    assert say.answer.proposal.line.endswith("I study the deck plans")


@pytest.mark.parametrize(
    "deed",
    ["I tape a rattle to lure Galbraith off her stool", "I reckon I get past Galbraith by waiting for her tea break"],
)
@pytest.mark.parametrize("waiting", [(), ("I study the deck plans",)])
def test_a_way_to_beat_a_found_obstacle_is_a_plan(waiting, deed):
    said = yacht()(*waiting, deed)
    assert "Plan noted" in said
    assert "quiet cards against Chief Engineer Galbraith" in said


def test_asking_how_to_beat_one_is_still_legwork():
    say = yacht()
    say("I ask around about how to get past Galbraith")
    assert say.proposal.startswith("/legwork")


def test_during_the_run_a_deed_at_an_obstacle_is_no_plan():
    say = yacht(run=True)
    assert "Plan noted" not in say("Rig the level-keeping system so it thinks we're furniture")
    assert say.heard == "action"


def test_as_written_no_answer_has_a_house_rule_on():
    session = yacht(run=True, rules="written").session
    for rule in rulebook.book("heist").rules:
        answer = rulebook.applied(session.game, session.scene, rule)
        assert answer.startswith("This game is played without") or not HOUSE.search(answer), rule.name
    assert set(rulebook._as_written("heist", "rules")) <= {rule.name for rule in rulebook.book("heist").rules}


def test_as_written_neither_do_hints_and_remarks():
    say = yacht(run=True, rules="written")
    assert say("do I get flashbacks?").count("flashback") == 1
    say(SHOULDER)
    said = told(say)
    assert say.session.state.phase == "settle"
    assert not HOUSE.search(said + say("what should I do?") + say("I distract Galbraith with my wig"))
    assert "suspicion" not in rulebook.lesson("heist", Options(rules="written"), "failure")


def test_going_out_to_the_place_starts_the_run():
    say = yacht()
    say("/talk Kwame: How are you?", "Right, I row out to the yacht")
    assert say.proposal == "/go"


@pytest.mark.parametrize(
    "deed", ["{0} strolls past Galbraith, with {1}'s {2}", "With {1}'s {2}, {0} gets past Galbraith"]
)
def test_a_crewmates_aspect_is_their_help(deed):
    say = yacht(run=True, crew=2)
    one, other = say.session.state.crew
    say(deed.format(one.alias, other.alias, other.aspects[0].text) + f", using {one.aspects[0].text}")
    assert f"help {other.alias} 1" in say.table._held(HOST).action.move


@pytest.mark.parametrize(
    ("old", "change", "new"),
    [
        ("I file the bolt with a needle then hit it with my bag", "no needle, just the bag", "I hit it with my bag"),
        ("I open the hatch with a needle", "not the needle, the bag", "I open the hatch with the bag"),
        ("I open the hatch with a needle", "drop the needle", "I open the hatch"),
        ("I open the hatch with a needle", "draw two", "I open the hatch with a needle"),
    ],
)
def test_what_is_withdrawn_is_not_told(old, change, new):
    assert Correction(change, old).taken_from(old) == new


def test_a_withdrawn_means_leaves_the_waiting_move():
    say = yacht(run=True)
    say("I put on a wig then ram the hatch like a stunt double", "actually, no wig")
    assert say.table._held(HOST).action.words == "I ram the hatch like a stunt double"


def test_a_plan_for_somebody_to_act_is_noted_and_paid_off_whole():
    say = yacht(run=True)
    assert "Plan noted: Kwame will pour vinegar on" in say("The plan is for Kwame to pour vinegar on the hatch")
    say("yes", SHOULDER)
    assert "As planned, Kwame pours vinegar on the hatch." in told(say)


@pytest.mark.parametrize(
    ("plan", "done"),
    [
        ("I hide a crowbar in the locker for later", "you have hidden a crowbar in the locker"),
        ("to go in as a gas inspector", "you go in as a gas inspector"),
        ("Wren will climb the wall and cut the wire", "Wren climbs the wall and cuts the wire"),
        ("sausages for the dogs", "you put your idea to work: sausages for the dogs"),
    ],
)
def test_a_plan_comes_back_as_something_done(plan, done):
    assert as_done(plan) == done


@pytest.mark.parametrize("spends", ["yes", "no"])
def test_a_plan_that_the_player_has_just_said_is_not_repeated(spends):
    say = yacht(run=True)
    say("the plan is to lever the hatch with a crowbar", spends, f"{SHOULDER}, with the crowbar")
    said = told(say)
    assert FORESEEN in said
    assert said.count("crowbar") == 1


def test_nor_is_a_thing_that_they_have_just_used():
    say = yacht(run=True)
    say("I pocket a brass whistle", f"{SHOULDER}, blowing the whistle")
    assert told(say).count("whistle") == 1


def test_a_changed_approach_in_the_third_person_is_told():
    say = yacht(run=True)
    alias = say.session.state.operative.alias
    say("/task 2 with 1,2,3", f"Forget the wiring. {alias} just rams the hatch like a stunt double, in a wig, acting")
    assert f"{alias} rams the hatch" in told(say)


@pytest.mark.parametrize("wish", ["Can I get a different job? I know this one", "give me another heist"])
def test_another_job_can_be_asked_for_and_needs_a_yes(wish):
    say = yacht()
    say(wish)
    assert say.proposal == "/abort"
    say("yes")
    assert say.default == "/next"


@pytest.mark.parametrize(
    "line", ["can I get another job if I lose?", "Kwame, can you give us another job?", "I'd rather steal a uniform"]
)
def test_other_talk_of_jobs_gives_none_up(line):
    say = yacht()
    say(line)
    assert say.proposal not in ("/abort", "/goal")


def test_a_goal_can_be_named_in_words_before_any_legwork():
    assert "Steal a racehorse" in Evening(new_session("heist", 41))("I'd rather steal a racehorse", "")


def test_agreeing_by_a_short_name_plays_the_move_in_its_own_words():
    say = yacht(run=True)
    say(f"{SHOULDER}, dressed as a caterer")
    said = say("ok, go ahead with the catering thing")
    assert "Drawn" in said
    assert "dressed as a caterer" in said + told(say)


def test_a_refused_deed_is_corrected_and_not_replaced():
    assert taken_up("I ask Control about Holt", "not Holt, seen him. Birch") == "I ask Control about Birch"
    assert taken_up("I ask Control about Holt", "I go and see Birch") == "I go and see Birch"
    say = Evening(new_session("lacuna"))
    say("/control 1")
    refusal = say("I ask Control about suspect two")
    assert say("not two, three") == refusal
    assert not say.proposal


@pytest.mark.parametrize(
    ("words", "thing"),
    [
        ("Wren takes Noakes and the piano", ""),
        ("keep the gap in the hedge as my way out", ""),
        ("pear goes in my inside pocket", "the pear"),
        ("I pack a bag of mints and a waistcoat", "a bag of mints and a waistcoat"),
    ],
)
def test_only_what_goes_in_a_pocket_is_pocketed(words, thing):
    assert pocketed(words) == thing
