"""The auto command."""

import json
import os
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from engine.refusal import Refusal
from narrator.base.text import as_sentence, clean, counted
from narrator.export.formats import SUFFIXES
from narrator.front.cli import options
from narrator.front.cli.saves import check_story_only
from narrator.games.catalogue import GAMES

if TYPE_CHECKING:
    from narrator.front.batch.folder import Folder
    from narrator.front.batch.pacer import Pacer
    from narrator.front.batch.plan import Run

MAX_COUNT = 100_000
MAX_PARALLEL = 32
WITH_A_MODEL = 4


@click.command()
@options.game_argument
@click.option("--count", type=click.IntRange(1, MAX_COUNT), metavar="N", help="How many games to play; 10 by default.")
@click.option(
    "--out", required=True, type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Where the logs go."
)
@click.option("--format", type=click.Choice(list(SUFFIXES), case_sensitive=False), help="md by default.")
@click.option("--story-only", is_flag=True, help="Leave out the cards, dice and numbers (md, html and txt).")
@options.story_options
@click.option("--campaign", is_flag=True, help="One crew plays every game, and keeps what it earns.")
@click.option("--start", type=click.IntRange(1, 1_000_000), metavar="I", help="The first game's number; 1 by default.")
@click.option(
    "--parallel",
    type=click.IntRange(1, MAX_PARALLEL),
    metavar="N",
    help=f"Games in flight; by default {WITH_A_MODEL} with a model, and one per core without.",
)
@click.option("--max-tokens", type=click.IntRange(min=1), metavar="N", help="Stop once so many tokens are used.")
@options.seed_option
@options.rules_options
@click.option("--quick", is_flag=True, hidden=True)
@options.voice_options
@options.endpoint_options
@click.option("--json", "as_json", is_flag=True, help="Print the summary as one JSON object.")
def auto(out: Path, parallel: int | None, max_tokens: int | None, as_json: bool, **flags: Any) -> None:
    """Have bots play whole games, and write a log of each. Run it again to finish what is missing."""
    from narrator.front.batch.flight import missing
    from narrator.front.batch.folder import Folder
    from narrator.front.batch.plan import deals

    folder, given = Folder(out), _given(flags)
    with folder.held():
        run = folder.run_with(given, options.new_seed())
        check_story_only(run.format, run.story_only)
        numbers = missing(run, folder)
        run, pacer = _with_endpoint(run, flags, max_tokens) if numbers else (run, None)
        # Before anything is recorded, so that a bad sheet leaves no run to be held to.
        if numbers:
            run = _with_story(run, pacer, begun=len(numbers) < run.count)
            next(deals(run, [1]))
        folder.record(run)
        try:
            _work(run, folder, numbers, parallel or (WITH_A_MODEL if pacer else os.cpu_count() or 1), pacer)
            stopped = "failure" if pacer and pacer.failure else "max-tokens"
        except KeyboardInterrupt:
            stopped = "interrupt"
        finally:
            folder.finish(run)
        summary = _summary(run, folder, len(numbers), pacer, stopped)
    click.echo(json.dumps(summary) if as_json else _described(summary, out))
    if summary["stopped"] == "failure" and pacer:
        raise Refusal(f"The run stopped because the endpoint is failing. {pacer.failure}")
    if summary["stopped"] == "interrupt":
        sys.exit(1)


def _given(flags: dict[str, Any]) -> dict[str, Any]:
    """The options that were typed. The others come from run.json, if there is one."""
    from narrator.front.batch.plan import Run
    from narrator.kit.creation import MAX_PREMISE
    from narrator.story.voice import Voice

    if flags["invent"]:
        raise click.UsageError("--invent goes with play. Logs take their jobs from the tables, or from --premise.")
    context, setup = click.get_current_context(), options.setup_from(flags, quick=False)
    typed = (name for name in flags if context.get_parameter_source(name) == click.core.ParameterSource.COMMANDLINE)
    given = {name: flags[name] for name in typed if name in Run.model_fields}
    if (voice := options.voice_from(flags)) != Voice():
        given["voice"] = voice
    if setup.sheets:
        given["sheets"] = tuple(str(sheet.absolute()) for sheet in setup.sheets)
    if "scenario" in given:
        given["scenario"] = options.scenario_file(flags["game"], flags).fields()
    if "premise" in given:
        given["premise"] = clean(given["premise"])
        if not 1 <= len(given["premise"]) <= MAX_PREMISE:
            raise click.UsageError(f"A premise is 1 to {MAX_PREMISE} characters.")
    if flags["base_url"] or flags["model"]:
        given["offline"] = flags["offline"]
    given.pop("model", None)
    return given


