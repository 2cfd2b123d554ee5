"""Asking a model which move a sentence means."""

from typing import Any

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna.agent import ATTRIBUTE_OF, TALENTS, title
from engine.lacuna.decide import possible
from engine.lacuna.state import State
from narrator.games.lacuna import screens
from narrator.games.lacuna.move_reading import actor_in
from narrator.games.lacuna.proposals import attempted, explained
from narrator.games.lacuna.tables import glossary
from narrator.games.lacuna.verbs import question as to_control
from narrator.games.protocol import Scene
from narrator.understanding.protocol import Question, Reading


def question(scene: Scene[State], sentence: str) -> Question | None:
    state, who = scene.state, actor_in(scene, sentence)
    # Ejecting and confronting can end a mission, so they are proposed only when the player's own words say so.
    moves: dict[str, tuple[Command, str]] = {
        **{f"way {way.id}": (c.TakeWay(way=way.id), screens.way_label(scene, way.id)) for way in state.ways},
        **{
            talent: (c.MakeCheck(attribute=ATTRIBUTE_OF[talent]), f"something else: {glossary()[talent]}")
            for talent in TALENTS
        },
        "control": (to_control(sentence), "put some other question to Control"),
        "gear": (c.Requisition(item="gear"), "ask Control for a weapon or a tool"),
        "sedative": (c.Requisition(item="sedative"), "ask Control for a sedative"),
        "beacon": (c.Requisition(item="beacon"), "ask Control for a beacon"),
        "rest": (c.Rest(), "rest"),
        **{each: (c.Use(technique=each), f"use {title(each)}: {glossary()[each]}") for each in state.agent.techniques},
    }
    moves = {
        name: (move, about)
        for name, (move, about) in moves.items()
        if possible(state, move) and (who == state.acting or isinstance(move, c.Attempt))
    }
    if not moves:
        return None

    def reading(answer: Any) -> Reading:
        name = answer.get("move") if isinstance(answer, dict) else None
        if not isinstance(name, str) or name not in moves:
            raise ValueError("no such move")
        move = moves[name][0]
        if isinstance(move, c.Attempt):
            return attempted(state, move, who, sentence, next((each for each in TALENTS if each == name), None))
        return explained(state, move.model_copy(update={"words": sentence}))

    fields = {"move": {"type": "string", "enum": [*moves, "none"]}}
    schema = {"type": "object", "properties": fields, "required": ["move"], "additionalProperties": False}
    situation = scene.words.get(f"scene.{state.mission.scenes}.text", "") if state.mission else ""
    values = {"situation": situation, "moves": {name: about for name, (_, about) in moves.items()}}
    return Question(values, schema, reading)


QUESTIONING = question
