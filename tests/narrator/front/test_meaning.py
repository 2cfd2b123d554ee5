"""The meaning extra, with stand-ins for its download and its model."""

import re
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from benchmarks.aspects import Row, found, rows
from engine.heist.state import Aspect, Operative
from narrator.base import meaning
from narrator.base.settings import config_path, meaning_folder
from narrator.front.cli.setup import doctor, setup
from tests.driving import run

real_load = meaning.load
SHEET = """alias = "Magpie"
ghost = ["falconer", "soft shoes"]
fixer = ["glassblower"]
mastermind = ["wine snob"]
enforcer = ["ex-jockey"]
"""
ASPECTS = ("falconer", "glassblower", "wine snob", "safecracker")
CUES = {
    ("falconer", "tercel"): 0.5,
    ("glassblower", "parison"): 0.4,
    ("wine snob", "barolo"): 0.22,
    ("safecracker", "hairgrip"): 0.9,
}


def likeness(aspect, text):
    return max(CUES.get((aspect, word), 0) for word in text.split())


@pytest.fixture
def hub(monkeypatch):
    def download(model, file, *, local_dir, **_):
        if file in hub.failing:
            raise ConnectionError("Connection refused")
        (local_dir / file).parent.mkdir(exist_ok=True)
        (local_dir / file).write_text("stand-in")

    def load(folder):
        hub.loaded_in.append(threading.current_thread())
        return likeness

    hub = SimpleNamespace(hf_hub_download=download, failing=(), loaded_in=[])
    monkeypatch.setitem(sys.modules, "huggingface_hub", hub)
    monkeypatch.setattr(meaning, "PACKAGES", ())
    monkeypatch.setattr(meaning, "load", load)
    return hub


@pytest.fixture
def fetched(hub):
    assert run("setup", "--meaning").exit_code == 0
    hub.loaded_in.clear()
    return hub


def refusal():
    return str(CliRunner().invoke(setup, ["--meaning"]).exception)


def play(home, *lines):
    (sheet := home / "sheet.toml").write_text(SHEET)
    return run("play", "heist", "--seed", 1, "--sheet", sheet, lines=(*["/legwork"] * 5, "/go", *lines))


@pytest.mark.parametrize(
    ("sentence", "used"),
    [
        pytest.param("I loose my tercel", {"falconer"}, id="a like clause earns an aspect"),
        pytest.param("I loose my tercel and it goes parison", {"falconer", "glassblower"}, id="two clauses earn two"),
        pytest.param("I loose my parison tercel", {"falconer"}, id="one clause earns only one"),
        pytest.param("I serve barolo", {"wine snob"}, id="a faint likeness is a guess"),
        pytest.param("I serve barolo and loose my tercel", {"falconer"}, id="a guess never pads"),
        pytest.param("I go on without the tercel", set(), id="what is denied earns nothing"),
        pytest.param("I go past the parison moat", set(), id="nor does the obstacle's name"),
        pytest.param("", set(), id="nor does silence"),
    ],
)
def test_which_aspects_are_earned(sentence, used):
    operative = Operative("Magpie", tuple(Aspect(n, "fixer", text) for n, text in enumerate(ASPECTS[:3])))
    obstacle = "parison moat" if "moat" in sentence else "gate"
    row = Row(operative, obstacle, sentence, set())
    assert not found(row, None), "The word lists have learnt this sentence, so it no longer tests the model."
    assert {ASPECTS[n] for n in found(row, likeness)} == used


def test_a_stock_aspect_is_left_to_the_word_lists():
    operative = Operative("Magpie", (Aspect(1, "ghost", "falconer"), Aspect(2, "fixer", "safecracker")))
    row = Row(operative, "gate", "I produce a hairgrip", set())
    assert found(row, likeness) == found(row, None)


def test_the_benchmark_sets_share_no_aspect():
    one, other = ({each.text for row in rows(name) for each in row.operative.aspects} for name in ("tuning", "report"))
    assert one
    assert one.isdisjoint(other)


def test_setup_turns_it_on_and_off(hub):
    assert "Meaning   off" in run("doctor").output
    assert run("setup", "--meaning").exit_code == 0
    assert "Meaning   in use" in run("doctor").output
    assert not config_path().exists()
    assert [run("setup", "--no-meaning").exit_code for _ in range(2)] == [0, 0]
    assert "Meaning   off" in run("doctor").output


def test_it_takes_no_other_option(hub):
    assert (run("setup", "--meaning", "--list").exit_code, meaning.is_on()) == (2, False)


def test_a_missing_extra_is_named(hub, monkeypatch):
    monkeypatch.setattr(meaning, "PACKAGES", ("not_installed",))
    assert "--extra meaning" in refusal()


def test_a_failed_download_leaves_nothing(hub):
    hub.failing = (meaning.WEIGHTS,)
    assert "Could not download" in refusal()
    assert list(meaning_folder().parent.iterdir()) == []


def test_files_that_do_not_load_are_not_kept(hub, monkeypatch):
    monkeypatch.setattr(meaning, "load", real_load)
    assert "did not load" in refusal()
    assert not meaning.is_on()


def test_play_uses_it_without_downloading(fetched, home):
    fetched.failing = (meaning.TOKENIZER, meaning.WEIGHTS)
    # The board lists the obstacles as "2 7♦ Name (Approach)".
    obstacle = re.search(r"^ +2 \S+ (.+) \(\w+\)$", play(home).stdout, re.MULTILINE)[1]
    line = f"I loose my tercel at {obstacle}"
    assert "for falconer" in " ".join(play(home, line).output.split())
    run("setup", "--no-meaning")
    assert "for falconer" not in " ".join(play(home, line).output.split())


def test_damaged_files_are_reported_once_and_play_goes_on(fetched, home, monkeypatch):
    monkeypatch.setattr(meaning, "load", real_load)
    result = play(home, "I loose my tercel", "I serve barolo")
    assert (result.exit_code, result.stderr.count("word lists alone")) == (0, 1)
    assert "Meaning   not in use" in CliRunner().invoke(doctor).output


def test_it_loads_once_in_the_background(fetched, monkeypatch):
    monkeypatch.setattr(meaning, "PAUSE_SECONDS", 0)
    with meaning.Meaning(print) as model:
        model._timer.join()
        assert model.likeness() is likeness
    assert [thread is threading.current_thread() for thread in fetched.loaded_in] == [False]


def test_lacuna_does_not_load_it(fetched, monkeypatch):
    monkeypatch.setattr(meaning, "Meaning", None)
    assert run("play", "lacuna", "--json", lines=["I run"]).exit_code == 0


def test_none_of_it_is_imported_when_it_is_off():
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
    script += "from narrator.front.cli import main; main()"
    command = [sys.executable, "-c", script, "play", "heist", "--sheet", "tests/magpie.toml"]
    root = Path(__file__).parents[3]
    played = subprocess.run(
        command, input="/legwork\n" * 5 + "/go\nI loose my tercel\n", capture_output=True, text=True, cwd=root
    )
    assert set(played.stderr.split()) & {"sqlite_utils", *meaning.PACKAGES} == {"sqlite_utils"}
