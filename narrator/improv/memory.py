"""What was offered lately, kept between runs. It is a convenience, so a file that cannot be used is ignored."""

import json
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from engine.refusal import Refusal
from narrator.export.files import write_whole
from narrator.improv.offer import Recent
from narrator.settings import sessions_folder


def recall(game: str) -> Recent:
    try:
        return TypeAdapter(Recent).validate_json(_path(game).read_bytes())
    except (OSError, ValueError):
        return {}


def remember(game: str, recent: Recent) -> None:
    path = _path(game)
    with suppress(OSError, Refusal):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, [json.dumps(recent)])


def _path(game: str) -> Path:
    # The dot keeps it out of the list of sessions.
    return sessions_folder() / f".improv-{game}.json"
