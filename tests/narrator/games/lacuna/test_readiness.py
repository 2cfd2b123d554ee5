"""The capture does not undo a solved case by surprise."""

import ast
import re
from pathlib import Path

import pytest

from engine.lacuna import commands as c
from engine.lacuna.legal import default_move
from engine.lacuna.odds import odds
from engine.lacuna.pools import check_for, unmasking
from narrator.games.lacuna import previews, prompting, readiness, report
from narrator.kit.draw import in_words
from narrator.kit.turn import Scene, Turn
from narrator.play.seats import HOST
from narrator.play.table import Table
from tests.driving import Answer
from tests.lacuna_table import solo
from tests.narrator.games.lacuna.test_case_sentences import with_pellam


def shown(screen):
    return " ".join(" ".join(in_words(screen)).split())


def about_to_accuse(over, turns=6):
    table = solo().set_mission(scenes=3, turns_left=turns).set(quiet=False)
    return table.set_agent(heart_rate=table.agent.target[1] - unmasking(table.state) + over)


def test_a_heart_in_the_range_needs_no_warning():
    assert readiness.warning(about_to_accuse(0).state) == []


@pytest.mark.parametrize(("over", "rests"), [(1, 1), (20, 1), (21, 2), (45, 3)])
def test_the_warning_gives_the_odds_and_just_as_many_rests_as_it_takes(over, rests):
    table = about_to_accuse(over)
    said = " ".join(readiness.warning(table.state))
    assert "odds would be 0%" in said
    assert re.search(rf"First take {rests} rests? \(/rest\): {rests + 1} turns of your 6", said)
    for _ in range(rests):
        assert readiness.warning(table.state)
        table.do(c.Rest())
    assert (readiness.warning(table.state), table.mission.turns_left) == ([], 5 - rests)


def test_with_no_time_to_rest_it_says_so_and_names_the_sedative():
    said = " ".join(readiness.warning(about_to_accuse(10, turns=2).state))
    assert "there is time for none. /requisition sedative (50%) takes off about 17." in said


def test_a_slow_heart_is_told_to_quicken():
    assert "5 higher. Make another check first." in " ".join(readiness.warning(about_to_accuse(-52).state))


@pytest.mark.parametrize("accusation", ["/confront 4 at e", "I accuse Ferrule in the boot room"])
@pytest.mark.parametrize(("answer", "phase"), [("", "search"), ("yes", "showdown")])
def test_enter_does_not_take_an_accusation_outside_the_range(accusation, answer, phase):
    session = with_pellam()
    table = Table(session, "terminal")
    assert "odds would be 0%" in shown(Answer(table.submit(HOST, accusation)).screen)
    Answer(table.submit(HOST, answer))
    assert session.state.phase == phase


def test_a_sedative_is_previewed_with_its_own_roll():
    table = solo().set_agent(heart_rate=150)
    preview = previews.preview(Scene(table.state, table.words), c.Requisition(item="sedative"))
    assert "from 150 to about 133" in shown(preview.screen)
    assert table.do(c.Requisition(item="sedative"), 4, 4, 5).agent.heart_rate == 133


def test_a_showdown_with_no_capture_offers_a_breather_and_one_with_no_way_offers_ejecting():
    table = solo().corner().set_agent(heart_rate=160)
    prompt = prompting.prompt(Scene(table.state, table.words))
    assert "No capture can succeed yet. Take a breather (way 2 or 3), or /eject" in shown(prompt.screen)
    assert check_for(table.state, default_move(table.state)).purpose == "breather"
    table.set_mission(breathers=4)
    assert not any(odds(table.state, check_for(table.state, c.TakeWay(way=w.id))).success for w in table.state.ways)
    prompt = prompting.prompt(Scene(table.state, table.words))
    assert (prompt.default, "No way can succeed now" in shown(prompt.screen)) == ("/eject", True)


@pytest.mark.parametrize(("heart", "counts"), [(150, False), (189, True)])
def test_bulletproof_says_when_the_blow_still_counts(heart, counts):
    table = solo(techniques=["bulletproof"]).corner().set_agent(heart_rate=heart).do(c.TakeWay(way=1), 1, 1, 1)
    before, offer = table.state, shown(prompting.prompt(Scene(table.state, table.words)).screen)
    table.use("bulletproof")
    turn = Turn(id=1, depth=1, chapter=1, before=before, state=table.state, events=table.events, words=table.words)
    assert table.mission.maulings == counts
    assert ["still counts" in each for each in (offer, shown(report.report(turn)))] == [counts, counts]


def test_no_message_cites_a_rule_by_its_code():
    root = Path(__file__).parents[4]
    for path in (each for folder in ("engine", "narrator/games") for each in (root / folder).rglob("*.py")):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
        assert not [each for each in texts if isinstance(each, str) and re.search(r"\([LH]\d+\b", each)], path


@pytest.mark.parametrize(
    ("turns", "default", "unwise"), [(6, "/rest", True), (2, "/requisition", True), (1, "/confront", False)]
)
def test_enter_mends_the_heart_first_while_there_is_time(turns, default, unwise):
    table = about_to_accuse(10, turns)
    truth = table.mission.truth
    scene = Scene(table.set_mission(suspects=(truth.hostile,), places=(truth.lair,)).state, table.words)
    assert prompting.undecided(scene, readiness.advised(scene.state)).startswith(default)
    assert previews.preview(scene, c.Confront(truth.hostile, truth.lair)).unwise == unwise
