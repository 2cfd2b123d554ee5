"""Whether a conversation can be sent: its order, and its size without a tokenizer."""

import re
from collections.abc import Sequence

from narrator.endpoint.reply import EndpointError, Message

PER_MESSAGE = 6
PER_REQUEST = 32

_PIECES = re.compile(r"[A-Z]?[a-z]{1,4}|[A-Z]{1,2}|[^ ]| (?![A-Za-z])")


def text_tokens(text: str) -> int:
    return sum(1 if piece.isascii() else len(piece.encode(errors="replace")) for piece in _PIECES.findall(text))


def tokens(messages: Sequence[Message]) -> int:
    """A high estimate of what a server will count, the chat template included."""
    return PER_REQUEST + sum(PER_MESSAGE + text_tokens(message["content"]) for message in messages)


def alternates(messages: Sequence[Message]) -> bool:
    """At most one system message, first, then user and assistant by turns. Many chat templates accept nothing else."""
    roles = [message["role"] for message in messages]
    turns = roles[1:] if roles[:1] == ["system"] else roles
    return bool(turns) and all(role == ("user", "assistant")[index % 2] for index, role in enumerate(turns))


def check(messages: Sequence[Message], max_tokens: int, context: int) -> None:
    if not alternates(messages):
        raise EndpointError(
            "bad request", "The request was not sent, because its turns do not alternate. Please report this as a bug."
        )
    # Left to the server, an overflow may lose the oldest turns without a word.
    if (needed := tokens(messages) + max_tokens) > context:
        raise EndpointError(
            "context too small",
            f"The request and its reply need about {needed:,} tokens, and the context is {context:,}. "
            "If the server allows more, raise context in the config file or NARRATOR_CONTEXT.",
        )
