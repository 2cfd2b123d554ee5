"""The client for one endpoint and model: it asks, adapts to refusals and retries."""

import threading
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import Any

from narrator.base.cancel import Cancel
from narrator.base.files import Closing
from narrator.base.settings import Endpoint
from narrator.base.text import clean
from narrator.llm import budget, failures
from narrator.llm.answer import Answer
from narrator.llm.dialect import Quirk, Request, remedy
from narrator.llm.failures import Rejection, rejection_in, wrong_path
from narrator.llm.framing import DONE, Unreadable, dig, payloads, read_chunk, without_lone_surrogates
from narrator.llm.json_reply import asking_for, json_in
from narrator.llm.reply import TOKEN_LIMIT, EndpointError, Message, Reply, Usage
from narrator.llm.transport import Transport, limited


class Client(Closing):
    """Safe to share between threads. Making one opens no connection and cannot fail."""

    def __init__(self, endpoint: Endpoint, *, sleep: Callable[[float], None] | None = None) -> None:
        self.endpoint = endpoint
        self._sleep = sleep
        self._transport = Transport(endpoint)
        self._quirks: frozenset[Quirk] = frozenset()
        self._lock = threading.Lock()

    def close(self) -> None:
        self._transport.close()

    def stream(
        self, messages: Sequence[Message], *, max_tokens: int, temperature: float = 0.7, cancel: Cancel | None = None
    ) -> Reply:
        return self._reply(messages, max_tokens, temperature, None, cancel)

    def ask_json(
        self,
        messages: Sequence[Message],
        schema: dict[str, Any],
        *,
        max_tokens: int,
        temperature: float = 0.0,
        cancel: Cancel | None = None,
    ) -> tuple[Any, Usage | None]:
        """Any JSON value. A server may ignore the schema, so the caller must validate it."""
        reply = self._reply(asking_for(schema, messages), max_tokens, temperature, schema, cancel)
        for _ in reply:
            pass
        return json_in(reply.text, reply.cut_short), reply.usage

    def models(self) -> list[str]:
        return sorted(self.catalogue(), key=str.casefold)

    def catalogue(self) -> dict[str, Any]:
        """What the endpoint says about each of its models, by name."""
        listed = self.look_up(f"{self.endpoint.base_url}/models")
        # Together sends a bare list, and an Ollama with no models sends null.
        entries = (listed["data"] or []) if isinstance(listed, dict) and "data" in listed else listed
        if not isinstance(entries, list):
            raise wrong_path(self.endpoint, "it sent no list of models")
        return {clean(name): entry for entry in entries if isinstance(name := dig(entry, "id"), str) and clean(name)}

    def look_up(self, url: str) -> Any:
        """One JSON document from the endpoint's own server, with no retry."""
        try:
            with closing(self._payloads(url, None, time.monotonic() + self.endpoint.timeout, Cancel())) as found:
                return next(found, None)
        except Rejection as rejection:
            raise rejection.explained(self.endpoint) from None

    def _reply(
        self,
        messages: Sequence[Message],
        max_tokens: int,
        temperature: float,
        schema: dict[str, Any] | None,
        cancel: Cancel | None,
    ) -> Reply:
        sendable = [Message(role=each["role"], content=without_lone_surrogates(each["content"])) for each in messages]
        request = Request(self.endpoint.model, sendable, max_tokens, temperature, schema)
        return Reply(lambda reply: self._read(request, reply, cancel or Cancel()))

    def _read(self, request: Request, reply: Reply, cancel: Cancel) -> Generator[str, None, None]:
        budget.check(request.messages, request.max_tokens, self.endpoint.context)
        deadline = time.monotonic() + self.endpoint.timeout
        quirks, retries, shown = self._quirks, 0, False
        while True:
            body, answer, rejection = request.body(quirks), Answer(self.endpoint), None
            try:
                with closing(self._pieces(body, answer, deadline, cancel)) as pieces:
                    for piece in filter(None, pieces):
                        shown = True
                        yield piece
                answer.check()
            except Rejection as refused:
                rejection, error = refused, refused.explained(self.endpoint)
                error.retry_after = failures.asked_wait(refused)
            except EndpointError as failure:
                error = failure
            else:
                # Only changes that led to a reply are remembered.
                with self._lock:
                    self._quirks |= quirks
                return
            finally:
                reply.text, reply.cut_short = answer.text, answer.cut_short
                if answer.usage:
                    reply.usage = answer.usage + (reply.usage or Usage(0, 0))

            if shown:
                raise error
            quirk = remedy(rejection, body) if rejection else None
            if error.cause == "only thinking" and answer.cut_short == TOKEN_LIMIT:
                quirk = "thinks too long"
            if quirk and quirk not in quirks:
                quirks |= {quirk}
                continue
            wait = failures.pause(error.cause, retries, rejection)
            if wait is None or time.monotonic() + wait >= deadline:
                raise error
            (self._sleep or cancel.check)(wait)
            retries += 1

    def _pieces(
        self, body: dict[str, Any], answer: Answer, deadline: float, cancel: Cancel
    ) -> Generator[str, None, None]:
        try:
            with closing(self._payloads(f"{self.endpoint.base_url}/chat/completions", body, deadline, cancel)) as found:
                # The token counts come after the finish reason, so only the end marker stops the reading.
                for payload in found:
                    if payload is DONE:
                        answer.done = True
                        break
                    yield answer.add(read_chunk(payload))
        except EndpointError as error:
            # Once the model has finished, a broken connection costs only those counts.
            if not (answer.finish and error.cause in ("cut off", "timed out")):
                raise
        yield answer.flush()

    def _payloads(
        self, url: str, body: dict[str, Any] | None, deadline: float, cancel: Cancel
    ) -> Generator[Any, None, None]:
        try:
            with closing(self._transport.exchange(url, body, deadline, cancel)) as chunks:
                for payload in payloads(limited(chunks)):
                    if rejection := rejection_in(payload):
                        raise rejection
                    yield payload
        except Unreadable as unreadable:
            if unreadable.event:
                raise EndpointError("cut off", "The reply broke off in mid-line. Look at the server's log.") from None
            raise wrong_path(self.endpoint, unreadable.text) from None
