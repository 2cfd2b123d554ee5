"""Which move a deed is, and where free talk ends."""

import pytest

from engine.lacuna.commands import Attempt
from narrator.kit.understanding import Spoken
from tests.narrator.games.lacuna.test_case_sentences import opened, with_pellam


def read(session, sentence):
    return session.game.features().reader.weigh(session.scene, sentence)


def spelt(session, reading):
    return session.game.spell(session.state, reading.command) if reading and reading.command else None


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("I slam the lid down and tell him to start talking", "/way 3"),
        ("I wait until he goes out, then follow", "/way 4"),
        ("toss the place", "/way 2"),
        ("the second one", "/way 2"),
        ("Take me to the cop", "/visit suspect 3"),
        ("Pellam's story needs checking, so I am off to the constable's", "/visit suspect 3"),
        ("It is time that I met Ferrule face to face", "/visit suspect 4"),
        ("I cross the road to the pawnshop", "/visit place a"),
        ("on to the next suspect", "/visit suspect 3"),
        ("It's Ferrule, and he's in the cable vault. We take him.", "/confront 4 at d"),
        ("order a sedative before we make the arrest", "/requisition sedative"),
        ("Control, send down a crowbar", "/requisition gear"),
    ],
)
def test_a_deed_is_read_by_what_it_is_after(sentence, expected):
    session = with_pellam()
    assert spelt(session, read(session, sentence)) == expected


def test_a_word_of_a_place_is_no_place_when_it_is_a_deed():
    assert getattr(read(opened(), "I vault the railings").command, "aim", None) is None


@pytest.mark.parametrize("sentence", ["I sing her a lullaby", "I dance"])
def test_any_deed_at_all_can_be_rolled_for(sentence):
    assert isinstance(read(opened(), sentence).command, Attempt)


def test_a_technique_says_what_it_does_and_costs():
    remark = read(opened(), "I use Identity").remark
    assert "finds a clue" in remark
    assert "1 Static" in remark


@pytest.mark.parametrize(
    ("words", "source", "expected"),
    [
        ("Where were you at midnight?", "suspect.2", "/question 2"),
        ("Control, has Nym got a record?", "control", "/control 3"),
        ("Where did you get that hat?", "suspect.2", None),
        ("Control, how is the weather there?", "control", None),
    ],
)
def test_talk_is_a_move_only_if_it_asks_for_evidence_outright(words, source, expected):
    session = with_pellam()
    reading = session.game.features().listener.pressed(session.scene, Spoken(words, idle=True), source)
    assert spelt(session, reading) == expected


@pytest.mark.parametrize(
    ("words", "source", "pointer"),
    [
        ("Did you see anybody run off?", "suspect.2", "That is evidence. That takes Instinct"),
        ("Is Nym a good man?", "control", "I ask Control about Constable Nym"),
        ("Which way did he go?", "", "That is evidence. That takes Instinct"),
    ],
)
def test_talk_that_strays_on_to_evidence_is_pointed_to_its_move(words, source, pointer):
    session = with_pellam()
    assert pointer in session.game.features().listener.sought(session.scene, words, source).remark
