"""A player leads a case in plain sentences, and thinks aloud while they do."""

import pytest

from engine.lacuna.commands import Begin
from engine.lacuna.scenario import Named, OwnSuspect, Scenario
from narrator.kit.draw import in_words
from narrator.play.session import Opening
from tests.driving import begun, send
from tests.lacuna_table import sheet

CASE = Scenario(
    "The Lost Bus",
    suspects=(
        OwnSuspect("Nurse Ombry", "a night nurse"),
        OwnSuspect("Mr Pellam", "a piano tuner"),
        OwnSuspect("Constable Nym", "a policeman"),
        OwnSuspect("Mr Ferrule", "an umbrella mender"),
    ),
    places=tuple(Named(f"the {name}") for name in ("pawnshop", "bell tower", "show home", "cable vault", "boot room")),
    hostile="Mr Ferrule",
    lair="the boot room",
)


def opened():
    agent = sheet(talents=["investigation"], techniques=["judge", "identity"])
    return begun(Opening("lacuna", Begin(team=(agent,), scenario=CASE), 1))


def with_pellam():
    session = opened()
    for line in ("/visit Nurse Ombry", "/visit Mr Pellam"):
        send(session, line)
    return session


def move(session, sentence):
    before, proposal = session.state, send(session, sentence).proposal
    assert session.state == before
    return session.game.spell(before, proposal.command) if proposal and proposal.command else None


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("go to the pawnshop", "/visit place a"),
        ("pawnshop", "/visit place a"),
        ("I head over to the bell tower and have a look round", "/visit place b"),
        ("let's check the vault", "/visit place d"),
        ("let's have a look in the boot room", "/visit place e"),
        ("I search the boot room", "/visit place e"),
        ("I go and find the piano tuner", "/visit suspect 2"),
        ("off to see the umbrella man", "/visit suspect 4"),
        ("let's try the policeman next", "/visit suspect 3"),
        ("Ferrule next", "/visit suspect 4"),
        ("I want to get a look at the nurse", "/visit suspect 1"),
        ("time to pay Nym a visit", "/visit suspect 3"),
        ("I knock on Ombry's door", "/visit suspect 1"),
        ("I'll go and have a word with the constable", "/question 3"),
        ("I ask Pellam where he was at midnight", "/question 2"),
        ("interview the nurse", "/question 1"),
        ("Control, what do you have on Ombry?", "/control 1"),
        ("Control, is anyone in the show home?", "/control c"),
        ("I radio in and ask about the policeman", "/control 3"),
        ("pull Ferrule's file", "/control 4"),
        ("Can Control tell me anything about Nym?", "/control 3"),
        ("I chase Ferrule across the rooftops to see where he goes", "/check force"),
    ],
)
def test_from_the_scene_of_the_incident(sentence, expected):
    assert move(opened(), sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ('"Where were you when the bus went missing?"', "/question 2"),
        ("where were you at midnight?", "/question 2"),
        ("I ask him for his alibi", "/question 2"),
        ("Can anyone vouch for you?", "/question 2"),
        ("I ask where he usually hangs out", "/question 2"),
        ("I go through his drawers", "/way 2"),
        ("I grab him by the collar and shake", "/way 3"),
        ("I follow him down the street", "/way 4"),
        ("I pose as a customer", "/use identity"),
        ("I use my cover identity to ask where he was", "/use identity"),
        ("Control, what about him?", "/control 2"),
        ("Pellam has the wrong marks, so it isn't him. I take a breather", "/rest"),
        ("It's not Pellam. I go and see Nym", "/visit suspect 3"),
        ("not him then, on to Ferrule", "/visit suspect 4"),
        ("Ombry is clear so let's go see the constable", "/visit suspect 3"),
        ("Ombry never mentioned him. One of them is lying. Control, what do you have on Nym?", "/control 3"),
        ("It must be Nym or Ferrule. I go to the pawnshop", "/visit place a"),
        ("I accuse Ferrule, in the boot room", "/confront 4 at e"),
        ("It's the nurse, and she's hiding in the bell tower", "/confront 1 at b"),
        ("It isn't Pellam, it's Nym, in the vault", "/confront 3 at d"),
        ("Ombry vouched for Pellam, so it has to be Ferrule in the pawnshop", "/confront 4 at a"),
        ("It's Nym. He isn't in the pawnshop, so he must be in the show home", "/confront 3 at c"),
        ("Pellam's honest, and he puts Nym at the baths. So it's the nurse. I go and see her", "/visit suspect 1"),
        ("It must be Ferrule. Control, pull his file", "/control 4"),
        ("Pellam sat with Nym all night. It has to be Ferrule, in the vault", "/confront 4 at d"),
        ("It's Nym, hiding in the pawnshop. I arrest him", "/confront 3 at a"),
        ("Nym in the cable vault", "/confront 3 at d"),
        ("rest some more", "/rest"),
        ("I get him in an armlock until he talks", "/way 3"),
        ('"And where were you, young man?"', "/question 2"),
        ("If he names Nym then Nym is clear. I follow the tuner home", "/way 4"),
        ("Mr Pellam, might I ask where you spent the evening?", "/question 2"),
        ("one more rest", "/rest"),
        ("I want the constable", "/visit suspect 3"),
        ("Pellam or Nym. Time to look at Nym", "/visit suspect 3"),
        ("I question Nym, using Identity", "/visit suspect 3"),
        ("I leave", "/leave"),
        ("I look for more clues", "/leave"),
        ("I check his story with Control", "/control 2"),
        ("help me think this through", "/deduce"),
    ],
)
def test_face_to_face(sentence, expected):
    assert move(with_pellam(), sentence) == expected


