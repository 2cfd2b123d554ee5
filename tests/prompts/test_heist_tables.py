"""The shipped tables hold what docs/tables.md says that they do."""

import re
from collections import Counter

import pytest

from engine.heist.state import SUIT_OF, TIERS, TOPICS
from narrator.base.content import table_names
from narrator.base.sentences import split
from narrator.games.heist.tables import tables

KINDS = table_names("heist", "jobs")
NOT_PROSE = ("id", "approach", "topic", "when", "kind", "tags", "name", "price", "title", "target", "client")


def prose(value, field=""):
    if isinstance(value, dict):
        return [text for name, inner in value.items() if name not in NOT_PROSE for text in prose(inner, name)]
    if isinstance(value, tuple | list):
        return [text for inner in value for text in prose(inner, field)]
    return [value] if value and field != "opposition" else []


def all_prose():
    return prose(
        [
            tables().lines,
            *(each.fields() for each in (*tables().jobs.values(), tables().anywhere, *tables().unwritten)),
        ]
    )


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


def test_no_sentence_stands_twice():
    sentences = Counter(sentence for text in all_prose() for sentence in split(text))
    assert [sentence for sentence, count in sentences.items() if count > 1] == []


def test_every_slot_is_one_that_gets_filled():
    slots = {slot.lower() for text in all_prose() for slot in re.findall(r"\{(.*?)\}", text)}
    assert slots <= {"place", "opposition", "target", "client", "alias", "obstacle"}


def test_ready_made_aspects_are_stock_aspects():
    stock = {(aspect.approach, aspect.text) for aspect in tables().crew.aspects}
    for operative in tables().crew.operatives:
        assert {(approach, text) for approach in SUIT_OF for text in getattr(operative, approach)} <= stock
