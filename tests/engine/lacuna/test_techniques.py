"""All nineteen techniques (L10), and advancement (L12)."""

import pytest

from engine.lacuna import commands as c
from engine.lacuna import house
from engine.lacuna.agent import COVER, TECHNIQUES
from engine.lacuna.techniques import PASSIVE, SLEUTHING
from tests.lacuna_table import Table, free, sheet, solo

MATCHING = [technique for technique in SLEUTHING if technique != "safe-house"]


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_a_technique_has_to_be_on_the_sheet(technique):
    free(cp=3).refuses(c.Use(technique=technique), "has not learned")


@pytest.mark.parametrize("technique", PASSIVE)
def test_passive_techniques_are_not_used(technique):
    free(techniques=[technique]).refuses(c.Use(technique=technique), "always at work")


@pytest.mark.parametrize("technique", ["meditation", "driver", "writer", "thief", "judge", "spy"])
def test_a_technique_costs_a_point_and_raises_static(technique):
    table = free(techniques=[technique], cp=0).do(c.MarkSafe(safe=True))
    table.refuses(c.Use(technique=technique), "costs 1 CP")
    table.set_agent(cp=1).use(technique, *[2] * (technique == "meditation"))
    assert (table.agent.cp, table.state.static) == (0, 1)


@pytest.mark.parametrize(("heart_rate", "face", "after", "cp"), [(100, 4, 96, 0), (72, 4, 70, 0), (100, 6, 94, 1)])
def test_meditation(heart_rate, face, after, cp):
    table = free(techniques=["meditation"], cp=1).set_agent(heart_rate=heart_rate)
    table.refuses(c.Use(technique="meditation"), "safe, quiet place")
    table.do(c.MarkSafe(safe=True)).use("meditation", face)
    assert (table.agent.heart_rate, table.agent.cp) == (after, cp)


def test_training_and_endurance():
    agent = free(techniques=["training", "endurance"]).agent
    assert (agent.resting, agent.heart_rate, agent.target) == (60, 60, (90, 147))


@pytest.mark.parametrize(("held", "start"), [(0, 1), (3, 3)])
def test_achievement(held, start):
    assert free(techniques=["achievement"], cp=held).agent.cp == start
    assert solo(techniques=["achievement"], cp=held).agent.cp == start + house.STIPEND


@pytest.mark.parametrize(
    ("shield", "attribute", "other"), [("bulletproof", "force", "instinct"), ("esp", "instinct", "force")]
)
def test_bulletproof_and_esp_keep_their_own_die(shield, attribute, other):
    table = free(techniques=[shield], cp=1)
    table.refuses(c.Use(technique=shield), "about to cost a die")
    assert table.check(other, 1, 1, 1, risky=True).agent.dice[other] == 2
    table.check(attribute, 1, 1, 1, risky=True).use(shield)
    assert (table.agent.dice[attribute], table.agent.cp, table.state.roll.success) == (3, 0, False)
    assert table.check(attribute, 1, 1, 1, risky=True).agent.dice[attribute] == 2


def test_a_shield_is_still_offered_after_the_talent_die_falls_short():
    table = free(techniques=["bulletproof"], talents=["athletics"]).check("force", 6, 1, 1, risky=True)
    table.do(c.UseTalent(), 1).refuses(c.UseTalent(), "once per check")
    assert table.use("bulletproof").agent.dice["force"] == 3


@pytest.mark.parametrize("bonus", range(4))
def test_armed(bonus):
    table = free(techniques=["armed"], cp=3).use("armed", amount=bonus).check("force", 3, 3, 3)
    assert (table.agent.cp, table.state.roll.total, table.agent.heart_rate) == (3 - bonus, 9 + bonus, 79)


def test_a_weapon_is_bettered_for_the_difference_up_to_three():
    table = free(techniques=["armed"], cp=9).use("armed", amount=1).use("armed", amount=3)
    assert table.agent.cp == 6
    table.refuses(c.Use(technique="armed", amount=4), r"\+0 to \+3")
    table.refuses(c.Use(technique="armed", amount=2), "already")


