"""The steps of narrator setup. Each asks only for what the flags left open."""

import re
import sys
from dataclasses import replace
from urllib.parse import urlsplit

import click

from engine.refusal import Refusal
from engine.values import Value
from narrator.base import providers
from narrator.base.config import Config, Profile, provider_key, read_config, save_profile, variables
from narrator.base.providers import RESOURCE, checked_url, is_loopback, same_address
from narrator.base.settings import DEFAULT_CONTEXT, DEFAULT_TIMEOUT, Endpoint, Style, config_path
from narrator.base.text import clean, counted, excerpt, listing
from narrator.llm.checkup import LEAST_CONTEXT, LISTING_SECONDS, Trial, catalogue, small_context, try_model
from narrator.llm.client import Client
from narrator.llm.habits import Notebook
from narrator.llm.reply import EndpointError
from narrator.llm.survey import recommended_style

MAX_LISTED = 30
SEARCH_SECONDS = 2.0


class Options(Value):
    preset: str | None
    base_url: str | None
    model: str | None
    name: str | None
    style: Style | None
    context: int | None
    key_stdin: bool
    find: bool
    only_list: bool
    use: str | None


def choose_endpoint(options: Options) -> None:
    config = read_config()
    given = preset_url(options.preset) if options.preset else options.base_url and checked_url(options.base_url)
    if options.use:
        save_profile(options.use, config.named(options.use))
        _announce(clean(options.use))
    elif options.only_list and options.find:
        find_servers()
    elif options.only_list and not given:
        show_presets()
        if config.profiles:
            click.echo(f"Saved profiles: {listing(map(clean, config.profiles))}.")
    else:
        try:
            _set_up(options, config, given or ask_server(options.find), asking=not (given and options.model))
        except EndpointError as error:
            raise Refusal(f"{error} Nothing was saved.") from None


def _set_up(options: Options, config: Config, url: str, *, asking: bool) -> None:
    before = _saved_for(config, url)
    typed = sys.stdin.readline(10_000).strip() if options.key_stdin else None
    key = typed or variables().api_key or before.api_key or provider_key(url)
    timeout = variables().timeout or before.timeout or DEFAULT_TIMEOUT
    first = Endpoint(url, (options.model or "").strip(), key, timeout=timeout)
    if options.only_list:
        click.echo("\n".join(_models(first)) or "The endpoint lists no models.")
        return
    endpoint, trial = _tried(first, asking)
    if endpoint.api_key != first.api_key:
        typed = endpoint.api_key

    has = trial.survey.context
    context = options.context or max(LEAST_CONTEXT, min(has or DEFAULT_CONTEXT, DEFAULT_CONTEXT))
    if has and has < context:
        raise EndpointError("context too small", small_context(has, context))
    style = options.style or _style(url, trial.survey.billions, asking)
    name = clean(options.name or "") or _name(config, url, asking)
    # Only a key typed into setup is written down. One in a variable stays there.
    key = typed or before.api_key
    save_profile(
        name,
        Profile(base_url=url, model=endpoint.model, api_key=key, context=context, style=style, timeout=before.timeout),
    )
    _announce(name)


def _saved_for(config: Config, url: str) -> Profile:
    """The profile that already knows this server, for preference one with its key."""
    own = [each for each in config.endpoints() if each.base_url and same_address(each.base_url, url)]
    return max(own, key=lambda each: bool(each.api_key), default=Profile())


def _tried(endpoint: Endpoint, asking: bool) -> tuple[Endpoint, Trial]:
    """The endpoint with a model and a key that have answered a test line."""
    provider = providers.provider_at(endpoint.base_url)
    if asking and provider and not provider.local and not endpoint.api_key:
        endpoint = _with_typed_key(endpoint)
    models = catalogue(endpoint)
    # A key that may not list models can still be good for chat, so only the test line rejects one.
    if asking and models is None and not endpoint.api_key and _wants_key(endpoint):
        endpoint = _with_typed_key(endpoint)
        models = catalogue(endpoint)
    endpoint = replace(endpoint, model=endpoint.model or _ask_model(list(models or {}), models is not None))
    click.echo(f"Sending a test line to {endpoint.model}. A model that has to load may take a minute.")
    # The server or the model behind the name may have changed.
    Notebook(endpoint).forget()
    try:
        trial = try_model(endpoint, models)
    except EndpointError as error:
        # Some servers list their models to anyone, and want the key only now.
        if not (asking and error.cause == "bad key"):
            raise
        endpoint = _with_typed_key(endpoint)
        trial = try_model(endpoint, models)
    click.echo(f'It answered in {trial.seconds:.1f} s: "{trial.text}"')
    for remark in trial.remarks:
        click.echo(remark)
    return endpoint, trial


def _models(endpoint: Endpoint) -> list[str]:
    with Client(replace(endpoint, timeout=min(endpoint.timeout, LISTING_SECONDS))) as client:
        return client.models()


def _wants_key(endpoint: Endpoint) -> bool:
    try:
        _models(endpoint)
    except EndpointError as error:
        return error.cause == "bad key"
    return False


def _with_typed_key(endpoint: Endpoint) -> Endpoint:
    click.echo("The endpoint did not accept the key." if endpoint.api_key else "The endpoint wants a key.")
    return replace(endpoint, api_key=ask("API key (it is saved in your private config file)", hidden=True))


