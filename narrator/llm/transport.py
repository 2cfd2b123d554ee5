"""One HTTP exchange with an endpoint, within a deadline and a size limit."""

import socket
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import Any, Self

import httpx

from narrator.base.cancel import Cancel
from narrator.base.providers import is_loopback
from narrator.base.settings import Endpoint
from narrator.llm.advice import quoted
from narrator.llm.failures import Rejection
from narrator.llm.reply import EndpointError

MAX_BYTES = 8_000_000
MAX_ERROR_BYTES = 64_000
CONNECT_SECONDS = 10.0


class Transport:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._local = is_loopback(endpoint.base_url)
        self._lock = threading.Lock()
        self._http: httpx.Client | None = None

    def close(self) -> None:
        with self._lock:
            if self._http:
                self._http.close()
            self._http = None

    def exchange(
        self,
        url: str,
        body: dict[str, Any] | None,
        deadline: float,
        cancel: Cancel,
        headers: dict[str, str] | None = None,
    ) -> Generator[bytes, None, None]:
        """The body of a 2xx response as it arrives. Any other status raises Rejection."""
        left = max(deadline - time.monotonic(), 0.001)
        timeout = httpx.Timeout(left, connect=min(left, CONNECT_SECONDS))
        try:
            with (
                _Line(deadline) as line,
                cancel.calling(line.hang_up),
                self._client().stream(
                    "POST" if body else "GET",
                    url,
                    json=body,
                    headers=headers,
                    timeout=timeout,
                    extensions={"trace": line.trace},
                ) as response,
            ):
                if not response.is_success:
                    raise Rejection(response.status_code, _error_body(response), dict(response.headers))
                for chunk in response.iter_bytes():
                    if line.dead:
                        break
                    yield chunk
                if line.dead:
                    raise self._timed_out()
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise (self._timed_out() if time.monotonic() >= deadline else self._explained(error)) from None

    def _client(self) -> httpx.Client:
        with self._lock:
            if self._http is None:
                key = self._endpoint.api_key
                headers = {"Accept-Encoding": "identity"} | ({"Authorization": f"Bearer {key}"} if key else {})
                # A kept connection would not be traced, so it could not be hung up on.
                limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
                try:
                    # With trust_env a proxy would be sent even the requests for localhost, key and all.
                    self._http = httpx.Client(headers=headers, trust_env=not self._local, limits=limits)
                except (ImportError, ValueError, httpx.InvalidURL):
                    raise EndpointError(
                        "proxy",
                        "The proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY cannot be used. "
                        "Name an http:// proxy there, or install httpx[socks] for a SOCKS one.",
                    ) from None
                except OSError:
                    raise EndpointError(
                        "certificate", "The trusted certificates cannot be read. Check SSL_CERT_FILE and SSL_CERT_DIR."
                    ) from None
            return self._http

    def _timed_out(self) -> EndpointError:
        return EndpointError(
            "timed out",
            f"The endpoint did not finish its reply within {self._endpoint.timeout:g} s. "
            "Use a smaller model, or raise timeout in the config file or NARRATOR_TIMEOUT.",
        )

    def _explained(self, error: Exception) -> EndpointError:
        url, detail = self._endpoint.base_url, quoted(str(error), self._endpoint)
        if isinstance(error, httpx.InvalidURL):
            return EndpointError("wrong path", f"{url} is not a usable address{detail}. Check the base URL.")
        if isinstance(error, httpx.ProxyError):
            return EndpointError("proxy", f"The proxy refused the request{detail}. Check HTTPS_PROXY.")
        if not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
            return EndpointError(
                "cut off", f"The connection to {url} broke before the reply ended. Check that the server is running."
            )
        if "SSL" in str(error):
            return EndpointError(
                "certificate",
                f"No secure connection could be made to {url}{detail}. "
                "Use http:// for a plain server, or name a private certificate in SSL_CERT_FILE.",
            )
        if self._local:
            return EndpointError("not running", f"Nothing is running at {url}. Start the server, or check the port.")
        if isinstance(error, httpx.ConnectTimeout):
            return EndpointError("timed out", f"Nothing answers at {url}. Check the address and the network.")
        return EndpointError("unreachable", f"Cannot reach {url}{detail}. Check the address and the network.")


def limited(chunks: Iterator[bytes]) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > MAX_BYTES:
            raise EndpointError("too long", f"The reply passed the limit of {MAX_BYTES:,} bytes. Check the base URL.")
        yield chunk


def _error_body(response: httpx.Response) -> str:
    body = bytearray()
    # The status says enough if the body breaks off.
    with suppress(httpx.HTTPError):
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) >= MAX_ERROR_BYTES:
                break
    return body[:MAX_ERROR_BYTES].decode("utf-8-sig", errors="replace")


class _Line:
    """httpx times each read alone, so a trickle of keep-alive comments could hold a reply open for ever."""

    def __init__(self, deadline: float) -> None:
        self.dead = False
        self._socket: socket.socket | None = None
        self._timer = threading.Timer(deadline - time.monotonic(), self.hang_up)
        self._timer.daemon = True

    def trace(self, event: str, info: dict[str, Any]) -> None:
        # A server that is loading a model sends no headers yet, so the socket cannot wait for a response.
        if event.endswith(("connect_tcp.complete", "start_tls.complete")):
            self._socket = info["return_value"].get_extra_info("socket")
            if self.dead:
                self.hang_up()

    def hang_up(self) -> None:
        self.dead = True
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def __enter__(self) -> Self:
        self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()
