"""Building a request in the form that one endpoint and model accept."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from engine.values import Value
from narrator.llm.failures import Rejection
from narrator.llm.reply import Message

Quirk = Literal[
    "max_completion_tokens",
    "no temperature",
    "no stream_options",
    "no json_schema",
    "no json_object",
    "thinks too long",
    "no reasoning_effort",
]

# The field sent, the words by which a refusal names it, and what to do differently.
_REMEDIES: list[tuple[str, str, Quirk]] = [
    # Only on a plain request for it: Ollama ignores the new name without a word, and Mistral refuses it.
    ("max_tokens", r"max_completion_tokens|unsupported parameter\W+max_tokens", "max_completion_tokens"),
    ("stream_options", r"stream_options|include_usage", "no stream_options"),
    ("reasoning_effort", r"reasoning|think", "no reasoning_effort"),
    ("response_format", r"response[_ ]format|json[_ ](schema|object|mode)", "no json_schema"),
    ("temperature", r"temperature", "no temperature"),
]


class Request(Value):
    model: str
    messages: Sequence[Message]
    max_tokens: int
    temperature: float
    schema: dict[str, Any] | None = None

    def body(self, quirks: frozenset[Quirk]) -> dict[str, Any]:
        # Some providers cannot stream in a JSON mode, and half a JSON value is of no use anyway.
        body: dict[str, Any] = {"model": self.model, "messages": self.messages, "stream": self.schema is None}
        body["max_completion_tokens" if "max_completion_tokens" in quirks else "max_tokens"] = self.max_tokens
        if "no temperature" not in quirks:
            body["temperature"] = self.temperature
        if "thinks too long" in quirks and "no reasoning_effort" not in quirks:
            body["reasoning_effort"] = "none"
        if self.schema is None:
            if "no stream_options" not in quirks:
                body["stream_options"] = {"include_usage": True}
        elif "no json_schema" not in quirks:
            body["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": self.schema}}
        elif "no json_object" not in quirks:
            body["response_format"] = {"type": "json_object"}
        return body


def remedy(rejection: Rejection, sent: dict[str, Any]) -> Quirk | None:
    """The one change to try after a refusal that names a field."""
    if rejection.status not in (200, 400, 422) or rejection.cause not in ("bad request", "server error"):
        return None
    # The message comes first, because some bodies also echo the whole request.
    for text in (rejection.words, rejection.body):
        for name, naming, quirk in _REMEDIES:
            if name in sent and re.search(naming, text, re.IGNORECASE):
                return "no json_object" if sent[name] == {"type": "json_object"} else quirk
    return None
