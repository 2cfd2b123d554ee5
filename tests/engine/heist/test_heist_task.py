"""H6 to H13."""

import pytest

from engine.heist import commands as c
from engine.heist.answers import fit
from tests.heist_table import ALL, running

#              against: S        C        D        H        joker
FITS = {
    "2S": ("clean", "cost", "fail", "fail", "cost"),
    "2C": ("cost", "clean", "fail", "fail", "cost"),
    "2D": ("fail", "fail", "clean", "cost", "cost"),
    "2H": ("fail", "fail", "cost", "clean", "cost"),
    "JK": ("cost", "cost", "cost", "cost", "cost"),
}
PAIRS = [
    (card, against, outcome)
    for card, row in FITS.items()
    for against, outcome in zip(("KS", "KC", "KD", "KH", "JK"), row, strict=True)
]


def test_h6_a_card_is_drawn_for_each_aspect():
    assert running(deck="2S 3H 4D").task(1, 3, 5).hand == ("2S", "3H", "4D")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (c.Attempt(obstacle=2, aspects=()), "at least one aspect"),
        (c.Attempt(obstacle=2, aspects=(1, 1)), "named twice"),
        (c.Attempt(obstacle=2, aspects=(6,)), "no aspect 6"),
        (c.Attempt(obstacle=2, aspects=(0,)), "no aspect 0"),
        (c.Attempt(obstacle=3, aspects=(1,)), "no obstacle 3"),
        (c.Attempt(obstacle=2, aspects=(1, 2), draw=0), "at least 1 card"),
        (c.Attempt(obstacle=2, aspects=(1, 2), draw=3), "at most one per aspect"),
    ],
)
def test_h6_h7_what_a_task_refuses(command, message):
    running().refuses(command, message)


def test_h7_risk_it_draws_fewer():
    assert running(deck="2S").task(*ALL, draw=1).hand == ("2S",)


@pytest.mark.parametrize(("card", "against", "outcome"), PAIRS)
def test_h8_h9_every_card_against_every_obstacle(card, against, outcome):
    table = running(against, card)
    table.task(1)
    state = table.state if outcome == "fail" else table.play(card)
    assert fit(card, against) == state.outcome == outcome
    assert len(state.gm_hand) == (outcome == "cost")


@pytest.mark.parametrize(("card", "against", "outcome"), PAIRS)
def test_h10_every_card_against_every_surprise(card, against, outcome):
    table = running("9S", f"3S {card}", gm_hand=against)
    table.task(1, 2)
    table.play("3S")
    assert (table.state if outcome == "fail" else table.play(card)).outcome == outcome
    assert against in table.state.discard


def test_h8_the_other_colour_is_refused_and_not_wasted():
    table = running("9S", "2H 3C")
    table.task(1, 2)
    table.refuses(c.Play(card="2H"), "wrong colour to answer 9S. Play 3C")
    table.refuses(c.Play(card="AS"), "not in your hand")
    assert table.state.hand == ("2H", "3C")


def test_h8_a_worse_card_may_be_chosen_or_the_task_conceded():
    table = running("9S", "2S 3C")
    table.task(1, 2)
    assert table.play("3C").outcome == "cost"
    table = running("9S", "2S")
    table.task(1)
    state = table.do(c.Concede())
    assert (state.outcome, state.table[1].card, state.discard) == ("fail", "9S", ("2S",))


def test_h9_a_beaten_joker_goes_back_as_if_returned():
    table = running("JK 9S", "2H 3H")
    table.task(1, 2)
    state = table.play("2H")
    assert (state.phase, state.suspicion, state.operative.score, state.deck.count("JK")) == ("run", 1, (), 2)


def test_h9_a_joker_goal_wins_and_is_not_scored():
    table = running("", "2H", goal="JK")
    table.task(1, obstacle=1)
    state = table.play("2H")
    assert (state.result, state.outcome, state.operative.score) == ("won", "cost", ())


@pytest.mark.parametrize(("held", "played"), [("", []), ("KS QS JS", ["KS"]), ("KS QS JS 10S", ["KS", "QS"])])
def test_h10_the_engine_plays_its_oldest_and_a_second_from_four(held, played):
    table, surprises = running("9S", "2S 3S 4S 5S", gm_hand=held), []
    table.task(1, 2, 3, 4)
    while table.state.phase == "task":
        table.play(table.state.hand[0])
        surprises += [event.card for event in table.happened("surprise_played")]
    assert (surprises, table.state.outcome) == (played, "clean")


@pytest.mark.parametrize(("held", "after"), [("", ("AH",)), ("KS QS JS", ("QS", "JS", "AH"))])
def test_h10_a_card_drawn_during_the_task_is_neither_played_nor_counted(held, after):
    table = running("9S", "2C 3S 4S AH", gm_hand=held)
    table.task(1, 2, 3)
    state = table.play("2C", "3S") if held else table.play("2C")
    assert (state.phase, state.gm_hand) == ("settle", after)


