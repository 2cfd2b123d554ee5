"""A save of each game in each format, kept as its release wrote it. See tests/saves/README.md."""

import json
import shutil
from functools import partial
from pathlib import Path

import pytest

from narrator.base.content import SHIPPED
from narrator.games.catalogue import GAMES, TITLES
from narrator.play.session import Session
from narrator.store.schema import FORMAT
from tests.driving import play_out, replies, run, send, story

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
