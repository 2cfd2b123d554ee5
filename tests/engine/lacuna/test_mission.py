"""The solo mission (L13 to L15)."""

import pytest
from msgspec.structs import asdict

from engine.lacuna import commands as c
from engine.lacuna import house
from engine.lacuna.bots import BOTS
from engine.lacuna.legal import legal
from engine.lacuna.rules import RULES
from narrator.games.lacuna.tables import tables
from tests.lacuna_table import Table, sheet, solo, stock

WIN, FAIL = (4, 4, 4), (1, 1, 1)
TURNS = house.TURNS["standard"][0]
WAY = c.TakeWay(way=1)


def first_move(state, chance):
    return legal(state)[0]


def any_move(state, chance):
    return chance.pick(legal(state), "bots")


@pytest.mark.parametrize(("lead", "kinds"), [("who", {"who"}), ("where", {"where", "either"}), ("secret", {"secret"})])
def test_a_way_finds_the_kind_of_clue_it_offers(lead, kinds):
    mission = solo().set_scene(lead=lead).do(WAY, *WIN).mission
    [clue] = mission.clues
    assert clue.kind in kinds
    assert (len(mission.suspects), len(mission.places) < 5) == (4, lead == "where")
    assert (mission.scenes, mission.turns_left) == (2, TURNS - 1)


@pytest.mark.parametrize(
    ("cost", "heart_rate", "turns", "static", "force"),
    [("fright", 83, 1, 0, 3), ("delay", 73, 2, 0, 3), ("static", 73, 1, 3, 3), ("harm", 73, 1, 0, 2)],
)
def test_a_failure_costs_something_and_moves_on(cost, heart_rate, turns, static, force):
    table = solo().set_scene(cost=cost).do(WAY, *FAIL)
    assert (table.agent.heart_rate, table.agent.dice["force"]) == (heart_rate, force)
    assert (table.mission.turns_left, table.state.static) == (TURNS - turns, 2 * house.SCENE_STATIC + 1 + static)
    assert (table.mission.scenes, table.mission.clues) == (2, ())


@pytest.mark.parametrize(
    ("way", "after"),
    [
        ({"perk": "calm"}, (72, 0, TURNS - 1, 1)),
        ({"perk": "gear"}, (82, 1, TURNS - 1, 1)),
        ({"perk": "shortcut"}, (82, 0, TURNS, 1)),
        ({"cost": "harm"}, (82, 0, TURNS - 1, 2)),
    ],
)
def test_some_ways_give_more_than_a_clue(way, after):
    table = solo().set_scene(**way).do(WAY, *WIN)
    agent, mission = table.agent, table.mission
    assert (agent.heart_rate, agent.equipment(None), mission.turns_left, len(mission.clues)) == after


@pytest.mark.parametrize(("faces", "clues", "turns"), [(WIN, 1, 1), (FAIL, 0, 2)])
def test_the_players_own_idea(faces, clues, turns):
    table = solo().check("instinct", *faces)
    assert (len(table.mission.clues), table.mission.turns_left, table.mission.scenes) == (clues, TURNS - turns, 2)


def test_control_gives_a_clue_then_its_secret_then_nothing():
    table = solo().do(c.AskControl(), *WIN)
    table.refuses(c.AskControl(), "one question a scene")
    table.check("force", *WIN).do(c.AskControl(), *WIN)
    assert [clue.kind for clue in table.mission.clues][::2] == ["where", "secret"]
    table.check("force", *WIN).refuses(c.AskControl(), "all that it will say")
    assert len(table.do(c.Eject()).state.roll.faces) == 4


def test_wine_level_clearance_has_no_rule():
    table = solo()
    before = table.state
    assert table.do(c.AskControl(about_wine=True)).set(used=before.used).state == before


def test_requisitions():
    assert solo().do(c.Requisition(item="gear"), *WIN).agent.equipment(None) == 2
    assert solo().set_agent(heart_rate=150).do(c.Requisition(item="sedative"), *WIN).agent.heart_rate == 132
    table = solo().do(c.Requisition(item="beacon"), *WIN)
    assert table.mission.turns_left == TURNS
    table.refuses(c.Requisition(item="gear"), "one requisition a scene")
    table.check("force", *WIN).refuses(c.Requisition(item="beacon"), "once a mission")
    assert len(table.do(c.Eject()).state.roll.faces) == 4
    refused = solo().do(c.Requisition(item="gear"), *FAIL)
    assert (refused.agent.gear, refused.mission.turns_left) == ((), TURNS - 1)


@pytest.mark.parametrize(("quiet", "turns"), [(True, 1), (False, 2)])
def test_a_rest(quiet, turns):
    table = solo().set(quiet=quiet).set_agent(heart_rate=150)
    table.set_mission(turns_left=turns).refuses(c.Rest(), "last turn")
    table.set_mission(turns_left=turns + 1).do(c.Rest())
    assert (table.agent.heart_rate, table.mission.turns_left, table.state.quiet) == (130, 1, True)
    assert table.set_mission(turns_left=2).do(c.Rest()).agent.heart_rate == 110


