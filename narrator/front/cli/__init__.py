"""The command line. Its modules import only click up front, so that --help is quick."""

import gc
import io
import sqlite3
import sys
from typing import Any

import click

from engine.refusal import Refusal
from narrator.base.text import clean
from narrator.front.cli.auto import auto
from narrator.front.cli.improv import improv, prep
from narrator.front.cli.measure import evaluate, sim
from narrator.front.cli.play import play, resume, welcome
from narrator.front.cli.saves import export, import_, sessions
from narrator.front.cli.serve import serve
from narrator.front.cli.setup import doctor, setup


class Narrator(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(clean(str(refusal))) from refusal
        except EOFError as error:
            raise click.ClickException(
                "The input ended before the game began. Add --quick to skip questions."
            ) from error
        except sqlite3.Error as error:
            raise click.ClickException(
                f"The save is damaged or out of reach ({error}). It was left as it is."
            ) from error
        except BrokenPipeError:
            raise  # click leaves quietly.
        except OSError as error:
            raise click.ClickException(clean(f"{error.filename or 'Input or output'}: {error.strerror}.")) from error

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=Narrator, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tabletop-narrator", prog_name="narrator")
@click.pass_context
def cli(context: click.Context) -> None:
    """A game master for Heist Aces and Lacuna. With no command, it offers to continue or start a game."""
    if context.invoked_subcommand is None:
        welcome()


for command in (play, resume, serve, sessions, export, import_, auto, sim, improv, prep, setup, doctor, evaluate):
    cli.add_command(command)


def main() -> None:
    # Starting makes many objects and no garbage. At the usual 700, a tenth of it goes on looking for some.
    gc.set_threshold(200_000)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A program on the other end of a pipe sends UTF-8, whatever the console's code page.
            piped_in = stream is sys.stdin and not stream.isatty()
            stream.reconfigure(encoding="utf-8" if piped_in else None, errors="replace")
    cli(prog_name="narrator")
