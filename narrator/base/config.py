"""Choosing the endpoint: a flag, then a variable, then the config file, which is kept private to its owner."""

import os
from contextlib import suppress
from typing import Any, Self

import tomli_w
from pydantic import BaseModel, Field, ValidationError, field_validator, model_validator

from engine.refusal import Refusal
from narrator.base.files import read_toml, write_whole
from narrator.base.providers import checked_url, provider_at, same_address
from narrator.base.settings import DEFAULT_CONTEXT, DEFAULT_TIMEOUT, Endpoint, Style, config_path, is_small
from narrator.base.slips import first_slip
from narrator.base.text import clean, excerpt, listing
from narrator.base.typed import validated


class Profile(BaseModel, extra="forbid", str_strip_whitespace=True, hide_input_in_errors=True, defer_build=True):
    base_url: str | None = None
    model: str | None = None
    api_key: str | None = Field(default=None, repr=False)
    context: int | None = Field(default=None, ge=512, le=10_000_000)
    style: Style | None = None
    timeout: float | None = Field(default=None, gt=0, le=3_600)

    @model_validator(mode="before")
    @classmethod
    def _any_case(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        folded = {name.strip().casefold().replace("-", "_"): value for name, value in fields.items()}
        if len(folded) < len(fields):
            raise ValueError("a field is given twice in different spellings. Keep one")
        if isinstance(folded.get("timeout"), bool):
            raise ValueError("timeout must be a number of seconds")
        if isinstance(folded.get("style"), str):
            folded["style"] = folded["style"].strip().casefold()
        return folded

    @field_validator("base_url")
    @classmethod
    def _usable_url(cls, text: str | None) -> str | None:
        try:
            return checked_url(text) if text else None
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None


class Config(Profile):
    """The top level is itself a profile, for people who write the file by hand and have one endpoint."""

    profile: str | None = None
    profiles: dict[str, Profile] = {}

    @model_validator(mode="after")
    def _unambiguous(self) -> Self:
        if self.profiles and self.model_fields_set & set(Profile.model_fields):
            raise ValueError("some settings stand outside the profiles. Move them under a [profiles.NAME] heading")
        if len(set(map(_folded, self.profiles))) < len(self.profiles):
            raise ValueError("two profiles have the same name. Rename one")
        if any(each.api_key and not each.base_url for each in self.endpoints()):
            raise ValueError("api_key needs a base_url beside it, as the one address to which it is sent")
        return self

    def endpoints(self) -> list[Profile]:
        return list(self.profiles.values()) or [self]

    def find(self, name: str) -> str | None:
        return next((known for known in self.profiles if _folded(known) == _folded(name)), None)

    def named(self, name: str) -> Profile:
        if (known := self.find(name)) is None:
            choices = f"Choose {listing(map(clean, self.profiles), 'or')}, or run" if self.profiles else "Run"
            raise Refusal(f"{config_path()} has no profile called {excerpt(name)}. {choices} narrator setup.")
        return self.profiles[known]

    def default(self) -> Profile:
        return self.named(self.profile) if self.profile else self.endpoints()[0]


def _folded(name: str) -> str:
    return clean(name).casefold()


def read_config() -> Config:
    path = config_path()
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises in a folder that cannot be read.
        return Config()
    config = validated(path, read_toml(path), Config)
    if any(profile.api_key for profile in config.endpoints()):
        # An editor leaves a new file readable by everyone. One on a read-only mount must still work.
        with suppress(OSError):
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)
    return config


def save_profile(name: str, profile: Profile) -> None:
    """Add or replace a profile and make it the default."""
    config = read_config()
    name = config.find(name) or name
    profiles = {known: each.model_dump(exclude_none=True) for known, each in config.profiles.items()}
    if unnamed := config.model_dump(include=set(Profile.model_fields), exclude_none=True):
        profiles["previous" if name.casefold() == "default" else "default"] = unnamed
    profiles[name] = profile.model_dump(exclude_none=True)
    path = config_path().resolve()
    with suppress(OSError):  # The write fails next, and says why.
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    text = tomli_w.dumps({"profile": name, "profiles": profiles})
    write_whole(path, [text], mode=0o600, advice="Set NARRATOR_CONFIG to another file.")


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
        slip = first_slip(error)
        raise Refusal(f"NARRATOR_{str(slip.place[0]).upper()}: {slip.cause}. Correct or unset the variable.") from None


def profile_names() -> list[str]:
    return list(read_config().profiles)
