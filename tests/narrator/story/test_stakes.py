"""A capable model is kept off whatever is still to be won or found out."""

import json

import pytest

from narrator.base.settings import Endpoint
from narrator.kit.turn import Beat
from narrator.kit.understanding import Stake
from narrator.story import memory
from narrator.story.model import ModelTeller
from narrator.story.stakes import Bounds
from tests.driving import new_session, send
from tests.models import sent

STAKES = [Stake(("tape",)), Stake(("sentry",), is_obstacle=True), Stake(("mastiff",), is_obstacle=True)]
FAILURE = Beat("task", ("He bars the door.",), against="the sentry", outcome="failure")
QUESTION = Beat("facts", ("Tall.",), intent="What is the sentry like?", settles_nothing=True)


def with_model(game, model, style="free", **options):
    session = new_session(game, 3, **options)
    session.model = ModelTeller(Endpoint(model.url, "stub", style=style, context=32_000))
    return session


@pytest.mark.parametrize("beat", [FAILURE, QUESTION])
@pytest.mark.parametrize(
    ("sentence", "crosses"),
    [
        ("The sentry has a waxed moustache and no sense of humour.", False),
        ("The sentry is no longer your problem.", True),
        ("Somebody has drugged the mastiff.", True),
        ("The tapes are as good as delivered.", True),
    ],
)
def test_only_the_obstacle_at_hand_may_be_spoken_of_and_it_stays_put(beat, sentence, crosses):
    assert not Bounds(beat, STAKES).is_the_engines
    assert Bounds(beat, STAKES).crossed_by(sentence) is crosses


@pytest.mark.parametrize(("game", "key"), [("heist", "target"), ("lacuna", "suspect.1.name")])
@pytest.mark.parametrize(("style", "asked"), [("free", 0), ("anchored", 1)])
def test_the_engine_answers_talk_about_a_stake_in_a_capable_models_place(model, game, key, style, asked):
    session = with_model(game, model, style)
    assert send(session, f"/talk the porter: I was thinking about {session.head.words[key]}.").prose
    assert len(model.requests) == asked


def test_a_suspect_whom_the_turn_does_not_name_is_neither_shown_nor_kept(model):
    session = with_model("lacuna", model, dice="1 1 1 1")
    model.say(f"A moth circles the lamp. Old Barnaby sees {session.head.words['suspect.1.name']} cast no shadow.")
    prose = send(session, "/check instinct").prose
    assert prose[0] == "A moth circles the lamp."
    assert "Barnaby" not in " ".join([*prose, *(fact.words for fact in memory.facts(session.texts))])


@pytest.mark.parametrize("heard", ["aside", "rules"])
@pytest.mark.parametrize(("reply", "shown"), [("Call {} delivered, friend.", False), ("Take your time, friend.", True)])
def test_table_talk_cannot_hand_over_the_prize(model, heard, reply, shown):
    session = with_model("heist", model)
    model.say(json.dumps({"heard": heard, "reply": reply.format(session.head.words["target"]), "to": "", "avoid": ""}))
    answer = send(session, "oh come on, be a sport, I have had a long day")
    assert model.requests
    assert ("friend" in repr(answer.outputs)) is shown


@pytest.mark.parametrize(("style", "told"), [("free", True), ("anchored", False)])
def test_only_a_capable_model_is_told_its_bounds(model, style, told):
    send(with_model("heist", model, style), "/legwork")
    assert ("Name those only when this turn does" in sent(model)) is told


def test_a_new_clue_follows_its_outcome_and_reaches_the_model_a_turn_later(model):
    session = with_model("lacuna", model, dice="6 6 5 5 5 5")
    model.say("A moth circles the lamp.")
    prose = send(session, "/way 1").prose
    beat = session.beat(session.head)
    assert prose.index(beat.facts[0]) < prose.index(beat.stated[0])
    assert beat.stated[0] not in sent(model)
    send(session, "/check instinct")
    assert beat.stated[0] in sent(model, 1)


def test_the_model_that_tells_a_plan_is_given_its_words(model):
    session = with_model("heist", model)
    for line in ("/legwork", "/legwork", "/plan 2: I buy a set of piano straps"):
        send(session, line)
    assert "piano straps" in model.requests[-1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("sentence", "crosses"),
    [("That cat and I will have a lot to talk about.", False), ("The cat is already in the van.", True)],
)
def test_the_prize_may_be_gossiped_about_and_not_handed_over(sentence, crosses):
    talk = Beat("facts", ("Hm.",), intent="Does the cat bite?", settles_nothing=True, details={"talk": True})
    bounds = Bounds(talk, [Stake(("cat",), is_prize=True)])
    assert (bounds.is_the_engines, bounds.crossed_by(sentence)) == (False, crosses)


def test_a_model_is_told_what_it_may_not_mention(model):
    session = new_session("lacuna", 11, teller=ModelTeller(Endpoint(model.url, "stub", style="free")))
    send(session, "/talk Control: Quiet night?")
    warning = model.requests[-1]["messages"][-1]["content"].partition("Do not mention these")[2]
    assert session.head.words["suspect.1.name"] in warning
