"""A scripted OpenAI-compatible server on loopback."""

import json
import select
import socket
import threading
from collections import deque
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DONE = b"data: [DONE]\n\n"
USAGE = {"prompt_tokens": 20, "completion_tokens": 5}
# Steps for say() and raw(). A number among the steps is a pause, and a threading.Event is waited for.
BREAK = object()  # Drop the connection in the middle of the body.
HANG = object()  # Say no more until the client hangs up.


def event(payload):
    return f"data: {json.dumps(payload, ensure_ascii=False)}\n\n".encode(errors="backslashreplace")


def delta(content=None, finish=None, **fields):
    return event({"choices": [{"index": 0, "delta": {"content": content, **fields}, "finish_reason": finish}]})


@contextmanager
def closed_url():
    """A base URL that refuses connections. The port stays bound, so that nothing else can take it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}/v1"


class Stub:
    def __init__(self):
        # Text, or a function of the request that gives text, (status, JSON) or a list of steps as for raw().
        self.default = "The night holds its breath."
        self.models = ["stub"]  # Names, or whole entries.
        self.pages = {}  # Answers to GET: path -> JSON, (status, JSON), or a function of the headers that gives either.
        self.key = None  # When set, a request without it gets a 401.
        self.requests = []  # The bodies of chat requests.
        self.headers = []  # The headers of every request, with names in lower case.
        self.hung_up = threading.Event()
        self._queue = deque()
        self._stopping = threading.Event()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self._server.request_queue_size = 128
        self._server.server_bind()
        self._server.server_activate()
        self._server.stub = self
        self.root = f"http://127.0.0.1:{self._server.server_port}"
        self.url = f"{self.root}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._server.shutdown()
        self._server.server_close()

    def say(self, *pieces, delay=0.0, finish="stop"):
        """Queue one reply: streamed with a pause before each piece, or whole if the request asks for that."""
        self._queue.append(lambda handler, body: handler.say(body, pieces, delay, finish))

    def fail(self, status, body="", *, headers=None, times=1):
        """Queue an error. The client tries a 408, 409, 429 or 5xx three times, and by default is told not to wait."""
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        for _ in range(times):
            self.raw(data, status=status, headers={"retry-after-ms": "0"} if headers is None else headers)

    def raw(self, *steps, status=200, headers=None, chunked=True):
        """Queue exact bytes, one write each. Without chunked, closing the connection ends the body."""
        self._queue.append(lambda handler, _: handler.play(steps, status, headers, chunked))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    @property
    def stub(self):
        return self.server.stub

    def do_GET(self):
        if not self.admitted():
            return
        models = [{"id": model} if isinstance(model, str) else model for model in self.stub.models]
        page = ({"/v1/models": {"data": models}} | self.stub.pages).get(self.path, (404, "404 page not found"))
        page = page(self.stub.headers[-1]) if callable(page) else page
        self.send_json(*(page if isinstance(page, tuple) else (200, page)))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not self.admitted():
            return
        # A request that comes by way of a proxy setting carries the whole URL.
        if not self.path.endswith("/v1/chat/completions"):
            self.send_json(404, "404 page not found")
            return
        self.stub.requests.append(body)
        try:
            answer = self.stub._queue.popleft()
        except IndexError:
            default = self.stub.default
            said = default(body) if callable(default) else default
            if isinstance(said, tuple):
                self.send_json(*said)
            elif isinstance(said, list):
                self.play(said)
            else:
                self.say(body, [said], 0, "stop")
        else:
            answer(self, body)

    def admitted(self):
        self.stub.headers.append({name.lower(): value for name, value in self.headers.items()})
        if self.stub.key and self.headers["Authorization"] != f"Bearer {self.stub.key}":
            self.send_json(401, {"error": {"message": f"Incorrect API key: {self.headers['Authorization']}"}})
            return False
        return True

    def send_json(self, status, payload):
        self.play([json.dumps(payload).encode()], status, {"Content-Type": "application/json"})

    def say(self, body, pieces, delay, finish):
        if not body.get("stream"):
            message = {"role": "assistant", "content": "".join(piece for piece in pieces if isinstance(piece, str))}
            self.send_json(200, {"choices": [{"message": message, "finish_reason": finish}], "usage": USAGE})
            return
        steps = [step for piece in pieces for step in (delay, delta(piece) if isinstance(piece, str) else piece)]
        self.play([*steps, delta(finish=finish), event({"choices": [], "usage": USAGE}), DONE])

    def play(self, steps, status=200, headers=None, chunked=True):
        self.close_connection = True
        try:
            self.send_response(status)
            framing = {"Transfer-Encoding": "chunked"} if chunked else {}
            usual = {"Content-Type": "text/event-stream", "Connection": "close"}
            for name, value in (usual | framing | (headers or {})).items():
                self.send_header(name, value)
            self.end_headers()
            for step in steps:
                if step is BREAK or self.stub._stopping.is_set():
                    return
                self.take(step, chunked)
            if chunked:
                with suppress(OSError):  # A client may leave as soon as it has read the end marker.
                    self.wfile.write(b"0\r\n\r\n")
        except OSError:
            self.stub.hung_up.set()

    def take(self, step, chunked):
        if step is HANG:
            while not self.stub._stopping.is_set():
                if select.select([self.connection], [], [], 0.02)[0]:
                    raise ConnectionResetError
        elif isinstance(step, threading.Event):
            step.wait(30)
        elif isinstance(step, int | float):
            self.stub._stopping.wait(step)
        elif step:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(step), step) if chunked else step)
