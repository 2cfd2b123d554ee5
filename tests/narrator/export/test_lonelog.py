import re

import pytest

from engine.journal import OracleAnswered
from narrator.export.formats import written
from tests.driving import new_session, run, send
from tests.heist_table import PLAN, SHEET, magpie


def logged(*lines, game="heist", **options):
    """The notation that these lines add."""
    session = new_session(game, **options)
    before = written(session, "lonelog").removesuffix("```\n")
    for line in lines:
        send(session, line)
    return [row for row in written(session, "lonelog").removeprefix(before).splitlines() if row and row != "```"]


@pytest.mark.parametrize(
    ("lines", "notation"),
    [
        (["/thread: Who paid?", "/thread drop 1"], ["[Thread:Who paid?|Open]", "[Thread:Who paid?|Closed]"]),
        (["/clock 4: Dawn", "/clock 1 +1"], ["[Clock:Dawn 0/4]", "[Clock:Dawn 1/4]"]),
        (["/cast: Osgood, a porter", "/cast drop 1"], ["[N:Osgood|a porter]", "[N:Osgood|gone]"]),
        (["/pin: The moon is green."], ["=> The moon is green."]),
        (["/note: pizza at 8 :) [N:Spy]"], ["(note: pizza at 8 :\u2769 ⟦N:Spy⟧)"]),
        (["/thread: a] | [b -> c"], ["[Thread:a⟧ / ⟦b → c|Open]"]),
    ],
)
def test_the_journal_has_its_own_tags(lines, notation):
    assert logged(*lines) == notation


def test_the_oracle_gives_its_odds_and_its_roll():
    session = new_session("heist")
    send(session, "/ask unlikely: is it dark")
    roll, said = session.head.first(OracleAnswered).roll, session.head.words["_said"]
    assert f"? Is it dark? (Unlikely)\nd: d100={roll} vs 25 -> {said}\n" in written(session, "lonelog")


def test_a_rolled_person_is_a_generator_and_a_tag_until_the_x_card():
    rolled, tag = logged("/npc")
    name = re.match("gen: NPC -> (.+?),", rolled)[1]
    assert tag.startswith(f"[N:{name}|")
    assert logged("/npc", "/x") == []


def test_a_check_is_an_actor_and_one_roll():
    action, roll, *rest = (row for row in logged("/way 1", game="lacuna", dice="5 5 5 5 5 5") if row[0] != "#")
    dice = int(re.search(r"(\d)d6", roll)[1])
    assert re.match(r"@\(Agent \w+\) tries ", action)
    assert re.fullmatch(
        rf"d: \w+ {dice}d6={5 * dice} \(5(, 5)+\) vs TN 11 -> {'Success' if dice > 2 else 'Fail'}", roll
    )
    assert all(row.startswith("=> ") for row in rest)


def test_a_task_is_a_draw_and_a_play_whatever_the_actor_is_called(tmp_path):
    (sheet := tmp_path / "sheet.toml").write_text(SHEET.read_text().replace("Magpie", "Mag (the) [Pie]"))
    args = [sheet if arg == SHEET else arg for arg in magpie("2S 3D", "--name", "one")]
    run(*args, lines=[*PLAN, "/task 2 with 1,2: I creep", "/play 2S"])
    log = run("export", "one", "--format", "lonelog").stdout
    assert "@(Mag \u2768the\u2769 ⟦Pie⟧) I creep\nd: draw 2S, 3D vs 9S\n" in log
    assert "\nd: play 2S vs 9S -> Success\n" in log
