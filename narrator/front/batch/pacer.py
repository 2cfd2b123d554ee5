"""What games in flight share when a model tells them: the pace of requests, the cap on tokens and the order to stop."""

import math
import threading
import time
from typing import Any

from narrator.base.settings import Endpoint
from narrator.export.story import LABEL, label_of
from narrator.kit.turn import Turn
from narrator.llm.reply import EndpointError
from narrator.play.outputs import Waiting, unrefused
from narrator.play.seats import HOST
from narrator.play.session import Session
from narrator.play.table import Outputs, Table
from narrator.story.model import ModelTeller
from narrator.story.telling import Notice

# Seconds to hold off each time the endpoint is still busy and does not say for how long. They outlast a minute's quota.
PAUSES = (1.0, 2.0, 5.0, 10.0, 20.0, 40.0)
# A longer wait than this is a quota for the day, and better spent with the program closed.
LONGEST_WAIT = 600.0
# So many failed passages in a row in one game, and the endpoint is taken for dead.
FAILURES_TO_STOP = 3


class Stopped(Exception):
    """The run is stopping, and this game is left for the next."""


class Pacer:
    def __init__(self, endpoint: Endpoint, max_tokens: int | None = None) -> None:
        # The client's own pauses between tries hold back every game, not just the one that was refused.
        self.model = ModelTeller(endpoint, sleep=self._pause)
        self.max_tokens = max_tokens
        self.failure = ""
        self.stopping = threading.Event()
        self._opens_at = 0.0
        self._answered = 0
        self._lock = threading.Lock()

    @property
    def tokens(self) -> int:
        usage = self.model.usage
        return usage.prompt_tokens + usage.completion_tokens

    @property
    def capped(self) -> bool:
        return self.max_tokens is not None and self.tokens >= self.max_tokens

    @property
    def waiting(self) -> float:
        return max(0.0, self._opens_at - time.monotonic())

    def tell(self, table: Table, outputs: Outputs, failed: list[int], turn: Turn[Any] | None = None) -> None:
        """See a turn told by the model, or raise Stopped. `failed` is the game's turns that have just fallen back."""
        session = table.session
        try:
            self._tell(table, outputs, failed, turn)
        except Stopped:
            # Whichever game found the endpoint dead, this one's latest failures were the start of it.
            with session.save.writing():
                session.save.set(LABEL, {"fallbacks": label_of(session).fallbacks - len(failed)})
                _owe(session, failed)
            raise

    def _tell(self, table: Table, outputs: Outputs, failed: list[int], turn: Turn[Any] | None) -> None:
        session, pauses, answered = table.session, iter(PAUSES), self._answered
        asked, error = self._ask(outputs)
        turn = turn or session.head
        while error and error.cause == "busy":
            # The built-in storyteller has stepped in, and a kill during the wait must not leave it at that.
            _owe(session, [turn.id])
            if self._answered != answered:
                pauses, answered = iter(PAUSES), self._answered
            wait = max(next(pauses, math.inf), error.retry_after or 0)
            if wait > LONGEST_WAIT:
                raise self._fail(error)
            self._pause(wait)
            error = self._ask(table.retell(HOST, turn))[1]
        if not error:
            if asked:
                failed.clear()
            return
        failed.append(turn.id)
        session.save.set(LABEL, {"fallbacks": label_of(session).fallbacks + 1})
        if error.permanent or len(failed) >= FAILURES_TO_STOP:
            raise self._fail(error)

    def _ask(self, outputs: Outputs) -> tuple[bool, EndpointError | None]:
        """Whether the model was asked, and how it failed."""
        asked, error = False, None
        for output in unrefused(outputs):
            if isinstance(output, Waiting):
                asked = True
                self._pause(0)
                if self.capped:
                    raise Stopped
            elif isinstance(output, Notice):
                error = error or output.error
        with self._lock:
            self._answered += asked and not error
        return asked, error

    def _fail(self, error: EndpointError) -> Stopped:
        self.failure = self.failure or str(error)
        self.stopping.set()
        return Stopped()

    def _pause(self, seconds: float) -> None:
        with self._lock:
            self._opens_at = max(self._opens_at, time.monotonic() + seconds)
        while self.waiting and not self.stopping.wait(self.waiting):
            pass
        if self.stopping.is_set():
            raise Stopped


def _owe(session: Session[Any], turns: list[int]) -> None:
    """A re-run asks the model for these again."""
    with session.save.writing():
        for turn in turns:
            session.timeline.tree.owe_narration(turn)
