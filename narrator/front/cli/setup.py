"""The setup and doctor commands: choosing an endpoint, and checking it."""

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
@click.option(
    "--meaning/--no-meaning", default=None, help="Only fetch, or delete, the model that matches home-made aspects."
)
def setup(meaning: bool | None, **options: Any) -> None:
    """Choose a model endpoint, test it and save it as a profile."""
    if meaning is not None:
        if any(options.values()):
            raise click.UsageError("--meaning and --no-meaning take no other option.")
        _set_meaning(meaning)
        return
    if sum(map(bool, (options["preset"], options["base_url"], options["find"], options["use"]))) > 1:
        raise click.UsageError("Give only one of --preset, --base-url, --find and --use.")
    if options["key_stdin"] and not (options["preset"] or options["base_url"]):
        raise click.UsageError("Say whose key it is, with --preset or --base-url.")
    if options["use"] and sum(map(bool, options.values())) > 1:
        raise click.UsageError("--use takes no other option.")

    from narrator.front.cli.choose_endpoint import Options, choose_endpoint

    choose_endpoint(Options(**options))


@click.command()
@click.option("--base-url", metavar="URL", help="Check this endpoint instead of the saved one.")
@click.option("--model", metavar="NAME", help="Check this model instead of the saved one.")
@click.option("--profile", metavar="NAME", help="Check this saved profile.")
def doctor(base_url: str | None, model: str | None, profile: str | None) -> None:
    """Check the model endpoint and say what is wrong."""
    from engine.refusal import Refusal
    from narrator.base.config import load_endpoint
    from narrator.base.settings import config_path, habits_folder, sessions_folder
    from narrator.base.text import counted
    from narrator.llm.checkup import LEAST_CONTEXT, catalogue, small_context, try_model
    from narrator.llm.reply import EndpointError
    from narrator.llm.survey import listed_name, recommended_style

    _report("Config", f"{config_path()}")
    _report("Sessions", f"{sessions_folder()}")
    _report("Meaning", _meaning_state())
    endpoint = load_endpoint(base_url, model, profile=profile)
    if endpoint is None:
        click.echo("No model is set up, so the built-in storyteller narrates. To add one, run narrator setup.")
        return
    _report("Habits", f"{habits_folder()}")
    _report("Endpoint", f"{endpoint.base_url}, {'with' if endpoint.api_key else 'without'} a key")
    try:
        models = catalogue(endpoint)
        if models is None:
            _report("Model", f"{endpoint.model} (the endpoint gave no list of models)")
        else:
            listed = "in" if listed_name(endpoint.model, list(models)) else "not in"
            _report("Model", f"{endpoint.model}, {listed} the endpoint's list of {counted(len(models), 'model')}")
        trial = try_model(endpoint, models)
    except EndpointError as error:
        raise Refusal(str(error)) from None
    _report("Reply", f'"{trial.text}" in {trial.seconds:.1f} s')
    for remark in trial.remarks:
        _report("Note", remark)

    has = trial.survey.context
    _report("Context", f"set to {endpoint.context:,} tokens; the server " + (f"has {has:,}" if has else "does not say"))
    if has and has < max(endpoint.context, LEAST_CONTEXT):
        raise Refusal(small_context(has, max(endpoint.context, LEAST_CONTEXT)))
    if endpoint.context < LEAST_CONTEXT:
        raise Refusal(f"The context is too small. Set context in the config file to {LEAST_CONTEXT} or more.")
    style, reason = recommended_style(endpoint.base_url, trial.survey.billions)
    _report("Style", endpoint.style + ("" if style == endpoint.style else f"; {style} may suit better: {reason}"))
    click.echo("The endpoint works.")


def _set_meaning(wanted: bool) -> None:
    from narrator.base import meaning
    from narrator.base.settings import meaning_folder

    if wanted:
        meaning.fetch()
        click.echo(f"Saved {meaning.MODEL} in {meaning_folder()}. Home-made aspects are now matched by meaning too.")
    else:
        meaning.remove()
        click.echo("Aspects are matched by word lists alone.")


def _meaning_state() -> str:
    from engine.refusal import Refusal
    from narrator.base import meaning
    from narrator.base.settings import meaning_folder

    if not meaning.is_on():
        return "off; narrator setup --meaning fetches a small model that matches home-made aspects"
    try:
        meaning.load(meaning_folder())
    except Refusal as refusal:
        return f"not in use. {refusal}"
    return f"in use: {meaning.MODEL}, from {meaning_folder()}"


def _report(subject: str, finding: str) -> None:
    click.echo(f"{subject:<9} {finding}")
