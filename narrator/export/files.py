"""The files at either end of an export."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from engine.refusal import Refusal
from narrator.base.files import write_whole
from narrator.kit.game import Games
from narrator.play.session import Session
from narrator.store.faults import explained, readable
from narrator.store.folder import SUFFIX
from narrator.store.save import Save


@contextmanager
def frozen(path: Path, games: Games) -> Iterator[Session[Any]]:
    """A copy in memory, so that a long export neither holds up a game in progress nor sees it change."""
    with Save.in_memory(str(path)) as copy:
        with Save.open(path, to_play=False) as save, explained(path):
            save.db.conn.backup(copy.db.conn)
        with readable(path):
            copied: Session[Any] = Session(copy, games)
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
