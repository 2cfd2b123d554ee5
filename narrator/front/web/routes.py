"""The pages, the downloads, and what the host may ask of the server. Each address starts with a seat's secret."""

import asyncio
from collections.abc import Collection
from itertools import islice
from typing import TypeVar
from urllib.parse import quote

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp

from engine.refusal import PrivateRefusal, Refusal
from narrator.base.settings import sessions_folder
from narrator.export.files import frozen
from narrator.export.formats import PROSE, SUFFIXES, written
from narrator.front.web import lobby
from narrator.front.web.guard import Guard
from narrator.front.web.house import Guest, House
from narrator.front.web.live import Live, said_to
from narrator.front.web.pages import ASSETS, asset, page, part
from narrator.games.catalogue import GAMES, TITLES
from narrator.play.saved_games import Summary, summaries

T = TypeVar("T")
MAX_BODY = 512 * 1024
BODY_SECONDS = 10
GAMES_LISTED = 30
# The others hold the seed, from which every secret follows.
_FOR_ANY_SEAT = (*PROSE, "lonelog")


class _Named(msgspec.Struct):
    name: str


def application(house: House, hosts: Collection[str], *, shared: bool) -> ASGIApp:
    site = _Site(house, shared=shared)
    routes = [
        Route("/{secret}", site.add_slash),
        Route("/{secret}/", site.front),
        Route("/{secret}/table", site.table),
        Route("/{secret}/seats", site.seats),
        Route("/{secret}/progress", site.progress),
        Route("/{secret}/export/{form}", site.export),
        Route("/{secret}/static/{name}", site.static),
        Route("/{secret}/new", site.new, methods=["POST"]),
        Route("/{secret}/open", site.open, methods=["POST"]),
        Route("/{secret}/leave", site.leave, methods=["POST"]),
        Route("/{secret}/revoke", site.revoke, methods=["POST"]),
        Route("/{secret}/screen/{way}", site.screen, methods=["POST"]),
        WebSocketRoute("/{secret}/live", Live(house).connect),
    ]
    return Guard(Starlette(routes=routes, exception_handlers={Refusal: _refused}), house.links, hosts)


def _refused(request: Request, refusal: Exception) -> Response:
    assert isinstance(refusal, Refusal)
    said = said_to(request.state.guest, refusal)
    if request.method == "GET" and request.url.path.endswith(("/", "/table")):
        return HTMLResponse(page("closed", said=said, is_host=request.state.guest.is_host), 409)
    return PlainTextResponse(said, 409)


def _host(request: Request) -> Guest:
    guest: Guest = request.state.guest
    if not guest.is_host:
        raise HTTPException(403, "Only the host may do that.")
    return guest


async def _read(request: Request, shape: type[T]) -> T:
    _host(request)
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415, "Send this as application/json.")
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for piece in request.stream():
                if len(body := body + piece) > MAX_BODY:
                    raise HTTPException(413, f"That is over the limit of {MAX_BODY // 1024} KB.")
        return msgspec.json.decode(body, type=shape)
    except TimeoutError as error:
        raise HTTPException(408, f"A request has {BODY_SECONDS} seconds to arrive.") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise HTTPException(400, f"That cannot be read: {error}.") from error


class _Site:
    def __init__(self, house: House, *, shared: bool) -> None:
        self._house, self._shared = house, shared
        self._exporting = asyncio.Lock()

    async def add_slash(self, request: Request) -> Response:
        return RedirectResponse(f"/{request.state.guest.secret}/")

    async def static(self, request: Request) -> Response:
        if (name := request.path_params["name"]) not in ASSETS:
            raise HTTPException(404)
        return Response(asset(name), media_type=ASSETS[name])

    async def front(self, request: Request) -> Response:
        if self._house.room or not request.state.guest.is_host:
            return await self.table(request)
        found = await asyncio.to_thread(lambda: list(islice(summaries(sessions_folder(), GAMES), GAMES_LISTED)))
        saved = [each for each in found if isinstance(each, Summary)]
        faults = [str(each) for each in found if isinstance(each, Refusal)]
        return HTMLResponse(page("lobby", saved=saved, faults=faults, titles=TITLES, defaults=self._house.defaults))

    async def table(self, request: Request) -> Response:
        guest: Guest = request.state.guest
        if guest.is_host and not (self._house.room or self._house.links.last_open):
            return RedirectResponse("./")
        room = await self._house.room_for(guest)
        view = await self._house.view(room, guest.chair)
        return HTMLResponse(page("table", view=view, game=room.game, name=room.name, chair=room.chairs[guest.chair]))

    async def seats(self, request: Request) -> Response:
        room = await self._house.room_for(_host(request))
        links = [(chair, self._house.link(chair)) for chair in room.chairs.values()]
        return HTMLResponse(part("seats", links, self._shared, room.bots))

    async def export(self, request: Request) -> Response:
        if (form := request.path_params["form"]) not in SUFFIXES:
            raise HTTPException(404, f"The formats are {', '.join(SUFFIXES)}.")
        room = await self._house.room_for(request.state.guest if form in _FOR_ANY_SEAT else _host(request))

        def export() -> str:
            try:
                with frozen(room.session.save.path, GAMES) as session:
                    return written(session, form)
            except Refusal as refusal:
                raise PrivateRefusal(str(refusal)) from refusal

        async with self._exporting:
            text = await asyncio.to_thread(export)
        saved_as = {"content-disposition": f"attachment; filename*=UTF-8''{quote(room.name + SUFFIXES[form])}"}
        return PlainTextResponse(text, headers=saved_as)

    async def new(self, request: Request) -> Response:
        try:
            await self._house.start(await _read(request, lobby.Order))
        except lobby.Question as question:
            return JSONResponse({"question": str(part("creation", question))})
        return JSONResponse({"go": "table"})

    async def progress(self, request: Request) -> Response:
        _host(request)
        return PlainTextResponse("".join(self._house.progress[-1:]))

    async def open(self, request: Request) -> Response:
        await self._house.resume((await _read(request, _Named)).name)
        return JSONResponse({"go": "table"})

    async def leave(self, request: Request) -> Response:
        await _read(request, dict)
        await self._house.leave()
        return JSONResponse({"go": "./"})

    async def screen(self, request: Request) -> Response:
        await _read(request, dict)
        room = await self._house.room_for(request.state.guest)
        await self._house.at_table(lambda: room.lift_screen(lifted=request.path_params["way"] == "up"))
        return JSONResponse({})

    async def revoke(self, request: Request) -> Response:
        name, house = (await _read(request, _Named)).name, self._house
        room = await house.room_for(request.state.guest)
        if not (chair := room.chairs.get(name)):
            raise Refusal(f"There is no such seat. The seats are {', '.join(room.chairs)}.")
        house.links.renew(chair.id, room.name)
        house.wake()
        house.announce(chair)
        return JSONResponse({"go": f"../{house.links.secret('host')}/table"} if chair.id == "host" else {})
