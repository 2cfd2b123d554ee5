"""A page's connection. Lines come up it, and the changes to its view go down.

Each connection is sent the latest view whenever it is ready for one. So nothing queues for a page that has stopped
reading, nobody waits for it, and one that comes back needs no history.
"""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from engine.refusal import PrivateRefusal, Refusal
from narrator.front.web.guard import NO_SEAT, TOO_FAST, Allowance
from narrator.front.web.house import CLOSED, Guest, House
from narrator.front.web.room import Room
from narrator.front.web.views import View
from narrator.kit.parsing import split_line

MAX_PAGES = 8
MAX_MESSAGE = 64 * 1024
MAX_UNANSWERED = 8
# A page that hears nothing for much longer than this takes its connection for dead.
HEARTBEAT_SECONDS = 5
_ANSWER_SECONDS = 0.02


class Sent(msgspec.Struct, forbid_unknown_fields=True):
    id: Annotated[str, msgspec.Meta(min_length=1, max_length=40)]
    kind: Literal["tap", "typed", "draft", "stop", "typing"]
    seen: int
    line: str = ""


class Live:
    def __init__(self, house: House) -> None:
        self._house = house
        self._pages: Counter[str] = Counter()

    async def connect(self, socket: WebSocket) -> None:
        guest: Guest = socket.state.guest
        await socket.accept()
        self._pages[guest.secret] += 1
        try:
            with suppress(WebSocketDisconnect):
                try:
                    if self._pages[guest.secret] > MAX_PAGES:
                        raise Refusal(f"This seat is open in {MAX_PAGES} other pages, which is the limit. Close one.")
                    room = await self._house.room_for(guest)
                    await self._house.view(room, guest.chair)
                    await _Connection(self._house, room, guest, socket).run()
                except Refusal as refusal:
                    await socket.send_json({"gone": said_to(guest, refusal)})
                    await socket.close()
        finally:
            self._pages[guest.secret] -= 1


def said_to(guest: Guest, refusal: Refusal) -> str:
    private = isinstance(refusal, PrivateRefusal) and not guest.is_host
    return "That cannot be done just now. The host can try it, and see why." if private else str(refusal)


class _Connection:
    def __init__(self, house: House, room: Room, guest: Guest, socket: WebSocket) -> None:
        self._house, self._room, self._guest, self._socket = house, room, guest, socket
        self._wake = asyncio.Event()
        self._answers: list[dict[str, str]] = []
        self._working: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        self._house.watchers.add(self._wake)
        halves = [asyncio.create_task(self._read()), asyncio.create_task(self._write())]
        try:
            done, _ = await asyncio.wait(halves, return_when=asyncio.FIRST_COMPLETED)
            for each in done:
                each.result()
        finally:
            self._house.watchers.discard(self._wake)
            for each in halves:
                each.cancel()

    def _check_still_seated(self) -> None:
        if not self._house.links.find(self._guest.secret):
            raise Refusal(NO_SEAT)
        if self._house.room is not self._room:
            raise Refusal(CLOSED)

    async def _write(self) -> None:
        sent: View | None = None
        due = 0.0
        while True:
            if self._working:
                # An answer comes just after its view, and a page that gets them together is drawn once.
                await asyncio.wait(self._working, timeout=_ANSWER_SECONDS)
            self._wake.clear()
            self._check_still_seated()
            view, answers, self._answers = self._house.views[self._guest.chair], self._answers, []
            message: dict[str, Any] = {} if view == sent else {"page": view.since(sent), "game": self._room.name}
            if message or answers or time.monotonic() >= due:
                await self._socket.send_json(message | {"answers": answers})
                sent, due = view, time.monotonic() + HEARTBEAT_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout(due - time.monotonic()):
                    await self._wake.wait()

    async def _read(self) -> None:
        allowance: Allowance = self._socket.state.allowance
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            self._check_still_seated()
            try:
                sent = msgspec.json.decode(message.get("text") or message.get("bytes") or "", type=Sent)
            except (msgspec.DecodeError, UnicodeError) as error:
                raise Refusal(f"That is not a message that the table understands: {error}.") from error
            if len(self._answers) > MAX_MESSAGE // 64:
                raise Refusal("This page sends lines and reads no answers.")
            if not allowance.take():
                self._answer(sent, TOO_FAST)
            elif len(self._working) >= MAX_UNANSWERED:
                self._answer(sent, f"{MAX_UNANSWERED} of your lines are still waiting, which is the limit.")
            else:
                # Apart from the reading, so that a stop can overtake the line that it stops.
                self._working.add(task := asyncio.create_task(self._work(sent)))
                task.add_done_callback(self._working.discard)

    async def _work(self, sent: Sent) -> None:
        refused = "Something went wrong. The terminal that runs the table says what."
        try:
            await self._pass_on(sent)
            refused = ""
        except Refusal as refusal:
            refused = said_to(self._guest, refusal)
        finally:
            self._answer(sent, refused)

    async def _pass_on(self, sent: Sent) -> None:
        room, chair = self._room, self._room.chairs[self._guest.chair]
        parsed = split_line(sent.line)
        if sent.kind == "stop":
            if not chair.seat.may_use("player"):
                raise Refusal("This seat only looks on. It may still use the X-card.")
            room.stop()
        elif sent.kind == "typing":
            # No sooner, as it slows every tap while it lasts.
            await asyncio.to_thread(room.warm_up)
        elif sent.kind == "draft":
            await self._house.at_table(partial(room.draft, chair, sent.line))
        else:
            # The X-card waits for no storyteller, and is never too late.
            if x_card := parsed.verb == "x":
                room.stop()
            seen = None if x_card else sent.seen
            work = partial(room.submit, chair, sent.line, seen, typed=sent.kind == "typed", name=sent.id)
            await self._house.once(self._guest, sent.id, work)

    def _answer(self, sent: Sent, refused: str) -> None:
        self._answers.append({"id": sent.id, "refused": refused})
        self._wake.set()
