"""The GM's one-page sheet for the job or mission that a seed gives."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.chance import Chance
from engine.game import Command
from narrator.export.markdown import escaped
from narrator.export.page import environment
from narrator.kit.creation import Setup
from narrator.kit.game import Games
from narrator.kit.improv import PrepSheet, Section
from narrator.kit.turn import Scene
from narrator.play.session import Opening, Session

SECRETS = "Secrets: for the GM only"
# The printed size for a sheet of up to so many characters, which leaves room to spare on A4 and US Letter.
_POINTS = ((3200, 11.0), (4300, 9.5), (5000, 9.0))
_SMALLEST = 8.5


def prepare(name: str, games: Games, setup: Setup, seed: int) -> PrepSheet:
    """It opens the game just as `play` does, so that the two cannot drift apart."""
    game, chance = games[name](), Chance(seed)
    command = game.opening(setup, chance, None)
    with Session.start(Opening(name, command, seed, setup.options, chance.position), games, None) as session:

        def play(move: Command) -> Scene[Any]:
            session.play(move)
            return session.scene

        return game.features().improv.prep(session.scene, play, Chance(seed))


def as_markdown(sheet: PrepSheet, credit: str, command: str) -> str:
    blocks = [f"# {escaped(sheet.title)}", f"{escaped(credit)}. To play it: `{command}`", escaped(sheet.briefing)]
    blocks += [*_sections(sheet.public, "##"), "---", f"## {SECRETS}", *_sections(sheet.secret, "###")]
    return "\n\n".join(blocks) + "\n"


def as_html(sheet: PrepSheet, credit: str, command: str) -> str:
    items = [item for section in (*sheet.public, *sheet.secret) for item in section.items]
    length = len(sheet.briefing) + sum(len(part) for item in items for part in item)
    points = next((points for most, points in _POINTS if length <= most), _SMALLEST)
    page = (
        environment("shared/pages", lstrip_blocks=False)
        .get_template("prep.html.j2")
        .render(sheet=sheet, credit=credit, command=command, secrets=SECRETS, points=points)
    )
    return page.strip() + "\n"


def _sections(sections: Sequence[Section], marks: str) -> Iterator[str]:
    for section in sections:
        yield f"{marks} {escaped(section.heading)}"
        rows = []
        for lead, text, aside in section.items:
            parts = (lead and f"**{escaped(lead)}**", escaped(text), aside and f"*{escaped(aside)}*")
            rows.append("- " + " ".join(filter(None, parts)))
        yield "\n".join(rows)
