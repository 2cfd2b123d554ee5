"""The words of the evidence say what the solver takes it to mean, in every voice."""

import re

import pytest

from engine.chance import Chance
from engine.lacuna import case, keys
from engine.lacuna import events as e
from engine.lacuna.bots import BOTS
from narrator.base.matching import stems
from narrator.games.lacuna.tables import tables
from tests.driving import new_session, play_out, replies, run, send, story
from tests.lacuna_table import stock

SHAPES = {
    "where": r"(?:.* )?The Hostile Personality is not hiding in (?P<about>[^.]+)\.",
    "either": r"The Hostile Personality is hiding in either (?P<among>.+ or .+)\.",
    "account": r"(?P<about>.+) says, “When .+, I was at (?P<venue>.+?), with "
    r"(?:nobody else there|(?P<among>.+) and nobody else)\.”",
    "haunts": r"(?P<about>.+) has just (?:two|three) haunts: (?P<among>.+)\.",
    "log": r"The log (?:clears|has no entry for) (?P<about>.+?)"
    r"(?:, who was at (?P<venue>.+) when .+| at that hour, which proves nothing)\.",
}


def read_back(session, kind, text):
    """What a reader would take from the words alone."""
    said = re.fullmatch(SHAPES[kind], text).groupdict()

    def numbers(part, key):
        names = {n: session.head.words.get(key(n).name) for n in range(1, 9)}
        return tuple(n for n, name in names.items() if name and name in (said.get(part) or ""))

    about = numbers("about", keys.Place if kind == "where" else keys.Suspect)
    among = numbers("among", keys.Suspect if kind == "account" else keys.Place)
    return next(iter(about), None), among, next(iter(numbers("venue", keys.Venue)), 0)


def test_each_piece_can_be_read_back_from_its_words_and_is_told_as_it_stands():
    kinds = set()
    for seed in range(10):
        session = play_out(new_session("lacuna", seed, difficulty="easy"), "literal" if seed % 2 else "sensible")
        told = " ".join(" ".join(story(session)).split())
        for clue, shown in zip(session.state.solo.clues, session.view()["clues"], strict=True):
            assert shown["text"] in told
            if clue.kind in SHAPES:
                assert read_back(session, clue.kind, shown["text"]) == (clue.about, clue.among, clue.venue)
                kinds.add(clue.kind)
    assert kinds == set(SHAPES)


def test_the_words_for_a_mark_show_that_mark_and_no_other():
    def signs(mark):
        return stems(mark.name) - stems("a of one two no never leaves late smell left")

    for mark in tables().marks:
        for words in (*mark.clues, tables().sightings[mark.id]):
            assert [each.id for each in tables().marks if signs(each) <= stems(words)] in ([mark.id], []), words
            assert signs(mark) & stems(words), words


def is_true(clue, truth):
    files = dict(enumerate(truth.files, 1))
    there = {who for who, file in files.items() if who != truth.hostile and file.venue == clue.venue}
    match clue.kind:
        case "who":
            return clue.about in files[truth.hostile].marks
        case "seen":
            return clue.among == files[clue.about].marks
        case "where":
            return clue.about != truth.lair
        case "either":
            return truth.lair in clue.among
        case "haunts":
            return clue.among == files[clue.about].haunts
        case "log":
            return not clue.venue or clue.about in there
        case "account":
            return there == {clue.about, *clue.among}
    return clue.kind != "judged" or clue.holds == (truth.hostile not in clue.among)


def test_only_the_hostile_personalitys_account_is_false():
    for seed in range(30):
        mission = stock(seed, difficulty="easy").play_out(BOTS["aimless" if seed % 2 else "sensible"]).mission
        lie = case.account(mission.truth, mission.truth.hostile)
        assert [clue for clue in {*mission.evidence, lie} if not is_true(clue, mission.truth)] == [lie]


def test_a_model_that_says_something_else_cannot_displace_the_evidence(model):
    model.default = "The lamps gutter, and somebody coughs."
    lines = ["/visit suspect 1", "/question 1", "/control 2"]
    got = replies("play", "lacuna", "--quick", "--seed", 2, "--dice", "6 " * 12, "--name", "case", lines=lines)
    told = " ".join(run("export", "case", "--format", "txt").stdout.split())
    assert "The lamps gutter" in told
    assert len(clues := got[-1]["state"]["clues"]) == 3
    assert all(clue["text"] in told for clue in clues)


@pytest.mark.parametrize("seed", range(4))
def test_the_debrief_shows_the_lie_and_who_could_have_caught_it(seed):
    session = new_session("lacuna", seed, dice="6 6 6 6")
    send(session, "/eject")
    view, truth, debrief = session.view(), session.state.solo.truth, story(session)[-1]
    venue = session.head.words[keys.Venue(truth.files[truth.hostile - 1].venue).name]
    assert venue in view["truth"]["lie"]
    assert f"Its lie, had you asked, was that it had been at {venue}" in debrief
    witness = re.search(r"In truth (.+?) was at", debrief)[1]
    assert witness in [each["name"] for each in view["suspects"] if each["id"] != truth.hostile]


def test_deducing_to_the_end_gives_a_reason_for_each_step():
    for seed in range(4):
        session = new_session("lacuna", seed, difficulty="easy")
        while not (move := session.spell(BOTS["sensible"](session.state, Chance(0)))).startswith("/confront"):
            send(session, move)
        while (turn := send(session, "/deduce") and session.head).first(e.Deduced).rule:
            assert re.search(r"\b(?:so|Either way|never at)\b", story(session)[-1]), turn
        view = session.view()
        assert all(each["cleared"] == each["crossed_off"] for each in (*view["suspects"], *view["places"]))
