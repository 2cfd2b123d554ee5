"""A question to a person is answered by that person, in the form that it asks for."""

import json

import pytest

from narrator.base.settings import Endpoint
from narrator.games.lacuna.pressing import unheard
from narrator.play.hearing.reported import telling_in
from narrator.play.hearing.speech import as_speech
from narrator.play.replies import talking
from narrator.play.replies.intents import form_of, intent_of, replies, sort_wanted
from narrator.play.world.listeners import nicknamed, whoever_is_at
from narrator.story.model import ModelTeller
from tests.driving import new_session, send


def a_suspect(known):
    return next(each for each in known.of_kind("person") if each.source.startswith("suspect"))


def test_the_start_of_a_name_is_a_name():
    known = new_session("lacuna", 3).known
    person = a_suspect(known)
    assert nicknamed(known, known.name(person).split()[-1][:3]) == person
    assert nicknamed(known, "Okay") is None


def test_somebody_who_was_asked_earlier_is_the_one_who_answers():
    known = new_session("lacuna", 3).known
    assert known.name(as_speech(known, "Yesterday I asked Control, is it far?", []).person) == "Control"


def test_whoever_asks_is_not_taken_for_the_listener():
    known = new_session("lacuna", 3).known
    speech = as_speech(known, f"{known.name(a_suspect(known)).split()[-1]} asks if it is far", [])
    assert (speech.guessed, speech.person == a_suspect(known)) == (True, False)


def test_a_window_does_not_answer_for_itself():
    known = new_session("lacuna", 3).known
    assert (bool(whoever_is_at(known, "the window")), whoever_is_at(known, "the lamp")) == (True, None)


def test_words_on_the_radio_are_for_control():
    assert send(new_session("lacuna", 3), '"Lovely weather," I say into the radio').proposal.move == "/talk Control"


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("What are you smoking?", "smoking"),
        ("Which is your favourite month?", "month"),
        ("What sort of glue is that?", "glue"),
        ("Where did you study?", "study"),
        ("What is the book about?", None),
        ("What are you doing that for, miss?", None),
        ("What is this thing?", None),
    ],
)
def test_a_question_says_what_sort_of_answer_it_wants(question, word):
    assert (sort_wanted(question, form_of(question)) or [None])[0] == word


def test_a_faceless_enemy_will_not_say_who_it_is():
    session = new_session("lacuna", 3)
    said = talking.menace(session, f"Are you {session.known.name(a_suspect(session.known))}?")
    assert said.endswith(tuple(line for lines in replies().menace.values() for line in lines))
    assert said == talking.menace(session, f"Are you {session.known.name(a_suspect(session.known))}?")


def test_under_attack_a_named_suspect_makes_small_talk_and_gives_no_evidence():
    scene = new_session("lacuna", 3).scene
    struck = scene.but(state=scene.state.but(phase="strike"))
    assert not unheard(struck, "Are you all right?", "suspect.1")
    assert "no time" in unheard(struck, "Is this your doing?", "suspect.1")
    assert "Talk will not stop it" in unheard(struck, "Are you all right?", "")


@pytest.mark.parametrize("words", ['"What do you think of {other}?"', "Do you know {other}?"])
def test_somebody_who_is_only_spoken_of_does_not_answer(words):
    session = new_session("lacuna", 11)
    send(session, "/visit suspect 1")
    here, other = (session.head.words[f"suspect.{n}.name"] for n in (1, 2))
    send(session, f"/talk {here}: Good evening.")
    assert send(session, words.format(other=other)).proposal.move == f"/talk {here}"


def test_a_capable_model_says_whom_unaddressed_words_are_for(model):
    session = new_session("heist", 3)
    session.model = ModelTeller(Endpoint(model.url, "stub", style="free"))
    model.default = json.dumps({"heard": "speech", "reply": "", "to": "the window cleaner", "avoid": ""})
    assert send(session, '"Long way down, is it?"').proposal.move == "/talk the window cleaner"


@pytest.mark.parametrize("line", ["{0}: keep close, {1}", '{0}, still packing: "You took my torch, {1}."'])
def test_a_character_at_the_head_of_a_line_is_its_speaker(line):
    known = new_session("lacuna", 3).known
    own = known.name(a_suspect(known))
    speech = as_speech(known, line.format(own.split()[-1], "Control"), [own])
    assert (speech.speaker, known.name(speech.person)) == (own.split()[-1], "Control")


def test_a_beast_that_is_asked_about_does_not_answer():
    session = new_session("lacuna", 11)
    send(session, "/visit suspect 1")
    assert as_speech(session.known, 'I point at the dog. "Is he yours?"', []).person.source == "suspect.1"
    assert as_speech(session.known, 'I smile at the dog. "Are you lost?"', []).name == "the dog"


def test_the_client_does_not_answer_for_a_group():
    session = new_session("heist", 3)
    assert send(session, '"Been waiting long, ladies?"').proposal.move.startswith(("/talk one of", "/talk the"))


def test_a_courtesy_gives_way_to_the_question_after_it():
    assert intent_of(None, "pardon me driver, where does this bus stop", []).form == "where"


@pytest.mark.parametrize(
    ("line", "words"), [("All quiet. Why now Control?", "Why now?"), ("I ask Control has he slept", "have you slept?")]
)
def test_a_question_keeps_its_opening(line, words):
    assert as_speech(new_session("lacuna", 3).known, line, []).words.endswith(words)


def test_a_listener_is_known_by_a_place_of_two_words():
    told = telling_in("I ask the guard in the tail carriage what time we arrive")
    assert (told.who, told.words) == ("the guard in the tail carriage", "what time do we arrive?")
