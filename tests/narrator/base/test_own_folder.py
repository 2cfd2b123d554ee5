"""Templates and tables from the player's own folder."""

import tomllib

import pytest
import tomli_w

from narrator.base.content import SHIPPED
from tests.driving import new_session, play_out, replies, run, send
from tests.heist_table import magpie

BANK = (SHIPPED / "heist/tables/jobs/bank.toml").read_text(encoding="utf-8")
ZOO = BANK.replace('name = "bank"', 'name = "zoo"', 1).replace("tags = [", 'tags = ["giraffe", ', 1)


@pytest.fixture
def put(home):
    def put(name, text):
        (path := home / "config" / "prompts" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())

    return put


def test_a_template_is_overridden(put, model):
    put("heist/builtin/finding.j2", "\ufeffLo!\r\n{{ beat.facts[0] }}")
    put("heist/model/system.j2", "Speak like a pirate.")
    assert replies(*magpie("", "--offline"), lines=["/legwork"])[1]["narration"].startswith("Lo! ")
    replies(*magpie())
    assert model.requests[0]["messages"][0]["content"] == "Speak like a pirate."


@pytest.mark.parametrize("template", ["heist/builtin/finding.j2", "heist/model/beat.j2"])
@pytest.mark.parametrize(
    "slip", ["{% if %}", "{{ nothing }}", "{{ 1 // 0 }}", "{{ beat.__class__.__mro__ }}", "{{ range(10**9) }}"]
)
def test_a_broken_template_names_its_file_and_line_and_the_story_goes_on(put, model, template, slip):
    put(template, f"Fine.\n{slip}")
    reply = replies(*magpie(), lines=["/legwork"])[1]
    assert f"{template.rpartition('/')[2]}, line 2: " in reply["notice"]
    assert reply["narration"]


@pytest.mark.parametrize(
    "typed", [ZOO, "\ufeff" + ZOO.replace("\n", "\r\n").replace("finding =", "Finding =")], ids="ab"
)
def test_a_job_is_added(put, typed):
    put("heist/tables/jobs/zoo.toml", typed)
    session = new_session("heist")
    send(session, "/goal: free the giraffe")
    send(session, "/legwork")
    assert session.state.story.entries["obstacle.2"].startswith("zoo/")


@pytest.mark.parametrize(
    ("typed", "message"),
    [(ZOO.replace('topic = "layout"', 'topic = "lay"', 1), "obstacles.2.topic"), ("name = zoo", "line 1")],
    ids="ab",
)
def test_a_broken_table_names_its_file_and_place(put, typed, message):
    put("heist/tables/anywhere.toml", typed)
    result = run("play", "heist")
    assert (result.exit_code, "anywhere.toml" in result.stderr) == (1, True)
    assert message in result.stderr


def test_a_partial_table_of_phrases_lies_over_the_shipped_one(put, home):
    put("heist/tables/logs.toml", 'titles = ["My Own Title"]')
    assert run("auto", "heist", "--count", 1, "--out", home / "logs").exit_code == 0
    assert (home / "logs" / "0001-my-own-title.md").exists()


def test_a_job_with_no_obstacles_or_surprises_of_its_own_can_be_prepared_and_played(put):
    bare = tomllib.loads(BANK) | {"obstacles": [], "surprises": []}
    for path in (SHIPPED / "heist/tables/jobs").glob("*.toml"):
        put(f"heist/tables/jobs/{path.name}", tomli_w.dumps(bare | {"name": path.stem}))
    assert run("prep", "heist", "--seed", 1).exit_code == 0
    session = play_out(new_session("heist", 1))
    assert (session.game.tables().jobs[session.state.story.kind].obstacles, session.state.phase) == ((), "over")
