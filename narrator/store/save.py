"""An open save file: making it, holding it against other processes, and writing to it whole or not at all."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from engine.refusal import PrivateRefusal, Refusal
from narrator.base.files import Closing
from narrator.store.database import Database
from narrator.store.faults import explained
from narrator.store.folder import check_free, lock_of, unused_path
from narrator.store.mirror import Changed, Mirror, look_of
from narrator.store.schema import check_format, migrations, upgrade

# Leaves room in a session's name for what is added to it.
_KEPT_STEM = 38


class Save(Closing):
    """One that is being played is read from memory, and each write goes on to its file."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self.db = Database(connection, execute_plugins=False)
        # Erased words must not linger in free pages, which a copy would carry along.
        self.db.execute("pragma secure_delete = on")
        self._mirror: Mirror | None = None
        self._lock = ExitStack()

    @classmethod
    def in_memory(cls, name: str = "unsaved") -> Self:
        connection = sqlite3.connect(":memory:")
        connection.deserialize(_blank())
        return cls(Path(name), connection)

    @classmethod
    def create(cls, path: Path, fill: Callable[["Save"], object]) -> Self:
        """The file appears only once it holds all that `fill` wrote."""
        with ExitStack() as undo, explained(path):
            save = cls.in_memory(path.name)
            undo.callback(save.close)
            fill(save)
            save._move_to(path)
            undo.pop_all()
            return save

    @classmethod
    def open(cls, path: Path, *, to_play: bool) -> Self:
        """Any number of processes may read a save, and one may play it."""
        with ExitStack() as held, explained(path):
            check_format(path)
            if to_play:
                _lock(path, held)
            file = cls(path, sqlite3.connect(path))
            if not to_play:
                return file
            with file:
                save, look = cls(path, sqlite3.connect(":memory:")), look_of(path)
                # A backup would wait for ever on a file that is held, and a query gives up.
                file.db.execute("select 1 from session").fetchall()
                file.db.conn.backup(save.db.conn)
            save._follow(path, look, held)
            return save

    def _move_to(self, path: Path) -> None:
        """Write all of the game to a new file, which is its file from now on."""
        with ExitStack() as held, explained(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            _lock(path, held)
            check_free(path)
            partial = path.with_name(f".{path.name}.new")
            held.callback(partial.unlink, missing_ok=True)
            partial.unlink(missing_ok=True)
            with closing(sqlite3.connect(partial)) as copy:
                self.db.conn.backup(copy)
            partial.rename(path)
            self._follow(path, look_of(path), held)

    def _follow(self, path: Path, look: tuple[int, ...], held: ExitStack) -> None:
        self._mirror = self._mirror or Mirror(self.db.conn, path)
        self._mirror.path, self._mirror.seen, self.path = path, look, path
        self._lock.close()
        self._lock = held.pop_all()

    def writing(self) -> AbstractContextManager[Database]:
        return nullcontext(self.db) if self.db.conn.in_transaction else self._transaction()

    @contextmanager
    def _transaction(self) -> Iterator[Database]:
        try:
            with explained(self.path), self._mirror.writing() if self._mirror else self.db.atomic():
                # Not on opening, so that a save which is only read, or proves damaged, stays as it was.
                upgrade(self.db.conn)
                yield self.db
        except Changed as change:
            again = " That last step was not taken: give the line again, or /retry if a passage is missing."
            raise self._rescued(change, again) from change

    def confirm(self) -> None:
        """Refuse unless the file still holds this game."""
        try:
            if self._mirror:
                with explained(self.path):
                    self._mirror.confirm()
        except Changed as change:
            raise self._rescued(change) from change

    def _rescued(self, change: Changed, advice: str = "") -> Refusal:
        """Whatever is there now may be somebody's game too, so this one gives way."""
        assert self._mirror is not None
        old = self._mirror.path
        cause = f"{old} {change} while you were playing, so nothing was written to it."
        try:
            self._move_to(unused_path(old.parent, f"{old.stem[:_KEPT_STEM]}-kept"))
        except Refusal as refusal:
            reason = getattr(refusal.__cause__, "strerror", None) or refusal.__cause__ or refusal
            return PrivateRefusal(
                f"{cause} Your game could not be saved beside it ({reason}), and lasts only while this window is "
                f"open. Make room in {old.parent} and see that it is writable; the next move will then save it."
            )
        name = self.path.stem
        return PrivateRefusal(
            f'{cause} Your game is safe, and is now the session "{name}".{advice} '
            f'To come back to it later: narrator resume "{name}"'
        )

    def setting(self, key: str, default: Any = None) -> Any:
        """A value that belongs to the whole session, and does not rewind."""
        row = self.db.execute("select value from session where key = ?", [key]).fetchone()
        return json.loads(row[0]) if row else default

    def settings(self) -> dict[str, Any]:
        return {key: json.loads(value) for key, value in self.db.execute("select key, value from session")}

    def set(self, key: str, value: Any) -> None:
        with self.writing() as db:
            db.execute("insert or replace into session values (?, ?)", [key, json.dumps(value)])

    def close(self) -> None:
        try:
            # After this the game in memory is gone.
            self.confirm()
        finally:
            self._mirror = None
            self.db.close()
            self._lock.close()


@cache
def _blank() -> bytes:
    with closing(Database(memory=True, execute_plugins=False)) as db:
        migrations.apply(db)
        upgrade(db.conn)
        return db.conn.serialize()


def _lock(path: Path, held: ExitStack) -> None:
    # The operating system holds it, so it dies with the process.
    lock = lock_of(path)
    try:
        held.enter_context(FileLock(lock, blocking=False))
    except Timeout as error:
        raise Refusal(f'"{path.stem}" is being played in another window. Quit that one first.') from error
    # The file is only litter afterwards. Windows will not remove it while it is held, and filelock does so there.
    held.callback(_remove, lock)


def _remove(lock: Path) -> None:
    with suppress(OSError):
        lock.unlink()
