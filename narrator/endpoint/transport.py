"""One HTTP exchange with an endpoint, within a deadline and a size limit."""

import socket
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import httpx

from narrator.addresses import is_loopback
from narrator.endpoint.failures import Rejection, quoted
from narrator.endpoint.reply import EndpointError
from narrator.settings import Endpoint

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

    def exchange(self, url: str, body: dict[str, Any] | None, deadline: float) -> Generator[bytes, None, None]:
        """The body of a 2xx response as it arrives. Any other status raises Rejection."""
        left = max(deadline - time.monotonic(), 0.001)
        timeout = httpx.Timeout(left, connect=min(left, CONNECT_SECONDS))
        try:
            with (
                self._client().stream("POST" if body else "GET", url, json=body, timeout=timeout) as response,
                _hang_up_at(deadline, response) as expired,
            ):
                if not response.is_success:
                    raise Rejection(response.status_code, _error_body(response), dict(response.headers))
                for chunk in response.iter_bytes():
                    if expired.is_set():
                        break
                    yield chunk
                if expired.is_set():
                    raise self._timed_out()
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise (self._timed_out() if time.monotonic() >= deadline else self._explained(error)) from None

    def _client(self) -> httpx.Client:
        with self._lock:
            if self._http is None:
                key = self._endpoint.api_key
                headers = {"Accept-Encoding": "identity"} | ({"Authorization": f"Bearer {key}"} if key else {})
                try:
                    # With trust_env a proxy would be sent even the requests for localhost, key and all.
                    self._http = httpx.Client(
                        headers=headers, trust_env=not self._local, limits=httpx.Limits(max_connections=None)
                    )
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


@contextmanager
def _hang_up_at(deadline: float, response: httpx.Response) -> Iterator[threading.Event]:
    """httpx times each read alone, so a trickle of keep-alive comments could hold a reply open for ever."""
    expired = threading.Event()
    connection = response.extensions["network_stream"].get_extra_info("socket")

    def hang_up() -> None:
        expired.set()
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)

    timer = threading.Timer(deadline - time.monotonic(), hang_up)
    timer.daemon = True
    timer.start()
    try:
        yield expired
    finally:
        timer.cancel()
