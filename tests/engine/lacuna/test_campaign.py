"""What one mission hands on to the next (L16)."""

from itertools import groupby, pairwise

import pytest

from engine.lacuna import commands as c
from engine.lacuna import keys
from engine.lacuna.campaign import sequel
from narrator.games.lacuna.tables import tables
from tests.lacuna_table import Table


def campaign(seed, length, by_sequel):
    """Each mission as it ended, with its ending if it had one. Two in three are won."""
    table, played = Table(seed=seed), []
    for number in range(length):
        if (seed + number) % 3:
            table.set_scene().do(c.TakeWay(way=1), 4, 4, 4).capture()
        table.do(c.Eject(), 6, 6, 6)
        played.append((table.state, table.words.pop(keys.ENDING, "")))
        if by_sequel:
            begin, table = sequel(table.state, tables()), Table(seed=seed + number + 1)
            table.set(phase="new").do(begin)
        else:
            table.do(c.NextMission())
    return played


@pytest.fixture(scope="module", params=[(22, False), (22, True), (5, False), (6, True)], ids=str)
def played(request):
    seed, by_sequel = request.param
    return campaign(seed, 30, by_sequel)


def cast(state):
    return [each.entry for each in state.solo.board.suspects]


def hostile(state):
    return cast(state)[state.solo.truth.hostile - 1]


def test_one_who_escaped_comes_back_and_one_sent_away_never_does(played):
    states = [state for state, _ in played]
    assert {state.result for state in states} == {"won", "abandoned"}
    for number, state in enumerate(states[:-1], 1):
        if state.result == "won":
            assert not any(hostile(state) in cast(later) for later in states[number:])
        else:
            assert hostile(state) in cast(states[number])


def test_a_secret_builds_over_three_to_five_missions_to_an_ending(played):
    *arcs, _ = ([ending for _, ending in arc] for _, arc in groupby(played, lambda each: each[0].solo.truth.secret))
    assert len(arcs) >= 5
    for *building, ending in arcs:
        assert 2 <= len(building) <= 4
        assert ending
        assert not any(building)


def test_every_secret_has_such_an_arc():
    assert {len(tables().arc(secret.id).then) + 1 for secret in tables().secrets} <= {3, 4, 5}


def test_no_mission_opens_on_a_scene_of_the_one_before(played):
    for (last, _), (state, _) in pairwise(played):
        assert state.solo.seen[0] not in last.solo.seen
        assert state.solo.board.case != last.solo.board.case
