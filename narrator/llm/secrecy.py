"""Keeping the API key out of whatever a server sends back."""

import json
import re
from typing import Any
from urllib.parse import quote

MASK = "[key]"
# A reply that breaks off this far into a key has given too much of it away.
_TELLING_START = 12


def _could_be_prose(key: str) -> bool:
    """Local servers take any key, so people give them a word or a number, which a story may hold too."""
    word = key.isalpha() and (key.islower() or key.isupper() or key.istitle())
    return len(key) < 6 or (word and len(key) < 16) or (key.isdigit() and len(key) < 10)


def _spellings(key: str) -> list[str]:
    escaped = (json.dumps(key)[1:-1], key.replace("/", "\\/"), key.replace("_", "\\_"), quote(key, safe=""))
    return sorted({key, *escaped}, key=len, reverse=True)


class Redactor:
    """For a model's text, in pieces that may split the key."""

    def __init__(self, key: str | None) -> None:
        self._secrets = [] if not key else [f"Bearer {key}"] if _could_be_prose(key) else _spellings(key)
        self._held = ""

    def feed(self, piece: str) -> str:
        text = self.masked(self._held + piece)
        starts = range(max(0, len(text) - max(map(len, self._secrets), default=0)), len(text))
        end = next((at for at in starts if any(each.startswith(text[at:]) for each in self._secrets)), len(text))
        self._held = text[end:]
        return text[:end]

    def flush(self) -> str:
        held, self._held = self._held, ""
        return MASK if len(held) >= _TELLING_START else held

    def masked(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, MASK)
        return text

    def masked_json(self, value: Any) -> Any:
        """Escapes can spell the key in ways that show only once the JSON is read."""
        text = json.dumps(value, ensure_ascii=False)
        masked = re.sub(r'"(?:[^"\\]|\\.)*+"', lambda string: json.dumps(self.masked(json.loads(string[0]))), text)
        return json.loads(masked)


def masked_error(words: str, key: str | None) -> str:
    """An error is no story, so even a plain word goes, but not from the middle of another."""
    if key and _could_be_prose(key):
        return re.sub(rf"(?<!\w){re.escape(key)}(?!\w)", MASK, words)
    return Redactor(key).masked(words)
