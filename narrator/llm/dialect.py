"""Building a request in the form that one endpoint and model accept."""

import re
from collections.abc import Sequence
from typing import Any

from engine.values import Value
from narrator.llm import budget, effort
from narrator.llm.failures import Rejection
from narrator.llm.habits import Habits, Quirk
from narrator.llm.reply import Message

_BOUNDS = ("minItems", "maxItems", "minLength", "maxLength")
_NO_SYSTEM = re.compile(
    r"(developer|system)[ _](instruction|role|message|prompt)s?\W+(is |are )?(not (enabled|supported|allowed)|unsupp)"
    r"|not support\W+(the )?system|only user and assistant roles",
    re.IGNORECASE,
)
_TOO_MUCH_ROOM = re.compile(r"max\w*tokens.{0,80}(too large|less than|at most|exceed|range|<=)", re.IGNORECASE)
_FORMAT = r"response[_ ]format|json[_ ](schema|object|mode)"
_NO_STREAM = r'"param":\s*"stream"|verified to stream|not support\W+stream(ing)?\b|\bstream(ing)?\W+(is )?not supported'

# The field sent, the words by which a refusal names it, and what to do differently.
_REMEDIES: list[tuple[str, str, Quirk]] = [
    # Only on a plain request for it: Ollama ignores the new name without a word, and Mistral refuses it.
    ("max_tokens", r"max_completion_tokens|unsupported parameter\W+max_tokens", "max_completion_tokens"),
    ("stream_options", r"stream_options|include_usage", "no stream_options"),
    ("stream", _NO_STREAM, "no stream"),
    ("chat_template_kwargs", r"chat_template_kwargs", "no chat_template_kwargs"),
    ("bounds", r"(min|max)_?(items|length)", "no bounds"),
    ("strict", r"\bstrict\b|invalid schema", "no strict"),
    ("json_schema", _FORMAT, "no json_schema"),
    ("json_object", _FORMAT, "no json_object"),
    ("temperature", r"temperature", "no temperature"),
]


class Request(Value):
    model: str
    messages: Sequence[Message]
    max_tokens: int
    temperature: float
    context: int
    schema: dict[str, Any] | None = None

    @property
    def kind(self) -> str:
        return "prose" if self.schema is None else "json"

    def body(self, habits: Habits) -> dict[str, Any]:
        quirks = habits.quirks
        body: dict[str, Any] = {
            "model": self.model,
            "messages": _without_system(self.messages) if "no system" in quirks else self.messages,
            # Some providers cannot stream in a JSON mode, and half a JSON value is of no use anyway.
            "stream": self.schema is None and "no stream" not in quirks,
            "max_completion_tokens" if "max_completion_tokens" in quirks else "max_tokens": self._limit(habits),
            **effort.fields(habits),
        }
        if "no temperature" not in quirks:
            body["temperature"] = self.temperature
        if body["stream"] and "no stream_options" not in quirks:
            body["stream_options"] = {"include_usage": True}
        if self.schema is not None and "no json_schema" not in quirks:
            wanted = {"name": "reply", "schema": _unbounded(self.schema) if "no bounds" in quirks else self.schema}
            strict = {"strict": True} if "no strict" not in quirks and _is_closed(self.schema) else {}
            body["response_format"] = {"type": "json_schema", "json_schema": wanted | strict}
        elif self.schema is not None and "no json_object" not in quirks:
            body["response_format"] = {"type": "json_object"}
        return body

    def _limit(self, habits: Habits) -> int:
        # The setting is usually far below what a thinking model has, and a long game fills it.
        limit = self.max_tokens + habits.room
        if "room within context" in habits.quirks:
            return min(limit, self.context - budget.tokens(self.messages))
        return limit


def remedy(rejection: Rejection, sent: dict[str, Any], habits: Habits) -> Habits | None:
    """The one change to try after a refusal."""
    cause, words = rejection.cause, rejection.words
    too_much = cause in ("context too small", "over the limit") or _TOO_MUCH_ROOM.search(words)
    if too_much and habits.room and "room within context" not in habits.quirks:
        return habits.adding("room within context")
    if sent["messages"][0]["role"] == "system" and len(sent["messages"]) > 1 and _NO_SYSTEM.search(words):
        return habits.adding("no system")
    if rejection.status not in (200, 400, 422) or cause not in ("bad request", "server error"):
        return None
    features, about_thinking = _features(sent), bool(effort.fields(habits))
    # The message comes first, because some bodies also echo the whole request.
    for text in (words, rejection.body):
        for name, naming, quirk in _REMEDIES:
            if name in features and re.search(naming, text, re.IGNORECASE):
                return habits.adding(quirk)
        if about_thinking and re.search("reasoning|think", text, re.IGNORECASE):
            return effort.next_effort(habits)
        if "max_completion_tokens" in sent and "max_completion_tokens" in text and not too_much:
            return habits.but(quirks=habits.quirks - {"max_completion_tokens"})
    # Gemini may say no more than that an argument is invalid.
    return effort.next_effort(habits) if about_thinking and cause == "bad request" else None


def _features(sent: dict[str, Any]) -> set[str]:
    """The fields of a request, and the parts of its JSON mode that can be refused alone."""
    features = {name for name, value in sent.items() if value is not False}
    if mode := sent.get("response_format"):
        wanted = mode.get("json_schema", {})
        features |= {mode["type"], *wanted}
        if wanted and _unbounded(wanted["schema"]) != wanted["schema"]:
            features.add("bounds")
    return features


def _without_system(messages: Sequence[Message]) -> Sequence[Message]:
    if len(messages) < 2 or messages[0]["role"] != "system":
        return messages
    system, first, *rest = messages
    return [Message(role="user", content=f"{system['content']}\n\n{first['content']}"), *rest]


def _is_closed(schema: dict[str, Any]) -> bool:
    """Strict mode takes only objects that require all their fields and allow no others."""
    fields = schema.get("properties", {})
    closed = schema.get("additionalProperties") is False and set(schema.get("required", ())) == set(fields)
    inner = [*fields.values(), *([schema["items"]] if "items" in schema else [])]
    return (closed or schema.get("type") != "object") and all(map(_is_closed, inner))


def _unbounded(schema: dict[str, Any]) -> dict[str, Any]:
    """The prompt still gives the bounds, and the caller still checks them."""
    bare = {name: value for name, value in schema.items() if name not in _BOUNDS}
    if "items" in bare:
        bare["items"] = _unbounded(bare["items"])
    if "properties" in bare:
        bare["properties"] = {name: _unbounded(field) for name, field in bare["properties"].items()}
    return bare
