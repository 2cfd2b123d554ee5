"""The client for one endpoint and model: it asks, adapts to refusals and retries."""

import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import Any

from narrator.base.cancel import Cancel
from narrator.base.files import Closing
from narrator.base.settings import Endpoint
from narrator.base.text import clean
from narrator.llm import budget, effort, failures
from narrator.llm.advice import wrong_path
from narrator.llm.answer import Answer, only_thinking
from narrator.llm.dialect import Request
from narrator.llm.failures import Rejection, rejection_in
from narrator.llm.framing import DONE, Chunk, Unreadable, dig, payloads, read_chunk, without_lone_surrogates
from narrator.llm.json_reply import asking_for, json_in
from narrator.llm.learning import Learner
from narrator.llm.reply import EndpointError, Message, Reply, Usage
from narrator.llm.secrecy import Redactor
from narrator.llm.transport import Transport, limited


class Client(Closing):
    """Safe to share between threads. Making one opens no connection and cannot fail."""

    def __init__(
        self, endpoint: Endpoint, *, sleep: Callable[[float], None] | None = None, testing: bool = False
    ) -> None:
        """A client for testing asks even a model that is being rested, and judges each reply whole."""
        self.endpoint = endpoint
        self._sleep, self._testing = sleep, testing
        self._transport = Transport(endpoint)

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
        return Redactor(self.endpoint.api_key).masked_json(json_in(reply.text, reply.cut_short)), reply.usage

    def models(self) -> list[str]:
        return sorted(self.catalogue(), key=str.casefold)

    def catalogue(self) -> dict[str, Any]:
        """What the endpoint says about each of its models, by name."""
        url, key = f"{self.endpoint.base_url}/models", self.endpoint.api_key
        try:
            listed = self.look_up(url)
        except EndpointError as error:
            if not (key and error.cause == "bad key"):
                raise
            # Anthropic takes a bearer token for chat, but may want its own headers here.
            listed = self.look_up(url, {"x-api-key": key, "anthropic-version": "2023-06-01"})
        # Together sends a bare list, and an Ollama with no models sends null.
        entries = (listed["data"] or []) if isinstance(listed, dict) and "data" in listed else listed
        if not isinstance(entries, list):
            raise wrong_path(self.endpoint, "it sent no list of models")
        named = [(clean(name), entry) for entry in entries if isinstance(name := dig(entry, "id"), str)]
        return {Redactor(key).masked(name): entry for name, entry in named if name}

    def look_up(self, url: str, headers: dict[str, str] | None = None) -> Any:
        """One JSON document from the endpoint's own server, with no retry."""
        deadline = time.monotonic() + self.endpoint.timeout
        try:
            with closing(self._payloads(url, None, deadline, Cancel(), headers)) as found:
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
        request = Request(self.endpoint.model, sendable, max_tokens, temperature, self.endpoint.context, schema)
        return Reply(lambda reply: self._read(request, reply, cancel or Cancel()))

    def _read(self, request: Request, reply: Reply, cancel: Cancel) -> Generator[str, None, None]:
        budget.check(request.messages, request.max_tokens, self.endpoint.context)
        deadline = time.monotonic() + self.endpoint.timeout
        learner, retries = Learner(self.endpoint, request.kind), 0
        if not self._testing:
            effort.check_rested(learner.habits, request.kind, self.endpoint)
        while True:
            body, rejection = request.body(learner.habits), None
            answer = Answer(self.endpoint, request, learner.habits, testing=self._testing)
            try:
                with closing(self._pieces(body, answer, deadline, cancel)) as pieces:
                    yield from filter(None, pieces)
                answer.check()
            except Rejection as refused:
                rejection, error = refused, refused.explained(self.endpoint)
            except EndpointError as failure:
                error = failure
            except GeneratorExit:
                learner.left(answer)
                raise
            else:
                if learner.answered(answer):
                    continue
                if answer.starved and not answer.usable:
                    raise only_thinking()
                yield from filter(None, [answer.release()])
                return
            finally:
                reply.text, reply.cut_short, reply.leaked = answer.shown.strip(), answer.cut_short, answer.leaked
                if answer.usage:
                    reply.usage = answer.usage + (reply.usage or Usage(0, 0))

            learner.failed(answer, error)
            if answer.shown:
                raise error
            if rejection and learner.refused(rejection, body):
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
                    if answer.done:
                        break
        except Rejection as rejection:
            if not rejection.spent:
                raise
            yield answer.add(Chunk(thought=True, finish="length"))
        except EndpointError as error:
            # Once the model has finished, a broken connection costs only those counts.
            if not (answer.finish and error.cause in ("cut off", "timed out")):
                raise
        answer.end()

    def _payloads(
        self,
        url: str,
        body: dict[str, Any] | None,
        deadline: float,
        cancel: Cancel,
        headers: dict[str, str] | None = None,
    ) -> Generator[Any, None, None]:
        try:
            with closing(self._transport.exchange(url, body, deadline, cancel, headers)) as chunks:
                for payload in payloads(limited(chunks)):
                    if rejection := rejection_in(payload):
                        raise rejection
                    yield payload
        except Unreadable as unreadable:
            if unreadable.event:
                raise EndpointError("cut off", "The reply broke off in mid-line. Look at the server's log.") from None
            raise wrong_path(self.endpoint, unreadable.text) from None
