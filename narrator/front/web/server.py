"""Listening: the socket, the names that the server goes by, and the links that it prints."""

import asyncio
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address

import ifaddr
import uvicorn

from engine.refusal import Refusal
from narrator.base.settings import sessions_folder
from narrator.base.text import excerpt
from narrator.front.web.house import House
from narrator.front.web.links import HOST_CHAIR
from narrator.front.web.live import MAX_MESSAGE
from narrator.front.web.lobby import Defaults
from narrator.front.web.routes import application
from narrator.store import folder

MAX_CONNECTIONS = 256


def run(name: str | None, host: str, port: int, defaults: Defaults, *, browse: bool) -> None:
    if name is not None:
        name = folder.existing_path(sessions_folder(), name).stem
    # uvicorn passes a signal on once it has stopped, and the save has yet to be closed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _listening(host, port) as listener, suppress(KeyboardInterrupt):
        asyncio.run(_serve(name, host, listener, defaults, browse=browse))


def _listening(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or "that is not a host's name"
        raise Refusal(
            f'Cannot listen on "{excerpt(host)}", port {port}: {cause.partition(" (")[0]}. '
            "--host takes an address of this machine, and --port 0 picks a free port."
        ) from error


def names(asked: str, bound: str, own: Sequence[str]) -> list[str]:
    """What a browser may call this server. Links use the first. `own` are this machine's addresses."""
    address, machine = ip_address(bound), socket.gethostname().lower()
    if address.is_unspecified:
        found = [each for each in map(ip_address, own) if each.version == address.version and not each.is_link_local]
        # A home network before a container's bridge or a tunnel.
        found.sort(key=lambda each: (each.is_loopback, not str(each).startswith("192.168."), not each.is_private))
        called = [*map(str, found), "localhost", machine, f"{machine}.local"]
    else:
        called = [bound, asked.strip("[]").lower(), *["localhost"] * address.is_loopback]
    return [f"[{each}]" if ":" in each else each for each in dict.fromkeys(called)]


def audience(bound: str) -> str:
    if ip_address(bound).is_loopback:
        return "This table is open to this computer alone. --host 0.0.0.0 lets your network in."
    return (
        "This table is open to your network, and its traffic is not encrypted. Use it only on a trusted network: "
        "whoever gets hold of a link has that seat."
    )


def _own_addresses() -> list[str]:
    return [each.ip if isinstance(each.ip, str) else each.ip[0] for card in ifaddr.get_adapters() for each in card.ips]


def _announce(label: str, link: str) -> None:
    """Standard output holds the links alone. Whoever reads it may have gone, and the game goes on."""
    with suppress(OSError):
        print(f"{label}:", file=sys.stderr, flush=True)
        print(link, flush=True)


async def _serve(name: str | None, host: str, listener: socket.socket, defaults: Defaults, *, browse: bool) -> None:
    bound, port = listener.getsockname()[:2]
    called, shared = names(host, bound, _own_addresses()), not ip_address(bound).is_loopback
    hosts = {f"{each}:{port}" for each in called} | set(called if port == 80 else ())
    house = House(defaults, f"http://{called[0]}:{port}", _announce)
    config = uvicorn.Config(
        application(house, hosts, shared=shared),
        http="h11",
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE,
        lifespan="off",
        limit_concurrency=MAX_CONNECTIONS,
        timeout_graceful_shutdown=2,
        proxy_headers=False,
        server_header=False,
        # A log of requests would be a list of secrets.
        access_log=False,
        log_level="error",
    )
    try:
        print(audience(bound), file=sys.stderr)
        if name:
            await house.resume(name)
        else:
            house.announce(HOST_CHAIR)
        print("Ctrl-C stops the server. Every turn is saved.", file=sys.stderr, flush=True)
        if browse:
            threading.Thread(target=webbrowser.open, args=[house.link(HOST_CHAIR)], daemon=True).start()
        await uvicorn.Server(config).serve([listener])
    finally:
        await house.close()
