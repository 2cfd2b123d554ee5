from collections import Counter

import pytest

from engine.cards import FULL_DECK
from engine.chance import Chance, Position, TableChance, Unrolled
from engine.refusal import Refusal


def test_a_seed_gives_the_same_values_on_every_machine():
    chance = Chance(7)
    assert (chance.card(FULL_DECK), chance.roll(5)) == ("6C", (3, 3, 3, 1, 3))


def test_streams_do_not_shift_each_other():
    plain, busy = Chance(3), Chance(3)
    busy.pick("abc"), busy.below(100, "oracle"), busy.roll(4)
    assert [busy.card(FULL_DECK) for _ in range(9)] == [plain.card(FULL_DECK) for _ in range(9)]


def test_a_position_resumes_scripts_and_streams():
    chance = Chance(3, Position(deck=("4S", "KH"), dice=(6, 5)))
    assert (chance.card(FULL_DECK), chance.roll(1)) == ("4S", (6,))
    resumed = Chance(3, chance.position)
    assert resumed.card(FULL_DECK) == "KH"
    assert resumed.roll(3) == (5, *Chance(3).roll(2))


def test_a_scripted_card_that_is_elsewhere_is_refused():
    with pytest.raises(Refusal, match="4S, which is not in the deck"):
        Chance(1, Position(deck=("4S",))).card(("5S",))


def test_dice_are_fair():
    assert all(900 < count < 1100 for count in Counter(Chance(1).roll(6000)).values())


def test_real_dice_are_asked_for_and_counted():
    assert TableChance(1, Position(), [(6, 5)]).roll(2) == (6, 5)
    with pytest.raises(Unrolled, match="Roll 3 dice"):
        TableChance(1, Position(), []).roll(3)
    with pytest.raises(Refusal, match="takes 3 dice, and you gave 2"):
        TableChance(1, Position(), [(6, 5)]).roll(3)
    with pytest.raises(Refusal, match="fewer rolls"):
        TableChance(1, Position(), [(6, 5)]).check_all_used()
