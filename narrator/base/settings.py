"""Which endpoint and folders to use: a flag, then a variable, then the config file."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
from pydantic import ValidationError

from engine.refusal import Refusal
from narrator.base.config import Profile, Style, config_path, read_config
from narrator.base.files import path_variable
from narrator.base.providers import checked_url, provider_at, same_address

DEFAULT_CONTEXT = 4096
DEFAULT_TIMEOUT = 300.0
CAPABLE_BILLIONS = 7.0
_SIZE = re.compile(r"(?<![\d.])(?:(\d{1,2})x)?(\d{1,4}(?:\.\d+)?)([bm])(?![a-z\d])", re.IGNORECASE)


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


def load_endpoint(
    base_url: str | None = None, model: str | None = None, *, offline: bool = False, profile: str | None = None
) -> Endpoint | None:
    """The endpoint the user chose, or None for the built-in storyteller. A named profile outranks the variables."""
    if offline:
        return None
    config = read_config()
    environment = variables()
    if profile is None:
        saved = config.default()
    else:
        saved = config.named(profile)
        # NARRATOR_API_KEY was set for the usual endpoint, so it must not follow a switch to another.
        usual = environment.base_url or config.default().base_url
        stays = usual and saved.base_url and same_address(usual, saved.base_url)
        environment = Profile(api_key=environment.api_key if stays else None)

    base_url = base_url or environment.base_url or saved.base_url
    model = (model or "").strip() or environment.model or saved.model
    if not base_url and not model:
        return None
    if not base_url:
        raise Refusal("A model is named but no endpoint. Add --base-url URL, or run narrator setup.")
    base_url = checked_url(base_url)
    if not model:
        raise Refusal("An endpoint is named but no model. Add --model NAME, or run narrator setup.")

    # What a profile says about its own server, the key above all, does not hold for another.
    own = saved if saved.base_url and same_address(saved.base_url, base_url) else Profile()
    tuning = own if saved.base_url else saved
    return Endpoint(
        base_url,
        model,
        api_key=environment.api_key or own.api_key or provider_key(base_url),
        context=environment.context or tuning.context or DEFAULT_CONTEXT,
        style=environment.style
        or (tuning.style if tuning.model in (None, model) else None)
        or ("anchored" if is_small(model) else "free"),
        timeout=environment.timeout or tuning.timeout or DEFAULT_TIMEOUT,
    )


def provider_key(base_url: str) -> str | None:
    """The key in a provider's own variable, if this is that provider's address."""
    provider = provider_at(base_url)
    return os.environ.get(provider.key_variable) if provider and provider.key_variable else None


def variables() -> Profile:
    """The settings given as NARRATOR_BASE_URL and the like."""
    values = {name: os.environ.get(f"NARRATOR_{name.upper()}", "").strip() for name in Profile.model_fields}
    try:
        return Profile.model_validate({name: value for name, value in values.items() if value})
    except ValidationError as error:
        slip = error.errors()[0]
        cause = slip["msg"].removeprefix("Value error, ").rstrip(".")
        raise Refusal(f"NARRATOR_{str(slip['loc'][0]).upper()}: {cause}. Correct or unset the variable.") from None


def profile_names() -> list[str]:
    return list(read_config().profiles)


def config_folder() -> Path:
    return config_path().parent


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
