"""The files at either end of an export."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from engine.refusal import Refusal
from narrator.session import Session
from narrator.store.folder import SUFFIX
from narrator.store.save import Save, explained, readable


@contextmanager
def frozen(path: Path) -> Iterator[Session[Any]]:
    """A copy in memory, so that a long export neither holds up a game in progress nor sees it change."""
    with Save.in_memory(str(path)) as copy:
        with Save.open(path, to_play=False) as save, explained(path):
            save.db.conn.backup(copy.db.conn)
        with readable(path):
            copied: Session[Any] = Session(copy)
            yield copied.load()


def check_not_a_save(path: Path) -> None:
    start = b""
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(6)
    if path.suffix.lower() == SUFFIX or start == b"SQLite":
        raise Refusal(f"{path} looks like a save, and this would overwrite it. Choose another name.")


def deliver(text: str, output: Path | None) -> None:
    """To a file, or else to standard output; as UTF-8 either way."""
    if output:
        write_whole(output, [text])
    else:
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()


def write_whole(path: Path, pieces: Iterable[str]) -> None:
    """The file is replaced only once all of it is written, so a kill or a full disk leaves no half of one."""
    # A device, a pipe or a link has to be written through, not replaced.
    direct = path.is_symlink() or (path.exists() and not path.is_file())
    partial = path if direct else path.with_name(f".{path.name}.part")
    try:
        with partial.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(pieces)
        if not direct:
            partial.replace(path)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Refusal(
            f"Cannot write {path}: {error.strerror}. Check the folder, and that the disk has room."
        ) from error
    finally:
        if not direct:
            with suppress(OSError):
                partial.unlink()
