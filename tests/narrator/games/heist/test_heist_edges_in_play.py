"""Edges, teamwork, the route and a GM's calls, as a player meets them."""

import json
from pathlib import Path

import pytest

from engine.heist.events import Planned, TaskBegan
from engine.heist.state import Help
from engine.refusal import Refusal
from narrator.base.settings import sessions_folder
from narrator.games.catalogue import GAMES
from narrator.kit.screen import Route
from narrator.play import companions
from narrator.play.seats import HOST
from narrator.play.session import Session
from narrator.play.verbs.registry import find
from tests.driving import explore, new_session, play_out, replies, run, send, story
from tests.heist_table import SHEET
from tests.narrator.play.test_hearing import Evening
from tests.terminal import Terminal

ROOT = Path(__file__).parents[4]
SAVES, LEDGER = ROOT / "tests/saves", ROOT / "examples/heist/winter-ledger.toml"
# The queue (2), the shutter (3), the sentries (4) and the clerks (5).
PLAN, DECK = [*["/legwork"] * 4, "/go"], "QD 9S 4C JH 8H 6S"
FAIL = "/task 2 with 1 draw 1"


def ledger(deck="", *flags):
    flags = ("--seed", 1, "--difficulty", "easy", "--name", "one", "--deck", f"{DECK} {deck}", *flags)
    return ("play", "heist", "--sheet", SHEET, "--scenario", LEDGER, *flags)


def evening(deck="", *flags, lines=PLAN):
    """The same game, taken up at a terminal."""
    assert all(reply["ok"] for reply in replies(*ledger(deck, *flags), lines=lines))
    return Session.open(sessions_folder() / "one.sqlite", GAMES)


def test_old_moves_meet_the_cards_that_they_met_before_edges():
    """The sample save was played by the same bot from the same seed."""

    def cards(session):
        shown = ("card", "cards", "outcome", "after", "result")
        events = (event for turn in session.timeline.turns() for event in turn.events)
        found = [(each.type, *(getattr(each, name, None) for name in shown)) for each in events]
        found = [each for each in found if any(each[1:])]
        return found[: next(n for n, each in enumerate(found) if each[0] == "job_ended") + 1]

    now = play_out(new_session("heist", 7, crew=3, difficulty="easy"))
    with Session.open(SAVES / "heist-format-1.sqlite", GAMES, to_play=False) as old:
        assert cards(now) == cards(old)
    assert len(cards(now)) > 30


@pytest.mark.parametrize(
    ("flags", "won", "moves"),
    [
        (("--crew", 1), 79, 2730),
        (("--crew", 3, "--difficulty", "hard"), 69, 4020),
        (("--crew", 2, "--rules", "written"), 100, 330),
    ],
)
def test_a_hundred_seeded_heists_end_as_they_did_before_edges(flags, won, moves):
    """The figures are those of the same command at 71a61f5."""
    [summary] = replies("sim", "heist", "--games", 100, "--seed", 1, "--workers", 1, *flags)
    assert (summary["won"], sum(int(length) * games for length, games in summary["moves"].items())) == (won, moves)


@pytest.mark.parametrize(
    ("moves", "short", "meant"),
    [
        (1, "f", "finding"),
        (1, "p", "pause"),
        (5, "o", "odds"),
        (5, "s", "sheet"),
        (5, "q", "quit"),
        (5, "pl", "play"),
        (6, "p", "play"),
        (5, "fl", "flip"),
        (5, "fla", "flashback"),
        (5, "ob", "obstacle"),
    ],
)
def test_a_shortened_command_keeps_its_meaning(moves, short, meant):
    session = new_session("heist", deck=f"{DECK} 2D 2S")
    for line in [*PLAN, FAIL][:moves]:
        send(session, line)
    assert find(session, HOST, short, shortened=True).name == meant


@pytest.mark.parametrize(("edges", "percent"), [("plans", 71), ("mixed", 63), ("flashbacks", 54)])
def test_sim_spends_edges_as_the_rules_table_says(edges, percent):
    [summary] = replies("sim", "heist", "--draw", 2, "--edges", edges, "--games", 2000, "--seed", 1)
    assert summary["win_rate"] * 100 == pytest.approx(percent, abs=2)


