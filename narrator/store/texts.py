"""Story words: what was copied from tables, typed by the player or told by a storyteller."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from typing import NamedTuple

from engine.game import Author, Text
from engine.journal import FACT
from engine.keys import BRACE, TITLE, Key
from narrator.base.scripts import UNSPACED
from narrator.base.text import fill
from narrator.store.database import Database
from narrator.store.save import Save

# Keys that the application files under a turn, beside those of the game.
LINE, PASSAGE, REQUEST = Key("_line"), Key("_passage"), Key("_request")
# Never filed. Among a chapter's words it gives the passages before this turn, as the player read them.
TOLD = Key("_told")

_MAX_NESTING = 5
_MAX_TOLD = 300
# A chapter that is given a second title has become another story.
_RETITLED = (
    "select new.turn from texts as new cross join path using (turn) where new.key = :title and exists "
    "(select 1 from texts as old cross join path using (turn) "
    "where old.key = :title and old.chapter = new.chapter and old.turn < new.turn)"
)
MAX_HITS = 12
MAX_TERMS = 20


class Filed(NamedTuple):
    id: int
    turn: int
    chapter: int
    key: str
    words: str


class Passage(NamedTuple):
    id: int
    turn: int
    words: str
    author: Author


class Texts:
    def __init__(self, save: Save) -> None:
        self._save = save
        self._db = save.db

    def add(self, turn: int, chapter: int, texts: Iterable[Text]) -> None:
        if rows := [(turn, chapter, *text) for text in texts]:
            with self._save.writing() as db:
                db.conn.executemany(
                    "insert into texts (turn, chapter, key, words, author) values (?, ?, ?, ?, ?)", rows
                )

    def add_passage(self, turn: int, chapter: int, words: str, author: Author) -> None:
        """Add a telling of a turn, and make it the chosen one."""
        with self._save.writing() as db:
            self.add(turn, chapter, [Text(PASSAGE, words, author)])
            db.execute("update turns set passage = last_insert_rowid(), owed = 0 where id = ?", [turn])

    def choose(self, telling: Passage) -> None:
        with self._save.writing() as db:
            db.execute("update turns set passage = ? where id = ?", [telling.id, telling.turn])

    def latest(self, key: str, chapter: int, until: int) -> Text | None:
        row = self._db.conn.execute(
            "select key, words, author from texts cross join path using (turn) "
            "where key = ? and chapter = ? and turn <= ? order by turn desc, id desc",
            [key, chapter, until],
        ).fetchone()
        return Text(*row) if row else None

    def keys_in(self, chapter: int, until: int) -> list[Key]:
        query = "select distinct key from texts cross join path using (turn) where chapter = ? and turn <= ?"
        return [key for [key] in self._db.execute(query, [chapter, until])]

    def of_turn(self, turn: int, key: Key) -> str:
        query = "select words from texts indexed by idx_texts_turn where turn = ? and key = ? order by id desc"
        row = self._db.execute(query, [turn, key]).fetchone()
        return row[0] if row else ""

    def by_companion(self, turn: int) -> bool:
        query = "select 1 from texts indexed by idx_texts_turn where turn = ? and key = ? and author = 'builtin'"
        return bool(self._db.execute(query, [turn, LINE]).fetchone())

    def page(self, prefix: str) -> dict[int, str]:
        """The numbered texts whose keys start so, from every chapter, each in its latest wording."""
        query = "select key, words from texts cross join path using (turn) where key glob ? order by turn, id"
        return {int(key.removeprefix(prefix)): words for key, words in self._db.execute(query, [prefix + "[0-9]*"])}

    def remembered(self, keys: tuple[str, str]) -> list[Filed]:
        """This branch's texts under either key, and the player's own passages.

        What a model made up is filed just before its passage, and holds only while that telling is the chosen one.
        """
        rows = self._db.execute(
            "select texts.id, turn, texts.chapter, key, words from texts cross join path using (turn) "
            "cross join turns on turns.id = turn "
            "where key in (?, ?, ?) and (key != ? or (author = 'player' and passage = texts.id)) "
            "and (author != 'model' or passage = texts.id + 1) order by texts.id",
            [*keys, PASSAGE, PASSAGE],
        )
        return [Filed(*row) for row in rows]

    def last_amendment(self) -> int:
        """The latest turn to make something untrue that had been told: a fact, or a whole job."""
        query = (
            "select coalesce(max(turn), 0) from "
            f"(select turn from texts cross join path using (turn) where key glob :amendment union {_RETITLED})"
        )
        return int(self._db.execute(query, {"amendment": f"{FACT}.[0-9]*", "title": TITLE}).fetchone()[0])

    def replaced_turns(self) -> set[int]:
        """Those that told of a job or case which the player has since put another in place of."""
        rows = self._db.execute(
            "select old.turn from texts as later indexed by idx_texts_turn cross join texts as old "
            "on old.key = later.key and old.chapter = later.chapter and old.turn < later.turn "
            f"cross join path on path.turn = old.turn where later.turn in ({_RETITLED}) and later.key not glob '_*'",
            {"title": TITLE},
        )
        return {turn for [turn] in rows}

    def passage(self, turn: int) -> Passage | None:
        query = "select texts.id, turn, words, author from turns join texts on texts.id = passage where turns.id = ?"
        row = self._db.execute(query, [turn]).fetchone()
        return Passage(*row) if row and row[2] else None

    def tellings(self, turn: int) -> list[Passage]:
        rows = self._db.execute(
            "select id, turn, words, author from texts indexed by idx_texts_turn "
            "where turn = ? and key = ? and words != '' order by id",
            [turn, PASSAGE],
        )
        return [Passage(*row) for row in rows]

    def passages(self, chapter: int, before: int, limit: int) -> list[Passage]:
        """The latest chosen passages of a chapter, oldest first."""
        rows = self._db.execute(
            "select texts.id, turn, words, author from texts cross join path using (turn) "
            "cross join turns on turns.id = turn where key = ? and texts.chapter = ? and turn < ? "
            "and passage = texts.id and words != '' order by turn desc limit ?",
            [PASSAGE, chapter, before, limit],
        )
        return list(map(Passage._make, rows))[::-1]

    def recent_lines(self, limit: int) -> list[str]:
        query = "select words from texts where key = ? and author = 'player' order by chapter desc, turn desc limit ?"
        return [words for [words] in self._db.execute(query, [LINE, limit])][::-1]


class ChapterWords(Mapping[Key, str]):
    """A chapter's texts as they stood after one turn of the path."""

    def __init__(self, texts: Texts, chapter: int, turn: int) -> None:
        self._texts, self._chapter, self._turn = texts, chapter, turn

    def __getitem__(self, key: Key) -> str:
        if key == TOLD:
            return "\n".join(passage.words for passage in self._texts.passages(self._chapter, self._turn, _MAX_TOLD))
        words = self._filled(key, _MAX_NESTING)
        if words is None:
            raise KeyError(key)
        return words

    def _filled(self, key: str, nesting: int) -> str | None:
        if key == BRACE:
            return "{"
        text = self._texts.latest(key, self._chapter, self._turn)
        if text is None:
            return None
        # Slots are filled on the way out, so a target that the player renames is renamed everywhere.
        if text.author == "table" and nesting:
            return fill(text.words, lambda slot: self._filled(slot, nesting - 1))
        return text.words

    def __iter__(self) -> Iterator[Key]:
        return iter(self._texts.keys_in(self._chapter, self._turn))

    def __len__(self) -> int:
        return len(self._texts.keys_in(self._chapter, self._turn))


