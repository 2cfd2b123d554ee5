"""An endpoint as it is used, and where the settings and saves are kept."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import platformdirs

from engine.refusal import Refusal
from narrator.base.files import path_variable
from narrator.base.providers import checked_url

DEFAULT_CONTEXT = 4096
DEFAULT_TIMEOUT = 300.0
CAPABLE_BILLIONS = 7.0
_SIZE = re.compile(r"(?<![\d.])(?:(\d{1,2})x)?(\d{1,4}(?:\.\d+)?)([bm])(?![a-z\d])", re.IGNORECASE)
Style = Literal["anchored", "free"]


@dataclass(frozen=True)
class Endpoint:
    base_url: str
    model: str
    api_key: str | None = field(default=None, repr=False)
    context: int = DEFAULT_CONTEXT
    style: Style = "anchored"
    timeout: float = DEFAULT_TIMEOUT  # Seconds for one whole reply, with its retries and the loading of the model.

    def __post_init__(self) -> None:
        key = (self.api_key or "").strip()
        # Checked here because HTTP libraries quote a header that they cannot send.
        if not (key.isascii() and key.isprintable()):
            raise Refusal("The API key has a line break or a non-ASCII character in it. Copy it again.")
        if not self.model.isprintable() or len(self.model) > 500:
            raise Refusal("The model's name is too long or has a hidden character in it. Type it again.")
        object.__setattr__(self, "api_key", key or None)
        object.__setattr__(self, "base_url", checked_url(self.base_url))

    @property
    def is_capable(self) -> bool:
        """Whether it can be the GM, and not only add colour."""
        return self.style == "free" and not is_small(self.model)


def config_folder() -> Path:
    return config_path().parent


def habits_folder() -> Path:
    # A config file of one's own keeps all that belongs to it beside it.
    if chosen := path_variable("NARRATOR_CONFIG"):
        return chosen.parent / "model-habits"
    return platformdirs.user_cache_path("narrator", appauthor=False) / "model-habits"


def meaning_folder() -> Path:
    # Not in the cache: the files being there is what turns the model on.
    chosen = path_variable("NARRATOR_CONFIG")
    return (chosen.parent if chosen else platformdirs.user_data_path("narrator", appauthor=False)) / "meaning-model"


def sessions_folder() -> Path:
    if chosen := path_variable("NARRATOR_SESSIONS"):
        return chosen
    if Path("sessions").is_dir():
        return Path("sessions").absolute()
    return platformdirs.user_data_path("narrator", appauthor=False) / "sessions"


def billions_in(name: str) -> float | None:
    """The size in a name such as qwen3:8b, SmolLM2-360M or mixtral-8x7b."""
    sizes = [
        int(experts or 1) * float(number) / (1000 if unit in "mM" else 1)
        for experts, number, unit in _SIZE.findall(name)
    ]
    # The largest, because a name may also give the active parameters (A3B) or a context length (1M).
    return max(sizes) if sizes and max(sizes) >= 0.05 else None


def is_small(name: str) -> bool:
    return (billions_in(name) or CAPABLE_BILLIONS) < CAPABLE_BILLIONS


def config_path() -> Path:
    return (
        path_variable("NARRATOR_CONFIG") or platformdirs.user_config_path("narrator", appauthor=False) / "config.toml"
    )


def is_configured() -> bool:
    """Whether anything could name an endpoint. Finding out for sure is slow."""
    named = {name for name in os.environ if name.startswith("NARRATOR_")}
    folders = {"NARRATOR_SESSIONS", "NARRATOR_CONFIG", "NARRATOR_PROMPTS"}
    return bool(named - folders) or os.path.exists(config_path())  # noqa: PTH110 - Path.exists can raise.
