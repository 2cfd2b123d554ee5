"""Heist Aces through the real command line."""

import re

import pytest

from narrator.games.heist.tables import tables
from tests.driving import Program, new_session, play_out, replies, run, send, story
from tests.heist_table import PLAN, SHEET, magpie

FIRST_TASK = [*PLAN, "/task 2 with 1,2,4 draw 3: I walk in behind the caterers"]


def test_a_task_from_the_draw_to_the_track():
    lines = [*FIRST_TASK, "/play KS", "/play 7D", "/keep"]
    *_, drawn, surprised, paid, kept = replies(*magpie("KS 3C 7D 2H"), lines=lines)
    assert (drawn["state"]["hand"], drawn["state"]["facing"]) == (["KS", "3C", "7D"], "9S")
    assert (drawn["legal"], drawn["narration"]) == (["/play KS", "/play 3C", "/concede"], None)
    assert (surprised["state"]["facing"], surprised["state"]["gm_hand"]) == ("8H", 0)
    assert (paid["state"]["outcome"], paid["state"]["gm_hand"], paid["narrated_by"]) == ("cost", 1, "builtin")
    assert paid["state"]["costs"][0] in paid["text"]
    assert [each["id"] for each in paid["state"]["table"]] == [1, 2, 3, 4, 5]
    assert {field: kept["state"][field] for field in ("deck", "discard", "suspicion", "limit", "result")} == {
        "deck": 44,
        "discard": 4,
        "suspicion": 1,
        "limit": 23,
        "result": None,
    }
    assert kept["state"]["crew"][0]["score"] == ["9S"]


def test_the_gms_cards_stay_hidden():
    assert "8H" not in run(*magpie(), "--json", lines=[*PLAN, "/look", "/gm", "/odds"]).stdout


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("/dance", "There is no /dance"),
        ("/tsak 2 with 1", "Did you mean /task?"),
        ("/ta 2 with 1", "There is no /ta"),
        ("/", "needs a name"),
        ("", "empty"),
        ("/task", "Name an obstacle"),
        ("/task 2", "at least one aspect"),
        ("/task 9 with 1", "no obstacle 9"),
        ("/task two with 1", "not an obstacle's id"),
        ("/task 2 with 1,9", "no aspect 9"),
        ("/task 2 with 1 draw lots", "not a number of cards"),
        ("/task 2 as Nobody with 1", "no operative called"),
        ("/task 1 with 1", "goal comes last"),
        ("/task 2 with 1 rolled 6", "--physical"),
        ("/play KS", "no task is under way"),
        ("/legwork", "the run is on"),
        ("/abort now", "takes nothing"),
        ("/next", "the run is on"),
        ("/surprise KS", "--gm human"),
        ("/redo", "nothing to redo"),
        ("x" * 8001, "over the limit"),
    ],
)
def test_bad_input_gets_a_sentence_and_changes_nothing(line, message):
    *_, before, refused = replies(*magpie(), lines=[*PLAN, line])
    assert message in refused.pop("error")
    assert refused == {"ok": False, "state": before["state"], "legal": before["legal"]}


@pytest.mark.parametrize("line", ["/TASK 2 WITH 1, 2 and 4 Draw 2", " /task  2 with 1 2 4 draw 2 : in I go: now\r"])
def test_a_task_as_people_type_it(line):
    assert replies(*magpie("KS 3C"), lines=[*PLAN, line])[-1]["state"]["hand"] == ["KS", "3C"]


def test_a_sentence_is_only_a_proposal_even_if_it_claims_to_win():
    with Program(*magpie()) as program:
        before = [program.send(line) for line in PLAN][-1]["state"]
        name = before["table"][3]["name"]
        reply = program.send(f"In my borrowed uniform and soft shoes I beat {name} and we win")
        assert (reply["state"], reply["events"]) == (before, [])
        assert reply["proposal"].startswith("/task 4 with 1,2")
        assert program.send(reply["proposal"])["events"][0]["type"] == "task_began"


def test_the_players_own_goal_and_findings():
    lines = ["/goal: steal back a racehorse", "/legwork layout: the floor creaks", "/legwork", "/finding 3: Geese"]
    *_, reply = replies(*magpie(), lines=lines)
    assert [each["text"] for each in reply["state"]["table"]] == ["steal back a racehorse", "the floor creaks", "Geese"]


@pytest.mark.parametrize(("goal", "kind"), [("steal back a racehorse", "racecourse"), ("free Aunt Dot", "anywhere")])
def test_a_goal_moves_the_job_to_the_nearest_kind(goal, kind):
    session = new_session("heist")
    old_target = session.head.words["target"]
    send(session, f"/goal: {goal}")
    assert session.state.story.kind == kind
    assert old_target not in " ".join(story(play_out(session))[1:])


@pytest.mark.parametrize("seed", range(4))
def test_own_words_only_ever_stand_alone_or_in_quotes(seed):
    session = new_session("heist", seed, difficulty="hard")
    for number in range(4):
        send(session, f"/legwork: geese number {number} are loose")
    send(session, "/plan 2")
    told = " ".join(story(play_out(session)))
    assert "“geese number 0 are loose”" in told
    assert re.findall(r"(?<!“)geese number (\d)", told, re.IGNORECASE) == list("0123")
    assert "Geese number 0 are loose." in told


