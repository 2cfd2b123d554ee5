"""The first question of narrator setup: which server."""

import re
import sys

import click

from engine.refusal import Refusal
from narrator.base import providers
from narrator.base.providers import RESOURCE, checked_url
from narrator.base.settings import Endpoint
from narrator.base.text import counted, excerpt
from narrator.llm.client import Client
from narrator.llm.reply import EndpointError

SEARCH_SECONDS = 2.0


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
