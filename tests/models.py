"""A stand-in model that never repeats itself, and a long game told by it."""

import json
import random

from engine.chance import Chance
from narrator.base.settings import Endpoint
from narrator.story.model import ModelTeller
from tests.driving import new_session, send


class Wordy:
    def __init__(self):
        self.replies = []
        self._rng = random.Random(1)

    def __call__(self, request):
        words = ("".join(self._rng.choices("bdgklmz", k=3)) + "o" for _ in range(6))
        self.replies.append(f"Softly {' '.join(words)}.")
        return self.last

    @property
    def last(self):
        return self.replies[-1]


class Told:
    def __init__(self, session):
        self.session = session

    def run(self, lines):
        return [send(self.session, line) for line in lines]

    def play_turns(self, turns, words=""):
        session = self.session
        bot = next(iter(session.game.bots.values()))
        for _ in range(turns):
            line = "/next" if session.view()["result"] else session.spell(bot(session.state, Chance(0)))
            send(session, f"{line}: {words}" if words and line.startswith("/task") else line)

    def passages(self):
        return [each for turn in self.session.timeline.turns() if (each := self.session.texts.passage(turn.id))]


def with_model(game, stub, *, seed=1, context=4096, style="free", name="stub", **options):
    stub.default = Wordy()
    teller = ModelTeller(Endpoint(stub.url, name, context=context, style=style))
    return Told(new_session(game, seed, teller=teller, **options))


def sent(stub, start=0):
    """All the words of the requests from this one on."""
    return " ".join(message["content"] for request in stub.requests[start:] for message in request["messages"])


def inventing(words):
    """A model that fills in whatever shape it is asked for."""
    count = iter(range(1000, 10_000))

    def value(schema, root):
        if "$ref" in schema:
            return value(root["$defs"][schema["$ref"].rpartition("/")[2]], root)
        if "enum" in schema:
            return schema["enum"][0]
        if schema["type"] == "array":
            return [value(schema["items"], root) for _ in range(schema.get("minItems", 6))]
        if schema["type"] == "object":
            return {name: value(each, root) for name, each in schema["properties"].items()}
        return f"{words} {next(count)}"

    def answer(request):
        schema = request.get("response_format", {}).get("json_schema", {}).get("schema")
        return json.dumps(value(schema, schema)) if schema else "The night holds its breath."

    return answer
