import json
import time
from email.utils import formatdate

import pytest

from tests.stub import BREAK, DONE, closed_url, delta, event

QUOTA = "You exceeded your current quota, please check your plan and billing details."


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(event({"error": {"code": 400, "message": "it broke"}}), id="a data line"),
        pytest.param(b'error: {"code":400,"message":"it broke"}\n\n', id="an error line"),
        pytest.param(b'event: error\ndata: {"code":400,"message":"it broke"}\n\n', id="an error event"),
        pytest.param(b'{\n"error": {"code": "400", "message": "it broke"}\n}', id="a plain body"),
        pytest.param(event({"choices": [{"error": {"code": 400, "message": "it broke"}}]}), id="inside a choice"),
    ],
)
def test_an_error_under_a_200_is_found(stub, failure, body):
    stub.raw(body)
    error = failure()
    assert (error.cause, "(HTTP 400: it broke)" in str(error)) == ("bad request", True)


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ({"error": {"message": "it broke", "code": None}}, ": it broke"),
        ({"error": {"message": "it\nbroke\x1b[2J", "code": 7}}, ": it broke"),
        ({"error": "it broke"}, ": it broke"),
        ([{"error": {"message": "it broke", "code": "x"}}], ": it broke"),
        ({"message": "it broke"}, ": it broke"),
        ({"message": {"detail": [{"loc": ["body", "seed"], "msg": "it broke"}]}}, ": seed: it broke"),
        ({"detail": [{"msg": "it broke"}]}, ": it broke"),
        ({"detail": {"msg": "it broke"}}, ": it broke"),
        ("<html><h1>it broke</h1></html>", ": it broke"),
        ("", ""),
    ],
)
def test_every_shape_of_error_body_is_read_from_the_stream(stub, failure, body, shown):
    stub.fail(400, body)
    assert f"(HTTP 400{shown})" in str(failure())


def test_a_long_page_is_cut_to_an_excerpt(stub, failure):
    stub.fail(400, "word " * 50_000)
    assert len(str(failure())) < 300


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (401, "", "bad key"),
        (400, [{"error": {"message": "API key not valid. Please pass a valid API key."}}], "bad key"),
        (404, "404 page not found", "wrong path"),
        (200, {"error": "Unexpected endpoint or method. (POST /chat/completions)"}, "wrong path"),
        (200, "<html>Welcome</html>", "wrong path"),
        (404, {"error": {"message": "model 'x' not found", "type": "not_found_error"}}, "no such model"),
        (400, {"error": {"message": "x is not a valid model ID"}}, "no such model"),
        (400, {"error": {"message": "too big", "type": "exceed_context_size_error"}}, "context too small"),
        (429, {"error": {"message": QUOTA, "code": "insufficient_quota"}}, "no credit"),
        (429, {"error": {"message": QUOTA, "type": "insufficient_quota"}}, "no credit"),
        (402, {"error": {"message": "Insufficient credits"}}, "no credit"),
        (500, {"error": {"message": "Conversation roles must alternate user/assistant"}}, "chat template"),
        (400, {"error": {"message": "System message must be at the beginning."}}, "chat template"),
    ],
)
def test_permanent_failures_are_named_and_not_retried(stub, failure, status, body, cause):
    stub.fail(status, body, headers={})
    error = failure()
    assert (error.cause, error.permanent, len(stub.requests)) == (cause, True, 1)


def test_moderation_is_not_taken_for_a_bad_key(stub, failure):
    stub.fail(403, {"error": {"message": "Your input was flagged by moderation"}})
    assert failure().cause == "refused"


def test_the_quota_wording_alone_is_a_passing_limit(stub, hear, waits):
    stub.fail(429, [{"error": {"message": QUOTA, "details": [{"retryDelay": "7s"}]}}], headers={})
    assert (hear().text, waits) == (stub.default, [7])


def test_a_402_with_retry_after_is_temporary(stub, hear, waits):
    stub.fail(402, headers={"Retry-After": "2"})
    assert (hear().text, waits) == (stub.default, [2])


@pytest.mark.parametrize("status", [408, 409, 429, 500, 503])
def test_passing_failures_are_retried_twice(stub, failure, waits, status):
    stub.fail(status, headers={}, times=3)
    assert (failure().permanent, len(stub.requests), waits) == (False, 3, [0.25, 1])


def test_a_broken_connection_is_retried_only_before_any_text(stub, failure):
    stub.raw(delta("<think>hm"), BREAK)
    stub.raw(delta("Hi"), BREAK)
    assert (failure().cause, len(stub.requests)) == ("cut off", 2)


def test_an_error_after_text_is_not_retried(stub, failure):
    stub.raw(delta("Hi"), event({"error": {"code": 503, "message": "overloaded"}}), DONE)
    assert (failure().cause, len(stub.requests)) == ("busy", 1)


@pytest.mark.parametrize(
    ("headers", "wait"),
    [
        ({"retry-after-ms": "1500", "Retry-After": "9"}, 1.5),
        ({"Retry-After": "20"}, 20),
        ({"Retry-After": formatdate(1_000_000_012, usegmt=True)}, 12),
        ({"Retry-After": "-3"}, 0),
        ({"Retry-After": "soon"}, 0.25),
    ],
)
def test_the_wait_that_a_server_asks_for_is_honoured(stub, hear, waits, monkeypatch, headers, wait):
    monkeypatch.setattr(time, "time", lambda: 1_000_000_000)
    stub.fail(429, headers=headers)
    hear()
    assert waits == [wait]


@pytest.mark.parametrize("wait", ["21", "inf", "nan"])
def test_a_long_wait_is_given_up(stub, failure, waits, wait):
    stub.fail(429, headers={"Retry-After": wait})
    assert (failure().cause, waits) == ("busy", [])


def test_a_local_server_that_is_not_running_fails_with_no_wait(connect, failure, waits):
    with closed_url() as url:
        error = failure(connect(url))
    assert (error.cause, waits) == ("not running", [])
    assert url in str(error)


def test_a_missing_v1_is_suggested(stub, connect, failure):
    assert f"it may be {stub.url}" in str(failure(connect(stub.root)))


def test_a_redirect_is_a_wrong_base_url_and_is_not_followed(stub, failure):
    stub.fail(307, headers={"Location": f"{stub.root}/new/v1/chat/completions"})
    error = failure()
    assert (error.cause, len(stub.headers)) == ("wrong path", 1)
    assert "/new/v1" in str(error)


@pytest.mark.parametrize("padding", range(130, 170, 8))
def test_a_key_that_the_server_echoes_is_redacted_wherever_the_excerpt_ends(stub, connect, failure, padding):
    stub.fail(400, json.dumps({"error": "x" * padding + " SECRET/0123456789abcdef"}))
    error = failure(connect(api_key="SECRET/0123456789abcdef"))
    assert "SEC" not in repr(error)
    assert (error.__cause__, error.__context__) == (None, None)
