"""A save that changes under a running game, as in a synced folder. Neither game may be lost or mixed with the other."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from engine.refusal import Refusal
from narrator.games.catalogue import GAMES
from narrator.play.session import Session
from narrator.store import mirror
from narrator.store.schema import PRIMARY_KEYS
from tests.driving import NARRATOR, Program, new_session, play_out, replies, run, send, story

posix = pytest.mark.skipif(os.name != "posix", reason="uses process limits")


def rows(path):
    with closing(sqlite3.connect(path)) as connection:
        return {table: sorted(connection.execute(f"select * from {table}")) for table in PRIMARY_KEYS}


def played(path, seed, *lines):
    with new_session("heist", seed, path=path) as session:
        for line in lines:
            send(session, line)


def going_on(path, *lines):
    with Session.open(path, GAMES) as session:
        for line in lines:
            send(session, line)


@pytest.fixture
def ours(saves, tmp_path):
    """Two findings in, with a copy from the first set aside."""
    played(path := saves / "one.sqlite", 1, "/legwork")
    shutil.copy(path, tmp_path / "other.sqlite")
    with Session.open(path, GAMES) as session:
        send(session, "/legwork")
        yield session


INTRUDERS = {
    "another game": lambda other: other.unlink() or played(other, 2, "/legwork", "/legwork"),
    "an older copy": lambda other: None,
    "a copy of this game that differs": lambda other: going_on(other, "/legwork: a moat"),
    "not a whole save": lambda other: other.write_bytes(other.read_bytes()[:5000]),
}
WRITES = ["/legwork", "/note: hello", "/retry", "/tell: My words.", "/tone noir", "/undo", "/x", "/improv cost"]


@pytest.mark.parametrize("put", [shutil.copyfile, os.replace], ids=["in place", "renamed"])
@pytest.mark.parametrize("cause", INTRUDERS)
def test_the_cause_is_named_and_both_games_are_whole(ours, saves, tmp_path, cause, put):
    before, other = rows(path := ours.save.path), tmp_path / "other.sqlite"
    INTRUDERS[cause](other)
    theirs = other.read_bytes()
    put(other, path)
    with pytest.raises(Refusal, match=f'one.sqlite .*{cause}.* narrator resume "one-kept-1"'):
        send(ours, "/legwork")
    assert rows(saves / "one-kept-1.sqlite") == before
    send(ours, "/legwork")
    told = story(ours)
    ours.close()
    with Session.open(saves / "one-kept-1.sqlite", GAMES) as back:
        assert (back.state.findings, story(back), path.read_bytes()) == (3, told, theirs)


@pytest.mark.parametrize("line", WRITES)
def test_every_kind_of_write_checks(ours, saves, tmp_path, line):
    before = rows(path := ours.save.path)
    shutil.copyfile(tmp_path / "other.sqlite", path)
    with pytest.raises(Refusal, match="older copy"):
        send(ours, line)
    assert (rows(saves / "one-kept-1.sqlite"), rows(path)) == (before, rows(tmp_path / "other.sqlite"))


def test_a_folder_that_is_deleted_is_made_again(ours, saves):
    before = rows(ours.save.path)
    shutil.rmtree(saves)
    with pytest.raises(Refusal, match="deleted or moved"):
        send(ours, "/legwork")
    assert rows(saves / "one-kept-1.sqlite") == before


def test_a_game_that_cannot_be_kept_yet_is_kept_by_a_later_move(ours, saves):
    before = rows(ours.save.path)
    shutil.rmtree(saves)
    saves.write_text("in the way")
    with pytest.raises(Refusal, match="only while this window is open"):
        send(ours, "/legwork")
    saves.unlink()
    with pytest.raises(Refusal, match="one-kept-1"):
        send(ours, "/legwork")
    assert rows(saves / "one-kept-1.sqlite") == before


def test_one_changed_word_far_back_is_noticed(ours):
    with closing(sqlite3.connect(ours.save.path)) as connection, connection:
        connection.execute("update texts set words = upper(words) where id = 1")
    os.utime(ours.save.path, (1, 1))
    with pytest.raises(Refusal, match="another window"):
        send(ours, "/legwork")


def test_a_change_is_noticed_where_times_and_sizes_do_not_show_it(ours, tmp_path, monkeypatch):
    look = mirror.look_of(ours.save.path)
    monkeypatch.setattr(mirror, "look_of", lambda path: look)
    shutil.copyfile(tmp_path / "other.sqlite", ours.save.path)
    with pytest.raises(Refusal, match="older copy"):
        send(ours, "/legwork")


def test_the_same_save_put_back_is_played_on(ours, saves, tmp_path):
    os.replace(shutil.copy(ours.save.path, tmp_path / "same"), ours.save.path)  # noqa: PTH105
    send(ours, "/legwork")
    ours.close()
    assert [path.name for path in saves.iterdir()] == ["one.sqlite"]
    with Session.open(saves / "one.sqlite", GAMES) as back:
        assert back.state.findings == 3


def test_leaving_without_another_move_keeps_the_game_too(saves):
    with Program("play", "heist", "--name", "one") as program:
        state = program.send("/legwork")["state"]
        (saves / "one.sqlite").write_text("Dear diary")
        program.process.stdin.close()
        program.process.stdin = None
        assert program.process.wait(20) == 1
    assert replies("resume", "one-kept-1")[0]["state"] == state


def test_the_file_gets_every_row_that_play_writes(saves):
    with new_session("heist", crew=6, path=saves / "one.sqlite") as session:
        for line in WRITES:
            send(session, line)
        send(play_out(session), "/next")
        db = play_out(session).save.db
        assert set(db.table_names()) - {"_sqlite_migrations"} == set(PRIMARY_KEYS)
        held = {table: sorted(db.execute(f"select * from {table}")) for table in PRIMARY_KEYS}
        assert all(held.values())
        assert rows(saves / "one.sqlite") == held


@posix
@pytest.mark.parametrize("blocks", [1, 40])
def test_a_limit_on_file_size_refuses_each_turn_and_says_why(saves, blocks):
    run("play", "heist", "--name", "one", lines=["/legwork"])
    before = (saves / "one.sqlite").read_bytes()
    command = ["bash", "-c", f'ulimit -f {blocks}; exec "$@"', "-", *NARRATOR, "resume"]
    done = subprocess.run(command, input="/legwork\n/undo\n/look\n", capture_output=True, text=True)
    said = " ".join((done.stdout + done.stderr).split())
    assert (done.returncode, said.count(f"limited to {blocks} KB"), "damaged" in said) == (0, 2, False)
    assert [path.read_bytes() for path in saves.iterdir()] == [before]
