import itertools
import json
import signal
import subprocess
import sys
import threading
import time

import pytest

from narrator.base.settings import Endpoint
from narrator.export.story import label_of
from narrator.front.batch import pacer
from narrator.llm import failures
from narrator.play.seats import HOST
from narrator.play.table import Table
from tests.driving import NARRATOR, new_session, run
from tests.stub import HANG, closed_url

THINGS = ("kettle", "ladder", "moth", "curtain", "clock", "draught", "bulb", "pipe", "hinge", "shadow", "radio")
# None is a mark, since a model that named one would be cut off.
DOINGS = ("taps", "sighs", "trembles", "settles", "creaks", "sways", "glints", "drips", "stirs", "cools", "rattles")
PLACES = ("nearby", "overhead", "below", "outside", "somewhere")


@pytest.fixture(autouse=True)
def talkative(model, monkeypatch):
    """A model that does not repeat itself, and no real waiting."""
    sentences = itertools.cycle(zip(*map(itertools.cycle, (THINGS, DOINGS[:7], PLACES)), range(385), strict=False))
    lock = threading.Lock()

    def reply(body):
        with lock:
            return "A {} {} {}.".format(*next(sentences))

    model.default = reply
    monkeypatch.setattr(pacer, "PAUSES", (0.0, 0.0))
    monkeypatch.setattr(failures, "PAUSES", (0.0, 0.0))


def auto(out, *args, status=0):
    result = run("auto", "lacuna", "--out", out, "--seed", 1, "--crew", 1, "--json", *args)
    assert result.exit_code == status, result.stderr
    return json.loads(result.stdout) | {"stderr": result.stderr}


def pairs(out):
    return [json.loads(line) for path in sorted(out.glob("0*")) for line in path.read_text("utf-8").splitlines()]


def mechanics(out):
    return [(pair["title"], pair["command"], pair["events"]) for pair in pairs(out)]


def test_the_model_tells_the_same_games_and_its_use_is_reported(model, tmp_path):
    summary = auto(tmp_path / "model", "--count", 2, "--format", "jsonl")
    assert summary["requests"] == len(model.requests) == len(pairs(tmp_path / "model"))
    assert (summary["prompt_tokens"], summary["completion_tokens"]) == (
        20 * len(model.requests),
        5 * len(model.requests),
    )
    assert {pair["narrated_by"] for pair in pairs(tmp_path / "model")} == {"model"}
    assert auto(tmp_path / "plain", "--count", 2, "--format", "jsonl", "--offline")["requests"] == 0
    assert mechanics(tmp_path / "model") == mechanics(tmp_path / "plain")


def test_so_many_games_are_in_flight_at_once_and_no_more(model, tmp_path):
    reply, together, flying, most = model.default, threading.Barrier(3), [], []

    def held(body):
        flying.append(body)
        most.append(len(flying))
        if len(most) <= 3:
            together.wait(30)
        flying.pop()
        return reply(body)

    model.default = held
    assert auto(tmp_path, "--count", 4, "--parallel", 3)["fell_back"] == 0
    assert max(most) == 3


def test_a_rate_limit_is_waited_out_and_costs_no_passage(model, tmp_path):
    model.fail(429, times=5)
    summary = auto(tmp_path, "--count", 1, "--format", "jsonl")
    assert (summary["written"], summary["fell_back"]) == (1, 0)
    assert {pair["narrated_by"] for pair in pairs(tmp_path)} == {"model"}


def test_a_long_retry_after_is_honoured(model, tmp_path, monkeypatch):
    pauses = []
    monkeypatch.setattr(pacer.Pacer, "_pause", lambda self, seconds: pauses.append(seconds))
    model.fail(429, headers={"Retry-After": "3"})
    model.fail(429, headers={"Retry-After": "45"})
    assert auto(tmp_path, "--count", 1)["fell_back"] == 0
    assert [pause for pause in pauses if pause] == [3, 45]


def test_a_limit_that_never_lifts_stops_the_run(model, tmp_path):
    model.fail(429, times=100)
    assert "busy" in auto(tmp_path, "--count", 5, "--parallel", 1, status=1)["stderr"]
    assert len(model.requests) == 9


