"""Talk, looks, visits and plans in every format, and through an import."""

import html
import json
import re

import pytest

from narrator.export.archive import archived
from narrator.export.formats import written
from narrator.play.seats import HOST
from narrator.play.table import Table
from tests.driving import Answer, explore, new_session, play_out, run, send, story

INTERNAL = re.compile(r"entity\.\d|\{_?\w[\w.]*\}|\b_(?:said|name|recalled)|world_began|furnished\"|costs nothing")


@pytest.fixture
def explored(game):
    session = new_session(game, 1, crew=2)
    person, place = explore(session)
    send(session, "/plan: something regrettable")
    send(session, "/x")
    return play_out(session), person, place


@pytest.mark.parametrize("mechanics", [True, False])
@pytest.mark.parametrize("form", ["md", "txt", "html"])
def test_prose_says_who_was_spoken_to_what_was_looked_at_and_what_was_planned(explored, form, mechanics):
    session, person, _ = explored
    whole = written(session, form, mechanics=mechanics)
    text = " ".join(html.unescape(re.sub(r"<[^>]*>|[*:\\]", "", whole)).split())
    for said in (f"(to {person}) How long have", "(looking at the gutter) It", "(planning) I pocket a dandelion"):
        assert f"You {said}" in text
    assert (text.count("a gas inspector"), "regrettable" in text, text.count("(planning)")) == (2, False, 2)
    assert not INTERNAL.search(text)
    assert not re.search(r"\n\n\n|<(p|div)[^>]*>\s*</\1>" if form != "html" else r"<(p|div)[^>]*>\s*</\1>", whole)


def test_lonelog_has_an_action_for_each(explored, game):
    session, person, place = explored
    text = written(session, "lonelog")
    assert [row for row in text.splitlines() if row.startswith("@ ")] == [
        f"@ talk to {person}: How long have you worked here?",
        "@ talk to the lamplighter",
        "@ look at the gutter",
        "@ plan: I go in as a gas inspector",
        "@ plan: I pocket a dandelion",
        *[f"@ go to {place}"] * (game == "heist"),
    ]
    # In a case, going somewhere is an agent's move.
    assert game == "heist" or re.search(r"^@\(Agent \w+\) goes to ", text, re.MULTILINE)
    assert not INTERNAL.search(text)


def test_json_lines_hold_only_told_turns(explored):
    text = written(explored[0], "jsonl")
    assert [json.loads(row)["narration"] for row in text.splitlines()] == story(explored[0])
    assert not INTERNAL.search(text)


def test_a_sentence_that_ran_at_a_terminal_reads_as_its_command_does(game):
    session = new_session(game, 7)
    person = session.view()["world"]["people"][0]["name"]
    Answer(Table(session, "terminal").submit(HOST, f"{person}, how long have you worked here?"))
    assert re.search(f"You.. .to {person}.: .*long have you worked here", written(session, "md"))


def round_trip(session, tmp_path):
    (tmp_path / "in.json").write_text(text := archived(session), encoding="utf-8")
    result = run("import", tmp_path / "in.json")
    assert result.exit_code == 0, result.stderr
    assert run("export", "unsaved", "--format", "json").stdout == text
    assert run("export", "unsaved").stdout == written(session, "md")


def test_export_import_export(explored, tmp_path):
    session = explored[0]
    send(session, "/next")
    explore(session)
    send(session, "/undo")
    assert json.loads(archived(session))["version"] == 3
    round_trip(session, tmp_path)


def test_a_crowd_and_many_plans_in_one_passage_still_import(game, tmp_path):
    session = new_session(game, 1, crew=2)
    for number in range(100, 115):
        send(session, f"/talk twin{number}")
        send(session, f"/plan: remember zq{number}")
    send(session, "/look around")
    assert any(passage.count("zq1") == 15 for passage in story(play_out(session)))
    round_trip(session, tmp_path)
