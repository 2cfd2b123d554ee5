"""Lines as people really type them, in a job whose every word is known."""

import json

import pytest
from click.testing import CliRunner

from narrator.front.cli import cli
from narrator.play import rulebook
from tests.driving import new_session, play_out, send, story
from tests.narrator.play.test_hearing import Evening

JOB = """
title = "The Salt Ledger"
place = "the customs house"
target = "the salt ledger"
client = "Odile Marsh"
opposition = "Purser Quill"
briefing = "Odile has seen a tartan umbrella outside her door three nights running. The ledger says why."

[[obstacles]]
name = "the iron portcullis"
text = "It weighs a ton."
"""


@pytest.fixture
def play(tmp_path):
    (tmp_path / "job.toml").write_text(JOB, encoding="utf-8")

    def play(*lines, crew=1):
        flags = ["--crew", str(crew), "--seed", "3", "--offline", "--json", "--scenario", str(tmp_path / "job.toml")]
        result = CliRunner().invoke(
            cli,
            ["play", "heist", *flags, "--difficulty", "easy", "--deck", "2S 3S 4S 5S 6S 7S 8S 9S"],
            "\n".join(lines),
        )
        return [json.loads(each) for each in result.stdout.splitlines()]

    return play


@pytest.mark.parametrize(
    ("line", "heard", "proposal"),
    [
        ("odile whats in the ledger", "speech", "/talk Odile Marsh: whats in the ledger?"),
        ("i text odile does the purser sleep there", "speech", "/talk Odile Marsh: does the purser sleep there?"),
        ('Odile, what is a "tally"?', "speech", '/talk Odile Marsh: what is a "tally"?'),
        ("Odile, dear, r u cold?", "speech", "/talk Odile Marsh: are you cold?"),
        ("Exit strategy: out with the night shift", "plan", "/plan: Exit strategy: out with the night shift"),
        ("Is the roof wet? I do hope not.", "question", "/ask even bare: Is the roof wet?"),
        ("no drowning in this story please, bit of a thing for me", "aside", "/lines: drowning"),
        ("could we give the jokes a rest, I want it sadder and more serious", "aside", "/tone"),
        ("can u write less its so much scrolling", "aside", "/length short"),
    ],
)
def test_a_line_is_heard_however_it_is_typed(play, line, heard, proposal):
    reply = play(line)[-1]
    assert reply["heard"] == heard
    assert reply["proposal"].startswith(proposal)


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("gotta go make dinner, will this be here when I get back", "already saved"),
        ("been a week, give me the previously-on", "where things stand"),
        ("never played anything like this, what do I type", "plain words"),
        ("no", "Nothing is waiting"),
        ("can we play in Spanish", "/language"),
    ],
)
def test_an_aside_gets_what_it_asks_for(play, line, shown):
    assert shown in play(line)[-1]["text"]


def test_what_the_story_has_told_is_recalled_and_not_made_up(play):
    proposal = play("what was that about a tartan umbrella?")[-1]["proposal"]
    assert "three nights running" in play(proposal)[-1]["narration"]


def test_a_deed_said_before_the_card_is_settled_waits_for_it(play):
    before = [*["/legwork"] * 4, "/go", "/task 3 with 1,2", "/play 8S", "/play 9S"]
    reply = play(*before, "I pick the lock of the iron portcullis with my lockpicks")[-1]
    assert (reply["state"]["phase"], reply["proposal"]) == ("settle", "/keep")
    assert "After that: I pick the lock" in reply["text"]


def test_a_crewmate_who_is_asked_for_ideas_gives_the_hint(play):
    second = play("/look", crew=2)[0]["state"]["crew"][1]["alias"]
    assert f"{second} has a suggestion" in play(f"{second}, any bright ideas?", crew=2)[-1]["text"]


@pytest.mark.parametrize(
    ("question", "rule"),
    [("does each of the crew have a suspicion track of their own", "shared suspicion"), ("what's an edge", "edges")],
)
def test_a_question_finds_its_rule(question, rule):
    assert rulebook.ranked("heist", question)[0][1].name == rule


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("so is leaving going to cost a turn?", "leaving"),
        ("any way to get the static back down", "lowering Static"),
        ("how can I get that Force die back", "healing"),
        ("why does it say 13 of 21", "Static tiers"),
    ],
)
def test_a_question_in_a_mission_finds_its_rule_and_not_a_neighbour(question, rule):
    assert rulebook.ranked("lacuna", question)[0][1].name == rule


def test_the_rule_of_escape_says_how_near_that_is():
    assert "escapes at 2 traumas, and has dealt 0" in mission("what if the capture fails?")[-1]["text"]


def mission(*lines):
    flags = ["--quick", "--seed", "5", "--offline", "--json"]
    result = CliRunner().invoke(cli, ["play", "lacuna", *flags], "\n".join(lines))
    return [json.loads(each) for each in result.stdout.splitlines()]


@pytest.mark.parametrize("mark", ["inky fingers", "moths", "wet footprints", "frosty breath"])
def test_a_question_about_a_mark_is_answered_from_the_board_and_never_by_chance(mark):
    suspect = mission("/visit suspect 1")[-1]["state"]["suspects"][0]
    asked, spoken = mission(
        "/visit suspect 1", f"has {suspect['name']} got {mark}?", f"{suspect['name']}, why the {mark}?"
    )[-2:]
    assert (asked["proposal"], spoken["proposal"]) == (None, None)
    assert ("does not have" not in asked["text"]) == (mark in suspect["marks"])
    assert ("somebody else" not in spoken["text"]) == (mark in suspect["marks"])


def test_the_oracle_is_no_witness():
    name = mission("/look")[0]["state"]["suspects"][0]["name"]
    reply = mission(f"did {name} leave early?")[-1]
    assert (reply["proposal"], "question" in reply["text"]) == (None, True)


@pytest.mark.parametrize(("line", "number"), [("let's go and see the second suspect", 2), ("I visit suspect 3", 3)])
def test_a_suspect_can_be_named_by_number(line, number):
    assert mission(line)[-1]["proposal"].startswith(f"/visit suspect {number}")


def test_a_getaway_of_the_players_own_takes_the_place_of_the_jobs():
    def ending(*lines):
        session = next(each for seed in range(20) if play_out(each := planned(seed, lines)).state.result == "won")
        return story(session)[-1], session.head.words[f"way_out.{'alarmed' if session.state.alarmed else 'quiet'}"]

    def planned(seed, lines):
        session = new_session("heist", seed)
        for line in lines:
            send(session, line)
        return session

    usual, way_out = ending()
    own, _ = ending("/plan: we escape in Luc's laundry van")
    assert way_out in usual
    assert (own.count("Luc's laundry van"), way_out in own) == (1, False)


def test_a_few_words_that_name_a_move_with_no_odds_just_play_it_at_a_terminal():
    say = Evening(new_session("heist"))
    say(*["/legwork"] * 4, "let's go")
    assert say.session.state.phase == "run"


def test_a_bare_number_in_a_pipe_proposes_that_way():
    assert mission("1")[-1]["proposal"].startswith("/way 1")
