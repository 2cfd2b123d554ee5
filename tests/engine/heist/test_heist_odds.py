from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from engine.cards import without
from engine.chance import Chance, Position
from engine.heist import commands as c
from engine.heist.decide import decide
from engine.heist.legal import legal
from engine.heist.odds import task_odds
from tests.heist_table import ALL, running


def fresh(gm_hand=""):
    """Only the obstacle is out."""
    state = running("9S", gm_hand=gm_hand).state
    return state.but(deck=(*state.deck, "QD"), table=state.table[1:])


@pytest.mark.parametrize(
    ("draw", "clean", "cost", "fail", "surprised"),
    [
        (1, 0.2264, 0.2830, 0.4906, 1),
        (2, 0.4049, 0.3592, 0.2358, 0.588),
        (3, 0.5450, 0.3441, 0.1110, 0.343),
        (4, 0.6542, 0.2948, 0.0511, 0.192),
        (5, 0.7389, 0.2382, 0.0229, 0.104),
    ],
)
def test_the_reference_figures(draw, clean, cost, fail, surprised):
    assert [round(float(chance), 4) for chance in task_odds(fresh(), "9S", draw)] == [clean, cost, fail]
    # The reference for a surprise was simulated.
    assert float(task_odds(fresh("KH"), "9S", draw).fail) == pytest.approx(surprised, abs=0.003)


def test_the_odds_do_not_give_away_the_gms_cards():
    assert task_odds(fresh("KS"), "9S", 3) == task_odds(fresh("KH"), "9S", 3)


def played(state, script, draw):
    chance = Chance(0, Position(deck=script))
    state = decide(state, c.Attempt(obstacle=2, aspects=ALL, draw=draw), chance, None).state
    while state.phase == "task":
        state = decide(state, legal(state)[0], chance, None).state
    return state.outcome


@pytest.mark.parametrize(
    ("obstacle", "held", "due", "draw"), [("9S", 0, 0, 2), ("9S", 1, 1, 3), ("JK", 1, 1, 2), ("9H", 4, 2, 3)]
)
def test_against_playing_out_every_deal(obstacle, held, due, draw):
    unseen = ("2S", "3S", "2C", "2D", "2H", "3H", "JK")
    base, outcomes = running(obstacle, left=" ".join(unseen)).state, Counter()
    for deal in permutations(unseen, due + draw):
        gm_hand = (*deal[:due], *without(unseen, *deal)[: held - due])
        state = base.but(gm_hand=gm_hand, deck=without(unseen, *gm_hand))
        outcomes[played(state, deal[due:], draw)] += 1
    assert task_odds(state, obstacle, draw) == tuple(
        Fraction(outcomes[outcome], outcomes.total()) for outcome in ("clean", "cost", "fail")
    )


def test_against_every_deal_through_a_reshuffle():
    discard = ("2S", "2C", "2D", "3D", "JK")
    state = running("9S").state.but(deck=("2H",), discard=discard)
    outcomes = Counter(played(state, ("2H", *deal), 3) for deal in permutations(discard, 3))
    assert task_odds(state, "9S", 3) == tuple(Fraction(outcomes[each], 60) for each in ("clean", "cost", "fail"))
