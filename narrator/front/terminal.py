"""The full console: colour, a status bar, completion and history."""

import itertools
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.styles import Style

from narrator.base.text import clean
from narrator.front.console import Console
from narrator.kit.flow import Row
from narrator.kit.parsing import MAX_LINE
from narrator.kit.screen import Toned, line
from narrator.play.seats import HOST
from narrator.play.table import Table

# The terminal's own sixteen colours, so that light and dark themes both work.
STYLE = Style.from_dict(
    {
        "strong": "bold",
        "dim": "ansibrightblack",
        "good": "ansigreen bold",
        "warn": "ansiyellow bold",
        "bad": "ansired bold",
        "hint": "ansicyan",
    }
)
HISTORY_LINES = 200


def _formatted(row: Row) -> FormattedText:
    # Style and text stay apart, so nothing in the text is ever read as markup.
    return FormattedText([(f"class:{tone}", text) for tone, text in row])


class Terminal(Console):
    def __init__(self) -> None:
        super().__init__()
        self._history = InMemoryHistory()
        self._completer: Completer | None = None

    def write(self, row: Row) -> None:
        print_formatted_text(_formatted(row), style=STYLE, end="", flush=True, include_default_pygments_style=False)

    def warn(self, message: str) -> None:
        self.show([line(clean(message), tone="warn")])

    def attend(self, table: Table) -> None:
        self._history = InMemoryHistory(table.session.texts.recent_lines(HISTORY_LINES))
        self._completer = MoveCompleter(table)

    def offer(self, words: Sequence[str]) -> None:
        self._completer = WordCompleter(list(words), sentence=True)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        done = threading.Event()
        message = " waiting for the model (Ctrl-C stops)"[: self.pen.width - 1]

        def spin() -> None:
            if done.wait(0.4):
                return
            for frame in itertools.cycle("|/-\\"):
                print(f"\r{frame}{message}", end="", flush=True)
                if done.wait(0.12):
                    break
            print(f"\r {' ' * len(message)}\r", end="", flush=True)

        spinner = threading.Thread(target=spin, daemon=True)
        spinner.start()
        try:
            yield
        finally:
            done.set()
            spinner.join()

    def ask(self, label: str, default: str = "", status: Callable[[], list[str]] | None = None) -> str:
        def message() -> FormattedText:
            bar: Row = [("hint", self.pen.status(status()) + "\n")] if status else []
            return _formatted([*bar, ("strong", f"{label} ")])

        prompt: PromptSession[str] = PromptSession(
            message,
            style=STYLE,
            history=self._history if status else None,
            completer=self._completer if status else None,
            placeholder=_formatted([("dim", f"[{default}]" if default else "")]),
            key_bindings=_editing(default),
            reserve_space_for_menu=5 if status else 0,
            # The status bar may hold a clock.
            refresh_interval=5,
            # The bar is live, so it stays out of the scrollback, and the line is written back in its place.
            erase_when_done=True,
        )
        text = prompt.prompt()
        self.show([line(Toned(f"{label} ", "strong"), clean(text[:MAX_LINE]) or default, hang=2)])
        return text


def _editing(default: str) -> KeyBindings:
    keys = KeyBindings()

    @keys.add("right")
    def _(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if buffer.text:
            buffer.cursor_right()
        else:
            buffer.insert_text(default)

    @keys.add("tab")
    def _(event: KeyPressEvent) -> None:
        # The stock binding drops a Tab that is typed before the menu has opened.
        buffer = event.current_buffer
        found = list(buffer.completer.get_completions(buffer.document, CompleteEvent(completion_requested=True)))
        if len(found) == 1 and not (buffer.complete_state and buffer.complete_state.current_completion):
            buffer.apply_completion(found[0])
        elif buffer.complete_state:
            buffer.complete_next()
        else:
            buffer.start_completion()

    return keys


class MoveCompleter(Completer):
    def __init__(self, table: Table) -> None:
        self._table = table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor.lstrip()
        if ":" in text or not (text.startswith("/") or (not text and complete_event.completion_requested)):
            return
        *before, partial = re.split(r"[ ,]+", text)
        for insert, about in self._table.completions(HOST, before):
            if insert.casefold().startswith(partial.casefold()):
                yield Completion(insert, -len(partial), display_meta=about)
