"""Asking a model which task a sentence means."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from engine.heist.state import State
from narrator.games.heist.task_reading import task
from narrator.games.protocol import Scene
from narrator.text import excerpt
from narrator.understanding.protocol import Question, Reading

_DESCRIPTION = 160


class _Answer(BaseModel):
    model_config = ConfigDict(strict=True)

    obstacle: int
    operative: str
    aspects: list[int]


def question(scene: Scene[State], sentence: str) -> Question | None:
    state = scene.state
    if state.phase != "run":
        return None
    obstacles = {obstacle.id: obstacle for obstacle in state.open_obstacles}
    own = {each.alias: who for who, each in enumerate(state.crew) if each.alias not in scene.companions}
    crew = [state.crew[who] for who in own.values()]

    def reading(value: Any) -> Reading:
        answer = _Answer.model_validate(value)
        if answer.obstacle not in obstacles or answer.operative not in own:
            raise ValueError("no such obstacle or operative")
        who, aspects = own[answer.operative], sorted(set(answer.aspects))
        if not set(aspects) <= {aspect.id for aspect in state.crew[who].aspects}:
            raise ValueError("no such aspect")
        return Reading(task(state, obstacles[answer.obstacle], who, aspects, sentence))

    ids = sorted({aspect.id for operative in crew for aspect in operative.aspects})
    fields = {
        "obstacle": {"type": "integer", "enum": [*obstacles, 0]},
        "operative": {"type": "string", "enum": list(own)},
        "aspects": {"type": "array", "items": {"type": "integer", "enum": ids}, "maxItems": len(ids)},
    }
    described = [
        (each, *(excerpt(scene.words[f"obstacle.{each}.{field}"], _DESCRIPTION) for field in ("name", "finding")))
        for each in obstacles
    ]
    schema = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
    return Question({"obstacles": described, "crew": crew}, schema, reading)


QUESTIONING = question
