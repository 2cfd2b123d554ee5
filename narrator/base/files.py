"""Reading the TOML files that people type by hand, and writing a file whole."""

import io
import os
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

import tomli  # tomllib itself, but compiled: it reads the tables in a third of the time.

from engine.refusal import Refusal
from narrator.base.text import excerpt
from narrator.base.toml_slips import why_not_toml
from narrator.base.typed import validated

MAX_CHARACTERS = 64_000
_CHECK_DISK = "Check the folder, and that the disk has room."

M = TypeVar("M")


def path_variable(name: str) -> Path | None:
    chosen = os.environ.get(name, "").strip()
    # Path.expanduser raises on an unknown user.
    return Path(os.path.expanduser(chosen)) if chosen else None  # noqa: PTH111


def read_toml(path: Path, limit: int = MAX_CHARACTERS, *, content: bytes | None = None) -> dict[str, Any]:
    """Given the file's `content`, nothing is opened, and `path` only says where a slip is."""
    try:
        with io.TextIOWrapper(path.open("rb") if content is None else io.BytesIO(content), "utf-8-sig") as file:
            text = file.read(limit + 1)
        if len(text) > limit:
            raise Refusal(f"{path} is over the limit of {limit:,} characters. Is it the right file?")
        return tomli.loads(text)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except UnicodeDecodeError as error:
        raise Refusal(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error
    except RecursionError as error:
        raise Refusal(f"{path} nests its brackets too deeply. Is it the right file?") from error
    except tomli.TOMLDecodeError as error:
        raise Refusal(f"{path} is not valid TOML: {why_not_toml(error)}.") from error
    except ValueError as error:
        raise Refusal(f"{path} holds a number that is far too long. Is it the right file?") from error


def read_sheet(path: Path, shape: type[M]) -> M:
    """A character sheet. The letter case of its field names makes no difference."""
    fields: dict[str, Any] = {}
    for name, value in read_toml(path).items():
        if name.casefold() in fields:
            raise Refusal(f"{path}: {excerpt(name.casefold())} is given twice. Keep one.")
        fields[name.casefold()] = value
    return validated(path, fields, shape)


def write_whole(path: Path, pieces: Iterable[str], *, mode: int = 0o666, advice: str = _CHECK_DISK) -> None:
    """The file is replaced only once all of it is written, so a kill or a full disk leaves no half of one."""
    # A device, a pipe or a link has to be written through, not replaced.
    direct = path.is_symlink() or (path.exists() and not path.is_file())
    draft = path if direct else path.with_name(f".{path.name}.part")
    try:
        if not direct:
            draft.unlink(missing_ok=True)  # One left by a kill would keep its own mode.
        # The mode is set from the first byte, as the file may hold a key.
        with open(draft, "w", encoding="utf-8", newline="\n", opener=partial(os.open, mode=mode)) as file:
            file.writelines(pieces)
        if not direct:
            draft.replace(path)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}. {advice}") from error
    finally:
        if not direct:
            with suppress(OSError):
                draft.unlink()


class Closing:
    def close(self) -> None:
        raise NotImplementedError

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
