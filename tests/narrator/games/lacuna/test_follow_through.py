"""What the GM suggests, offers or promises to remember, it follows through."""

import pytest

from engine.game import Options
from engine.lacuna.commands import Begin, Question, TakeWay
from engine.lacuna.judgement import sensible_dice
from engine.refusal import Refusal
from engine.world import Recalled
from narrator.games.lacuna import board, figures, hints, prompting, screens
from narrator.games.lacuna.move_reading import read_move
from narrator.games.lacuna.reading import weigh
from narrator.kit.draw import in_words
from narrator.kit.turn import Scene
from narrator.play.seats import HOST
from narrator.play.session import Opening
from narrator.play.table import Table
from narrator.play.world.pockets import pocketed
from tests.driving import Answer, begun, new_session, run, send
from tests.lacuna_table import sheet
from tests.narrator.games.lacuna.test_case_sentences import CASE
from tests.narrator.games.lacuna.test_table_sentences import PELLAM, said


def played(*lines):
    agent = sheet(techniques=["judge", "thief"])
    session = begun(Opening("lacuna", Begin(team=(agent,), scenario=CASE), 1, Options()))
    for line in lines:
        send(session, line)
    return session


def changed(session, **mission):
    return Scene(session.state.but(mission=session.state.solo.but(**mission)), session.scene.words)


@pytest.mark.parametrize(
    ("words", "thing"),
    [
        ("I unhook the tassel and tuck it into my jacket for later", "the tassel"),
        ("Miller prises a tile off the wall and pockets it", "a tile"),
        ("I unscrew and pocket the bulb", "the bulb"),
        ("I open the door and keep it open", ""),
        ("I read the note and put it back", ""),
    ],
)
def test_a_thing_is_pocketed_however_it_was_got(words, thing):
    assert pocketed(words) == thing


def test_showing_a_pocketed_thing_is_no_search():
    session = played("/plan: I pocket a tassel", *PELLAM)
    answer = send(session, "I show him the tassel and watch his face")
    assert not answer.proposal
    assert "tassel" in said(answer)


def test_what_is_kept_for_the_culprit_waits_for_it():
    session = played("/plan: Miller pockets a pinch of chalk dust to throw at the culprit later", *PELLAM)
    send(session, "/question 2: Miller asks him about the chalk")
    assert not any(turn.first(Recalled) for turn in session.timeline.turns())
    while session.state.pending:
        send(session, "/accept")
    send(session, "/confront 4 at e")
    send(session, "/way 1")
    while session.state.pending:
        send(session, "/accept")
    assert any(turn.first(Recalled) for turn in session.timeline.turns())


def test_an_unused_thing_comes_after_the_debrief():
    session = played("/plan: I pocket a tassel", *PELLAM)
    while session.state.solo.turns_left > 3:
        send(session, f"/visit suspect {3 + session.head.depth % 2}")
    assert send(session, "/confront 1 at a").prose[-1].endswith(": a tassel.")


def test_enter_makes_no_guess_on_the_last_turn():
    session = played(*PELLAM)
    last = changed(session, turns_left=1)
    last = Scene(last.state.but(agents=(last.state.agent.but(techniques=()),)), last.words)
    assert prompting.prompt(last).default == ""
    assert "the choice is yours" in " ".join(in_words(hints.hint(last)))


def test_a_question_about_the_others_is_about_one_of_them():
    command = send(played(*PELLAM), "And where do the others hang out?").proposal.command
    assert isinstance(command, Question)
    assert (command.suspect, command.about, command.topic) == (2, 1, "haunts")


def test_the_advised_pool_is_the_one_that_the_capture_suggests():
    session = played(*PELLAM)
    advice = board.capture_terms(session.state)
    send(session, "/confront 4 at e")
    agent = session.state.agent
    fit = session.state.but(agents=(agent.but(heart_rate=agent.target[0]),))
    dice = sensible_dice(fit, TakeWay(way=1)).dice
    assert f"about {dice} of them" in advice
    assert f"I suggest {dice} dice" in said(send(session, "Why so many dice for the capture?"))


def test_a_technique_says_what_it_will_find():
    told = said(send(played(*PELLAM), "I use Judge to learn where he hides"))
    assert "this suspect's account, and you cannot choose" in told


def test_talk_that_asks_for_evidence_is_offered_the_check():
    assert send(played(*PELLAM), "Mr Pellam, did you see anybody run off?").proposal.move == "/question 2"


def test_an_offer_that_enter_declines_asks_for_a_yes():
    session = played(*PELLAM)
    table = Table(session, "terminal")
    assert Answer(table.submit(HOST, "Can you help me work it out?")).proposal.optional
    assert "Dropped" in said(Answer(table.submit(HOST, "nah")))
    lines = ["/visit suspect 1", "/visit suspect 2", "Can you help me work it out?"]
    assert (
        "Say yes to go ahead with /deduce"
        in run("play", "lacuna", "--quick", "--seed", 11, "--offline", lines=lines).output
    )


def test_a_move_that_must_wait_is_refused_in_plain_words():
    scene = played(*PELLAM).scene
    with pytest.raises(Refusal, match="has to wait") as refusal:
        read_move(Scene(scene.state.but(phase="strike"), scene.words), "Off to the night nurse")
    assert "/" not in str(refusal.value)


def test_a_story_is_checked_by_going_to_the_other_suspect():
    assert weigh(played().scene, "I go and check Ferrule's alibi with the constable").command.suspect == 3


def test_picking_a_door_is_thief():
    assert weigh(played().scene, "I pick the side door").command.technique == "thief"


def test_a_question_to_control_may_be_a_listed_way():
    sessions = (new_session("lacuna", seed) for seed in range(1, 40))
    ways = ((each, way) for each in sessions for way in each.state.ways if way.attribute == "access")
    session, way = next(ways)
    label = screens.way_label(session.scene, way.id)
    assert send(session, f"Control, {label}?").proposal.command.way == way.id


def test_uneven_odds_are_put_down_to_the_target_range_first():
    scene = played().scene
    agent = scene.state.agent
    state = scene.state.but(agents=(agent.but(heart_rate=agent.target[0]),))
    assert figures.STANDING["talent odds"](Scene(state, scene.words)).startswith("In the target range, Miller may")
