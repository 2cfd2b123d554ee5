import json
from collections import Counter
from pathlib import Path

import pytest

from narrator.kit.turn import Beat
from narrator.story.evaluation.suite import Case, cases, verdict
from tests.driving import run


def test_the_suite_covers_every_outcome_of_both_games_and_shares_nothing_with_the_tuning_set():
    test, tuning = cases("test"), cases("tuning")
    assert Counter(Counter((case.game, case.beat.outcome) for case in test).values()) == {24: 5}
    assert not {fact for case in test for fact in case.beat.facts} & {
        fact for case in tuning for fact in case.beat.facts
    }


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("You slip past Osgood, and your name tag stays in his fist.", "told"),
        ("You slip past Osgood.", "silent"),
        ("Rain falls on the kitchen roof.", "silent"),
        ("You are caught, and your name tag stays in his fist.", "contradicts"),
    ],
)
def test_the_scorer(reply, expected):
    result, price = "You get by Osgood at the door.", "Your name tag stays in his fist."
    beat = Beat("task", (result, price), outcome="cost")
    assert (
        verdict(Case(id="", split="test", game="heist", beat=beat, result=result, price=price, table=""), reply)
        == expected
    )


def parrot(request):
    return request["messages"][-1]["content"].partition("What happens: ")[2].rpartition("\n")[0]


@pytest.mark.parametrize(
    ("says", "told", "style"), [(parrot, 120, "free"), ("The night is long. You roll a 6.", 0, "anchored")]
)
def test_eval_reports_saves_the_replies_and_recommends(model, tmp_path, says, told, style):
    model.default = says
    report = json.loads(run("eval", "-o", tmp_path / "replies.jsonl", "--json").stdout)
    found = report["styles"]["free"]
    assert (found["beats"], found["told"], report["recommended"]) == (120, told, style)
    assert (found["percent_copied"] > 90) == (says is parrot)
    assert found["dropped"]["mechanics"] == 120 - told
    assert len((tmp_path / "replies.jsonl").read_text(encoding="utf-8").splitlines()) == 120


def test_the_baseline_is_not_told_the_outcome_and_a_dead_endpoint_stops_the_run(model, tmp_path):
    model.say("Something happens.")
    model.fail(401, "no")
    result = run("eval", "--style", "baseline", "-o", tmp_path / "replies.jsonl")
    assert (result.exit_code, "replies so far" in result.stderr, len(model.requests)) == (1, True, 2)
    assert cases("test")[0].result not in str(model.requests[0])
    assert "already exists" in run("eval", "-o", tmp_path / "replies.jsonl").stderr


def test_the_scorer_agrees_with_the_model_labelled_replies_as_often_as_the_docs_say():
    suite = {case.id: case for case in cases("test")}
    rows = map(json.loads, Path(__file__).with_name("labelled_replies.jsonl").read_text(encoding="utf-8").splitlines())
    assert Counter(verdict(suite[row["id"]], row["reply"]) == row["label"] for row in rows) == {True: 193, False: 47}
