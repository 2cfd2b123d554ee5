"""Getting a scenario: from a file, or from a premise with or without a model."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from engine.keys import as_text
from engine.refusal import Refusal
from narrator.base.content import render, tidied
from narrator.base.files import read_toml
from narrator.base.settings import Endpoint
from narrator.base.text import clean
from narrator.base.typed import texts_in, validated
from narrator.kit.creation import MAX_PREMISE
from narrator.kit.game import Game
from narrator.kit.scenarios import with_texts
from narrator.story.voice import Voice

_TEMPERATURE = 0.8
_MAX_TOKENS = 3500
_FEWEST_TOKENS = 1000  # With less room than this, the client says how much context is needed.
_MARKUP = re.compile(r"[{}<>\[\]`*\\|]")


def from_file(game: Game[Any], path: Path) -> Any:
    return from_fields(game, path, read_toml(path))


def from_fields(game: Game[Any], path: Path, fields: dict[str, Any]) -> Any:
    """`path` is only for saying where a slip is."""
    scenarios = game.features().scenarios
    try:
        return with_texts(scenarios.completed(validated(path, tidied(path, fields), scenarios.shape)), as_text)
    except ValueError as error:
        raise Refusal(f"{path}: {error}") from error


def from_premise(
    game: Game[Any], premise: str, endpoint: Endpoint | None, voice: Voice, say: Callable[[str], None]
) -> Any:
    """`say` is told how it goes, and what was understood."""
    if not 1 <= len(premise := clean(premise)) <= MAX_PREMISE:
        raise Refusal(f"A premise is 1 to {MAX_PREMISE} characters.")
    if endpoint and endpoint.is_capable:
        from narrator.llm.reply import EndpointError

        try:
            return _invented(game, premise, endpoint, voice, say)
        except (EndpointError, Refusal) as error:
            say(f"{error} The tables stand in.")
        except KeyboardInterrupt:
            say("Stopped. The tables stand in.")
    scenario, understood = game.features().scenarios.from_premise(premise)
    say(understood)
    return with_texts(scenario, as_text)


def _invented(game: Game[Any], premise: str, endpoint: Endpoint, voice: Voice, say: Callable[[str], None]) -> Any:
    from narrator.base.schemas import Shape
    from narrator.llm.budget import tokens
    from narrator.llm.client import Client
    from narrator.llm.json_reply import asking_for
    from narrator.llm.reply import Message

    scenarios, fields = game.features().scenarios, dict[str, Any]()
    parts, so_far = scenarios.parts(), ""
    with Client(endpoint) as client:
        for number, (part, blanks) in enumerate(parts.items(), 1):
            say(f"{endpoint.model} is writing {part} ({number} of {len(parts)}).")
            shape = Shape(**blanks)
            rows = render(f"{game.name}/model/scenario.j2", premise=premise, part=part, so_far=so_far, voice=voice)
            asked = [Message(role="user", content="\n".join(rows))]
            left = endpoint.context - tokens(asking_for(shape.schema, asked))
            room = min(_MAX_TOKENS, max(left, _FEWEST_TOKENS))
            answer, _ = client.ask_json(asked, shape.schema, max_tokens=room, temperature=_TEMPERATURE)
            try:
                fields |= shape.read(answer).model_dump()
            except ValueError as error:
                raise Refusal(f"The model's answer for {part} was not in the shape asked for.") from error
            _check(fields, voice)
            # Later parts build on the first alone: all of them together would not fit the usual context.
            so_far = so_far or json.dumps(fields, ensure_ascii=False)
    if fault := scenarios.oversteps(fields):
        raise Refusal(f"The model's scenario {fault}.")
    return from_fields(game, Path("The model's scenario"), fields | dict(scenarios.invented))


def _check(fields: dict[str, Any], voice: Voice) -> None:
    """Its words become facts that every telling trusts."""
    from narrator.base.refusals import declines
    from narrator.story.checks import mentions_mechanics

    for _, text in texts_in(fields):
        faults = {
            "markup": _MARKUP.search(text),
            "a line or a veil": voice.crosses(text),
            "cards or dice": mentions_mechanics(text),
            "a refusal": declines(text),
        }
        if fault := next((name for name, found in faults.items() if found), None):
            raise Refusal(f"The model's scenario held {fault}.")
