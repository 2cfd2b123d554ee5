"""Users override tables and templates by path, so every release's paths, keys and variables must go on working."""

import io
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

from narrator.base.content import SHIPPED, passed_over, shipped, table_names
from narrator.base.settings import Endpoint
from narrator.games.catalogue import TITLES
from narrator.story.model import ModelTeller
from narrator.story.telling import Notice
from tests.driving import explore, new_session, play_out, run, send, story
from tests.models import Wordy

RELEASES = ["71a61f5"]
each_game = pytest.mark.parametrize("game", TITLES)


@pytest.fixture(scope="module", params=RELEASES)
def released(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    archive = subprocess.check_output(["git", "archive", request.param, "prompts"], cwd=Path(__file__).parents[2])
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
    return folder / "prompts"


@pytest.fixture
def own(released, monkeypatch):
    monkeypatch.setenv("NARRATOR_PROMPTS", str(released))


@each_game
@pytest.mark.parametrize("style", [None, "free", "anchored"])
def test_a_whole_game_plays_on_a_releases_prompts(own, model, game, style):
    model.default = Wordy()
    session = new_session(game, 3, crew=2, teller=style and ModelTeller(Endpoint(model.url, "stub", style=style)))
    lines = ["I do the thing with the stuff", "/look around", "/talk the porter: Quiet night?", "/ask: is it dark?"]
    lines += ["/npc", "/improv cost", "/help rules", "/x", "/invent on", "/tone noir", "/lines spiders"]
    for _ in range(6):
        for line in [*lines, session.legal()[0]]:
            assert send(session, line).of(Notice) == []
        lines = lines[:1]
    send(session, "/invent off")
    assert play_out(session).view()["result"]
    assert "{" not in "".join(story(session))
    authors = {passage.author for turn in session.timeline.turns() if (passage := session.texts.passage(turn.id))}
    assert ("model" in authors) is bool(style)


@each_game
def test_logs_and_prep_sheets_are_written_from_a_releases_prompts(own, game, tmp_path):
    assert run("auto", game, "--count", 2, "--seed", 1, "--out", tmp_path / "logs").exit_code == 0
    assert run("prep", game, "--seed", 1).exit_code == 0


@pytest.mark.parametrize(("game", "folder"), [("heist", "jobs"), ("lacuna", "zones")])
def test_a_releases_jobs_and_zones_have_a_plain_world_with_no_world_file(released, game, folder, monkeypatch, tmp_path):
    own = shutil.copytree(released, tmp_path / "own")
    for path in (own / game / "tables" / folder).glob("*.toml"):
        # Under new names, which no shipped world file knows.
        text = re.sub(r'(?m)^(name|title) = "', r'\1 = "new ', path.read_text(encoding="utf-8"))
        path.write_text(text, encoding="utf-8")
    monkeypatch.setenv("NARRATOR_PROMPTS", str(own))
    for seed in range(3):
        explore(session := new_session(game, seed))
        assert any("new " in place["name"] for place in play_out(session).view()["world"]["places"])
        assert "{" not in "".join(story(session))
    assert passed_over() == []


@pytest.mark.parametrize("name", table_names("heist", "jobs"))
def test_a_shipped_job_is_named_after_its_file(name):
    assert shipped("heist", f"jobs/{name}")["name"] == name


@each_game
def test_the_shipped_tables_pass_the_checks_that_a_players_own_get(game, monkeypatch, tmp_path):
    monkeypatch.setenv("NARRATOR_PROMPTS", str(shutil.copytree(SHIPPED, tmp_path / "own")))
    session = new_session(game)
    for line in ("I do the thing", "/npc", "/improv cost", "/x"):
        send(session, line)
    assert play_out(session).view()["result"]
