"""Speed and memory beside baselines: `python -m benchmarks.speed [PART ...]`. Needs Linux and a quiet machine."""

import os
import resource
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from typing import Any

import httpx
import pexpect

from benchmarks.games import begin, next_line, take_turn, turns
from narrator.base.settings import Endpoint
from narrator.export.formats import SUFFIXES, written
from narrator.games.catalogue import GAMES, TITLES
from narrator.play.seats import HOST
from narrator.play.session import Session
from narrator.play.table import Table
from narrator.story.model import ModelTeller
from narrator.story.telling import Prose
from tests.models import Wordy
from tests.stub import Stub
from training.lessons import lessons

Row = tuple[str, str, str, str, bool]  # Work, measured, baseline, target, met.

NARRATOR = [sys.executable, "-m", "narrator"]
LIBRARIES = "import httpx, jinja2, prompt_toolkit, pydantic, sqlite_utils"


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def side_by_side(times: int, *works: Callable[[], float]) -> list[float]:
    """Medians, taken in turn so that a change in load falls on all alike."""
    rounds = [[work() for work in works] for _ in range(times)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def run(*command: object) -> tuple[float, float]:
    """The seconds that a command takes, and the peak memory in MB of its largest process."""
    began = time.perf_counter()
    quiet = subprocess.DEVNULL
    # A child starts with its parent's peak, so a small process stands between.
    script = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    script += f"print(resource.getrusage({resource.RUSAGE_CHILDREN}).ru_maxrss)"
    peak = subprocess.check_output([sys.executable, "-S", "-c", script, *map(str, command)], stdin=quiet, stderr=quiet)
    return time.perf_counter() - began, int(peak) / 1024


def timed(*command: object) -> Callable[[], float]:
    words, quiet = list(map(str, command)), subprocess.DEVNULL
    return lambda: seconds(lambda: subprocess.run(words, check=True, stdin=quiet, stdout=quiet, stderr=quiet))


def ms(value: float) -> str:
    return f"{value * 1000:.{0 if value > 0.05 else 1}f} ms"


@cache
def session_of(length: int) -> Path:
    with begin("heist", 1, path := folder() / f"turns-{length}.sqlite") as session:
        list(turns(session, length))
    return path


def folder() -> Path:
    return Path(os.environ["NARRATOR_SESSIONS"])


def start() -> Iterator[Row]:
    ours, click = side_by_side(21, timed(*NARRATOR, "--help"), timed(sys.executable, "-c", "import click"))
    yield "`narrator --help`", ms(ours), f"{ms(click)} to import click", "2x", ours <= 2 * click

    def first_prompt(game: str) -> float:
        began = time.perf_counter()
        with closing(pexpect.spawn(NARRATOR[0], [*NARRATOR[1:], "play", game, "--quick"])) as child:
            child.expect_exact(b"\x1b[?2004h")  # The prompt has begun to read.
            return time.perf_counter() - began

    for game in TITLES:
        ours, theirs = side_by_side(11, lambda game=game: first_prompt(game), timed(sys.executable, "-c", LIBRARIES))  # type: ignore[misc]
        yield (
            f"Start to the first prompt, {game}",
            ms(ours),
            f"{ms(theirs)} to import five libraries",
            "1x",
            ours <= theirs,
        )


def turn() -> Iterator[Row]:
    def one(session: Session[Any]) -> Callable[[], float]:
        return lambda: (lambda line: seconds(lambda: take_turn(session, line)))(next_line(session))

    with (
        Session.open(session_of(100), GAMES) as short,
        Session.open(session_of(10_000), GAMES) as long,
        closing(sqlite3.connect(folder() / "bare.db", isolation_level=None)) as bare,
    ):
        bare.execute("create table t (x)")
        heads = short.head.id, long.head.id
        commit = lambda: seconds(lambda: bare.execute("insert into t values (1)"))  # noqa: E731
        early, late, floor = side_by_side(100, one(short), one(long), commit)
        short.go_to(heads[0])
        long.go_to(heads[1])
    yield "A turn, saved and told", ms(early), f"{ms(floor)} for a bare SQLite commit", "10 ms", early < 0.01
    yield "A turn at turn 10,000", ms(late), f"{ms(early)} at turn 100", "1.5x", late <= 1.5 * early


def hear() -> Iterator[Row]:
    """Some 200 of the sorter's own examples, in a run and in a search."""
    typed = [each.text for each in lessons()["kind"] if each.signs]
    lines = [each.replace("{who}", "the porter").replace("{me}", "I") for each in typed[:: len(typed) // 200]]
    for game in TITLES:
        session = begin(game, 1, folder() / f"heard-{game}.sqlite")
        list(turns(session, 5 if game == "heist" else 0))
        first, *times = (seconds(partial(list, Table(session).submit(HOST, each))) for each in lines)
        median = statistics.median(times)
        yield f"A line heard, {game}", ms(median), f"{ms(first)} for the first line", "20 ms", median < 0.02


def resume() -> Iterator[Row]:
    short, long = ([*NARRATOR, "resume", session_of(length).stem] for length in (100, 10_000))
    early, late = side_by_side(9, timed(*short), timed(*long))
    peak = run(*long)[1]
    met = late <= 1.5 * early and peak < 150
    yield "Resume 10,000 turns", f"{ms(late)}, {peak:.0f} MB", f"{ms(early)} for 100", "1.5x, 150 MB", met


def sentence() -> Iterator[Row]:
    with Stub() as stub, httpx.Client(trust_env=False) as client:
        session, wordy = (
            begin("heist", 1, folder() / "told.sqlite", ModelTeller(Endpoint(stub.url, "m", style="free"))),
            Wordy(),
        )
        stub.default = wordy
        list(turns(session, 20))

        def queue() -> None:
            stub.say(*(f" {word}" for word in f"{wordy(None)} {wordy(None)}".split()), delay=0.01)

        def ours() -> float:
            queue()
            telling = Table(session).submit(HOST, "/retry")
            taken = seconds(lambda: next(said for said in telling if isinstance(said, Prose)))
            list(telling)
            return taken

        def bare() -> float:
            queue()
            began = time.perf_counter()
            with client.stream("POST", f"{stub.url}/chat/completions", json=stub.requests[-1]) as response:
                next(piece for piece in response.iter_bytes() if b'."' in piece)
                return time.perf_counter() - began

        shown, received = side_by_side(15, ours, bare)
    yield "First sentence shown", ms(shown), f"{ms(received)} by bare httpx", "+30 ms", shown - received <= 0.03


def sim() -> Iterator[Row]:
    games = 10_000
    command = (*NARRATOR, "sim", "heist", "--games", games, "--seed", 1, "--workers")
    one, two = (games / taken for taken in side_by_side(1, timed(*command, 1), timed(*command, 2)))
    yield "`sim heist`, one core", f"{one:.0f} games/s", "", "500/s", one >= 500
    yield "`sim heist`, two cores", f"{two:.0f} games/s", f"{one:.0f}/s on one", "1.7x", two >= 1.7 * one


def _auto(name: str, game: str, count: int, *flags: object) -> tuple[float, float]:
    taken, peak = run(*NARRATOR, "auto", game, "--count", count, "--seed", 1, "--out", folder() / name, *flags)
    return count / taken, peak


def auto() -> Iterator[Row]:
    for game in TITLES:
        rate = _auto(f"rate-{game}", game, 500)[0]
        yield f"`auto {game}`, no model", f"{rate:.1f} logs/s", "", "20/s", rate >= 20


def memory() -> Iterator[Row]:
    few, many = (_auto(f"memory-{count}", "heist", count)[1] for count in (100, 10_000))
    yield "`auto`, memory for 10,000 logs", f"{many:.0f} MB", f"{few:.0f} MB for 100", "flat (1.1x)", many <= 1.1 * few


def parallel() -> Iterator[Row]:
    with Stub() as stub:
        wordy = Wordy()

        def slowly(request: object) -> str:
            time.sleep(0.25)
            return str(wordy(request))

        stub.default = slowly
        flags = ("--crew", 1, "--base-url", stub.url, "--model", "m", "--parallel")
        one, eight = (_auto(f"parallel-{count}", "heist", 48, *flags, count)[0] for count in (1, 8))
    measured = f"{eight * 60:.0f} logs/min"
    yield "`auto --parallel 8`, 250 ms replies", measured, f"{one * 60:.1f}/min with 1", "7x", eight >= 7 * one


def export() -> Iterator[Row]:
    with Session.open(session_of(1000), GAMES) as short, Session.open(session_of(10_000), GAMES) as long:
        for form in SUFFIXES:
            few, many = (min(seconds(lambda: written(each, form)) for _ in range(2)) for each in (short, long))  # noqa: B023
            yield (
                f"Export 10,000 turns, {form}",
                ms(many),
                f"{ms(few)} for 1,000",
                "in proportion (12x)",
                many <= 12 * few,
            )


PARTS = {part.__name__: part for part in (start, turn, hear, resume, sentence, sim, auto, export, parallel, memory)}


def report(parts: Mapping[str, Callable[[], Iterator[Row]]]) -> None:
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"There is no part called {min(unknown)}. Choose from {', '.join(parts)}.")
    # Beside the checkout and not in /tmp, which may be memory and make a commit look free.
    with tempfile.TemporaryDirectory(prefix=".speed-", dir="sessions") as scratch:
        for name in [name for name in os.environ if name.startswith("NARRATOR_") or name == "PYTHONDONTWRITEBYTECODE"]:
            del os.environ[name]
        os.environ.update(NARRATOR_SESSIONS=str(Path(scratch).absolute()), NARRATOR_CONFIG=f"{scratch}/none.toml")
        print("| Work | Measured | Baseline | Target | Met |\n|---|---|---|---|---|")
        for name in sys.argv[1:] or parts:
            for *cells, met in parts[name]():
                print(f"| {' | '.join(map(str, cells))} | {'yes' if met else '**no**'} |", flush=True)


if __name__ == "__main__":
    report(PARTS)
