"""The improv command."""

import sys
from typing import Any

import click

from engine.refusal import Refusal
from narrator.cli import options
from narrator.games import TITLES

MAX_COUNT = 20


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
    from narrator.improv.asking import find_kind, game_with, read_ask
    from narrator.improv.desk import Desk
    from narrator.settings import load_endpoint
    from narrator.typed import nearest
    from narrator.ui.console import Console

    rest = list(words)
    game = rest.pop(0).lower() if rest and rest[0].lower() in TITLES else None
    if not game and rest and (meant := nearest(rest[0].lower(), list(TITLES))):
        raise click.UsageError(f"There is no game of that name. Did you mean {meant}?")
    name, _, text = " ".join(rest).replace(":", " :", 1).partition(" ")
    game = game or game_with(name) or next(iter(TITLES))
    if card is not None and not rest:
        raise click.UsageError("--card needs a kind, as in: narrator improv heist obstacle --card 7H")
    try:
        kind = find_kind(game, name) if rest else None
        ask = read_ask(kind, text.replace(" :", ":", 1), card) if kind else None
    except Refusal as refusal:
        raise click.UsageError(str(refusal)) from refusal

    console = Console(spoken=flags["plain"])
    if sys.stdin.isatty() and sys.stdout.isatty() and not (flags["plain"] or flags["as_json"]):
        from narrator.ui.terminal import Terminal

        console = Terminal()
    endpoint = load_endpoint(flags["base_url"], flags["model"], offline=flags["offline"])
    desk = Desk(game, console, endpoint, flags["seed"], count, flags["as_json"])
    if kind and ask:
        desk.answer(kind, ask)
    else:
        desk.loop()
