"""Asking for JSON in words, and finding it in what a model wrote."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from narrator.llm.reply import EndpointError, Message

_FENCED = re.compile(r"```(?:json)?(.*?)```", re.DOTALL | re.IGNORECASE)
_MAX_STARTS = 20


def asking_for(schema: dict[str, Any], messages: Sequence[Message]) -> list[Message]:
    """The conversation as ask_json sends it.

    A server may ignore response_format, or refuse it unless the prompt says "json". The words go last, where they
    leave the server's cached prefix alone.
    """
    shape = json.dumps(schema, ensure_ascii=False, separators=(",", ":"))
    wanted = f"Reply with json only, matching this schema: {shape}"
    if messages and messages[-1]["role"] == "user":
        return [*messages[:-1], {"role": "user", "content": f"{messages[-1]['content']}\n\n{wanted}"}]
    return [*messages, {"role": "user", "content": wanted}]


def json_in(text: str, cut_short: str | None) -> Any:
    for attempt in (text, *_FENCED.findall(text)):
        with suppress(ValueError, RecursionError):
            return _encodable(json.loads(attempt, strict=False))
    start = 0
    for opening in islice(re.finditer(r"[{\[]", text), _MAX_STARTS):
        if opening.start() >= start:
            try:
                return _encodable(json.JSONDecoder(strict=False).raw_decode(text, opening.start())[0])
            except json.JSONDecodeError as error:
                # A value nested in a broken one is not the answer.
                start = error.pos
            except (ValueError, RecursionError):
                break
    why = f", because {cut_short}" if cut_short else ""
    raise EndpointError("not json", f"The model's reply was not valid JSON{why}. Try again, or use a larger model.")


def _encodable(value: Any) -> Any:
    # An escape inside the JSON can spell a lone surrogate.
    return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="ignore"))
