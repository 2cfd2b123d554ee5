"""Opening the table in a browser."""

from itertools import chain
from typing import Any

import click

from narrator.front.cli import options

DEFAULT_PORT = 8737


@click.command()
@click.argument("name", required=False)
@click.option("--host", default="127.0.0.1", show_default=True, metavar="HOST", help="0.0.0.0 lets your network in.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=f"{DEFAULT_PORT}; 0 picks a free one.",
)
@click.option("--no-open", is_flag=True, help="Print the links, and open no browser.")
@options.seed_option
@options.story_options
@options.endpoint_options
def serve(name: str | None, host: str, port: int, no_open: bool, **flags: Any) -> None:
    """Play in a browser, alone or with a link for each seat."""
    from narrator.front.launch import endpoint_from
    from narrator.front.web import lobby, server

    premise, scenario = flags["premise"], flags["scenario"]
    if [name, premise, scenario].count(None) < 2:
        raise click.UsageError("A session's name, --premise and --scenario each say what to play. Use one of them.")
    if premise is not None:
        lobby.check_premise(premise)
    seeds = chain([] if flags["seed"] is None else [flags["seed"]], iter(options.new_seed, None))
    defaults = lobby.Defaults(endpoint_from(flags), seeds, premise or "", scenario and lobby.given(scenario))
    server.run(name, host, port, defaults, browse=not no_open)
