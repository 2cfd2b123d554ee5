"""What each seat is given, and stopping a model from another thread."""

import json
import socket
import threading

import pytest

from engine.refusal import Refusal
from narrator.base.cancel import Cancel
from narrator.base.settings import Endpoint
from narrator.play.outputs import Asked, Told
from narrator.play.seats import HOST, Seat
from narrator.play.table import Table
from narrator.story.model import ModelTeller
from narrator.story.telling import Notice, Prose
from tests.driving import Answer, new_session, send
from tests.stub import HANG, closed_url
from tests.thinkers import known_to_stream

GM, PLAYER, ONLOOKER = Seat("gm"), Seat("player"), Seat("onlooker")
SECRET = "KH"


def in_a_task(seat=HOST):
    """A human GM who holds one card, and the outputs that the seat got on the way."""
    session = new_session("heist", crew=2, gm="human", deck=f"QD 9S 4C 2S {SECRET} 3S 5S", rules="written")
    lines = ["/legwork", "/legwork", "/legwork", "/go"]
    answers = [send(session, line, seat) for line in lines]
    send(session, "/task 2 with 1,2")
    assert session.state.gm_hand == (SECRET,)
    return session, answers


def everything(session, seat):
    table = Table(session, "terminal")
    offered = list(table.completions(seat, []))
    seen = [table.view(seat), table.legal(seat), table.status(), list(table.begin(seat, resumed=True))]
    for name in ("/surprise", "/gm", "/su", *(name for name, _ in offered if name not in ("/x", "/concede", "/pass"))):
        seen += [list(table.completions(seat, [name])), list(Table(session, "terminal").submit(seat, name))]
    return str(seen)


@pytest.mark.parametrize(("seat", "sees"), [(HOST, True), (GM, True), (PLAYER, False), (ONLOOKER, False)])
def test_the_gms_card_reaches_only_the_gm_and_the_host(seat, sees):
    session, _ = in_a_task()
    table = Table(session)
    assert ("gm_cards" in table.view(seat)) is sees
    assert (f"/surprise {SECRET}" in table.legal(seat)) is sees
    assert ((SECRET, "") in table.completions(seat, ["/surprise"])) is sees
    assert (SECRET in everything(session, seat)) is sees


@pytest.mark.parametrize(("seat", "sees"), [(HOST, False), (GM, True), (PLAYER, False)])
def test_events_name_the_gms_card_only_to_the_gms_seat(seat, sees):
    _, answers = in_a_task(seat)
    assert (SECRET in json.dumps([answer.events for answer in answers])) is sees


def test_a_refusal_does_not_tell_a_player_what_the_gm_holds():
    session, _ = in_a_task()
    for card in (SECRET, "2D"):
        with pytest.raises(Refusal, match=r"^/surprise is for the GM's seat"):
            send(session, f"/surprise {card}", PLAYER)


def test_a_scripted_card_that_cannot_be_drawn_is_named_only_to_the_host():
    session = new_session("heist", deck="QD QD")
    with pytest.raises(Refusal, match="QD"):
        send(session, "/legwork")
    with pytest.raises(Refusal, match=r"^That cannot be done just now"):
        send(session, "/legwork", PLAYER)


def test_nobody_sits_behind_the_screen_when_the_engine_is_the_gm():
    assert "truth" not in Table(new_session("lacuna")).view(GM)


@pytest.mark.parametrize("game", ["heist", "lacuna"])
def test_a_player_moves_only_their_own_character(game):
    session = new_session(game, crew=2)
    while game == "heist" and session.state.phase == "plan":
        send(session, session.legal()[0])
    first, second = (Seat("player", name) for name in session.names)
    move = session.legal(first)[0]
    assert move not in session.legal(second)
    with pytest.raises(Refusal, match=f"a move for {first.character}"):
        send(session, move, second)
    assert f"/as {second.character}" in session.legal(second)
    assert send(session, move, first).events
    assert session.legal(ONLOOKER) == []


@pytest.mark.parametrize("seat", [GM, PLAYER, ONLOOKER])
@pytest.mark.parametrize("line", ["/undo", "/prompt", "/model off", "/tone noir", "/back 1", "/companions on"])
def test_only_the_host_rewinds_or_changes_settings(seat, line):
    with pytest.raises(Refusal, match="for the host's seat"):
        send(new_session("lacuna"), line, seat)


def test_an_onlooker_may_look_and_use_the_x_card_and_no_more():
    session = new_session("heist")
    assert send(session, "/look", ONLOOKER).screen
    assert send(session, "/x", ONLOOKER).prose
    assert "/undo" not in str(send(session, "/help all", ONLOOKER).screen)
    for line in ("/legwork", "I watch the guards", "/look around", "/note: hm"):
        with pytest.raises(Refusal):
            send(session, line, ONLOOKER)
    assert session.head.depth == 0


def test_only_the_host_is_told_the_endpoints_address():
    session = new_session("heist")
    with closed_url() as url:
        session.model = ModelTeller(Endpoint(url, "stub"))
        assert url in send(session, "/legwork").of(Notice)[0].text
        assert url not in str(send(session, "/legwork", PLAYER).outputs)


def test_each_seat_has_its_own_proposal_and_a_move_drops_them_all():
    table = Table(new_session("heist"), "pipe")
    assert Answer(table.submit(PLAYER, "I watch the guards")).of(Asked)[0].default == "/legwork personnel"
    assert Answer(table.submit(HOST, "")).events == []
    assert Answer(table.submit(HOST, "/legwork")).events
    assert Answer(table.submit(PLAYER, "")).events == []


def test_a_reply_is_cancelled_from_another_thread_and_the_outcome_stands(model):
    known_to_stream(model)
    session, cancel, outputs = new_session("heist"), Cancel(), []
    session.model = ModelTeller(Endpoint(model.url, "stub", style="free"))
    model.say("A kettle ticks nearby. ", "Then", HANG)
    for output in Table(session).submit(HOST, "/legwork", cancel):
        outputs.append(output)
        if isinstance(output, Prose):
            threading.Timer(0.05, cancel.set).start()
    assert model.hung_up.wait(10)
    assert [output.author for output in outputs if isinstance(output, Told)] == ["builtin"]
    assert (session.state.findings, session.owed()) == (1, None)
    assert send(session, "/retry").of(Told)[0].author == "model"


@pytest.mark.parametrize("line", ["/go", "I do the thing with the stuff"])
def test_a_server_that_has_sent_no_header_is_hung_up_on(line):
    session, cancel, ended = new_session("heist", rules="written"), Cancel(), []
    for before in ["/legwork", "/legwork", "/go"][: 2 + (line != "/go")]:
        send(session, before)

    def listen(server):
        with server.accept()[0] as connection:
            connection.recv(1)
            cancel.set()
            while connection.recv(65536):
                pass
            ended.append(True)

    with socket.create_server(("127.0.0.1", 0)) as server:
        listener = threading.Thread(target=listen, args=[server])
        listener.start()
        url = f"http://127.0.0.1:{server.getsockname()[1]}/v1"
        session.model = ModelTeller(Endpoint(url, "stub", style="free", timeout=30))
        answer = Answer(Table(session).submit(HOST, line, cancel))
        listener.join(10)
    assert ended
    assert not answer.of(Notice)
    assert answer.screen or answer.of(Told)
