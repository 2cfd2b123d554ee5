"""H14 to H16."""

import pytest

from engine.heist import commands as c
from engine.heist.suspicion import threshold
from tests.heist_table import ALL, planning, running


@pytest.mark.parametrize(
    ("aspects", "draw", "keep", "suspicion"),
    [
        pytest.param((3, 4, 5), 3, True, 3, id="a point a card"),
        pytest.param((1, 3, 4), 3, True, 2, id="one Ghost aspect frees one"),
        pytest.param(ALL, 3, True, 1, id="aspects named count even when fewer are drawn"),
        pytest.param((1, 2), 1, True, 0, id="spare quiet is not a refund"),
        pytest.param((3, 4), 2, False, 1, id="returning takes one off"),
        pytest.param((1,), 1, False, 0, id="never below nothing"),
    ],
)
def test_h14_what_a_task_adds(aspects, draw, keep, suspicion):
    table = running("9S", "2S")
    table.task(*aspects, draw=draw)
    assert table.play("2S").suspicion == 0
    assert table.do(c.Keep() if keep else c.Return()).suspicion == suspicion


def test_h14_a_failure_adds_one_more():
    assert running("9S", "2H 3H").task(1, 3).suspicion == 2


def test_h14_fifths_round_up():
    assert [threshold(17, fifths) for fifths in range(1, 6)] == [4, 7, 11, 14, 17]


@pytest.mark.parametrize(
    ("before", "had", "tiers"),
    [
        (2, 0, []),
        (3, 0, ["mishap"]),
        (4, 1, []),
        (7, 1, ["curious"]),
        (11, 1, ["curious", "alarm"]),
        (15, 3, ["police"]),
    ],
)
def test_h14_each_fifth_brings_one_consequence_and_one_card(before, had, tiers):
    table = running("9S", "2H", limit=20, suspicion=before, consequences=had)
    state = table.task(1)
    assert [event.tier for event in table.happened("consequence_came")] == tiers
    assert len(state.gm_hand) == len(tiers)


def test_h14_a_consequence_does_not_come_twice():
    table = running("9S 8S", "2S 2H", limit=20, suspicion=4, consequences=1)
    table.task(1)
    assert table.do(c.Play(card="2S"), c.Return()).suspicion == 3
    assert (table.task(1, obstacle=3).suspicion, table.happened("consequence_came")) == (4, [])


@pytest.mark.parametrize(("choice", "result"), [(c.Keep(), "lost"), (c.Return(), None)])
def test_h14_the_limit_is_checked_after_keep_or_return(choice, result):
    table = running("9S", "2S", limit=20, suspicion=19, consequences=4)
    table.task(3)
    state = table.do(c.Play(card="2S"), choice)
    assert (state.result, state.operative.score) == (result, ())


def test_h14_the_goal_wins_before_the_track_is_checked():
    table = running("", "2D", limit=20, suspicion=19, consequences=3)
    table.task(*ALL, obstacle=1)
    state = table.play("2D")
    assert (state.result, state.operative.score, state.consequences) == ("won", ("QD",), 3)


def test_with_no_track_nothing_is_counted():
    state = running("9S", "2H", limit=None).task(3)
    assert (state.suspicion, state.result, state.gm_hand) == (0, None, ())


def test_h15_the_crew_may_leave_while_planning_or_between_tasks_and_is_not_paid():
    assert planning().do(c.Abort()).result == "abandoned"
    table = running("9S", "2S")
    table.task(1)
    table.refuses(c.Abort(), "task is under way")
    state = table.do(c.Play(card="2S"), c.Keep(), c.Abort())
    assert (state.result, state.operative.score) == ("abandoned", ())
    table.refuses(c.Train(approach="ghost", words="x"), "Only a won heist pays")
    table.refuses(c.Splurge(), "Only a won heist pays")
    assert table.do(c.NextJob()).operative.bank == {}


def won(kept, bank=None):
    """A won heist, whose goal was the queen of diamonds."""
    answers = [f"2{card[-1]}".replace("2", str(rank)) for rank, card in enumerate([*kept.split(), "QD"], 2)]
    table = running(kept, " ".join(answers))
    table.state = table.state.but(crew=(table.state.operative.but(bank=bank or {}),))
    for obstacle, answer in enumerate(answers[:-1], 2):
        table.task(1, obstacle=obstacle)
        table.do(c.Play(card=answer), c.Keep())
    table.task(1, obstacle=1)
    table.play(answers[-1])
    return table


def test_h16_a_new_aspect_costs_as_many_cards_as_its_suit_has_aspects():
    won("9S").refuses(c.Train(approach="ghost", words="wig"), "costs Thief0 2 .* they have 1")
    table = won("9S 10S")
    operative = table.do(c.Train(approach="ghost", words="wig")).operative
    assert (operative.score, operative.aspects[-1].id, operative.aspects[-1].text) == (("QD",), 6, "wig")
    table.refuses(c.Train(approach="ghost", words="hat"), "costs Thief0 3")
    table.refuses(c.Train(approach="mastermind", words="WIG"), "already has")


def test_h16_unspent_cards_are_banked_and_the_next_job_has_a_full_deck():
    state = won("9S 9C", {"S": 1}).do(c.NextJob(difficulty="hard"))
    assert (state.operative.bank, state.operative.score) == ({"S": 2, "C": 1, "D": 1}, ())
    assert (len(state.deck), state.job, state.result, state.suspicion, state.options.difficulty) == (
        53,
        2,
        None,
        0,
        "hard",
    )


def test_h16_the_bank_makes_up_a_price():
    operative = won("9S", {"S": 2}).do(c.Train(approach="ghost", words="wig")).operative
    assert (operative.bank, operative.score) == ({"S": 1}, ("QD",))


def test_h16_high_living_takes_everything():
    table = won("9S", {"H": 2})
    operative = table.do(c.Splurge()).operative
    assert (operative.bank, operative.score) == ({}, ())
    table.refuses(c.Splurge(), "no cards")
