"""Asking a model which move a sentence means."""

from typing import Any

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna.agent import ATTRIBUTE_OF, TALENTS, Talent, title
from engine.lacuna.decide import possible
from engine.lacuna.state import State
from narrator.games.lacuna import screens
from narrator.games.lacuna.move_reading import actor_in
from narrator.games.lacuna.proposals import attempted, explained
from narrator.games.lacuna.tables import glossary
from narrator.games.lacuna.verbs import question as to_control
from narrator.games.protocol import Scene
from narrator.understanding.protocol import Question, Reading, by_name


def question(scene: Scene[State], sentence: str) -> Question | None:
    state, who = scene.state, actor_in(scene, sentence)
    # Ejecting and confronting can end a mission, so they are proposed only when the player's own words say so.
    offered: list[tuple[str, Command, Talent | None]] = [
        *((screens.way_label(scene, way.id), c.TakeWay(way=way.id), None) for way in state.ways),
        *((glossary()[talent], c.MakeCheck(attribute=ATTRIBUTE_OF[talent]), talent) for talent in TALENTS),
        ("put some other question to Control", to_control(sentence), None),
        ("ask Control for a weapon or a tool", c.Requisition(item="gear"), None),
        ("ask Control for a sedative", c.Requisition(item="sedative"), None),
        ("ask Control for a beacon", c.Requisition(item="beacon"), None),
        ("rest", c.Rest(), None),
        *((f"use {title(each)}: {glossary()[each]}", c.Use(technique=each), None) for each in state.agent.techniques),
    ]
    moves = by_name(
        (name, (move, talent))
        for name, move, talent in offered
        if possible(state, move) and (who == state.acting or isinstance(move, c.Attempt))
    )
    if not moves:
        return None

    def reading(answer: Any) -> Reading:
        name = answer.get("move") if isinstance(answer, dict) else None
        if not isinstance(name, str) or name not in moves:
            raise ValueError("no such move")
        move, talent = moves[name]
        if isinstance(move, c.Attempt):
            return attempted(state, move, who, sentence, talent)
        return explained(state, move.model_copy(update={"words": sentence}))

    fields = {"move": {"type": "string", "enum": [*moves, "none"]}}
    schema = {"type": "object", "properties": fields, "required": ["move"], "additionalProperties": False}
    situation = scene.words.get(f"scene.{state.mission.scenes}.text", "") if state.mission else ""
    values = {"situation": situation, "moves": list(moves)}
    return Question(values, schema, reading)


QUESTIONING = question
