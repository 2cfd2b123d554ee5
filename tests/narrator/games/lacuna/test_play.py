"""Lacuna through the command line."""

import re
import shutil
from pathlib import Path

import pytest

from engine.chance import Chance
from engine.refusal import Refusal
from narrator.games.catalogue import GAMES
from narrator.kit.creation import Setup
from narrator.play.session import Session
from tests.driving import Program, new_session, play_out, replies, run, send
from tests.narrator.play.sentences.sentence_sets import staged
from tests.narrator.play.sentences.test_sentences import LACUNA

SHEET = """name = "Agent Miller"
age = 30
resting = 70
force = 3
instinct = 4
access = 2
talents = ["investigation"]
techniques = ["meditation", "bulletproof"]
"""


@pytest.fixture
def sheet(home):
    def write(text=SHEET, name="miller.toml"):
        (home / name).write_bytes(text.encode())
        return home / name

    return write


def at_table(sheet, dice, *lines, flags=()):
    scripted = ("--dice", dice) if dice else ()
    return replies("play", "lacuna", "--gm", "human", "--sheet", sheet, *scripted, *flags, lines=lines)


def test_the_state_has_the_documented_fields(sheet):
    opening, rolled = replies("play", "lacuna", "--sheet", sheet(), "--dice", "6 4 1", lines=["/check force"])
    [agent] = rolled["state"]["agents"]
    heart = {"name": "Agent Miller", "heart_rate": 81, "resting": 70, "target": [95, 142], "maximum": 190}
    assert agent.items() >= (heart | {"force": 3, "instinct": 4, "access": 2, "cp": 2}).items()
    assert rolled["state"]["roll"].items() >= {"faces": [6, 4, 1], "total": 11, "success": True, "risky": False}.items()
    assert len(opening["state"]["scene"]["ways"]) >= 2
    assert (len(rolled["state"]["clues"]), rolled["state"]["turns_left"]) == (1, opening["state"]["turns_left"] - 1)


def test_a_table_with_a_human_gm(sheet):
    lines = ["/gear fire axe +2", "/check force risky: I chop", "/use bulletproof", "/safe on", "/static +2"]
    lines += ["/gear Fire Axe +1", "/end won", "/learn safe house", "/next"]
    got = at_table(sheet(), "6 1 1", *lines)
    assert [reply["ok"] for reply in got] == [True] * 10
    assert "scene" not in got[0]["state"]
    assert got[2]["legal"] == ["/use bulletproof", "/accept"]
    assert (got[6]["state"]["static"], got[6]["state"]["agents"][0]["equipment"]) == (4, 1)
    assert got[-1]["state"]["agents"][0]["techniques"][-1] == "safe-house"


