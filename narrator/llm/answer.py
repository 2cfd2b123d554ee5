"""Putting one answer together from its chunks, and judging how it ended."""

from narrator.base.settings import Endpoint
from narrator.base.text import clean
from narrator.llm.failures import quoted
from narrator.llm.framing import Chunk, without_lone_surrogates
from narrator.llm.reply import TOKEN_LIMIT, EndpointError, Usage
from narrator.llm.thinking import ThinkingFilter

MAX_CHARACTERS = 100_000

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
    def __init__(self, endpoint: Endpoint) -> None:
        self.usage: Usage | None = None
        self.finish: str | None = None
        self.done = False
        self._endpoint = endpoint
        self._filter = ThinkingFilter()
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
        return self._filter.feed(without_lone_surrogates(text))

    def flush(self) -> str:
        return self._filter.flush()

    @property
    def text(self) -> str:
        return self._filter.text

    @property
    def cut_short(self) -> str | None:
        if self._refusal:
            return "the model declined to go on"
        if self.finish:
            return _CUT_SHORT.get(self.finish.lower())
        return None if self.done else "the stream ended early"

    def check(self) -> None:
        """Raise if there is nothing to tell."""
        if clean(self.text):
            return
        if self._refusal or self.cut_short == _FILTERED:
            why = quoted(self._refusal, self._endpoint) or " (content filter)"
            raise EndpointError("refused", f"The model declined to answer{why}. Try again, or use another model.")
        if self.cut_short == _FAILED:
            raise EndpointError("server error", "The server failed before it wrote anything. Look at its log.")
        if self._thought or self._filter.thought or self.cut_short == TOKEN_LIMIT:
            raise EndpointError(
                "only thinking",
                "The model spent its whole reply on thinking. Turn thinking off in the server, or use another model.",
            )
        raise EndpointError("empty", "The model sent an empty reply. Try again, or use another model.")
