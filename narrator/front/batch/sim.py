"""Rules-only games, and the worker processes that batches are spread over."""

import gc
import math
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from hashlib import blake2b
from typing import Any

from engine.chance import Chance
from engine.refusal import Refusal
from engine.values import Value
from narrator.games.catalogue import GAMES
from narrator.kit.creation import Setup

MAX_MOVES = 2000
# Games that a worker takes at once. Ctrl-C waits for these.
CHUNK, MAX_CHUNK = 100, 1000
# The most that Windows can wait on.
MAX_WORKERS = 61

End = tuple[str, int, str]  # A result, after so many moves, and what lost it.


class Plan(Value):
    game: str
    setup: Setup
    bot: str
    seed: int
    edges: str = "none"


def game_seed(seed: int, index: int) -> int:
    """Game i depends on nothing but the run's seed and i."""
    return int.from_bytes(blake2b(f"{seed}/{index}".encode(), digest_size=6).digest(), "big")


def play_out(plan: Plan, indexes: range) -> Counter[End]:
    """How many games ended with each result after each number of moves."""
    game = GAMES[plan.game]()
    rules, bot = game.rules, game.bots[plan.bot]
    bot = game.with_edges(bot, plan.edges) if game.with_edges else bot
    tables = game.tables() if game.rules_read_tables else None
    ends: Counter[End] = Counter()
    for index in indexes:
        chance = Chance(game_seed(plan.seed, index))
        state = rules.decide(rules.initial, game.opening(plan.setup, chance, None), chance, tables).state
        moves = 0
        while not (result := rules.result(state)):
            if (moves := moves + 1) > MAX_MOVES:
                raise Refusal(f"The {plan.bot} bot cannot finish game {index} under these rules. Choose another.")
            state = rules.decide(state, bot(state, chance), chance, tables).state
        ends[result, moves, game.lost_by(state) if game.lost_by and result != "won" else ""] += 1
    return ends


def simulate(plan: Plan, games: int, workers: int | None) -> dict[str, Any]:
    ends = sum(_chunks(plan, games, workers or os.cpu_count() or 1), Counter[End]())
    results, lengths, causes = Counter[str](), Counter[int](), Counter[str]()
    for (result, moves, cause), count in ends.items():
        causes[cause] += count
        results[result] += count
        lengths[moves] += count
    return {
        "games": games,
        **{result: results[result] for result in ("won", "lost", "abandoned")},
        "win_rate": results["won"] / games,
        "interval": wilson(results["won"], games),
        "moves": {str(moves): lengths[moves] for moves in sorted(lengths)},
        **({"lost_by": {each: causes[each] for each in ("clock", "trauma")}} if GAMES[plan.game]().lost_by else {}),
        "bot": plan.bot,
        "seed": plan.seed,
    }


def _chunks(plan: Plan, games: int, workers: int) -> Iterator[Counter[End]]:
    # The first game is played here, so that a bad sheet is refused once and the workers inherit a loaded game.
    yield play_out(plan, range(1))
    size = min(MAX_CHUNK, max(CHUNK, games // (workers * 50)))
    chunks = [range(start, min(start + size, games)) for start in range(1, games, size)]
    if workers == 1 or len(chunks) < 2:
        yield from (play_out(plan, chunk) for chunk in chunks)
        return
    pool = worker_pool(workers)
    try:
        yield from pool.map(play_out, [plan] * len(chunks), chunks)
    finally:
        pool.shutdown(cancel_futures=True)


def wilson(hits: int, trials: int) -> tuple[float, float]:
    """The 95% interval for a rate."""
    z = 1.96
    centre = (hits + z * z / 2) / (trials + z * z)
    spread = z * math.sqrt(hits * (trials - hits) / trials + z * z / 4) / (trials + z * z)
    return round(max(0.0, centre - spread), 4), round(min(1.0, centre + spread), 4)


def worker_pool(workers: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(min(workers, MAX_WORKERS), initializer=_follow_parent)


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive one that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The tables never become garbage, so the collector need not walk them again and again.
    gc.freeze()

    def leave() -> None:
        if parent := multiprocessing.parent_process():
            with suppress(OSError):
                parent.join()
            os._exit(1)

    threading.Thread(target=leave, daemon=True).start()
