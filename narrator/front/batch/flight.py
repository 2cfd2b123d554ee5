"""Keeping games in flight until a run's logs are written: threads for a model, processes without one."""

import os
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import TYPE_CHECKING

from engine.refusal import Refusal
from narrator.front.batch.bot import Log, write_log
from narrator.front.batch.folder import Folder
from narrator.front.batch.plan import Deal, Run, deals
from narrator.front.batch.sim import worker_pool

if TYPE_CHECKING:
    from narrator.front.batch.pacer import Pacer

# Fewer games than this are done before other processes would have started.
_WORTH_PROCESSES = 8
_TICK = 0.5


def missing(run: Run, folder: Folder) -> list[int]:
    done = folder.files(run)
    return [number for number in run.numbers if number not in done]


def write_logs(
    run: Run, folder: Folder, numbers: list[int], parallel: int, pacer: "Pacer | None"
) -> Generator[int, None, None]:
    """Yields how many more logs are written, at least twice a second while it waits."""
    waiting = deals(run, numbers)
    if pacer:
        yield from _with_model(run, folder, waiting, parallel, pacer)
        return
    alone = parallel == 1 or len(numbers) < _WORTH_PROCESSES
    # The first is played here in any case, so that the workers inherit loaded tables.
    for deal in islice(waiting, None if alone else 1):
        folder.add(*write_log(run, deal))
        yield 1
    if alone:
        return
    pool = worker_pool(min(parallel, os.cpu_count() or 1))
    try:
        yield from _in_flight(folder, waiting, 2 * parallel, lambda deal: pool.submit(write_log, run, deal))
    except BrokenProcessPool as error:
        raise Refusal("A worker process was killed. Run the same command again to finish.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _with_model(run: Run, folder: Folder, waiting: Iterator[Deal], parallel: int, pacer: "Pacer") -> Iterator[int]:
    from narrator.front.batch.pacer import Stopped

    def start(deal: Deal) -> Future[Log | None] | None:
        future: Future[Log | None] = Future()

        def work() -> None:
            try:
                future.set_result(write_log(run, deal, pacer, folder.unfinished(deal.number)))
            except Stopped:
                future.set_result(None)
            except BaseException as error:
                future.set_exception(error)

        if pacer.capped or pacer.stopping.is_set():
            return None
        # Not a pool, whose threads are joined at exit: Ctrl-C must not wait for a slow model.
        threading.Thread(target=work, daemon=True).start()
        return future

    try:
        yield from _in_flight(folder, waiting, parallel, start)
    finally:
        pacer.stopping.set()


def _in_flight(
    folder: Folder, waiting: Iterator[Deal], limit: int, start: Callable[[Deal], Future[Log | None] | None]
) -> Iterator[int]:
    flying: set[Future[Log | None]] = set()
    while True:
        flying.update(filter(None, map(start, islice(waiting, limit - len(flying)))))
        if not flying:
            return
        landed, flying = wait(flying, _TICK, FIRST_COMPLETED)
        logs = [log for future in landed if (log := future.result())]
        for log in logs:
            folder.add(*log)
        yield len(logs)
