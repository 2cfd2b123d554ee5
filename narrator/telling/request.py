"""The messages sent to a model: what never changes, then the story so far, then this turn."""

from collections.abc import Sequence

from narrator.content import render
from narrator.endpoint.budget import tokens
from narrator.endpoint.reply import Message
from narrator.games.protocol import Beat
from narrator.settings import Endpoint

Exchange = tuple[str, str]  # What a model was asked about an earlier turn, and the passage that stands for it.


def system_prompt(game: str, endpoint: Endpoint) -> str:
    return "\n".join(render(f"{game}/model/system.j2", style=endpoint.style))


def turn_prompt(game: str, beat: Beat, endpoint: Endpoint) -> str:
    return "\n".join(render(f"{game}/model/beat.j2", beat=beat, style=endpoint.style, **beat.details))


def conversation(system: str, history: Sequence[Exchange], prompt: str, room: int) -> list[Message]:
    """History is cut by half when it outgrows the room. Between cuts each request extends the one before."""
    first = Message(role="system", content=system)
    last = Message(role="user", content=prompt)
    kept: list[list[Message]] = []
    for asked, told in history:
        kept.append([Message(role="user", content=asked), Message(role="assistant", content=told)])
    while kept and tokens([first, *(message for pair in kept for message in pair), last]) > room:
        kept = kept[(len(kept) + 1) // 2 :]
    return [first, *(message for pair in kept for message in pair), last]
