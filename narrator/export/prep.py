"""The GM's sheet for the job or mission that a seed gives."""

from collections.abc import Iterator, Sequence
from typing import Any

import tomli_w

from engine.chance import Chance
from engine.game import Command
from narrator.base.text import as_sentence, capital
from narrator.export.markdown import escaped
from narrator.export.page import environment
from narrator.kit.creation import Setup
from narrator.kit.game import Games
from narrator.kit.improv import Item, PrepSheet, Section
from narrator.kit.turn import Scene
from narrator.play.session import Opening, Session
from narrator.story.voice import Voice

SECRETS = "Secrets: for the GM only"
# The printed size for a sheet of up to so many characters, so that it fits one or two A4 or US Letter pages.
_POINTS = ((3200, 11.0), (4300, 9.5), (7500, 10.5), (9500, 9.5))
_SMALLEST = 8.5
MAX_PEOPLE = 10


def prepare(name: str, games: Games, setup: Setup, seed: int, voice: Voice | None = None) -> tuple[PrepSheet, Any]:
    """The sheet, and the same story as a scenario. It opens the game just as `play` does, so the two cannot drift."""
    game, chance = games[name](), Chance(seed)
    opening = Opening(name, game.opening(setup, chance, None), seed, setup.options, chance.position, voice or Voice())
    with Session.start(opening, games, None) as session:

        def play(move: Command) -> Scene[Any]:
            session.play(move)
            return session.scene

        sheet = game.features().improv.prep(session.scene, play, Chance(seed))
        written = game.features().scenarios.of_session(session.scene)
        return sheet._replace(secret=[*_people(session, sheet), *sheet.secret]), written


def _people(session: Session[Any], sheet: PrepSheet) -> list[Section]:
    """Those of whom there is more to say than the players' part says, above all what they want."""
    known, items = session.known, []
    listed = " ".join(item.text for section in sheet.public for item in section.items)
    for person in known.of_kind("person") if known else ():
        assert known is not None
        about, wants = (known.text(key) for key in (person.keys.about, person.keys.on("wants")))
        if (wants or about not in listed) and known.name(person) not in session.names:
            items.append(
                Item(
                    f"{capital(known.name(person))}:",
                    as_sentence(about) if about else "",
                    wants and f"Wants: “{wants}”",
                )
            )
    return [Section("People", items[:MAX_PEOPLE])] if items else []


def as_toml(scenario: Any) -> str:
    advice = (
        "# A scenario to edit, and then to play with --scenario. Only the title is needed: the tables fill any gap.\n\n"
    )
    return advice + tomli_w.dumps(scenario.fields())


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