def _ask_model(names: list[str], listed: bool) -> str:
    if listed and not names:
        raise Refusal("The endpoint has no models yet. Download or load one, then run narrator setup again.")
    if not names:
        return ask("The endpoint gave no list of models. Model")
    names = sorted(names, key=str.casefold)
    shown = names
    while True:
        for number, name in enumerate(shown[:MAX_LISTED], 1):
            click.echo(f"{number:>3}  {name}")
        if len(shown) > MAX_LISTED:
            click.echo(f"     and {len(shown) - MAX_LISTED} more. Type part of a name to search.")
        answer = ask("Model", "1" if len(shown) == 1 else None)
        if chosen := pick(answer, shown[:MAX_LISTED]) or (answer in names and answer):
            return chosen
        matches = [name for name in names if answer.casefold() in name.casefold()]
        if not matches and not answer.isdecimal():
            return answer  # A list can be incomplete, and the test line will tell.
        shown = matches or shown


def _style(url: str, billions: float | None, asking: bool) -> Style:
    style, reason = recommended_style(url, billions)
    click.echo(f"The {style} style is recommended, because {reason}.")
    if asking:
        click.echo("With anchored the game states each outcome and the model adds to it; with free the model tells it.")
        while (answer := ask("Style (anchored or free)", style).casefold()) not in ("anchored", "free"):
            click.echo("Type anchored or free.")
        return "free" if answer == "free" else "anchored"
    return style


def _name(config: Config, url: str, asking: bool) -> str:
    provider = providers.provider_at(url)
    stem = provider.name if provider else "local" if is_loopback(url) else urlsplit(url).hostname or "remote"
    name, number = stem, 1
    # A name that the user did not choose must not replace another endpoint's profile, and its key with it.
    while config.find(name) and not same_address(config.named(name).base_url or "", url):
        number += 1
        name = f"{stem}-{number}"
    return clean(ask("Name for this profile", name)) or name if asking else name


def _announce(name: str) -> None:
    click.echo(f"Saved {name} as the default profile in {config_path()}.")
    saved = read_config().default().model_dump(exclude_none=True)
    if overriding := [
        f"NARRATOR_{each.upper()}" for each in variables().model_dump(exclude_none=True) if each in saved
    ]:
        click.echo(f"It is overridden until you unset {listing(overriding)}.")


def ask(question: str, default: str | None = None, *, hidden: bool = False) -> str:
    terminal = sys.stdin.isatty()
    if hidden and not terminal:
        # click would read from the terminal behind the pipe, or warn that there is none.
        click.echo(f"{question}:")
        return sys.stdin.readline(10_000).strip()
    try:
        return str(click.prompt(question, default=default, hide_input=hidden)).strip()
    except click.Abort:
        if terminal:
            raise
        raise Refusal("The answers ran out, so nothing was saved. Give --base-url and --model instead.") from None


def pick(answer: str, names: list[str]) -> str | None:
    """The name that was chosen by its number or typed out."""
    choices = {str(number): name for number, name in enumerate(names, 1)} | {name.casefold(): name for name in names}
    return choices.get(answer.strip().casefold())


def show_presets() -> None:
    for number, provider in enumerate(providers.PROVIDERS, 1):
        click.echo(f"{number:>3}  {provider.name:<15}{provider.base_url}")


def preset_url(name: str) -> str:
    urls = {provider.name: provider.base_url for provider in providers.PROVIDERS}
    if (known := pick(name, list(urls))) is None:
        raise Refusal(f"There is no preset called {excerpt(name)}. See them with narrator setup --list.")
    if RESOURCE in urls[known]:
        raise Refusal(f"That address differs for each customer. Give --base-url {urls[known]} with your resource.")
    return urls[known]


def ask_server(find: bool) -> str:
    if find:
        return _ask_among_found()
    show_presets()
    urls = {provider.name: provider.base_url for provider in providers.PROVIDERS}
    while True:
        answer = ask('A number, a base URL, or "find" to look on this computer')
        if answer.casefold() == "find":
            return _ask_among_found()
        if known := pick(answer, list(urls)):
            return _with_resource(urls[known])
        try:
            return checked_url(answer)
        except Refusal as refusal:
            click.echo(f"That is not in the list. {refusal}")


def find_servers() -> list[str]:
    """List the local presets that answer. No key is sent, since anything may be listening on such a port."""
    found: list[str] = []
    for provider in (provider for provider in providers.PROVIDERS if provider.local):
        try:
            with Client(Endpoint(provider.base_url, "", timeout=SEARCH_SECONDS)) as client:
                state = counted(len(client.models()), "model")
        except EndpointError as error:
            if error.cause != "bad key":
                continue
            state = "wants a key"
        found.append(provider.base_url)
        click.echo(f"{len(found):>3}  {provider.name:<15}{provider.base_url} ({state})")
    if not found:
        raise Refusal("No model server answers on the usual ports. Start one, or give its address with --base-url.")
    return found


def _ask_among_found() -> str:
    found = find_servers()
    while not (url := pick(ask("Server", "1"), found)):
        click.echo("Type one of the numbers above.")
    return url


def _with_resource(url: str) -> str:
    if RESOURCE not in url:
        return url
    while not re.fullmatch(r"[A-Za-z0-9-]{1,63}", resource := ask("The name of your resource")):
        click.echo("Type only the first part of the host name: letters, digits and hyphens.")
    return url.replace(RESOURCE, resource)
