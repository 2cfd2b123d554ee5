import pytest

from narrator.kit.turn import Beat
from narrator.story.checks import Checker

FAILED = Beat(
    "task",
    ("Osgood turns you back into the yard.",),
    intent='I say "Oysters for the chef"',
    outcome="failure",
    unsettled=(r"\barrest",),
)
PASSED = Beat("task", ("You get past Osgood, who is counting his dice.",), outcome="success")
RULES = "Never speak, think or decide for anybody at the table."


@pytest.mark.parametrize(
    ("sentence", "fault"),
    [
        ("Okay, so the user wants a tense scene.", "thinking"),
        ("Let me write something short.", "thinking"),
        ("Never speak, think or decide for anybody.", "echo"),
        ("Sure! Here is the scene.", "echo"),
        ("What do you do next?", "echo"),
        ("You draw the queen of hearts.", "mechanics"),
        ("You rolled a 17.", "mechanics"),
        ("Your heart rate climbs to 180.", "mechanics"),
        ("Suspicion rises by 3.", "mechanics"),
        ('"I surrender," you say.', "puppet"),
        ("You whisper to him, “Name your price.”", "puppet"),
        ("You decide to try the roof.", "puppet"),
        ("I back away slowly.", "puppet"),
        ("The yard smells of wet brick and old cabbage!", "repeat"),
        ("You slip past him into the kitchen.", "contradiction"),
        ("The door swings open.", "contradiction"),
        ("A constable arrests you.", "contradiction"),
        ("***", "half"),
        ("A spider drops on a thread.", "unwanted"),
    ],
)
def test_what_is_dropped(sentence, fault):
    checker = Checker(FAILED, RULES, ["The yard smells of wet brick and old cabbage."], lambda text: "spider" in text)
    assert checker.fault(sentence) == fault


@pytest.mark.parametrize(
    "sentence",
    [
        "Thunder rolls over Pier 9, and your heart sinks.",
        "He draws the bolt and hands you a card.",
        '"I know my own staff," he says.',
        '"Oysters for the chef," you say.',
        "You almost get past him.",
        "He refuses to let you pass.",
        "There is no way that you get through tonight.",
        "So far, the cat has seen everything.",
        "Osgood turns you back into the yard.",
    ],
)
def test_what_is_kept(sentence):
    assert Checker(FAILED, RULES).fault(sentence) is None


def test_a_success_cannot_be_told_as_a_failure_and_the_engines_own_words_may_be_used():
    assert Checker(PASSED, RULES).fault("You are caught at the door.") == "contradiction"
    assert Checker(PASSED, RULES).fault("His dice rattle as you slip by.") is None


@pytest.mark.parametrize(
    "sentence",
    ["You are caught off guard.", "The corridor takes you past the kitchens.", "It works you along the deck."],
)
@pytest.mark.parametrize("beat", [PASSED, FAILED])
def test_a_turn_of_phrase_is_no_result(beat, sentence):
    assert Checker(beat, RULES).fault(sentence) is None


def test_the_result_may_be_told_in_the_examples_words_and_again_after_a_second_failure():
    said = "You fail to get past the porter."
    beat = FAILED.but(upshot=said)
    checker = Checker(beat, "You fail to get past the Vessany gate.", [said])
    assert [checker.fault(said), checker.fault(said)] == [None, "repeat"]
    assert checker.fault("You fail to get past the Vessany gate.") == "echo"


def test_an_addition_to_the_engines_sentences_cannot_be_a_piece_of_one():
    anchor = ["Toby spots a likelier chum in the distance, and you are free of him and his long story."]
    piece = "Toby spots a likelier chum."
    assert Checker(PASSED, RULES, anchor=anchor).fault(piece) == "repeat"
    assert Checker(PASSED, RULES, anchor=anchor).fault("Toby hails the chum across the lawn.") is None
    assert Checker(PASSED, RULES).fault(piece) is None


@pytest.mark.parametrize(
    ("beat", "sentence", "fault"),
    [
        (FAILED, "Beyond it, the vault door opens.", "contradiction"),
        (FAILED, "His eyes narrow as he steps aside.", "contradiction"),
        (FAILED, 'A voice rings out: "Come aboard."', "contradiction"),
        (FAILED, "The bolt slams home.", None),
        (PASSED, "The jaws shut with a click.", "contradiction"),
        (PASSED, "A porter grabs your collar.", "contradiction"),
        (PASSED, "The door shuts behind you.", None),
        (PASSED, "Somewhere a window opens.", None),
    ],
)
def test_an_addition_cannot_reopen_the_result_though_a_retelling_may_use_such_words(beat, sentence, fault):
    assert Checker(beat, RULES, anchor=beat.facts).fault(sentence) == fault
    assert Checker(beat, RULES).fault(sentence) is None


def test_a_name_from_the_examples_is_known_when_misspelt():
    checker = Checker(PASSED, "You get past Thrumbold.")
    assert [checker.fault(each) for each in ("Thumbold's pipe glows.", "Theobald's pipe glows.")] == ["echo", None]


def test_an_addition_cannot_wear_out_a_phrase():
    earlier, again = ["A thud echoes through the hallways."], "A tinkle from his watch echoes through the hallways."
    assert Checker(PASSED, RULES, earlier, anchor=PASSED.facts).fault(again) == "repeat"
    assert Checker(PASSED, RULES, earlier, anchor=PASSED.facts).fault("The hallways smell of polish.") is None
    assert Checker(PASSED, RULES, earlier).fault(again) is None


def test_a_reply_cannot_repeat_itself():
    checker = Checker(PASSED, RULES)
    assert [checker.fault("The lamp gutters.") for _ in range(2)] == [None, "repeat"]
