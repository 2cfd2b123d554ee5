"""What setup and doctor find out about an endpoint: whether it answers, its sizes, and the style that suits it."""

from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from time import monotonic
from typing import Any

from engine.values import Value
from narrator.base.providers import is_loopback, provider_at
from narrator.base.settings import CAPABLE_BILLIONS, Endpoint, Style, billions_in
from narrator.base.text import excerpt, listing
from narrator.llm.client import Client
from narrator.llm.framing import dig
from narrator.llm.reply import EndpointError, Message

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
# llama.cpp, vLLM, OpenRouter and Together, Groq.
_CONTEXT_FIELDS = (("meta", "n_ctx"), ("max_model_len",), ("context_length",), ("context_window",))


class Trial(Value):
    text: str
    seconds: float
    survey: "Survey"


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


class Survey(Value):
    context: int | None
    billions: float | None  # Of parameters.


def listed_name(model: str, names: list[str]) -> str | None:
    """The name under which a model is listed. Ollama adds a tag to it, and Gemini a folder."""
    spellings = (model, f"{model}:latest", f"models/{model}")
    return next((name for name in spellings if name in names), None)


def survey(client: Client, catalogue: dict[str, Any]) -> Survey:
    """Call it after a reply, because Ollama knows the context only of a model that is loaded."""
    model, root = client.endpoint.model, client.endpoint.base_url.removesuffix("/v1")
    # A server with one model answers to any name.
    entry = catalogue.get(listed_name(model, list(catalogue)) or (next(iter(catalogue)) if len(catalogue) == 1 else ""))
    contexts = [dig(entry, *path) for path in _CONTEXT_FIELDS]
    parameters = dig(entry, "meta", "n_params")
    billions = parameters / 1e9 if type(parameters) is int and 0 < parameters < 10**15 else None
    if not any(contexts) and not _hosted(client.endpoint.base_url):
        with suppress(EndpointError):
            loaded = _loaded_in_ollama(client.look_up(f"{root}/api/ps"), model)
            contexts.append(dig(loaded, "context_length"))
            billions = billions or billions_in(str(dig(loaded, "details", "parameter_size")))
        if not any(contexts):
            with suppress(EndpointError):  # Where older llama.cpp servers keep it.
                contexts.append(dig(client.look_up(f"{root}/props"), "default_generation_settings", "n_ctx"))
    context = next((size for size in contexts if type(size) is int and size > 0), None)
    return Survey(context, billions or billions_in(model))


def recommended_style(base_url: str, billions: float | None) -> tuple[Style, str]:
    """The style and the reason for it."""
    if billions:
        size = f"{billions:.3g}B" if billions >= 1 else f"{billions * 1000:.0f}M"
        return ("free" if billions >= CAPABLE_BILLIONS else "anchored"), f"the model has {size} parameters"
    if _hosted(base_url):
        return "free", "hosted models are usually large"
    return "anchored", "the model's size is unknown"


def _hosted(base_url: str) -> bool:
    return provider_at(base_url) is not None and not is_loopback(base_url)


def _loaded_in_ollama(running: Any, model: str) -> Any:
    models = dig(running, "models")
    by_name = {str(dig(each, "name")): each for each in models} if isinstance(models, list) else {}
    return by_name.get(listed_name(model, list(by_name)) or "")
