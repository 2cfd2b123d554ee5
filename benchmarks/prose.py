"""How much good prose the checks eat, and what reusing a prompt's prefix saves on the endpoint that is set up."""

import statistics
import time
from collections import Counter
from collections.abc import Generator, Sequence

from benchmarks.games import begin, turns
from narrator.base.cancel import Cancel
from narrator.base.config import load_endpoint
from narrator.base.sentences import split
from narrator.base.settings import Endpoint
from narrator.games.catalogue import TITLES
from narrator.kit.turn import Beat
from narrator.llm.client import Client
from narrator.llm.reply import Message, Reply
from narrator.story.checks import Checker
from narrator.story.model import ModelTeller
from narrator.story.request import Prompter

TURNS = 24
# An unshared request can take most of a minute on a CPU.
EVERY = 4


def eaten() -> None:
    """The built-in storyteller's sentences stand in for a good model's, with no allowance for the beat's own words."""
    for game in TITLES:
        prompter = Prompter(game, Endpoint("http://127.0.0.1/v1", "never-contacted"))
        faults: dict[str, str | None] = {}
        for seed in range(100):
            session = begin(game, seed)
            for turn in turns(session, 30):
                if (beat := session.beat(turn)) and (passage := session.texts.passage(turn.id)):
                    blank, instructions = Beat(beat.kind, (), outcome=beat.outcome), prompter.instructions(beat)
                    for sentence in split(passage.words.partition("\n")[0]):
                        faults[sentence] = faults.get(sentence) or Checker(blank, instructions).fault(sentence)
        dropped = Counter(filter(None, faults.values()))
        print(f"{game}: {dropped.total()} of {len(faults)} sentences dropped, {dict(dropped)}")


class Stopwatch(Client):
    """Keeps each request, and how long its first word took."""

    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self.waits: list[tuple[Sequence[Message], float]] = []

    def stream(
        self, messages: Sequence[Message], *, max_tokens: int, temperature: float = 0.7, cancel: Cancel | None = None
    ) -> Reply:
        timed = super().stream(messages, max_tokens=max_tokens, temperature=temperature)

        def read(reply: Reply) -> Generator[str, None, None]:
            began = time.perf_counter()
            with timed:
                for number, piece in enumerate(timed):
                    if not number:
                        self.waits.append((messages, time.perf_counter() - began))
                    yield piece
            reply.text, reply.cut_short, reply.usage = timed.text, timed.cut_short, timed.usage

        return Reply(read)


def reuse(endpoint: Endpoint) -> None:
    """A game as it is played, and then some of its requests again, each with a first word that no other had."""
    teller = ModelTeller(endpoint)
    teller.client = watch = Stopwatch(endpoint)
    session = begin("heist", 1, teller=teller)
    for turn in turns(session, TURNS):
        if passage := session.texts.passage(turn.id):
            print(passage.words)
    played, watch.waits = watch.waits, []
    sample = played[1::EVERY]
    for number, ((system, *rest), _) in enumerate(sample):
        list(watch.stream([Message(role="system", content=f"{number}. {system['content']}"), *rest], max_tokens=4))
    print(f"{endpoint.model}, {endpoint.style}, seconds to the first word:")
    for name, waits in (("in play", played), ("a sample of those", sample), ("the sample, unshared", watch.waits)):
        seconds = [wait for _, wait in waits]
        print(f"  {name}: median {statistics.median(seconds):.1f}, longest {max(seconds):.1f}, of {len(seconds)}")


if __name__ == "__main__":
    eaten()
    if chosen := load_endpoint():
        reuse(chosen)
