"""Casting a mission, with an eye on the missions before it (L13, L16)."""

from collections.abc import Sequence
from itertools import count, islice
from typing import TypeVar

from engine.chance import Chance
from engine.game import Decision
from engine.lacuna import case, house
from engine.lacuna import events as e
from engine.lacuna.scenario import Scenario, number_of
from engine.lacuna.solver import Field
from engine.lacuna.state import Board, History, State, Suspect
from engine.lacuna.tables import STRANGER, Tables

T = TypeVar("T")


def brief(decision: Decision[State], tables: Tables, own_case: bool, scenario: Scenario | None) -> None:
    chance, state, stream = decision.chance, decision.state, house.STREAM
    given, history = scenario or Scenario(""), state.history
    if scenario:
        people, places = [each.id for each in tables.personalities], [each.id for each in tables.hideouts]
        # It stands outside the campaign's own secret, which waits for a mission from the tables.
        history = History()
    else:
        people, places = _cast(chance, tables, history), _hideouts(chance, tables)
    entry = chance.pick(_preferring([each.id for each in tables.cases], history.cases), stream)
    board = Board(
        case="" if own_case and not scenario else entry,
        suspects=tuple(Suspect(id=n, entry=person, marks=()) for n, person in enumerate(people, 1)),
        places=tuple(places),
        marks=tuple(mark.id for mark in chance.sample(tables.marks, house.MARKS, stream)),
        venues=tuple(venue.id for venue in chance.sample(tables.venues, house.VENUES, stream)),
    )
    # The board is drawn before the truth, so it cannot give the truth away.
    field = Field(tuple(range(1, len(people) + 1)), tuple(range(1, len(places) + 1)))
    hostile = chance.pick(field.suspects[: given.shortlist or None], stream)
    lair = chance.pick(field.places, stream)
    hostile, lair = number_of(given.hostile, given.suspects) or hostile, number_of(given.lair, given.places) or lair
    secret = history.secret or chance.pick(_preferring([each.id for each in tables.secrets], history.told), stream)
    truth = case.make(chance, field, hostile, lair).but(secret=secret, chapter=history.chapter)
    turns = house.TURNS[state.options.difficulty][len(state.agents) > 1]
    turns += house.TURNS_A_SUSPECT * (len(people) - house.SUSPECTS) + (len(places) - house.PLACES + 1) // 2
    decision.emit(e.Briefed(board=board, truth=truth, turns_left=turns, scenario=scenario))


def remembered(state: State, tables: Tables) -> History:
    """What the next mission has to know of this one."""
    history, mission = state.history, state.mission
    if not mission:
        return history
    history = history.but(cases=(*history.cases, mission.board.case)[-house.CASES_REMEMBERED :])
    if mission.scenario:
        return history
    truth, cast = mission.truth, tuple(each.entry for each in mission.board.suspects)
    hostile, gone = cast[truth.hostile - 1], state.result == "won"
    history = history.but(
        escaped="" if gone else hostile,
        sent=(*history.sent, hostile) if gone else history.sent,
        suspects=cast,
        scenes=mission.seen,
    )
    if truth.chapter < len(tables.arc(truth.secret).then):
        return history.but(secret=truth.secret, chapter=truth.chapter + 1)
    return history.but(secret="", chapter=0, told=(*history.told, truth.secret)[-house.CASES_REMEMBERED :])


def _cast(chance: Chance, tables: Tables, history: History) -> list[str]:
    wanted = house.SUSPECTS
    back = [history.escaped] if history.escaped and tables.person(history.escaped) else []
    barred = {*history.sent, *back}
    free = [each.id for each in tables.personalities if each.id not in barred]
    # Nobody who was sent away comes back, so a long campaign moves on to strangers.
    strangers = (entry for number in count() if (entry := f"{STRANGER}{number}") not in barred)
    free += islice(strangers, max(0, 2 * house.SUSPECTS - len(free)))
    fresh = _preferring(free, history.suspects, wanted)
    people = back + chance.sample(fresh, wanted - len(back), house.STREAM)
    return chance.sample(people, wanted, house.STREAM)


def _hideouts(chance: Chance, tables: Tables) -> list[str]:
    zones = chance.sample([*tables.zones.values()], house.PLACES, house.STREAM)
    return [chance.pick(zone.hideouts, house.STREAM).id for zone in zones]


def _preferring(choices: Sequence[T], stale: Sequence[T], enough: int = 1) -> Sequence[T]:
    """Those that are not stale, where the tables have enough."""
    fresh = [each for each in choices if each not in stale]
    return fresh if len(fresh) >= enough else choices
