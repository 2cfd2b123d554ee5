"""What goes to a model and what comes back, free of any HTTP library."""

from collections.abc import Callable, Generator
from typing import Literal, TypedDict

from engine.values import Value
from narrator.base.files import Closing
from narrator.base.text import clean

TOKEN_LIMIT = "it reached the token limit"

Cause = Literal[
    "not running",
    "unreachable",
    "proxy",
    "certificate",
    "wrong path",
    "no such model",
    "bad key",
    "no credit",
    "no route",
    "over the limit",
    "context too small",
    "chat template",
    "bad request",
    "busy",
    "server error",
    "timed out",
    "cut off",
    "too long",
    "refused",
    "only thinking",
    "keeps thinking",
    "garbled",
    "empty",
    "not json",
]

_PERMANENT: set[Cause] = {
    "proxy",
    "certificate",
    "wrong path",
    "no such model",
    "bad key",
    "no credit",
    "context too small",
    "chat template",
    "bad request",
    "no route",
    "over the limit",
    "keeps thinking",
}


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class Usage(Value):
    prompt_tokens: int
    completion_tokens: int

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(self.prompt_tokens + other.prompt_tokens, self.completion_tokens + other.completion_tokens)


class EndpointError(Exception):
    """A request failed. The message is one line that names the cause and the fix, and holds no key."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(clean(message))
        self.cause = cause
        self.retry_after: float | None = None  # Seconds that the server asked to be left alone.

    @property
    def permanent(self) -> bool:
        """Whether the same request will go on failing until a setting or an account is changed."""
        return self.cause in _PERMANENT


class Reply(Closing):
    """A model's answer, read by iterating once. Nothing is sent until then, and every failure is raised there."""

    def __init__(self, read: Callable[["Reply"], Generator[str, None, None]]) -> None:
        self.text = ""  # All that was yielded.
        self.leaked = False  # Whether markers had to be taken out of it.
        self.cut_short: str | None = None
        self.usage: Usage | None = None
        self._pieces = read(self)

    def __iter__(self) -> Generator[str, None, None]:
        # A generator of its own, so that a loop left by Ctrl-C or a break hangs up as soon as it is dropped.
        yield from self._pieces

    def close(self) -> None:
        """Hang up, which makes the server stop generating. Call it from the thread that reads."""
        self._pieces.close()
