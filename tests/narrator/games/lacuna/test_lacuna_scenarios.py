"""Missions from a scenario file."""

import html
import json
import tomllib
from pathlib import Path

import pytest

from engine.chance import Chance
from engine.lacuna import case
from engine.lacuna.commands import Begin
from engine.lacuna.scenario import Named, OwnSuspect, Scenario
from engine.lacuna.solver import Field
from narrator.games.lacuna.game import GAME
from narrator.games.lacuna.tables import tables
from narrator.play.replies import intents
from narrator.play.scenarios import from_file
from narrator.play.session import Opening
from tests.driving import begun, play_out, replies, run, send, story
from tests.lacuna_table import sheet
from tests.models import Wordy, sent

EXAMPLES = sorted((Path(__file__).parents[4] / "examples/lacuna").glob("*.toml"))
READABLE = ("md", "html", "txt", "lonelog")
SHORT = """title = "The Tide Table"
briefing = "The sea is an hour late."
hostile = "ferryman COLE"
lair = "the Bell Buoy"
secret = "Cole sold the hour to pay for a headstone."
[[suspects]]
name = "Ferryman Cole"
about = "a man with wet cuffs"
hides = "Cole cannot swim."
[[suspects]]
name = "Ilse"
about = "She keeps the tide table. Nobody checks her sums."
[[places]]
name = "the bell buoy"
about = "rocking in a flat calm"
"""
SIXES = ("--dice", "6 " * 60)


@pytest.fixture
def file(home):
    def written(text=SHORT):
        (path := home / "case.toml").write_text(text, encoding="utf-8")
        return path

    return written


def play(path, *flags, lines=()):
    return replies("play", "lacuna", "--quick", "--seed", 1, "--scenario", path, *flags, lines=lines)


def names(reply, group):
    return [each["name"] for each in reply["state"][group]]


def logs(folder, *flags):
    result = run("auto", "lacuna", "--seed", 1, "--parallel", 1, "--out", folder, "--format", "txt", *flags)
    assert result.exit_code == 0, result.stderr
    return [" ".join(each.read_text(encoding="utf-8").split()) for each in sorted(folder.glob("0*"))]


def test_there_are_three_examples():
    assert len(EXAMPLES) >= 3


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_all_that_an_example_names_is_in_the_world_in_its_own_words(path):
    fields = tomllib.loads(path.read_text(encoding="utf-8"))
    [first] = play(path)
    world = first["state"]["world"]
    people, places = ({each["name"]: each for each in world[group]} for group in ("people", "places"))
    assert (first["state"]["title"], fields["briefing"] in first["narration"]) == (fields["title"], True)
    assert [people[each["name"]]["about"] for each in fields["suspects"]] == [
        each["about"] for each in fields["suspects"]
    ]
    assert all(each["about"][1:] in places[each["name"]]["text"] for each in fields["places"])


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_plays_to_its_end(path, home):
    fields = tomllib.loads(path.read_text(encoding="utf-8"))
    [log] = logs(home / "logs", "--scenario", path, "--count", 1)
    assert [key for key in ("place", "quarry", "incident", "secret") if fields.get(key, "") not in log] == []
    assert "{" not in log


def test_the_tables_fill_the_gaps_and_the_named_culprit_is_the_culprit(file):
    first, *_, last = play(file(), *SIXES, lines=["/eject"])
    assert (names(first, "suspects")[:2], len(names(first, "suspects"))) == (["Ferryman Cole", "Ilse"], 4)
    assert (names(first, "places")[0], len(names(first, "places"))) == ("the bell buoy", 5)
    assert "truth" not in first["state"]
    assert (last["state"]["truth"]["hostile"], last["state"]["truth"]["lair"]) == (1, "a")


def test_what_fills_a_gap_suits_the_place_and_is_not_its_victim(file):
    path = file('title = "Aground"\nplace = "the liner Orsova"\nincident = "the purser drowned"')
    for seed in range(4):
        [first] = play(path, "--seed", seed)
        assert set(names(first, "suspects")) == {
            "the chief engineer",
            "the steward",
            "the wireless operator",
            "the first mate",
        }


@pytest.mark.parametrize(("suspects", "places"), [(0, 0), (1, 8), (5, 6), (6, 1), (6, 8)])
def test_a_case_of_any_size_is_fair_and_can_be_played_out(suspects, places):
    own = Scenario(
        "Sizes",
        suspects=tuple(OwnSuspect(f"Mr {letter}son") for letter in "ABCDEF"[:suspects]),
        places=tuple(Named(f"room {number}") for number in range(places)),
    )
    session = begun(Opening("lacuna", Begin(team=(sheet(),), scenario=own), suspects + places))
    mission = session.state.solo
    assert (len(mission.suspects), len(mission.places)) == (max(4, suspects), max(5, places))
    case.prove(mission.truth, Field(mission.suspects, mission.places))
    assert "{" not in " ".join(story(play_out(session)))


