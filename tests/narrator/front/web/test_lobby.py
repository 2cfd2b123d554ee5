"""Starting a game from a premise or a scenario."""

import base64
import json
import shutil
import threading
import time
import tomllib
from pathlib import Path

import pytest

from tests.driving import run
from tests.serving import Server, Sitting

EXAMPLES = Path(__file__).parents[4] / "examples"
ZEPPELIN = EXAMPLES / "heist" / "last-zeppelin.toml"


def uploading(server, content, name="job.toml", game="heist"):
    upload = {"name": name, "content": base64.b64encode(content).decode()}
    return server.post("new", game=game, story="upload", upload=upload)


def test_an_upload_is_its_content_and_never_a_path(saves):
    with Server() as server:
        slips = {
            b"": "title",
            b"title = ": "not valid TOML",
            'title = "Caf\xe9"'.encode("latin-1"): "not UTF-8",
            b'title = "A"\nplaec = "B"': "place",
            b"#" * 70_000: "over the limit",
        }
        for content, cause in slips.items():
            assert cause in uploading(server, content).text
        assert uploading(server, b"", name=str(ZEPPELIN)).status_code == 409
        assert "Choose the scenario" in server.post("new", game="heist", story="given").text
        assert list(saves.glob("*.sqlite")) == []
        assert uploading(server, '\ufeffTITLE = "A <script> Job"\r\n'.encode()).json() == {"go": "table"}
        with Sitting(server.host) as host:
            assert host.text("title") == "A <script> Job"
            assert "<script>" not in "".join(host.received) + server.http.get(server.host).text


def test_a_lacuna_case_comes_from_a_scenario_a_premise_or_the_tables():
    scenario = EXAMPLES / "lacuna" / "frost-fair.toml"
    fields = tomllib.loads(scenario.read_text(encoding="utf-8"))
    with Server("--scenario", scenario) as server:
        assert 'value="lacuna" checked' in server.http.get(server.host).text
        server.post("new", game="lacuna", story="given")
        with Sitting(server.host) as host:
            assert all(each["name"] in host.text("board") for each in fields["suspects"])
        server.links(2)
        server.post("new", game="lacuna", story="premise", premise="a murder on a submarine")
        with Sitting(server.host) as host:
            assert "submarine" in host.text()
        server.links(2)
        for case in ("case", "free"):
            server.post("new", game="lacuna", gm="human", case=case)
            with Sitting(server.links(3)[0]) as gm, Sitting(server.host) as host:
                assert ("The lie" in gm.text("board")) == (case == "case")
                assert "The lie" not in "".join(host.received)
                server.post("screen/up")
                host.catch_up()
                assert ("The lie" in host.text("board")) == (case == "case")


def test_the_command_line_can_name_the_story():
    with Server("--scenario", ZEPPELIN) as server:
        assert ZEPPELIN.name in server.http.get(server.host).text
        server.post("new", game="heist", story="given")
        assert "The Last Zeppelin" in server.http.get(server.host).text
    with Server("--premise", premise := "steal a violin from a lighthouse") as server:
        assert f'value="{premise}"' in server.http.get(server.host).text
        server.post("new", game="heist", story="premise", premise=premise)
        with Sitting(server.host) as host:
            assert "violin" in host.text("board")
            assert "lighthouse" in host.text()


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("night", "--premise", "a job"), "Use one of them"),
        (("--premise", " "), "1 to 300 characters"),
        (("--scenario", "missing.toml"), "Cannot read"),
    ],
)
def test_a_story_that_will_not_do_is_refused_at_once(args, cause):
    assert cause in run("serve", *args).stderr


def test_bots_play_the_others_until_people_come():
    with Server() as server:
        server.post("new", game="heist", crew=3, others="bots")
        with Sitting(server.host) as host:
            assert server.http.get(server.host + "seats").text.count("A bot plays") == 2
            host.play("/companions off")
            assert "bot" not in server.http.get(server.host + "seats").text


@pytest.mark.parametrize("game", ["heist", "lacuna"])
def test_a_game_from_the_first_release_is_played_on(game, saves):
    saves.mkdir()
    shutil.copy(EXAMPLES.parent / "tests" / "saves" / f"{game}-format-1.sqlite", saves / "old.sqlite")
    with Server("old") as server, Sitting(server.host) as host:
        before = host.head
        host.play(host.taps()[0])
        assert host.head > before


def test_a_model_at_work_on_a_premise_shows_progress_and_its_failure_is_told_to_the_host(model, monkeypatch):
    monkeypatch.setenv("NARRATOR_STYLE", "free")
    seen = threading.Event()

    def held(request):
        seen.wait(30)
        return json.dumps({"nothing": "of use"})

    model.default = held
    with Server() as server:
        order = {"game": "heist", "story": "premise", "premise": "steal a violin from a lighthouse"}
        (starting := threading.Thread(target=lambda: server.post("new", **order))).start()
        for _ in range(300):
            if progress := server.http.get(server.host + "progress").text:
                break
            time.sleep(0.1)
        seen.set()
        starting.join()
        assert "is writing" in progress
        with Sitting(server.host) as host, Sitting(server.next_link()) as player:
            assert "The tables stand in" in host.text()
            assert "The tables stand in" not in player.text()
            assert "violin" in player.text("board")


def test_a_lacuna_scenario_is_served_with_its_secret_for_the_gm_alone():
    with Server("--scenario", EXAMPLES / "lacuna" / "salt-ward.toml") as server:
        server.post("new", game="lacuna", story="given", gm="human", case="case")
        with Sitting(server.next_link()) as gm, Sitting(server.next_link()) as player:
            assert ["Sister Aldous" in "".join(each.received) for each in (gm, player)] == [True, True]
            assert ["room in the boat" in "".join(each.received) for each in (gm, player)] == [True, False]
