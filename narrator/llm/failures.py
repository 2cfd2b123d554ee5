"""A server's many ways of saying no: the cause, the fix, and whether to try again."""

import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import mktime_tz, parsedate_tz
from math import ceil
from typing import Any

from narrator.base.settings import Endpoint
from narrator.llm.advice import advice, quoted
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
_CREDIT = re.compile(r"credit balance is too low|insufficient[ _](balance|credits?|funds)", re.I)
_ROUTE = re.compile(r"no (endpoints|allowed providers|providers?) (found|are|available)|data policy", re.I)
_SPENT = re.compile(r"could not finish the message because max_|max completion tokens reached before", re.I)
_ALLOWANCE = re.compile(r"Limit:? (\d{1,12}), Requested:? (\d{1,12})")
_WAIT = re.compile(r"(?:try again|retry) (?:in|after) ((?:\d{1,9}(?:\.\d+)? ?[a-z]+ ?){1,3})", re.I)
_SPAN = re.compile(r"([\d.]+) ?(ms|milli|h|m|s)")
_SECONDS = {"ms": 0.001, "milli": 0.001, "s": 1, "m": 60, "h": 3600}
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
        words = _words(payload) or re.sub(r"<[^<>]*>", " ", self.body)
        # OpenRouter's own message says only that a provider failed.
        raw = dig(_error(payload), "metadata", "raw")
        reason = _words(parsed(raw) if isinstance(raw, str) else raw) or _words(raw)
        return f"{reason} ({words})" if reason else words

    @property
    def spent(self) -> bool:
        """Whether this is a reply that reached its token limit, reported as an error."""
        return bool(_SPENT.search(self.body[:4_000]))

    @property
    def cause(self) -> Cause:
        status, text = self.status, self.body[:4_000]
        error = _error(parsed(self.body))
        codes = (dig(error, "code"), dig(error, "type"))
        # The field and not the wording: Gemini talks of quota and billing for a per-minute limit too.
        if "insufficient_quota" in codes or (status != 402 and _CREDIT.search(text)):
            return "no credit"
        if "rate_limit_exceeded" in codes:
            # No wait makes room for a request that is larger than a whole minute's allowance.
            sizes = _ALLOWANCE.search(text)
            return "over the limit" if sizes and int(sizes[2]) > int(sizes[1]) else "busy"
        if status == 402:
            return "busy" if "retry-after" in self.headers else "no credit"
        if status in (408, 409, 429):
            return "busy"
        if 300 <= status < 400 or _PATH.search(text):
            return "wrong path"
        if status == 401 or _KEY.search(text):
            return "bad key"
        wordings: list[tuple[re.Pattern[str], Cause]] = [
            (_ROUTE, "no route"),
            (_TEMPLATE, "chat template"),
            (_CONTEXT, "context too small"),
            (_MODEL, "no such model"),
            (_MODERATION, "refused"),
        ]
        by_status: dict[int, Cause] = {
            403: "bad key",
            404: "no route" if dig(error, "metadata", "raw") else "wrong path",
            405: "wrong path",
            407: "proxy",
            413: "context too small",
            503: "busy",
        }
        otherwise = by_status.get(status, "bad request" if 400 <= status < 500 else "server error")
        return next((cause for wording, cause in wordings if wording.search(text)), otherwise)

    def explained(self, endpoint: Endpoint) -> EndpointError:
        cause = self.cause
        what, fix = advice(cause, endpoint)
        words = self.words
        if 300 <= self.status < 400:
            words = f"moved to {self.headers.get('location', 'another address')}"
        wait = asked_wait(self)
        # The excerpt may end before the server's own words about it.
        if cause == "busy" and wait and 0 < wait < 10**7:
            fix = f"It asks for a wait of {ceil(wait):,} s."
        error = EndpointError(cause, f"{what}{quoted(words, endpoint, self.status)}. {fix}")
        error.retry_after = wait
        return error


def rejection_in(payload: Any) -> Rejection | None:
    """The error inside a 200 body or an event, if there is one."""
    error = _error(payload) or dig(payload, "choices", 0, "error")
    if not error and not (dig(payload, "choices") is None and (dig(payload, "detail") or dig(payload, "message"))):
        return None
    code = str(dig(error or payload, "code"))
    return Rejection(int(code) if re.fullmatch(r"[45]\d\d", code) else 200, json.dumps(payload))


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
    if delay:
        return float(delay[1])
    said = _WAIT.search(rejection.body)
    spans = _SPAN.findall(said[1].lower()) if said else []
    return sum(float(number) * _SECONDS[unit] for number, unit in spans) if spans else None
