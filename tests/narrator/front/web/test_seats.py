"""A group at one server, through the messages that a page would send."""

import json
import re
import signal
import socket

import pytest

from narrator.front.web.room import STALE
from tests.driving import replies, run
from tests.serving import Server, Sitting

RUN = ["/legwork"] * 5 + ["/go"]


def turns(sitting):
    return [name for name in sitting.story if name.startswith("t")]


def test_a_line_counts_once_and_a_stale_one_is_refused(saved):
    saved(crew=2)
    with Server("night") as server, Sitting(server.next_link()) as one, Sitting(server.next_link()) as other:
        seen = one.head
        one.play("/legwork", name="tap")
        one.play("/legwork", name="tap", seen=seen)
        assert one.send("/legwork", seen=seen) == other.send("/legwork", seen=seen) == STALE
        assert turns(one) == turns(other) == ["t1", "t2"]
        # A note changes nothing that a move depends on.
        one.play("/note: the dog is called Biscuit")
        other.play("/legwork", seen=2)
        assert "Biscuit" in other.text("notebook")
        at_once = [(each, each.start("/legwork", seen=4)) for each in (one, other)]
        assert sorted(each.answer(name) for each, name in at_once) == ["", STALE]


def test_each_seat_does_only_what_is_its_own(saved):
    first, second = saved("heist", *RUN, crew=2)
    with Server("night") as server, Sitting(server.host) as host:
        _, link, screen_link = server.links(3)
        with Sitting(link) as player, Sitting(screen_link) as screen:
            for line in ("/undo", "/redo", "/back 1", "/prompt", "/tone grim", "/lines dogs", "/companions on"):
                assert "host's seat" in player.send(line), line
            for line in (f"/task 2 as {first} with 1,2 draw 2", "/task 2 with 1,2 draw 2", f"/as {first}"):
                assert f"a move for {first}" in player.send(line)
            assert "seat" in screen.send("/abort")
            assert "looks on" in screen.send("", "stop")
            assert screen.taps() == screen.taps(kind="draft") == []
            assert all(f"as {second}" in line for line in player.taps() if line.startswith("/task"))

            player.play(player.taps()[0])
            screen.until(lambda: screen.head == player.head)
            assert f"{second} takes on" in screen.text()
            host.catch_up()
            host.play("/undo")
            screen.until(lambda: screen.head == host.head)
            assert f"{second} takes on" not in screen.text()
            assert "Undone" in screen.text()
            host.play("/redo")
            assert host.text().count(f"{second} takes on") == 1
            host.play("/back 1")
            assert turns(host) == ["t1"]
        assert [server.http.get(f"{link}export/{form}").status_code for form in ("json", "jsonl")] == [403, 403]
        assert server.http.get(f"{link}seats").status_code == server.post("leave", link).status_code == 403
        assert first in server.http.get(f"{link}export/md").text
        assert json.loads(server.http.get(f"{server.host}export/json").text)


@pytest.mark.parametrize(("game", "lines"), [("heist", RUN), ("lacuna", [])])
def test_i_means_the_seats_own_character(saved, game, lines):
    _, second = saved(game, *lines, crew=2)
    with Server("night") as server, Sitting(server.host) as host, Sitting(server.links(2)[1]) as player:
        before = player.head
        deed = re.search(r"<b>(.*?)</b>", re.sub("<b>.{1,2}</b>", "", player.regions["moves"]))[1]
        aspect = re.findall(r'class="suit.*?<b>(.*?)</b>', player.regions["moves"], re.DOTALL)
        player.play(
            f"I get past {deed} with my {aspect[0]} and {aspect[1]}" if aspect else f"I {deed.lower()}", "typed"
        )
        assert (player.head, "Go ahead" in player.text("question")) == (before, True), player.text()[-400:]
        host.catch_up()
        assert host.taps("question") == []
        assert not [name for name in host.story if name.startswith("r")]
        player.play("ok")
        assert player.head > before
        assert second in player.story[f"t{player.head}"]


