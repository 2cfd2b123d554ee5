"""What games in flight share when a model tells them: the pace of requests, the cap on tokens and the order to stop."""

import math
import threading
import time
from typing import Any

from narrator.endpoint.client import Client
from narrator.endpoint.reply import EndpointError
from narrator.export.story import LABEL, label_of
from narrator.games.protocol import Turn
from narrator.session import Session
from narrator.settings import Endpoint
from narrator.telling.storyteller import Notice, Storyteller

# Seconds to hold off each time the endpoint is still busy and does not say for how long. They outlast a minute's quota.
PAUSES = (1.0, 2.0, 5.0, 10.0, 20.0, 40.0)
# A longer wait than this is a quota for the day, and better spent with the program closed.
LONGEST_WAIT = 600.0
# So many failed passages in a row in one game, and the endpoint is taken for dead.
FAILURES_TO_STOP = 3


class Stopped(Exception):
    """The run is stopping, and this game is left for the next."""


class Gate:
    def __init__(self, endpoint: Endpoint, max_tokens: int | None = None) -> None:
        self.storyteller = Storyteller(endpoint)
        # The client's own pauses between tries hold back every game, not just the one that was refused.
        self.storyteller.client = Client(endpoint, sleep=self._pause)
        self.max_tokens = max_tokens
        self.failure = ""
        self.stopping = threading.Event()
        self._opens_at = 0.0
        self._answered = 0
        self._lock = threading.Lock()

    @property
    def tokens(self) -> int:
        usage = self.storyteller.usage
        return usage.prompt_tokens + usage.completion_tokens

    @property
    def capped(self) -> bool:
        return self.max_tokens is not None and self.tokens >= self.max_tokens

    @property
    def waiting(self) -> float:
        return max(0.0, self._opens_at - time.monotonic())

    def tell(self, session: Session[Any], turn: Turn[Any], failed: list[int]) -> None:
        """Have the model tell a turn, or raise Stopped. `failed` is the game's turns that have just fallen back."""
        try:
            self._tell(session, turn, failed)
        except Stopped:
            # Whichever game found the endpoint dead, this one's latest failures were the start of it.
            with session.save.writing():
                session.save.set(LABEL, {"fallbacks": label_of(session).fallbacks - len(failed)})
                _owe(session, failed)
            raise

    def _tell(self, session: Session[Any], turn: Turn[Any], failed: list[int]) -> None:
        pauses, answered = iter(PAUSES), self._answered
        while (error := self._ask(session, turn)) and error.cause == "busy":
            # The built-in storyteller has stepped in, and a kill during the wait must not leave it at that.
            _owe(session, [turn.id])
            if self._answered != answered:
                pauses, answered = iter(PAUSES), self._answered
            wait = max(next(pauses, math.inf), error.retry_after or 0)
            if wait > LONGEST_WAIT:
                raise self._fail(error)
            self._pause(wait)
        if not error:
            failed.clear()
            return
        failed.append(turn.id)
        session.save.set(LABEL, {"fallbacks": label_of(session).fallbacks + 1})
        if error.permanent or len(failed) >= FAILURES_TO_STOP:
            raise self._fail(error)

    def _ask(self, session: Session[Any], turn: Turn[Any]) -> EndpointError | None:
        self._pause(0)
        if self.capped:
            raise Stopped
        errors = [said.error for said in session.tell(turn) if isinstance(said, Notice) and said.error]
        with self._lock:
            self._answered += not errors
        return errors[0] if errors else None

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
