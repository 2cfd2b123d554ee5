"""Plain sentences when the game is waiting on something: a card, a failed roll, a tight corner, the next job."""

import pytest

from engine.chance import Chance
from narrator.games.heist.amending import aspect_in
from tests.driving import new_session, send


def reached(game, wanted):
    """The first state that a bot's play comes to, of which `wanted` holds."""
    for seed in range(1, 40):
        session = new_session(game, seed)
        bot, chance = next(iter(session.game.bots.values())), Chance(seed)
        while not (wanted(session.state) or session.game.rules.result(session.state)):
            send(session, session.spell(bot(session.state, chance)))
        if wanted(session.state):
            return session
    raise AssertionError("No game came to that.")


def read(session, sentence, **changes):
    scene = session.scene.but(state=session.state.but(**changes))
    return session.game.features().reader.weigh(scene, sentence)


def moves(session, sentences):
    commands = {each: read(session, each).command for each in sentences}
    return {each: command and session.game.spell(session.state, command) for each, command in commands.items()}


def test_a_card_is_named_by_any_part_of_it():
    session = reached("heist", lambda state: state.phase == "task" and not state.task.surprise)
    suit = session.state.facing[-1]
    hand = ("K" + suit, "4" + suit, "JK")
    expected = {
        "the four": hand[1],
        "use the lower card": hand[1],
        "second one": hand[1],
        "send in the jester": "JK",
        "play the four, save the joker": hand[1],
        "I wait four minutes and stroll in": hand[0],
    }
    assert {each: read(session, each, hand=hand).command.card for each in expected} == expected
    assert not read(session, "go with the four", hand=hand).command.words


def test_a_beaten_card_is_kept_or_returned_in_any_words():
    session = reached("heist", lambda state: state.phase == "settle")
    expected = {
        "mine": "/keep",
        "save it for training": "/keep",
        "not keeping that": "/return",
        "keep quiet": "/return",
        "back in the deck": "/return",
    }
    assert moves(session, expected) == expected
    assert send(session, "mine").proposal
    assert session.state.phase == "settle"


@pytest.mark.parametrize(
    ("sentence", "aspect"),
    [
        ("train ghost", ""),
        ("I want a new Ghost aspect", ""),
        ("train fixer, alarm whisperer", "alarm whisperer"),
        ("I take up boxing as an Enforcer aspect", "boxing"),
        ('my new aspect is "never forgets a number"', "never forgets a number"),
        ("spend the hearts on judo lessons", "judo"),
    ],
)
def test_a_new_aspect_takes_the_words_of_the_player(sentence, aspect):
    assert aspect_in(sentence) == aspect


def test_a_failure_is_not_pressed_against_the_wish_of_the_player():
    session = reached("lacuna", lambda state: state.pending)
    refusals = ["I'll take the fail", "skip the talent", "so be it"]
    assert set(moves(session, refusals).values()) == {"/accept"}
    beats = session.state.agent.heart_rate
    send(session, "no talent")
    assert session.state.agent.heart_rate == beats


def test_the_capture_is_meant_unless_the_words_play_for_time():
    session = reached("lacuna", lambda state: state.phase == "showdown" and any(way.perk for way in state.ways))
    perks = {way.id: bool(way.perk) for way in session.state.ways}
    expected = {"finish it": False, "we rush him": False, "number one": False, "I dodge until I calm down": True}
    assert {each: perks[read(session, each).command.way] for each in expected} == expected


def test_a_technique_is_learned_by_what_it_does():
    session = reached("lacuna", lambda state: state.result == "won" and "thief" not in state.agent.techniques)
    expected = {"teach me to pick locks": "/learn thief", "skip the technique and open a new case": "/next"}
    assert moves(session, expected) == expected
