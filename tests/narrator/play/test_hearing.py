import json

import pytest

from narrator.base.settings import Endpoint
from narrator.play.outputs import Heard
from narrator.play.seats import HOST
from narrator.play.table import Table
from narrator.story.model import ModelTeller
from tests.driving import Answer, new_session
from tests.narrator.play.sentences.test_sentences import at


class Evening:
    """A player at a terminal."""

    def __init__(self, session):
        self.session, self.table = session, Table(session, "terminal")

    def __call__(self, *lines):
        for line in lines:
            self.answer = Answer(self.table.submit(HOST, line))
        return " ".join([str(self.answer.screen), *self.answer.prose])

    @property
    def heard(self):
        return self.answer.of(Heard)[0].sort

    @property
    def proposal(self):
        return self.answer.proposal and self.answer.proposal.move

    @property
    def default(self):
        return self.answer.outputs[-1].default


@pytest.mark.parametrize(
    ("game", "line", "heard", "shown"),
    [
        ("heist", "what have I got on me?", "question", "roll of lockpicks"),
        ("heist", "wait, what's suspicion?", "rules", "Each card drawn adds 1"),
        ("heist", "brb, kettle", "aside", "Take your time"),
        ("heist", "I need to stop for tonight", "aside", "already saved"),
        ("heist", "I'm stuck, what would you do?", "aside", "I would send"),
        ("heist", "can you keep the descriptions shorter", "aside", "Length: short"),
        ("heist", "please no spiders", "aside", "Lines: spiders"),
        ("heist", "I straighten my tie", "aside", "You straighten your tie"),
        ("heist", "is the door unlocked?", "question", "Say what you try"),
        ("lacuna", "wait, what's Static?", "rules", "Static is 2, which is 9 short"),
        ("lacuna", "who is the Hostile one?", "question", "for you to work out"),
        ("lacuna", "lol these dice hate me", "aside", "luck"),
    ],
)
def test_a_line_that_is_no_action_is_answered_and_costs_nothing(game, line, heard, shown):
    say = Evening(at(game))
    before = say.session.state, say.session.position
    assert shown.lower() in say(line).lower()
    assert (say.heard, say.proposal) == (heard, None)
    assert (say.session.state, say.session.position) == before


def test_a_question_that_is_no_yes_or_no_never_goes_to_the_oracle():
    shown = Evening(new_session("heist"))("How deep is the moat?")
    assert "deep" in shown or "feet" in shown
    assert "rolled" not in shown


def test_a_plan_is_noted_and_can_be_asked_for():
    say = Evening(new_session("heist"))
    assert "Plan noted" in say("the plan is to leave by the roof")
    assert "leave by the roof" in say("what was my plan?")
    assert say.session.state.findings == 0


@pytest.mark.parametrize(
    "line", ["How high up is the moon?", "what do they use for money here", "what became of the maid?"]
)
def test_a_question_about_the_story_is_not_taken_for_one_about_the_rules(line):
    say = Evening(new_session("lacuna"))
    say(line)
    assert say.heard == "question"


def test_a_scrapped_plan_is_gone():
    shown = Evening(new_session("heist"))(
        "my plan is the laundry van", "Scrap the van, I'll leave by the roof", "/plan"
    )
    assert "leave by the roof" in shown
    assert "van" not in shown


@pytest.mark.parametrize("line", ["Control, pull me out", "I ask to eject", "this is going badly, eject"])
def test_leaving_is_a_move_however_it_is_put(line):
    say = Evening(new_session("lacuna"))
    say(line)
    assert say.proposal == "/eject"


def test_a_yes_takes_the_move_in_brackets():
    say = Evening(new_session("heist"))
    say("yes")
    assert say.session.state.findings == 1


def test_a_yes_or_no_stays_settled():
    say = Evening(new_session("heist"))
    assert "rolled" in say("Is it a Tuesday?")
    assert "That is settled" in say("is it a tuesday")


def test_a_task_is_not_padded_and_enter_does_no_harm_while_it_is_in_doubt():
    say = Evening(at("heist"))
    before = say.session.head
    assert "How would" in say("I go through the maze")
    assert (say.proposal, say.default) == (None, "")
    say("")
    assert say.session.head is before


@pytest.mark.parametrize(
    ("correction", "move"),
    [
        ("no, I meant the maze", "/task 2 with 1,4"),
        ("use the lockpicks too", "/task 3 with 1,2,4"),
        ("not the uniform, the maps instead", "/task 3 with 3,4"),
        ("the maps, not the uniform, because the maze is next", "/task 3 with 3,4"),
    ],
)
def test_a_correction_keeps_the_rest_of_the_proposal(correction, move):
    say = Evening(at("heist"))
    say("In my uniform I punch Judd")
    assert say.proposal.startswith("/task 3 with 1,4")
    say(correction)
    assert say.heard == "correction"
    assert say.proposal.startswith(move)
    kept = "I punch Judd" if "not the uniform" in correction else "In my uniform I punch Judd"
    assert say.answer.proposal.command.words.startswith(kept)


def test_take_that_back_drops_a_proposal_or_else_undoes():
    say = Evening(new_session("heist"))
    assert "Dropped" in say("I watch the guards", "wait, take that back")
    say("I watch the guards", "")
    assert say.session.state.findings == 1
    say("wait, take that back")
    assert say.session.state.findings == 0


def test_two_deeds_are_played_in_turn_and_the_method_is_in_the_story():
    say = Evening(new_session("heist"))
    say("I watch the guards, then I count the cameras")
    assert say.proposal == "/legwork personnel by"
    shown = say("")
    assert "You watch the guards." in shown
    assert say.proposal == "/legwork security by"


def test_a_capable_model_is_asked_only_when_the_sorter_is_in_doubt(model):
    session = at("heist")
    session.model = ModelTeller(Endpoint(model.url, "stub", style="free"))
    say = Evening(session)
    say("brb, kettle")
    assert model.requests == []
    model.default = json.dumps({"heard": "aside", "reply": "Noted, and thank you.", "to": "", "avoid": "wasps"})
    assert "Noted, and thank you." in say("sorry, I'm a bit funny about wasps in real life")
    assert session.voice.lines == ("wasps",)
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    ("sentence", "heard"),
    [
        ("if we get the prize is that the end or do we have to escape as well", "rules"),
        ("I want to bring a thick blanket, he said no draughts", "plan"),
    ],
)
def test_a_rules_question_is_no_plan_and_packing_is_no_move(sentence, heard):
    say = Evening(new_session("heist"))
    say(sentence)
    assert say.heard == heard


def test_cold_feet_drop_the_proposal():
    say = Evening(at("heist"))
    say("In my uniform I punch Judd")
    assert "Dropped" in say("scratch that, don't want to risk it yet")


@pytest.mark.parametrize(
    ("game", "line", "move"),
    [
        ("heist", "this is going badly, I'm walking away", "/abort"),
        ("lacuna", "If this doesn't work I'll call Control for a gun, but first I try to smash the case", "/way 1"),
        ("lacuna", "Control, this is Voss. Who does that wage packet belong to?", "/control"),
    ],
)
def test_a_move_is_heard_behind_a_grumble_a_plan_or_a_call_sign(game, line, move):
    say = Evening(at(game))
    say(line)
    assert say.proposal.startswith(move)
