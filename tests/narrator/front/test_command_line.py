import json
import os
import subprocess
import sys

import pytest

from narrator.games.catalogue import TITLES
from tests.driving import NARRATOR, replies, run
from tests.heist_table import PLAN, SHEET, magpie


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (("play", "poker"), 2, "poker"),
        (("play", "heist", "--crew", 7), 2, "--crew"),
        (("play", "heist", "--seed", "x"), 2, "--seed"),
        (("play", "heist", "--deck", "4S 1X"), 2, '"1x" is not a card'),
        (("play", "heist", "--deck", "4S " * 1001), 2, "over the limit"),
        (("play", "heist", "--dice", "6 7"), 2, '"7" is not a face'),
        (("play", "heist", "--crew", 2, "--sheet", SHEET), 2, "one or the other"),
        (("play", "heist", "--quick", "--companions"), 2, "two or more"),
        (("play", "heist", "--tone", "x" * 201), 2, "over the limit"),
        (("play", "heist", "--sheet", "nowhere.toml"), 1, "Cannot read nowhere.toml"),
        (("play", "heist", "--model", "x"), 1, "no endpoint"),
        (("resume",), 1, "no session to resume"),
        (("resume", "nobody"), 1, 'no session called "nobody"'),
        (("export", "nobody"), 1, 'no session called "nobody"'),
        (("sim", "heist", "--games", 10**9), 2, "--games"),
        (("sim", "heist", "--bot", "x"), 2, "sensible"),
        ((), 1, "input ended"),
    ],
)
def test_a_bad_command_line_names_its_cause_and_saves_nothing(args, status, message, saves):
    result = run(*args)
    assert (result.exit_code, list(saves.glob("*"))) == (status, [])
    assert message in result.stderr


def test_a_name_in_use_is_refused_and_the_session_kept(saves):
    replies(*magpie("", "--name", "one"), lines=PLAN)
    before = (saves / "one.sqlite").read_bytes()
    assert "already exists" in run("play", "heist", "--name", "one").stderr
    assert (saves / "one.sqlite").read_bytes() == before


@pytest.mark.parametrize("name", ["Friday night", "Zoë's crew", "夜の仕事", "a.b", "50% #1"])
def test_names_in_any_script(name):
    started = replies("play", "heist", "--name", name)[0]
    assert replies("resume", name)[0]["state"] == started["state"]
    assert json.loads(run("sessions", "--json").stdout)["name"] == name


@pytest.mark.parametrize(
    "name", ["../out", "/tmp/out", "a\\b", "C:x", "..", ".hidden", "nul", "", "x" * 51, "a\x1b[2J"]
)
def test_a_name_cannot_leave_the_folder(name, home):
    for command in (("play", "heist", "--name", name), ("resume", name), ("export", name)):
        assert "cannot name a session" in run(*command).stderr
    assert list(home.rglob("*.sqlite")) == []


def test_resume_takes_the_latest_and_the_script_goes_on(saves):
    replies("play", "heist", "--name", "old")
    os.utime(saves / "old.sqlite", (1, 1))
    left = replies(*magpie("KS 3C", "--name", "new"), lines=PLAN)[-1]
    opening, drawn = replies("resume", lines=["/task 2 with 1,2"])
    assert (opening["session"], opening["state"], drawn["state"]["hand"]) == ("new", left["state"], ["KS", "3C"])
    assert [row.split()[0] for row in run("sessions").stdout.splitlines()] == ["new", "old"]


def test_a_script_that_asks_for_a_card_that_is_out_can_be_replaced():
    assert "QD, which is not in the deck" in replies("play", "heist", "--deck", "QD QD", lines=["/legwork"])[1]["error"]
    assert replies("resume", "--deck", "2S", lines=["/legwork"])[1]["state"]["table"][1]["card"] == "2S"


def test_undo_and_redo_move_through_the_same_luck():
    task = "/task 2 with 1,2,3,4,5"
    lines = [*PLAN, task, "/undo", "/redo", "/undo", task, "/undo", "/task 3 with 1", "/undo", "/redo"]
    *_, ready, first, undone, redone, _, again, _, other, _, latest = replies(*magpie(), lines=lines)
    assert (undone["state"], redone["state"], again["events"]) == (ready["state"], first["state"], first["events"])
    assert latest["state"] == other["state"]
    assert "nothing to undo" in replies("play", "heist", lines=["/undo"])[1]["error"]


def test_quit_answers_and_reads_no_further():
    assert len(replies("play", "heist", lines=["/quit", "/legwork"])) == 2


def test_a_console_without_glyphs_gets_letters():
    command = [*NARRATOR, *map(str, magpie())]
    lines = "\n".join(PLAN).encode() + b"\n/note: caf\xe9\n"
    done = subprocess.run(command, input=lines, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"| 9S | | 4C |" in done.stdout


def test_help_loads_none_of_the_heavy_libraries():
    script = "import sys, narrator.front.cli; print(*sys.modules)"
    loaded = set(subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split())
    assert "click" in loaded
    assert not loaded & {"httpx", "pydantic", "prompt_toolkit", "jinja2", "sqlite_utils"}


@pytest.mark.parametrize(("crew", "draw", "difficulty", "percent"), [(1, 3, "standard", 68), (3, 2, "hard", 42)])
def test_sim_agrees_with_the_reference_figures(crew, draw, difficulty, percent):
    flags = ("--games", 600, "--seed", 1, "--crew", crew, "--draw", draw, "--difficulty", difficulty, "--json")
    report = json.loads(run("sim", "heist", *flags, "--workers", 1).stdout)
    assert report["won"] + report["lost"] == report["games"] == 600
    assert report["interval"][0] < percent / 100 < report["interval"][1]


def test_sim_gives_the_same_games_on_any_number_of_cores():
    one, two = (run("sim", "heist", "--games", 210, "--seed", 1, "--workers", count).stdout for count in (1, 2))
    assert one == two
    assert "95% interval" in one


def test_python_m_narrator_ignores_a_players_own_modules(tmp_path):
    for name in ("prompts", "engine", "click"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    played = subprocess.run(
        [*NARRATOR, "play", "heist", "--quick"], cwd=tmp_path, input="", capture_output=True, text=True
    )
    assert (played.returncode, played.stderr) == (0, "")


@pytest.mark.parametrize("game", TITLES)
def test_the_first_screen_loads_nothing_that_it_does_not_need(game):
    script = (
        f"import sys; from narrator.front.cli import cli; cli(['play', '{game}', '--quick'], standalone_mode=False)"
    )
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{script}; print(*sys.modules)"], input="", text=True
    ).split()
    assert {"httpx", "pydantic", "rapidfuzz", "narrator.play.hearing", f"narrator.games.{game}.logs"}.isdisjoint(loaded)