def _with_story(run: "Run", pacer: "Pacer | None", *, begun: bool) -> "Run":
    if run.campaign and begun and not run.history:
        click.echo(
            "An earlier release began this campaign, and its history cannot be continued. The logs that are there "
            "stay as they are, and the rest follow on from games that this release plays in their place.",
            err=True,
        )
    if run.premise and not run.scenario:
        from narrator.play.scenarios import from_premise

        say = partial(click.echo, err=True)
        scenario = from_premise(GAMES[run.game](), run.premise, pacer.model.endpoint if pacer else None, run.voice, say)
        understood = f"The premise: “{as_sentence(run.premise)}”"
        run = run.model_copy(update={"scenario": scenario.fields(), "understood": understood})
    return run.model_copy(update={"history": run.history or not begun})


def _with_endpoint(run: "Run", flags: dict[str, Any], max_tokens: int | None) -> "tuple[Run, Pacer | None]":
    from narrator.base.config import load_endpoint

    endpoint = load_endpoint(flags["base_url"], flags["model"], offline=run.offline)
    if endpoint:
        from narrator.front.batch.pacer import Pacer

        return run.model_copy(update={"model": endpoint.model}), Pacer(endpoint, max_tokens)
    if run.model and not run.offline:
        raise Refusal(
            f"This run was being told by {run.model}, and no endpoint is set now. "
            "Give --base-url and --model, or --offline to finish it with the built-in storyteller."
        )
    return run.model_copy(update={"model": ""}), None


def _work(run: "Run", folder: "Folder", numbers: list[int], parallel: int, pacer: "Pacer | None") -> None:
    from contextlib import closing

    from narrator.front.batch.flight import write_logs

    def spent(_: object) -> str | None:
        if not pacer:
            return None
        held = f", waiting {pacer.waiting:.0f} s" if pacer.waiting >= 1 else ""
        return f"{pacer.model.requests:,} requests, {pacer.tokens:,} tokens{held}"

    if not numbers:
        return
    hidden = not sys.stderr.isatty()
    bar = click.progressbar(
        length=len(numbers), show_pos=True, item_show_func=spent, width=16, file=sys.stderr, hidden=hidden
    )
    with bar, closing(write_logs(run, folder, numbers, parallel, pacer)) as steps:
        for written in steps:
            bar.update(written)
            bar.render_progress()


def _summary(run: "Run", folder: "Folder", wanted: int, pacer: "Pacer | None", stopped: str) -> dict[str, Any]:
    tally = Counter[str]()
    for log in folder.listings(run):
        if log.number in run.numbers:
            tally.update({"logs": 1, log.result: 1, "fell_back": bool(log.fallbacks), "unusable": log.unusable})
    left = run.count - tally["logs"]
    return {
        "seed": run.seed,
        "written": wanted - left,
        "already_there": run.count - wanted,
        "missing": left,
        **{name: int(tally[name]) for name in ("won", "lost", "abandoned", "fell_back", "unusable")},
        "model": pacer and run.model,
        "requests": pacer.model.requests if pacer else 0,
        "prompt_tokens": pacer.model.usage.prompt_tokens if pacer else 0,
        "completion_tokens": pacer.model.usage.completion_tokens if pacer else 0,
        "stopped": stopped if left else None,
    }


def _described(summary: dict[str, Any], out: Path) -> str:
    earlier = f", beside {summary['already_there']:,} already there" if summary["already_there"] else ""
    results = ", ".join(f"{summary[result]:,} {result}" for result in ("won", "lost", "abandoned") if summary[result])
    rows = [f"Wrote {counted(summary['written'], 'log')} to {out}{earlier}. Seed {summary['seed']}."]
    rows += [f"{results}. {out / 'index.html'} lists them."] if results else []
    if summary["model"]:
        read, written = summary["prompt_tokens"], summary["completion_tokens"]
        tokens = f"{read + written:,} tokens ({read:,} read, {written:,} written)"
        rows.append(f"{counted(summary['requests'], 'request')} to {summary['model']}, {tokens}.")
    if summary["model"] or summary["fell_back"]:
        rows.append(f"{counted(summary['fell_back'], 'log')} fell back to the built-in storyteller.")
    if summary["unusable"]:
        rows.append(f"In {counted(summary['unusable'], 'passage')} nothing that the model wrote could be used.")
    if summary["stopped"]:
        why = "Stopped at the cap on tokens" if summary["stopped"] == "max-tokens" else "Stopped"
        rows.append(f"{why}, with {counted(summary['missing'], 'log')} to go. Run the same command again to go on.")
    return "\n".join(rows)
