"""narrator doctor: what is wrong with the endpoint, in plain words."""

import click


@click.command()
@click.option("--base-url", metavar="URL", help="Check this endpoint instead of the saved one.")
@click.option("--model", metavar="NAME", help="Check this model instead of the saved one.")
@click.option("--profile", metavar="NAME", help="Check this saved profile.")
def doctor(base_url: str | None, model: str | None, profile: str | None) -> None:
    """Check the model endpoint and say what is wrong."""
    from engine.refusal import Refusal
    from narrator.config import config_path
    from narrator.endpoint.checkup import LEAST_CONTEXT, catalogue, small_context, try_model
    from narrator.endpoint.reply import EndpointError
    from narrator.endpoint.survey import listed_name, recommended_style
    from narrator.settings import load_endpoint, sessions_folder
    from narrator.text import counted

    _report("Config", f"{config_path()}")
    _report("Sessions", f"{sessions_folder()}")
    endpoint = load_endpoint(base_url, model, profile=profile)
    if endpoint is None:
        click.echo("No model is set up, so the built-in storyteller narrates. To add one, run narrator setup.")
        return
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

    has = trial.survey.context
    _report("Context", f"set to {endpoint.context:,} tokens; the server " + (f"has {has:,}" if has else "does not say"))
    if has and has < max(endpoint.context, LEAST_CONTEXT):
        raise Refusal(small_context(has, max(endpoint.context, LEAST_CONTEXT)))
    if endpoint.context < LEAST_CONTEXT:
        raise Refusal(f"The context is too small. Set context in the config file to {LEAST_CONTEXT} or more.")
    style, reason = recommended_style(endpoint.base_url, trial.survey.billions)
    _report("Style", endpoint.style + ("" if style == endpoint.style else f"; {style} may suit better: {reason}"))
    click.echo("The endpoint works.")


def _report(subject: str, finding: str) -> None:
    click.echo(f"{subject:<9} {finding}")
