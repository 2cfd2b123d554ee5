"""One reply from a model, as checked sentences."""

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING

from narrator.base.cancel import Cancel
from narrator.base.sentences import Splitter, is_whole
from narrator.base.text import clean
from narrator.llm.budget import text_tokens, tokens
from narrator.llm.reply import TOKEN_LIMIT, Reply, Usage
from narrator.story.checks import Checker, Fault, mended
from narrator.story.request import Request

if TYPE_CHECKING:
    from narrator.llm.client import Client

# Lower than a chat default: a small model strays from the facts as this rises.
TEMPERATURE = 0.5


class Draft:
    """Iterate once for the sentences that pass. Raises EndpointError."""

    def __init__(
        self,
        client: "Client",
        request: Request,
        checker: Checker,
        limit: int | None = None,
        cancel: Cancel | None = None,
    ) -> None:
        self._request, self._checker, self._limit = request, checker, limit
        self._reply: Reply = client.stream(
            request.messages, max_tokens=request.max_tokens, temperature=TEMPERATURE, cancel=cancel
        )
        self.written = ""
        self.kept: list[str] = []
        self.dropped: list[tuple[Fault, str]] = []

    def __iter__(self) -> Generator[str, None, None]:
        with self._reply:
            for sentence in self._sentences():
                if fault := self._checker.fault(sentence):
                    self.dropped.append((fault, sentence))
                    continue
                self.kept.append(sentence)
                yield sentence
                if len(self.kept) == self._limit:
                    return
        # A closing tag with no opening one shows only now that the start was thinking.
        story = mended(clean(self._reply.text))
        self.kept = [sentence for sentence in self.kept if sentence in story]

    def _sentences(self) -> Iterator[str]:
        splitter = Splitter()
        for piece in self._reply:
            self.written += piece
            yield from map(mended, splitter.feed(piece))
        for sentence in splitter.rest():
            if is_whole(sentence) or not self._reply.cut_short:
                yield mended(sentence)
            else:
                self.dropped.append(("half", sentence))

    @property
    def cut_short(self) -> str | None:
        """Why the reply ended early, unless it only ran to the length it was given."""
        stopped = len(self.kept) == self._limit
        return None if stopped or self._reply.cut_short == TOKEN_LIMIT else self._reply.cut_short

    @property
    def counted(self) -> bool:
        return self._reply.usage is not None

    @property
    def usage(self) -> Usage:
        """As the server counted it, or else an estimate. A request that brought nothing is taken to be free."""
        if self._reply.usage or not self.written:
            return self._reply.usage or Usage(0, 0)
        return Usage(tokens(self._request.messages), text_tokens(self.written))
