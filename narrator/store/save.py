"""An open save file: making it, holding it against other processes, and writing to it whole or not at all."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout
from sqlite_utils import Database

from engine.refusal import PrivateRefusal, Refusal
from narrator.base.files import Closing
from narrator.store.folder import check_free
from narrator.store.schema import FORMAT, format_of, migrations

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")


class Save(Closing):
    def __init__(self, path: Path, connection: sqlite3.Connection, held: ExitStack) -> None:
        self.path = path
        self.db = Database(held.enter_context(closing(connection)), execute_plugins=False)
        # Erased words must not linger in the file's free pages.
        self.db.execute("pragma secure_delete = on")
        self._held = held.pop_all()

    @classmethod
    def in_memory(cls, name: str = "unsaved") -> Self:
        connection = sqlite3.connect(":memory:")
        connection.deserialize(_blank())
        return cls(Path(name), connection, ExitStack())

    @classmethod
    def create(cls, path: Path, fill: Callable[["Save"], object]) -> Self:
        """The file appears only once it holds all that `fill` wrote."""
        with cls.in_memory(path.name) as draft, ExitStack() as held, explained(path):
            fill(draft)
            path.parent.mkdir(parents=True, exist_ok=True)
            _lock(path, held)
            check_free(path)
            partial = path.with_name(f".{path.name}.new")
            held.callback(partial.unlink, missing_ok=True)
            partial.unlink(missing_ok=True)
            with closing(sqlite3.connect(partial)) as copy:
                draft.db.conn.backup(copy)
            partial.rename(path)
            return cls(path, sqlite3.connect(path), held)

    @classmethod
    def open(cls, path: Path, *, to_play: bool) -> Self:
        """Any number of processes may read a save, and one may play it."""
        with ExitStack() as held, explained(path):
            version = format_of(path)
            if to_play:
                _lock(path, held)
            save = cls(path, sqlite3.connect(path), held)
            if version < FORMAT:
                migrations.apply(save.db)
            return save

    @contextmanager
    def writing(self) -> Iterator[Database]:
        if self.db.conn.in_transaction:
            yield self.db
            return
        with explained(self.path), self.db.atomic():
            yield self.db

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
        self._held.close()


@cache
def _blank() -> bytes:
    with closing(Database(memory=True, execute_plugins=False)) as db:
        migrations.apply(db)
        return db.conn.serialize()


def _lock(path: Path, held: ExitStack) -> None:
    # The operating system holds it, so it dies with the process.
    lock = path.with_name(f".{path.name}.lock")
    try:
        held.enter_context(FileLock(lock, blocking=False))
    except Timeout as error:
        raise Refusal(f'"{path.stem}" is being played in another window. Quit that one first.') from error
    # The file is only litter afterwards. Windows will not remove it while it is held, and filelock does so there.
    held.callback(_remove, lock)


def _remove(lock: Path) -> None:
    with suppress(OSError):
        lock.unlink()


def damaged(path: Path, cause: object) -> Refusal:
    return PrivateRefusal(f"{path} is damaged or is not a save ({cause}). It was left untouched.")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(_DAMAGE):
            raise damaged(path, error) from error
        raise PrivateRefusal(
            f"Cannot use {path}: {getattr(error, 'strerror', None) or error}. Every earlier turn is safe. "
            "Check that the disk has room and the folder is writable, or set NARRATOR_SESSIONS to another."
        ) from error


@contextmanager
def readable(path: Path) -> Iterator[None]:
    """For reading a story whose rows may not be what a release wrote."""
    try:
        with explained(path):
            yield
    except (ValueError, LookupError, TypeError) as error:
        raise damaged(path, "part of its story cannot be read") from error
