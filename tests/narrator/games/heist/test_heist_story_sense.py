"""Faults of sense that readers have found in logs, each checked over the games that a log's bots play."""

import re
from functools import cache
from itertools import pairwise

import pytest

from engine.chance import Chance
from engine.game import Options
from engine.heist import commands as c
from engine.heist import events as e
from engine.heist import keys
from engine.heist.decide import decide
from engine.heist.state import TIERS, Obstacle, State
from engine.heist.tables import WHERES
from narrator.base.text import fill
from narrator.games.heist import deeds
from narrator.games.heist.logs import LOGS
from narrator.games.heist.tables import tables
from narrator.kit.creation import Setup


class Game:
    def __init__(self, seed, alias=None):
        chance, bot = Chance(seed), list(LOGS.temperaments.values())[seed % 5]
        setup = Setup(Options(difficulty=("standard", "hard")[seed % 2]), crew=seed % 3 + 1)
        state, command, self.texts, self.turns = State(), LOGS.recruit(setup, chance), {}, []
        if alias:
            command = command.but(crew=(command.crew[0].but(alias=alias),))
        while not state.result:
            decision = decide(state, command, chance, tables())
            self.texts |= {text.key: text.words for text in decision.texts}
            self.turns.append((state, command, decision))
            state = decision.state
            command = bot(state, chance)
            if isinstance(command, c.Plan):
                command = command.but(words=deeds.hurdle_of(state, Obstacle(command.obstacle, "AS")).plan.words)
        self.seed, self.state = seed, state
        self.told = [key for picked, _, _ in self.each(e.WordsPicked) for key in (*picked.facts, *picked.coda)]
        self.route = [self.hurdle(found.obstacle) for found, _, _ in self.each(e.Found)]

    def each(self, kind):
        return [(one, before, turn.state) for before, _, turn in self.turns for one in turn.events if type(one) is kind]

    def hurdle(self, number):
        return deeds.hurdle_of(self.state, Obstacle(number, "AS"))

    def words(self, key):
        return fill(self.texts[key], self.words) if key in self.texts else None

    def surprises(self):
        jobs = (tables().job(self.state.story.kind), tables().anywhere)
        entries = {f"{job.name}/surprise/{each.id}": each for job in jobs for each in job.surprises}
        for event, _, after in self.each(e.SurprisePlayed):
            entry = entries[after.story.entries[keys.Surprise(event.number).stem]]
            yield entry, self.hurdle(after.task.obstacle.id)

    def __repr__(self):
        return f"<seed {self.seed}>"


@cache
def games():
    return [Game(seed) for seed in range(200)]


def hurdles():
    return [each for job in (*tables().jobs.values(), tables().anywhere) for each in (*job.obstacles, *job.goals)]


def test_an_aspect_that_makes_no_sense_is_rare_and_only_kept_for_an_interruption():
    tasks = [(state, move) for game in games() for state, move, _ in game.turns if isinstance(move, c.Attempt)]
    stretched = 0
    for state, move in tasks:
        [obstacle] = [each for each in state.table if each.id == move.obstacle]
        named = [state.crew[move.operative].aspects[each - 1] for each in move.aspects]
        for aspect in (each for each in named if each not in deeds.apt(state, move.operative, obstacle)):
            said, stretched = deeds.in_words(state, move, Chance(1)), stretched + 1
            deed, _, kept = said.partition("If anything interrupts, I am ready to ")
            assert [way for way in deeds.general_deeds(state, aspect) if way in kept]
            assert not [way for way in deeds.deeds(state, aspect, obstacle, first=False) if way in deed]
    assert 0 < stretched < len(tasks) / 50


def test_whoever_lays_a_plan_takes_its_task():
    planners = []
    for game in games():
        laid = {event.obstacle: before.acting for event, before, _ in game.each(e.Planned)}
        for began, _, after in game.each(e.TaskBegan):
            if after.task.obstacle.planned:
                assert began.operative == laid[began.obstacle], game
                planners.append(began.operative)
    assert set(planners) == {0, 1, 2}


def test_a_retry_is_told_in_other_deeds_and_often_uses_other_aspects():
    retries = changed = 0
    for game in games():
        tasks = [(state, move) for state, move, _ in game.turns if isinstance(move, c.Attempt)]
        for (before, failed), (state, move) in pairwise(tasks):
            if failed.obstacle != move.obstacle:
                continue
            said = deeds.in_words(before, failed.but(help=None), Chance(1))
            again = deeds.in_words(state, move.but(help=None), Chance(1), said)
            [obstacle] = [each for each in state.table if each.id == move.obstacle]
            for aspect in deeds.apt(state, move.operative, obstacle):
                forms = (deeds.deeds(state, aspect, obstacle, first=each) for each in (True, False))
                for deed in zip(*forms, strict=True):
                    assert not (any(each in said for each in deed) and any(each in again for each in deed)), game
            retries += 1
            changed += (failed.operative, failed.aspects) != (move.operative, move.aspects)
    assert changed > retries / 2 > 20


