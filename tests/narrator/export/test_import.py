import json
import random
import sqlite3
from base64 import b64decode, b64encode
from contextlib import closing
from pathlib import Path

import pytest

from narrator.export import document, json_input
from narrator.export.archive import archived
from narrator.games.catalogue import GAMES
from narrator.play.session import Session
from tests.driving import new_session, play_out, replies, run, send


def tables(path):
    with closing(sqlite3.connect(path)) as db:
        names = [name for [name] in db.execute("select name from sqlite_master where type = 'table'")]
        return {name: sorted(db.execute(f"select * from {name}"), key=str) for name in names if name[0] != "_"}


def opened(text):
    whole = json.loads(text)
    return whole | {"sealed": json.loads(b64decode(whole["sealed"]))}


def closed(whole):
    return json.dumps(whole | {"sealed": b64encode(json.dumps(whole.get("sealed")).encode()).decode()})


@pytest.fixture(scope="module")
def heist():
    return archived(play_out(new_session("heist", 3)))


@pytest.fixture
def bring(tmp_path):
    def bring(data, *args):
        (tmp_path / "in.json").write_bytes(data if isinstance(data, bytes) else data.encode())
        return run("import", tmp_path / "in.json", *args)

    return bring


@pytest.fixture
def refusal(bring, saves):
    def refusal(data):
        result = bring(data)
        assert result.exit_code == 1
        assert not list(saves.glob("*"))
        return result.stderr

    return refusal


def test_every_row_of_every_branch_comes_back(played, saves, bring):
    assert bring(run("export", "night", "--format", "json").stdout, "--name", "copy").exit_code == 0
    assert tables(saves / "copy.sqlite") == tables(saves / "night.sqlite")


def test_the_copy_plays_on_with_the_same_luck(played, bring):
    bring(run("export", "night", "--format", "json").stdout, "--name", "copy")
    moves = [replies("resume", "night")[0]["legal"][0], "/undo", "/undo", "/redo"]
    assert replies("resume", "copy", lines=moves)[1:] == replies("resume", "night", lines=moves)[1:]


def test_what_the_x_card_erased_is_not_exported(game, bring):
    session = new_session(game)
    send(session, "/tell: Something that I wish I had never said.")
    send(session, "/x")
    assert "never said" not in json.dumps(opened(archived(session)))
    assert bring(archived(session)).exit_code == 0


def test_secrets_are_only_in_the_sealed_field():
    heist, lacuna = new_session("heist", 987654321), new_session("lacuna", 987654321)
    while heist.state.phase == "plan":
        send(heist, heist.legal()[0])
    secrets = [(heist, f'"{heist.state.gm_hand[0]}"'), (heist, heist.head.words["payoff"]), (lacuna, '"truth"')]
    for session, secret in [*secrets, (heist, "987654321")]:
        assert secret not in archived(session)
        assert secret in json.dumps(opened(archived(session)), ensure_ascii=False).replace('\\"', '"')


def test_the_published_schema_is_current():
    published = Path(__file__).parents[3] / "docs" / "export.schema.json"
    assert published.read_text() == document.schema(), "python -m narrator.export.document > docs/export.schema.json"


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(lambda text: text.encode("utf-8-sig"), id="Notepad"),
        pytest.param(lambda text: text.replace("\n", "\r\n").encode("utf-16"), id="PowerShell"),
        pytest.param(lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True), id="reformatted"),
    ],
)
def test_files_as_people_save_them(heist, bring, saved):
    assert bring(saved(heist)).exit_code == 0
    assert opened(run("export", "unsaved", "--format", "json").stdout) == opened(heist)


def test_a_name_in_use_or_with_a_path_is_refused(heist, bring, saves):
    bring(heist)
    assert "already exists" in bring(heist).stderr
    assert "cannot name a session" in bring(closed(opened(heist) | {"name": "../out"})).stderr
    assert [path.name for path in saves.parent.rglob("*.sqlite")] == ["unsaved.sqlite"]


