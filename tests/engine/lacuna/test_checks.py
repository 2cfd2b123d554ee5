"""L1 to L9 and L11, at a human GM's table."""

from fractions import Fraction
from itertools import product

import pytest
from pydantic import ValidationError

from engine.lacuna import commands as c
from engine.lacuna.agent import ATTRIBUTE_OF, ATTRIBUTES, TALENTS, recruit
from engine.lacuna.odds import odds
from engine.lacuna.pools import check_for
from engine.lacuna.state import static_tier
from engine.refusal import Refusal
from tests.lacuna_table import Table, free, sheet, solo


@pytest.mark.parametrize(
    "fields",
    [{"force": 4}, {"force": 2}, {"force": 5, "instinct": 2, "access": 2}, {"age": 19}, {"age": 60}, {"resting": 72}],
)
def test_a_sheet_outside_the_rules_is_invalid(fields):
    with pytest.raises(ValidationError):
        sheet(**fields)


@pytest.mark.parametrize("names", ["ABCDEFG", "Aa"])
def test_a_team_is_at_most_six_with_their_own_names(names):
    with pytest.raises(Refusal, match=r"1 to 6|own name"):
        Table(*(sheet(name=name) for name in names))


@pytest.mark.parametrize(
    ("age", "maximum", "target"), [(30, 190, (95, 142)), (36, 184, (93, 138)), (50, 170, (85, 127))]
)
def test_the_heart_follows_from_age(age, maximum, target):
    agent = recruit(sheet(age=age))
    assert (agent.heart_rate, agent.maximum, agent.target) == (70, maximum, target)


@pytest.mark.parametrize(("faces", "success", "static"), [((3, 3, 4), False, 1), ((3, 4, 4), True, 0)])
def test_eleven_succeeds_and_the_heart_pays_either_way(faces, success, static):
    table = free().check("force", *faces)
    assert (table.state.roll.success, table.state.static) == (success, static)
    assert table.agent.heart_rate == 70 + sum(faces)


@pytest.mark.parametrize("attribute", ["force", "instinct"])
@pytest.mark.parametrize(("heart_rate", "chooses"), [(94, False), (95, True), (142, True), (143, False)])
def test_the_pool_is_free_only_in_the_target_range(attribute, heart_rate, chooses):
    table = free().set_agent(heart_rate=heart_rate)
    if chooses:
        assert table.check(attribute, 3, 3, 3, 3, 3, dice=5).state.roll.total == 15
    else:
        table.refuses(c.MakeCheck(attribute=attribute, dice=5), "target range, 95 to 142")
        assert len(table.check(attribute).state.roll.faces) == 3


@pytest.mark.parametrize(("dice", "allowed"), [(0, False), (1, True), (20, True), (21, False), (1_000_000, False)])
def test_a_pool_is_one_to_twenty(dice, allowed):
    table = free().set_agent(heart_rate=100)
    if allowed:
        assert len(table.check("force", dice=dice).state.roll.faces) == dice
    else:
        table.refuses(c.MakeCheck(attribute="force", dice=dice), "1 to 20 dice")


def test_access_is_never_chosen_and_never_risky():
    table = free().set_agent(heart_rate=100)
    table.refuses(c.MakeCheck(attribute="access", dice=5), "Access always rolls the attribute")
    table.refuses(c.MakeCheck(attribute="access", risky=True), "never Risky")
    assert table.set_agent(heart_rate=200).check("access", 1, 1, 1).agent.dice["access"] == 3


@pytest.mark.parametrize("attribute", ["force", "instinct"])
@pytest.mark.parametrize(("heart_rate", "left"), [(190, 3), (191, 2)])
def test_only_above_the_maximum_does_failure_cost_a_die(attribute, heart_rate, left):
    assert free().set_agent(heart_rate=heart_rate).check(attribute, 1, 1, 1).agent.dice[attribute] == left


@pytest.mark.parametrize(("faces", "left"), [((3, 3, 4), 2), ((3, 4, 4), 3)])
def test_the_gm_may_call_a_check_risky(faces, left):
    assert free().check("force", *faces, risky=True).agent.dice["force"] == left


@pytest.mark.parametrize(("faces", "status", "result"), [((3, 4, 4), "out", "abandoned"), ((3, 3, 4), "lost", "lost")])
def test_an_attribute_at_zero_brings_one_check_to_eject(faces, status, result):
    table = free().set_agent(dice={"force": 1, "instinct": 3, "access": 3}).check("force", 1, *faces, risky=True)
    assert (table.agent.status, table.state.result) == (status, result)


def test_the_team_plays_on_without_a_lost_agent():
    table = Table(sheet(), sheet(name="Ross"), gm="human").set_agent(dice={"force": 1, "instinct": 3, "access": 3})
    table.check("force", 1, 1, 1, 1, risky=True)
    assert (table.state.result, table.agent.name) == (None, "Ross")
    table.refuses(c.ActAs(agent=0), "lost in Blue City")


