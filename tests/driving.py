"""Ways to drive the product from a test."""

import json
import subprocess
import sys

from click.testing import CliRunner

from engine.chance import Chance, Position
from engine.game import Options
from narrator import commands, typed
from narrator.cli import cli
from narrator.games import load_game
from narrator.games.protocol import Setup
from narrator.session import Opening, Session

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


def new_session(game, seed=1, *, crew=1, path=None, storyteller=None, deck="", dice="", **options):
    """A session with its opening told; in memory unless there is a path."""
    game, options = load_game(game), Options(**options)
    chance = Chance(seed, Position(deck=tuple(typed.cards(deck)), dice=tuple(typed.dice(dice))))
    command = game.opening(Setup(options, crew=crew), chance, None)
    session = Session.start(Opening(game, command, seed, options, chance.position), path, storyteller)
    list(session.tell(session.head))
    return session


def send(session, line):
    """Answer a line and narrate its turn."""
    response = commands.respond(session, line)
    for each in (response, *response.retold):
        if turn := each.turn or each.retell:
            list(session.tell(turn, each.own_words))
    return response


def play_out(session, bot=None):
    """Let a bot finish the job or mission."""
    bots, chance = session.game.bots, Chance(session.seed)
    while not session.game.rules.result(session.state):
        send(session, commands.spell(session, bots[bot or next(iter(bots))](session.state, chance)))
    return session


def story(session):
    return [passage.words for turn in session.timeline.turns() if (passage := session.texts.passage(turn.id))]
