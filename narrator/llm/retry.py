"""Whether to try a failed request again, and after how long."""

import re
import time
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz

from narrator.llm.failures import Rejection
from narrator.llm.reply import Cause

PAUSES = (0.25, 1.0)
# A player is waiting, and the built-in storyteller can speak at once.
LONGEST_WAIT = 20.0

_PASSING: set[Cause] = {"unreachable", "busy", "server error", "cut off"}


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