def test_high_static_brings_stranger_scenes():
    def kinds(static):
        struck = (Table(seed=seed).set(static=static).set_mission(struck=2) for seed in range(30))
        return {table.set_scene().do(WAY, *WIN).mission.scene.kind for table in struck}

    assert [kinds(10), kinds(11), kinds(21)] == [{"zone"}, {"zone", "strange"}, {"zone", "strange", "spidermen"}]


def test_the_warrant_waits_for_the_third_scene():
    solo().set_mission(scenes=2).refuses(c.Confront(suspect=1), "from scene 3")


@pytest.mark.parametrize("clues", [0, 6])
@pytest.mark.parametrize("sent", [False, True])
def test_each_clue_adds_one_to_a_risky_capture(clues, sent):
    total = 11 + house.RESISTANCE["standard"] - clues - (not sent)
    faces = [total // 8 + (die < total % 8) for die in range(8)]
    table = solo().corner(clues).set_agent(heart_rate=100).do(c.TakeWay(way=1, dice=8), *faces)
    assert (table.mission.sent, table.agent.dice["force"], table.agent.heart_rate) == (sent, 2 + sent, 100 + total)
    assert table.state.phase == ("leaving" if sent else "showdown")


def test_instinct_captures_only_with_enough_clues():
    solo().corner(clues=3).refuses(c.MakeCheck(attribute="instinct"), "only with 4 clues")
    assert solo().corner(clues=4).set_agent(heart_rate=100).check("instinct", *[5] * 7, dice=7).mission.sent


def test_a_failed_ejection_brings_a_risky_scene_and_another_die():
    table = solo().capture().do(c.Eject(), *FAIL)
    table.refuses(c.Eject(), "Take a /way")
    assert table.do(WAY).state.roll.check.risky
    assert table.do(c.Eject(), 3, 3, 3, 3).state.result == "won"


@pytest.mark.parametrize(("turns", "result"), [(1, "lost"), (2, None)])
def test_time_runs_out(turns, result):
    assert solo().set_scene().set_mission(turns_left=turns).do(WAY, *WIN).state.result == result


def test_a_capture_on_the_last_turn_leaves_time_to_get_out():
    table = solo().set_mission(turns_left=1).capture()
    assert table.mission.turns_left == house.TURNS_TO_LEAVE
    assert table.set_mission(turns_left=1).do(c.Eject(), *WIN).state.result == "won"


def test_each_agent_ejects_and_the_first_one_out_stops_the_clock():
    table = Table(sheet(), sheet(name="Ross")).capture().set_mission(turns_left=1).do(c.Eject(), *WIN)
    assert (table.state.result, table.agent.name) == (None, "Ross")
    assert table.do(c.Eject(), 3, 3, 3, 3).state.result == "won"


def test_leaving_early_abandons_the_mission_and_farms_no_points():
    table = solo(cp=2)
    for _ in range(3):
        table.do(c.Eject(), 6, 6, 6)
        assert (table.state.result, table.agent.cp, table.agent.may_learn) == ("abandoned", 2, False)
        table.do(c.NextMission())


def test_a_team_that_is_lost_is_replaced():
    table = solo().set_agent(dice={"force": 1, "instinct": 3, "access": 3}).set_scene(cost="harm").do(WAY, 1, *FAIL)
    assert table.state.result == "lost"
    assert table.do(c.NextMission()).agent.name != "Miller"


@pytest.mark.parametrize("gm", ["engine", "human"])
@pytest.mark.parametrize("driver", [first_move, any_move])
def test_every_seeded_mission_can_be_finished(driver, gm):
    for seed in range(24):
        assert stock(seed, 1 + seed % 6, gm=gm).play_out(driver).state.result


def test_a_mission_plays_on_after_its_entries_leave_the_tables():
    def renamed(entries):
        return tuple(entry.but(id=f"new-{entry.id}") for entry in entries)

    old = asdict(tables())
    zones = {
        f"new-{name}": zone.but(scenes=renamed(zone.scenes), hideouts=renamed(zone.hideouts))
        for name, zone in old["zones"].items()
    }
    gone = {name: renamed(old[name]) for name in ("personalities", "marks", "cases", "secrets")}
    edited = type(tables())(**old | gone | {"zones": zones})
    for seed in range(20):
        table = stock(seed)
        table.content = edited
        table.play_out(BOTS["hasty" if seed % 2 else "sensible"])
        assert RULES.view(table.state, table.words, "player")["result"]


def test_choices_matter():
    def wins(bot):
        return sum(stock(seed).play_out(BOTS[bot]).state.result == "won" for seed in range(50))

    assert wins("sensible") > max(wins("literal"), wins("ten-dice"), wins("five-dice")) + 5


@pytest.mark.parametrize(("dice", "static"), [(5, 0), (6, 2)])
def test_a_big_pool_raises_static(dice, static):
    table = solo().set_scene().set_agent(heart_rate=100).do(c.TakeWay(way=1, dice=dice), *[3] * dice)
    assert table.state.static == 2 * house.SCENE_STATIC + static
