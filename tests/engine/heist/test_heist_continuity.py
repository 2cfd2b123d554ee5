"""What code can check of a story, over some hundreds of heists that bots play."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

from engine.chance import Chance
from engine.game import Options
from engine.heist import commands as c
from engine.heist import events as e
from engine.heist import keys
from engine.heist.bots import EDGE_HABITS, TEMPERAMENTS, with_edges
from engine.heist.decide import decide
from engine.heist.scenario import Scenario
from engine.heist.state import State
from narrator.base.text import fill
from narrator.games.heist.game import GAME
from narrator.games.heist.scenarios import completed
from narrator.games.heist.tables import straight, tables, tables_of
from narrator.kit.creation import Setup


class Heist:
    """One job. `told` has each key that a turn told, with its words as they then read and the state before it."""

    def __init__(self, seed, state, command):
        self.seed, self.texts, self.turns, self.told = seed, {}, [], []
        bot = with_edges(list(TEMPERAMENTS.values())[seed % 5], list(EDGE_HABITS)[seed % 4])
        chance = Chance(seed * 10 + state.job)
        while True:
            decision = decide(state, command, chance, tables())
            self.texts |= {text.key: text.words for text in decision.texts}
            self.turns.append((state, decision))
            for picked in (each for each in decision.events if isinstance(each, e.WordsPicked)):
                self.told += [(key, self.words(key), state) for key in (*picked.facts, *picked.coda)]
            self.state = state = decision.state
            if state.result:
                break
            command = bot(state, chance)
        self.order = [key for key, _, _ in self.told]
        self.tables = tables_of(state)
        self.jobs = (self.tables.job(state.story.kind), self.tables.anywhere)

    def words(self, key):
        return fill(self.texts[key], self.words) if key in self.texts else None

    def each(self, kind):
        return [(event, before, turn) for before, turn in self.turns for event in turn.events if type(event) is kind]

    def where(self, state):
        entry = state.story.entries[keys.Obstacle(state.task.obstacle.id).stem]
        return self.tables.hurdle(state.story.kind, entry).where

    def __repr__(self):
        return f"<seed {self.seed}, job {self.state.job}, {self.state.story.kind}>"


def opening(seed, scenario=None):
    setup = Setup(Options(difficulty=("standard", "hard")[seed % 2]), crew=seed % 3 + 1, scenario=scenario)
    return GAME.opening(setup, Chance(seed), None)


@cache
def campaigns():
    found = []
    for seed in range(12):
        jobs = [Heist(seed, State(), opening(seed).but(straight=seed % 6 == 5))]
        while len(jobs) < 6:
            jobs.append(Heist(seed, jobs[-1].state, c.NextJob()))
        found.append(jobs)
    return found


@cache
def heists():
    kits = [completed(Scenario("A Job", like=(name,))) for name in straight().kits]
    return [
        *(Heist(seed, State(), opening(seed)) for seed in range(200)),
        *(Heist(seed, State(), opening(seed, scenario)) for seed, scenario in enumerate(kits)),
        *(job for jobs in campaigns() for job in jobs),
    ]


def test_no_slot_is_left_unfilled():
    told = [(heist, key, words) for heist in heists() for key, words, _ in heist.told]
    assert len(told) > 10_000
    assert [each for each in told if each[2] is None or "{" in each[2]] == []


def test_no_obstacle_lies_in_two_places():
    for heist in heists():
        names = [heist.words(keys.Obstacle(found.obstacle).name) for found, _, _ in heist.each(e.Found)]
        assert len(set(names)) == len(names), heist


def gear_lost(heist):
    kinds = {
        cost.price: cost.kind
        for job in heist.jobs
        for entry in (*job.obstacles, *job.goals, *heist.tables.unwritten, *job.surprises)
        for cost in getattr(entry, "costs", None) or filter(None, [getattr(entry, "cost", None)])
    }
    prices = (heist.texts[keys.Cost(number + 1).price] for number in range(heist.state.costs))
    return [price for price in prices if kinds[price] == "gear"]


def test_no_gear_is_lost_twice_or_while_an_aspect_goes_on_using_it():
    assert sum(len(gear_lost(heist)) > 1 for heist in heists()) > 5
    for heist in heists():
        things = [price.lower().split()[-1].removesuffix("s") for price in gear_lost(heist)]
        aspects = " ".join(aspect.text for each in heist.state.crew for aspect in each.aspects).lower()
        assert len(set(things)) == len(things), heist
        assert not [thing for thing in things if re.search(rf"\b{re.escape(thing)}s?\b", aspects)], heist


def test_a_surprise_fits_the_place_and_the_alarm():
    seen = Counter()
    for heist in heists():
        entries = {f"{job.name}/surprise/{each.id}": each for job in heist.jobs for each in job.surprises}
        for event, before, turn in heist.each(e.SurprisePlayed):
            entry = entries[turn.state.story.entries[keys.Surprise(event.number).stem]]
            assert entry.when in ("any", "alarmed" if before.alarmed else "quiet"), (heist, entry.id)
            assert heist.where(turn.state) in (None, *entry.where), (heist, entry.id)
            seen[entry.when] += 1
    assert min(seen[when] for when in ("any", "quiet", "alarmed")) > 10


def test_nothing_calm_is_told_after_the_alarm():
    late = [(heist, key) for heist in heists() for key, _, before in heist.told if before.alarmed]
    assert len(late) > 500
    calm = re.compile(r"/quiet/|way_out\.quiet|adversary\.near_miss")
    assert [(heist, key) for heist, key in late if calm.search(key)] == []


def test_a_consequence_fits_the_place():
    came = [(heist, event, turn) for heist in heists() for event, _, turn in heist.each(e.ConsequenceCame)]
    assert len(came) > 300
    for heist, event, turn in came:
        name = heist.texts[keys.Consequence(event.number).name]
        entries = [each for job in heist.jobs for each in getattr(job.consequences, event.tier) if each.name == name]
        assert any(heist.where(turn.state) in (None, *each.where) for each in entries), (heist, name)


def test_what_the_opposition_finds_was_left_behind_earlier():
    found = Counter()
    for heist in heists():
        tried, costs = set(), 0
        for _, turn in heist.turns:
            tried |= {event.obstacle for event in turn.events if isinstance(event, e.TaskBegan)}
            costs = turn.state.costs
            for text in (each for each in turn.texts if keys.Consequence.of(each.key)):
                for kind, number in re.findall(r"\{(\w+)\.(\d+)\.trace\}", text.words.lower()):
                    found[kind] += 1
                    assert kind != "obstacle" or int(number) in tried, heist
                    assert kind != "cost" or int(number) <= costs, heist
    assert min(found["obstacle"], found["cost"]) > 50


def test_the_way_out_is_set_up_before_it_is_used():
    for heist in heists():
        [end] = [n for n, key in enumerate(heist.order) if re.fullmatch(r"way_out\.(quiet|alarmed|unused)", key)]
        assert heist.order.index("way_out.setup") < end, heist
        assert (heist.order[end] == "way_out.unused") == (heist.state.result != "won"), heist


def test_a_twist_is_told_in_order_and_some_jobs_have_none():
    stages, kinds = ["sign", "hint", "truth", "payoff"], Counter()
    for heist in heists():
        plot, job = heist.state.story.plot, heist.jobs[0]
        told = [key.removeprefix("twist.") for key in heist.order if key in [f"twist.{stage}" for stage in stages]]
        if plot.twist is None:
            assert told == [], heist
        elif not heist.state.story.scenario:
            assert told == (stages if heist.state.result == "won" else stages[: max(1, min(3, len(told)))]), heist
        kinds[plot.twist is not None and job.commissions[plot.commission].twists[plot.twist].kind] += 1
    assert kinds.pop(False) > 30
    assert len(kinds) >= 8


@pytest.mark.parametrize("number", range(12))
def test_a_campaign_remembers_and_builds_to_a_finale(number):
    jobs = campaigns()[number]
    arc = jobs[0].state.story.plot.arc
    assert 3 <= arc <= 5
    for last, job in pairwise(jobs[:arc]):
        first_turn = [(key, words) for key, words, before in job.told if before is job.turns[0][0]]
        said = " ".join(words for _, words in first_turn).lower()
        assert first_turn[0][0].startswith(f"line.recap_{'won' if last.state.result == 'won' else 'lost'}/")
        assert last.words(keys.CLIENT).lower() in said
        prices = [last.words(keys.Cost(n + 1).price) for n in range(last.state.costs)]
        owed = [*prices, last.words(keys.way_out("name")), *["the groundwork"] * bool(last.state.story.scenario)]
        assert any(each.lower() in said for each in owed), job
    ends = [any(key.startswith("line.finale_") for key in job.order) for job in jobs[:arc]]
    assert ends == [False] * (arc - 1) + [True]
    finale = jobs[arc - 1]
    if not finale.state.story.scenario:
        assert finale.words(keys.OPPOSITION) in [job.words(keys.OPPOSITION) for job in jobs[: arc - 1]]
        assert "adversary.rematch" in finale.order
    assert not any(key.startswith("line.recap_") for key in jobs[arc].order)
