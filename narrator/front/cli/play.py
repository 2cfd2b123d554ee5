"""Starting and resuming a game."""

from typing import Any

import click

from narrator.front.cli import options


@click.command()
@options.game_argument
@click.option("--name", help="What to call the session. A name in use is refused.")
@options.seed_option
@click.option("--quick", is_flag=True, help="A ready-made character and no questions.")
@options.rules_options
@options.story_options
@options.gm_option
@click.option("--case", is_flag=True, help="With --gm human, run a Lacuna case and see its truth.")
@click.option("--companions", is_flag=True, help="You play the first character, and bots play the others.")
@click.option("--physical", is_flag=True, help="The table draws and rolls, and types what lies face up.")
@options.voice_options
@options.script_options
@options.endpoint_options
@options.output_options
def play(game: str, **flags: Any) -> None:
    """Start a new session."""
    from engine.chance import Position
    from narrator.front.launch import Launch, Wishes

    setup = options.setup_from(flags, quick=flags["quick"])
    if flags["case"] and (game, flags["gm"]) != ("lacuna", "human"):
        raise click.UsageError("--case goes with lacuna and --gm human. The engine always runs a case.")
    setup = setup._replace(scenario=options.scenario_file(game, flags), case=flags["case"])
    seed = options.new_seed() if flags["seed"] is None else flags["seed"]
    script = Position(deck=flags["deck"] or (), dice=flags["dice"] or ())
    if flags["companions"] and (flags["physical"] or max(setup.crew or 0, len(setup.sheets)) < 2):
        raise click.UsageError("--companions needs two or more characters (--crew N or sheets), and no --physical.")
    wishes = Wishes(seed, flags["name"], script, options.voice_from(flags), flags["companions"], flags["premise"])
    Launch.from_flags(flags).start(game, setup, wishes)


@click.command()
@click.argument("name", required=False)
@options.script_options
@options.endpoint_options
@options.output_options
def resume(name: str | None, **flags: Any) -> None:
    """Continue a session: the latest, if none is named."""
    from narrator.front.launch import Launch

    Launch.from_flags(flags).resume(name, {key: flags[key] for key in ("deck", "dice") if flags[key] is not None})


def welcome() -> None:
    from narrator.front.launch import Launch

    Launch.from_flags({}).welcome(options.new_seed())
