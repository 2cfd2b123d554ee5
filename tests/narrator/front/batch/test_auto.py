import json
import re
import subprocess
import time

import pytest

from benchmarks.variety import variety
from narrator.export.formats import SUFFIXES
from narrator.front.batch.bot import played
from narrator.front.batch.folder import Folder
from narrator.front.batch.plan import Run, deals
from narrator.games.catalogue import GAMES, TITLES
from narrator.games.heist.deeds import deeds, general_deeds
from narrator.kit.logs import phrases, title
from tests.driving import NARRATOR, run

each_game = pytest.mark.parametrize("game", TITLES)


def auto(out, *args, game="heist"):
    result = run("auto", game, "--out", out, "--json", *args)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def logs(out):
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(out.glob("[0-9]*"))}


def games(count, **options):
    plan = Run(**{"game": "heist", "seed": 1, "count": count} | options)
    return [played(plan, deal) for deal in deals(plan, plan.numbers)]


@each_game
def test_a_run_writes_stories_an_index_and_its_options(game, tmp_path):
    summary = auto(tmp_path, "--count", 3, "--seed", 1, game=game)
    assert summary["written"] == summary["won"] + summary["lost"] + summary["abandoned"] == 3
    assert [name[:5] for name in logs(tmp_path)] == ["0001-", "0002-", "0003-"]
    for name, text in logs(tmp_path).items():
        headings = re.findall("^## (.*)", text, re.MULTILINE)
        assert headings[:2] + headings[-2:] == ["Cast", "The briefing", "The payoff", "Epilogue"]
        assert len(headings) == len(set(headings))
        assert "{" not in text
        assert f'href="{name}"' in (tmp_path / "index.html").read_text(encoding="utf-8")
    assert json.loads((tmp_path / "run.json").read_text())["seed"] == 1


@each_game
@pytest.mark.parametrize("campaign", [(), ("--campaign",)], ids=["apart", "campaign"])
def test_a_game_depends_only_on_the_seed_and_its_number(game, campaign, tmp_path):
    auto(tmp_path / "whole", "--count", 4, "--seed", 5, *campaign, game=game)
    auto(tmp_path / "part", "--start", 3, "--count", 2, "--seed", 5, *campaign, game=game)
    assert list(logs(tmp_path / "part").items()) == list(logs(tmp_path / "whole").items())[2:]


def test_a_killed_run_is_finished_by_the_next_with_the_same_logs(tmp_path):
    command = [*NARRATOR, "auto", "heist", "--out", tmp_path / "killed", "--count", "14", "--parallel", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while len(list(tmp_path.glob("killed/0*"))) < 3 and process.poll() is None:
            time.sleep(0.01)
        process.kill()
        # The workers share this pipe, so it closes only when they have gone too.
        process.communicate(timeout=30)
    summary = auto(tmp_path / "killed")
    assert summary["already_there"] >= 3
    auto(tmp_path / "calm", "--count", 14, "--seed", summary["seed"], "--parallel", 1)
    assert logs(tmp_path / "killed") == logs(tmp_path / "calm")


def test_a_rerun_takes_its_options_from_the_folder_and_writes_only_what_is_missing(tmp_path):
    auto(tmp_path, "--count", 3, "--format", "txt", "--crew", 2, "--difficulty", "hard", "--lines", "dogs")
    before = logs(tmp_path)
    first, second, _ = before
    (tmp_path / first).write_text("edited by hand")
    (tmp_path / second).unlink()
    assert auto(tmp_path)["written"] == 1
    assert logs(tmp_path) == before | {first: "edited by hand"}
    assert auto(tmp_path, "--count", 4)["written"] == 1


def test_logs_from_another_machine_join_the_index(tmp_path):
    auto(tmp_path / "a", "--count", 1, "--seed", 1)
    auto(tmp_path / "b", "--count", 1, "--seed", 1, "--start", 2)
    [name] = logs(tmp_path / "b")
    (tmp_path / "b" / name).rename(tmp_path / "a" / name)
    assert auto(tmp_path / "a", "--count", 2)["written"] == 0
    assert name in (tmp_path / "a" / "index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("heist", "--seed", 2), "seed is 1, not 2"),
        (("lacuna",), "game is heist, not lacuna"),
        (("heist", "--format", "html"), "format is md, not html"),
        (("heist", "--campaign"), "campaign is off, not on"),
    ],
)
def test_a_folder_holds_one_run(tmp_path, args, cause):
    auto(tmp_path, "--count", 1, "--seed", 1)
    before = logs(tmp_path)
    assert cause in run("auto", *args, "--out", tmp_path, "--count", 2).stderr
    assert logs(tmp_path) == before


@pytest.mark.parametrize("name", ["index.html", "0001-mine.md", "run.json"])
def test_files_that_no_run_wrote_are_left_alone(tmp_path, name):
    (tmp_path / name).write_text("mine")
    assert "another --out" in run("auto", "heist", "--out", tmp_path).stderr
    assert (tmp_path / name).read_text() == "mine"


