"""How much good prose the checks eat, and what reusing a prompt's prefix saves on the endpoint that is set up."""

import statistics
import time
from collections import Counter
from dataclasses import replace

from benchmarks.games import begin, turns
from narrator.endpoint.client import Client
from narrator.endpoint.reply import Message
from narrator.games import TITLES
from narrator.games.protocol import Beat
from narrator.settings import Endpoint, load_endpoint
from narrator.telling.checks import Checker
from narrator.telling.request import Prompter
from narrator.telling.sentences import split
from narrator.telling.storyteller import Storyteller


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


def first_word(client: Client, messages: list[Message]) -> float:
    began = time.perf_counter()
    with client.stream(messages, max_tokens=8) as reply:
        next(iter(reply))
    return time.perf_counter() - began


def reuse(endpoint: Endpoint) -> None:
    """A game's requests in order, and then each with a first word that no earlier request had."""
    teller, requests = Storyteller(replace(endpoint, style="anchored")), []
    for _ in turns(begin("heist", 1, storyteller=teller), 30):
        if teller.last_request not in requests:
            requests.append(teller.last_request)
    kept = [first_word(teller.client, messages) for messages in requests]
    fresh = [
        first_word(teller.client, [Message(role="system", content=f"{number}. {system['content']}"), *rest])
        for number, (system, *rest) in enumerate(requests)
    ]
    medians = f"{statistics.median(kept):.2f} s with the prefix kept and {statistics.median(fresh):.2f} s without"
    print(f"{endpoint.model}, {len(requests)} requests, median time to the first word: {medians}")


if __name__ == "__main__":
    eaten()
    if chosen := load_endpoint():
        reuse(chosen)