def event(whole, kind):
    return next(event for turn in whole["turns"] for event in turn["events"] if event["type"] == kind)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda whole: event(whole, "found").update(card=event(whole, "goal_set")["card"]), "turn 2 breaks the game's"),
        (lambda whole: event(whole, "kept").update(card="JK"), "54 cards"),
        (lambda whole: event(whole, "suspicion_set").update(after=-1), "suspicion is below 0"),
        (lambda whole: event(whole, "found").update(operative=5), "turn 2"),
        (lambda whole: event(whole, "found").update(type="invented"), "turn 2 is malformed"),
        (lambda whole: whole["turns"][1]["events"].pop(), "added or removed"),
        (lambda whole: whole["turns"][0].update(parent=1), "does not follow an earlier turn"),
        (lambda whole: whole["turns"][2].update(visited=1), "would redo"),
        (lambda whole: whole["turns"].pop(), "its sealed field"),
        (lambda whole: whole["texts"].pop(0), "passage of turn 1 is missing"),
        (lambda whole: whole["texts"][0].update(words="a\x1b[2Jb"), "control character U+001B"),
        (lambda whole: whole["texts"][0].update(words="a" * 100_001), "limit of 100,000 characters"),
        (lambda whole: whole["sealed"]["texts"][0].update(words="{place}" * 13), "limit of 12 slots"),
        (lambda whole: whole["sealed"]["texts"].clear(), "turn 1 refers to something"),
        (lambda whole: whole["sealed"].update(seed=2**70), "out of range"),
        (lambda whole: whole["settings"].update(voice=7), "a setting is malformed"),
        (lambda whole: whole.update(head=999), "points at turn 999"),
        (lambda whole: whole.update(game="chess"), "chess"),
        (lambda whole: whole.update(version=document.VERSION + 1), "upgrade narrator"),
    ],
)
def test_a_file_that_breaks_anything_is_refused_whole(heist, refusal, change, cause):
    whole = opened(heist)
    change(whole)
    assert cause in refusal(closed(whole))


def test_a_side_branch_is_audited_too(refusal):
    session = new_session("heist")
    send(session, "/legwork")
    send(session, "/undo")
    whole = opened(archived(session))
    event(whole, "found").update(card=event(whole, "goal_set")["card"])
    assert "turn 2 breaks" in refusal(closed(whole))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b"# A story", "not valid JSON"),
        (b'{"format": "narrator-session", "tur', "cut short"),
        (b'{"game": "heist"}', "not written by"),
        (b'{"a": 1, "a": 2}', "given twice"),
        (b'{"a": "caf\xe9"}', "not UTF-8"),
        (b"SQLite format 3\0", "it is a save"),
        (b"[" * 100_000, "nested deeper"),
        (b"[" + b"0," * 4_000_001, "limit of 4,000,000 values"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_named_for_what_they_are(refusal, data, cause):
    assert cause in refusal(data)


def test_size_and_turns_have_limits(heist, refusal, monkeypatch):
    monkeypatch.setattr(json_input, "MAX_TURNS", 5)
    assert "limit of 5 turns" in refusal(heist)
    monkeypatch.setattr(json_input, "MAX_BYTES", 1000)
    assert "MB" in refusal(heist)


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def test_a_changed_file_is_refused_or_works(game, bring, saves):
    text, luck = archived(play_out(new_session(game, 2))), random.Random(1)
    for attempt in range(40):
        whole = opened(text)
        holder, key = luck.choice(list(places(whole)))
        holder[key] = luck.choice([None, -1, 0, 7, 10**9, "", "AS", [], {}, True, 1.5])
        if bring(closed(whole), "--name", attempt).exit_code:
            assert not (saves / f"{attempt}.sqlite").exists()
        else:
            assert run("export", attempt, "--format", "html").exit_code == 0
            with Session.open(saves / f"{attempt}.sqlite", GAMES) as session:
                session.game.rules.audit(session.state)
