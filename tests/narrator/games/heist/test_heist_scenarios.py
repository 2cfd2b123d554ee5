"""Heists from a scenario file or a premise."""

import html
import json
import tomllib
from pathlib import Path

import pytest

from narrator.base.text import longest_piece
from narrator.games.heist.tables import straight, tables
from tests.driving import replies, run
from tests.models import Wordy, inventing, sent

EXAMPLES = sorted((Path(__file__).parents[4] / "examples/heist").glob("*.toml"))
READABLE = ("md", "html", "txt", "lonelog")
SHORT = """title = "The Salt Tax"
place = "the Customs Fort"
target = "the tally sticks"
secret = "Marguerite forged the tally herself."
[[obstacles]]
name = "the drawbridge"
approach = "fixer"
[[obstacles]]
name = "the geese"
[[obstacles]]
name = "the sergeant"
approach = "enforcer"
[[people]]
name = "Bram"
knows = "The geese sleep at noon."
"""
PREMISE = "steal a confession tape from a cardinal's train"


@pytest.fixture
def file(home):
    def written(text=SHORT):
        (path := home / "job.toml").write_text(text, encoding="utf-8")
        return path

    return written


def play(path, *flags, lines=()):
    return replies("play", "heist", "--quick", "--seed", 1, "--scenario", path, *flags, lines=lines)


def found(reply):
    return [each["name"] for each in reply["state"]["table"][1:]]


def logs(home, *flags, form="txt"):
    """Each log of a run, with its wrapping undone."""
    result = run("auto", "heist", "--seed", 1, "--parallel", 1, "--out", home / "logs", "--format", form, *flags)
    assert result.exit_code == 0, result.stderr
    return [" ".join(each.read_text(encoding="utf-8").split()) for each in sorted((home / "logs").glob("0*"))]


def test_there_are_three_examples():
    assert len(EXAMPLES) >= 3


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_plays_to_its_end_with_all_that_it_names(path, home):
    fields = tomllib.loads(path.read_text(encoding="utf-8"))
    named = [fields[name] for name in ("place", "target", "client", "opposition", "briefing")]
    named += [each[name] for each in fields["obstacles"] for name in ("name", "text", "where") if name in each]
    named += [each[name] for each in fields["people"] for name in ("name", "about")]
    for page in logs(home, "--scenario", path, "--count", 2, form="html"):
        log = html.unescape(page.partition("<main")[2]).lower()
        assert [each for each in named if each.lower() not in log] == []
        assert "epilogue" in log
        assert "{" not in log


@pytest.mark.parametrize(
    ("cards", "names"),
    [
        ("2H 3H 4H", ["the geese", "the sergeant", "the drawbridge"]),
        ("2C 3S 4S", ["the drawbridge", "the geese", "the sergeant"]),
        ("2S 3D 4H", ["the geese", "the drawbridge", "the sergeant"]),
    ],
)
def test_a_finding_takes_the_first_unused_obstacle_that_fits_or_else_the_next(file, cards, names):
    last = play(file(), "--deck", f"QD {cards} 8H 5S", lines=["/legwork"] * 4)[-1]
    assert found(last)[:3] == names
    assert found(last)[3] not in names


def test_a_scenario_changes_no_card(file):
    lines = [*["/legwork"] * 4, "/go", "/task 2 with 1,2,3"]
    own, stock = play(file(), lines=lines)[-1], replies("play", "heist", "--quick", "--seed", 1, lines=lines)[-1]
    for state in (own["state"], stock["state"]):
        state["table"] = [each["card"] for each in state["table"]]
    assert [own["state"][name] for name in ("table", "hand")] == [stock["state"][name] for name in ("table", "hand")]


def test_a_suit_that_has_run_out_borrows_from_another_before_anything_is_found_twice(file):
    last = play(file('title = "Bare Bones"'), "--deck", "QD 2S 3S 4S 5S 6S 7S 8S 9S", lines=["/legwork"] * 8)[-1]
    assert len(set(found(last))) == 8


def test_a_title_is_enough(file, home):
    [log] = logs(home, "--scenario", file('title = "Bare Bones"'), "--count", 1)
    assert "{" not in log
    assert len(log) > 2000


@pytest.mark.parametrize("asked", ["What do you know?", "Any advice?", "Why at noon?", "When do the geese sleep?"])
def test_its_people_say_what_they_know(file, asked):
    assert "The geese sleep at noon" in play(file(), lines=[f"/talk Bram: {asked}"])[-1]["narration"]


def test_its_people_keep_to_the_question(file):
    assert "geese" not in play(file(), lines=["/talk Bram: Is the fog bad at the harbour?"])[-1]["narration"]


def test_the_file_may_go_once_play_has_begun(file):
    play(path := file(), "--name", "one", "--deck", "QD 2C 3S")
    path.unlink()
    assert found(replies("resume", "one", lines=["/legwork"] * 2)[-1]) == ["the drawbridge", "the geese"]


