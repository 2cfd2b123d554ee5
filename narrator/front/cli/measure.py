"""The commands that measure: eval for a model, and sim for the rules."""

import json
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

import click

from engine.refusal import Refusal
from narrator.front.cli import options

MAX_GAMES = 10_000_000


@click.command("eval")
@click.option("--base-url", metavar="URL", help="An OpenAI-compatible endpoint.")
@click.option("--model", metavar="NAME", help="The model to ask for.")
@click.option(
    "--style",
    "styles",
    type=click.Choice(["free", "anchored", "baseline"]),
    multiple=True,
    default=["free"],
    help="Free by default. Repeat to compare.",
)
@click.option("--limit", type=click.IntRange(1, 1000), metavar="N", help="Only the first N beats.")
@click.option("--tuning", is_flag=True, help="Use the beats set aside for tuning templates.")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="A new file for the replies.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def evaluate(base_url: str | None, model: str | None, styles: tuple[Any, ...], as_json: bool, **flags: Any) -> None:
    """Measure how faithfully your model narrates."""
    from narrator.base.config import load_endpoint
    from narrator.llm.client import Client
    from narrator.llm.reply import EndpointError
    from narrator.story.evaluation import suite, trial

    if not (endpoint := load_endpoint(base_url, model)):
        raise Refusal("There is no model to measure. Run `narrator setup`, or give --base-url and --model.")
    cases = suite.cases("tuning" if flags["tuning"] else "test")[: flags["limit"]]
    # One game's requests share an opening, which a local server then reads only once.
    cases.sort(key=lambda case: case.game)
    path = flags["output"] or Path(time.strftime("eval-%Y%m%d-%H%M%S.jsonl"))
    if path.exists():
        raise Refusal(f"{path} already exists. Give -o another name.")
    report: dict[str, Any] = {"model": endpoint.model, "replies": str(path), "styles": {}, "recommended": None}
    with Client(endpoint) as client, path.open("x", encoding="utf-8", buffering=1) as replies:
        for style in dict.fromkeys(styles):
            answers = []
            with click.progressbar(cases, label=style, file=sys.stderr) as progress:
                for case in progress:
                    try:
                        answers.append(trial.ask(client, case, style))
                    except EndpointError as error:
                        raise Refusal(f"{error} The replies so far are in {path}.") from error
                    print(answers[-1].model_dump_json(), file=replies)
            report["styles"][style] = trial.summary(answers)
    if free := report["styles"].get("free"):
        report["recommended"] = trial.recommendation(free)
    click.echo(json.dumps(report) if as_json else _eval_described(report))


def _eval_described(report: dict[str, Any]) -> str:
    from narrator.story.checks import FAULTS

    rows = []
    for style, found in report["styles"].items():
        dropped = [f"    {count} for {FAULTS[fault]}" for fault, count in found["dropped"].items() if count]
        rows += [
            f"{report['model']}, {style}, {found['beats']} beats",
            f"  its own words tell the outcome in {found['told']}, miss it in {found['silent']}"
            f" and contradict it in {found['contradicts']}",
            f"  {found['percent_copied']}% of those words are copied from the facts",
            f"  after the checks, {found['told_after_checks']} tell it and {found['nothing_left']} have nothing left",
            f"  sentences dropped: {sum(found['dropped'].values())} of {found['sentences']}",
            *dropped,
            f"  median seconds: {found['median_first_sentence_seconds']} to a sentence,"
            f" {found['median_seconds']} in all",
            f"  tokens: {found['tokens_read']:,} read, {found['tokens_written']:,} written",
        ]
    if style := report["recommended"]:
        rows.append(
            f"Recommended style: {style}. Set it with NARRATOR_STYLE, in the config file or with /model {style}."
        )
    return "\n".join([*rows, f"The replies are in {report['replies']}."])


@click.command()
@options.game_argument
@click.option("--games", type=click.IntRange(1, MAX_GAMES), default=1000, show_default=True, metavar="N")
@options.seed_option
@options.rules_options
@click.option("--quick", is_flag=True, hidden=True)
@click.option("--bot", metavar="NAME", help="How the bot plays. An unknown name lists them.")
@click.option("--draw", type=click.IntRange(1, 5), metavar="N", help="The heist bot that always draws N cards.")
@click.option(
    "--edges",
    type=click.Choice(["none", "plans", "mixed", "flashbacks"], case_sensitive=False),
    default="none",
    help="How a heist bot spends its edges; none by default.",
)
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
    if flags["edges"] != "none" and not GAMES[game]().with_edges:
        raise click.UsageError(f"{game} has no edges. --edges goes with heist.")
    plan = Plan(game, options.setup_from(flags, quick=True), bot, seed, flags["edges"])
    report = simulate(plan, games, flags["workers"])
    click.echo(json.dumps(report) if as_json else _sim_described(report))


def _sim_described(report: dict[str, Any]) -> str:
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
