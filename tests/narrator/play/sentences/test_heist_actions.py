"""A heist's deeds as they are read, once they have been heard as actions."""

import pytest

from benchmarks.aspects import Row, found
from engine.heist import commands as c
from engine.heist.state import Aspect, Operative
from engine.refusal import Refusal
from narrator.games.heist.reading import weigh
from tests.driving import new_session, send
from tests.narrator.play.sentences.test_sentences import at

SHEET = ("old money accent", "pyrotechnician", "perfect timing", "competitive eater", "stunt driver")


def read(session, sentence):
    return weigh(session.heard_scene, sentence)


def planning():
    session = new_session("heist", difficulty="easy")
    send(session, "/legwork")
    return session


@pytest.mark.parametrize(
    ("sentence", "used"),
    [
        ("I set off fireworks", {2}),
        ("In my poshest voice I ask him to move", {1}),
        ("I devour the whole buffet", {4}),
        ("I wave some cash", set()),
        ("I set off fireworks while she is counting", {2}),
    ],
)
def test_an_aspect_is_earned_by_a_deed_that_uses_it(sentence, used):
    operative = Operative("Magpie", tuple(Aspect(n, "mastermind", text) for n, text in enumerate(SHEET, 1)))
    assert found(Row(operative, "porter", sentence, used), None) == used


@pytest.mark.parametrize(
    ("sentence", "aspects"),
    [
        ("Forget the yew maze, I punch the detective hard", (4,)),
        ("obstacle 3 with 1 and 4", (1, 4)),
        ("the detective, with all my aspects", (1, 2, 3, 4)),
    ],
)
def test_an_obstacle_may_be_passed_over_or_called_by_number(sentence, aspects):
    task = read(at("heist"), sentence).command
    assert (task.obstacle, task.aspects) == (3, aspects)


def test_the_question_back_first_allows_the_deed():
    reading = read(at("heist"), "I deal with the detective")
    assert reading.draft
    assert reading.remark.startswith("Wren can try that on the hired detective, but")


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("Spend an edge on the maze: I copied the gardener's map", "I copied the gardener's map"),
        ("I burn an edge to copy a map of the maze", "copy a map of the maze"),
        ("Flashback: last week I mapped the maze", "last week I mapped the maze"),
        ("use an edge on obstacle 2", ""),
    ],
)
def test_an_edge_spent_before_any_failure_is_a_plan(sentence, words):
    assert read(at("heist"), sentence).command == c.Plan(2, words=words)


@pytest.mark.parametrize("sentence", ["I use the edge of my knife on the maze", "I edge round the maze"])
def test_other_edges_spend_nothing(sentence):
    assert isinstance(read(at("heist"), sentence).command, c.Attempt)


def test_a_bare_flashback_still_needs_a_failure():
    with pytest.raises(Refusal, match="straight after"):
        read(at("heist"), "flashback")


@pytest.mark.parametrize(
    ("sentence", "is_legwork"),
    [
        ("Two obstacles is plenty. Let's go to the ball", False),
        ("Sod it, in we go", False),
        ("Let's do one more bit of digging", True),
        ("I go in as a cleaner and count the doors", True),
        ("next card", True),
    ],
)
def test_starting_the_run_is_told_from_legwork(sentence, is_legwork):
    assert isinstance(read(planning(), sentence).command, c.Legwork) == is_legwork


def test_the_same_again_repeats_a_failed_task_but_a_new_way_does_not():
    session = new_session("heist", deck="QS 9S KS", rules="written", difficulty="easy")
    for line in ("/legwork", "/go", "/task 2 with 1", "/concede"):
        send(session, line)
    assert read(session, "same again").command.aspects == (1,)
    assert read(session, "I try it again, and this time I do something else entirely").command.aspects == ()