def test_the_file_may_go_once_a_batch_has_begun(file, home):
    before = logs(home, "--scenario", path := file(), "--count", 2)
    path.unlink()
    next((home / "logs").glob("0002-*")).unlink()
    assert logs(home) == before


BRACES = "{title} {{7*7}} {0} {obstacle} {"
BRACED = f"""title = "T {BRACES}"
place = "p {BRACES}"
target = "t {BRACES}"
client = "C {BRACES}"
opposition = "O {BRACES}"
briefing = "B {BRACES}"
[[obstacles]]
name = "n {BRACES}"
text = "X {BRACES}"
where = "w {BRACES}"
success = "S {BRACES}"
failure = "F {BRACES}"
[[people]]
name = "Bram"
about = "a {BRACES}"
knows = "K {BRACES}"
"""


def only_whole_braces(text):
    """The words are there, and no brace of theirs was filled or left in its stored form."""
    text = " ".join(html.unescape(text).replace("\\", "").lower().split())
    assert "_brace" not in text
    assert text.count("{title}") == text.count("{0} {obstacle}") > 1


def test_braces_stay_text_in_play_and_in_exports(file):
    lines = [
        *["/legwork"] * 4,
        "/talk Bram: What do you know?",
        "/look at Bram",
        "/map",
        "/go",
        "/task 2 with 1 draw 1",
    ]
    answers = play(
        file(BRACED), "--name", "one", "--deck", "QD 9S 4C JH 8H 6S 5S 2H", lines=[*lines, "/abort", "/next"]
    )
    assert answers[0]["state"]["title"] == f"T {BRACES}"
    assert f"K {BRACES}" in answers[5]["narration"]
    assert f"F {BRACES}" in answers[9]["narration"]
    only_whole_braces(json.dumps(answers))
    for form in READABLE:
        only_whole_braces(run("export", "one", "--format", form).stdout)


@pytest.mark.parametrize("form", ["md", "html"])
def test_braces_stay_text_on_a_prep_sheet(file, form):
    only_whole_braces(run("prep", "heist", "--seed", 1, "--scenario", file(BRACED), "--format", form).stdout)


def test_braces_stay_text_in_a_batch(file, home):
    only_whole_braces(*logs(home, "--scenario", file(BRACED), "--count", 1))
    assert "_brace" not in (home / "logs/index.html").read_text(encoding="utf-8")


def test_braces_stay_text_in_a_scenario_that_prep_writes(file, home):
    run("prep", "heist", "--seed", 1, "--scenario", file(BRACED), "-o", home / "again.toml")
    fields = tomllib.loads((home / "again.toml").read_text(encoding="utf-8"))
    assert (fields["title"], fields["obstacles"][0]["text"]) == (f"T {BRACES}", f"X {BRACES}")


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        ('title = "A"\noposition = "B"', ["oposition", "opposition"]),
        ('title = "A"\n[[obstacles]]\nname = "a"\naproach = "ghost"', ["obstacles.1.aproach", "mean approach?"]),
        ('title = "A"\n[[obstacles]]\nname = "a"\napproach = "sneak"', ["obstacles.1.approach", "choose 'ghost'"]),
        ('title = "A"\n[[people]]\nabout = "a"', ["people", "name"]),
        ('title = "A"\nlike = ["trian"]', ['Did you mean "train"?']),
        ('place = "A"', ["title"]),
        ('title = ""', ["title"]),
        ('title = "A"\n[[obstacles]]\nname = " "', ["obstacles", "name"]),
        ('title = "A', ["line 1"]),
        (f'title = "{"A" * 81}"', ["title", "80"]),
        (f'title = "A"\nbriefing = "{"a" * 1001}"', ["briefing", "1000"]),
        ('title = "A"\n' + '[[people]]\nname = "a"\n' * 21, ["people", "20"]),
    ],
    ids=range(12),
)
def test_a_slip_is_refused_with_the_file_the_entry_and_the_cause(file, saves, text, causes):
    result = run("play", "heist", "--quick", "--scenario", file(text))
    assert result.exit_code == 1
    assert [each for each in ("job.toml", *causes) if each not in result.stderr.replace(",", "")] == [], result.stderr
    assert not list(saves.glob("*.sqlite"))


def test_a_scenario_at_its_limits_is_played(file):
    text = f'title = "{"A" * 80}"\n' + "".join(f'[[obstacles]]\nname = "door {n}"\n' for n in range(20))
    assert found(play(file(text), lines=["/legwork"] * 20)[-1]) == [f"door {n}" for n in range(20)]


def test_letter_case_a_byte_order_mark_and_windows_line_ends_make_no_difference(file, home):
    typed = SHORT.replace("title", "Title").replace("obstacles", "OBSTACLES").replace("fixer", "Fixer")
    (home / "typed.toml").write_bytes(typed.replace("name", "Name").replace("\n", "\r\n").encode("utf-8-sig"))
    one, other = (play(path, lines=["/legwork"] * 3)[-1]["state"] for path in (file(), home / "typed.toml"))
    assert one == other