def test_the_state_has_edges_places_and_the_opposition():
    *_, before, after = replies(*ledger(), lines=[*PLAN, "/plan 3: I bring a kettle"])
    state = after["state"]
    places = {each["id"]: each["name"] for each in state["world"]["places"]}
    people = {each["id"]: each["name"] for each in state["world"]["people"]}
    assert (before["state"]["edges"], state["edges"]) == (2, 1)
    assert [places[each["place"]] for each in state["table"][1:3]] == ["the square", "the flour store"]
    assert [each["id"] for each in state["table"] if each["planned"]] == [3]
    assert people[state["opposition"]] == "Commissioner Brandis"
    assert after["legal"][-5:] == ["/abort", "/plan 1", "/plan 2", "/plan 4", "/plan 5"]


def test_under_the_written_rules_a_plan_is_only_noted():
    lines = ["/legwork", "/plan: I bribe the bread queue", "/plan 2"]
    *_, noted, refused = replies(*ledger("", "--rules", "written"), lines=lines)
    assert (noted["ok"], noted["state"]["edges"], "edge" in noted["text"]) == (True, 0, False)
    assert "rules as written" in refused["error"]


@pytest.mark.parametrize("seed", range(3))
def test_nobody_is_in_two_places(seed):
    session = new_session("heist", seed, crew=2, difficulty="hard")
    explore(session)
    names = [each["name"].casefold() for each in play_out(session).view()["world"]["people"]]
    assert len(set(names)) == len(names) > 4


@pytest.mark.parametrize(("answer", "edges"), [("", 2), ("yes", 1)])
def test_a_plan_in_a_sentence_offers_an_edge_which_enter_declines(answer, edges):
    with evening() as session:
        say = Evening(session)
        assert "2 quiet cards against the sleeping clerks" in say("The plan: I bribe the clerks with firewood")
        assert (session.state.edges, say.default) == (2, "no")
        say(answer)
        assert (session.state.edges, session.state.phase) == (edges, "run")
        assert [each.id for each in session.state.table if each.planned] == [5] * (2 - edges)


def test_a_plans_own_words_are_told_back_when_it_pays_off():
    with evening("2S 3S 4S 2H") as session:
        send(session, "/plan 2: I hold a place in the line with a borrowed pram")
        for line in ("/task 2 with 1,5 draw 2", "/play 2S", "/play 2H"):
            send(session, line)
        assert " ".join(story(session)[-2:]).count("a borrowed pram") == 1


@pytest.mark.parametrize(
    "sentence", ["Flashback: last week I forged a ration card", "Luckily, last week I forged a ration card"]
)
def test_a_flashback_in_a_sentence_is_proposed_and_told_back(sentence):
    lines = [*PLAN, FAIL, sentence]
    *_, failure, heard = replies(*ledger("2H 2C 3D 4D"), lines=lines)
    assert (heard["heard"], heard["proposal"].partition(":")[0]) == ("action", "/flashback")
    assert heard["state"] == failure["state"]
    *_, played = told = replies("resume", "one", lines=[heard["proposal"], "/play 2C"])
    assert (played["state"]["edges"], played["state"]["outcome"]) == (1, "cost")
    assert "forged a ration card" in " ".join(reply["narration"] or "" for reply in told[1:])


@pytest.mark.parametrize("gm", ["engine", "human"])
def test_a_plan_help_and_a_flashback_in_sentences_with_real_cards(gm):
    session = new_session("heist", crew=2, physical=True, gm=gm, difficulty="easy")
    for line in ["/goal QD", *(f"/legwork {card}" for card in ("9S", "4C", "JH", "8H", "6S")), "/go"]:
        send(session, line)
    player, (one, other), name = Evening(session), session.names, session.view()["table"][1]["name"]

    def say(*lines):
        player(*lines)
        if player.answer.outputs[-1].wants == "telling":
            player("")

    say(f"The plan: I hide a stepladder near {name}")
    say("yes")
    assert (session.state.edges, session.state.table[1].planned) == (1, True)
    say(f"{one} takes on {name} with {session.state.crew[0].aspects[0].text}, and {other} helps", "yes")
    task = session.state.task
    assert (task.help.operative, task.drawn) == (1, len(task.aspects) + 3)
    say("/concede")
    say("Flashback: last week I copied the key", "yes")
    assert (session.state.edges, session.state.task.flashback, session.state.task.drawn) == (0, True, 3)
    say("/play 2S")
    assert session.state.outcome == "clean"
    assert all(words in " ".join(story(session)) for words in ("stepladder", "copied the key"))


