"""How the player wants the story told. It belongs to the session, and does not rewind."""

import re
from collections.abc import Iterable
from typing import Any, Literal

from engine.refusal import Refusal
from engine.values import Authored
from narrator.base.languages import language_named
from narrator.base.matching import mentions
from narrator.base.scripts import script_of
from narrator.base.text import clean, listing

Length = Literal["short", "medium", "long"]

MAX_CHARACTERS = 200
MAX_TOPICS = 20
_COMMA = re.compile("[,\uff0c\u3001\u060c]")  # Latin, Chinese, Japanese, Arabic
_JOKES = r"whims|jok|sill|funn|humou?r|comed|comic|twee|puns?\b|cute|quirk|goof|wack"
_STRAIGHT = re.compile(
    rf"\b(?:straight|serious|grim|dark|grit|noir|thrill|tense|sober|realis|hard.?boiled|bleak|cyberpunk|horror)"
    rf"|\b(?:less|fewer|no|without|too|not|down|enough|cut|drop)\b.{{0,20}}(?:{_JOKES})",
    re.IGNORECASE,
)
_LIGHTER = re.compile(r"\b(?:less|too|not)(?: so| as)? (?:serious|grim|dark|grit|bleak|tense)", re.IGNORECASE)
TONES = {
    "straight": "a straight thriller: tense and spare, with no jokes",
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
    def is_straight(self) -> bool:
        """Whether the tone asks for no jokes, which the built-in storyteller can heed too."""
        return bool(_STRAIGHT.search(self.tone)) and not _LIGHTER.search(self.tone)

    @property
    def chosen(self) -> dict[str, Any]:
        return {name: value for name, value in self.fields().items() if value != _USUAL[name]}

    def crosses(self, text: str) -> bool:
        """Whether a text names a line or a veil. It goes by words, so it cannot catch a topic under another name."""
        language = language_named(self.language).name
        return any(mentions(text, topic, language) for topic in (*self.lines, *self.veils))

    @property
    def unchecked(self) -> str:
        """A warning, if some line or veil seems not to be in the language of the text that it must be found in."""
        topics, known = (*self.lines, *self.veils), language_named(self.language)
        told, scripts = self.language or "English", known.scripts
        if topics and known.code != "en" and scripts == ("LATIN",):
            # The letters do not show which language such a topic is in.
            return (
                f"A line or veil cannot be checked in another language. Give each in {told} for the model's words, "
                "and in English for the tables."
            )
        for language, written_in in ((told, scripts), ("English", ("LATIN",))):
            foreign = [topic for topic in topics if script_of(topic) not in written_in]
            # As many in each script are taken to be translations.
            if 2 * len(foreign) > len(topics):
                whose = "the story" if language == told else "the tables"
                names = listing(f'"{topic}"' for topic in foreign)
                return f"{names} cannot be checked in {language}, the language of {whose}. Give each in {language} too."
        return ""


_USUAL = Voice().fields()


def checked_words(words: str) -> str:
    if len(words := clean(words)) > MAX_CHARACTERS:
        raise Refusal(f"That is over the limit of {MAX_CHARACTERS} characters for a setting. Say it in fewer.")
    return words


def topics(lists: Iterable[str]) -> tuple[str, ...]:
    """Lines or veils, from lists that people separate with commas."""
    parts = (part for each in lists for part in _COMMA.split(each))
    found = tuple(dict.fromkeys(filter(None, map(checked_words, parts))))
    if len(found) > MAX_TOPICS:
        raise Refusal(f"That is over the limit of {MAX_TOPICS} topics. Use broader ones.")
    return found
