import subprocess
import sys
import time

import pytest

from narrator.base.settings import Endpoint, habits_folder
from narrator.llm.budget import tokens
from narrator.llm.effort import REST_SECONDS
from narrator.llm.habits import KEPT_SECONDS, Habits, Notebook
from tests import thinkers
from tests.stub import DONE, HANG, Stub, delta, event
from tests.thinkers import STORY, THINKERS, limit, refusal

HELLO = [{"role": "user", "content": "Hello"}]


@pytest.fixture
def cost(stub):
    """How many requests something takes."""

    def cost(action, *arguments):
        before = len(stub.requests)
        action(*arguments)
        return len(stub.requests) - before

    return cost


def later(monkeypatch, seconds):
    then = time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: then)


@pytest.mark.parametrize("thinker", THINKERS)
def test_a_thinking_model_is_heard_and_from_then_on_takes_one_request(stub, connect, hear, cost, thinker):
    stub.default = thinker
    assert hear(connect(model="new")).pieces == [STORY]
    assert cost(hear, connect(model="new")) == 1


@pytest.mark.parametrize("thinker", [thinkers.deepseek, thinkers.qwen])
def test_a_model_with_a_switch_is_given_no_room(stub, hear, thinker):
    stub.default = thinker
    hear()
    assert limit(stub.requests[-1]) == 50


def test_a_model_that_cannot_stop_is_asked_to_think_little(stub, hear):
    stub.default = thinkers.gemini
    assert hear(messages=HELLO).text == "The vault"  # Shown before the counts gave the thinking away.
    assert hear().pieces == [STORY]
    assert (stub.requests[-1]["reasoning_effort"], limit(stub.requests[-1])) == ("low", 2098)


def test_json_cut_by_thinking_is_asked_for_again(stub, client):
    counts = {"prompt_tokens": 9, "completion_tokens": 20, "completion_tokens_details": {"reasoning_tokens": 9}}
    stub.raw(delta('{"door": "the one on the', "length"), event({"usage": counts}))
    stub.say('{"door": 2}')
    assert client.ask_json(HELLO, {}, max_tokens=20)[0] == {"door": 2}


def test_a_second_stump_in_a_row_is_taken_for_unseen_thinking(stub, hear):
    stub.default = lambda body: STORY if limit(body) > 900 else [delta("The vault", "length"), DONE]
    assert [hear().text, hear().text] == ["The vault", STORY]


def test_another_run_starts_from_what_worked(stub, connect, hear, cost):
    stub.default = thinkers.openai
    hear(connect(model="new"))
    command = [sys.executable, "-m", "narrator", "doctor", "--base-url", stub.url, "--model", "new"]
    assert cost(lambda: subprocess.run(command, check=True, capture_output=True, timeout=60)) == 1


def test_habits_belong_to_one_model_at_one_endpoint_and_hold_no_key(stub, connect, hear):
    stub.default = thinkers.gpt_oss
    hear(connect(api_key="sk-0123456789"))
    hear(connect(model="other"))
    with Stub() as other:
        hear(connect(other.url))
    assert "reasoning_effort" not in other.requests[0] | stub.requests[-4]
    assert not any("0123456789" in path.read_text() for path in habits_folder().iterdir())


def test_a_hopeless_model_is_rested_and_then_tried_once(stub, connect, hear, failure, cost, monkeypatch):
    stub.default = thinkers.endless
    assert [cost(failure) for _ in range(4)] == [5, 1, 0, 0]
    assert "not be asked for 10 minutes" in str(failure(connect()))
    later(monkeypatch, REST_SECONDS)
    assert (failure().cause, failure().cause) == ("only thinking", "keeps thinking")
    stub.default = STORY
    assert hear(connect(timeout=900)).text == hear().text == STORY


def test_hopeless_json_leaves_prose_alone(stub, client, hear):
    stub.default = lambda body: STORY if body["stream"] else thinkers.endless(body)
    for cause in ("whole reply on thinking", "whole reply on thinking", "keeps thinking"):
        with pytest.raises(Exception, match=cause):
            client.ask_json(HELLO, {}, max_tokens=20)
    assert hear().text == STORY


def test_thinking_past_the_timeout_is_never_repeated_unchanged_for_long(stub, connect, failure):
    stub.default = lambda _: [delta(reasoning="Hm."), HANG]
    causes = [failure(connect(timeout=0.3)).cause for _ in range(6)]
    assert causes == ["timed out"] * 5 + ["keeps thinking"]
    assert [body.get("reasoning_effort") for body in stub.requests] == [None, "none", None, "low", "low"]


def test_all_the_tries_share_one_timeout(stub, connect, failure):
    stub.default = lambda body: [0.2, *thinkers.endless(body)]
    assert failure(connect(timeout=0.5)).cause == "timed out"
    assert len(stub.requests) <= 3


@pytest.mark.parametrize(
    "refused",
    [
        refusal("This model's maximum context length is 2048 tokens."),
        refusal("max_tokens must be less than or equal to 2048"),
        (413, {"error": {"message": "(TPM): Limit 2048, Requested 2200", "code": "rate_limit_exceeded"}}),
    ],
)
def test_room_that_a_server_refuses_is_cut_to_the_context(stub, connect, hear, refused):
    stub.default = lambda body: refused if limit(body) > 2048 else thinkers.gpt_oss(body)
    assert hear(connect(context=2048)).text == STORY
    assert limit(stub.requests[-1]) == 2048 - tokens(HELLO)


def test_a_remembered_field_that_is_now_refused_is_given_up(stub, hear):
    Notebook(Endpoint(stub.url, "stub")).amend(Habits(), Habits().adding("max_completion_tokens"))
    stub.fail(422, {"detail": [{"loc": ["body", "max_completion_tokens"], "msg": "Extra inputs are not permitted"}]})
    hear()
    hear()
    assert ["max_tokens" in body for body in stub.requests] == [False, True, True]


def test_old_habits_are_learnt_again(stub, hear, cost, monkeypatch):
    stub.default = thinkers.qwen
    hear()
    later(monkeypatch, KEPT_SECONDS)
    assert [cost(hear), cost(hear)] == [3, 1]


@pytest.mark.parametrize("content", [b"", b"\xff{", b'{"effort": "new"}', b'{"room": -1}', b"[" * 5000])
def test_a_damaged_file_is_replaced(stub, hear, cost, content):
    next(habits_folder().iterdir()).write_bytes(content)
    stub.default = thinkers.qwen
    assert [cost(hear), cost(hear)] == [3, 1]


def test_with_nowhere_to_write_they_last_for_the_run(stub, connect, hear, cost, home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("NARRATOR_CONFIG", str(home / "file" / "config.toml"))
    stub.default = thinkers.qwen
    assert [cost(hear, connect()), cost(hear, connect())] == [3, 1]


def test_two_clients_keep_what_each_other_learnt(stub):
    notebook = Notebook(Endpoint(stub.url, "new"))
    notebook.amend(Habits(), Habits(room=9).adding("no strict"))
    notebook.amend(Habits(), Habits().adding("no stream"))
    assert (notebook.read().room, notebook.read().quirks) == (9, {"no strict", "no stream"})