def test_nothing_is_made_up_about_who_was_at_the_incident():
    answer = send(opened(), "who put that there?")
    assert (answer.proposal, "for you to work out" in " ".join(in_words(answer.screen))) == (None, True)


def test_a_suspect_who_is_asked_again_says_the_same_for_nothing():
    session = with_pellam()
    send(session, "/use identity")
    again = send(session, "Pellam, where were you at midnight?")
    assert again.proposal is None
    assert session.view()["clues"][0]["text"] in " ".join(in_words(again.screen))


@pytest.mark.parametrize(
    "sentence",
    [
        "so it's not Pellam",
        "It can't be the nurse",
        "Ombry is innocent",
        "Pellam is lying",
        "it's either Nym or Ferrule",
        "that rules out the pawnshop",
        "I don't trust Pellam",
        "I think one of them is lying",
        "Ombry isn't hiding in the pawnshop",
        "roger that",
        "Copy, Control. Over and out",
        "argh",
    ],
)
def test_thinking_aloud_is_no_move(sentence):
    session = with_pellam()
    answer = send(session, sentence)
    assert not (answer.proposal and answer.proposal.command)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("who have I still not seen?", "Constable Nym and Mr Ferrule"),
        ("who haven't I met yet?", "Constable Nym and Mr Ferrule"),
        ("which suspects have {mark}?", "Mr Pellam"),
        ("who else has {mark}?", "yet to meet Constable Nym"),
        ("what marks did the tuner have?", "{mark}"),
        ("what did Ombry say?", "question Nurse Ombry"),
        ("whose haunts include the pawnshop?", "nobody's haunts"),
        ("is Pellam lying?", "for you to work out"),
        ("does Pellam's story hold up?", "for you to work out"),
        ("what did Control say about Pellam?", "or ask Control"),
        ("what happened here?", "The Lost Bus"),
        ("was Ombry at the eel stall that night?", "question Nurse Ombry"),
        ("where haven't I looked?", "bell tower"),
    ],
)
def test_the_gm_recalls_the_evidence_and_does_not_reason(question, words):
    session = with_pellam()
    mark = session.view()["suspects"][1]["marks"][0]
    answer = send(session, question.format(mark=mark))
    assert words.format(mark=mark) in " ".join(in_words(answer.screen))
    assert answer.proposal is None
