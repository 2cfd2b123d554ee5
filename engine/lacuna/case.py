"""Making the facts of a case, and proving that it is fair (L16)."""

from collections.abc import Sequence
from itertools import combinations

from engine.chance import Chance
from engine.lacuna import house
from engine.lacuna.solver import Field, agree, solve
from engine.lacuna.state import Clue, File, Source, Truth

# With four suspects each mark is on two of them, so that one trace never names anybody.
_PAIRS = ((1, 2), (2, 3), (3, 4), (1, 4), (1, 3), (2, 4))

Alibi = tuple[int, tuple[int, ...]]  # A venue, and who else was there.


def make(chance: Chance, field: Field, hostile: int, lair: int) -> Truth:
    """The truth, less Control's secret."""
    stream = house.STREAM
    innocent = chance.sample(field.without([hostile]).suspects, len(field.suspects) - 1, stream)
    decoy = chance.pick(field.without(places=[lair]).places, stream)
    elsewhere = field.without(places=[lair, decoy]).places
    unlogged = chance.pick(innocent, stream)
    marks = chance.sample(_PAIRS[: len(field.suspects)], len(field.suspects), stream)
    alibis = _alibis(chance, hostile, innocent)
    files = []
    for suspect in field.suspects:
        count = 2 + chance.below(2, stream)
        if suspect == hostile:
            haunts = [lair, *chance.sample(elsewhere, count - 1, stream)]
        else:
            # The one whom the log cannot clear is cleared by their haunts.
            haunts = chance.sample(elsewhere if suspect == unlogged else field.places, count, stream)
        logged = suspect not in (hostile, unlogged)
        files.append(File(marks[suspect - 1], tuple(sorted(haunts)), *alibis[suspect], logged))
    truth = Truth(hostile=hostile, lair=lair, secret="", files=tuple(files), decoy=decoy)
    prove(truth, field)
    return truth


def _alibis(chance: Chance, hostile: int, innocent: Sequence[int]) -> dict[int, Alibi]:
    stream = house.STREAM
    # An innocent is often alone, or else being alone would be a confession.
    alone = innocent[:1] if chance.below(4, stream) else []
    rest = innocent[len(alone) :]
    parties = [rest] if len(rest) < 4 else [rest[:2], rest[2:]]
    spare, *venues = chance.sample(range(1, house.VENUES + 1), house.VENUES, stream)
    at = {who: venue for party, venue in zip([*parties, alone], venues, strict=False) for who in party}
    alibis = {who: (at[who], tuple(sorted(each for each in at if each != who and at[each] == at[who]))) for who in at}
    friend, pair = chance.pick(innocent, stream), tuple(sorted(chance.sample(parties[0], 2, stream)))
    lies = ((at[pair[0]], ()), (at[friend], (friend,)), (spare, (friend,)), (at[pair[0]], pair))
    return alibis | {hostile: chance.pick((lies[0], *lies), stream)}


def sighting(truth: Truth, suspect: int) -> Clue:
    return Clue("seen", suspect, among=truth.files[suspect - 1].marks)


def account(truth: Truth, suspect: int) -> Clue:
    file = truth.files[suspect - 1]
    return Clue("account", suspect, "testimony", file.company, file.venue)


def against_the_lie(truth: Truth) -> list[Clue]:
    """The accounts that cannot be true together with the Hostile Personality's."""
    lie = account(truth, truth.hostile)
    others = (account(truth, each) for each in range(1, len(truth.files) + 1) if each != truth.hostile)
    return [each for each in others if not agree(lie, each)]


def haunts(truth: Truth, suspect: int, source: Source) -> Clue:
    return Clue("haunts", suspect, source, truth.files[suspect - 1].haunts)


def log(truth: Truth, suspect: int) -> Clue:
    file = truth.files[suspect - 1]
    return Clue("log", suspect, "record", venue=file.venue * file.logged)


def either(truth: Truth, source: Source) -> Clue:
    return Clue("either", source=source, among=tuple(sorted((truth.lair, truth.decoy))))


def ways_to_the_suspect(truth: Truth, field: Field) -> tuple[tuple[Clue, ...], ...]:
    """By marks, by accounts and by records."""
    traces = (Clue("who", mark) for mark in truth.files[truth.hostile - 1].marks)
    files = (piece for each in field.suspects for piece in (log(truth, each), haunts(truth, each, "record")))
    return (
        (*traces, *(sighting(truth, each) for each in field.suspects)),
        tuple(account(truth, each) for each in field.suspects),
        (*files, either(truth, "record")),
    )


def all_evidence(truth: Truth, field: Field) -> tuple[Clue, ...]:
    empty = (Clue("where", place) for place in field.places if place != truth.lair)
    return (*(piece for way in ways_to_the_suspect(truth, field) for piece in way), *empty)


def prove(truth: Truth, field: Field) -> None:
    """Raises ValueError for a case that is not fair."""
    ways, pieces = ways_to_the_suspect(truth, field), all_evidence(truth, field)
    if solve(field, pieces) != ((truth.hostile,), (truth.lair,)):
        raise ValueError("the evidence does not leave one answer")
    if any(1 in map(len, solve(field, (piece,))) for piece in pieces):
        raise ValueError("one piece gives away the suspect or the place")
    if any(solve(field, way).suspects != (truth.hostile,) for way in ways):
        raise ValueError("a way to the suspect does not get there")
    if any(set(one) & set(other) for one, other in combinations(ways, 2)):
        raise ValueError("two ways to the suspect share a piece")