def test_a_consequence_claims_no_fuss_at_an_obstacle_that_may_have_been_passed_quietly():
    jobs = (*tables().jobs.values(), tables().anywhere)
    texts = [each.text for job in jobs for tier in TIERS for each in getattr(job.consequences, tier)]
    assert [each for each in texts if re.search(r"(?:fuss|trouble|commotion) \w+ \{scene\}", each)] == []
    beasts = [each.trace for each in hurdles() if each.nature == "animal"]
    assert [each for each in beasts if re.search(r"outburst|barking|honking|squeal|kicking", each)] == []


def test_a_trace_is_a_thing_and_not_a_report_of_one():
    traces = [each.trace for hurdle in hurdles() for each in (hurdle, *hurdle.costs)]
    assert [each for each in traces if re.search(r"\b(?:report|query|question|enquiry|rumour)\b", each)] == []


def test_no_deed_aims_at_a_quiet_that_the_alarm_may_have_ended():
    ways = [way for each in tables().crew.aspects for pool in (each.deeds, *each.against.values()) for way in pool]
    assert [way for way in ways if re.search(r"muffle|unheard|cover (?:my|the sound)|for help|any blip", way)] == []


def test_a_straight_story_does_not_stretch_an_aspect_beyond_its_approach():
    state, obstacle = next(
        (state, each)
        for game in games()
        for state in [game.turns[4][0]]
        for each in state.table
        if game.hurdle(each.id).nature == "person"
        and "fixer" in [aspect.approach for aspect in deeds.apt(state, 0, each)]
    )
    straight = state.but(story=state.story.but(plot=state.story.plot.but(straight=True)))
    assert "fixer" not in [aspect.approach for aspect in deeds.apt(straight, 0, obstacle)]


def test_a_task_with_no_aspect_to_tell_of_is_put_in_fresh_words_each_time():
    state, move = next((state, move) for state, move, _ in Game(0).turns if isinstance(move, c.Attempt))
    told = []
    for _ in range(6):
        told.append(deeds.in_words(state, move.but(aspects=(), help=None), Chance(1), " ".join(told)))
    assert len(set(told)) == 6


def test_a_deed_says_which_of_several_it_means():
    plural = r"\b(?:geese|fowl|\w+hounds|borzois|peacocks|doors|gates|beams|cameras|hoses|stacks|shelves|wires)$"
    things = [each for each in hurdles() if each.nature not in ("person", "crowd") and re.search(plural, each.name)]
    assert len(things) > 15
    assert [each.name for each in things if not each.called] == []
    [(state, move)] = [
        (state, move)
        for game in games()
        for state, move, _ in game.turns
        if isinstance(move, c.Attempt) and game.hurdle(move.obstacle).name == "the founder's geese"
    ][:1]
    said = deeds.in_words(state, move, Chance(1))
    assert "the gander" in said
    assert "the animal" not in said


@pytest.mark.parametrize(
    ("line", "name", "filled"),
    [
        ("Leave {x} to me.", "Bridie Stubbs, the farrier", "Leave Bridie Stubbs, the farrier, to me."),
        ("{X} will wait.", "MILDRED, who runs the building", "MILDRED, who runs the building, will wait."),
        ("Now for {x}. Go.", "Bridie Stubbs, the farrier", "Now for Bridie Stubbs, the farrier. Go."),
        ("As for {x}, I go.", "Bridie Stubbs, the farrier", "As for Bridie Stubbs, the farrier, I go."),
        ("Take {x} along.", "a rope, a hook and a lamp", "Take a rope, a hook and a lamp along."),
    ],
)
def test_a_name_with_a_description_gets_its_closing_comma(line, name, filled):
    assert fill(line, {"x": name}.get) == filled


def test_every_clue_belongs_somewhere_that_the_crew_has_been_and_none_serves_twice_at_once():
    made_up = 0
    for game in games():
        for event, _, after in game.each(e.ConsequenceCame):
            key = keys.Consequence(event.number)
            clues = re.findall(r"\{([\w.]+\.trace)\}", f"{game.texts[key.text]} {game.texts[key.step]}".lower())
            assert len({game.words(each) for each in clues}) == len(clues), game
            tried = {began.obstacle for began, _, _ in game.each(e.TaskBegan) if began.number <= after.task.number}
            for clue in (each for each in clues if each.startswith("consequence.")):
                assert int(re.search(r" near \{obstacle\.(\d+)\.name\}$", game.texts[clue])[1]) in tried, game
                made_up += 1
    assert made_up > 20


def test_a_surprise_is_never_told_twice_in_the_same_words():
    for game in games():
        told = [game.words(key) for key in game.told if keys.Surprise.of(key) and key.endswith(".success")]
        assert len(set(told)) == len(told), game


