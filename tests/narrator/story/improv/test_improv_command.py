import json

import pytest

from tests.driving import replies, run

SHARED = ["job", "obstacle", "cost", "fail", "surprise", "consequence", "npc"]
KINDS = [("heist", kind) for kind in SHARED]
KINDS += [("lacuna", kind) for kind in (*SHARED, "zone", "control", "trauma", "clue", "static")]


def offer(*args):
    [reply] = replies("improv", *args)
    return reply


def column(reply, field="text"):
    return [option[field] for option in reply["options"]]


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_every_kind_has_an_evening_of_finished_lines_with_no_repeat(game, kind):
    texts = [text for reply in replies("improv", game, "--seed", 1, lines=[kind, *[""] * 3]) for text in column(reply)]
    assert len(set(texts)) == len(texts) == 12
    for text in texts:
        assert "{" not in text
        assert text.rstrip("\"'").endswith((".", "?", "!"))
        assert len(text.split()) <= (120 if kind == "job" else 50)


@pytest.mark.parametrize("game", ["heist", "lacuna"])
def test_costs_always_differ_in_kind(game):
    offers = replies("improv", game, "--seed", 2, lines=["cost: picking the vault lock", *[""] * 25])
    assert {len(set(column(reply, "label"))) for reply in offers} == {3}
    five = column(offer(game, "cost", "--count", 5), "label")
    assert five == ["time", "evidence", "gear", "injury", "witness"]


@pytest.mark.parametrize(
    ("words", "activity"),
    [
        ("picking the vault lock", "locks"),
        ("picking a fight with the chef", "fighting"),
        ("picking the senator's pocket", "stealing"),
        ("bribing the van driver", "bribing"),
        ("breaking the code", "hacking"),
        ("breaking down the door", "forcing"),
        ("SHE HID IN THE CART", "hiding"),
    ],
)
def test_words_are_matched_to_what_is_being_done(words, activity):
    assert offer("heist", "cost", words)["matched"] == [activity]


def test_it_says_when_nothing_matched_and_when_the_matches_are_spent():
    assert 'Nothing matched "somewhere"' in run("improv", "heist", "cost", "somewhere").stdout
    first, *later = replies("improv", "heist", lines=["fail: picking the lock", *[""] * 14])
    assert first["note"] == "Matched: locks."
    last = next(each for each in later if not each["matched"])
    assert "lines for locks lately" in last["note"]


def test_one_shot_runs_do_not_repeat_each_other_or_show_up_as_sessions():
    texts = [text for _ in range(10) for text in column(offer("heist", "cost"))]
    assert len(set(texts)) == 30
    assert run("sessions").stderr.startswith("No sessions")


def test_a_seed_gives_the_same_answer_and_leaves_no_file(saves):
    first = offer("heist", "cost", "--seed", 7)
    assert not saves.exists()
    offer("heist", "cost", "--count", 20)
    assert offer("heist", "cost", "--seed", 7) == first != offer("heist", "cost", "--seed", 8)


@pytest.mark.parametrize("junk", [b"\xff\xfe", b"[1]", b'{"cost": 3}'])
def test_a_damaged_memory_is_replaced(saves, junk):
    saves.mkdir()
    (memory := saves / ".improv-heist.json").write_bytes(junk)
    offer("heist", "cost")
    assert len(json.loads(memory.read_text())["cost"]) == 3


@pytest.mark.parametrize(
    ("args", "label"),
    [
        (("heist", "obstacle", "--card", "7H"), "enforcer"),
        (("heist", "obstacle", "--card", "spades"), "ghost"),
        (("heist", "obstacle", "queen of clubs"), "fixer"),
        (("heist", "surprise", "kd", "hacking"), "mastermind"),
        (("heist", "surprise", "--card", "joker"), "joker"),
        (("heist", "cost:", "injury", "the climb"), "injury"),
        (("heist", "consequence", "police"), "police"),
        (("trauma", "instinct"), "mental"),
        (("static", "10"), "low"),
        (("static", "11"), "rising"),
        (("static", "21"), "high"),
    ],
)
def test_a_card_or_a_first_word_narrows_the_options(args, label):
    assert column(offer(*args), "label") == [label] * 3


def test_a_word_that_spells_a_card_is_still_a_word():
    assert offer("heist", "surprise", "as she climbs")["text"] == "as she climbs"


def test_people_take_the_role_that_the_gm_names():
    assert [text.split(", ")[1] for text in column(offer("heist", "npc", "the bartender"))] == ["the bartender"] * 3


def test_zones_and_control_are_matched_by_topic():
    assert all(text.startswith("ST ORRIN'S INFIRMARY") for text in column(offer("lacuna", "zone", "a hospital")))
    assert offer("lacuna", "control", "they ask for backup")["matched"] == ["backup"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("heist", "cots"), "Did you mean cost?"),
        (("hiest", "cost"), "Did you mean heist?"),
        (("heist", "zone"), "a kind for lacuna"),
        (("heist", "obstacle", "--card", "1Z"), '"1Z" is not a card'),
        (("lacuna", "zone", "--card", "7H"), "A card makes no difference"),
        (("heist", "--card", "7H"), "--card needs a kind"),
        (("heist", "cost", "--count", "0"), "--count"),
        (("heist", "cost", "x" * 501), "over the limit"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(saves, args, cause):
    result = run("improv", *args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert not saves.exists()


def test_the_loop_survives_slips_changes_game_and_quits():
    lines = ["banana", "/improv cost: climbing", "lacuna", "zone", "quit", "zone"]
    slip, cost, switched, zone = replies("improv", lines=lines)
    assert not slip["ok"]
    assert (cost["game"], cost["matched"]) == ("heist", ["climbing"])
    assert "zone" in switched["kinds"]
    assert (zone["game"], zone["kind"]) == ("lacuna", "zone")


def test_escape_sequences_in_the_gms_words_do_not_reach_the_terminal():
    shown = run("improv", "heist", lines=["npc \x1b[2Jthe \x1b]0;x\x07cook"]).stdout
    assert "the cook" in shown
    assert "\x1b" not in shown


def test_a_table_of_the_gms_own_is_used_and_a_broken_one_is_named(home):
    folder = home / "config" / "prompts" / "heist" / "tables" / "improv"
    folder.mkdir(parents=True)
    (folder / "fail.toml").write_text('[any]\nlines = ["Not on my watch."]')
    (folder / "cost.toml").write_text("[any]\ntime = 3")
    assert column(offer("heist", "fail")) == ["Not on my watch."]
    result = run("improv", "heist", "cost")
    assert result.exit_code == 1
    assert "cost.toml: any.time" in result.stderr
