"""One reply from a model, as checked sentences."""

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING

from narrator.base.cancel import Cancel
from narrator.base.refusals import OPENING, declines, may_decline
from narrator.base.scripts import STOPS
from narrator.llm.budget import text_tokens, tokens
from narrator.llm.reply import TOKEN_LIMIT, EndpointError, Reply, Usage
from narrator.story.checks import Checker, Fault
from narrator.story.reading import Read, Reader
from narrator.story.request import Request

if TYPE_CHECKING:
    from narrator.llm.client import Client

# Lower than a chat default: a small model strays from the facts as this rises.
TEMPERATURE = 0.5
# After an opening that might lead to a refusal, this many sentences are read before any is shown.
_WARY_SENTENCES = 4


class Draft:
    """Iterate once for the sentences that pass. Raises EndpointError, also when the model declines in words."""

    def __init__(
        self,
        client: "Client",
        request: Request,
        checker: Checker,
        limit: int | None = None,
        cancel: Cancel | None = None,
        *,
        language: str = "en",
        player: str = "",
    ) -> None:
        self._reader = Reader(language, player)
        self._request, self._checker, self._limit = request, checker, limit
        self._reply: Reply = client.stream(
            request.messages, max_tokens=request.max_tokens, temperature=TEMPERATURE, cancel=cancel
        )
        self.written = ""
        self.kept: list[str] = []
        self.dropped: list[tuple[Fault, str]] = []

    def __iter__(self) -> Generator[str, None, None]:
        with self._reply:
            for sentence, flaw in self._unless_declined():
                if fault := flaw or self._checker.fault(sentence):
                    self.dropped.append((fault, sentence))
                    continue
                self.kept.append(sentence)
                yield sentence
                if len(self.kept) == self._limit:
                    return

    def all_or_nothing(self) -> list[str]:
        """For an answer, whose sentences lean on each other: if one oversteps, none is shown."""
        sentences = list(self)
        if overstepped := [each for each in self.dropped if each[0] == "contradiction"]:
            self.kept, self.dropped = [], overstepped
            return []
        return sentences

    def _unless_declined(self) -> Iterator[Read]:
        held, checked = list[Read](), 0
        for read in self._sentences():
            # The sentence that is still arriving may yet turn out to be a character's.
            opening = self.written[:OPENING]
            if (end := max(map(opening.rfind, f"{STOPS}\n")) + 1) > checked:
                self._check_willing(opening[:end])
                checked = end
            held.append(read)
            if self.kept or len(held) == _WARY_SENTENCES or not may_decline(held[0].sentence):
                yield from held
                held = []
        self._check_willing(self.written)
        yield from held

    def _check_willing(self, text: str) -> None:
        if declines(self._reader.before_next_turn(text)):
            self.kept = []
            raise EndpointError("refused", "The model declined to tell this.")

    def _sentences(self) -> Iterator[Read]:
        for piece in self._reply:
            self.written += piece
            yield from self._reader.feed(piece)
            if self._reader.over:
                return
        yield from self._reader.rest(cut=bool(self._reply.cut_short))

    @property
    def cut_short(self) -> str | None:
        """Why the reply ended early, unless it only ran to the length it was given."""
        stopped = len(self.kept) == self._limit or self._reader.over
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
