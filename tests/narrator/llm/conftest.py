from contextlib import ExitStack

import pytest

from narrator.base.settings import Endpoint
from narrator.llm.client import Client
from narrator.llm.reply import EndpointError
from tests.stub import Stub
from tests.thinkers import known_to_stream

HELLO = [{"role": "user", "content": "Hello"}]


@pytest.fixture
def stub():
    """Its model "stub" is known to start with the story. Any other is a stranger."""
    with Stub() as stub:
        known_to_stream(stub)
        yield stub


@pytest.fixture
def waits():
    """The pauses that clients asked for instead of sleeping."""
    return []


@pytest.fixture
def connect(stub, waits):
    with ExitStack() as clients:
        yield lambda url=stub.url, model="stub", **settings: clients.enter_context(
            Client(Endpoint(url, model, **settings), sleep=waits.append)
        )


@pytest.fixture
def client(connect):
    return connect()


@pytest.fixture
def hear(client):
    """Read a whole reply, with the pieces that it yielded as .pieces."""

    def hear(client=client, messages=HELLO):
        reply = client.stream(messages, max_tokens=50)
        reply.pieces = list(reply)
        return reply

    return hear


@pytest.fixture
def failure(hear):
    def failure(*arguments, **options):
        with pytest.raises(EndpointError) as raised:
            hear(*arguments, **options)
        assert str(raised.value).isprintable()
        return raised.value

    return failure
