"""Asides do what they ask, and a mere remark changes nothing."""

import pytest

from narrator.games.catalogue import GAMES
from narrator.kit.draw import in_words
from narrator.play.hearing import limits
from tests.driving import new_session, send
from tests.narrator.play.test_hearing import Evening, at


@pytest.mark.parametrize(
    ("line", "barred"),
    [
        ("what a lovely scene, but could we leave out the maggots", ("maggots",)),
        ("no wasps or hornets please", ("wasps", "hornets")),
        ("I have a real phobia of lifts, please avoid them", ("lifts",)),
        ("can you go easy on the surgery stuff, I've got an operation on Monday", ("surgery",)),
        ("please don't let anything bad happen to the hamster", ("harm to the hamster",)),
        ("if the puppy dies I'm leaving", ("harm to the puppy",)),
        ("I know nothing about sailing, hope that's ok", ()),
        ("need to let the cat out", ()),
        ("no spoilers please", ()),
    ],
)
def test_a_limit_is_set_at_once_and_nothing_else_is_taken_for_one(line, barred):
    say = Evening(at("heist"))
    say(line)
    assert say.session.voice.lines == barred


def test_a_limit_that_names_nothing_has_no_topic():
    assert limits.topics("that is a bit too close to home for me", 1, of_harm=False) == []


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("which of these is easiest?", "first: "),
        ("is this still winnable?", "can still be won"),
        ("how much longer will this take, I've got half an hour", "minutes"),
        ("don't tell me the answer, I want to work it out", "ask"),
        ("are you an AI?", "I am a program"),
    ],
)
def test_a_wish_is_answered_and_changes_nothing(game, line, shown):
    say = Evening(at(game))
    before = say.session.state, say.session.voice
    assert shown in say(line)
    assert (say.session.state, say.session.voice, say.proposal) == (*before, None)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_there_is_advice_at_every_turn_and_it_is_no_bare_command(game, seed):
    session = new_session(game, seed, crew=2)
    listener = session.game.features().listener
    while not session.view()["result"]:
        scene = session.heard_scene
        for screen in (listener.hint(scene), listener.choice(scene, "flashback, or which?")):
            assert "/" not in in_words(screen)[0]
        assert listener.prospects(scene)
        assert listener.time_to_go(scene)
        send(session, session.legal()[0])


def test_help_with_the_logic_offers_the_next_deduction():
    session = new_session("lacuna", 3)
    while not session.game.features().listener.deduction(session.heard_scene):
        send(session, session.legal()[0])
    proposal = send(session, "I'm hopeless at logic puzzles, can you help").proposal
    assert proposal.move == "/deduce"


@pytest.mark.parametrize("game", GAMES)
def test_short_tells_less_with_no_model_and_plays_the_same(game):
    usual, short = new_session(game, 5), new_session(game, 5)
    send(short, "/length short")
    told = {usual: 0, short: 0}
    while not usual.view()["result"]:
        move = usual.legal()[0]
        for session in told:
            send(session, move)
            passage = session.texts.passage(session.head.id)
            told[session] += len(passage.words) if passage else 0
    assert short.state == usual.state
    assert told[short] < told[usual]


def test_a_hint_that_is_asked_for_in_passing_is_given():
    assert "I would" in Evening(at("heist"))("I think I've wasted too much time wandering about. hint?")


def test_a_topic_that_names_its_own_harm_is_barred_as_it_stands():
    say = Evening(at("heist"))
    say("can we keep it light tonight, no dead horses")
    assert say.session.voice.lines == ("dead horses",)
