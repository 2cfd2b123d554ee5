"""Putting one answer together from its chunks, and judging what may be shown and how it ended."""

import re

from narrator.base.settings import Endpoint
from narrator.base.text import clean
from narrator.llm import effort
from narrator.llm.advice import quoted
from narrator.llm.budget import text_tokens
from narrator.llm.dialect import Request
from narrator.llm.framing import Chunk, without_lone_surrogates
from narrator.llm.habits import Habits
from narrator.llm.reply import TOKEN_LIMIT, EndpointError, Usage
from narrator.llm.secrecy import Redactor
from narrator.llm.thinking import ThinkingFilter, is_musing

MAX_CHARACTERS = 100_000
# A server that misses the end of a turn lets the model write the next one, which is not worth waiting for.
_MAX_OVERRUN = 80
_STOP = re.compile("[.!?…。！？।؟۔]")  # noqa: RUF001

_FILTERED = "the provider's content filter stopped it"
_FAILED = "the server failed partway"
# The set is open, and a reason that is not here (stop, eos, end_turn) is a normal end.
_CUT_SHORT = {
    "length": TOKEN_LIMIT,
    "max_tokens": TOKEN_LIMIT,
    "model_length": TOKEN_LIMIT,
    "content_filter": _FILTERED,
    "error": _FAILED,
    "abort": _FAILED,
    "insufficient_system_resource": _FAILED,
}


class Answer:
    def __init__(self, endpoint: Endpoint, request: Request, habits: Habits, *, testing: bool = False) -> None:
        self.usage: Usage | None = None
        self.finish: str | None = None
        self.done = False
        self.shown = ""
        self._endpoint, self._request, self._habits, self._testing = endpoint, request, habits, testing
        self._filter = ThinkingFilter()
        self._redactor = Redactor(endpoint.api_key)
        self._held = ""
        self._thought = False
        self._refusal = ""
        self._half = ""
        self._size = 0

    def add(self, chunk: Chunk) -> str:
        """The text that can be shown now."""
        self._size += len(chunk.text) + len(chunk.refusal)
        if self._size > MAX_CHARACTERS:
            raise EndpointError(
                "too long", f"The reply passed the limit of {MAX_CHARACTERS:,} characters. Try another model."
            )
        self.usage = chunk.usage or self.usage
        self.finish = chunk.finish or self.finish
        self._thought |= chunk.thought
        self._refusal += chunk.refusal
        text = self._half + chunk.text
        # JSON spells an emoji as two halves, and a chunk can end between them.
        self._half = text[-1:] if "\ud800" <= text[-1:] <= "\udbff" else ""
        restarts = self._filter.restarts
        self._take(self._filter.feed(without_lone_surrogates(text)), restarts)
        self.done |= self._filter.overrun > _MAX_OVERRUN
        return self.release() if self._may_show() else ""

    def end(self) -> None:
        restarts = self._filter.restarts
        self._take(self._filter.flush(), restarts)
        self._held += self._redactor.flush()

    def release(self) -> str:
        held, self._held = self._held, ""
        self.shown += held
        return held

    def _take(self, text: str, restarts: int) -> None:
        if self._filter.restarts > restarts:
            if self.shown:
                raise EndpointError("only thinking", "That was the model's thinking, which is hidden from now on.")
            self._held, self._redactor = "", Redactor(self._endpoint.api_key)
        self._held += self._redactor.feed(text)

    def _may_show(self) -> bool:
        habits = self._habits
        if self.shown:
            return True
        if self._testing or self._request.schema is not None or habits.opening == "unknown":
            return False
        if habits.opening == "thinking" and not self._filter.closed:
            return False
        # A stump that has not been shown can be asked for again.
        return not (self.thought or habits.room or habits.stumped) or bool(_STOP.search(self._held))

    @property
    def leaked(self) -> bool:
        return self._filter.leaked

    @property
    def thought(self) -> bool:
        """Whether thinking was seen, or more was paid for than the text accounts for."""
        unseen = self.usage and self.usage.completion_tokens > 2 * text_tokens(self._filter.text) + 20
        return self._thought or self._filter.thought or bool(unseen)

    @property
    def unclosed(self) -> bool:
        """Whether the text is thinking that broke off before its closing marker."""
        if self.shown or self._filter.closed or self._thought or not self.cut_short:
            return False
        return self._habits.opening == "thinking" or is_musing(self._filter.text)

    @property
    def stump(self) -> bool:
        text = self._filter.text
        return self.cut_short == TOKEN_LIMIT and not _STOP.search(text) and self._share() < 0.5

    @property
    def starved(self) -> bool:
        """Whether thinking took the tokens that the reply needed."""
        if self.cut_short != TOKEN_LIMIT:
            return False
        if self.unclosed or not clean(self._filter.text):
            return True
        if self.thought or self._habits.room:
            return self._request.schema is not None or self._share() < 0.6
        # Some providers give no sign of thinking, so a test or a second stump in a row has to be sign enough.
        return self._share() < 0.5 if self._testing else self.stump and self._habits.stumped

    @property
    def usable(self) -> bool:
        """Whether a starved answer is better than none."""
        return bool(self.shown) or not (self.unclosed or self._request.schema or not _STOP.search(self._held))

    def _share(self) -> float:
        return text_tokens(self._filter.text) / self._request.max_tokens

    def learnt(self, *, whole: bool) -> Habits:
        """The habits with what this answer showed of how the model opens a reply."""
        habits = self._habits
        if self._filter.restarts:
            return habits.but(opening="thinking", stumped=False)
        # A grammar keeps thinking out of JSON, so that says nothing about prose.
        if not whole or self._request.schema is not None:
            return habits
        cured = effort.is_off(habits) and not self._filter.closed
        opening = "story" if habits.opening == "unknown" or cured else habits.opening
        return habits.but(opening=opening, stumped=self.stump)

    @property
    def cut_short(self) -> str | None:
        if self._refusal:
            return "the model declined to go on"
        if self._filter.ended:
            return None
        if self.finish:
            return _CUT_SHORT.get(self.finish.lower())
        return None if self.done else "the stream ended early"

    def check(self) -> None:
        """Raise if there is nothing to tell, unless it is for want of tokens."""
        if self.starved or (clean(self._filter.text) and not self.unclosed):
            return
        if self._refusal or self.cut_short == _FILTERED:
            why = quoted(self._refusal, self._endpoint) or " (content filter)"
            raise EndpointError("refused", f"The model declined to answer{why}. Try again, or use another model.")
        if self.cut_short == _FAILED:
            raise EndpointError("server error", "The server failed before it wrote anything. Look at its log.")
        if self.thought or self.unclosed:
            raise only_thinking()
        raise EndpointError("empty", "The model sent an empty reply. Try again, or use another model.")


def only_thinking() -> EndpointError:
    return EndpointError(
        "only thinking",
        "The model spent its whole reply on thinking. Turn thinking off in the server, or use another model.",
    )