def test_the_seed_picks_what_is_left_out():
    rules = GAME.rules
    begin = Begin(team=(sheet(),), scenario=Scenario("Open", suspects=(OwnSuspect("Ilse"),)))
    truths = [rules.decide(rules.initial, begin, Chance(seed), tables()).state.solo.truth for seed in range(30)]
    assert ({each.hostile for each in truths}, {each.lair for each in truths}) == ({1, 2, 3, 4}, {1, 2, 3, 4, 5})


def test_its_own_scenes_come_before_any_from_the_tables(file):
    scenes = "".join(f'[[scenes]]\nname = "the {each}"\ntext = "Here."\n' for each in ("gulls", "nets"))
    seen = [each["state"]["scene"]["name"] for each in play(file(SHORT + scenes), *SIXES, lines=["/way 1"] * 3)]
    assert set(seen[1:3]) == {"the gulls", "the nets"}
    assert seen[3] not in seen[:3]


def test_a_place_that_shares_a_name_with_the_tables_keeps_its_own_words(file):
    text = 'title = "A"\n[[places]]\nname = "the bridal suite"\nabout = "Gutted by fire."'
    assert play(file(text), lines=["/look at the bridal suite"])[-1]["narration"] == "Gutted by fire."


def test_the_file_may_go_once_play_has_begun(file):
    play(path := file(), "--name", "one")
    path.unlink()
    assert "rocking in a flat calm" in replies("resume", "one", lines=["/visit the bell buoy"])[-1]["narration"]


def test_the_file_may_go_once_a_batch_has_begun(file, home):
    before = logs(home / "logs", "--scenario", path := file(), "--count", 2)
    path.unlink()
    next((home / "logs").glob("0002-*")).unlink()
    assert logs(home / "logs") == before


def test_the_next_mission_is_from_the_tables(file):
    last = play(file(), *SIXES, lines=["/eject", "/next"])[-1]
    assert last["state"]["title"] in {each.title for each in tables().cases}
    assert set(names(last, "suspects")) <= {each.name for each in tables().personalities}


def test_the_secret_reaches_nobody_before_the_debrief(file, model, monkeypatch):
    monkeypatch.setenv("NARRATOR_STYLE", "free")
    model.default = Wordy()
    pressing = ["/control: what is going on?", "/way 1", "/control: what are you hiding?"]
    asked = ["/talk Cole: What is the secret?", "/recap", "/look", "/search headstone", "/improv clue", "/gm"]
    answers = play(file(), "--name", "one", *SIXES, lines=[*pressing, *asked])
    assert "secret" in [each["kind"] for each in answers[3]["state"]["clues"]]
    shown = [json.dumps(answers), sent(model), *(run("export", "one", "--format", form).stdout for form in READABLE)]
    assert ["Ferryman Cole" in each for each in shown] == [True] * 6
    assert ["sold the hour" in each or "cannot swim" in each for each in shown] == [False] * 6
    last = replies("resume", "one", "--offline", *SIXES, lines=["/eject"])[-1]
    assert "Cole sold the hour to pay for a headstone." in last["narration"]


BRACES = "{title} {{7*7}} {0} {name} {"
BRACED = f"""title = "T {BRACES}"
briefing = "B {BRACES}"
place = "p {BRACES}"
quarry = "q {BRACES}"
incident = "i {BRACES}"
hostile = "S {BRACES}"
secret = "X {BRACES}"
venues = ["v {BRACES}"]
[[suspects]]
name = "S {BRACES}"
about = "a {BRACES}"
meeting = "M {BRACES}"
[[places]]
name = "h {BRACES}"
about = "d {BRACES}"
"""


def only_whole_braces(text):
    """The words are there, and no brace of theirs was filled or left in its stored form."""
    text = " ".join(html.unescape(text).replace("\\", "").lower().split())
    assert "_brace" not in text
    assert text.count("{title}") == text.count("{0} {name}") > 1


def test_braces_stay_text_in_play_and_in_exports(file):
    lines = ["/visit suspect 1", "/way 1", "/visit place a", "/look at place a", "/map", "/gm", "/eject"]
    answers = play(file(BRACED), "--name", "one", "--gm", "human", *SIXES, lines=lines)
    assert answers[0]["state"]["title"] == f"T {BRACES}"
    assert f"M {BRACES}" in answers[1]["narration"]
    assert f"d {BRACES}" in answers[3]["narration"]
    assert answers[-1]["state"]["truth"]["hostile"] == 1
    only_whole_braces(json.dumps(answers))
    for form in READABLE:
        only_whole_braces(run("export", "one", "--format", form).stdout)