def test_doctor_names_a_patient_whose_name_has_spaces(sheet):
    medic = sheet(SHEET.replace("Miller", "Ross").replace("bulletproof", "doctor") + "cp = 1", "ross.toml")
    lines = ["/check force risky", "/as ross", "/safe on", "/use doctor on Agent Miller force"]
    got = at_table(sheet(), "1 1 1", *lines, flags=("--sheet", medic))
    assert [reply["state"]["agents"][0]["force"] for reply in got] == [3, 2, 2, 2, 3]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("/check access dice 4", "Access always rolls the attribute"),
        ("/check force dice 1000000", "1 to 20 dice"),
        ("/check force dice " + "9" * 5000, "1 to 20 dice"),
        ("/check force dice -1", "1 to 20 dice"),
        ("/check force dice 5", "target range"),
        ("/check", "Say which attribute"),
        ("/check force quickly", "/check ATTRIBUTE"),
        ("/way 9", "no such way"),
        ("/way", "/way ID"),
        ("/talent", "No failed roll"),
        ("/use spy", "has not learned"),
        ("/use meditaton", "Did you mean meditation"),
        ("/confront 1", "from scene 3"),
        ("/confront nobody", "Name a suspect"),
        ("/confront 1 at z", "Name a hiding place"),
        ("/requisition", "Say what you want"),
        ("/as nobody", "Agent Miller"),
        ("/safe on", "--gm human"),
        ("/learn spy", "between missions"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_names_the_rule_and_changes_nothing(sheet, line, names):
    opening, reply = replies("play", "lacuna", "--sheet", sheet(), lines=[line])
    assert names in reply["error"]
    assert reply["state"] == opening["state"]


def test_a_sheet_is_read_as_people_type_it(sheet):
    typed = SHEET.replace('["investigation"]', '"Investigation"').replace("age", "Age").replace("\n", "\r\n")
    [plain], [loose] = at_table(sheet(), ""), at_table(sheet(typed, "loose.toml"), "")
    assert loose["state"] == plain["state"]


@pytest.mark.parametrize(
    ("old", "new", "names"),
    [
        ("age = 30", "age = 19", "age"),
        ("force = 3", "force = true", "force"),
        ("access = 2", "access = 4", "add up to 9"),
        ("investigation", "investigating", "Did you mean investigation"),
        ("resting = 70\n", "", "resting is missing"),
    ],
)
def test_a_broken_sheet_names_its_file_and_field(sheet, old, new, names):
    result = run("play", "lacuna", "--sheet", sheet(SHEET.replace(old, new)))
    assert result.exit_code != 0
    assert "miller.toml" in result.stderr
    assert names in result.stderr


def test_guided_creation_asks_again_after_a_slip():
    class Asker:
        answers = iter(["own", "1", "Reyes", "19", "34", "75", "2", "2", "4", "9", "spy", "2", "safe house"])

        def show(self, screen):
            pass

        def question(self, text, default=""):
            return next(self.answers)

    [made] = GAMES["lacuna"]().opening(Setup(), Chance(1), Asker()).team
    assert (made.name, made.age, made.resting, made.force, made.instinct, made.access) == ("Reyes", 34, 75, 2, 4, 3)
    assert (made.talents, made.techniques) == (("navigation",), ("training", "safe-house"))


def test_real_dice_are_counted_and_choose_an_open_pool(sheet):
    lines = ["/check force rolled 6 5", "/check instinct rolled 6 6 6 6", "/check force rolled 4 4 4"]
    lines += ["/check force rolled 1 2 3 4 5", "/check force rolled 7 1 1"]
    got = at_table(sheet(), "", *lines, flags=["--physical"])
    assert [reply["ok"] for reply in got[1:]] == [False, True, True, True, False]
    assert got[4]["state"]["roll"]["faces"] == [1, 2, 3, 4, 5]


def test_odds_are_shown_for_each_pool_in_the_target_range(sheet):
    *_, reply = at_table(sheet(), "6 6 6 6 1 1 1", "/check instinct", "/check force", "/odds force")
    assert "success 84%" in reply["text"]
    assert all(word in reply["text"] for word in ("dice 1", "dice 9", "past max", "trauma"))


@pytest.mark.parametrize(
    ("sentence", "move"),
    [
        ("I smash the glass", "/way 1"),
        ("I listen carefully between the pips", "/way 2"),
        ("I talk her into giving me the key", "/check instinct"),
        ("I climb onto the roof", "/check force"),
        ("I ask Control who we are after", "/control"),
        ("I requisition a shotgun", "/requisition gear"),
        ("I need a sedative", "/requisition sedative"),
        ("I find somewhere to rest", "/rest"),
        ("I put on a disguise", "/use spy"),
        ("Eject, now", "/eject"),
    ],
)
def test_a_sentence_is_read_as_a_move(sentence, move):
    session = staged("lacuna", LACUNA | {"team": {"Agent Tanaka": {"talents": ["athletics"], "techniques": ["spy"]}}})
    spelt = session.spell(send(session, sentence).proposal.command)
    assert re.fullmatch(rf"{move}( dice \d)?: {sentence}", spelt)


def test_a_sentence_may_name_the_agent_who_acts():
    session = new_session("lacuna", 3, crew=3)
    name = session.state.agents[2].name
    send(session, session.spell(send(session, f"{name} climbs the wall").proposal.command))
    assert session.view()["roll"]["agent"] == name


def test_a_suspect_and_a_place_can_be_named_in_words():
    session = new_session("lacuna", 3)
    while session.state.pending or session.state.solo.scenes < 3:
        send(session, "/accept" if session.state.pending else "/way 1")
    suspect, place = (
        [each for each in session.view()[kind] if not each["cleared"]][-1] for kind in ("suspects", "places")
    )
    proposal = send(session, f"I arrest {suspect['name']} in {place['name']}").proposal
    assert session.game.spell(session.state, proposal.command) == f"/confront {suspect['id']} at {place['id']}"


@pytest.mark.parametrize(("seed", "crew"), [(1, 1), (2, 1), (3, 3)])
def test_a_program_that_follows_legal_finishes_a_mission(seed, crew):
    with Program("play", "lacuna", "--crew", crew, "--seed", seed) as program:
        for _ in range(100):
            if program.reply["state"]["result"]:
                break
            assert program.send(program.reply["legal"][0])["ok"]
        assert program.reply["state"]["truth"]["lie"]


@pytest.mark.parametrize("bot", ["sensible", "aimless", "hasty"])
def test_a_mission_of_the_first_release_plays_to_its_end_and_the_next_is_a_case(bot, saves):
    saves.mkdir()
    path = Path(shutil.copy(Path(__file__).parents[3] / "saves" / "lacuna-format-1.sqlite", saves))
    with Session.open(path, GAMES) as session:
        while session.state.phase != "search" or len(session.state.solo.clues) > 2 or session.state.pending:
            send(session, "/undo")
        view = session.view()
        assert (view["result"], all(each["met"] for each in view["suspects"])) == (None, True)
        with pytest.raises(Refusal, match="begun before"):
            send(session, "/question 1")
        assert play_out(session, bot).view()["truth"]["lie"] is None
        send(session, "/next")
        assert not any(each["met"] for each in session.view()["suspects"])
        assert play_out(session, bot).view()["truth"]["lie"]