def test_a_try_that_a_surprise_sinks_changes_nothing_and_its_cost_is_not_heard_of_again():
    costs = 0
    for game in games():
        later = " ".join(game.texts[key].lower() for key in game.told)
        for _, _, turn in game.turns:
            task = turn.state.task
            if not (any(isinstance(each, e.TaskEnded) for each in turn.events) and task.surprise):
                continue
            assert keys.Obstacle(task.obstacle.id).changed not in [text.key for text in turn.texts], game
            if task.main_answer.cost:
                cost, costs = keys.Cost(task.main_answer.cost), costs + 1
                assert cost.echo not in game.told, game
                assert f"{{{cost.trace}}}" not in later, game
    assert costs > 20


def test_a_second_success_follows_only_a_change_that_was_told():
    second = [
        (game, after.task)
        for game in games()
        for _, _, after in game.each(e.TaskEnded)
        if game.texts[keys.Task(after.task.number).result] == game.hurdle(after.task.obstacle.id).second_success
    ]
    assert len(second) > 20
    assert [game for game, task in second if keys.Obstacle(task.obstacle.id).changed not in game.told] == []


def test_a_second_success_does_not_open_with_a_method():
    assert [each.second_success for each in hurdles() if each.second_success.startswith("You ")] == []


def test_nothing_large_comes_into_a_secluded_place_and_nothing_strays_too_far_in():
    met = [each for game in games() for each in game.surprises()]
    secluded = [surprise for surprise, at in met if at.secluded]
    assert len(secluded) > 50
    assert [each.id for each in secluded if not each.small and set(each.where) != set(WHERES)] == []
    assert [each.id for each, at in met if getattr(at, "depth", 5) > each.deepest] == []


@pytest.mark.parametrize(
    "name", ["any-lost-visitor", "any-sweethearts", "any-photographer", "any-tour", "any-hiccups", "any-squeak"]
)
def test_a_calm_surprise_does_not_come_after_the_alarm(name):
    [surprise] = [each for each in tables().anywhere.surprises if each.id == name]
    assert (surprise.can_come(None, alarmed=False), surprise.can_come(None, alarmed=True)) == (True, False)


def test_nobody_gets_in_twice_or_goes_back_to_the_approaches():
    outer = [(game, n) for game in games() for n, each in enumerate(game.route) if each.outer]
    assert sum(n > 0 for _, n in outer) > 10
    assert [game for game, n in outer if any(each.outer != "approach" for each in game.route[:n])] == []


def test_a_job_borrows_nothing_that_is_out_of_place_there():
    known = {each.id for each in (*tables().anywhere.obstacles, *tables().anywhere.surprises)}
    assert {each for job in tables().jobs.values() for each in job.out_of_place} <= known
    for game in games():
        met = {each.id for each in (*game.route, *(surprise for surprise, _ in game.surprises()))}
        assert not met & set(tables().job(game.state.story.kind).out_of_place), game


def test_an_arrest_is_accounted_for_before_the_crew_hears_any_news():
    arrested = [game for game in games() if game.each(e.JobEnded)[0][0].reason == "swat"]
    assert len(arrested) > 10
    for game in arrested:
        assert game.told[game.told.index("way_out.unused") - 1].startswith("line.after_arrest/"), game


def test_what_a_bot_plans_pays_off_by_name_in_any_job_that_is_won():
    for game in (each for each in games() if each.state.result == "won"):
        planned = [keys.Obstacle(event.obstacle).payoff for event, _, _ in game.each(e.Planned)]
        assert planned, game
        assert set(planned) <= set(game.told), game


def test_no_boundary_is_crossed_twice():
    crossed = [[each.crosses for each in game.route if each.crosses] for game in games()]
    assert sum(map(bool, crossed)) > 5
    assert [each for each in crossed if len(set(each)) < len(each)] == []


def test_no_shift_changes_calmly_once_the_alarm_has_gone():
    late = [
        key for game in games() for words, _, after in game.each(e.WordsPicked) if after.alarmed for key in words.coda
    ]
    assert [key for key in late if key.startswith("line.alarmed_reshuffle/")]
    assert [key for key in late if key.startswith("line.reshuffle/")] == []


def test_no_name_in_a_job_is_a_ready_made_alias():
    aliases = "|".join(each.alias for each in tables().crew.operatives)
    jobs = tables().jobs.values()
    names = [text for job in jobs for each in job.commissions for text in (each.target, each.client)]
    names += [each.opposition for job in jobs for each in job.places] + [each.name for each in hurdles()]
    assert [name for name in names if re.search(rf"\b(?:{aliases})\b", name)] == []


@pytest.mark.parametrize(("alias", "key"), [("Hobday", "obstacle.2.name"), ("Dolly", "client")])
def test_a_job_avoids_the_alias_of_a_player(alias, key):
    clashing = [game.seed for game in games() if alias in game.words(key)]
    assert clashing
    assert [seed for seed in clashing if alias in Game(seed, alias).words(key)] == []
