"""What setup and doctor find out about an endpoint: whether it answers, and with what."""

from dataclasses import replace
from difflib import get_close_matches
from time import monotonic
from typing import Any

from engine.values import Value
from narrator.base.refusals import declines
from narrator.base.settings import Endpoint
from narrator.base.text import excerpt, listing
from narrator.llm.budget import text_tokens
from narrator.llm.client import Client
from narrator.llm.habits import Habits, Notebook
from narrator.llm.markers import strange_marker
from narrator.llm.reply import TOKEN_LIMIT, EndpointError, Message, Reply
from narrator.llm.survey import Survey, survey
from narrator.llm.thinking import is_musing

# Below this a turn's facts and its reply leave no room for the story so far.
LEAST_CONTEXT = 2048
LISTING_SECONDS = 15.0

# With a system message and a past turn, because some chat templates fail only on those.
_TEST: list[Message] = [
    {"role": "system", "content": "This is a tabletop game. You narrate its heist story in short, plain sentences."},
    {"role": "user", "content": "The crew arrives."},
    {"role": "assistant", "content": "The van stops across from the museum."},
    {"role": "user", "content": "Describe the vault door in one sentence."},
]
_TEST_TOKENS = 80
_LONG_TEST_TOKENS = 600


class Trial(Value):
    text: str
    seconds: float
    survey: Survey
    remarks: list[str]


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
    with Client(endpoint, testing=True) as client:
        try:
            reply = _heard(client, _TEST_TOKENS)
            if reply.cut_short == TOKEN_LIMIT:
                # Either the model is wordy, or this is thinking whose closing marker is still to come.
                reply = _heard(client, min(_LONG_TEST_TOKENS, endpoint.context // 2))
        except EndpointError as error:
            if error.cause == "no such model" and models is not None:
                raise EndpointError(error.cause, _no_such_model(endpoint.model, list(models))) from None
            raise
    seconds = monotonic() - started
    _judge(reply)
    remarks = _remarks(Notebook(endpoint).read(), reply)
    with Client(replace(endpoint, timeout=min(endpoint.timeout, LISTING_SECONDS))) as client:
        return Trial(excerpt(reply.text, 60), seconds, survey(client, models or {}), remarks)


def _heard(client: Client, max_tokens: int) -> Reply:
    reply = client.stream(_TEST, max_tokens=max_tokens)
    for _ in reply:
        pass
    return reply


def _judge(reply: Reply) -> None:
    """Raise unless the reply could stand in a game."""
    text, said = reply.text, f'("{excerpt(reply.text, 60)}")'
    if declines(text):
        raise EndpointError("refused", f"The model declined to narrate a heist {said}. Use another model.")
    template = "Update the server or correct its chat template, or use another model."
    if marker := strange_marker(text):
        raise EndpointError("garbled", f"The reply holds the model's own markers, such as {marker}. {template}")
    if is_musing(text):
        raise EndpointError("garbled", f"The reply holds the model's thinking, with no end marked {said}. {template}")
    # A model that runs on to the limit is only wordy.
    if reply.cut_short and not (reply.cut_short == TOKEN_LIMIT and text_tokens(text) >= _TEST_TOKENS):
        raise EndpointError(
            "cut off", f"The reply broke off {said}: {reply.cut_short}. Look at the server's log, or use another model."
        )
    if not any(map(str.isalpha, text)):
        raise EndpointError("garbled", f"The reply holds no words {said}. {template}")


def _remarks(habits: Habits, reply: Reply) -> list[str]:
    remarks = []
    if habits.room:
        remarks.append(f"The model cannot stop thinking, so a reply may take {habits.room:,} more tokens, and longer.")
    elif habits.effort != "unasked":
        remarks.append("The model thinks unless it is told not to, so each request tells it.")
    if reply.leaked:
        remarks.append("The server leaves the model's markers in its text. They are removed, with any thinking.")
    return remarks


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
