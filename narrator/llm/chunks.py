"""Reading one chat completion, or one chunk of it, in which every level may be missing or of another type."""

from typing import Any

from engine.values import Value
from narrator.llm.reply import Usage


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
    return Chunk(
        text="".join(_string(part) or _string(dig(part, "text")) for part in parts if part not in thinking),
        thought=bool(thinking or dig(delta, "reasoning") or dig(delta, "reasoning_content")),
        refusal=_string(dig(delta, "refusal")),
        finish="error" if dig(payload, "x_groq", "error") else finish,
        usage=_usage(dig(payload, "usage") or dig(payload, "x_groq", "usage")),
    )


def _string(value: Any) -> str:
    return value if isinstance(value, str) else ""


def _usage(fields: Any) -> Usage | None:
    counts = [dig(fields, "prompt_tokens"), dig(fields, "completion_tokens")]
    usable = all(type(count) is int and 0 <= count < 10**9 for count in counts)
    return Usage(*counts) if usable and any(counts) else None


def without_lone_surrogates(text: str) -> str:
    """Text that can be encoded. Two halves that stand together become their character."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
