"""Stopping a wait for a model from another thread."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Cancelled(KeyboardInterrupt):
    """Raised in the thread that waits. It is handled wherever Ctrl-C is."""


class Cancel:
    def __init__(self) -> None:
        self._set = threading.Event()
        self._hooks: list[Callable[[], None]] = []

    def set(self) -> None:
        self._set.set()
        for hook in list(self._hooks):
            hook()

    def check(self, wait: float = 0) -> None:
        if self._set.wait(wait):
            raise Cancelled

    @contextmanager
    def calling(self, hook: Callable[[], None]) -> Iterator[None]:
        """The hook must break whatever the block is waiting on. However the block then ends, it was cancelled."""
        self._hooks.append(hook)
        try:
            self.check()
            yield
        finally:
            self._hooks.remove(hook)
            self.check()
