"""Questions to the GM get an answer of the sort that they ask for."""

import pytest

from narrator.kit.draw import in_words
from narrator.kit.sorter import sorter
from narrator.play.replies.answering import answer
from narrator.play.replies.asking import Asked, questions_in
from narrator.play.replies.details import details
from tests.driving import new_session
from tests.narrator.games.lacuna.test_case_sentences import with_pellam
from tests.narrator.play.test_hearing import Evening


def test_every_intent_has_somebody_to_answer_it():
    answered = {"map", "cast", "plans", *details().intents}
    answered.update(*(new_session(name).game.features().listener.answers for name in ("heist", "lacuna")))
    assert set(sorter("question").labels) == answered


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("As I wait, is it raining? I do hope not.", ["is it raining?"]),
        ("When she says that, whose dream is it?", ["whose dream is it?"]),
        ("How big is it, and how heavy?", ["How big is it?", "how heavy?"]),
        ("That's the same man, isn't it?", ["That's the same man, isn't it?"]),
    ],
)
def test_the_question_is_taken_out_of_its_line(line, asked):
    assert questions_in(line) == asked


@pytest.mark.parametrize(
    ("question", "options"),
    [
        ("Is the glove wool or leather?", ("wool", "leather")),
        ("Is that a real nun or a chorus nun?", ("a real nun", "a chorus nun")),
        ("Is he falling head first or feet first?", ("head first", "feet first")),
        ("Is the cat with me or has it run off?", ("the cat is with you", "it has run off")),
        ("Is there a winch or a chain?", ()),
        ("Is it open or not?", ()),
    ],
)
def test_a_choice_is_named(question, options):
    assert Asked(new_session("heist"), None, question).options == options


def test_a_made_up_answer_is_of_the_right_sort_and_stays_the_same():
    say = Evening(new_session("heist"))
    first = say("What colour is the wheelbarrow?")
    assert any(each in first for each in details().intents["colour"].told)
    assert say("what colour is the wheelbarrow") == first
    assert "hide a priest" in say("What's a priest hole?")


def test_the_oracle_gives_its_answer_before_its_roll():
    say = Evening(new_session("heist"))
    say("Is there a harmonium?")
    assert in_words(say.answer.screen)[0].strip().startswith(("Yes, there is. (", "No, there is not. ("))


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("Sorry, which places are still possible?", "may still be hiding in"),
        ("Which of them have I yet to meet?", "Constable Nym and Mr Ferrule"),
        ("What do the four suspects do for a living?", "a piano tuner"),
        ("Do the footprints show a limp?", "shows only on a suspect"),
    ],
)
def test_a_case_is_never_left_to_chance(question, words):
    shown = Evening(with_pellam())(question)
    assert words in shown
    assert "rolled" not in shown


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("So Pellam's out?", "Mr Pellam is not crossed off"),
        ("Is Ferrule still in the frame?", "Mr Ferrule is not crossed off"),
    ],
)
def test_who_is_out_is_read_from_the_board(question, words):
    assert words in Evening(with_pellam())(question)


def test_who_knows_is_not_who_is_here():
    say = Evening(new_session("heist"))
    assert "not common knowledge" in say("Who else knows about the harmonium?")
    assert "Apart from" in say("Who else is in here?")


@pytest.mark.parametrize("question", ["Is the harmonium new or old?", "Who else is here?", "Where is the harmonium?"])
def test_what_is_made_up_is_not_settled(question):
    session = new_session("heist")
    assert not answer(session, session.known, question).settled
