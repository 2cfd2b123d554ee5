"""Story words: what was copied from tables, typed by the player or told by a storyteller."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from engine.game import Author, Text
from narrator.store.save import Save
from narrator.text import capital

# Keys that the application files under a turn, beside those of the game.
LINE, PASSAGE, REQUEST = "_line", "_passage", "_request"

_SLOT = re.compile(r"\{([A-Za-z][\w.-]*)\}")
_MAX_NESTING = 3


class Passage(NamedTuple):
    turn: int
    words: str
    author: Author


def fill(words: str, look_up: Callable[[str], str | None]) -> str:
    """Put each slot's words in its place, in one pass, so that braces in those words stay as they are."""

    def slot(match: re.Match[str]) -> str:
        key = match[1]
        found = look_up(key[0].lower() + key[1:])
        return match[0] if found is None else capital(found) if key[0].isupper() else found

    return _SLOT.sub(slot, words)


class Texts:
    def __init__(self, save: Save) -> None:
        self._save = save
        self._db = save.db

    def add(self, turn: int, chapter: int, texts: Iterable[Text]) -> None:
        with self._save.writing() as db:
            db.conn.executemany(
                "insert into texts (turn, chapter, key, words, author) values (?, ?, ?, ?, ?)",
                [(turn, chapter, *text) for text in texts],
            )

    def add_passage(self, turn: int, chapter: int, words: str, author: Author, request: str = "") -> None:
        """Add a telling of a turn, and make it the chosen one."""
        with self._save.writing() as db:
            self.add(turn, chapter, [Text(REQUEST, request, "builtin")] if request else [])
            self.add(turn, chapter, [Text(PASSAGE, words, author)])
            db.execute("update turns set passage = last_insert_rowid(), owed = 0 where id = ?", [turn])

    def latest(self, key: str, chapter: int, until: int) -> Text | None:
        row = self._db.execute(
            "select key, words, author from texts cross join path using (turn) "
            "where key = ? and chapter = ? and turn <= ? order by turn desc, id desc",
            [key, chapter, until],
        ).fetchone()
        return Text(*row) if row else None

    def keys_in(self, chapter: int, until: int) -> list[str]:
        query = "select distinct key from texts cross join path using (turn) where chapter = ? and turn <= ?"
        return [key for [key] in self._db.execute(query, [chapter, until])]

    def of_turn(self, turn: int, key: str) -> str:
        query = "select words from texts indexed by idx_texts_turn where turn = ? and key = ? order by id desc"
        row = self._db.execute(query, [turn, key]).fetchone()
        return row[0] if row else ""

    def on_path(self, prefix: str) -> list[Text]:
        """The texts whose keys start so, from every chapter, oldest first."""
        query = "select key, words, author from texts cross join path using (turn) where key glob ? order by turn, id"
        return [Text(*row) for row in self._db.execute(query, [prefix + "*"])]

    def passage(self, turn: int) -> Passage | None:
        query = "select turn, words, author from turns join texts on texts.id = passage where turns.id = ?"
        row = self._db.execute(query, [turn]).fetchone()
        return Passage(*row) if row else None

    def tellings(self, turn: int) -> list[Passage]:
        query = "select turn, words, author from texts indexed by idx_texts_turn where turn = ? and key = ? order by id"
        return [Passage(*row) for row in self._db.execute(query, [turn, PASSAGE])]

    def passages(self, chapter: int, before: int, limit: int) -> list[Passage]:
        """The latest chosen passages of a chapter, oldest first."""
        rows = self._db.execute(
            "select turn, words, author from texts cross join path using (turn) cross join turns on turns.id = turn "
            "where key = ? and texts.chapter = ? and turn < ? and passage = texts.id order by turn desc limit ?",
            [PASSAGE, chapter, before, limit],
        )
        return [Passage(*row) for row in rows][::-1]

    def recent_lines(self, limit: int) -> list[str]:
        query = "select words from texts where key = ? order by chapter desc, turn desc limit ?"
        return [words for [words] in self._db.execute(query, [LINE, limit])][::-1]


class ChapterWords(Mapping[str, str]):
    """A chapter's texts as they stood after one turn of the path."""

    def __init__(self, texts: Texts, chapter: int, turn: int) -> None:
        self._texts, self._chapter, self._turn = texts, chapter, turn

    def __getitem__(self, key: str) -> str:
        words = self._filled(key, _MAX_NESTING)
        if words is None:
            raise KeyError(key)
        return words

    def _filled(self, key: str, nesting: int) -> str | None:
        text = self._texts.latest(key, self._chapter, self._turn)
        if text is None:
            return None
        # Slots are filled on the way out, so a target that the player renames is renamed everywhere.
        if text.author == "table" and nesting:
            return fill(text.words, lambda slot: self._filled(slot, nesting - 1))
        return text.words

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts.keys_in(self._chapter, self._turn))

    def __len__(self) -> int:
        return len(self._texts.keys_in(self._chapter, self._turn))
