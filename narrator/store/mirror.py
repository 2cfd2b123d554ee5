"""Keeping a file the same as the game in memory, and noticing when something else has changed it.

A synced folder can overwrite a file at any time. So a game is played from memory, where it survives that.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import Any

from engine.refusal import PrivateRefusal
from narrator.store.faults import check_size, is_damage
from narrator.store.schema import PRIMARY_KEYS, upgrade

# Read before every write, since some file systems keep time too coarsely to show a change.
_LATEST = (
    "pragma user_version",
    "select * from session order by key",
    "select * from turns where id in (1, (select max(id) from turns), (select max(turn) from path)) order by id",
    "select max(turn) from path",
    "select * from texts order by id desc limit 8",
)
_EVERYTHING = tuple(f"select * from {table} order by {key}" for table, key in PRIMARY_KEYS.items())
_ORIGIN = (
    "select value from session where key in ('game', 'seed') order by key",
    "select at, events from turns where id = 1",
)


class Changed(Exception):
    """The file no longer holds this game at this point. The message follows the file's name."""


class Mirror:
    def __init__(self, memory: sqlite3.Connection, path: Path) -> None:
        self._memory = memory
        self._touched: dict[str, set[Any]] = {table: set() for table in PRIMARY_KEYS}
        for table, key in PRIMARY_KEYS.items():
            memory.create_function(f"touch_{table}", 1, self._touched[table].add)
            for change, row in (("insert", "new"), ("update", "new"), ("delete", "old")):
                memory.execute(
                    f"create temp trigger {table}_{change} after {change} on {table} "
                    f"begin select touch_{table}({row}.{key}); end"
                )
        self.path = path
        self.seen: tuple[int, ...] = ()  # How the file looked when it last matched.

    def confirm(self) -> None:
        with self._checked("begin"):
            pass

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction on both. It reaches the memory only if it reaches the file."""
        with self._checked("begin immediate") as file:
            check_size(self.path.stat().st_size)
            self._memory.execute("begin")
            try:
                yield
                if look_of(self.path) != self.seen:
                    raise PrivateRefusal(f"Something else changed {self.path} just then. Give the line again.")
                self._copy_changes(file)
                self._commit(file)
            finally:
                self._memory.rollback()
                for keys in self._touched.values():
                    keys.clear()
            self.seen = look_of(self.path)

    def _commit(self, file: sqlite3.Connection) -> None:
        try:
            file.commit()
            self._memory.commit()
        except KeyboardInterrupt:
            # It must not part the two. A second commit does nothing.
            file.commit()
            self._memory.commit()
            raise

    def _copy_changes(self, file: sqlite3.Connection) -> None:
        # Erased words must not linger in the file's free pages.
        file.execute("pragma secure_delete = on")
        upgrade(file)
        for table, key in PRIMARY_KEYS.items():
            for touched in sorted(self._touched[table]):
                if row := self._memory.execute(f"select * from {table} where {key} = ?", [touched]).fetchone():
                    file.execute(f"insert or replace into {table} values ({', '.join('?' * len(row))})", row)
                else:
                    file.execute(f"delete from {table} where {key} = ?", [touched])

    @contextmanager
    def _checked(self, begin: str) -> Iterator[sqlite3.Connection]:
        if not (look := look_of(self.path)):
            raise Changed("was deleted or moved")
        # A new connection each time: an old one would follow a renamed file, and trust pages that it had cached.
        with closing(sqlite3.connect(f"{self.path.absolute().as_uri()}?mode=rw", uri=True)) as file:
            try:
                file.execute(begin)
                # A file that was only touched, or put back as it was, is still this game.
                if not self._agree(file, _LATEST if look == self.seen else (*_LATEST, *_EVERYTHING)):
                    raise Changed(self._difference(file))
            except sqlite3.Error as error:
                if is_damage(error) and look != self.seen:
                    raise Changed("was replaced by something that is not a whole save") from error
                raise
            self.seen = look
            yield file

    def _agree(self, file: sqlite3.Connection, queries: tuple[str, ...]) -> bool:
        rows = (zip_longest(file.execute(query), self._memory.execute(query)) for query in queries)
        return all(theirs == ours for pairs in rows for theirs, ours in pairs)

    def _difference(self, file: sqlite3.Connection) -> str:
        if not self._agree(file, _ORIGIN):
            return "was replaced by the save of another game"
        count = "select coalesce(max(id), 0) from texts"
        [theirs], [ours] = file.execute(count).fetchone(), self._memory.execute(count).fetchone()
        if theirs < ours and self._agree(file, (f"select * from texts where id <= {int(theirs)} order by id",)):
            return "was replaced by an older copy of this game"
        return "was changed in another window, or replaced by a copy of this game that differs"


def look_of(path: Path) -> tuple[int, ...]:
    """Empty if there is no file."""
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return ()
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
