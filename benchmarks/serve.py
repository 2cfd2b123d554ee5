"""How quick the browser is, beside baselines: `python -m benchmarks.serve`. Needs Chromium and a quiet machine."""

import json
import socket
import statistics
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from typing import Any

from playwright.sync_api import Browser
from websockets.sync.server import ServerConnection, serve

from benchmarks.speed import Row, folder, ms, report, seconds, session_of, side_by_side
from engine.chance import Chance
from narrator.front.web.links import HOST
from narrator.games.catalogue import TITLES
from narrator.play.outputs import Asked, unrefused
from narrator.play.table import Table
from tests.driving import new_session
from tests.serving import Server, Sitting, chromium

TAPS = 60
# From the click until the frame after the answer has been drawn.
_TAP = """() => new Promise(resolve => {
  const open = [...document.querySelectorAll(":is(#moves, #question) button:not([data-asks], [aria-pressed=true])")];
  const first = query => open.find(each => each.matches(query) && each.checkVisibility());
  const button = first("#question .main") ?? first(".main") ?? first("[aria-label^=Where] *") ?? first("*");
  const began = performance.now();
  const watcher = new MutationObserver(() => {
    if (document.body.matches(".sending")) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
  });
  watcher.observe(document.body, {attributes: true});
  button.click();
})"""
_ECHO = """address => new Promise(resolve => {
  const socket = new WebSocket(address);
  let began;
  socket.onopen = () => { began = performance.now(); socket.send("tap"); };
  socket.onmessage = ({data}) => {
    document.body.append(data);
    socket.close();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
  };
})"""
_NAMES = count()


@contextmanager
def _serving(game: str, **options: Any) -> Iterator[Any]:
    name = f"served-{next(_NAMES)}"
    new_session(game, path=folder() / f"{name}.sqlite", **options).close()
    with Server(name) as server:
        yield server


def _slow_end(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def _bare_echo(browser: Browser) -> float:
    def echo(connection: ServerConnection) -> None:
        for message in connection:
            connection.send(message)

    def blank(connection: ServerConnection, request: Any) -> Any:
        return None if "Upgrade" in request.headers else connection.respond(200, "")

    with serve(echo, "127.0.0.1", 0, process_request=blank) as server, browser.new_page() as page:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"127.0.0.1:{server.socket.getsockname()[1]}"
        page.goto(f"http://{address}")
        return float(statistics.median(page.evaluate(_ECHO, f"ws://{address}") for _ in range(TAPS)) / 1000)


def tap() -> Iterator[Row]:
    with chromium() as browser:
        floor = _bare_echo(browser)
        for game in TITLES:
            with _serving(game) as server, browser.new_page(viewport={"width": 1366, "height": 768}) as page:
                page.goto(server.host)
                page.wait_for_selector("body.live")
                times = []
                for _ in range(TAPS):
                    page.wait_for_timeout(400)  # Until the last turn's cards or dice have come to rest.
                    times.append(page.evaluate(_TAP) / 1000)
            measured = f"{ms(statistics.median(times))}; 95% within {ms(_slow_end(times))}"
            yield f"A tap, drawn, {game}", measured, f"{ms(floor)} for a bare echo", "100 ms", _slow_end(times) < 0.1


def _played(game: str, crew: int) -> Iterator[str]:
    """What a bot does in the game that `_serving` opens."""
    with new_session(game, crew=crew) as session:
        bot, chance = next(iter(session.game.bots.values())), Chance(session.seed)
        table = Table(session, "terminal")
        for _ in range(TAPS):
            line = "/next" if session.game.rules.result(session.state) else session.spell(bot(session.state, chance))
            *_, asked = unrefused(table.submit(HOST, line))
            yield line
            if isinstance(asked, Asked) and asked.proposing:
                list(unrefused(table.submit(HOST, "ok")))
                yield "ok"


def seats() -> Iterator[Row]:
    """Each seat is read by a thread of its own, which notes when each turn arrives."""

    def watch(sitting: Any, arrivals: dict[int, list[float]]) -> None:
        for message in sitting.socket:
            now, view = time.perf_counter(), json.loads(message).get("page")
            if view and view["head"] != sitting.head:
                sitting.head = view["head"]
                arrivals.setdefault(view["head"], []).append(now)

    for game in TITLES:
        arrivals: dict[int, list[float]] = {}
        with _serving(game, crew=6) as server, Sitting(server.host) as host, ExitStack() as seated:
            for link in (server.host, *server.links(7)):
                sitting = seated.enter_context(Sitting(link))
                threading.Thread(target=watch, args=(sitting, arrivals), daemon=True).start()
            answers = []
            for line in list(_played(game, crew=6)):
                answers.append(seconds(partial(host.play, line)))
                time.sleep(0.05)
        widest = max(max(times) - min(times) for times in arrivals.values())
        met = widest < 0.1 and all(len(times) == 8 for times in arrivals.values())
        baseline = f"{ms(statistics.median(answers))} from the tap"
        yield f"8 seats, first to last, {game}", f"{ms(widest)} at worst", baseline, "100 ms", met


def opening() -> Iterator[Row]:
    with chromium() as browser:

        def opened(length: int) -> float:
            name = session_of(length).stem
            with browser.new_page() as page:
                began = time.perf_counter()
                with Server(name) as server:
                    page.goto(server.host)
                    page.wait_for_selector("body.live .passage")
                    return time.perf_counter() - began

        early, late = side_by_side(7, lambda: opened(100), lambda: opened(10_000))
    yield "`serve` to a page of 10,000 turns", ms(late), f"{ms(early)} for 100", "1.5x", late <= 1.5 * early


def stalled() -> Iterator[Row]:
    """Long notes make every change large, so that the stalled seat's buffers are soon full."""
    with _serving("heist") as one, _serving("heist") as other, ExitStack() as held:
        narrow = held.enter_context(socket.socket())
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        narrow.connect(("127.0.0.1", one.port))
        held.enter_context(Sitting(one.next_link(), sock=narrow, max_queue=1, compression=None, close_timeout=0))
        # The other table's guest has been and gone, so that both draw as many seats.
        with Sitting(other.next_link()):
            pass
        hosts = [held.enter_context(Sitting(server.host)) for server in (one, other)]
        notes = [lambda host=host: seconds(lambda: host.play("/note: " + "ballast " * 900)) for host in hosts]
        blocked, free = side_by_side(80, *notes)
    yield (
        "A turn while a seat reads nothing",
        ms(blocked),
        f"{ms(free)} with no such seat",
        "1.2x",
        blocked < 1.2 * free,
    )


if __name__ == "__main__":
    report({part.__name__: part for part in (tap, seats, opening, stalled)})
