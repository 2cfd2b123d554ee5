"""H1 to H5, and the start of the run."""

from collections import Counter

import pytest

from engine.cards import FULL_DECK
from engine.chance import Chance, Position
from engine.heist import commands as c
from engine.heist import crew
from engine.heist.state import State
from narrator.games.heist.tables import stock_crew
from tests.heist_table import Table, crew_of, planning, running

WATCHED = c.Legwork(waits=())


def test_h1_the_deck_is_52_cards_and_two_jokers():
    assert Counter(Counter(FULL_DECK).values()) == {1: 52, 2: 1}
    assert FULL_DECK.count("JK") == 2


def test_h2_the_preparation_card_is_never_a_joker_and_uses_no_scripted_card():
    chance = Chance(1, Position(deck=("4S",)))
    assert {crew.preparation_card(chance) for _ in range(900)} == set(FULL_DECK) - {"JK"}
    assert chance.position.deck == ("4S",)


def test_h2_ready_made_operatives_take_their_fifth_aspects_in_turn():
    members = crew.ready_made(stock_crew(), 6, Chance(4))
    assert [[len(each.aspects_in(suit)) for suit in "SCDH"].index(2) for each in members] == [0, 1, 2, 3, 0, 1]
    assert {len(each.aspects) for each in members} == {5}
    assert len({each.alias for each in members}) == 6


@pytest.mark.parametrize(
    ("members", "message"), [((), "1 to 6"), (crew_of(7), "1 to 6"), (crew_of(1) * 2, "Two operatives are called")]
)
def test_a_crew_is_one_to_six_different_people(members, message):
    Table(State()).refuses(c.Begin(crew=members), message)


def test_h3_the_goal_is_the_first_card():
    [goal] = planning("QD").state.table
    assert (goal.id, goal.card, goal.goal) == (1, "QD", True)


def test_h3_the_goal_opens_only_when_nothing_else_is_left():
    running("9S").refuses(c.Attempt(obstacle=1, aspects=(1,)), "goal comes last")
    assert running("", "2D").task(1, obstacle=1).facing == "QD"


def test_h4_operatives_take_turns_at_legwork():
    table, turns = planning("QD 2S 3C 4D 5H", size=3), []
    for _ in range(4):
        table.do(WATCHED)
        turns.append(table.events[0].operative)
    assert turns == [0, 1, 2, 0]
    assert [(each.id, each.card) for each in table.state.table[1:]] == [(2, "2S"), (3, "3C"), (4, "4D"), (5, "5H")]


@pytest.mark.parametrize(("size", "needed"), [(1, 4), (3, 6), (6, 9)])
def test_h4_a_job_needs_three_findings_and_one_per_operative(size, needed):
    table = planning(size=size)
    table.do(*[WATCHED] * (needed - 1))
    table.refuses(c.Go(), f"needs {needed} findings and has {needed - 1}")
    assert table.do(WATCHED, c.Go()).phase == "run"


def test_h4_twenty_findings_is_the_most_under_either_rules():
    table = planning(rules="written")
    assert table.do(*[WATCHED] * 20).findings == 20
    table.refuses(WATCHED, "20 findings is the most")


def test_written_rules_have_no_minimum_track_or_extra_cards():
    state = planning(rules="written", difficulty="hard").do(c.Go())
    assert (state.phase, state.limit, state.gm_hand) == ("run", None, ())


@pytest.mark.parametrize(
    ("waits", "cards"),
    [
        pytest.param((899,), 0, id="a second short"),
        pytest.param((900,), 1, id="a full quarter"),
        pytest.param((450, 450), 1, id="waits add up"),
        pytest.param((7200,), 1, id="one wait counts for at most a quarter"),
        pytest.param((900,) * 8, 8, id="eight quarters"),
        pytest.param((900,) * 9, 8, id="never more than eight"),
    ],
)
def test_h5_each_quarter_hour_gives_the_gm_a_card(waits, cards):
    assert len(planning().do(WATCHED, c.Legwork(waits=waits)).gm_hand) == cards


def test_h5_the_clock_starts_at_the_first_legwork_and_pause_stops_it():
    table = planning()
    table.refuses(c.Pause(), "not running")
    assert table.do(c.Legwork(waits=(900,))).seconds == 0
    assert table.do(c.Pause(waits=(60,))).seconds == 60
    assert table.do(c.Legwork(waits=(900,))).seconds == 60
    assert table.do(c.Legwork(waits=(30,))).seconds == 90


def test_h5_with_nobody_at_a_terminal_each_legwork_is_five_minutes():
    table = planning("QD 2S 3S 4S KH")
    assert table.do(c.Legwork(), c.Legwork()).gm_hand == ()
    state = table.do(c.Legwork())
    assert (state.table[-1].card, state.gm_hand) == ("4S", ("KH",))


def test_h5_the_last_wait_counts_and_the_run_stops_the_clock():
    table = planning("QD 2S 3S 4S 5S KH KD", size=1)
    assert table.do(*[WATCHED] * 4, c.Go(waits=(900,))).gm_hand == ("KH", "KD")
    assert table.do(c.ActAs(operative=0, waits=(900,))).seconds == 900


@pytest.mark.parametrize(("difficulty", "limit", "cards"), [("easy", 23, 0), ("standard", 20, 1), ("hard", 17, 2)])
def test_h14_difficulty_sets_the_limit_and_the_gms_start(difficulty, limit, cards):
    state = planning(difficulty=difficulty).do(*[WATCHED] * 4, c.Go())
    assert (state.limit, len(state.gm_hand)) == (limit, cards)
