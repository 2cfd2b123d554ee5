"""Leading a case, the Hostile Personality's answer to it, and the showdown (L16)."""

import pytest

from engine.lacuna import case, house
from engine.lacuna import commands as c
from engine.lacuna.campaign import lost_by
from engine.lacuna.solver import follows
from engine.lacuna.state import Aim
from tests.lacuna_table import Table, sheet, solo

WIN, FAIL = (4, 4, 4), (1, 1, 1)
TURNS = house.TURNS["standard"][0]
WAY = c.TakeWay(way=1)


def about(table):
    return [(clue.kind, clue.about, clue.source) for clue in table.mission.clues]


def innocents(table):
    return [each for each in table.mission.suspects if each != table.mission.truth.hostile]


def test_a_visit_takes_a_turn_and_shows_the_marks():
    table = solo()
    assert not any(each.marks for each in table.mission.board.suspects)
    mission = table.do(c.Visit(Aim(suspect=2))).mission
    assert [each.marks for each in mission.board.suspects] == [(), mission.truth.files[1].marks, (), ()]
    assert (mission.turns_left, table.agent.heart_rate) == (TURNS - 1, 70)
    table.refuses(c.Visit(Aim(suspect=2)), "there already")
    table.set_mission(turns_left=1).refuses(c.Visit(Aim(suspect=1)), "last turn")


def test_leaving_a_visit_takes_no_turn_and_opens_a_lead():
    table = solo()
    table.refuses(c.Leave(), "streets already")
    mission = table.do(c.Visit(Aim(place=1))).do(c.Leave()).mission
    assert (mission.here, mission.scene.kind, mission.turns_left) == (None, "zone", TURNS - 1)


def test_a_failed_question_can_be_put_again():
    table = solo().set_mission(struck=2).do(c.Question(suspect=3), *FAIL)
    assert (about(table), table.mission.turns_left) == ([], TURNS - 2)
    table.do(c.Question(suspect=3), *WIN).do(c.Question(suspect=3), *WIN)
    assert about(table) == [("account", 3, "testimony"), ("haunts", 3, "testimony")]
    table.refuses(c.Question(suspect=3), "nothing more to learn")


@pytest.mark.parametrize(
    ("move", "found"),
    [
        (c.Question(suspect=1, topic="haunts"), [("haunts", 1, "testimony")]),
        (c.Question(suspect=1, about=4), [("haunts", 4, "testimony")]),
        (c.AskControl(aim=Aim(suspect=2)), [("log", 2, "record"), ("haunts", 2, "record")]),
        (c.MakeCheck(attribute="force", aim=Aim(suspect=3)), [("haunts", 3, "trace")]),
    ],
)
def test_the_evidence_is_about_whoever_was_asked_about(move, found):
    assert about(solo().do(move, *WIN)) == found


@pytest.mark.parametrize("place", range(1, 6))
def test_a_look_at_one_place_is_about_that_place_and_never_settles_it(place):
    mission = solo().do(c.AskControl(aim=Aim(place=place)), *WIN).mission
    [clue] = mission.clues
    assert place in (clue.about, *clue.among)
    assert len(mission.places) > 1


@pytest.mark.parametrize("liar", [True, False])
def test_judge_weighs_two_accounts_once(liar):
    table = solo(techniques=["judge"], cp=2).set_mission(struck=2)
    pair = (innocents(table)[0], table.mission.truth.hostile if liar else innocents(table)[1])
    table.refuses(c.Use(technique="judge", pair=pair), "/question them first")
    for suspect in pair:
        table.do(c.Question(suspect=suspect), *WIN)
    left = table.use("judge", pair=pair).mission.suspects
    assert set(left) == (set(pair) if liar else {1, 2, 3, 4} - set(pair))
    table.refuses(c.Use(technique="judge", pair=pair), "once a mission")


@pytest.mark.parametrize(("difficulty", "price"), [("easy", 0), ("standard", 2), ("hard", 3)])
def test_the_board_waits_for_a_deduction_which_costs_only_if_it_finds_something(difficulty, price):
    table = Table(difficulty=difficulty)
    static, truth = table.state.static, table.mission.truth
    assert table.do(c.Deduce()).state.static == static
    table.set_mission(clues=tuple(case.account(truth, each) for each in table.mission.suspects))
    assert (len(table.mission.suspects), follows(table.mission).suspects) == (4, (truth.hostile,))
    table.do(c.Deduce())
    assert len(table.mission.suspects) < 4
    assert (table.state.static, table.mission.turns_left) == (static + price, house.TURNS[difficulty][0])


@pytest.mark.parametrize(
    ("static", "struck", "phase"), [(10, 0, "search"), (11, 0, "strike"), (20, 1, "search"), (21, 1, "strike")]
)
def test_it_strikes_at_each_new_tier_of_static(static, struck, phase):
    assert solo().set(static=static).set_mission(struck=struck).set_scene().do(WAY, *WIN).state.phase == phase


@pytest.mark.parametrize(("faces", "clues", "dice"), [(WIN, 2, 9), (FAIL, 1, 8)])
def test_a_strike_is_risky_takes_no_turn_and_leaves_the_team_where_it_was(faces, clues, dice):
    table = solo().set(static=11).do(c.Question(suspect=1), *WIN)
    table.refuses(c.Visit(Aim(suspect=2)), "has struck")
    mission = table.do(WAY, *faces).mission
    assert (len(mission.clues), sum(table.agent.dice.values())) == (clues, dice)
    assert (mission.turns_left, mission.here) == (TURNS - 2, Aim(suspect=1))


@pytest.mark.parametrize("right_name", [False, True])
def test_a_wrong_accusation_costs_turns_narrows_the_field_and_brings_a_strike(right_name):
    table = solo().set_mission(scenes=3)
    truth = table.mission.truth
    wrong = c.Confront(suspect=truth.hostile if right_name else innocents(table)[0], place=truth.decoy)
    mission = table.do(wrong).mission
    assert (len(mission.suspects), len(mission.places)) == ((1, 4) if right_name else (3, 5))
    assert (mission.turns_left, table.state.phase) == (TURNS - house.ACCUSATION_TURNS, "strike")
    table.do(WAY, *WIN).refuses(wrong, "still in question")


@pytest.mark.parametrize(("size", "difficulty", "fright"), [(1, "standard", 9), (1, "hard", 29), (3, "standard", 54)])
def test_the_unmasking_puts_the_static_on_every_heart(size, difficulty, fright):
    table = Table(*(sheet(name=name) for name in "ABC"[:size]), difficulty=difficulty).set(static=9).corner()
    assert [agent.heart_rate for agent in table.state.agents] == [70 + fright] * size


def test_a_teams_hearts_rise_together():
    table = Table(sheet(), sheet(name="Ross", resting=75)).set_scene().do(WAY, *WIN)
    assert [agent.heart_rate for agent in table.state.agents] == [82, 87]


def test_each_breather_is_harder_and_two_traumas_let_it_escape():
    table = solo().corner().set_agent(heart_rate=175)
    run, talk = (c.TakeWay(way=way.id) for way in table.state.ways if way.perk)
    assert table.do(run, *WIN).agent.heart_rate == 175 + 12 - house.BREATHER
    assert not table.do(run, *WIN).state.roll.success
    assert (table.state.result, table.mission.turns_left) == (None, TURNS)
    assert (table.do(talk, *WIN).state.result, lost_by(table.state)) == ("lost", "trauma")
