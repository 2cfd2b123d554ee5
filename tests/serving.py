"""`narrator serve` in a process of its own, and ways to sit at it."""

import html
import json
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from urllib.parse import urlsplit

import httpx
from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from engine.chance import Chance
from engine.game import Options
from narrator.games.catalogue import GAMES
from narrator.kit.creation import Setup
from narrator.play.session import Opening
from tests.driving import NARRATOR, begun

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_IDS = count()


def case_with_a_gm(seed=1, path=None):
    options, chance = Options(gm="human"), Chance(seed)
    command = GAMES["lacuna"]().opening(Setup(options, crew=2, case=True), chance, None)
    return begun(Opening("lacuna", command, seed, options, chance.position), path)


class Server:
    def __init__(self, *args, port=0):
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        command = [*NARRATOR, "serve", *map(str, args), "--port", str(port), "--no-open"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self._errors, encoding="utf-8")
        self.http = httpx.Client(trust_env=False, timeout=30)
        self.host = self.next_link()
        assert self.host, self.errors
        self.port = urlsplit(self.host).port

    def next_link(self):
        return self.process.stdout.readline().strip()

    def links(self, number):
        return [self.next_link() for _ in range(number)]

    @property
    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def post(self, where, link=None, **body):
        return self.http.post((link or self.host) + where, json=body)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.process.kill()
        self.process.communicate()
        self.http.close()
        errors = self.errors
        self._errors.close()
        assert "Traceback" not in errors, errors


def socket_at(link, **options):
    return connect(link.replace("http", "ws", 1) + "live", proxy=None, max_size=None, **options)


class Sitting:
    """A page without a browser. It keeps all that it was sent."""

    def __init__(self, link, **options):
        self._connection = socket_at(link, **options)
        self.socket = self._connection.__enter__()
        self.received, self.regions, self.story, self.answers = [], {}, {}, {}
        self.head, self.busy, self.gone = None, False, None
        self.until(lambda: self.head or self.gone)

    def read(self):
        self.received.append(text := self.socket.recv(30))
        message = json.loads(text)
        self.gone = message.get("gone")
        self.answers |= {each["id"]: each["refused"] for each in message.get("answers", ())}
        if view := message.get("page"):
            self.head, self.busy = view["head"], view["busy"]
            self.regions |= view["regions"]
            self.story = {name: (self.story | view["entries"])[name] for name in view["order"]}

    def until(self, condition):
        for _ in range(2000):
            if condition():
                return
            before = len(self.received)
            self.read()
            quiet = [each for each in self.received[max(0, before - 3) :] if each == '{"answers":[]}']
            assert len(quiet) < 4, "Nothing but heartbeats"
        raise AssertionError("It never came")

    def start(self, line, kind="tap", seen=None, name=None):
        name = name or str(next(_IDS))
        self.answers.pop(name, None)
        self.socket.send(json.dumps({"id": name, "kind": kind, "line": line, "seen": seen or self.head}))
        return name

    def answer(self, name):
        self.until(lambda: name in self.answers)
        return self.answers[name]

    def send(self, *args, **options):
        """The reason for a refusal, or nothing."""
        return self.answer(self.start(*args, **options))

    def play(self, *args, **options):
        assert (refusal := self.send(*args, **options)) == "", refusal

    def catch_up(self):
        self.play("", "draft")

    def taps(self, region="moves", kind="line"):
        """Those that need no words, the suggested one first."""
        found = re.findall(rf'<button data-{kind}="([^"]*)"( class="main"| aria-pressed="\w+")?>', self.regions[region])
        return [html.unescape(line) for line, _ in sorted(found, key=lambda each: "main" not in each[1])]

    def text(self, region=None):
        marked = self.regions[region] if region else " ".join(self.story.values())
        return " ".join(html.unescape(re.sub("<[^>]+>", " ", marked)).split())

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self._connection.__exit__(*failure)


@contextmanager
def chromium():
    flags = ["--disable-gpu", "--disable-quic", "--no-proxy-server"]
    flags.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=flags) as browser:
        yield browser
