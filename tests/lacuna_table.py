"""Lacuna's engine with scripted dice, and ways to put it in a given situation."""

import pytest
from pydantic import TypeAdapter

from engine.chance import Chance, Position
from engine.game import Options
from engine.lacuna import case
from engine.lacuna import commands as c
from engine.lacuna.agent import Sheet
from engine.lacuna.rules import RULES
from engine.lacuna.solver import on_board
from engine.lacuna.state import Way
from engine.refusal import Refusal
from narrator.games.lacuna.tables import tables

PLAIN = {"name": "Miller", "age": 30, "resting": 70, "force": 3, "instinct": 3, "access": 3}


def sheet(**fields):
    return TypeAdapter(Sheet).validate_python(PLAIN | {"talents": [], "techniques": []} | fields)


class Table:
    def __init__(self, *team, seed=1, content=None, **options):
        self.state, self.chance, self.content = RULES.initial, Chance(seed), content or tables()
        self.words, self.events = {}, []
        self.do(c.Begin(team=team or (sheet(),), options=Options(**options)))

    @property
    def agent(self):
        return self.state.agent

    @property
    def mission(self):
        return self.state.mission

    def do(self, command, *faces):
        """With faces, the command must roll exactly those."""
        chance = Chance(self.chance.seed, Position(streams=self.chance.position.streams, dice=faces))
        decision = RULES.decide(self.state, command, chance, self.content)
        if faces:
            assert not chance.position.dice
            assert chance.position.streams.get("dice") == self.chance.position.streams.get("dice")
        self.state, self.chance, self.events = decision.state, chance, decision.events
        self.words |= {text.key: text.words for text in decision.texts}
        RULES.audit(self.state)
        return self

    def check(self, attribute, *faces, **fields):
        return self.do(c.MakeCheck(attribute=attribute, **fields), *faces)

    def use(self, technique, *faces, **fields):
        return self.do(c.Use(technique=technique, **fields), *faces)

    def refuses(self, command, match):
        with pytest.raises(Refusal, match=match):
            self.do(command)

    def set(self, **fields):
        self.state = self.state.but(**fields)
        return self

    def set_agent(self, who=0, **fields):
        agents = list(self.state.agents)
        agents[who] = agents[who].but(**fields)
        return self.set(agents=tuple(agents))

    def set_mission(self, **fields):
        return self.set(mission=self.mission.but(**fields))

    def set_scene(self, technique=None, **way):
        only = Way(**{"id": 1, "talent": "athletics", "lead": "who", "cost": "static"} | way)
        scene = self.mission.scene.but(ways=(only,), technique=technique)
        return self.set_mission(scene=scene).set(quiet=False)

    def corner(self, clues=0):
        truth = self.mission.truth
        pieces = [each for each in case.all_evidence(truth, on_board(self.mission)) if each.kind != "seen"]
        self.set_mission(scenes=3, clues=tuple(pieces[:clues]))
        return self.do(c.Confront(suspect=truth.hostile, place=truth.lair))

    def capture(self):
        return self.corner().set_agent(heart_rate=100).do(c.TakeWay(way=1, dice=7), *[5] * 7)

    def play_out(self, bot):
        for _ in range(500):
            if self.state.result:
                return self
            self.do(bot(self.state, self.chance))
        raise AssertionError("the mission does not end")


def free(**fields):
    """One agent at a human GM's table."""
    return Table(sheet(**fields), gm="human")


def stock(seed, size=1, **options):
    return Table(*Chance(seed).sample(tables().agents, size), seed=seed, **options)


def solo(**fields):
    return Table(sheet(**fields))
