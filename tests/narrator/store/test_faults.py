"""Kills, rivals, full disks and bad files, each against the real command. No story may be lost."""

import json
import os
import random
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest

from engine.refusal import Refusal
from narrator.games.catalogue import GAMES, TITLES
from narrator.play.session import Session
from narrator.play.world.known import Known
from narrator.store.folder import lock_of, unused_path
from tests.driving import NARRATOR, Program, new_session, play_out, replies, run, send, story
from tests.heist_table import PLAN, magpie
from tests.models import Wordy
from tests.stub import HANG, delta
from tests.thinkers import known_to_stream

# KILLS=200 runs the full trial.
KILLS = int(os.environ.get("KILLS", "8"))
posix = pytest.mark.skipif(os.name != "posix", reason="uses process limits and permissions")


def tamper(path, *statements):
    with closing(sqlite3.connect(path)) as connection, connection:
        for statement in statements:
            connection.execute(statement)


def view_after(session, turn):
    world = Known(session.timeline.moment(turn.id).world, turn.words)
    seen = session.game.rules.view(turn.state, turn.words, "player")
    return session.game.setting.located(seen, world.world) | {"world": world.view()}


@pytest.mark.parametrize("game", TITLES)
def test_a_kill_at_any_moment_loses_no_turn_that_was_shown(game, model, saves):
    rng, model.default, path = random.Random(game), Wordy(), saves / "one.sqlite"
    replies("play", game, "--name", "one", "--seed", 1)
    for _ in range(KILLS // len(TITLES)):
        with Program("resume", "one") as program:
            for _ in range(rng.randrange(3)):
                program.send(program.reply["legal"][0])
            shown = program.reply["state"]
            model.say(*(f"{word} " for word in model.default(None).split()), delay=0.002)
            print(program.reply["legal"][0], file=program.process.stdin, flush=True)
            time.sleep(rng.uniform(0, 0.04))
        with Session.open(path, GAMES) as session:
            assert session.save.db.execute("pragma integrity_check").fetchone() == ("ok",)
            turns = list(session.timeline.turns())
            assert shown in [view_after(session, turn) for turn in turns[-2:]]
            assert all(session.texts.passage(turn.id) for turn in turns[:-1] if session.beat(turn))
            assert session.owed() or session.texts.passage(session.head.id) or not session.beat(session.head)


def test_a_turn_cut_off_in_mid_stream_is_told_on_resume_from_the_same_cards(model):
    with Program(*magpie("", "--name", "one")) as program:
        known_to_stream(model)
        model.raw(delta("It starts. And"), HANG)
        print("/legwork", file=program.process.stdin, flush=True)
        while len(model.requests) < 2:
            time.sleep(0.01)
    model.default = "It is told at last."
    [resumed] = replies("resume")
    assert resumed["narration"].startswith("It is told at last.")
    assert resumed["state"]["table"][1]["card"] == "9S"
    assert model.requests[2] == model.requests[1]
    assert replies("resume")[0]["narration"] is None


def test_a_kill_in_the_middle_of_a_commit_is_rolled_back(saves):
    left = replies(*magpie("", "--name", "one"), lines=PLAN)[-1]["state"]
    crash = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('pragma cache_size = 1');"
        "db.execute('delete from path'); db.execute('update texts set words = zeroblob(9000)'); os._exit(1)"
    )
    subprocess.run([NARRATOR[0], "-c", crash, saves / "one.sqlite"])
    assert (saves / "one.sqlite-journal").exists()
    assert (run("sessions").stderr, replies("resume")[0]["state"]) == ("", left)


def test_a_second_process_is_told_and_a_killed_one_leaves_no_lock(saves):
    with Program(*magpie("", "--name", "one")) as program:
        second = run("resume", "one", lines=["/abort"])
        assert (second.exit_code, "another window" in second.stderr) == (1, True)
        assert run("export", "one").exit_code == run("sessions").exit_code == 0
        state = program.send("/legwork")["state"]
    assert replies("resume", "one")[0]["state"] == state
    assert [path.name for path in saves.iterdir()] == ["one.sqlite"]


def test_where_a_lock_fails_the_one_behind_cannot_write(saves):
    replies(*magpie("", "--name", "one"))
    with Session.open(saves / "one.sqlite", GAMES, to_play=False) as behind:
        ahead = replies("resume", lines=["/legwork"])[1]["state"]
        with pytest.raises(Refusal, match="moved on in another window"):
            send(behind, "/abort")
    assert replies("resume")[0]["state"] == ahead


@posix
def test_a_full_disk_refuses_the_turn_and_keeps_the_save(saves):
    import resource

    replies(*magpie("", "--name", "one"))
    size = (saves / "one.sqlite").stat().st_size

    def cap():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    lines = "".join(f"/note: {n} {'x' * 3000}\n" for n in range(6)) + "/legwork\n" * 6
    done = subprocess.run([*NARRATOR, "resume", "--json"], input=lines, capture_output=True, text=True, preexec_fn=cap)
    answers = [json.loads(row) for row in done.stdout.splitlines()]
    assert (done.returncode, "Traceback" in done.stderr, len(answers)) == (0, False, 13)
    assert "disk has room" in next(answer["error"] for answer in answers if not answer["ok"])
    resumed, notes = replies("resume", lines=["/note"])
    assert resumed["state"] == answers[-1]["state"]
    assert notes["text"].count("Note ") == sum(answer["ok"] for answer in answers[1:7])