def test_the_x_card_clears_every_page(saved):
    saved()
    with Server("night") as server, Sitting(server.host) as host, Sitting(server.links(2)[1]) as screen:
        host.play("/legwork: a wasp nest hangs over the only door")
        host.play("/recap", "typed")
        screen.until(lambda: "wasp nest" in screen.text())
        screen.play("/x", seen=999)
        host.catch_up()
        for each in (host, screen):
            assert "wasp" not in json.dumps([each.story, each.regions]).lower()
            assert "The X-card was played" in each.text()


def test_a_passage_that_a_player_leaves_untold_is_told_when_another_plays_on(saved):
    saved("heist", *RUN, crew=2, deck="2S 3S 4S 5S 6S 7S 8C 9S 10S JS QS", difficulty="easy")
    with Server("night") as server, Sitting(server.host) as host, Sitting(server.next_link()) as player:
        player.play("/task 2 with 1,2 draw 2")
        while not player.taps("question"):
            player.play(player.taps()[0])
        offered = f"t{player.head}"
        assert "passage" not in player.story[offered]
        host.catch_up()
        host.play("/note: hurry up")
        player.catch_up()
        assert "passage" in player.story[offered]
        assert player.taps("question") == []


def test_a_model_streams_to_all_and_can_be_stopped(saved, model, monkeypatch):
    monkeypatch.setenv("NARRATOR_STYLE", "free")
    saved()
    with Server("night") as server, Sitting(server.host) as host:
        _, screen_link = server.links(2)
        # A model's first reply is held back whole, until it is known whether the model thinks aloud.
        model.say("You take a seat by the window.")
        host.play("/retry")
        model.say("You listen as rain ticks on the skylight. ", "You wait. ", "A lamp", *[" hums"] * 400, delay=0.1)
        move = host.start("/legwork")
        host.until(lambda: "rain ticks" in host.text())
        with Sitting(screen_link) as late:
            assert late.busy
            assert "rain ticks" in late.text()
            host.play("", "stop")
            assert host.answer(move) == ""
            late.until(lambda: not late.busy)
            assert late.story["t2"] == host.story["t2"]
            assert "passage" in late.story["t2"]
            assert "rain ticks" not in late.text()


def test_no_page_reaches_the_endpoint_or_its_key(saved, model, monkeypatch):
    monkeypatch.setenv("NARRATOR_API_KEY", key := "sk-a-key-that-no-page-may-see")
    saved()
    with Server("night") as server, Sitting(server.host) as host, Sitting(server.next_link()) as player:
        for line in ("/model", "/model other", "/MODEL off"):
            assert "only at a terminal" in host.send(line)
        assert "There is no /mod" in host.send("/mod off")
        model.fail(401, f"Incorrect key: {key}", times=9)
        host.play("/legwork")
        host.play("/prompt")
        player.catch_up()
        assert "system:" in host.text()
        assert "401" in host.text()
        assert key not in "".join(host.received)
        assert not re.search(f"401|system:|{key}|{model.url}", "".join(player.received))


def test_links_outlive_a_restart_until_revoked(saved, saves):
    saved()
    with Server("night") as server, Sitting(link := server.next_link()) as player:
        player.play("/note: once", name="note")
        story, port, host_link = player.story, server.port, server.host
    with Server(port=port) as server, Sitting(link) as player:
        assert (server.host, player.story) == (host_link, story)
        player.play("/note: once", name="note", seen=1)
        assert player.story == story
        server.links(2)
        assert server.post("revoke", name="player-1").status_code == 200
        player.until(lambda: player.gone)
        assert "revoked" in player.gone
        assert server.http.get(link).status_code == 403
        assert server.http.get(server.next_link()).status_code == 200
        assert "../" in server.post("revoke", name="host").json()["go"]
        assert server.http.get(host_link).status_code == 403
    assert (saves / ".links.json").stat().st_mode & 0o077 == 0
    assert link.split("/")[-2].encode() not in (saves / "night.sqlite").read_bytes()


