"""A table of Heist Aces with a stacked deck, for testing one rule at a time."""

from pathlib import Path

import pytest

from engine.cards import FULL_DECK, without
from engine.chance import Chance, Position
from engine.game import Options
from engine.heist import commands as c
from engine.heist.crew import operative
from engine.heist.decide import decide
from engine.heist.state import Obstacle, State, audit
from engine.refusal import Refusal

# Aspects 1 and 2 are Ghost, 3 Fixer, 4 Mastermind and 5 Enforcer.
ASPECTS = {"ghost": ["shoes", "uniform"], "fixer": ["picks"], "mastermind": ["eyes"], "enforcer": ["fists"]}
ALL = (1, 2, 3, 4, 5)


def crew_of(size):
    return tuple(operative(f"Thief{n}", ASPECTS) for n in range(size))


class Table:
    def __init__(self, state, deck=""):
        self.state, self.events = state, []
        self.chance = Chance(1, Position(deck=tuple(deck.split())))

    def do(self, *commands):
        for command in commands:
            decision = decide(self.state, command, self.chance, None)
            self.state, self.events = decision.state, decision.events
            audit(self.state)
        return self.state

    def refuses(self, command, message):
        with pytest.raises(Refusal, match=message):
            self.do(command)

    def task(self, *aspects, obstacle=2, draw=None):
        return self.do(c.Attempt(obstacle=obstacle, aspects=aspects, draw=draw))

    def play(self, *cards):
        return self.do(*(c.Play(card=card) for card in cards))

    def happened(self, kind):
        return [event for event in self.events if event.type == kind]


def planning(deck="", size=1, **options):
    table = Table(State(), deck)
    table.do(c.Begin(crew=crew_of(size), options=Options(**options)))
    return table


def running(obstacles="9S", deck="", *, goal="QD", gm_hand="", left=None, size=1, gm="engine", **fields):
    """A run in progress. Obstacles get ids from 2. With `left`, all other cards are in the discard pile."""
    cards, held = [goal, *obstacles.split()], tuple(gm_hand.split())
    rest = without(FULL_DECK, *cards, *held)
    piles = {"deck": rest} if left is None else {"deck": tuple(left.split()), "discard": without(rest, *left.split())}
    table = tuple(Obstacle(id=n, card=card) for n, card in enumerate(cards, 1))
    state = {"crew": crew_of(size), "job": 1, "phase": "run", "limit": 100, "table": table, "gm_hand": held}
    return Table(State(**({"options": Options(gm=gm)} | state | piles | fields)), deck)


SHEET = Path(__file__).parent / "magpie.toml"
# Through a pipe: a goal, four findings and a card from the clock. On easy, that is the GM's whole hand.
PLAN = ["/legwork"] * 4 + ["/go"]
PLAN_DECK = "QD 9S 4C JH 8H 6S"


def magpie(deck="", *flags):
    """Arguments for a scripted game that PLAN brings to its first task."""
    return (
        "play",
        "heist",
        "--sheet",
        SHEET,
        "--seed",
        1,
        "--difficulty",
        "easy",
        "--deck",
        f"{PLAN_DECK} {deck}",
        *flags,
    )
