"""Listing, exporting and importing sessions."""

import json
from pathlib import Path

import click

from engine.refusal import Refusal
from narrator.base.text import clean, counted, listing
from narrator.export.formats import PROSE, SUFFIXES
from narrator.games.catalogue import GAMES


@click.command()
@click.option("--json", "as_json", is_flag=True, help="One JSON object per session.")
def sessions(as_json: bool) -> None:
    """List saved sessions, the latest first."""
    from narrator.base.settings import sessions_folder
    from narrator.play.saved_games import Summary, summaries

    found = list(summaries(sessions_folder(), GAMES))
    saves = [save for save in found if isinstance(save, Summary)]
    for save in saves:
        if as_json:
            fields = {field: getattr(save, field) for field in ("name", "game", "title", "turns", "result")}
            click.echo(json.dumps(fields | {"played": save.played.isoformat(timespec="seconds")}))
        else:
            name = clean(save.name).ljust(max(len(save.name) for save in saves))
            about = f"{save.game}: {save.title}, {save.standing}, {counted(save.turns, 'turn')}"
            click.echo(f"{name}  {save.played:%Y-%m-%d %H:%M}  {clean(about)}")
    for refusal in found:
        if isinstance(refusal, Refusal):
            click.echo(clean(str(refusal)), err=True)
    if not saves:
        click.echo(f"No sessions in {sessions_folder()} yet. Run `narrator` to start one.", err=True)


@click.command()
@click.argument("name")
@click.option(
    "--format",
    "form",
    type=click.Choice(list(SUFFIXES), case_sensitive=False),
    help="By default the one that the file's name ends in, or md.",
)
@click.option("--story-only", is_flag=True, help="Leave out the cards, dice and numbers (md, html and txt).")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="A file; else standard output.")
def export(name: str, form: str | None, story_only: bool, output: Path | None) -> None:
    """Write a session out: as a story to read, or as JSON that import reads back."""
    from narrator.base.settings import sessions_folder
    from narrator.export.files import check_not_a_save, deliver, frozen
    from narrator.export.formats import written
    from narrator.store.folder import existing_path

    named = [form for form, suffix in SUFFIXES.items() if output and output.name.lower().endswith(suffix)]
    form = form or (named[-1] if named else "md")
    check_story_only(form, story_only)
    if output:
        check_not_a_save(output)
    with frozen(existing_path(sessions_folder(), name), GAMES) as session:
        text = written(session, form, mechanics=not story_only)
    deliver(text, output)


def check_story_only(form: str, story_only: bool) -> None:
    if story_only and form not in PROSE:
        raise click.UsageError(f"--story-only goes with {listing(PROSE, 'or')}, not with {form}.")


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--name", help="What to call the session; by default, what it was called. A name in use is refused.")
def import_(file: Path, name: str | None) -> None:
    """Read a JSON export back as a session, with all its branches."""
    from narrator.base.settings import sessions_folder
    from narrator.export.restore import import_file

    path = import_file(file, sessions_folder(), GAMES, name)
    click.echo(f'Imported as "{path.stem}". `narrator resume` continues it.')