def test_h10_a_failed_main_answer_brings_no_surprise():
    assert running("9S", "2H", gm_hand="KS").task(1).gm_hand == ("KS",)


def test_h10_a_surprise_beats_an_empty_hand():
    table = running("9S", "2S", gm_hand="JK")
    table.task(1)
    state = table.play("2S")
    assert (state.outcome, len(state.table)) == ("fail", 2)


def test_h10_a_human_gm_plays_before_and_after_until_they_pass():
    table = running("9S", "2S 3H 4D", gm_hand="KH KD KC", gm="human")
    table.task(1, 2, 3)
    table.refuses(c.PlaySurprise(card="AS"), "does not hold AS")
    assert table.do(c.PlaySurprise(card="KD")).facing == "KD"
    table.refuses(c.Pass(), "must be answered first")
    assert table.play("4D").facing == "9S"
    assert table.play("2S").facing is None
    table.refuses(c.Play(card="3H"), "nothing to answer")
    table.do(c.PlaySurprise(card="KH"), c.Play(card="3H"))
    state = table.do(c.Pass())
    assert (state.outcome, state.gm_hand) == ("clean", ("KC",))


def test_h10_an_early_pass_holds_for_the_task():
    table = running("9S", "2S", gm_hand="KH", gm="human")
    table.task(1)
    table.do(c.Pass())
    table.refuses(c.PlaySurprise(card="KH"), "has passed")
    assert table.play("2S").outcome == "clean"


def test_h10_an_early_surprise_can_take_the_only_fitting_card():
    table = running("9S", "2S 3H", gm_hand="KS", gm="human")
    table.task(1, 2)
    assert table.do(c.PlaySurprise(card="KS"), c.Play(card="2S")).outcome == "fail"


def test_the_engines_moves_are_its_own():
    table = running("9S", "2S", gm_hand="KH")
    table.task(1)
    table.refuses(c.PlaySurprise(card="KH"), "--gm human")


def test_h11_the_outcome_is_the_worst_answer_and_each_cost_gives_a_card():
    table = running("9S", "2C 3D AS AC", gm_hand="KH")
    table.task(1, 2)
    state = table.play("2C", "3D")
    assert (state.outcome, state.gm_hand) == ("cost", ("AS", "AC"))


def test_h11_a_cost_gives_a_card_even_if_the_task_then_fails():
    table = running("9S", "2C 3C AS", gm_hand="KH")
    table.task(1, 2)
    state = table.play("2C")
    assert (state.outcome, state.gm_hand) == ("fail", ("AS",))


@pytest.mark.parametrize(("choice", "score", "in_deck"), [(c.Keep(), ("9S",), False), (c.Return(), (), True)])
def test_h12_a_beaten_obstacle_is_kept_or_returned(choice, score, in_deck):
    table = running("9S", "2S 3H")
    table.task(1, 2)
    state = table.play("2S")
    assert (state.hand, state.discard, len(state.table)) == ((), ("2S", "3H"), 2)
    table.refuses(c.Abort(), "/keep it or /return it")
    state = table.do(choice)
    assert (state.operative.score, "9S" in state.deck, len(state.table)) == (score, in_deck, 1)


def test_h13_taking_the_last_card_does_not_reshuffle():
    table = running("9S", left="2S 3S")
    assert (table.task(1, 2).deck, table.happened("reshuffled")) == ((), [])


def test_h13_a_draw_from_an_empty_deck_reshuffles_and_the_gm_draws_per_operative():
    table = running("9S", "2S AH AD AC 3S", left="2S", size=3)
    state = table.task(1, 2)
    assert (state.hand, state.gm_hand, state.discard, state.suspicion) == (("2S", "3S"), ("AH", "AD", "AC"), (), 0)
    assert table.play("2S").outcome == "clean"


def drained(discard, size, left="2S"):
    """The GM holds every card but those given."""
    table = running("9S", left=left, size=size)
    rest = tuple(card for card in table.state.discard if card not in discard)
    table.state = table.state.but(discard=discard, gm_hand=rest)
    return table


def test_h13_the_gms_draw_cannot_reshuffle_again_and_the_hand_comes_up_short():
    table = drained(("3S", "4S"), size=3)
    state = table.task(1, 2, 3)
    assert (state.hand, len(table.happened("reshuffled")), len(table.happened("gm_drew"))) == (("2S",), 1, 2)


def test_h13_a_task_that_can_draw_nothing_loses_the_heist():
    table = drained((), size=1, left="")
    assert table.task(1).result == "lost"
    assert table.happened("job_ended")[0].reason == "no_cards"
