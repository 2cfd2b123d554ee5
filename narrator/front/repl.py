"""For a person, at a terminal or through a pipe: draws a table's outputs, and reads the next line."""

import os
import shlex
import threading
import time
from contextlib import closing, nullcontext, suppress

from narrator.front.console import Console
from narrator.kit.flow import Flow
from narrator.kit.screen import hint, line
from narrator.play.outputs import Asked, Left, Output, Proposed, Refused, Shown, Standing, Told, Waiting
from narrator.play.seats import HOST
from narrator.play.table import Outputs, Table
from narrator.story.telling import NewParagraph, Notice, Prose, Settled


class Repl:
    def __init__(self, table: Table, console: Console) -> None:
        self.table, self.console = table, console
        self._flow: Flow | None = None  # The paragraph being written.
        self._interrupted = self._warmed = False

    def run(self, *, resumed: bool) -> None:
        self.console.attend(self.table)
        outputs: Outputs | None = self.table.begin(HOST, resumed=resumed)
        asked: Asked | None = None
        with suppress(EOFError):
            while outputs or asked:
                try:
                    asked = self._draw_all(outputs) if outputs else asked
                    outputs = asked and self.table.submit(HOST, self._read(asked))
                except KeyboardInterrupt:
                    asked, outputs = self._interrupt(), None
        self.table.session.save.confirm()
        name = self.table.session.name
        quoted = f'"{name}"' if os.name == "nt" else shlex.quote(name)
        self.console.show([line(f"Saved. To go on: narrator resume {quoted}", tone="dim")])

    def _interrupt(self) -> Asked | None:
        if self._interrupted or not self.console.at_terminal:
            return None
        self._interrupted = True
        self.console.show([hint("Ctrl-C again, Ctrl-D or /quit leaves. Every turn is saved.")])
        return self.table.interrupt(HOST)

    def _read(self, asked: Asked) -> str:
        if asked.wants == "dice":
            return self.console.question(asked.label)
        if self.console.at_terminal and not self._warmed:
            self._warmed = True
            threading.Thread(target=self.table.warm_up, daemon=True).start()
        began = time.monotonic()

        def waited() -> int:
            return round(time.monotonic() - began)

        try:
            text = self.console.ask(f"{asked.label}>", asked.default, lambda: self.table.status(waited()))
        except (EOFError, KeyboardInterrupt):
            if asked.wants == "telling":
                return ""
            raise
        finally:
            self.table.session.waits.append(waited())
        self._interrupted = False
        return text

    def _draw_all(self, outputs: Outputs) -> Asked | None:
        waiting, stop = False, None
        with closing(outputs):
            while True:
                # Ctrl-C belongs to the table, even if it comes while something is being drawn.
                with self.console.waiting() if waiting and not self._flow else nullcontext():
                    output = outputs.throw(stop) if stop else next(outputs)
                if isinstance(output, Asked | Left):
                    return output if isinstance(output, Asked) else None
                waiting, stop = isinstance(output, Waiting) or (waiting and not isinstance(output, Shown | Told)), None
                try:
                    self._draw(output)
                except KeyboardInterrupt as interrupt:
                    stop = interrupt

    def _draw(self, output: Output) -> None:
        console = self.console
        match output:
            case Shown():
                console.show(output.screen)
            case Refused():
                self._end_paragraph("\n")
                console.warn(output.message)
            case Proposed(optional=True):
                console.show([hint(f"Say yes to go ahead with {output.brief}, or no to leave it.")])
            case Proposed():
                how = "Enter goes ahead" if console.at_terminal else "An empty line goes ahead"
                console.show([hint(f"{how} with {output.brief}. Or correct it, or say no.")])
            case Standing():
                console.show([line(console.pen.status(output.items))])
            case Settled():
                console.show([line(output.text, tone="dim", indent=2)])
            case Prose():
                console.write([("plain", "" if self._flow else "\n")])
                self._flow = self._flow or Flow(console.pen.width)
                console.write(self._flow.feed([("story", console.pen.spell(output.text) + " ")]))
            case NewParagraph() | Told():
                self._end_paragraph("\n\n" if isinstance(output, Told) else "\n")
            case Notice():
                self._end_paragraph("\n")
                console.warn(output.text)

    def _end_paragraph(self, ending: str) -> None:
        if self._flow:
            self.console.write([("plain", ending)])
        self._flow = None
