import os
import subprocess
import sys

import pytest

from engine.refusal import Refusal
from narrator.llm.answer import MAX_CHARACTERS
from narrator.llm.transport import MAX_BYTES
from tests.stub import HANG, Stub, closed_url, delta

# Never looked up: each test that uses it names a proxy on loopback.
REMOTE = "http://models.invalid/v1"


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


def test_loopback_requests_bypass_the_proxy_and_others_use_it(stub, connect, hear, monkeypatch):
    with Stub() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.root)
        hear(connect(api_key="secret"))
        assert (len(stub.headers), proxy.headers) == (1, [])
        hear(connect(REMOTE))
        assert proxy.headers[0]["host"] == "models.invalid"


def test_a_socks_proxy_without_its_library_is_explained(stub, connect, hear, failure, monkeypatch):
    monkeypatch.setitem(sys.modules, "socksio", None)
    monkeypatch.setenv("ALL_PROXY", stub.root.replace("http", "socks5"))
    assert failure(connect(REMOTE)).cause == "proxy"
    assert hear().text == stub.default


def test_a_failed_connection_to_a_remote_endpoint_is_retried(connect, failure, waits, monkeypatch):
    with closed_url() as url:
        monkeypatch.setenv("HTTP_PROXY", url.removesuffix("/v1"))
        assert (failure(connect(REMOTE)).cause, len(waits)) == ("unreachable", 2)


def test_space_around_a_key_is_stripped(stub, connect, hear):
    hear(connect(api_key=" secret \r\n"))
    assert stub.headers[0]["authorization"] == "Bearer secret"


@pytest.mark.parametrize("key", ["secret\nmore", "secret…", "secret\x00"])
def test_a_key_that_cannot_be_sent_is_refused_without_being_shown(connect, key):
    with pytest.raises(Refusal, match="Copy it again") as raised:
        connect(api_key=key)
    assert "secret" not in repr(raised.value)


@pytest.mark.parametrize("key", [None, "", " \n"])
def test_no_key_means_no_header(stub, connect, hear, key):
    hear(connect(api_key=key))
    assert "authorization" not in stub.headers[0]


def test_a_read_may_wait_as_long_as_a_model_takes_to_load(client, hear):
    sent = []
    client._transport._client().event_hooks["request"].append(sent.append)
    hear()
    assert sent[0].extensions["timeout"]["read"] > 200


@pytest.mark.parametrize("chunked", [True, False])
@pytest.mark.parametrize("steps", [[b": alive\n\n", 0.01] * 9000, [HANG]], ids=["keep-alive comments", "silence"])
def test_the_deadline_ends_a_reply_that_never_does(stub, connect, failure, steps, chunked):
    stub.raw(*steps, chunked=chunked)
    error = failure(connect(timeout=0.1))
    assert error.cause == "timed out"
    assert "NARRATOR_TIMEOUT" in str(error)


def test_the_limit_on_text(stub, hear, failure):
    stub.say("x" * MAX_CHARACTERS)
    stub.say("x" * MAX_CHARACTERS, "x")
    assert len(hear().text) == MAX_CHARACTERS
    assert failure().cause == "too long"


def test_the_limit_on_bytes_stops_a_line_that_never_ends(stub, failure):
    stub.raw(delta("Hi"), b"data: ", b"x" * MAX_BYTES, HANG)
    assert failure().cause == "too long"


def test_https_to_a_plain_server_is_explained(stub, connect, failure):
    assert "Use http://" in str(failure(connect(stub.url.replace("http", "https"))))


@pytest.mark.parametrize(
    ("modules", "heavy"),
    [
        ("narrator.base.settings, narrator.llm.reply, narrator.llm.budget", "httpx"),
        ("narrator.front.cli.setup", "pydantic"),
    ],
)
def test_light_modules_stay_light(modules, heavy):
    code = f"import sys, {modules}; print('{heavy}' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