def test_a_log_that_fell_back_says_so_and_is_counted(model, tmp_path):
    model.fail(500, times=3)
    assert auto(tmp_path, "--count", 2, "--parallel", 1)["fell_back"] == 1
    said = ["fell back to the built-in" in path.read_text("utf-8") for path in sorted(tmp_path.glob("0*"))]
    assert said == [True, False]
    assert (tmp_path / "index.html").read_text("utf-8").count("fell back") == 1


def test_replies_that_cannot_be_used_are_counted(model, tmp_path):
    model.default = "A kettle ticks nearby."
    assert auto(tmp_path, "--count", 1)["unusable"] > 3
    assert "nothing that the model wrote could be used" in next(tmp_path.glob("0*")).read_text("utf-8")


def test_a_dead_endpoint_stops_the_run_and_leaves_no_trace_in_the_logs(model, tmp_path):
    with closed_url() as url:
        summary = auto(tmp_path, "--count", 100, "--format", "jsonl", "--base-url", url, status=1)
    assert (summary["written"], summary["stopped"]) == (0, "failure")
    assert "endpoint is failing" in summary["stderr"]
    assert auto(tmp_path, "--count", 2)["fell_back"] == 0
    assert {pair["narrated_by"] for pair in pairs(tmp_path)} == {"model"}


def test_a_game_stopped_by_anothers_failure_takes_back_its_own_fallbacks(model):
    shared, failed = pacer.Pacer(Endpoint(model.url, "stub")), []
    session = new_session("lacuna")
    session.model, table = shared.model, Table(session)
    model.fail(500, "down", times=3)
    shared.tell(table, table.retell(HOST, session.head), failed)
    assert (label_of(session).fallbacks, session.owed()) == (1, None)
    shared.stopping.set()
    with pytest.raises(pacer.Stopped):
        shared.tell(table, table.retell(HOST, session.head), failed)
    assert (label_of(session).fallbacks, session.owed()) == (0, session.head)


def test_a_bad_key_stops_the_run_at_once_and_is_written_nowhere(model, tmp_path, monkeypatch):
    model.key = "right"
    monkeypatch.setenv("NARRATOR_API_KEY", "sk-wrong-secret")
    summary = auto(tmp_path, "--count", 9, "--parallel", 1, status=1)
    assert len(model.headers) == 1
    written = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"sk-wrong-secret" not in written + str(summary).encode()


def test_the_cap_stops_cleanly_and_no_request_is_paid_for_twice(model, tmp_path):
    summary = auto(tmp_path, "--count", 3, "--parallel", 2, "--format", "jsonl", "--max-tokens", 100)
    assert (summary["stopped"], summary["missing"]) == ("max-tokens", 3)
    assert 4 <= len(model.requests) <= 5
    assert auto(tmp_path)["written"] == 3
    assert len(model.requests) == len(pairs(tmp_path))
    assert not (tmp_path / ".unfinished").exists()


def test_a_run_told_by_a_model_is_not_quietly_finished_without_one(model, tmp_path, monkeypatch):
    auto(tmp_path, "--count", 1, "--max-tokens", 1)
    monkeypatch.delenv("NARRATOR_BASE_URL")
    monkeypatch.delenv("NARRATOR_MODEL")
    assert "was being told by stub" in run("auto", "lacuna", "--out", tmp_path).stderr
    assert auto(tmp_path, "--offline")["written"] == 1


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT"])
def test_a_run_stopped_in_mid_request_goes_on_from_there(model, tmp_path, stop):
    for _ in range(3):
        model.say(model.default(None))
    model.say(HANG)
    command = [*NARRATOR, "auto", "lacuna", "--out", tmp_path / "out", "--count", "2", "--parallel", "1"]
    command += ["--seed", "1", "--crew", "1", "--format", "jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while len(model.requests) < 4 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(getattr(signal, stop))
        assert b"Traceback" not in process.communicate(timeout=30)[1]
    assert auto(tmp_path / "out")["written"] == 2
    assert len(model.requests) == len(pairs(tmp_path / "out")) + 1
    auto(tmp_path / "plain", "--count", 2, "--format", "jsonl", "--offline")
    assert mechanics(tmp_path / "out") == mechanics(tmp_path / "plain")