def test_a_second_run_in_one_folder_is_turned_away(tmp_path):
    with Folder(tmp_path).held():
        assert "Another run" in run("auto", "heist", "--out", tmp_path).stderr


@pytest.mark.parametrize("args", [("--count", 0), ("--count", 10**9), ("--parallel", 999), ("--premise", "x" * 301)])
def test_flags_have_limits(tmp_path, args):
    assert run("auto", "heist", "--out", tmp_path / "out", *args).exit_code == 2
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("form", SUFFIXES)
def test_every_format(tmp_path, form):
    auto(tmp_path / "out", "--count", 1, "--seed", 1, "--format", form)
    [(name, text)] = logs(tmp_path / "out").items()
    assert name.endswith(SUFFIXES[form])
    [session] = games(1)
    assert session.head.words["opposition"].split()[-1] in text


def test_a_json_log_imports_as_the_same_story(tmp_path):
    for form in ("md", "json"):
        auto(tmp_path / form, "--count", 1, "--seed", 1, "--format", form)
    [path] = (tmp_path / "json").glob("0*")
    assert run("import", path).exit_code == 0
    assert [run("export", path.stem).stdout] == list(logs(tmp_path / "md").values())


@pytest.mark.parametrize(
    ("premise", "kit", "target"),
    [
        ("steal back a racehorse", "animal", "the racehorse"),
        ("Rescue my aunt's portrait from the gallery", "museum", "your aunt's portrait"),
        ("rob a bank", "bank", None),
    ],
)
def test_a_premise_becomes_the_scenario_of_the_run(tmp_path, premise, kit, target):
    auto(tmp_path, "--count", 1, "--premise", premise)
    scenario = json.loads((tmp_path / "run.json").read_text(encoding="utf-8"))["scenario"]
    assert (kit in scenario["like"], scenario.get("target")) == (True, target)
    assert all(premise[1:] in text for text in logs(tmp_path).values())


def test_a_premise_near_nothing_is_still_played(tmp_path):
    assert auto(tmp_path, "--count", 3, "--premise", "xyzzy 泥棒")["written"] == 3
    assert all("yzzy 泥棒" in text and "{" not in text for text in logs(tmp_path).values())


@each_game
def test_the_premise_is_told_and_one_line_says_what_became_of_it(game, tmp_path):
    result = run("auto", game, "--out", tmp_path, "--count", 1, "--premise", "find the {place} choir", "--story-only")
    [text] = logs(tmp_path).values()
    assert result.stderr.count("From your premise") == text.count("The premise: ") == 1
    assert "ind the {place} choir" in text.partition("## The briefing")[2]


def test_a_campaign_keeps_its_crew_and_what_they_learn():
    sessions = games(4, campaign=True, crew=2)
    starts = [next(session.timeline.turns()).state.crew for session in sessions]
    for ended, started in zip(sessions, starts[1:], strict=False):
        assert [(each.alias, each.aspects) for each in started] == [(e.alias, e.aspects) for e in ended.state.crew]
    assert sum(len(each.aspects) for each in starts[-1]) > sum(len(each.aspects) for each in starts[0])
    assert len({session.head.words["title"] for session in sessions}) == 4


def test_every_task_is_declared_with_each_aspect_that_it_uses():
    turns = [turn for session in games(5) for turn in session.timeline.turns()]
    tasks = [turn for turn in turns if any(event.type == "task_began" for event in turn.events)]
    assert len(tasks) > 25
    for turn in tasks:
        state, task = turn.state, turn.state.task
        for aspect in (state.operative.aspects[each - 1] for each in task.aspects if not task.flashback):
            said = turn.words[f"task.{task.number}.intent"]
            ways = [way for first in (True, False) for way in deeds(state, aspect, task.obstacle, first=first)]
            assert any(words in said for words in (aspect.text, *ways, *general_deeds(state, aspect))), said


@each_game
@pytest.mark.parametrize("options", [{"crew": 6, "difficulty": "hard"}, {"crew": 1, "rules": "written"}], ids=str)
def test_every_temperament_finishes_within_the_rules(game, options):
    for session in games(len(GAMES[game]().features().logs.temperaments), game=game, **options):
        session.game.rules.audit(session.state)
        assert session.game.rules.result(session.state)


@each_game
def test_no_title_repeats_in_100_games_even_with_the_same_names(game):
    names = {slot: slot for line in phrases(game)["titles"] for slot in re.findall(r"{(\w+)}", line)}
    assert len({title(game, 7, number, names, straight=False) for number in range(51, 151)}) == 100


@each_game
def test_logs_share_few_sentences(game):
    found = variety(game, 15)
    assert 0 < found.shared_sentences <= 0.1
    assert found.repeated_within < 0.01
    assert (found.repeated_titles, found.commonest_consequences <= 2) == (0, True)
