"""Ways to drive the product from a test."""

import json
import subprocess
import sys

from click.testing import CliRunner

from engine.chance import Chance, Position
from engine.game import Options
from narrator.front.cli import cli
from narrator.games.catalogue import GAMES
from narrator.kit import parsing
from narrator.kit.creation import Setup
from narrator.play.outputs import Played, Proposed, Shown, unrefused
from narrator.play.seats import HOST
from narrator.play.session import Opening, Session
from narrator.play.table import Table
from narrator.story.telling import Prose

NARRATOR = [sys.executable, "-m", "narrator"]


def run(*args, lines=()):
    """The real command line, in this process."""
    return CliRunner().invoke(cli, list(map(str, args)), input="".join(f"{x}\n" for x in lines), catch_exceptions=False)


def replies(*args, lines=()):
    result = run(*args, "--json", lines=lines)
    assert result.exit_code == 0, result.stderr
    return [json.loads(row) for row in result.stdout.splitlines()]


class Program:
    """The real command in a process of its own, talked to through --json."""

    def __init__(self, *args):
        command = [*NARRATOR, *map(str, args), "--json"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        self.reply = json.loads(self.process.stdout.readline())

    def send(self, line):
        print(line, file=self.process.stdin, flush=True)
        self.reply = json.loads(self.process.stdout.readline())
        return self.reply

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()


def new_session(game, seed=1, *, crew=1, path=None, teller=None, deck="", dice="", **options):
    """A session with its opening told; in memory unless there is a path."""
    options = Options(**options)
    chance = Chance(seed, Position(deck=tuple(parsing.cards(deck)), dice=tuple(parsing.dice(dice))))
    command = GAMES[game]().opening(Setup(options, crew=crew), chance, None)
    return begun(Opening(game, command, seed, options, chance.position), path, teller)


def begun(opening, path=None, teller=None):
    session = Session.start(opening, GAMES, path, teller)
    Answer(Table(session).begin(HOST))
    return session


class Answer:
    """A table's outputs. A refusal among them is raised."""

    def __init__(self, outputs):
        self.outputs = list(unrefused(outputs))
        self.screen = [block for shown in self.of(Shown) for block in shown.screen]
        self.events = [event for played in self.of(Played) for event in played.events]
        self.proposal = next(iter(self.of(Proposed)), None)
        self.prose = [prose.text for prose in self.of(Prose)]

    def __eq__(self, other):
        return (self.screen, self.proposal) == (other.screen, other.proposal)

    def of(self, kind):
        return [output for output in self.outputs if isinstance(output, kind)]


def send(session, line, seat=HOST):
    return Answer(Table(session).submit(seat, line))


def play_out(session, bot=None):
    """Let a bot finish the job or mission."""
    bots, chance = session.game.bots, Chance(session.seed)
    while not session.game.rules.result(session.state):
        send(session, session.spell(bots[bot or next(iter(bots))](session.state, chance)))
    return session


def explore(session):
    """Talk, look, plan, pocket and walk. Gives the names of the person and the place."""
    world = session.view()["world"]
    person, place = world["people"][0]["name"], world["places"][1]
    lines = [f"/talk {person}: How long have you worked here?", "/talk the lamplighter", "/look at the gutter"]
    for line in [*lines, "/plan: I go in as a gas inspector", "/plan: I pocket a dandelion", f"/visit {place['id']}"]:
        send(session, line)
    return person, place["name"]


def story(session):
    return [passage.words for turn in session.timeline.turns() if (passage := session.texts.passage(turn.id))]