def crew_at_work(deck=""):
    session = new_session("heist", crew=2, deck=f"QD 9S 4C JH 8H 6S 5S {deck}", difficulty="easy")
    for line in ["/legwork", *PLAN]:
        send(session, line)
    return session, *session.names


def test_help_in_a_command_and_in_a_sentence():
    session, one, other = crew_at_work()
    first, name = session.state.crew[0].aspects[0].text, session.view()["table"][1]["name"]
    proposal = send(session, f"{one} takes on {name} with {first}, and {other} helps").proposal
    assert f" help {other} " in proposal.move
    send(session, f"/task 2 with 1,2 help {other} 3")
    assert (session.state.task.help, session.state.task.drawn) == (Help(operative=1, aspect=3), 3)


def test_the_odds_shown_count_a_plan_and_help():
    def chances(line):
        return [row for row in str(send(session, line).screen).split("'") if row.endswith("%")]

    session, _, other = crew_at_work()
    plain = chances("/odds 2 with 1,2,3,4,5")
    assert chances(f"/odds 2 with 1,2 help {other} 3") == plain[3:9]
    send(session, "/plan 2")
    assert chances("/odds 2 with 1,2,3") == plain[6:15]


@pytest.mark.parametrize(("line", "flashbacks"), [("", 0), ("/flashback: I left a window open", 1)])
def test_companions_wait_at_a_terminal_while_a_flashback_is_on_offer(line, flashbacks):
    session, _, _ = crew_at_work("2H 2S 3S 4S")
    companions.hand_over(session, None)
    say = Evening(session)
    say(FAIL, "yes")
    assert "Enter lets the crew go on" in str(say.answer.screen)
    assert session.state.task.number == 1
    say(line)
    assert (session.state.flashbacks, session.state.task.number) == (flashbacks, 2)


@pytest.mark.parametrize("seed", range(2))
def test_companions_never_spend_an_edge(seed):
    session = new_session("heist", seed, crew=3, difficulty="hard")
    companions.hand_over(session, None)
    while not session.state.result:
        send(session, session.legal()[0])
    events = [event for turn in session.timeline.turns() for event in turn.events]
    assert {each.operative for each in events if isinstance(each, TaskBegan)} == {0, 1, 2}
    assert (session.state.edges, any(isinstance(each, Planned) for each in events)) == (2, False)


SPOTS = ["the square", "the flour store", "the gate", "the counting room"]


def in_order(text):
    places = [text.lower().index(spot) for spot in SPOTS]
    return places == sorted(places)


def test_the_route_in_plain_words_and_in_html():
    shown = run(*ledger("", "--plain"), lines=PLAN).stdout.partition("Stop 1 of 6")[2]
    assert shown.startswith(": Outside the Commissariat of Supply (you are here).")
    assert in_order(shown)
    drawn = run("export", "one", "--format", "html").stdout.partition('<ol class="route"')[2].partition("</ol>")[0]
    assert in_order(drawn)
    assert drawn.count("<li") == 6


def test_the_route_follows_the_crew_and_nobody_walks_past_an_obstacle():
    with evening("2S 2H") as session:
        with pytest.raises(Refusal, match="cannot just walk there, past the bread queue"):
            send(session, "/visit the gate")
        for line in ("/task 2 with 1,5", "/play 2S", "/play 2H", "/keep", "/visit the flour store"):
            send(session, line)
        [route] = (block for block in send(session, "/map").screen if isinstance(block, Route))
        assert [stop.here for stop in route.stops] == [False, False, True, False, False, False]


