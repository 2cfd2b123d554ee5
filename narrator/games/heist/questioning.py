"""Asking a model which task a sentence means."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from engine.heist.state import State
from narrator.games.heist import screens
from narrator.games.heist.task_reading import task
from narrator.games.protocol import Scene
from narrator.text import excerpt
from narrator.understanding.protocol import Question, Reading, by_name

_DESCRIPTION = 160


class _Answer(BaseModel):
    model_config = ConfigDict(strict=True)

    obstacle: str
    operative: str
    aspects: list[str]


def question(scene: Scene[State], sentence: str) -> Question | None:
    state = scene.state
    if state.phase != "run":
        return None
    # Models pick a name far better than the number beside it.
    obstacles = by_name((screens.obstacle_name(scene.words, each.id), each) for each in state.open_obstacles)
    own = {each.alias: who for who, each in enumerate(state.crew) if each.alias not in scene.companions}
    crew = [state.crew[who] for who in own.values()]

    def reading(value: Any) -> Reading:
        answer = _Answer.model_validate(value)
        if answer.obstacle not in obstacles or answer.operative not in own:
            raise ValueError("no such obstacle or operative")
        who = own[answer.operative]
        held = {aspect.text: aspect.id for aspect in state.crew[who].aspects}
        if not set(answer.aspects) <= set(held):
            raise ValueError("no such aspect")
        aspects = sorted({held[text] for text in answer.aspects})
        return Reading(task(state, obstacles[answer.obstacle], who, aspects, sentence))

    texts = list(dict.fromkeys(aspect.text for operative in crew for aspect in operative.aspects))
    fields = {
        "obstacle": {"type": "string", "enum": [*obstacles, "none"]},
        "operative": {"type": "string", "enum": list(own)},
        "aspects": {"type": "array", "items": {"type": "string", "enum": texts}, "maxItems": len(texts)},
    }
    described = {
        name: excerpt(scene.words[f"obstacle.{each.id}.finding"], _DESCRIPTION) for name, each in obstacles.items()
    }
    schema = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
    return Question({"obstacles": described, "crew": crew}, schema, reading)


QUESTIONING = question