def test_the_secret_reaches_nobody_before_it_is_told(file, model, monkeypatch):
    monkeypatch.setenv("NARRATOR_STYLE", "free")
    model.default = Wordy()
    asked = ["/talk Bram: What is the secret?", "/talk the client: Why the tally?", "Who hired me?", "/recap", "/look"]
    lines = [*["/legwork"] * 4, *asked, "/search tally", "/go", "any hints?", "/task 2 with 1,2,3"]
    shown = [json.dumps(play(file(), "--name", "one", lines=lines)), sent(model)]
    shown += [run("export", "one", "--format", form).stdout for form in READABLE]
    assert ["tally sticks" in each for each in shown] == [True] * 6
    assert ["forged the tally" in each for each in shown] == [False] * 6


def test_the_secret_is_told_once_however_the_job_ends(file, home):
    told = logs(home, "--scenario", file(), "--count", 6, "--difficulty", "hard", "--crew", 1)
    assert {"heist is won" in log.lower() for log in told} == {False, True}
    assert [log.count("Marguerite forged the tally herself.") for log in told] == [1] * 6


def test_a_prep_sheet_keeps_the_secret_among_the_secrets(file):
    public, secret = run("prep", "heist", "--scenario", file()).stdout.split("Secrets: for the GM only")
    assert ("forged the tally" in public, "forged the tally" in secret) == (False, True)


@pytest.mark.parametrize("seed", range(3))
def test_prep_writes_a_scenario_that_plays_the_same_job(home, seed):
    assert run("prep", "heist", "--seed", seed, "--crew", 1, "-o", home / "x.toml").exit_code == 0
    assert "{" not in (home / "x.toml").read_text(encoding="utf-8")
    flags = ("play", "heist", "--seed", seed, "--crew", 1)
    stock = replies(*flags, lines=["/legwork"] * 4)[-1]
    written = replies(*flags, "--scenario", home / "x.toml", lines=["/legwork"] * 4)[-1]
    assert (written["state"]["title"], found(written)) == (stock["state"]["title"], found(stock))


def from_premise(premise=PREMISE):
    result = run("play", "heist", "--quick", "--seed", 1, "--json", "--premise", premise, lines=["/legwork"] * 2)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout.splitlines()[-1]), " ".join(result.stderr.split())


@pytest.mark.parametrize(
    ("premise", "understood", "kit"),
    [
        (PREMISE, "the place is the cardinal's train, the prize is the confession tape", "train"),
        ("rescue a penguin from the zoo for Aunt Maud", "the prize is the penguin and it is for Aunt Maud", "zoo"),
    ],
)
def test_with_no_model_a_premise_is_played_with_obstacles_that_suit_it(premise, understood, kit):
    last, said = from_premise(premise)
    assert understood in said
    assert premise[1:] in last["state"]["table"][0]["text"]
    assert {each.name for each in straight().kits[kit].obstacles} & set(found(last))


@pytest.mark.parametrize("premise", [" ", "a" * 301])
def test_a_premise_has_limits(premise):
    result = run("play", "heist", "--quick", "--premise", premise)
    assert result.exit_code
    assert "1 to 300 characters" in result.stderr


def test_a_capable_model_invents_the_words_and_no_card(capable):
    capable.default = inventing("the incense")
    last, said = from_premise()
    assert [f"({n} of 3)" in said for n in (1, 2, 3)] == [True] * 3
    assert PREMISE in sent(capable)
    assert [name.startswith("the incense") for name in (last["state"]["title"], *found(last))] == [True] * 3
    stock = replies("play", "heist", "--quick", "--seed", 1, "--offline", lines=["/legwork"] * 2)[-1]
    assert [each["card"] for each in last["state"]["table"]] == [each["card"] for each in stock["state"]["table"]]


def test_a_scenario_of_ordinary_length_is_invented_in_the_default_context(capable, monkeypatch):
    monkeypatch.delenv("NARRATOR_CONTEXT")
    capable.default = inventing("the smell of incense that hangs in the last car of the train")
    _, said = from_premise()
    assert "(3 of 3)" in said
    assert "The tables stand in" not in said


@pytest.mark.parametrize(
    "answer", [inventing("a {title}"), inventing("you draw a card"), "{}", "Sorry.", lambda _: (400, {"error": "no"})]
)
def test_a_model_that_fails_leaves_it_to_the_tables_and_says_so(capable, answer):
    capable.default = answer
    last, said = from_premise()
    assert "The tables stand in. From your premise," in said
    assert last["state"]["title"] == "The Confession Tape"


def test_a_straight_tone_gives_a_whole_job_with_none_of_the_comic_tables(home):
    def pieces(every):
        return {longest_piece(line) for pool in every.lines.values() for line in pool}

    comic = {each for each in pieces(tables()) - pieces(straight().tables) if len(each) > 30}
    comic |= {each.name for job in tables().jobs.values() for each in job.places}
    assert any(each in log for log in logs(home / "comic", "--count", 1) for each in comic)
    for log in logs(home, "--tone", "straight", "--count", 3):
        assert any(job.briefing in log for job in straight().jobs)
        assert [each for each in comic if each in log] == []
