"""What every request passes first: the right Host, no other site's page, a seat's secret, and a fair rate."""

import time
from collections import defaultdict
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from narrator.front.web.house import Guest
from narrator.front.web.links import Links

PER_SECOND, BURST = 30, 300
TOO_FAST = f"That is over the limit of {PER_SECOND} requests a second for one seat. Wait a moment."
NO_SEAT = "This link has no seat at the table. It may be incomplete, or revoked. Ask the host for yours."

_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # A page's address holds its secret.
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
}


class Allowance:
    """A bucket that refills at a steady rate."""

    def __init__(self) -> None:
        self._left, self._at = float(BURST), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left, self._at = min(BURST, self._left + (now - self._at) * PER_SECOND), now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Guard:
    def __init__(self, app: ASGIApp, links: Links, hosts: Collection[str]) -> None:
        self._app, self._links, self._hosts = app, links, hosts
        self._allowances: defaultdict[str, Allowance] = defaultdict(Allowance)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(scope)
        app = self._app if refusal is None else refusal if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return PlainTextResponse("This server does not go by that name. Use a link that it printed.", 403)
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}" or _from_another_site(scope, headers):
            return PlainTextResponse("A request from another site's page is refused.", 403)
        secret = scope["path"].removeprefix("/").partition("/")[0]
        if not (found := self._links.find(secret)):
            return PlainTextResponse(NO_SEAT, 403)
        allowance = self._allowances[secret]
        if not allowance.take():
            return PlainTextResponse(TOO_FAST, 429, {"retry-after": "1"})
        scope["state"] = {"guest": Guest(secret, *found), "allowance": allowance}
        return None


def _from_another_site(scope: Scope, headers: Headers) -> bool:
    """Following a link is let through, wherever it was sent: it only opens a page."""
    followed = scope.get("method") == "GET" and headers.get("sec-fetch-dest") == "document"
    return headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not followed
