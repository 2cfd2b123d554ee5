"""Cutting a response body into JSON values, however it is framed, and reading each as a chunk of a reply."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from engine.values import Value
from narrator.llm.reply import Usage

DONE = object()

# Not splitlines() on text: that also breaks at U+2028, U+2029 and U+0085, which are legal inside JSON strings.
_LINE_END = re.compile(rb"\r\n|\r|\n")
_FIELD = re.compile(r"(data|error|event|id|retry|): ?(.*)", re.DOTALL)
# One event may span several data lines. The bound keeps the work linear when they never add up to JSON.
_MAX_EVENT_LINES = 200


class Unreadable(Exception):
    """The body, or one event in it, is not JSON."""

    def __init__(self, text: str, *, event: bool) -> None:
        self.text = text
        self.event = event


def parsed(text: str) -> Any:
    """The JSON value, or None."""
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None


def lines(chunks: Iterable[bytes]) -> Iterator[str]:
    line, after_cr = bytearray(), False
    for chunk in filter(None, chunks):
        *ended, rest = _LINE_END.split(chunk.removeprefix(b"\n") if after_cr else chunk)
        after_cr = chunk.endswith(b"\r")
        for part in ended:
            yield (line + part).decode("utf-8-sig", errors="replace")
            line.clear()
        line += rest
    if line:
        yield line.decode("utf-8-sig", errors="replace")


def payloads(chunks: Iterable[bytes]) -> Iterator[Any]:
    """Each value as soon as its line ends, and DONE for the end marker. An error event becomes {"error": ...}."""
    event: list[str] = []
    document: list[str] = []
    failing = False
    for line in lines(chunks):
        name, value = field.groups() if (field := _FIELD.match(line)) else (None, line)
        if not line.strip():
            if event:
                break
            failing = False
        elif name == "error" or (name == "data" and failing):
            yield _as_error(value)
        elif name == "event":
            failing = value.strip() == "error"
        elif name == "data" and value.strip() == "[DONE]":
            yield DONE
        elif name == "data" and value.strip():
            event.append(value)
            if (payload := parsed("\n".join(event))) is not None:
                event.clear()
                yield payload
            elif len(event) > _MAX_EVENT_LINES:
                break
        elif name is None:
            if not document and isinstance(payload := parsed(line), dict | list):
                yield payload
            else:
                document.append(line)
    yield from _leftovers(event, document)


def _as_error(value: str) -> Any:
    payload = parsed(value)
    return payload if isinstance(payload, dict) and payload.get("error") else {"error": payload or value or "error"}


def _leftovers(event: list[str], document: list[str]) -> Iterator[Any]:
    if event:
        raise Unreadable("\n".join(event), event=True)
    if document:
        if not isinstance(payload := parsed(text := "\n".join(document)), dict | list):
            raise Unreadable(text, event=False)
        yield payload


class Chunk(Value):
    text: str = ""
    thought: bool = False
    refusal: str = ""
    finish: str | None = None
    usage: Usage | None = None


def dig(value: Any, *path: str | int) -> Any:
    """The value at the end of a path through JSON, or None."""
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int) and -len(value) <= step < len(value):
            value = value[step]
        else:
            return None
    return value


def read_chunk(payload: Any) -> Chunk:
    choice = dig(payload, "choices", 0)
    whole = dig(choice, "message")
    delta = dig(choice, "delta") or whole
    content = dig(delta, "content")
    parts = content if isinstance(content, list) else [content]
    thinking = [part for part in parts if dig(part, "type") in ("thinking", "reasoning")]
    finish = _string(dig(choice, "finish_reason")) or ("stop" if whole and not dig(choice, "delta") else None)
    usage = dig(payload, "usage") or dig(payload, "x_groq", "usage")
    apart = any(dig(delta, name) for name in ("reasoning", "reasoning_content", "reasoning_details"))
    return Chunk(
        text="".join(_string(part) or _string(dig(part, "text")) for part in parts if part not in thinking),
        thought=bool(thinking or apart or _counts_thinking(usage)),
        refusal=_string(dig(delta, "refusal")),
        finish="error" if dig(payload, "x_groq", "error") else finish,
        usage=_usage(usage),
    )


def _string(value: Any) -> str:
    return value if isinstance(value, str) else ""


def _usage(fields: Any) -> Usage | None:
    counts = [dig(fields, "prompt_tokens"), dig(fields, "completion_tokens")]
    usable = all(type(count) is int and 0 <= count < 10**9 for count in counts)
    return Usage(*counts) if usable and any(counts) else None


def _counts_thinking(fields: Any) -> bool:
    read, written, total = (dig(fields, f"{name}_tokens") for name in ("prompt", "completion", "total"))
    # Gemini counts thinking only in the total.
    in_total = all(type(count) is int for count in (read, written, total)) and total > read + written + 1
    return in_total or bool(dig(fields, "completion_tokens_details", "reasoning_tokens"))


def without_lone_surrogates(text: str) -> str:
    """Text that can be encoded. Two halves that stand together become their character."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
