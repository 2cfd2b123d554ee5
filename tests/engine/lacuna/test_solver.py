"""The solver against plain enumeration, and the fairness of every case (L16)."""

from itertools import combinations

import pytest

from engine.chance import Chance
from engine.lacuna import case
from engine.lacuna.solver import Field, next_step, solve
from engine.lacuna.state import Clue

USUAL = Field((1, 2, 3, 4), (1, 2, 3, 4, 5))
FIELDS = [USUAL, Field((1, 2, 3, 4, 5), (1, 2, 3, 4, 5, 6)), Field((1, 2, 3, 4, 5, 6), tuple(range(1, 9)))]


def made(seed, field=USUAL):
    chance = Chance(seed)
    return case.make(chance, field, chance.pick(field.suspects, "test"), chance.pick(field.places, "test"))


def possible(field, pieces):
    """Every suspect and place that some arrangement of the hidden facts would allow."""

    def of(kind):
        return [piece for piece in pieces if piece.kind == kind]

    def marks_fit(hostile):
        seen, traces = {each.about: set(each.among) for each in of("seen")}, {each.about for each in of("who")}
        # A player is not told how few marks are in play.
        unclaimed = [set(pair) for pair in combinations(range(1, 9), 2) if set(pair) not in seen.values()]
        return any(traces <= marks for marks in ([seen[hostile]] if hostile in seen else unclaimed))

    def stories_fit(hostile):
        """The innocent can be put somewhere that makes all that they say, and the log, true."""
        at = [(each.about, each.venue) for each in of("log") if each.venue]
        true = [each for each in of("account") if each.about != hostile]
        at += [(who, each.venue) for each in true for who in (each.about, *each.among)]
        one_place_each = len(set(at)) == len(dict(at)) and hostile not in dict(at)
        return one_place_each and all(
            {who for who, venue in at if venue == each.venue} == {each.about, *each.among} for each in true
        )

    def place_fits(hostile, lair):
        lists = [*of("either"), *(each for each in of("haunts") if each.about == hostile)]
        return all(lair in each.among for each in lists) and all(each.about != lair for each in of("where"))

    return {
        (hostile, lair)
        for hostile in field.suspects
        if marks_fit(hostile) and stories_fit(hostile)
        if all((hostile not in each.among) == each.holds for each in of("judged"))
        for lair in field.places
        if place_fits(hostile, lair)
    }


def as_field(answers):
    return Field(*(tuple(sorted(set(part))) for part in zip(*answers, strict=True)))


@pytest.mark.parametrize("field", FIELDS, ids=["four", "five", "six"])
def test_the_solver_finds_just_what_enumeration_does(field):
    for seed in range(400):
        truth, chance = made(seed, field), Chance(seed)
        pair = tuple(chance.sample(field.suspects, 2, "test"))
        every = (*case.all_evidence(truth, field), Clue("judged", among=pair, holds=truth.hostile not in pair))
        pieces = tuple(chance.sample(every, 1 + seed % 12, "test"))
        answers = possible(field, pieces)
        assert (truth.hostile, truth.lair) in answers
        assert solve(field, pieces) == as_field(answers), pieces


@pytest.mark.parametrize("field", FIELDS, ids=["four", "five", "six"])
def test_every_case_is_fair(field):
    for seed in range(60):
        truth = made(seed, field)
        pieces, ways = case.all_evidence(truth, field), case.ways_to_the_suspect(truth, field)
        assert possible(field, pieces) == {(truth.hostile, truth.lair)}
        assert all(min(map(len, as_field(possible(field, [piece])))) > 1 for piece in pieces)
        assert len(ways) >= 3
        assert all(as_field(possible(field, way)).suspects == (truth.hostile,) for way in ways)
        assert all(set(one).isdisjoint(other) for one, other in combinations(ways, 2))


def test_an_unfair_case_is_refused():
    truth = made(1)
    guilty = truth.files[truth.hostile - 1]
    twins = truth.but(files=tuple(each.but(marks=guilty.marks) for each in truth.files))
    with pytest.raises(ValueError, match=r"one answer|does not get there"):
        case.prove(twins, USUAL)


def test_each_step_follows_from_the_pieces_that_it_cites():
    rules = set()
    for seed in range(300):
        pieces, field = Chance(seed).sample(case.all_evidence(made(seed), USUAL), 7, "test"), USUAL
        field = solve(field, tuple(each for each in pieces if each.kind in ("where", "either")))
        while step := next_step(field, pieces):
            left = as_field(possible(field, step.pieces))
            assert set(left.suspects) <= set(step.leaves.suspects), step
            assert set(left.places) <= set(step.leaves.places), step
            rules.add(step.rule)
            field = step.leaves
    assert rules == {"lacks", "matches", "vouched", "against_log", "conflict", "homeless", "unhaunted"}
