"""Scoring the first proposal for labelled sentences.

    python -m tests.narrator.play.sentences.sentence_sets SET [--misses] [--model]

A set lists situations by table entry and sheet. A sentence is followed by its right readings, any of which will do:

    none                    no move of the game is proposed
    2 Wren 1,4 (3)          obstacle 2, by Wren, with aspects 1 and 4, perhaps 3, and no others
    check force athletics   an own idea, which must be shown with that attribute and talent
    way 2 as Agent Voss     by Voss. Where a move cannot name an agent, the first proposal must be /as
    abort, rest, use thief  that command
"""

import re
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click

from engine.heist import crew
from engine.heist.state import SUIT_OF, Obstacle
from engine.journal import JournalCommand
from engine.lacuna.state import Scene, Suspect, Way
from engine.lacuna.tables import find
from narrator.base.config import load_endpoint
from narrator.base.text import fill
from narrator.kit.draw import Pen, as_lines
from narrator.story.model import ModelTeller
from tests.driving import new_session, send

_TASK_LABEL = re.compile(r"(\d+) (\w+) ?([\d,]*) ?(?:\(([\d,]+)\))?")


class Result(NamedTuple):
    sentence: str
    labels: list
    proposed: str
    right: bool


def situations(name, game):
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))[game]


def staged(game, situation):
    """A session that stands in the situation. It is for reading only: its save still holds the opening."""
    session = new_session(game)
    state, words = {"heist": _heist, "lacuna": _lacuna}[game](session, situation)
    words = dict(session.head.words) | words
    session.moment = session.moment._replace(state=state)
    session.head = session.head.but(state=state, words={key: fill(words[key], words.get) for key in words})
    return session


def _heist(session, situation):
    tables, table = session.game.tables(), []
    words = {"goal": situation["goal"], "target": situation["target"]}
    for number, row in enumerate(situation["table"], 1):
        card, kind, *rest = row.replace(" ", "/").split("/")
        job = tables.job(kind)
        goals = (goal for goal in job.goals if ["goal", goal.approach] == rest)
        entry = next(goals, None) or next(each for each in job.obstacles if [each.id] == rest)
        table.append(Obstacle(id=number, card=card))
        fields = {"name": entry.name, "finding": entry.finding, "tags": " ".join(entry.tags)}
        words |= {f"obstacle.{number}.{field}": text for field, text in fields.items()}
    members = tuple(
        crew.operative(alias, {each: [row.split(": ")[1] for row in rows if row.startswith(each)] for each in SUIT_OF})
        for alias, rows in situation["crew"].items()
    )
    changes = {"crew": members, "table": tuple(table), "phase": "run", "limit": 4 * len(table)}
    return session.state.but(**changes), words


def _lacuna(session, situation):
    tables, state, number = session.game.tables(), session.state, situation["number"]
    entry = find(tables.scenes, situation["scene"].split("/")[1])
    ways = [Way(id=n, talent=w.talent, lead=w.lead, perk=w.perk, cost=w.cost) for n, w in enumerate(entry.ways, 1)]
    words = {f"scene.{number}.name": entry.name, f"scene.{number}.text": entry.text}
    words |= {f"scene.{number}.way.{n}": way.label for n, way in enumerate(entry.ways, 1)}
    suspects = tuple(Suspect(id=n, entry=name, marks=()) for n, name in enumerate(situation["suspects"], 1))
    for suspect in suspects:
        person = find(tables.personalities, suspect.entry)
        words |= {f"suspect.{suspect.id}.name": person.name, f"suspect.{suspect.id}.about": person.about}
    words |= {f"place.{n}.name": find(tables.hideouts, name).name for n, name in enumerate(situation["places"], 1)}
    mission = state.solo.but(
        board=state.solo.board.but(suspects=suspects, places=tuple(situation["places"])),
        scene=Scene(number=number, kind="zone", entry=entry.id, technique=entry.technique, ways=tuple(ways)),
        scenes=number,
    )
    # A raised heart, points in hand and a quiet place, so that no move is closed for a reason the label cannot see.
    rested = {"heart_rate": 90, "cp": 2}
    agents = tuple(
        state.agent.but(name=name, **rested, **{field: tuple(each) for field, each in sheet.items()})
        for name, sheet in situation["team"].items()
    )
    return state.but(mission=mission, agents=agents, quiet=True), words


def score(name, game, teller=None):
    results = []
    for situation in situations(name, game):
        with staged(game, situation) as session:
            session.model = teller or session.model
            for sentence, *labels in situation["sentences"]:
                response = send(session, sentence)
                command = response.proposal and response.proposal.command
                move = session.spell_move(command) if command else ""
                shown = " ".join(Pen(width=999).text(row) for block in response.screen for row in as_lines(block))
                if command is None or isinstance(command, JournalCommand):
                    right = "none" in labels
                else:
                    right = any(_fits(session.state, label, command, move, shown) for label in labels)
                results.append(Result(sentence, labels, f"{move}  {shown[:60]}", right))
    return results


def _fits(state, label, command, move, shown):
    if task := _TASK_LABEL.fullmatch(label):
        plain, arguable = ({int(n) for n in re.findall(r"\d+", ids or "")} for ids in task.group(3, 4))
        return (
            move.startswith(f"/task {task[1]} ")
            and state.crew[state.acting if command.operative is None else command.operative].alias == task[2]
            and plain <= set(command.aspects) <= plain | arguable
        )
    wanted, _, agent = label.partition(" as ")
    verb, *rest = wanted.split()
    if agent and verb not in ("way", "check"):
        return move == f"/as {agent}"
    if verb == "check" and rest.pop().title() not in shown:
        return False
    return move.split()[: len(rest) + 1] == [f"/{verb}", *rest] and move.partition(" as ")[2] == agent


@click.command()
@click.argument("name")
@click.option("--misses", is_flag=True, help="List the sentences that were misread.")
@click.option("--model", is_flag=True, help="Ask the configured model when unsure, whatever its size.")
def main(name, misses, model):
    teller = ModelTeller(replace(load_endpoint(), style="free")) if model else None
    for game in ("heist", "lacuna"):
        results = score(name, game, teller)
        print(f"{game}: {sum(each.right for each in results)} of {len(results)}")
        for each in results if misses else ():
            if not each.right:
                print(f"  {each.sentence}\n    wanted {' or '.join(each.labels)}, got {each.proposed}")
    if teller:
        print(f"{teller.requests} sent to the model")


if __name__ == "__main__":
    main()