@pytest.mark.parametrize("talent", TALENTS)
def test_each_talent_adds_a_die_to_its_own_attribute_only(talent):
    table = free(talents=[talent]).check(ATTRIBUTE_OF[talent], 1, 2, 2)
    assert table.state.static == 0
    table.do(c.UseTalent(), 6)
    assert (table.state.roll.success, table.agent.heart_rate, table.agent.cp, table.state.static) == (True, 81, 1, 0)
    for other in set(ATTRIBUTES) - {ATTRIBUTE_OF[talent]}:
        assert not free(talents=[talent]).check(other, 1, 2, 2).state.pending


@pytest.mark.parametrize("talent", TALENTS)
def test_where_a_scene_names_the_action_only_that_talent_fits(talent):
    table = solo(talents=TALENTS).set_scene(talent=talent).do(c.TakeWay(way=1), 3, 3, 3)
    for other in set(TALENTS) - {talent}:
        table.refuses(c.UseTalent(talent=other), "does not have the talent|belongs to|fits this check")
    assert table.do(c.UseTalent(talent=talent), 2).mission.clues


@pytest.mark.parametrize(
    ("faces", "offered"), [((1, 1, 2), False), ((1, 2, 2), True), ((3, 3, 4), True), ((3, 4, 4), False)]
)
def test_the_talent_die_is_offered_on_five_to_ten(faces, offered):
    assert bool(free(talents=["athletics"]).check("force", *faces).state.pending) is offered


@pytest.mark.parametrize(("answer", "faces"), [(c.UseTalent(), (1,)), (c.Accept(), ())])
def test_a_failure_stands_when_the_die_falls_short_or_is_declined(answer, faces):
    table = free(talents=["athletics", "strategy"]).check("force", 3, 3, 3, risky=True)
    table.refuses(c.MakeCheck(attribute="force"), "a failed roll is waiting")
    table.do(answer, *faces)
    assert (table.agent.dice["force"], table.state.static) == (2, 1)
    table.refuses(c.UseTalent(), "No failed roll")


def test_each_six_earns_a_point():
    assert free().check("force", 6, 5, 6).agent.cp == 2


def test_only_the_best_equipment_counts_and_only_for_force():
    table = free().do(c.GiveGear(bonus=2, words="axe")).do(c.GiveGear(bonus=1, words="stick")).check("force", 3, 3, 3)
    assert (table.state.roll.total, table.agent.heart_rate) == (11, 79)
    assert table.check("instinct", 3, 3, 3).state.roll.total == 9


@pytest.mark.parametrize(("static", "tier"), [(10, 0), (11, 1), (20, 1), (21, 2)])
def test_static_has_tiers_and_never_changes_a_die(static, tier):
    table = free().do(c.AddStatic(amount=static)).check("force", 3, 4, 4)
    assert (static_tier(table.state.static), table.state.roll.total) == (tier, 11)


def test_a_human_gm_may_overrule_an_abandoned_mission_once():
    table = free().do(c.Eject(), 4, 4, 4)
    assert table.state.result == "abandoned"
    assert table.do(c.End(result="won")).agent.may_learn
    table.refuses(c.End(result="won"), "result already")


def test_the_two_kinds_of_table_keep_their_own_moves():
    free().refuses(c.Rest(), "no generated mission")
    solo().refuses(c.End(result="won"), "--gm human")


@pytest.mark.parametrize(("dice", "percent"), [(2, 8.3), (3, 50), (4, 84.1), (5, 96.8), (6, 99.5)])
def test_odds_match_the_published_chances(dice, percent):
    state = free().set_agent(heart_rate=100).state
    chance = odds(state, check_for(state, c.MakeCheck(attribute="force", dice=dice)))
    assert round(float(chance.success) * 100, 1) == percent


@pytest.mark.parametrize("talents", [[], ["athletics"]])
def test_odds_match_playing_every_roll(talents):
    table = free(force=2, instinct=4, talents=talents).do(c.GiveGear(bonus=1, words="stick")).set_agent(heart_rate=181)
    start, move = table.state, c.MakeCheck(attribute="force", risky=True)
    success = past = trauma = 0
    for *faces, extra in product(range(1, 7), repeat=3):
        table.state = start
        if table.do(move, *faces).state.pending:
            table.do(c.UseTalent(), extra)
        success += table.state.roll.success
        past += table.agent.heart_rate > 190
        trauma += bool(table.agent.wounds)
    chance = odds(start, check_for(start, move))
    assert [chance.success, chance.past_maximum, chance.trauma] == [Fraction(n, 216) for n in (success, past, trauma)]