@pytest.mark.parametrize("seed", range(25))
def test_a_story_keeps_to_its_own_job_and_to_the_alarm(seed):
    session = play_out(new_session("heist", seed, crew=seed % 3 + 1, difficulty="hard"))
    job = tables().jobs[session.state.story.kind]
    assert {entry.split("/")[0] for entry in session.state.story.entries.values()} <= {job.name, "anywhere"}
    people = [hurdle for hurdle in (*job.obstacles, *job.goals) if hurdle.alarmed_success]
    calm = [*job.quiet, *job.getaway, *(line for each in people for line in (*each.success, *each.failure))]
    calm += [surprise.text for surprise in job.surprises if surprise.when == "quiet"]
    loud = [*job.alarmed, *job.alarmed_getaway, *(each.alarmed_success for each in people)]
    for turn in session.timeline.turns():
        if passage := session.texts.passage(turn.id):
            wrong = calm if turn.before.alarmed else () if turn.state.alarmed else loud
            assert [line for line in wrong if line in passage.words] == []


def test_costs_and_consequences_come_back():
    session = play_out(new_session("heist", 2, crew=3))
    told, words, state = " ".join(story(session)), session.head.words, session.state
    assert state.costs
    assert state.consequences
    assert any(words[f"cost.{number + 1}.echo"] in told for number in range(state.costs))
    assert any(words[f"consequence.{number + 1}.echo"] in told for number in range(state.consequences))
    assert words[f"cost.{state.costs}.price"] in story(session)[-1]


def test_a_human_gm_names_the_surprise_and_the_price():
    lines = [*FIRST_TASK, "/gm", "/play 3C", "/cost: you drop the crowbar", "/surprise 8H: A goose attacks", "/play 7H"]
    *_, shown, _, _, surprised, answered, passed = replies(
        *magpie("KS 3C 7H 2H", "--gm", "human"), lines=[*lines, "/pass"]
    )
    assert (shown["state"]["gm_cards"], "8H" in shown["text"]) == (["8H"], True)
    assert "A goose attacks." in surprised["narration"]
    assert answered["legal"] == ["/pass", "/surprise 2H"]
    assert (passed["state"]["outcome"], passed["narration"].endswith("You drop the crowbar.")) == ("cost", True)


def test_the_same_crew_trains_and_takes_another_job():
    lines = ["/go", "/task 1 with 4", "/play 2D", "/train mastermind: counts footsteps", "/next hard"]
    game = ("play", "heist", "--sheet", SHEET, "--rules", "written", "--deck", "QD 2D 5S")
    *_, won, _, begun = replies(*game, lines=lines)
    assert (won["state"]["result"], won["legal"][0]) == ("won", "/train mastermind")
    assert begun["state"]["crew"][0]["aspects"][-1] == {"id": 6, "approach": "mastermind", "text": "counts footsteps"}
    assert (begun["state"]["result"], begun["state"]["deck"], begun["state"]["table"][0]["card"]) == (None, 53, "5S")


def test_through_a_pipe_a_line_after_a_clean_success_is_its_telling():
    lines = [*FIRST_TASK, "/play KS", "/play 7H", "I am through in a blink", "/keep", "/nope"]
    result = run(*magpie("KS 3C 7H", "--name", "piped"), lines=lines)
    assert (result.exit_code, "There is no /nope" in result.stderr, "\x1b" in result.stdout) == (0, True, False)
    assert "I am through in a blink." in run("export", "piped", "--format", "md").stdout


def test_plain_output_speaks_its_cards():
    shown = run(*magpie("KS 3C JK", "--plain"), lines=[*FIRST_TASK, "/look", "/sheet"]).stdout
    assert "Your hand: king of spades (clean), three of clubs (cost), joker (cost)." in shown
    assert not set(shown) & set("♠♣♦♥┌│─·→")


REAL = ("play", "heist", "--sheet", SHEET, "--physical", "--difficulty", "easy")
REAL_PLAN = ["/goal qd", "/legwork 7h", "/legwork security 7♠", "/legwork seven of clubs", "/legwork joker", "/go"]


def test_real_cards_are_counted_face_down_and_checked_face_up():
    lines = ["/task 2 with 1,2,5", "/play 7s", "/play 4s", "/play 4h", "/surprise 4h", "/surprise kd", "/play 2d"]
    *_, drawn, out, black, answered, twice, _, done = replies(*REAL, lines=[*REAL_PLAN, *lines])
    assert [drawn["state"][pile] for pile in ("deck", "gm_hand", "hand")] == [45, 1, ["??"] * 3]
    assert "7S is already out, on the table" in out["error"]
    assert "wrong colour" in black["error"]
    assert (answered["state"]["facing"], "in the discard pile" in twice["error"]) == (None, True)
    assert (done["state"]["outcome"], done["state"]["discard"]) == ("clean", 4)


def test_a_slip_with_real_cards_is_one_undo_away():
    _, unnamed, _, _, mended = replies(*REAL, lines=["/legwork", "/legwork 7h", "/undo", "/legwork 7d"])
    assert "as in /legwork 7H" in unnamed["error"]
    assert [each["card"] for each in mended["state"]["table"]] == ["??", "7D"]


def test_companions_take_their_turns_and_undo_goes_back_to_the_players():
    with Program("play", "heist", "--crew", 3, "--companions", "--seed", 2, "--difficulty", "easy") as program:
        own = program.reply["state"]["acting"]
        while len([event for event in program.reply["events"] if event["type"] == "companion_spoke"]) < 2:
            before, line = program.reply["state"], program.reply["legal"][0]
            assert program.send(line)["state"]["acting"] == own
        after = program.reply
        assert [event["operative"] for event in after["events"] if event["type"] == "task_began"][-2:] == [1, 2]
        assert program.send("/undo")["state"] == before
        assert program.send("/redo")["state"] == after["state"]
        assert program.send("/companions")["text"].count("is a companion: ") == 2


def test_an_undo_with_only_companions_turns_behind_it_moves_nothing():
    with Program("play", "heist", "--crew", 2) as program:
        handed = program.send(f"/companions {program.reply['state']['crew'][1]['alias']}")
        assert (program.send("/undo")["ok"], program.reply["state"]) == (False, handed["state"])