@pytest.mark.parametrize(("talent", "total"), [("athletics", 10), ("aggression", 9)])
def test_driver_helps_where_driving_does(talent, total):
    table = solo(techniques=["driver"]).use("driver").set_scene(talent=talent)
    assert table.do(c.TakeWay(way=1), 3, 3, 3).state.roll.total == total


@pytest.mark.parametrize("move", [c.AskControl(), c.Use(technique="caller")])
def test_caller_reaches_control_with_no_check_but_does_not_eject(move):
    table = solo(techniques=["caller"]).do(move)
    assert (table.state.roll, len(table.mission.clues), table.agent.cp) == (None, 1, 1)
    assert table.do(c.Eject(), 1, 1, 1).agent.status == "in"


def test_doctor_restores_a_lost_die_and_no_more():
    table = Table(sheet(), sheet(name="Ross", techniques=["doctor"], cp=2), gm="human")
    table.check("force", 1, 1, 1, risky=True).do(c.ActAs(agent=1))
    mend = c.Use(technique="doctor", patient=0, attribute="force")
    table.refuses(mend, "safe, quiet place")
    table.do(c.MarkSafe(safe=True)).do(mend)
    assert (table.state.agents[0].dice["force"], table.agent.cp) == (3, 1)
    table.refuses(mend, "has lost no Force die")


@pytest.mark.parametrize("technique", MATCHING)
def test_a_skill_or_cover_gets_past_its_own_kind_of_scene(technique):
    table = solo(techniques=[technique]).set_scene(technique)
    turns = table.mission.turns_left
    table.use(technique)
    assert (table.mission.scenes, len(table.mission.clues), table.mission.turns_left) == (2, 1, turns)
    assert (table.state.roll, table.agent.cp) == (None, technique in COVER)


@pytest.mark.parametrize("technique", SLEUTHING)
def test_elsewhere_it_finds_one_clue_a_mission_for_a_turn(technique):
    table = solo(techniques=[technique], cp=5).set_scene()
    turns = table.mission.turns_left
    table.use(technique)
    assert (table.mission.scenes, len(table.mission.clues), table.mission.turns_left) == (1, 1, turns - 1)
    table.refuses(c.Use(technique=technique), "a mission")


def test_a_skill_works_again_in_its_own_scene_and_a_cover_does_not():
    table = solo(techniques=["thief", "credit"], cp=5).set_scene().use("thief").use("credit")
    table.set_scene("credit").refuses(c.Use(technique="credit"), "once a mission")
    assert table.set_scene("thief").use("thief").mission.scenes == 2


def test_the_safe_house_is_quiet():
    assert solo(techniques=["safe-house"]).set_scene().use("safe-house").state.quiet
    assert free(techniques=["safe-house"]).use("safe-house").state.quiet


def test_a_mission_won_teaches_one_technique_and_the_next_starts_fresh():
    table = free(cp=4).check("force", 1, 1, 1, risky=True)
    table.refuses(c.Learn(skill="training"), "between missions")
    table.do(c.End(result="won")).do(c.Learn(skill="training"))
    table.refuses(c.Learn(skill="spy"), "one technique")
    agent = table.do(c.NextMission()).agent
    assert (agent.heart_rate, agent.dice["force"], agent.cp, table.state.static, table.state.number) == (60, 3, 4, 0, 2)


def test_a_mission_lost_teaches_nothing():
    free().do(c.End(result="lost")).refuses(c.Learn(skill="spy"), "each mission won")


def test_a_talent_costs_ten_points():
    free(cp=9).do(c.End(result="won")).refuses(c.Learn(skill="strategy"), "costs 10 CP")
    agent = free(cp=10).do(c.End(result="won")).do(c.Learn(skill="strategy")).agent
    assert (agent.talents, agent.cp, agent.may_learn) == (("strategy",), 0, True)
