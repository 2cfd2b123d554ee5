"""The prep command."""

from pathlib import Path
from typing import Any

import click

from narrator.cli import options
from narrator.games import TITLES

# Short enough to type back in from paper.
SEEDS = 1_000_000


@click.command()
@options.game_argument
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="A file; else standard output.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["md", "html"], case_sensitive=False),
    help="By default html for a file named so, and otherwise md.",
)
@options.seed_option
@options.rules_options
@click.option("--quick", is_flag=True, hidden=True)
def prep(game: str, output: Path | None, form: str | None, **flags: Any) -> None:
    """Write a GM's one-page sheet for the job or mission that `play` gives with the same seed."""
    from narrator.export.files import check_not_a_save, deliver
    from narrator.improv.prep import as_html, as_markdown, prepare

    if output:
        check_not_a_save(output)
    setup = options.setup_from(flags, quick=True)
    seed = options.new_seed() % SEEDS if flags["seed"] is None else flags["seed"]
    usual = {"crew": 1, "difficulty": "standard", "rules": "house"}
    chosen = flags | {"crew": setup.crew or len(setup.sheets)}
    changed = "".join(f" --{name} {chosen[name]}" for name in usual if chosen[name] != usual[name])
    form = form or ("html" if output and output.suffix.lower() in (".html", ".htm") else "md")
    write = as_html if form == "html" else as_markdown
    text = write(prepare(game, setup, seed), TITLES[game], f"narrator play {game} --seed {seed}{changed}")
    deliver(text, output)
