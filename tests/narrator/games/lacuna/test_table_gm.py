"""A human GM who runs a case."""

import pytest

from engine.game import Options
from engine.lacuna.commands import Begin
from engine.refusal import Refusal
from narrator.kit.draw import in_words
from narrator.play.seats import HOST, Seat
from narrator.play.session import Opening
from narrator.play.table import Table
from tests.driving import Answer, begun, new_session, play_out, replies, run, send, story
from tests.lacuna_table import sheet

CASE = ("play", "lacuna", "--crew", 2, "--seed", 1, "--gm", "human", "--case")


def running():
    options = Options(gm="human")
    return begun(Opening("lacuna", Begin(team=(sheet(),), options=options, case=True), 1, options))


def test_without_a_case_it_is_free_play():
    first, asked = replies(*CASE[:-1], lines=["/gm"])
    assert (first["state"]["phase"], "truth" in first["state"]) == ("free", False)
    assert "--case" in asked["error"]


def test_the_gm_has_the_truth_from_the_start_and_a_player_has_not():
    session, player = running(), Seat("player", 0)
    view = session.view()
    hostile = view["suspects"][view["truth"]["hostile"] - 1]["name"]
    assert f"It is {hostile}." in " ".join(in_words(send(session, "/gm").screen))
    assert "truth" not in session.view(player)
    for line in ("/gm", "/set heart 100", "/set static 3"):
        with pytest.raises(Refusal):
            send(session, line, player)


@pytest.mark.parametrize("line", ["/gm", "/set heart 100", "/set static 3"])
def test_with_the_engine_as_gm_they_are_refused(line):
    with pytest.raises(Refusal, match="The engine is the GM"):
        send(new_session("lacuna"), line)


def test_each_overruling_is_the_gms_call_and_can_be_undone():
    second = replies(*CASE)[0]["state"]["agents"][1]["name"]
    calls = [f"/set heart 140 as {second}", "/set static 9", "/person Old Meg: sells hot pies"]
    first, *_, changed = replies(*CASE, "--name", "one", lines=calls)
    hearts = [each["heart_rate"] for each in changed["state"]["agents"]]
    assert (hearts, changed["state"]["static"]) == ([first["state"]["agents"][0]["heart_rate"], 140], 9)
    assert "Old Meg" in [each["name"] for each in changed["state"]["world"]["people"]]
    assert changed["state"]["turns_left"] == first["state"]["turns_left"]
    assert run("export", "one", "--format", "txt").stdout.count("The GM's call") == 3
    assert replies("resume", "one", lines=["/undo"] * 3)[-1]["state"] == first["state"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/set", "heart or static"),
        ("/set heart 10", "which is resting"),
        ("/set heart 100 as Nobody", "does not name one agent"),
        ("/set static 101", "0 to 100"),
        ("/set static 3 as Marlin", "the whole team's"),
        ("/set heart 100 please", "Write /set heart N"),
    ],
)
def test_a_bad_setting_is_refused(line, cause):
    with pytest.raises(Refusal, match=cause):
        send(running(), line)


def test_at_a_terminal_the_storyteller_offers_and_the_gms_words_are_kept():
    session = running()
    table = Table(session, "terminal")
    assert Answer(table.submit(HOST, "/visit suspect 1")).prose == []
    Answer(table.submit(HOST, "The door opens before you knock."))
    assert story(session)[-1].startswith("The door opens before you knock.")


def test_a_case_plays_to_its_end_and_the_next_is_a_case_too():
    session = play_out(running())
    send(session, "/next")
    assert (session.view()["phase"], "truth" in session.view()) == ("search", True)
