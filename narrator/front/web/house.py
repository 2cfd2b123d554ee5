"""What the server holds: the links, at most one open game, and the thread that plays it."""

import asyncio
import re
import sqlite3
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, TypeVar

from engine.refusal import PrivateRefusal, Refusal
from narrator.base.settings import sessions_folder
from narrator.front.own_tables import warn_of_broken
from narrator.front.web import lobby
from narrator.front.web.links import HOST_CHAIR, Chair, Links
from narrator.front.web.room import Room
from narrator.front.web.views import View
from narrator.games.catalogue import GAMES
from narrator.play import companions
from narrator.play.session import Session, teller_at
from narrator.store import folder

T = TypeVar("T")
MAX_WAITING = 32
_IDS_KEPT = 1000
_COUNTING = re.compile(r"\(\d+ of \d+\)\.$")  # Of no interest once the scenario is written.
CLOSED = "This table is not open just now. The link will work again when the host opens the game."


class Guest(NamedTuple):
    """Whoever showed a secret. The host's is for any game."""

    secret: str
    game: str
    chair: str

    @property
    def is_host(self) -> bool:
        return self.chair == HOST_CHAIR.id


class House:
    def __init__(self, defaults: lobby.Defaults, address: str, announce: Callable[[str, str], None]) -> None:
        self.defaults, self._address, self._announce = defaults, address, announce
        self.links = Links(sessions_folder())
        self.room: Room | None = None
        self.views: dict[str, View] = {}
        self.watchers: set[asyncio.Event] = set()
        self.progress: list[str] = []  # How the writing of a scenario is going.
        self._seed = next(defaults.seeds)
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "table")
        self._waiting = 0
        self._announced: set[str] = set()
        self._door = asyncio.Lock()
        self._answered: OrderedDict[tuple[str, str], asyncio.Future[None]] = OrderedDict()

    def link(self, chair: Chair) -> str:
        return f"{self._address}/{self.links.secret(chair.id, self.room.name if self.room else '')}/"

    def announce(self, chair: Chair) -> None:
        if (link := self.link(chair)) not in self._announced:
            self._announced.add(link)
            self._announce(chair.label, link)

    async def at_table(self, work: Callable[[], T]) -> T:
        if self._waiting >= MAX_WAITING:
            raise Refusal(f"{MAX_WAITING} lines are already waiting for the table. Try again in a moment.")
        self._waiting += 1
        try:
            return await self._loop.run_in_executor(self._thread, work)
        except (OSError, sqlite3.Error) as error:
            raise PrivateRefusal(f"The save is damaged or out of reach ({error}).") from error
        finally:
            self._waiting -= 1

    async def once(self, guest: Guest, name: str, work: Callable[[], None]) -> None:
        """A line that is sent again, after a dropped connection, gets the first one's answer."""
        if (key := (guest.secret, name)) not in self._answered:
            self._answered[key] = asyncio.ensure_future(self.at_table(work))
            if len(self._answered) > _IDS_KEPT:
                self._answered.popitem(last=False)
        await asyncio.shield(self._answered[key])

    async def resume(self, name: str) -> None:
        def opened() -> Session[Any]:
            path = folder.existing_path(sessions_folder(), name)
            return Session.open(path, GAMES, teller_at(self.defaults.endpoint))

        async with self._door:
            if not (self.room and self.room.name == name):
                await self._open(opened, resumed=True)

    async def start(self, order: lobby.Order) -> None:
        def started() -> Session[Any]:
            path = folder.unused_path(sessions_folder(), opening.game)
            session = Session.start(opening, GAMES, path, teller_at(self.defaults.endpoint))
            if order.others == "bots" and order.crew > 1:
                companions.hand_over(session, None)
            return session

        async with self._door:
            self.progress = []
            opening = await asyncio.to_thread(lobby.opening, order, self._seed, self.defaults, self.progress.append)
            notes, self.progress = [each for each in self.progress if not _COUNTING.search(each)], []
            await self._open(started, resumed=False, notes=notes)
            self._seed = next(self.defaults.seeds)

    async def _open(self, session: Callable[[], Session[Any]], *, resumed: bool, notes: Sequence[str] = ()) -> None:
        room = await self.at_table(lambda: Room(session(), self._publish))
        await self.close()
        self.links.seat(room.name, room.seed, list(room.chairs.values()))
        self.room = room
        warn_of_broken(room.game.name)
        for chair in room.chairs.values():
            self.announce(chair)
        # Not awaited: a model may take its time over the opening, and the page shows it arriving.
        self._loop.run_in_executor(self._thread, partial(room.begin, notes, resumed=resumed))

    async def leave(self) -> None:
        """Let go of the save, so that a terminal can take it up."""
        async with self._door:
            self.links.leave()
            await self.close()

    async def close(self) -> None:
        room, self.room, self.views = self.room, None, {}
        self.wake()
        if room:
            room.stop()
            await self._loop.run_in_executor(self._thread, room.close)

    async def room_for(self, guest: Guest) -> Room:
        """After a restart, the first page to come back opens its game again."""
        name = self.links.last_open
        if not self.room and name and guest.game in ("", name):
            try:
                await self.resume(name)
            except Refusal as refusal:
                raise refusal if guest.is_host else Refusal(CLOSED) from refusal
        if not self.room or guest.game not in ("", self.room.name) or not self.links.find(guest.secret):
            raise Refusal(CLOSED)
        return self.room

    async def view(self, room: Room, chair: str) -> View:
        if chair not in self.views:
            ready = asyncio.Event()
            self.watchers.add(ready)
            # The view may come sooner, from a line that is waiting on a model.
            drawing = asyncio.ensure_future(self.at_table(partial(room.attend, room.chairs[chair])))
            drawing.add_done_callback(lambda _: ready.set())
            try:
                while chair not in self.views and not drawing.done():
                    await ready.wait()
                    ready.clear()
            finally:
                self.watchers.discard(ready)
            if drawing.done():
                drawing.result()
        if self.room is not room:
            raise Refusal(CLOSED)
        return self.views[chair]

    def wake(self) -> None:
        for watcher in self.watchers:
            watcher.set()

    def _publish(self, room: Room, views: dict[str, View]) -> None:
        def publish() -> None:
            if self.room is room:
                self.views = views
                self.wake()

        self._loop.call_soon_threadsafe(publish)
