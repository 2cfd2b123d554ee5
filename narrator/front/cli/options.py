"""Options that several commands share."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from engine.refusal import Refusal
from narrator.games.catalogue import TITLES

if TYPE_CHECKING:
    from narrator.kit.creation import Setup
    from narrator.story.voice import Voice

F = TypeVar("F", bound=Callable[..., Any])

MAX_SEED = 2**63 - 1


def _together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def _choice(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


def _script(context: click.Context, parameter: click.Parameter, text: str | None) -> tuple[Any, ...] | None:
    if text is None:
        return None
    from narrator.kit import parsing

    try:
        return tuple(parsing.cards(text) if parameter.name == "deck" else parsing.dice(text))
    except Refusal as refusal:
        raise click.BadParameter(str(refusal)) from refusal


def new_seed() -> int:
    return secrets.randbits(48)


def _with_its_tables(_context: click.Context, _parameter: click.Parameter, game: str) -> str:
    from narrator.front.own_tables import warn_of_broken

    warn_of_broken(game)
    return game


game_argument = click.argument("game", type=_choice(*TITLES), callback=_with_its_tables)
seed_option = click.option(
    "--seed", type=click.IntRange(-MAX_SEED, MAX_SEED), metavar="N", help="The same seed and moves give the same game."
)
rules_options: Callable[[Any], Any] = _together(
    click.option("--crew", type=click.IntRange(1, 6), metavar="N", help="So many ready-made characters, 1 to 6."),
    click.option(
        "--sheet", "sheets", multiple=True, metavar="FILE", help="A character from a TOML sheet. Repeat for a crew."
    ),
    click.option("--difficulty", type=_choice("easy", "standard", "hard"), default="standard", show_default=True),
    click.option(
        "--rules", type=_choice("house", "written"), default="house", help="Written turns off the heist's house rules."
    ),
)
script_options: Callable[[Any], Any] = _together(
    click.option("--deck", callback=_script, metavar="CARDS", help='The next cards drawn, as in "4S KH JK".'),
    click.option("--dice", callback=_script, metavar="FACES", help='The next dice rolled, as in "6 5 1".'),
)
endpoint_options: Callable[[Any], Any] = _together(
    click.option("--base-url", metavar="URL", help="An OpenAI-compatible endpoint."),
    click.option("--model", metavar="NAME", help="The model to ask for."),
    click.option("--offline", is_flag=True, help="Use the built-in storyteller alone."),
)
output_options: Callable[[Any], Any] = _together(
    click.option("--json", "as_json", is_flag=True, help="One JSON object per line, for programs."),
    click.option("--plain", is_flag=True, help="For screen readers: no boxes, glyphs, colour or redrawing."),
)
voice_options: Callable[[Any], Any] = _together(
    click.option("--tone", metavar="WORDS", help="The tone: straight, noir, caper, cyberpunk, or your own words."),
    click.option("--length", type=_choice("short", "medium", "long"), help="How much is told."),
    click.option("--language", metavar="NAME", help="The language that a model writes in."),
    click.option("--invent", is_flag=True, help="Let a capable model invent jobs, findings and costs."),
    click.option("--lines", multiple=True, metavar="TOPICS", help="Topics to keep out of the story."),
    click.option("--veils", multiple=True, metavar="TOPICS", help="Topics to keep off the page."),
)
story_options: Callable[[Any], Any] = _together(
    click.option("--premise", metavar="TEXT", help='What it is about, as in "steal back a racehorse".'),
    click.option(
        "--scenario",
        type=click.Path(dir_okay=False, path_type=Path),
        metavar="FILE",
        help="A scenario, from a TOML file.",
    ),
)
gm_option = click.option("--gm", type=_choice("engine", "human"), default="engine", help="Who makes the GM's moves.")


def setup_from(flags: dict[str, Any], *, quick: bool) -> "Setup":
    from engine.game import MAX_CREW, Options
    from narrator.kit.creation import Setup

    sheets, crew = tuple(Path(sheet) for sheet in flags["sheets"]), flags["crew"]
    if len(sheets) > MAX_CREW:
        raise click.UsageError(f"At most {MAX_CREW} characters can play, and there are {len(sheets)} sheets.")
    if sheets and crew not in (None, len(sheets)):
        raise click.UsageError("--crew asks for ready-made characters and --sheet for your own. Use one or the other.")
    options = Options(
        difficulty=flags["difficulty"],
        rules=flags["rules"],
        gm=flags.get("gm", "engine"),
        physical=flags.get("physical", False),
    )
    return Setup(options, sheets, None if sheets else crew or (1 if quick else None), any_size=quick and not crew)


def scenario_file(game: str, flags: dict[str, Any]) -> Any:
    """None if no file was given."""
    if not flags.get("scenario"):
        return None
    if flags["premise"] is not None:
        raise click.UsageError("--premise and --scenario each say what the game is about. Use one or the other.")
    from narrator.games.catalogue import GAMES
    from narrator.play.scenarios import from_file

    return from_file(GAMES[game](), flags["scenario"])


def voice_from(flags: dict[str, Any]) -> "Voice":
    from narrator.story.voice import Voice, checked_words, topics

    try:
        tone, language = (checked_words(flags[name] or "") for name in ("tone", "language"))
        lines, veils = topics(flags["lines"]), topics(flags["veils"])
    except Refusal as refusal:
        raise click.UsageError(str(refusal)) from refusal
    length: Any = flags["length"] or "medium"
    return Voice(tone=tone, language=language, length=length, lines=lines, veils=veils, invent=flags["invent"])
