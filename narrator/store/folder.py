"""Session names, and the files that they stand for."""

import itertools
import re
import unicodedata
from pathlib import Path

from engine.refusal import Refusal
from narrator.base.text import clean, excerpt

SUFFIX = ".sqlite"
MAX_NAME = 50
# Paths, hidden files, and what Windows does not allow, so that a save can be carried to any machine.
_FORBIDDEN = re.compile(r'[/\\<>:"|?*]|^\.|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)


def path_for(folder: Path, name: str) -> Path:
    name = unicodedata.normalize("NFC", name).strip().removesuffix(SUFFIX)
    if not name or len(name) > MAX_NAME or name != clean(name) or _FORBIDDEN.search(name):
        raise Refusal(
            f'"{excerpt(name)}" cannot name a session. Use 1 to {MAX_NAME} characters that would do for a file name: '
            'no path, no dot at either end and none of / \\ < > : " | ? *'
        )
    return folder / (name + SUFFIX)


def check_free(path: Path) -> Path:
    if path.exists():
        raise Refusal(f'A session called "{path.stem}" already exists. Resume it, or choose another --name.')
    return path


def unused_path(folder: Path, stem: str) -> Path:
    paths = (path_for(folder, f"{stem}-{n}") for n in itertools.count(1))
    return next(path for path in paths if not path.exists() and _claimed(path))


def _claimed(path: Path) -> bool:
    """Of two windows that start at once, only one can make the lock file."""
    try:
        lock_of(path).touch(exist_ok=False)
    except FileExistsError:
        return False
    except OSError:
        pass  # The folder is yet to be made, or cannot be written, and saving will say so.
    return True


def lock_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.lock")


def files_in(folder: Path) -> list[Path]:
    """Everything that a player might take for a save, the most recently played first."""
    if not folder.is_dir():
        return []
    files = [
        path
        for path in folder.iterdir()
        if path.is_file() and not path.name.startswith(".") and not path.name.endswith(f"{SUFFIX}-journal")
    ]
    return sorted(files, key=lambda path: path.stat().st_mtime_ns, reverse=True)


def existing_path(folder: Path, name: str) -> Path:
    path = path_for(folder, name)
    if not path.is_file():
        raise Refusal(f'There is no session called "{path.stem}" in {folder}. `narrator sessions` lists them.')
    return path