@posix
def test_a_read_only_folder_is_explained_and_can_still_be_read(saves):
    replies(*magpie("", "--name", "one"))
    before = (saves / "one.sqlite").read_bytes()
    # Root ignores permissions until it gives up the capabilities that let it.
    unprivileged = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []

    def command(*args):
        return subprocess.run([*unprivileged, *NARRATOR, *args], input="/legwork\n", capture_output=True, text=True)

    for path in (*saves.iterdir(), saves):
        path.chmod(0o555)
    try:
        for done in (command("resume"), command("play", "heist")):
            assert ("folder is writable" in done.stderr, "Traceback" in done.stderr) == (True, False)
        assert "Magpie" in command("export", "one").stdout
    finally:
        saves.chmod(0o755)
    assert (saves / "one.sqlite").read_bytes() == before


@pytest.mark.parametrize("args", [("resume",), ("resume", "--json"), ("export", "one"), ("sessions",)])
def test_a_closed_pipe_is_a_quiet_exit(args):
    replies(*magpie("", "--name", "one"))
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*NARRATOR, *args], input=b"/legwork\n", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.stderr, replies("resume")[0]["ok"]) == (b"", True)


BAD_FILES = {
    "empty": (lambda path, good: path.write_bytes(b""), "empty"),
    "text": (lambda path, good: path.write_text("Dear diary" * 50), "not a save"),
    "foreign": (lambda path, good: path.unlink() or tamper(path, "create table t (x)"), "not a narrator save"),
    "cut": (lambda path, good: path.write_bytes(good[: len(good) // 3]), "damaged"),
    "zeroed": (lambda path, good: path.write_bytes(good[:4096] + bytes(len(good) - 4096)), "damaged"),
    "newer": (lambda path, good: tamper(path, "pragma user_version = 99"), "format 99"),
    "events": (lambda path, good: tamper(path, "update turns set events = '[{}]'"), "damaged"),
    "wordless": (lambda path, good: tamper(path, "delete from texts"), "damaged"),
    "pathless": (lambda path, good: tamper(path, "delete from path"), "damaged"),
    "settings": (lambda path, good: tamper(path, "update session set value = '{'"), "damaged"),
    "game": (lambda path, good: tamper(path, "update session set value = '\"go\"' where key = 'game'"), "Upgrade"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_named_and_untouched_and_hides_no_other(name, saves):
    replies(*magpie("", "--name", "good"), lines=PLAN)
    spoil, message = BAD_FILES[name]
    (path := saves / "bad.sqlite").write_bytes(good := (saves / "good.sqlite").read_bytes())
    spoil(path, good)
    spoilt, listed = path.read_bytes(), run("sessions")
    assert (listed.exit_code, listed.stdout.split()[0], "bad.sqlite" in listed.stderr) == (0, "good", True)
    for command in ("resume", "export"):
        result = run(command, "bad")
        assert (result.exit_code, message in result.stderr) == (1, True), result.stderr
    assert (replies("resume")[0]["session"], path.read_bytes()) == ("good", spoilt)


@pytest.mark.parametrize(
    "snapshot", ["'junk'", "replace(state, '\"findings\":', '\"old\":')", "replace(state, '\"acting\":0,', '')"]
)
def test_snapshots_are_only_a_cache(snapshot, tmp_path):
    with play_out(new_session("heist", crew=6, path=tmp_path / "one.sqlite")) as session:
        send(session, "/next")
        left = (play_out(session).state, story(session))
        assert session.timeline.tree.snapshot(session.head.id)
    tamper(tmp_path / "one.sqlite", f"update snapshots set state = {snapshot}")
    with Session.open(tmp_path / "one.sqlite", GAMES) as session:
        assert (session.state, story(session)) == left


def test_a_key_appears_in_no_save_export_log_or_message(model, monkeypatch, home):
    key = "sk-hush-0123456789abcdef"
    monkeypatch.setenv("NARRATOR_API_KEY", key)
    model.default = Wordy()
    model.fail(401, {"error": {"message": f"Incorrect API key provided: {key}"}})
    results = [run(*magpie("", "--name", "one"), lines=[*PLAN, "/prompt", "/model", "/usage"]), run("doctor")]
    results += [run("export", "one", "--format", form) for form in ("md", "html", "txt", "lonelog", "json")]
    results.append(run("auto", "heist", "--count", 1, "--out", home / "logs"))
    assert model.headers[0]["authorization"] == f"Bearer {key}"
    assert not any(key in result.output for result in results)
    assert not any(key.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_a_name_that_another_window_is_starting_is_passed_over(tmp_path):
    lock_of(unused_path(tmp_path, "heist")).touch()
    assert unused_path(tmp_path, "heist").stem == "heist-2"
