"""A server's many ways of saying no: the cause, the fix, and whether to try again."""

import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import mktime_tz, parsedate_tz
from typing import Any
from urllib.parse import quote

from narrator.base.providers import provider_at
from narrator.base.settings import Endpoint
from narrator.base.text import clean, excerpt
from narrator.llm.framing import dig, parsed
from narrator.llm.reply import Cause, EndpointError

_CONTEXT = re.compile(
    r"context[ _](length|size|window)|maximum context|prompt is too long|input token count|too many tokens in", re.I
)
_TEMPLATE = re.compile(r"must alternate|system message must be|system role not supported|jinja|chat template", re.I)
_KEY = re.compile(r"api[ _-]?key.{0,20}(not valid|invalid|expired)|(invalid|incorrect|valid).{0,9}api[ _-]?key", re.I)
_MODEL = re.compile(
    r"model.{0,200}(not[ _]found|not exist)|(invalid|unknown|no such|not a valid)[ _]model|no models loaded"
    r"|DeploymentNotFound|does not support chat",
    re.I,
)
_PATH = re.compile(r"unexpected endpoint", re.I)
_MODERATION = re.compile(r"moderation|flagged|content[ _](filter|management|policy)", re.I)
PAUSES = (0.25, 1.0)
# A player is waiting, and the built-in storyteller can speak at once.
LONGEST_WAIT = 20.0
_PASSING: set[Cause] = {"unreachable", "busy", "server error", "cut off"}


@dataclass
class Rejection(Exception):
    """An error as the server gave it, in the status or inside a 200. It may hold the key, so it is never shown."""

    status: int
    body: str = field(repr=False)
    headers: dict[str, str] = field(default_factory=dict, repr=False)

    @property
    def words(self) -> str:
        payload = parsed(self.body)
        return _words(payload) or re.sub(r"<[^<>]*>", " ", self.body)

    @property
    def cause(self) -> Cause:
        status, text = self.status, self.body[:4_000]
        error = _error(parsed(self.body))
        # The field and not the wording: Gemini talks of quota and billing for a per-minute limit too.
        if "insufficient_quota" in (dig(error, "code"), dig(error, "type")):
            return "no credit"
        if status == 402:
            return "busy" if "retry-after" in self.headers else "no credit"
        if status in (408, 409, 429):
            return "busy"
        if 300 <= status < 400 or _PATH.search(text):
            return "wrong path"
        if status == 401 or _KEY.search(text):
            return "bad key"
        wordings: list[tuple[re.Pattern[str], Cause]] = [
            (_TEMPLATE, "chat template"),
            (_CONTEXT, "context too small"),
            (_MODEL, "no such model"),
            (_MODERATION, "refused"),
        ]
        by_status: dict[int, Cause] = {
            403: "bad key",
            404: "wrong path",
            405: "wrong path",
            407: "proxy",
            413: "context too small",
            503: "busy",
        }
        otherwise = by_status.get(status, "bad request" if 400 <= status < 500 else "server error")
        return next((cause for wording, cause in wordings if wording.search(text)), otherwise)

    def explained(self, endpoint: Endpoint) -> EndpointError:
        cause = self.cause
        what, fix = _advice(cause, endpoint)
        words = self.words
        if 300 <= self.status < 400:
            words = f"moved to {self.headers.get('location', 'another address')}"
        return EndpointError(cause, f"{what}{quoted(words, endpoint, self.status)}. {fix}")


def rejection_in(payload: Any) -> Rejection | None:
    """The error inside a 200 body or an event, if there is one."""
    error = _error(payload) or dig(payload, "choices", 0, "error")
    if not error and not (dig(payload, "choices") is None and (dig(payload, "detail") or dig(payload, "message"))):
        return None
    code = str(dig(error or payload, "code"))
    return Rejection(int(code) if re.fullmatch(r"[45]\d\d", code) else 200, json.dumps(payload))


def quoted(words: str, endpoint: Endpoint, status: int = 200) -> str:
    """A server's words in brackets, short and without the key."""
    words = clean(words[:10_000])
    if key := endpoint.api_key:
        # Before the excerpt is cut, or the front half of a key would survive.
        for spelling in (key, json.dumps(key)[1:-1], key.replace("/", "\\/"), quote(key, safe="")):
            words = words.replace(spelling, "[key]")
    parts = [f"HTTP {status}" if status != 200 else "", excerpt(words, 160).rstrip(".")]
    return f" ({': '.join(filter(None, parts))})" if any(parts) else ""


def wrong_path(endpoint: Endpoint, words: str) -> EndpointError:
    what, fix = _advice("wrong path", endpoint)
    return EndpointError("wrong path", f"{what}{quoted(re.sub(r'<[^<>]*>', ' ', words), endpoint)}. {fix}")


def _error(payload: Any) -> Any:
    return dig(payload, "error") or dig(payload, 0, "error")


def _words(value: Any, depth: int = 6) -> str:
    if isinstance(value, str):
        return value
    if depth and isinstance(value, list):
        return "; ".join(filter(None, (_words(item, depth - 1) for item in value[:3])))
    if depth and isinstance(value, dict):
        inner = (_words(value.get(name), depth - 1) for name in ("error", "message", "detail", "msg", "choices"))
        words = next(filter(None, inner), "")
        place = dig(value, "loc", -1) or value.get("param")
        return f"{place}: {words}" if isinstance(place, str) and place not in words else words
    return ""


def _advice(cause: Cause, endpoint: Endpoint) -> tuple[str, str]:
    url = endpoint.base_url
    provider = provider_at(url)
    variable = (provider and provider.key_variable) or "NARRATOR_API_KEY"
    advice: dict[Cause, tuple[str, str]] = {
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
        "bad request": ("The endpoint rejected the request", "Run narrator doctor, or use another model."),
    }
    return advice.get(cause, ("The server failed", "Try again, and look at its log if it goes on."))


def pause(cause: Cause, retries: int, rejection: Rejection | None) -> float | None:
    """Seconds to wait before the next try, or None to give up."""
    if cause not in _PASSING or retries >= len(PAUSES):
        return None
    asked = asked_wait(rejection) if rejection else None
    if asked is None:
        return PAUSES[retries]
    return max(asked, 0.0) if asked <= LONGEST_WAIT else None


def asked_wait(rejection: Rejection) -> float | None:
    after = rejection.headers.get("retry-after", "")
    with suppress(ValueError):
        return float(rejection.headers.get("retry-after-ms", "")) / 1000
    with suppress(ValueError):
        return float(after)
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(after):
            return mktime_tz(date) - time.time()
    delay = re.search(r'"retryDelay":\s*"(\d+(?:\.\d+)?)s"', rejection.body)
    return float(delay[1]) if delay else None
