"""The only writes that change or remove story words already saved. Call them inside a transaction."""

import re
from collections.abc import Iterable, Mapping

from engine.journal import SAID
from narrator.store.save import Save
from narrator.store.texts import LINE, PASSAGE


class Redaction:
    """Changes made for one turn. They reach every branch, but spare the story that led up to that turn."""

    def __init__(self, save: Save, turn: int) -> None:
        self._db, self._turn = save.db, turn
        self._earlier = {each for [each] in self._db.execute("select turn from path where turn < ?", [turn])}

    def replace(self, swaps: Mapping[str, str]) -> None:
        """Swap whole texts of the game's. Of the player's earlier ones, only the latest use of the same words goes."""
        query = "select id, turn, words, author from texts where key not glob '_*' or key = ? order by turn"
        rows = [row for row in self._db.execute(query, [SAID]) if row[2] in swaps]
        latest = {words: turn for _, turn, words, _ in rows if turn in self._earlier or turn == self._turn}
        self._db.conn.executemany(
            # A stand-in is a table's words, slots and all.
            "update texts set words = ?, author = 'table' where id = ?",
            [
                (swaps[words], text)
                for text, turn, words, author in rows
                if author != "player" or turn not in self._earlier or turn == latest[words]
            ],
        )

    def cut_sentence(self, sentence: str, keys: Iterable[str]) -> None:
        pattern = re.compile(rf":? ?{re.escape(sentence.rstrip('.!?'))}(?!\w)[.!?]?", re.IGNORECASE)
        for key in keys:
            for text, turn, old in self._rows(key):
                if turn not in self._earlier and pattern.search(old):
                    self._set(text, pattern.sub("", old).strip())
        # A passage on another branch with nothing left is told afresh when the player goes there.
        self._db.execute("update turns set owed = 1 where passage in (select id from texts where words = '')")

    def cut_typed(self, words: str) -> None:
        """Take the player's words off the lines that carried them."""
        rows = [(text, turn, old) for text, turn, old in self._rows(LINE) if words and old.endswith(f": {words}")]
        latest = max((turn for _, turn, _ in rows if turn in self._earlier or turn == self._turn), default=0)
        for text, turn, old in rows:
            if turn not in self._earlier or turn == latest:
                self._set(text, old.removesuffix(f": {words}"))

    def ids(self, keys: Iterable[str]) -> list[int]:
        rows = self._db.execute("select id, key from texts where turn = ?", [self._turn])
        return [text for text, key in rows if key in keys]

    def rewrite(self, pattern: str, words: str = "") -> None:
        """This turn's texts whose keys match."""
        self._db.execute("update texts set words = ? where turn = ? and key glob ?", [words, self._turn, pattern])

    def blank_everywhere(self, key: str) -> None:
        self._db.execute("update texts set words = '' where key = ?", [key])

    def blank_words(self, key: str, words: str) -> None:
        self._db.execute("update texts set words = '' where key = ? and words = ?", [key, words])

    def drop_invented(self) -> None:
        """Take away what a model invented for the turn, which uncovers the table's entries beneath."""
        self._db.execute("delete from texts where turn = ? and author = 'model' and key != ?", [self._turn, PASSAGE])

    def _rows(self, key: str) -> list[tuple[int, int, str]]:
        return self._db.execute("select id, turn, words from texts where key = ?", [key]).fetchall()

    def _set(self, text: int, words: str) -> None:
        self._db.execute("update texts set words = ? where id = ?", [words, text])
