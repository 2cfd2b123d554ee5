"""The commands for a GM at a table: improv and prep."""

import shlex
import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from engine.refusal import Refusal
from narrator.front.cli import options
from narrator.games.catalogue import GAMES, TITLES

MAX_COUNT = 20
# Short enough to type back in from paper.
SEEDS = 1_000_000
_FORMS = {".html": "html", ".htm": "html", ".toml": "toml"}


@click.command()
@click.argument("words", nargs=-1, metavar=f"[{'|'.join(TITLES)}] [KIND] [TEXT]")
@click.option("--card", metavar="CARD", help="The card or suit to fit, as in 7H or spades.")
@click.option("--count", type=click.IntRange(1, MAX_COUNT), metavar="N", help="How many options; usually 3.")
@options.seed_option
@options.endpoint_options
@options.output_options
def improv(words: tuple[str, ...], card: str | None, count: int | None, **flags: Any) -> None:
    """Give a GM at a table something to say.

    With no KIND it keeps asking. TEXT says what is going on, as in:

    \b
      narrator improv heist cost "picking the vault lock"

    \b
    Kinds: job obstacle cost fail surprise consequence npc
    Lacuna adds: zone control trauma clue static
    """
    from narrator.base.config import load_endpoint
    from narrator.front.console import Console
    from narrator.front.improv_loop import ImprovLoop
    from narrator.front.own_tables import warn_of_broken
    from narrator.kit.parsing import nearest
    from narrator.story.improv.offer import find_kind, game_with, read_ask

    rest = list(words)
    game = rest.pop(0).lower() if rest and rest[0].lower() in TITLES else None
    if not game and rest and (meant := nearest(rest[0].lower(), list(TITLES))):
        raise click.UsageError(f"There is no game of that name. Did you mean {meant}?")
    name, _, text = " ".join(rest).replace(":", " :", 1).partition(" ")
    game = game or game_with(name, GAMES) or next(iter(TITLES))
    if card is not None and not rest:
        raise click.UsageError("--card needs a kind, as in: narrator improv heist obstacle --card 7H")
    try:
        kind = find_kind(game, name, GAMES) if rest else None
        ask = read_ask(kind, text.replace(" :", ":", 1), card) if kind else None
    except Refusal as refusal:
        raise click.UsageError(str(refusal)) from refusal

    warn_of_broken(game)
    console = Console(spoken=flags["plain"])
    if sys.stdin.isatty() and sys.stdout.isatty() and not (flags["plain"] or flags["as_json"]):
        from narrator.front.terminal import Terminal

        console = Terminal()
    endpoint = load_endpoint(flags["base_url"], flags["model"], offline=flags["offline"])
    improviser = ImprovLoop(game, console, endpoint, flags["seed"], count, flags["as_json"])
    if kind and ask:
        improviser.answer(kind, ask)
    else:
        improviser.loop()


@click.command()
@options.game_argument
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="A file; else standard output.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["md", "html", "toml"], case_sensitive=False),
    help="By default as the file's name ends, and otherwise md. toml is a scenario to edit.",
)
@options.seed_option
@options.rules_options
@options.story_options
@click.option("--tone", metavar="WORDS", help="With straight, a story that has no jokes.")
@options.endpoint_options
@click.option("--quick", is_flag=True, hidden=True)
def prep(game: str, output: Path | None, form: str | None, **flags: Any) -> None:
    """Write a GM's sheet for the job or mission that `play` gives with the same seed."""
    from narrator.export.files import check_not_a_save, deliver
    from narrator.export.prep import as_html, as_markdown, as_toml, prepare
    from narrator.play.scenarios import from_premise
    from narrator.story.voice import Voice, checked_words

    if output:
        check_not_a_save(output)
    setup = options.setup_from(flags, quick=True)
    seed = options.new_seed() % SEEDS if flags["seed"] is None else flags["seed"]
    usual = {"crew": 1, "difficulty": "standard", "rules": "house"}
    chosen = flags | {"crew": setup.crew or len(setup.sheets)}
    changed = "".join(f" --{name} {chosen[name]}" for name in usual if chosen[name] != usual[name])
    story = {
        "scenario": flags["scenario"] and flags["scenario"].name,
        "premise": flags["premise"],
        "tone": flags["tone"],
    }
    changed += "".join(f" --{name} {shlex.quote(value)}" for name, value in story.items() if value)
    voice, scenario = Voice(tone=checked_words(flags["tone"] or "")), options.scenario_file(game, flags)
    if flags["premise"] is not None:
        from narrator.base.config import load_endpoint

        endpoint = load_endpoint(flags["base_url"], flags["model"], offline=flags["offline"])
        scenario = from_premise(GAMES[game](), flags["premise"], endpoint, voice, partial(click.echo, err=True))
    sheet, written = prepare(game, GAMES, setup._replace(scenario=scenario), seed, voice)
    form = form or _FORMS.get(output.suffix.lower() if output else "", "md")
    write = as_html if form == "html" else as_markdown
    command = f"narrator play {game} --seed {seed}{changed}"
    deliver(as_toml(written) if form == "toml" else write(sheet, TITLES[game], command), output)
