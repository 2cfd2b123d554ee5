"""The sim command."""

import json
from collections import Counter
from typing import Any

import click

from narrator.front.cli import options

MAX_GAMES = 10_000_000


@click.command()
@options.game_argument
@click.option("--games", type=click.IntRange(1, MAX_GAMES), default=1000, show_default=True, metavar="N")
@options.seed_option
@options.rules_options
@click.option("--quick", is_flag=True, hidden=True)
@click.option("--bot", metavar="NAME", help="How the bot plays. An unknown name lists them.")
@click.option("--draw", type=click.IntRange(1, 5), metavar="N", help="The heist bot that always draws N cards.")
@click.option("--workers", type=click.IntRange(1, 61), metavar="N", help="Processes to use; by default one per core.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def sim(game: str, games: int, bot: str | None, draw: int | None, as_json: bool, **flags: Any) -> None:
    """Have bots play by the rules alone, and report how often they win."""
    from narrator.front.batch.sim import Plan, simulate
    from narrator.games.catalogue import GAMES

    bots = GAMES[game]().bots
    if bot and draw:
        raise click.UsageError("--draw picks a bot, so it cannot go with --bot.")
    bot = f"draw-{draw}" if draw else bot or next(iter(bots))
    if bot not in bots:
        raise click.UsageError(f"{game} has no bot called {bot!r}. Give --bot one of: {', '.join(bots)}.")
    seed = options.new_seed() if flags["seed"] is None else flags["seed"]
    report = simulate(Plan(game, options.setup_from(flags, quick=True), bot, seed), games, flags["workers"])
    click.echo(json.dumps(report) if as_json else _described(report))


def _described(report: dict[str, Any]) -> str:
    low, high = report["interval"]
    rows = [
        f"{report['games']:,} games by the {report['bot']} bot, seed {report['seed']}",
        f"won {report['won']:,}, lost {report['lost']:,}, abandoned {report['abandoned']:,}",
        f"win rate {report['win_rate']:.1%} (95% interval {low:.1%} to {high:.1%})",
        "moves in a game:",
    ]
    lengths = {int(moves): count for moves, count in report["moves"].items()}
    step = (max(lengths) - min(lengths)) // 8 + 1
    bins = Counter[int]()
    for moves, count in lengths.items():
        bins[moves - (moves - min(lengths)) % step] += count
    for start in range(min(bins), max(bins) + 1, step):
        rows.append(
            f"  {start:>4}-{start + step - 1:<4} {'#' * round(40 * bins[start] / max(bins.values()))} {bins[start]}"
        )
    return "\n".join(rows)
