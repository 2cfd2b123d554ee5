"""What a failure is called and what to do about it, in words for the user."""

import re

from narrator.base.providers import provider_at
from narrator.base.settings import Endpoint
from narrator.base.text import clean, excerpt
from narrator.llm.reply import Cause, EndpointError
from narrator.llm.secrecy import masked_error


def quoted(words: str, endpoint: Endpoint, status: int = 200) -> str:
    """A server's words in brackets, short and without the key."""
    # Before the excerpt is cut, or the front half of a key would survive.
    words = masked_error(clean(words[:10_000]), endpoint.api_key)
    parts = [f"HTTP {status}" if status != 200 else "", excerpt(words, 160).rstrip(".")]
    return f" ({': '.join(filter(None, parts))})" if any(parts) else ""


def wrong_path(endpoint: Endpoint, words: str) -> EndpointError:
    what, fix = advice("wrong path", endpoint)
    return EndpointError("wrong path", f"{what}{quoted(re.sub(r'<[^<>]*>', ' ', words), endpoint)}. {fix}")


def advice(cause: Cause, endpoint: Endpoint) -> tuple[str, str]:
    url = endpoint.base_url
    provider = provider_at(url)
    variable = (provider and provider.key_variable) or "NARRATOR_API_KEY"
    by_cause: dict[Cause, tuple[str, str]] = {
        "wrong path": (
            f"There is no chat API at {url}",
            "Check the base URL." if "/v1" in url else f"Check the base URL: it may be {url}/v1.",
        ),
        "no such model": (
            f"The endpoint has no chat model called {endpoint.model}",
            "Run narrator setup to choose from those it has.",
        ),
        "bad key": (
            "The endpoint did not accept the API key" if endpoint.api_key else "The endpoint wants an API key",
            f"Run narrator setup, or set {variable}.",
        ),
        "no credit": ("The account has no credit left", "Add credit with the provider, or use another endpoint."),
        "context too small": (
            "The server's context is too small for the request",
            f"Give the server {endpoint.context:,} tokens of context, or run narrator setup to match its size.",
        ),
        "chat template": ("The model's chat template rejected the conversation", "Use another model."),
        "refused": ("The provider's moderation refused the request", "Reword it, or use another model."),
        "proxy": ("The proxy refused the request", "Check HTTP_PROXY and HTTPS_PROXY."),
        "busy": ("The endpoint is busy or limiting requests", "Wait a little and try again."),
        "bad request": ("The endpoint rejected the request", "Check that the model is one for chat, or use another."),
        "no route": (
            f"No provider will serve {endpoint.model}",
            "Check the account's privacy and provider settings, or use another model.",
        ),
        "over the limit": (
            "The request is larger than the account's limit of tokens a minute",
            "Lower context in the config file, or raise the limit with the provider.",
        ),
    }
    return by_cause.get(cause, ("The server failed", "Try again, and look at its log if it goes on."))
