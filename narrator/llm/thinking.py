"""Removing a model's thinking from its text, even when a tag is split between pieces."""

import re

_NAMES = ("think", "thinking", "thought", "reasoning")
_TAGS = [f"{left}{slash}{name}{right}" for name in _NAMES for left, right in ("<>", "[]", "◁▷") for slash in ("", "/")]
_TAG = re.compile("|".join(map(re.escape, _TAGS)), re.IGNORECASE)
_BEGINNINGS = {tag[:length] for tag in _TAGS for length in range(1, len(tag))}
_TAG_BEGUN = re.compile(f"(?:{'|'.join(map(re.escape, sorted(_BEGINNINGS)))})\\Z", re.IGNORECASE)


class ThinkingFilter:
    def __init__(self) -> None:
        self.thought = False
        self._inside = False
        self._held = ""
        self._kept: list[str] = []

    def feed(self, piece: str) -> str:
        """The part of the text that can be shown now."""
        text, start, first = self._held + piece, 0, len(self._kept)
        for tag in _TAG.finditer(text):
            self._keep(text[start : tag.start()])
            closing = "/" in tag[0]
            if closing and not self._inside:
                # The chat template opened the tag, so everything so far was thinking.
                self._kept, first = [], 0
            self.thought, self._inside, start = True, not closing, tag.end()
        begun = _TAG_BEGUN.search(text, start)
        end = begun.start() if begun else len(text)
        self._keep(text[start:end])
        self._held = text[end:]
        return "".join(self._kept[first:])

    def flush(self) -> str:
        """What was held back as the start of a tag that never came."""
        first = len(self._kept)
        self._keep(self._held)
        self._held = ""
        return "".join(self._kept[first:])

    @property
    def text(self) -> str:
        """Everything that is not known to be thinking."""
        return "".join(self._kept).strip()

    def _keep(self, text: str) -> None:
        if not self._inside and (text := text if self._kept else text.lstrip()):
            self._kept.append(text)
