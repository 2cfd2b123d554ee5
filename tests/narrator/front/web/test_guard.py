"""What the server refuses, and how it says so."""

import socket
import subprocess
import sys
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from engine.refusal import Refusal
from narrator.front.web import guard, live, routes
from narrator.front.web.links import HOST_CHAIR
from narrator.front.web.room import Room
from narrator.front.web.server import audience, names
from narrator.games.catalogue import GAMES
from narrator.play.verbs.registry import verbs
from tests.driving import NARRATOR, new_session, run
from tests.serving import Server, Sitting, socket_at


@pytest.fixture
def server(saved):
    saved()
    with Server("night") as running:
        yield running


def test_a_request_needs_its_secret_its_host_and_its_own_site(server):
    root, get = f"http://127.0.0.1:{server.port}/", server.http.get
    assert server.host.startswith(root)
    for path in ("", "static/table.css", "table", "export/json", "0" * 32 + "/", "%C3%A9%00/", server.host[-33:-2]):
        assert get(root + path).status_code == 403, path
    foreign = [
        {"host": f"elsewhere.example:{server.port}"},
        {"origin": "http://elsewhere.example"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "iframe"},
        {"sec-fetch-site": "same-site", "sec-fetch-dest": "script"},
    ]
    for headers in foreign:
        assert get(server.host, headers=headers).status_code == 403, headers
        assert server.http.post(server.host + "leave", json={}, headers=headers).status_code == 403, headers
    for link, origin in ((server.host, "http://elsewhere.example"), (root + "0" * 32 + "/", None)):
        with pytest.raises(InvalidStatus, match="403"), socket_at(link, origin=origin):
            pass
    followed = get(server.host, headers={"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"})
    assert followed.status_code == 200
    assert "default-src 'none'" in followed.headers["content-security-policy"]
    assert "unsafe" not in followed.headers["content-security-policy"]


def test_bad_requests_name_their_cause(server, saves):
    for path in ("static/table.html.j2", "static/..%2F..%2Fslots.toml", "export/..%2Fnight.sqlite"):
        assert server.http.get(server.host + path).status_code == 404
    assert "cannot name a session" in server.post("open", name=str(saves / "night.sqlite")).text
    assert "no session called" in server.post("open", name="other").text
    assert "no game called" in server.post("new", game="chess").text
    assert "$.crew" in server.post("new", game="heist", crew=7).text
    assert "sheets" in server.post("new", game="heist", sheets=["night.sqlite"]).text
    assert "no such seat" in server.post("revoke", name="gm").text
    assert server.http.post(server.host + "leave", data={"a": "form"}).status_code == 415
    assert "512 KB" in server.post("new", game="x" * routes.MAX_BODY).text
    with Sitting(server.host) as host:
        assert "8,000 characters" in host.send("x" * 8001)
        for draft in ("/task 99 with 1", "/task 2 with 99", "/way 9 dice 0", "words"):
            host.play(draft, "draft")
        host.play("", "typing")
        assert turns_in(host) == 1
        host.socket.send("{}")
        host.until(lambda: host.gone)
        assert "`id`" in host.gone
    with Sitting(server.host) as host:
        host.socket.send("x" * (live.MAX_MESSAGE + 1))
        with pytest.raises(ConnectionClosed, match="too big"):
            host.read()


def turns_in(sitting):
    return sum(name.startswith("t") for name in sitting.story)


def test_one_seat_past_its_limits_leaves_the_others_alone(server):
    link = server.next_link()
    with ExitStack() as pages:
        seated = [pages.enter_context(Sitting(link)) for _ in range(live.MAX_PAGES + 1)]
        assert [bool(each.gone) for each in seated] == [False] * live.MAX_PAGES + [True]
        assert "limit" in seated[-1].gone
        sent = [seated[0].start("", "draft") for _ in range(guard.BURST * 2)]
        assert guard.TOO_FAST in [seated[0].answer(name) for name in sent]
        assert server.http.get(server.host).status_code == 200


def test_an_allowance_refills(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(guard.time, "monotonic", lambda: now[0])
    allowance = guard.Allowance()
    assert sum(allowance.take() for _ in range(1000)) == guard.BURST
    now[0] = 2
    assert sum(allowance.take() for _ in range(1000)) == 2 * guard.PER_SECOND


def test_links_for_a_network_use_its_address():
    own = ["127.0.0.1", "172.17.0.1", "169.254.0.9", "192.168.1.20", "::1"]
    assert names("0.0.0.0", "0.0.0.0", own)[:4] == ["192.168.1.20", "172.17.0.1", "127.0.0.1", "localhost"]
    assert names("localhost", "127.0.0.1", own) == ["127.0.0.1", "localhost"]
    assert names("[::1]", "::1", own) == ["[::1]", "localhost"]


def test_any_address_but_loopback_comes_with_a_warning(server):
    assert ["trusted network" in audience(each) for each in ("0.0.0.0", "::", "192.168.1.20", "::1")] == [1, 1, 1, 0]
    assert audience("127.0.0.1") in server.errors


@pytest.mark.parametrize("game", GAMES)
def test_no_command_reads_or_writes_a_file(game, tmp_path):
    (folder := tmp_path / "private").mkdir()
    (folder / "diary.toml").write_text('title = "marmalade"')
    sent = []
    room = Room(session := new_session(game, gm="human"), lambda _, views: sent.append(views))
    room.attend(HOST_CHAIR)
    for name in verbs(session):
        for form in ("/{} {}", "/{}: {}", "/{} file://{}"):
            for file in ("diary.toml", "new.md"):
                with suppress(Refusal):
                    room.submit(HOST_CHAIR, form.format(name, folder / file), None, typed=True)
    room.close()
    assert "diary.toml" in str(sent)
    assert "marmalade" not in str(sent)
    assert [each.name for each in folder.iterdir()] == ["diary.toml"]


def test_a_server_that_cannot_start_says_why(saves):
    def failure(*args):
        done = subprocess.run([*NARRATOR, "serve", "--no-open", *map(str, args)], capture_output=True, timeout=60)
        assert (done.returncode, done.stdout) == (1, b"")
        return done.stderr.decode()

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in failure("--port", taken.getsockname()[1])
    assert "no session called" in run("serve", "nothing").stderr
    saves.mkdir()
    (saves / ".links.json").write_text("[")
    assert "is damaged. Delete it" in failure("--port", 0)


@pytest.mark.parametrize("args", [["--help"], ["play", "heist", "--quick"]])
def test_only_serve_imports_the_server(args):
    script = (
        f"import sys; from narrator.front.cli import cli; cli({args}, standalone_mode=False);"
        "sys.exit(bool({'starlette', 'uvicorn', 'segno', 'websockets', 'narrator.kit.tabletop'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script], input=b"", capture_output=True, check=True)