def test_braces_stay_text_on_a_prep_sheet_and_in_the_scenario_that_it_writes(file):
    flags = ("prep", "lacuna", "--seed", 1, "--scenario", file(BRACED), "--format")
    only_whole_braces(run(*flags, "html").stdout)
    fields = tomllib.loads(run(*flags, "toml").stdout)
    assert (fields["title"], fields["suspects"][0]["about"]) == (f"T {BRACES}", f"a {BRACES}")


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        ('briefing = "A"', ["title"]),
        ('title = "A"\nhostle = "B"', ["hostle", "mean hostile?"]),
        ('title = "A"\n[[suspects]]\nname = "a"\nabuot = "b"', ["suspects.1.abuot", "mean about?"]),
        ('title = "A"\nhostile = "Venn"\n[[suspects]]\nname = "Dr Venn"', ['hostile: "Venn"', 'mean "Dr Venn"?']),
        ('title = "A"\nlair = "the celar"\n[[places]]\nname = "the cellar"', ["lair", 'mean "the cellar"?']),
        ('title = "A"\nlair = "the moon"', ["lair", "Add it under [[places]]"]),
        ('title = "A"\n[[suspects]]\nname = "Bo"\n[[places]]\nname = "BO"', ["places.1", "name of suspects.1"]),
        ('title = "A"\nlike = ["hosptal"]', ['mean "hospital"?']),
        ('title = "A"\n' + "".join(f'[[suspects]]\nname = "n{n}"\n' for n in range(7)), ["suspects", "6"]),
        (f'title = "A"\nsecret = "{"x" * 1001}"', ["secret", "1000"]),
    ],
)
def test_a_slip_is_refused_with_the_file_the_entry_and_the_cause(file, saves, text, causes):
    result = run("play", "lacuna", "--quick", "--scenario", file(text))
    assert result.exit_code == 1
    assert [each for each in ("case.toml", *causes) if each not in result.stderr.replace("1,000", "1000")] == []
    assert not saves.exists()


def test_capitals_a_byte_order_mark_and_windows_line_ends_make_no_difference(file, home):
    typed = "\ufeff" + SHORT.replace("title", "Title").replace("[[suspects]]", "[[SUSPECTS]]").replace("\n", "\r\n")
    (home / "typed.toml").write_bytes(typed.encode())
    assert play(home / "typed.toml")[0]["state"] == play(file())[0]["state"]


def test_a_prep_sheet_keeps_the_truth_among_the_secrets(file):
    public, secret = run("prep", "lacuna", "--scenario", file()).stdout.split("Secrets: for the GM only")
    hidden = ("sold the hour", "cannot swim", "It is Ferryman Cole", "Static 11, it strikes", "Its lie")
    assert [(each in public, each in secret) for each in hidden] == [(False, True)] * 5
    assert "ocking in a flat calm" in public


@pytest.mark.parametrize("seed", range(3))
def test_prep_writes_a_scenario_with_the_same_people_places_and_answer(home, seed):
    assert run("prep", "lacuna", "--seed", seed, "-o", home / "x.toml").exit_code == 0
    assert "{" not in (home / "x.toml").read_text(encoding="utf-8")

    def outline(*flags):
        [first] = replies("play", "lacuna", "--quick", "--gm", "human", *flags)
        state, truth = first["state"], first["state"]["truth"]
        return state["title"], state["suspects"], state["places"], truth["hostile"], truth["lair"]

    assert outline("--seed", 99, "--scenario", home / "x.toml") == outline("--seed", seed, "--case")


def test_a_scenario_that_prep_has_filled_in_has_the_same_evidence(file, home):
    run("prep", "lacuna", "--seed", 1, "--scenario", path := file(), "-o", home / "x.toml")
    before, after = (play(each, "--gm", "human", lines=["/gm"])[-1]["text"] for each in (path, home / "x.toml"))
    assert "Haunts:" in before
    assert after == before


def test_the_x_card_takes_out_a_scenarios_scene(file):
    text = SHORT + '[[scenes]]\nname = "the eels"\ntext = "Eels, everywhere."'
    session = begun(Opening("lacuna", Begin(team=(sheet(),), scenario=from_file(GAME, file(text))), 1))
    while session.view()["scene"]["number"] == 1:
        send(session, "/accept" if session.state.pending else "/way 1")
    assert session.view()["scene"]["name"] == "the eels"
    send(session, "/x")
    assert "eels" not in json.dumps([session.view(), story(session)]).lower()


@pytest.mark.parametrize("line", ["/ask is Ilse the Undertow?", "who is the Undertow?", "where is the Undertow?"])
def test_no_oracle_says_who_or_where_the_quarry_is(file, line):
    answer = play(file(f'quarry = "the Undertow"\n{SHORT}'), lines=[line])[-1]
    assert "The Undertow is the Hostile Personality. That is for you to work out" in " ".join(answer["text"].split())


def test_asking_a_suspect_whether_they_are_the_quarry_is_questioning_them(file):
    lines = ["/visit Ilse", "Ilse, are you the Undertow?"]
    assert play(file(f'quarry = "the Undertow"\n{SHORT}'), lines=lines)[-1]["proposal"].startswith("/question 2")


@pytest.mark.parametrize("asked", ["are you the Undertow?", "are you the Hostile Personality?", "did you do it?"])
def test_nobody_confesses_or_denies_it_in_free_talk(file, asked):
    lines = [f"/talk {name}: {asked}" for name in ("Ilse", "Ferryman Cole")]
    for answer in play(file(f'quarry = "the Undertow"\n{SHORT}'), lines=lines)[1:]:
        assert any(line in answer["narration"] for line in intents.replies().to["withheld"].told)
