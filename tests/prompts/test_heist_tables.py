"""The shipped tables hold what docs/tables.md says that they do."""

import re
from collections import Counter

import pytest

from engine.heist.state import SUIT_OF, TIERS, TOPICS
from narrator.base.content import table_names
from narrator.base.sentences import split
from narrator.games.heist.tables import straight, tables

KINDS = table_names("heist", "jobs")
NOT_PROSE = {
    *(
        "id",
        "approach",
        "topic",
        "when",
        "kind",
        "tags",
        "suits",
        "name",
        "price",
        "title",
        "target",
        "client",
        "opposition",
    ),
    *(
        "where",
        "outer",
        "out_of_place",
        "crosses",
        "called",
        "lies",
        "nature",
        "unfit",
        "spot",
        "ask",
        "prop",
        "trace",
        "sort",
        "era",
        "like",
        "aspects",
        "needs",
        "place",
    ),
}

# An entry tells only one of these, so they may share a sentence.
ONE_IS_TOLD = {"success", "second_success", "payoff", "regret", "finale_won", "finale_lost"}
# The fields in which each further slot is filled.
RECAP = "recap_.*|old_price|old_debt|old_client|finale"
FILLED_IN = {
    "alias": "legwork_.*|steps_up|attempt_.*|again|nearly|train_.*|splurge|groundwork|goes_ahead",
    "obstacle": ".*success|.*failure|changed|blocked|setback|beaten|plan_laid|groundwork|goes_ahead",
    **dict.fromkeys(("trace", "scene"), "text|steps"),
    **dict.fromkeys(("one", "other"), "setup|helped|won|lost|say"),
    **dict.fromkeys(("old_place", "old_target", "old_opposition"), RECAP),
    "old_client": f"{RECAP}|old_client_after",
    "price": "old_price|wasted.*",
    "way_out": "old_debt",
    "helper": "lends",
    "words": "plan_pays",
    "person": "meeting",
}


def prose(value, field=""):
    """Each text, with the field that holds it."""
    if isinstance(value, dict):
        return [each for name, inner in value.items() if name not in NOT_PROSE for each in prose(inner, name)]
    if isinstance(value, tuple | list):
        return [each for inner in value for each in prose(inner, field)]
    return [(field, value)] if value and isinstance(value, str) else []


def shared(every):
    return [every.lines, *(each.fields() for each in (every.anywhere, *every.unwritten, *every.crew.ties))]


def usual():
    return [*shared(tables()), *(job.fields() for job in tables().jobs.values())]


def plain():
    return [
        *shared(straight().tables),
        *(each.fields() for each in (*straight().kits.values(), *straight().jobs, straight().universal)),
    ]


def sentences(value):
    if isinstance(value, dict):
        rivals = prose([{name: each.get(name) for name in ONE_IS_TOLD} for each in (value, *value.get("twists", ()))])
        rest = {name: inner for name, inner in value.items() if name not in (*NOT_PROSE, *ONE_IS_TOLD, "twists")}
        twists = [{name: each[name] for name in each.keys() - ONE_IS_TOLD} for each in value.get("twists", ())]
        return [*{each for _, text in rivals for each in split(text)}, *sentences([*rest.values(), *twists])]
    if isinstance(value, tuple | list):
        return [each for inner in value for each in sentences(inner)]
    return split(value) if isinstance(value, str) else []


def test_there_are_ten_kinds_of_job():
    assert len(tables().jobs) == len(KINDS) >= 10


@pytest.mark.parametrize("kind", KINDS)
def test_a_job_is_complete(kind):
    job = tables().jobs[kind]
    for approach in SUIT_OF:
        obstacles = [entry for entry in job.obstacles if entry.approach == approach]
        assert len(obstacles) >= 6
        assert {entry.topic for entry in obstacles} == set(TOPICS)
        assert sum(entry.approach == approach for entry in job.surprises) >= 3
    assert {goal.approach for goal in job.goals} == set(SUIT_OF)
    assert all(len(getattr(job.consequences, tier)) >= 3 for tier in TIERS)
    for hurdle in (*job.obstacles, *job.goals):
        assert (len(hurdle.success), len(hurdle.failure), len({cost.kind for cost in hurdle.costs})) == (2, 2, 3)
        assert len(hurdle.name) <= 40
    for entries in (job.obstacles, job.surprises):
        assert len({entry.id for entry in entries}) == len(entries)


def test_the_obstacles_of_a_suit_cannot_run_out():
    for job in tables().jobs.values():
        suited = Counter(entry.approach for entry in (*job.obstacles, *tables().anywhere.obstacles))
        assert min(suited[approach] for approach in SUIT_OF) >= 13
        assert suited["joker"] >= 2


def test_every_kit_is_loaded_and_names_no_obstacle_twice():
    assert list(straight().kits) == table_names("heist", "kits")
    for name, kit in straight().kits.items():
        names = [each.name for each in (*kit.obstacles, *straight().tables.anywhere.obstacles, kit.guard) if each]
        assert len(set(names)) == len(names), name


@pytest.mark.parametrize("voice", [usual, plain])
def test_no_sentence_stands_twice(voice):
    assert [sentence for sentence, count in Counter(sentences(voice())).items() if count > 1] == []


@pytest.mark.parametrize("voice", [usual, plain])
def test_every_slot_is_one_that_gets_filled(voice):
    slots = {(field, slot.lower()) for field, text in prose(voice()) for slot in re.findall(r"\{(.*?)\}", text)}
    slots = {(field, slot) for field, slot in slots if slot not in ("place", "opposition", "target", "client")}
    assert slots
    assert [(field, slot) for field, slot in slots if not re.fullmatch(FILLED_IN.get(slot, ""), field)] == []


def test_ready_made_aspects_are_stock_aspects():
    stock = {(aspect.approach, aspect.text) for aspect in tables().crew.aspects}
    for operative in tables().crew.operatives:
        assert {(approach, text) for approach in SUIT_OF for text in getattr(operative, approach)} <= stock