def search(save: Save, query: str) -> list[tuple[int, str]]:
    """Turns that hold every word, with a snippet of each: the best matches, in story order."""
    rows = save.db.execute(
        "select turn, words from texts cross join path using (turn) cross join turns on turns.id = turn "
        "where words != '' and (passage = texts.id or key in (?, '_said') or key glob '_cast.*')",
        [LINE],
    )
    # Built for each search, so that an index in the save never holds erased words or another branch's.
    with closing(Database(memory=True, execute_plugins=False)) as index:
        # Marks are the vowels of many scripts.
        tokenizer = "porter unicode61 categories 'L* N* Co M*'"
        index.execute(f'create virtual table story using fts5(turn unindexed, words, tokenize = "{tokenizer}")')
        index.conn.executemany("insert into story values (?, ?)", ((turn, _parted(words)) for turn, words in rows))
        terms = " ".join('"' + _parted(term).replace('"', '""') + '"' for term in query.split()[:MAX_TERMS])
        hits = index.execute(
            "select turn, snippet(story, 1, '', '', '...', 24) from story where story match ? order by rank limit ?",
            [terms, MAX_HITS * 3],
        )
        best: dict[int, str] = {}
        for turn, snippet in hits:
            best.setdefault(turn, snippet.replace("\x1f", ""))
    return sorted(list(best.items())[:MAX_HITS])


def _parted(text: str) -> str:
    """Each character of an unspaced script as a token, so that a word is found as a phrase."""
    return text if text.isascii() else re.sub(f"[{UNSPACED}]", "\x1f\\g<0>\x1f", text)
