"""What has been learnt about one model at one endpoint, kept from one client and one run to the next."""

import hashlib
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from engine.refusal import Refusal
from engine.values import Value
from narrator.base.files import write_whole
from narrator.base.settings import Endpoint, habits_folder

# Servers are upgraded, and a name comes to stand for another model.
KEPT_SECONDS = 30 * 24 * 3600
_MAX_BYTES = 10_000

Quirk = Literal[
    "max_completion_tokens",
    "no temperature",
    "no stream",
    "no stream_options",
    "no system",
    "no bounds",
    "no strict",
    "no json_schema",
    "no json_object",
    "no chat_template_kwargs",
    "room within context",
]
# How thinking is kept down, in the order tried. The last is for a model that takes no instruction about it.
Effort = Literal["unasked", "none", "switched off", "low", "its own"]


class Slump(Value):
    """Requests in a row that brought only thinking, when nothing was left to try."""

    count: int
    latest: float
    settings: tuple[int, float]  # The context and the timeout. Changing either is worth another try.


class Habits(Value):
    quirks: frozenset[Quirk] = frozenset()
    effort: Effort = "unasked"
    room: Annotated[int, msgspec.Meta(ge=0, le=100_000)] = 0  # Tokens for thinking, on top of the reply's.
    # Whether a reply begins with the story, or with thinking that only a closing marker gives away.
    opening: Literal["unknown", "story", "thinking"] = "unknown"
    stumped: bool = False  # The last reply was a stump, with no sign of why.
    slumps: dict[str, Slump] = {}  # For prose and for JSON, as one can fail while the other works.
    since: float = 0

    def adding(self, quirk: Quirk) -> "Habits":
        return self.but(quirks=self.quirks | {quirk})


_lock = threading.Lock()
_unwritten: dict[Path, Habits] = {}


class Notebook:
    """It is only a cache: a file that cannot be read or written costs a few requests, and never a turn."""

    def __init__(self, endpoint: Endpoint) -> None:
        # A digest, because some gateways have a secret in their address.
        name = hashlib.sha256(f"{endpoint.base_url}\n{endpoint.model}".encode()).hexdigest()[:24]
        self._path = habits_folder() / f"{name}.json"

    def read(self) -> Habits:
        if self._path in _unwritten:
            return _unwritten[self._path]
        with suppress(OSError, ValueError, msgspec.DecodeError), self._path.open("rb") as file:
            habits = msgspec.json.decode(file.read(_MAX_BYTES), type=Habits)
            if abs(time.time() - habits.since) < KEPT_SECONDS:
                return habits
        return Habits()

    def amend(self, before: Habits, after: Habits) -> None:
        """Note only what changed, so that what others have learnt meanwhile stays."""
        if before == after:
            return
        fields = msgspec.structs.asdict(after)
        changes = {name: value for name, value in fields.items() if value != getattr(before, name)}
        with _lock:
            now = self.read()
            changes["quirks"] = (now.quirks - before.quirks) | after.quirks
            self._write(now.but(**changes, since=now.since or time.time()))

    def forget(self) -> None:
        with _lock:
            if self.read() != Habits():
                self._write(Habits())

    def _write(self, habits: Habits) -> None:
        try:
            self._path.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # The config file may go here.
            self._path.parent.mkdir(mode=0o700, exist_ok=True)
            write_whole(self._path, [msgspec.json.encode(habits).decode()])
        except (OSError, Refusal):
            _unwritten[self._path] = habits
        else:
            _unwritten.pop(self._path, None)
