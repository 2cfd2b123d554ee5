"""narrator setup: the command line of the endpoint chooser."""

from typing import Any

import click


@click.command()
@click.option("--preset", metavar="NAME", help="A known provider or local server; see --list.")
@click.option("--base-url", metavar="URL", help="Any OpenAI-compatible endpoint.")
@click.option("--model", metavar="NAME", help="With an endpoint and a model given, nothing is asked.")
@click.option("--name", metavar="NAME", help="The profile's name. One of the same name is replaced.")
@click.option("--style", type=click.Choice(["anchored", "free"]), help="Instead of the recommended style.")
@click.option("--context", type=click.IntRange(2048, 10_000_000), metavar="N", help="Tokens that a request may fill.")
@click.option("--key-stdin", is_flag=True, help="Read an API key from standard input and save it.")
@click.option("--find", is_flag=True, help="Look for servers on this computer's usual ports.")
@click.option("--list", "only_list", is_flag=True, help="Only list the presets, or the endpoint's models.")
@click.option("--use", metavar="PROFILE", help="Only make a saved profile the default.")
def setup(**options: Any) -> None:
    """Choose a model endpoint, test it and save it as a profile."""
    if sum(map(bool, (options["preset"], options["base_url"], options["find"], options["use"]))) > 1:
        raise click.UsageError("Give only one of --preset, --base-url, --find and --use.")
    if options["key_stdin"] and not (options["preset"] or options["base_url"]):
        raise click.UsageError("Say whose key it is, with --preset or --base-url.")
    if options["use"] and sum(map(bool, options.values())) > 1:
        raise click.UsageError("--use takes no other option.")

    from narrator.cli.choose_endpoint import Options, choose_endpoint

    choose_endpoint(Options(**options))
