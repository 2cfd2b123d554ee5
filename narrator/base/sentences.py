"""Cutting a stream of text into sentences as it arrives."""

import re

from narrator.base.text import clean

_CLOSERS = "\"'’”»)*_"
_BOUNDARY = re.compile(rf"[.!?…][{_CLOSERS}]*(?=\s+[^\sa-z])|[。！？][」』”]?(?=[^」』”])|\n")  # noqa: RUF001
_TITLE = re.compile(r"\b(Mr|Mrs|Ms|Dr|St|Mme|Prof|Sgt|Lt|Capt|No|[A-HJ-Z])\.$")
_ENDED = re.compile(rf"[.!?…。！？][{_CLOSERS}」』]*$")  # noqa: RUF001


class Splitter:
    def __init__(self) -> None:
        self._held = ""

    def feed(self, piece: str) -> list[str]:
        self._held += piece
        sentences, start = [], 0
        for boundary in _BOUNDARY.finditer(self._held):
            sentence = self._held[start : boundary.end()]
            if boundary[0] == "\n" or not (_TITLE.search(sentence[-7:]) or _inside_quotes(sentence)):
                sentences.append(clean(sentence))
                start = boundary.end()
        self._held = self._held[start:]
        return [sentence for sentence in sentences if sentence]

    def rest(self) -> list[str]:
        held, self._held = clean(self._held), ""
        return [held] if held else []


def split(text: str) -> list[str]:
    splitter = Splitter()
    return splitter.feed(text) + splitter.rest()


def is_whole(sentence: str) -> bool:
    return bool(_ENDED.search(sentence))


def _inside_quotes(text: str) -> bool:
    # Speech is kept in one piece, so that a check cannot drop half of it.
    return text.count('"') % 2 == 1 or text.count("“") > text.count("”")
