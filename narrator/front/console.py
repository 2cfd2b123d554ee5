"""A console with no colour or redrawing: for pipes, and for screen readers."""

import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from narrator.base.text import clean
from narrator.kit.draw import ALL_GLYPHS, Pen, Symbols
from narrator.kit.flow import Row
from narrator.kit.parsing import MAX_LINE
from narrator.kit.screen import Screen, line

if TYPE_CHECKING:
    from narrator.play.table import Table

MAX_WIDTH = 100
MIN_WIDTH = 20


def read_line() -> str:
    """The next line of standard input. Of one past the limit, just enough is kept to refuse it."""
    text = sys.stdin.readline(MAX_LINE + 2)
    if not text:
        raise EOFError
    rest = text
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(1 << 16)
    return text.rstrip("\r\n")


class Console:
    def __init__(self, *, spoken: bool = False) -> None:
        self.at_terminal = sys.stdin.isatty()
        showable = ALL_GLYPHS.encode(sys.stdout.encoding, "ignore").decode(sys.stdout.encoding) == ALL_GLYPHS
        self.symbols: Symbols = "spoken" if spoken else "glyphs" if showable else "letters"

    @property
    def pen(self) -> Pen:
        # One column short, since some terminals wrap on reaching the last.
        return Pen(max(MIN_WIDTH, min(MAX_WIDTH, shutil.get_terminal_size().columns - 1)), self.symbols)

    def write(self, row: Row) -> None:
        sys.stdout.write("".join(text for _, text in row))
        sys.stdout.flush()

    def show(self, screen: Screen) -> None:
        pen = self.pen
        self.write([fragment for block in screen for fragment in [*pen.draw(block), ("plain", "\n")]])

    def warn(self, message: str) -> None:
        print(self.pen.spell(clean(message)), file=sys.stderr, flush=True)

    def attend(self, table: "Table") -> None:
        """Get ready to prompt for this game."""

    def offer(self, words: Sequence[str]) -> None:
        """Get ready to prompt for lines that start with one of these words."""

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """While a model loads or thinks."""
        yield

    def ask(self, label: str, default: str = "", status: Callable[[], list[str]] | None = None) -> str:
        """The line as typed, and empty for a bare Enter. Raises EOFError at the end of input."""
        if not self.at_terminal:
            text = read_line()
            self.show([line(f"{label} {clean(text[:MAX_LINE])}", hang=2)])
            return text
        if status:
            self.show([line(self.pen.status(status()))])
        self.write([("plain", f"{label} [{default}] " if default else f"{label} ")])
        return read_line()

    def question(self, text: str, default: str = "") -> str:
        return clean(self.ask(text, default)) or default
