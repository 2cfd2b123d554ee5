"""What a server tells of its model's sizes, and the style that suits them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from engine.values import Value
from narrator.base.providers import is_loopback, provider_at
from narrator.base.settings import CAPABLE_BILLIONS, Style, billions_in
from narrator.llm.client import Client
from narrator.llm.framing import dig
from narrator.llm.reply import EndpointError

# llama.cpp, vLLM, OpenRouter and Together, Groq, Mistral.
_CONTEXT_FIELDS = (
    ("meta", "n_ctx"),
    ("max_model_len",),
    ("context_length",),
    ("context_window",),
    ("max_context_length",),
)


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
    for path, read in () if _hosted(client.endpoint.base_url) else _OWN_PAGES:
        if not any(contexts):
            with suppress(EndpointError):
                context, size = read(client.look_up(f"{root}{path}"), model)
                contexts.append(context)
                billions = billions or billions_in(str(size))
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


def _entries(page: Any, name: str) -> list[Any]:
    return found if isinstance(found := dig(page, name), list) else []


def _in_ollama(page: Any, model: str) -> tuple[Any, Any]:
    by_name = {str(dig(each, "name")): each for each in _entries(page, "models")}
    loaded = by_name.get(listed_name(model, list(by_name)) or "")
    return dig(loaded, "context_length"), dig(loaded, "details", "parameter_size")


def _in_old_llama_cpp(page: Any, _: str) -> tuple[Any, Any]:
    return dig(page, "default_generation_settings", "n_ctx"), None


def _in_lm_studio(page: Any, model: str) -> tuple[Any, Any]:
    # Not its max_context_length, which is what the model could be loaded with.
    for entry in _entries(page, "models"):
        loaded = _entries(entry, "loaded_instances")
        named = [each for each in loaded if dig(each, "id") == model]
        if named or dig(entry, "key") == model:
            return dig(named or loaded, 0, "config", "context_length"), dig(entry, "params_string")
    return None, None


# Where local servers tell the context and the number of parameters.
_OWN_PAGES: tuple[tuple[str, Callable[[Any, str], tuple[Any, Any]]], ...] = (
    ("/api/ps", _in_ollama),
    ("/props", _in_old_llama_cpp),
    ("/api/v1/models", _in_lm_studio),
)
