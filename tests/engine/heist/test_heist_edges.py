"""H17, H18 and H20, one rule at a time."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from engine.cards import without
from engine.chance import Chance, Position
from engine.game import Options
from engine.heist import commands as c
from engine.heist.companions import next_move
from engine.heist.decide import decide
from engine.heist.legal import legal
from engine.heist.odds import task_odds
from engine.heist.state import Help, Surprise
from tests.heist_table import ALL, planning, running

LENT = Help(operative=1, aspect=1)


def failed(deck="", obstacles="9S", **fields):
    """One red card against a spade."""
    table = running(obstacles, f"2H {deck}", **fields)
    assert table.task(1).outcome == "fail"
    return table


def real_cards(**options):
    table = planning(size=2, physical=True, **options)
    table.do(c.TurnGoal(card="QD"), *(c.Legwork(card=card) for card in ("9S", "4C", "JH", "8H", "6S")), c.Go())
    return table


def test_a_plan_draws_two_more_cards_which_add_no_suspicion():
    table = running("9S", "2S 3S 4S 5S")
    assert table.do(c.Plan(2)).edges == 1
    assert table.task(3, 4).hand == ("2S", "3S", "4S", "5S")
    table.play("2S")
    assert table.do(c.Keep()).suspicion == 2


def test_a_plan_is_for_its_own_obstacle_and_one_task_only():
    table = running("9S 8S", "2H 3H 4H 5H 2S")
    table.do(c.Plan(2))
    assert table.task(1, obstacle=3).task.drawn == 1
    assert (table.task(1).task.drawn, table.state.outcome) == (3, "fail")
    assert table.task(1).hand == ("2S",)


def test_a_plan_may_be_laid_while_planning_and_on_the_goal():
    table = planning("QD 9S")
    state = table.do(c.Legwork(), c.Plan(2), c.Plan(1))
    assert ([each.planned for each in state.table], state.edges, state.phase) == ([True, True], 0, "plan")


def test_a_plan_needs_an_obstacle_with_none_and_no_task_under_way():
    table = running("9S 4C", "2C")
    table.refuses(c.Plan(7), "no obstacle 7")
    table.do(c.Plan(2))
    table.refuses(c.Plan(2), "has a plan already")
    table.task(3, obstacle=3)
    table.refuses(c.Plan(1), "task is under way")
    table.play("2C")
    table.refuses(c.Plan(1), "card is waiting")


def test_plans_and_flashbacks_share_two_edges_a_job():
    table = failed("3H 4H 5H 6H", "9S 4C")
    table.do(c.Flashback(), c.Plan(3))
    table.refuses(c.Plan(2), "spent its 2 edges")
    assert table.task(1).outcome == "fail"
    table.refuses(c.Flashback(), "spent its 2 edges")
    assert table.do(c.Abort(), c.NextJob()).edges == 2


@pytest.mark.parametrize(("cards", "outcome"), [("2S 3D 4D", "clean"), ("2C 3D 4D", "cost"), ("2D 3D 4D", "fail")])
def test_a_flashback_draws_three_meets_no_surprise_and_adds_one_however_it_ends(cards, outcome):
    table = failed(cards, gm_hand="KH KD")
    assert (table.state.suspicion, table.state.table[1].failures) == (1, 1)
    state = table.do(c.Flashback())
    if outcome != "fail":
        assert state.hand == tuple(cards.split())
        table.play(state.hand[0])
        state = table.do(c.Keep())
    assert (state.outcome, state.suspicion, state.edges, state.task.drawn, state.surprises) == (outcome, 2, 1, 3, 0)
    assert len(state.gm_hand) == 2 + (outcome == "cost")


def test_a_flashback_is_the_same_operatives_and_has_neither_plan_nor_help():
    table = running("9S", "2H 3H 4H 5H 2S 3S 4S", size=2)
    table.do(c.Plan(2), c.Attempt(obstacle=2, aspects=(1,), operative=1, help=Help(0, 1)), c.ActAs(operative=0))
    state = table.do(c.Flashback())
    assert (state.acting, state.task.obstacle.id, state.task.help, state.hand) == (1, 2, None, ("2S", "3S", "4S"))


def test_a_flashback_can_win_the_goal():
    table = running("", "2S 2D 3D 4D")
    table.task(4, obstacle=1)
    table.do(c.Flashback())
    assert table.play("2D").result == "won"


def test_a_flashback_follows_a_surprise_that_could_not_be_answered():
    table = running("9S", "2S 3S", gm_hand="KH")
    table.task(1, 2)
    assert table.play("2S").outcome == "fail"
    assert table.do(c.Flashback()).task.flashback


def test_a_flashback_needs_a_failure_for_want_of_a_card():
    table = running("9S 4C", "2S 3S")
    table.refuses(c.Flashback(), "straight after")
    table.task(1)
    table.do(c.Concede())
    table.refuses(c.Flashback(), "straight after")
    table.task(1)
    table.do(c.Play(card="3S"), c.Keep())
    table.refuses(c.Flashback(), "straight after")


@pytest.mark.parametrize("between", [c.Flashback(), c.Plan(2)])
def test_a_flashback_comes_straight_after_and_never_after_another(between):
    table = failed("3H 4H 5H")
    assert table.do(between).edges == 1
    table.refuses(c.Flashback(), "straight after")


def test_a_lost_heist_has_no_flashback():
    table = failed(limit=1)
    assert table.state.result == "lost"
    table.refuses(c.Flashback(), "job is over")


def test_help_draws_one_more_card_which_is_never_quiet():
    table = running("9S", "2S 3S", size=2)
    assert table.do(c.Attempt(obstacle=2, aspects=(1, 2), draw=1, help=LENT)).hand == ("2S", "3S")
    state = table.do(c.Play(card="2S"), c.Keep())
    assert (state.suspicion, state.edges, [each.score for each in state.crew]) == (1, 2, [("9S",), ()])


def test_help_and_a_plan_add_up():
    table = running("9S", "2S", size=2)
    assert len(table.do(c.Plan(2), c.Attempt(obstacle=2, aspects=ALL, help=LENT)).hand) == 8
    assert table.do(c.Play(card="2S"), c.Keep()).suspicion == 4


@pytest.mark.parametrize(
    ("lent", "cause"), [(Help(0, 1), "somebody else"), (Help(1, 0), "no aspect 0"), (Help(1, 6), "no aspect 6")]
)
def test_help_is_a_crewmates_own_aspect(lent, cause):
    running(size=2).refuses(c.Attempt(obstacle=2, aspects=(1,), help=lent), cause)


def test_the_rules_as_written_have_no_edges_and_no_help():
    table = failed(size=2, options=Options(rules="written"), limit=None)
    for command in (c.Plan(2), c.Flashback(), c.Attempt(obstacle=2, aspects=(1,), help=LENT)):
        table.refuses(command, "rules as written have no")
    assert table.state.edges == 0
    assert not any(isinstance(move, c.Plan | c.Flashback) for move in legal(table.state))


def test_real_cards_count_a_plan_and_help_and_conceding_opens_a_flashback():
    table = real_cards()
    assert len(table.do(c.Plan(2), c.Attempt(obstacle=2, aspects=(1,), help=LENT)).hand) == 4
    assert table.do(c.Concede()).suspicion == 2
    assert len(table.do(c.Flashback()).hand) == 3
    assert table.play("2S").phase == "settle"
    assert table.do(c.Keep()).suspicion == 3


def test_a_human_gm_has_no_move_in_a_flashback():
    table = failed("2S 3S 4S", gm="human", gm_hand="KH")
    table.do(c.Flashback())
    table.refuses(c.PlaySurprise(card="KH"), "meets no surprise")
    assert not any(isinstance(move, c.PlaySurprise | c.Pass) for move in legal(table.state))
    assert table.play("2S").phase == "settle"


def test_a_surprise_between_tasks_leaves_the_hand_and_is_answered_in_the_next():
    table = running("9S 4C", "2S 2H 2C", gm="human", gm_hand="KH")
    state = table.do(c.PlaySurprise(card="KH"))
    assert (state.phase, state.gm_hand, state.announced) == ("run", (), (Surprise(1, "KH"),))
    table.task(1, 2)
    assert table.play("2S").facing == "KH"
    assert (table.play("2H").outcome, table.state.announced) == ("clean", ())
    table.do(c.Keep())
    table.task(3, obstacle=3)
    assert table.play("2C").phase == "settle"


def test_announced_surprises_come_oldest_first_and_one_unanswered_fails_the_task():
    table = running("9S", "2S 2H 3H", gm="human", gm_hand="KC KH")
    table.do(c.PlaySurprise(card="KH"), c.PlaySurprise(card="KC"))
    table.task(1, 2, 3)
    assert table.play("2S").facing == "KH"
    assert table.play("2H").outcome == "fail"
    assert table.happened("task_ended")[0].unanswered == "KC"


def test_an_announced_surprise_waits_out_a_flashback():
    table = failed("2S 3S 4S 2C 5H", "9S 4C", gm="human", gm_hand="KH")
    table.do(c.PlaySurprise(card="KH"), c.Flashback(), c.Play(card="2S"), c.Keep())
    table.task(3, 5, obstacle=3)
    assert table.play("2C").facing == "KH"


def test_only_a_human_gm_announces_and_only_a_card_that_they_hold():
    running(gm_hand="KH").refuses(c.PlaySurprise(card="KH"), "engine is the GM")
    running(gm="human", gm_hand="KH").refuses(c.PlaySurprise(card="KD"), "does not hold KD")
    real_cards().refuses(c.PlaySurprise(card="KH"), "engine is the GM")


def test_a_real_card_can_be_announced():
    table = real_cards(gm="human")
    held = len(table.state.gm_hand)
    assert len(table.do(c.PlaySurprise(card="KH")).gm_hand) == held - 1
    table.task(1, 2)
    assert table.play("2S").facing == "KH"


def test_the_new_moves_come_last():
    moves = legal(failed(obstacles="9S 4C", size=2).state)
    assert [type(move) for move in moves[:4]] == [c.Attempt, c.Attempt, c.ActAs, c.Abort]
    assert moves[4:] == [c.Flashback(), c.Plan(1), c.Plan(2), c.Plan(3)]
    assert legal(planning().state) == [c.Legwork(), c.Abort(), c.Plan(1)]


def test_a_companion_neither_flashes_back_nor_uses_the_players_plan():
    table, bots = failed(size=2), frozenset({"Thief1"})
    assert table.state.may_flash_back
    assert isinstance(next_move(table.state, bots).command, c.Attempt)
    assert next_move(table.do(c.Plan(2)), bots) is None


UNSEEN = ("2S", "3S", "2C", "2D", "2H", "JK")


def dealt(state, commands, draw, held):
    """How every deal comes out, for a GM who holds so many of the unseen cards."""
    outcomes = Counter()
    for deal in permutations(UNSEEN, held + draw):
        now = state.but(gm_hand=deal[:held], deck=without(UNSEEN, *deal[:held]))
        chance = Chance(0, Position(deck=deal[held:]))
        for command in commands:
            now = decide(now, command, chance, None).state
        assert now.task.drawn == draw
        while now.phase == "task":
            now = decide(now, legal(now)[0], chance, None).state
        outcomes[now.outcome] += 1
    return tuple(Fraction(outcomes[each], outcomes.total()) for each in ("clean", "cost", "fail"))


def holding(state, held):
    return state.but(gm_hand=UNSEEN[:held], deck=UNSEEN[held:])


@pytest.mark.parametrize(("planned", "lent", "draw"), [(True, None, 3), (False, LENT, 2), (True, LENT, 4)])
def test_odds_with_a_plan_and_help_against_every_deal(planned, lent, draw):
    state = running("9H", size=2).state
    commands = [*[c.Plan(2)] * planned, c.Attempt(obstacle=2, aspects=(1,), help=lent)]
    assert task_odds(holding(state, 1), "9H", draw) == dealt(state, commands, draw, 1)


def test_a_flashbacks_odds_against_every_deal():
    state = failed().state.but(announced=(Surprise(1, "KH"),))
    assert task_odds(holding(state, 1), "9S", 3, flashback=True) == dealt(state, [c.Flashback()], 3, 1)


@pytest.mark.parametrize("cards", [("KH",), ("KH", "KC")])
def test_odds_with_announced_surprises_against_every_deal(cards):
    table = running(gm="human", gm_hand=" ".join(cards))
    state = table.do(*(c.PlaySurprise(card=card) for card in cards))
    assert task_odds(holding(state, 0), "9S", 3) == dealt(state, [c.Attempt(obstacle=2, aspects=(1, 2, 3))], 3, 0)
