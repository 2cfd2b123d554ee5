"""Listing and exporting sessions."""

import json
import sys
from pathlib import Path

import click

from engine.refusal import Refusal
from narrator.text import clean, counted


@click.command()
@click.option("--json", "as_json", is_flag=True, help="One JSON object per session.")
def sessions(as_json: bool) -> None:
    """List saved sessions, the latest first."""
    from narrator.settings import sessions_folder
    from narrator.shelf import Summary, summaries

    found = list(summaries(sessions_folder()))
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
@click.option("--format", "form", type=click.Choice(["md"], case_sensitive=False), default="md", show_default=True)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="A file; else standard output.")
def export(name: str, form: str, output: Path | None) -> None:
    """Write a session out as a story."""
    from narrator.export.markdown import markdown
    from narrator.session import Session
    from narrator.settings import sessions_folder
    from narrator.store.folder import SUFFIX, existing_path

    if output and output.suffix == SUFFIX:
        raise Refusal(f"{output} is named like a save, and an export would overwrite it. Choose another name.")
    with Session.open(existing_path(sessions_folder(), name), to_play=False) as session:
        text = markdown(session)
    if output:
        output.write_text(text, encoding="utf-8")
    else:
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
