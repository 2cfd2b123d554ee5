"""Worker processes that leave Ctrl-C to their parent, and do not outlive it."""

import gc
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

# The most that Windows can wait on.
MAX_WORKERS = 61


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
