"""How the player wants the story told. It belongs to the session, and does not rewind."""

from collections.abc import Iterable
from typing import Any, Literal

from engine.refusal import Refusal
from engine.values import Authored
from narrator.base.matching import stems
from narrator.base.text import clean

Length = Literal["short", "medium", "long"]

MAX_CHARACTERS = 200
MAX_TOPICS = 20
TONES = {
    "noir": "noir: weary, rain-soaked and spare",
    "caper": "a comic caper: light, quick and wry",
    "cyberpunk": "cyberpunk: neon, chrome and corporate rot",
}


class Voice(Authored):
    tone: str = ""
    length: Length = "medium"
    language: str = ""
    lines: tuple[str, ...] = ()  # Never in the story.
    veils: tuple[str, ...] = ()  # May happen, but off the page.
    invent: bool = False

    @property
    def described_tone(self) -> str:
        return TONES.get(self.tone.lower(), self.tone)

    @property
    def chosen(self) -> dict[str, Any]:
        return {name: value for name, value in self.fields().items() if value != _USUAL[name]}

    def crosses(self, text: str) -> bool:
        """Whether a text names a line or a veil. It goes by words, so it cannot catch a topic under another name."""
        if not (self.lines or self.veils):
            return False
        said = stems(text)
        return any((topic := stems(each)) and topic <= said for each in (*self.lines, *self.veils))


_USUAL = Voice().fields()


def checked_words(words: str) -> str:
    if len(words := clean(words)) > MAX_CHARACTERS:
        raise Refusal(f"That is over the limit of {MAX_CHARACTERS} characters for a setting. Say it in fewer.")
    return words


def topics(lists: Iterable[str]) -> tuple[str, ...]:
    """Lines or veils, from lists that people separate with commas."""
    found = tuple(dict.fromkeys(topic for each in lists for part in each.split(",") if (topic := checked_words(part))))
    if len(found) > MAX_TOPICS:
        raise Refusal(f"That is over the limit of {MAX_TOPICS} topics. Use broader ones.")
    return found
