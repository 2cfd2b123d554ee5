"""What to try next with a model whose thinking crowds out its reply, and when to stop trying."""

import time
from math import ceil
from typing import Any, get_args

from narrator.base.settings import Endpoint
from narrator.base.text import counted
from narrator.llm.habits import Effort, Habits, Slump
from narrator.llm.reply import EndpointError

ROOMS = (2048, 8192)
# One long thought may be chance, and /retry deserves a real request.
FAILURES_TO_REST = 2
REST_SECONDS = 600
_EFFORTS: tuple[Effort, ...] = get_args(Effort)


def fields(habits: Habits) -> dict[str, Any]:
    if habits.effort in ("none", "low"):
        return {"reasoning_effort": habits.effort}
    if habits.effort != "switched off":
        return {}
    # DeepSeek's switch, and the one that llama.cpp and vLLM hand to the chat template.
    template = (
        {} if "no chat_template_kwargs" in habits.quirks else {"chat_template_kwargs": {"enable_thinking": False}}
    )
    return {"thinking": {"type": "disabled"}, **template}


def is_off(habits: Habits) -> bool:
    return habits.effort in ("none", "switched off")


def next_effort(habits: Habits) -> Habits:
    effort = _EFFORTS[_EFFORTS.index(habits.effort) + 1]
    return habits.but(effort=effort, room=max(habits.room, ROOMS[0] if effort in ("low", "its own") else 0))


def after_starving(habits: Habits, *, timed_out: bool = False) -> Habits | None:
    """The next thing to try, if there is one. More room is no cure for too little time."""
    if habits.effort == "unasked" or is_off(habits):
        return next_effort(habits)
    room = next((room for room in ROOMS if room > habits.room), None)
    return None if timed_out or room is None or "room within context" in habits.quirks else habits.but(room=room)


def slumped(habits: Habits, kind: str, endpoint: Endpoint) -> Habits:
    count = slump.count if (slump := _slump(habits, kind, endpoint)) else 0
    return habits.but(slumps=habits.slumps | {kind: Slump(count + 1, time.time(), _settings(endpoint))})


def recovered(habits: Habits, kind: str) -> Habits:
    return habits.but(slumps={name: slump for name, slump in habits.slumps.items() if name != kind})


def check_rested(habits: Habits, kind: str, endpoint: Endpoint) -> None:
    slump = _slump(habits, kind, endpoint)
    if slump and slump.count >= FAILURES_TO_REST and 0 <= (rested := time.time() - slump.latest) < REST_SECONDS:
        raise EndpointError(
            "keeps thinking",
            "The model keeps thinking instead of answering, so it will not be asked for "
            f"{counted(ceil((REST_SECONDS - rested) / 60), 'minute')}. "
            "Use another model, or turn thinking off in the server and run narrator setup.",
        )


def _slump(habits: Habits, kind: str, endpoint: Endpoint) -> Slump | None:
    slump = habits.slumps.get(kind)
    return slump if slump and slump.settings == _settings(endpoint) else None


def _settings(endpoint: Endpoint) -> tuple[int, float]:
    return endpoint.context, endpoint.timeout