def test_the_route_at_a_terminal():
    evening().close()
    with Terminal("resume", "one") as terminal:
        assert in_order(terminal.ready().text)
        assert "Stop 1 of" not in terminal.text


@pytest.mark.parametrize(
    ("line", "logged", "changed"),
    [
        ("/set suspicion 3", "suspicion 0 → 3", lambda state: state["suspicion"] == 3),
        ("/obstacle 7D: a moat", "a new obstacle", lambda state: state["table"][-1]["card"] == "7D"),
        ("/finding 2: a moat", "new words for an obstacle", lambda state: state["table"][1]["text"] == "a moat"),
        ("/person Mrs Pike: the cook", "Mrs Pike, the cook", lambda state: "Mrs Pike" in str(state["world"])),
        ("/person Ilya: a spy", "Ilya Renn, a spy", lambda state: "a spy" in str(state["world"])),
    ],
)
def test_a_gms_call_is_logged_and_can_be_undone(line, logged, changed):
    *_, before, after = replies(*ledger("", "--gm", "human"), lines=[*PLAN, line])
    assert (changed(before["state"]), changed(after["state"])) == (False, True)
    assert f"The GM's call: {logged}" in run("export", "one").stdout
    assert replies("resume", "one", lines=["/undo"])[-1]["state"] == before["state"]
    assert "The GM's call" not in run("export", "one").stdout


def test_a_call_is_refused_with_its_cause():
    lines = {"/set suspicion 99": "runs from 0 to", "/obstacle": "after a colon", "/obstacle QD: x": "not in the deck"}
    for reply, cause in zip(
        replies(*ledger("", "--gm", "human"), lines=[*PLAN, *lines])[6:], lines.values(), strict=True
    ):
        assert cause in reply["error"]


def test_the_engine_takes_no_calls():
    lines = ["/set suspicion 3", "/obstacle: a moat", "/person Mrs Pike: the cook", "/finding 2: a moat"]
    assert [reply["ok"] for reply in replies(*ledger(), lines=[*PLAN, *lines])[6:]] == [False] * 4


def test_suspicion_set_to_the_limit_ends_the_job():
    with evening("", "--gm", "human") as session:
        send(session, f"/set suspicion {session.state.limit}")
        assert (session.state.result, "{" in story(session)[-1]) == ("lost", False)


def test_an_obstacle_added_on_the_night_is_not_told_as_legwork():
    with evening("", "--gm", "human") as session:
        assert send(session, "/obstacle: a second guard").prose == ["A second guard."]


@pytest.mark.parametrize(("line", "logged"), [("", "Six hundred people"), ("The line is long.", "The line is long.")])
def test_a_human_gm_at_a_terminal_is_offered_the_telling(line, logged):
    with evening("", "--gm", "human", lines=()) as session:
        say = Evening(session)
        assert "You could say: " in say("/legwork")
        assert (say.answer.prose, len(story(session))) == ([], 1)
        say(line)
        assert say.answer.prose == []
        assert logged in story(session)[1]
        assert ("Six hundred" in story(session)[1]) == (not line)


@pytest.mark.parametrize("first_release", [False, True])
def test_only_a_campaign_of_the_first_release_gets_a_notice(home, first_release):
    out = home / "logs"
    run("auto", "heist", "--campaign", "--count", 2, "--seed", 1, "--out", out, "--parallel", 1)
    fields = json.loads((out / "run.json").read_text(encoding="utf-8"))
    if first_release:
        old = json.loads((SAVES / "heist-auto-1/run.json").read_text(encoding="utf-8"))
        (out / "run.json").write_text(json.dumps({name: fields[name] for name in old}), encoding="utf-8")
    [kept], [second] = out.glob("0001-*"), out.glob("0002-*")
    before = kept.read_bytes()
    second.unlink()
    result = run("auto", "heist", "--out", out, "--parallel", 1)
    assert (result.exit_code, kept.read_bytes(), second.exists()) == (0, before, True)
    assert ("An earlier release began this campaign" in result.stderr) == first_release