def test_a_restart_repeats_no_line_that_made_no_turn_and_lets_no_yes_play_a_move(saved):
    saved()
    with Server("night") as server, Sitting(link := server.next_link()) as player:
        player.play("/legwork")
        player.play("/x", name="card")
        passage, port = player.story["t2"], server.port
    with Server(port=port), Sitting(link) as player:
        player.play("/x", name="card")
        assert player.send("ok") == player.send("") == STALE
        assert (player.story["t2"], player.head) == (passage, 2)


def test_a_passage_is_still_a_players_to_tell_after_a_restart(saved):
    saved("heist", *RUN, crew=2, deck="2S 3S 4S 5S 6S 7S 8C 9S 10S JS QS", difficulty="easy")
    with Server("night") as server, Sitting(link := server.next_link()) as player:
        player.play("/task 2 with 1,2 draw 2")
        while not player.taps("question"):
            player.play(player.taps()[0])
        port = server.port
    with Server(port=port), Sitting(link) as player:
        player.until(lambda: "yours to tell" in player.text("question"))
        player.play("I whistle, and the door sulks open.", "typed")
        assert "the door sulks open" in player.story[f"t{player.head}"]


def test_a_game_moves_between_the_browser_and_the_terminal(saved):
    saved()
    with Server("night") as server:
        with Sitting(link := server.next_link()) as player:
            player.play("/legwork")
            assert "another window" in run("resume", "night").stderr
            server.post("leave")
            player.until(lambda: player.gone)
        assert "not open" in server.http.get(link).text
        *_, played = replies("resume", "night", lines=["/legwork: a moat full of eels"])
        assert len(played["state"]["table"]) == 3
        server.post("open", name="night")
        with Sitting(link) as player:
            assert "moat full of eels" in player.text().lower()
            server.process.send_signal(signal.SIGTERM)
            assert server.process.wait(10) == 0
        # A link is for one game.
    with Server() as server:
        server.post("new", game="lacuna")
        assert "not open" in server.http.get(re.sub(r":\d+", f":{server.port}", link)).text


def test_a_seat_that_stops_reading_holds_up_nobody(saved):
    saved()
    with Server("night") as server, Sitting(server.host) as host, socket.socket() as narrow:
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        narrow.connect(("127.0.0.1", server.port))
        with Sitting(server.links(2)[1], sock=narrow, max_queue=1, compression=None) as stalled:
            # Each change sends the whole notebook, so these come to more than any buffer holds.
            for number in range(60):
                host.play(f"/note: {number} " + "ballast " * 900)
            stalled.until(lambda: stalled.head == host.head)
            assert stalled.story == host.story
            assert len(stalled.received) < 60


def test_a_plan_help_and_a_flashback_by_tapping(saved):
    # Every obstacle is a spade, and the first task draws only hearts.
    first, second = saved("heist", *RUN, crew=2, difficulty="easy", deck="2S 3S 4S 5S 6S 7S 8S 2H 3H 4H 5H 6H 7H 9S")
    with Server("night") as server, Sitting(server.next_link()) as player:
        assert player.regions["board"].count("<li") >= 7
        assert 'data-line="/plan 2" data-asks' in player.regions["moves"]
        player.play("/plan 2: I have a copy of the key")
        assert "planned" in player.text("board")
        assert "1 edge" in player.text("board")
        alone = player.text("moves")
        player.play(next(line for line in player.taps(kind="draft") if f"help {second}" in line), "draft")
        cards = [int(re.search(r"Draw (\d) cards", each)[1]) for each in (alone, player.text("moves"))]
        assert cards[1] == cards[0] + 1
        player.play(player.taps()[0])
        assert re.search(rf"{first} takes on .* \(from {second}\), and the plan.*FAILURE", player.text())
        assert player.taps()[0] == "/flashback"
        player.play("/flashback")
        assert "0 edges" in player.text("board")


def test_real_dice_are_asked_for(saved):
    saved("lacuna", physical=True, gm="human")
    with Server("night") as server, Sitting(server.host) as host:
        host.play("/check access")
        wanted = int(re.search(r"Roll (\d) dice", host.text("question"))[1])
        host.play(" ".join("6" * wanted), "typed")
        assert host.story[f"t{host.head}"].count("die showing 6") == wanted
