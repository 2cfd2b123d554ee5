"""Making a scenario up to a whole case, from the kits that it is like and then from what suits any place."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from engine.chance import Chance
from engine.keys import as_text
from engine.lacuna import house
from engine.lacuna.scenario import Named, Scenario, case_id
from engine.lacuna.straight import Straight

N = TypeVar("N", bound=Named)
# Not the mission's, so that a scenario with its gaps written in has the evidence that it had with them left open.
_STREAM = "casting"


def straight_case(chance: Chance, straight: Straight, order: str, told: Sequence[str]) -> Scenario:
    """For a player who wants no jokes and has brought no scenario. `order` is their own words for the mission."""
    if order:
        return straight.anywhere.case.but(briefing=as_text(order), place="", quarry="")
    return chance.pick([each for each in straight.cases if case_id(each) not in told] or straight.cases, _STREAM)


def whole(chance: Chance, straight: Straight, given: Scenario) -> Scenario:
    kits = [*straight.kits_of(given).values(), straight.anywhere.kit]
    story = _words(given.title, given.briefing, given.incident, given.quarry)
    taken = _words(*(each.name for each in (*given.suspects, *given.places)), *given.venues)
    # A story that has drowned its captain must not have him questioned.
    people = story | taken | _words(*(each.about for each in given.suspects))
    suspects = _made_up(chance, given.suspects, [kit.suspects for kit in kits], house.SUSPECTS, people)
    taken |= _words(given.place.rpartition(" ")[2])
    places = _made_up(chance, given.places, [kit.places for kit in kits], house.PLACES, taken)
    # Nobody's alibi may put them at the incident.
    taken |= story | _words(*(each.name for each in places))
    spare = [tuple(map(Named, kit.venues)) for kit in kits]
    venues = _made_up(chance, tuple(map(Named, given.venues)), spare, house.VENUES, taken)
    return given.but(suspects=suspects, places=places, venues=tuple(each.name for each in venues))


def _made_up(
    chance: Chance, own: tuple[N, ...], pools: Iterable[Sequence[N]], wanted: int, taken: set[str]
) -> tuple[N, ...]:
    if len(own) >= wanted:
        return own
    spare = [each for pool in pools for each in chance.sample(pool, len(pool), _STREAM)]
    spare.sort(key=lambda each: not taken.isdisjoint(_words(each.name.rpartition(" ")[2])))
    found = {each.name.casefold(): each for each in own}
    for each in spare:
        found.setdefault(each.name.casefold(), each)
    return tuple(found.values())[:wanted]


def _words(*texts: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", " ".join(texts).casefold())}
