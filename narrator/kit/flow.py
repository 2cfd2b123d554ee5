"""Wrapping toned text that may arrive a sentence at a time."""

import re
from collections.abc import Iterable

from wcwidth import width, wrap

from narrator.kit.screen import Tone

Fragment = tuple[Tone, str]
Row = list[Fragment]


def columns(row: Iterable[Fragment]) -> int:
    return sum(width(text) for _, text in row)


class Flow:
    def __init__(self, limit: int, indent: int = 0, hang: int = 0) -> None:
        self._limit = limit
        self._margin = min(indent + hang, limit // 2)
        self._column = 0
        self._gap = " " * indent

    def feed(self, fragments: Iterable[Fragment]) -> Row:
        """The same text with line breaks put in. A word that changes tone halfway stays together."""
        out: Row = []
        word: Row = []
        for tone, text in fragments:
            for piece in re.findall(r" +|[^ ]+", text.replace("\n", " ")):
                if piece[0] == " ":
                    out += self._place(word)
                    word, self._gap = [], self._gap + piece
                else:
                    word.append((tone, piece))
        return out + self._place(word)

    def _place(self, word: Row) -> Row:
        if not word:
            return []
        room = self._limit - self._margin
        if columns(word) > room:
            pieces = [[(tone, piece)] for tone, text in word for piece in wrap(text, room)]
            return [fragment for piece in pieces for fragment in self._put(piece)]
        return self._put(word)

    def _put(self, word: Row) -> Row:
        gap, self._gap = self._gap, ""
        if self._column and self._column + len(gap) + columns(word) > self._limit:
            self._column = self._margin + columns(word)
            return [("plain", "\n" + " " * self._margin), *word]
        self._column += len(gap) + columns(word)
        return [("plain", gap), *word]
