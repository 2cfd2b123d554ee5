"""Who answers words that are spoken in the story, and with what."""

import re

import pytest

from narrator.kit.sorter import sorter
from narrator.play.hearing.speech import as_speech
from narrator.play.replies.intents import intent_of, replies
from tests.driving import new_session, send


def spoken(session, line):
    return send(session, line).prose[0].partition("“")[2].rstrip("”")


def test_every_intent_has_replies_and_every_form_a_broad_one():
    table = replies().to
    assert set(sorter("speech").labels) == {name for name, each in table.items() if each.forms}
    forms = {form for each in table.values() for form in each.forms}
    assert forms == {form for each in table.values() if each.broad for form in each.forms}


@pytest.mark.parametrize(
    ("words", "intent"),
    [
        ("Don't your knees ache by now?", "discomfort"),
        ("Cold night. How many are there?", "how_many"),
        ("Radio check. How do you read?", "radio_check"),
        ("what's your name, sir?", "name"),
        ("Would you let us through?", "favour_too_far"),
        ("We'll have it back by Friday, I swear", "promise"),
    ],
)
def test_words_are_known_by_what_they_are_after(words, intent):
    assert intent_of(None, words, []).name == intent


@pytest.mark.parametrize(
    ("line", "who", "words"),
    [
        ("control this town stinks", "Control", "this town stinks"),
        ("do you like plums control", "Control", "do you like plums?"),
        ("Stamping my feet, I ask Control whether they ever sleep", "Control", "do you ever sleep?"),
        ('"Cold one," I say to a passing glazier', "the glazier", "Cold one"),
        ("I ask the cobbler if he misses the hills", "the cobbler", "do you miss the hills?"),
        ("I say good morning to the gulls", "the gulls", "good morning"),
    ],
)
def test_the_listener_is_found_wherever_the_line_names_them(line, who, words):
    known = new_session("lacuna", 3).known
    speech = as_speech(known, line, [])
    assert (known.name(speech.person) if speech.person else speech.name, speech.words) == (who, words)


@pytest.mark.parametrize("name", ["the spaniel", "the lamp"])
def test_a_beast_or_a_thing_reacts_and_does_not_join_the_cast(name):
    session = new_session("heist", 3)
    people = session.known.of_kind("person")
    told = send(session, f"/talk {name}: Who lives here?").prose[0]
    assert (name in told.lower(), "“" in told) == (True, False)
    assert session.known.of_kind("person") == people


def test_like_questions_get_other_lines_and_the_same_one_its_own():
    session = new_session("heist", 3)
    asks = [f"/talk the glazier: Have you ever been to {place}?" for place in ("Lima", "Oslo", "Cork")]
    said = [spoken(session, each) for each in asks]
    assert len(set(said)) == 3
    assert spoken(session, asks[0]).endswith(said[0])


def test_control_answers_as_control():
    assert spoken(new_session("lacuna", 3), "/talk Control: Can you hear me?") in replies().to["radio_check"].control


def test_no_line_has_a_slot_that_is_never_filled():
    for name, each in replies().to.items():
        slots = set(re.findall(r"\{(\w+)\}", " ".join((*each.told, *each.friend, *each.crew, *each.control)).lower()))
        assert slots <= {"name", "yes", "no", *(("first", "second") if name == "choice" else ())}
