"""Input far past each limit is refused, under caps on memory and processor time."""

import json
import subprocess

import pytest

from tests.driving import NARRATOR
from tests.stub import delta

resource = pytest.importorskip("resource")

MEMORY = 500_000_000
CPU_SECONDS = 60


def capped(*args, stdin=subprocess.DEVNULL):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

    done = subprocess.run([*NARRATOR, *map(str, args)], stdin=stdin, capture_output=True, text=True, preexec_fn=cap)
    assert "Traceback" not in done.stderr
    return done


@pytest.fixture
def huge(tmp_path):
    """Larger than the cap on memory, and with no line break. It is sparse, so it takes no disk."""
    with (path := tmp_path / "huge").open("wb") as file:
        file.truncate(MEMORY + 1)
    return path


def test_a_line(huge):
    with huge.open("ab") as file:
        file.write(b"\n/legwork\n")
    with huge.open("rb") as lines:
        _, refused, played = map(json.loads, capped("play", "heist", "--json", stdin=lines).stdout.splitlines())
    assert ("over the limit" in refused["error"], played["ok"]) == (True, True)


@pytest.mark.parametrize("command", [("play", "heist", "--sheet"), ("play", "lacuna", "--sheet"), ("import",)])
def test_a_file(huge, command):
    assert "over the limit" in capped(*command, huge).stderr


def test_the_config_file(huge, monkeypatch):
    monkeypatch.setenv("NARRATOR_CONFIG", str(huge))
    assert "over the limit" in capped("play", "heist").stderr


@pytest.mark.parametrize(("command", "start"), [(("import",), ""), (("play", "heist", "--sheet"), "alias = ")])
def test_nesting(tmp_path, command, start):
    (path := tmp_path / "deep").write_text(start + "[" * 30_000 + "]" * 30_000)
    done = capped(*command, path)
    assert (done.returncode, "nest" in done.stderr) == (1, True)


@pytest.mark.parametrize("piece", [delta("and on " * 200), delta('"a. B' * 200), b"data: " + b"x" * 100_000], ids="abc")
def test_a_reply_that_never_ends(model, piece):
    model.raw(*[piece] * 2000)
    opening = json.loads(capped("play", "heist", "--json").stdout)
    assert (opening["narrated_by"], "limit" in opening["notice"]) == ("builtin", True)
