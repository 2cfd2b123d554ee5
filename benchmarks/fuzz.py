"""Coverage-guided fuzzing of the parsers written here.

uv run --with atheris python -m benchmarks.fuzz TARGET [-max_total_time=60]
"""

import base64
import json
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import atheris

from narrator.games.catalogue import GAMES
from narrator.play.verbs.registry import verbs

with atheris.instrument_imports(include=["engine", "narrator"]):
    from benchmarks.games import begin, next_line, take_turn, turns
    from engine.cards import FULL_DECK
    from engine.refusal import Refusal
    from narrator.base.sentences import split
    from narrator.base.settings import Endpoint
    from narrator.export import json_input
    from narrator.export.formats import written
    from narrator.export.restore import restore
    from narrator.games.catalogue import GAMES, TITLES
    from narrator.kit import parsing
    from narrator.llm.answer import Answer
    from narrator.llm.dialect import Request
    from narrator.llm.framing import DONE, Unreadable, payloads, read_chunk
    from narrator.llm.habits import Habits
    from narrator.llm.reply import EndpointError
    from narrator.play.session import Session
    from narrator.store.save import Save

    for _game in TITLES:
        GAMES[_game]()

Target = tuple[Callable[[bytes], None], list[bytes]]  # What to call, and the inputs to start from.


def cards_and_dice() -> Target:
    def target(data: bytes) -> None:
        text = data.decode(errors="surrogateescape")
        with suppress(Refusal):
            assert set(parsing.cards(text)) <= set(FULL_DECK)
        with suppress(Refusal):
            assert set(parsing.dice(text)) <= set(range(1, 7))
        with suppress(Refusal):
            parsing.without_rolls(parsing.split_line(text))

    return target, [b"7h, seven of hearts JK", b"6,5 1", b"/check force rolled 6 5 then 1: words"]


def lines() -> Target:
    """The first byte picks a turn of a game, and the rest is typed there."""
    places: list[tuple[Session[Any], int]] = []
    seeds = []
    for name in TITLES:
        session = begin(name, 1)
        for turn in turns(session, 30):
            seeds.append(bytes([len(places)]) + f"{next_line(session)}: I sneak".encode())
            places.append((session, turn.id))
        seeds += [bytes([len(places) - 20]) + verb.usage.encode() for verb in verbs(session).values()]

    def target(data: bytes) -> None:
        session, turn = places[data[0] % len(places) if data else 0]
        session.go_to(turn)
        before, line = session.state, data[1:].decode(errors="surrogateescape")
        try:
            take_turn(session, line)
        except Refusal:
            assert (session.head.id, session.state) == (turn, before)
        session.game.rules.audit(session.state)

    return target, seeds


def stream() -> Target:
    endpoint = Endpoint("http://127.0.0.1/v1", "never-contacted")
    request = Request(endpoint.model, [], 50, 0, endpoint.context)

    def target(data: bytes) -> None:
        answer, size = Answer(endpoint, request, Habits(opening="story")), len(data) % 7 + 1
        with suppress(Unreadable, EndpointError):
            for payload in payloads(data[start : start + size] for start in range(0, len(data), size)):
                if payload is not DONE:
                    answer.add(read_chunk(payload)).encode()
            answer.end()
            " ".join(split(answer.shown + answer.release())).encode()
            answer.check()

    chunk = {"choices": [{"delta": {"content": "<think>a</think>B. C"}, "finish_reason": "stop"}], "usage": {}}
    return target, [f"data: {json.dumps(chunk)}\n\n: hi\r\nerror: x\n\ndata: [DONE]\n\n".encode()]


def imports() -> Target:
    """The sealed field is fuzzed in the open, since a change to its base64 would hardly ever get past decoding."""
    seeds = []
    for name in TITLES:
        session = begin(name, 1)
        list(turns(session, 9))
        document = json.loads(written(session, "json"))
        sealed = base64.b64decode(document["sealed"])
        seeds.append(json.dumps(document | {"sealed": "@"}).encode() + b"\n" + sealed)

    def target(data: bytes) -> None:
        outer, _, sealed = data.partition(b"\n")
        with Save.in_memory() as save, suppress(ValueError, Refusal):
            restore(save, GAMES, *json_input.parsed(outer.replace(b'"@"', b'"%s"' % base64.b64encode(sealed), 1)))

    return target, seeds


TARGETS = {target.__name__: target for target in (cards_and_dice, lines, stream, imports)}


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"Name a target: {', '.join(TARGETS)}.")
    target, seeds = TARGETS[sys.argv[1]]()
    corpus = Path(tempfile.mkdtemp(prefix="narrator-fuzz-"))
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={corpus}/", "-timeout=20", *sys.argv[2:]], target)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
