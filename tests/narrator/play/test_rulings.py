"""A question about the rules gets its own rule, with the figures that bear on it."""

import pytest

from narrator.games.catalogue import TITLES
from narrator.play import rulebook
from narrator.play.hearing import rulings
from tests.driving import new_session, replies
from tests.narrator.play.test_hearing import Evening


def said(game, *lines):
    return replies("play", game, "--quick", "--seed", "5", lines=lines)[-1]


@pytest.mark.parametrize(
    ("game", "question", "rule"),
    [
        ("heist", "what's an edge", "edges"),
        ("heist", "so the sprained thumb, is it a penalty?", "prices"),
        ("heist", "is it smarter to flashback or have another try", "flashback or retry"),
        ("lacuna", "how do I play", "basics"),
        ("lacuna", "why does it show -21", "capture total"),
        ("lacuna", "is 109 all right for my heart", "heart now"),
    ],
)
def test_a_question_finds_its_rule(game, question, rule):
    assert rulebook.ranked(game, question)[0][1].name == rule


@pytest.mark.parametrize("game", TITLES)
def test_a_deed_does_not_sound_like_a_rule(game):
    assert rulebook.nearest(game, "I shin up the drainpipe, whistling") is None


@pytest.mark.parametrize("game", TITLES)
def test_every_figure_belongs_to_a_rule_and_goes_with_its_answer(game):
    session = new_session(game, 5)
    rules = rulebook.book(game).rules
    assert set(session.game.features().listener.standing) <= {rule.name for rule in rules}
    assert all(rule.answer in rulebook.applied(session.game, session.scene, rule) for rule in rules)


def test_the_rules_that_are_heard_specially_exist():
    names = {rule.name for game in TITLES for rule in rulebook.book(game).rules}
    assert {rulings._CHANCES, *rulings._JUST_NOW, *rulings._IN_THE_PREVIEW} <= names


def test_a_figure_that_is_the_answer_comes_first():
    assert said("lacuna", "how many turns do I have left?")["text"].strip().startswith("You have 10 turns left.")


def test_a_rise_in_static_is_traced_to_the_turn_that_made_it():
    assert "+2 for the new scene" in said("lacuna", "/visit 1", "why did Static go up?")["text"]


def test_a_question_about_a_waiting_move_speaks_of_it_and_leaves_it_waiting():
    asked = ("I go and see the first suspect", "does that use up a turn?")
    assert "That takes a turn." in said("lacuna", *asked)["text"]
    assert said("lacuna", *asked, "yes")["proposal"].startswith("/visit suspect 1")


@pytest.mark.parametrize("line", ["What's a haunt?", "does the wool clue do anything mechanically"])
def test_a_question_of_rules_is_never_left_to_the_story(line):
    say = Evening(new_session("lacuna"))
    say(line)
    assert say.heard == "rules"
