"""The checks that setup and doctor both make on an endpoint."""

from dataclasses import replace
from difflib import get_close_matches
from time import monotonic
from typing import Any

from engine.values import Value
from narrator.base.settings import Endpoint
from narrator.base.text import excerpt, listing
from narrator.llm.client import Client
from narrator.llm.reply import EndpointError, Message
from narrator.llm.survey import Survey, survey

# Below this a turn's facts and its reply leave no room for the story so far.
LEAST_CONTEXT = 2048
LISTING_SECONDS = 15.0

# With a system message and a past turn, because some chat templates fail only on those.
_TEST: list[Message] = [
    {"role": "system", "content": "You narrate a heist story in short, plain sentences."},
    {"role": "user", "content": "The crew arrives."},
    {"role": "assistant", "content": "The van stops across from the museum."},
    {"role": "user", "content": "Describe the vault door in one sentence."},
]


class Trial(Value):
    text: str
    seconds: float
    survey: Survey


def catalogue(endpoint: Endpoint) -> dict[str, Any] | None:
    """The endpoint's models, or None if it answers but will not list them, as some that chat perfectly well do."""
    with Client(replace(endpoint, timeout=min(endpoint.timeout, LISTING_SECONDS))) as client:
        try:
            return client.catalogue()
        except EndpointError as error:
            if error.cause in ("not running", "unreachable", "proxy", "certificate"):
                raise
            return None


def try_model(endpoint: Endpoint, models: dict[str, Any] | None) -> Trial:
    """Send a test line, then ask the server about the model that answered."""
    started = monotonic()
    with Client(endpoint) as client:
        reply = client.stream(_TEST, max_tokens=80)
        try:
            for _ in reply:
                pass
        except EndpointError as error:
            if error.cause == "no such model" and models is not None:
                raise EndpointError(error.cause, _no_such_model(endpoint.model, list(models))) from None
            raise
    seconds = monotonic() - started
    text = reply.text.replace(endpoint.api_key, "[key]") if endpoint.api_key else reply.text
    with Client(replace(endpoint, timeout=min(endpoint.timeout, LISTING_SECONDS))) as client:
        return Trial(excerpt(text, 60), seconds, survey(client, models or {}))


def small_context(has: int, needs: int) -> str:
    return (
        f"The context is too small: the server has {has:,} tokens and {needs:,} are needed. "
        f"Start it with OLLAMA_CONTEXT_LENGTH={needs} (Ollama) or -c {needs} (llama.cpp)"
        + (f", or set context = {has} in the config file." if has >= LEAST_CONTEXT else ".")
    )


def _no_such_model(model: str, names: list[str]) -> str:
    nearest = get_close_matches(model, names, n=5, cutoff=0)
    fix = f"Choose {listing(nearest, 'or')} with --model." if nearest else "It has none: download or load one first."
    return f"The endpoint has no chat model called {model}. {fix}"
