"""What to tell the player when a save cannot be read or written."""

import errno
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.refusal import PrivateRefusal, Refusal

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")


def damaged(path: Path, cause: object) -> Refusal:
    return PrivateRefusal(f"{path} is damaged or is not a save ({cause}). It was left untouched.")


def is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(_DAMAGE)


def size_limit() -> int | None:
    """The largest file that this process may write."""
    if sys.platform == "win32":
        return None
    import resource

    limit = resource.getrlimit(resource.RLIMIT_FSIZE)[0]
    return None if limit == resource.RLIM_INFINITY else limit


def check_size(size: int) -> None:
    """Past the limit SQLite can neither finish a write nor take it back, so none is begun."""
    if (limit := size_limit()) is not None and size > limit:
        raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if is_damage(error):
            raise damaged(path, error) from error
        limit = size_limit()
        capped = "" if limit is None else f"Files are limited to {limit // 1024:,} KB here: raise that with ulimit -f. "
        raise PrivateRefusal(
            f"Cannot use {path}: {getattr(error, 'strerror', None) or error}. Every earlier turn is safe. {capped}"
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
