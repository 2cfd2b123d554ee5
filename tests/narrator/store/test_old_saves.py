"""A save of each game in each format, kept as its release wrote it. See tests/saves/README.md."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from narrator.base.content import SHIPPED
from narrator.games.catalogue import GAMES, TITLES
from narrator.play.session import Session
from narrator.store.schema import FORMAT
from tests.driving import explore, play_out, replies, run, send, story
from tests.models import Wordy

KEPT = Path(__file__).parents[2] / "saves"
NAMES = [f"{game}-format-{version}" for game in TITLES for version in range(1, FORMAT + 1)]


@pytest.fixture(params=NAMES)
def old(request, saves):
    saves.mkdir()
    path = Path(shutil.copy(KEPT / f"{request.param}.sqlite", saves))
    return path, json.loads((KEPT / f"{request.param}.json").read_text(encoding="utf-8"))


def holds(found, recorded):
    """Later releases may add fields, and may change none."""
    if isinstance(recorded, dict):
        return all(holds(found[field], value) for field, value in recorded.items())
    if isinstance(recorded, list):
        return len(found) == len(recorded) and all(map(holds, found, recorded))
    return found == recorded


def check_whole(path, branches):
    with Session.open(path, GAMES) as session:
        for name, recorded in branches.items():
            send(session, f"/switch {name}")
            session.game.rules.audit(session.state)
            assert holds(session.view(), recorded["state"])
            assert story(session) == recorded["story"]


def test_it_opens_whole_exports_and_plays_on(old):
    path, branches = old
    assert replies("resume", path.stem)[0]["legal"]
    assert run("export", path.stem, "--format", "html").exit_code == 0
    check_whole(path, branches)
    with Session.open(path, GAMES) as session:
        assert play_out(session).view()["result"]


def test_it_opens_when_every_ruling_has_changed(old, monkeypatch):
    for name in TITLES:
        game = GAMES[name]()
        monkeypatch.setitem(GAMES, name, partial(game.but, rules=game.rules.but(decide=None)))
    check_whole(*old)


def test_it_opens_and_plays_on_when_its_tables_and_templates_have_changed(old, home):
    own = shutil.copytree(SHIPPED, home / "config" / "prompts")
    for table in [*own.glob("*/tables/jobs/*.toml"), *own.glob("*/tables/zones/*.toml")]:
        text = table.read_text(encoding="utf-8")
        table.write_text(text.replace('\nid = "', '\nid = "new-').replace(" the ", " ye "), encoding="utf-8")
    (own / "shared/builtin/facts.j2").write_text("{{ beat.facts | join(' ') }} Verily.")
    path, branches = old
    check_whole(path, branches)
    with Session.open(path, GAMES) as session:
        assert play_out(session).view()["result"]


def format_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("pragma user_version").fetchone()[0]


@pytest.fixture(params=list(TITLES))
def first(request, saves):
    """A save of the first release, in the middle of a chapter."""
    saves.mkdir()
    return Path(shutil.copy(KEPT / f"{request.param}-format-1.sqlite", saves))


@pytest.mark.parametrize("name", NAMES)
def test_its_export_imports_whole(name, saves):
    assert run("import", KEPT / f"{name}.export.json", "--name", "copy").exit_code == 0
    assert format_of(saves / "copy.sqlite") == FORMAT
    check_whole(saves / "copy.sqlite", json.loads((KEPT / f"{name}.json").read_text(encoding="utf-8")))


def test_only_a_write_changes_the_format(first):
    before = first.read_bytes()
    assert first.stem in run("sessions").stdout
    assert run("export", first.stem, "--format", "json").exit_code == 0
    Session.open(first, GAMES).close()
    assert first.read_bytes() == before
    assert all(reply["ok"] for reply in replies("resume", first.stem, lines=["/note: one", "/note: two"]))
    assert (format_of(first), len(list(first.parent.iterdir()))) == (FORMAT, 1)


def test_a_kill_during_the_first_write_leaves_the_old_format_whole(first):
    before = first.read_bytes()
    killed = (
        "import os; from narrator.store.mirror import Mirror; from tests.driving import run\n"
        "def commit(self, file):\n"
        "    assert file.execute('pragma user_version').fetchone()[0] > 1\n"
        "    os._exit(9)\n"
        f"Mirror._commit = commit; run('resume', '{first.stem}', lines=['/note: one'])"
    )
    assert subprocess.run([sys.executable, "-c", killed], cwd=KEPT.parents[1], check=False).returncode == 9
    assert (format_of(first), first.read_bytes()) == (1, before)
    check_whole(first, json.loads((KEPT / f"{first.stem}.json").read_text(encoding="utf-8")))


SENTENCES = {
    "I sneak past quietly": "action",
    "Is it raining?": "question",
    "What does she look like?": "question",
    "Who hired me?": "question",
    "Where am I?": "question",
    "How do I win?": "rules",
    "brb": "aside",
}
UNSORTED = ["Wilf, does he bite?", "The plan: I go in as a gas inspector", "I pocket a dandelion", "I go to the roof"]


def test_a_chapter_with_no_world_answers_everything_and_the_next_has_one(first):
    for sentence, reply in zip(lines := [*SENTENCES, *UNSORTED], replies("resume", lines=lines)[1:], strict=True):
        assert reply["ok"], sentence
        assert reply["text"] or reply["proposal"], sentence
        assert reply["heard"] == SENTENCES.get(sentence, reply["heard"]), sentence
        if reply["proposal"] and reply["heard"] not in ("action", "correction"):
            assert replies("resume", lines=[reply["proposal"]])[1]["ok"], (sentence, reply["proposal"])
    for reply in replies("resume", lines=["/talk the porter: Quiet night?", "/look at the door", "/look around"])[1:]:
        assert (bool(reply["narration"]), reply["state"]["world"]) == (True, None)
    for reply in replies("resume", lines=["/map", "/visit the roof", "/plan", "/plan: I go in by the drains"])[1:]:
        assert "The next" in reply["error"]
    with Session.open(first, GAMES) as session:
        assert play_out(session).view()["world"] is None
        send(session, "/next")
        explore(session)
        assert play_out(session).view()["world"]["places"]
    assert run("export", first.stem, "-o", first.with_name("both.json")).exit_code == 0
    assert run("import", first.with_name("both.json"), "--name", "copy").exit_code == 0
    assert replies("resume", "copy")[0]["state"] == replies("resume", first.stem)[0]["state"]


@pytest.mark.parametrize("game", TITLES)
@pytest.mark.parametrize("offline", [False, True])
def test_a_run_that_the_first_release_left_half_done_is_finished(game, offline, model, tmp_path):
    out = shutil.copytree(KEPT / f"{game}-auto-1", tmp_path / "logs")
    [done] = out.glob("0001-*")
    before, model.default = done.read_bytes(), Wordy()
    with Session.open(out / ".unfinished/0002/game.sqlite", GAMES, to_play=False) as session:
        begun = story(session)[0]
    result = run("auto", game, "--out", out, *["--offline"] * offline)
    assert result.exit_code == 0, result.stderr
    logs = sorted(out.glob("0*"))
    assert (len(logs), done.read_bytes(), (out / ".unfinished").exists()) == (3, before, False)
    assert all(log.name in (out / "index.html").read_text(encoding="utf-8") for log in logs)
    assert offline or " ".join(begun.split()) in " ".join(logs[1].read_text(encoding="utf-8").split())
