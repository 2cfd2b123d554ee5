"""The real command in a pseudo-terminal, with an emulator to show what a player would see."""

import os
import time

import pyte
import pytest

from tests.driving import NARRATOR

PATIENCE = 30


class Terminal:
    def __init__(self, *args, columns=80, rows=150, **variables):
        pexpect = pytest.importorskip("pexpect")
        if os.name != "posix":
            pytest.skip("needs a pseudo-terminal")
        self._quiet = (pexpect.TIMEOUT, pexpect.EOF)
        self.screen = pyte.Screen(columns, rows)
        self.raw = ""
        self._stream = pyte.Stream(self.screen)
        environment = os.environ | {"TERM": "xterm", "PYTHONUTF8": "1"} | variables
        command, *rest = [*NARRATOR, *map(str, args)]
        self.child = pexpect.spawn(command, rest, env=environment, dimensions=(rows, columns), encoding="utf-8")
        self.child.delaybeforesend = None
        self.screen.write_process_input = self.child.send

    @property
    def rows(self):
        rows = [row.rstrip() for row in self.screen.display]
        return "\n".join(rows).rstrip().split("\n")

    @property
    def text(self):
        """The screen with its wrapping undone."""
        return " ".join(" ".join(self.rows).split())

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                self.raw += (data := self.child.read_nonblocking(65536, 0.03))
                self._stream.feed(data)
                continue
            except self._quiet:
                if condition():
                    return self
            assert time.monotonic() < deadline, "\n".join(self.rows[-30:])

    def sees(self, words):
        return self.until(lambda: words in self.text)

    def _prompting(self):
        # Bracketed paste is on just while a prompt is reading.
        return self.raw.rfind("\x1b[?2004h") > self.raw.rfind("\x1b[?2004l")

    def ready(self):
        return self.until(self._prompting)

    def type(self, *lines):
        for line in lines:
            self.ready()
            prompts = self.raw.count("\x1b[?2004l")
            self.child.send(line + "\r")
            self.until(lambda prompts=prompts: self.raw.count("\x1b[?2004l") > prompts)
        return self

    @property
    def prompt(self):
        self.ready()
        return self.screen.display[self.screen.cursor.y].rstrip()

    def exit_status(self):
        self.until(lambda: not self.child.isalive())
        return self.child.exitstatus

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)
