"""What follows from the evidence, a step at a time, with the reason for each (L16).

It knows only what a player is told. Every piece is true but the Hostile Personality's account. It was alone at the
incident, and hides in one of its own haunts. No two suspects have the same marks.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import Literal, NamedTuple

from engine.lacuna.state import Clue, Mission

Rule = Literal["lacks", "matches", "vouched", "against_log", "conflict", "homeless", "unhaunted"]


class Field(NamedTuple):
    """Who and where are still in question."""

    suspects: tuple[int, ...]
    places: tuple[int, ...]

    def without(self, suspects: Sequence[int | None] = (), places: Sequence[int | None] = ()) -> "Field":
        return Field(
            tuple(each for each in self.suspects if each not in suspects),
            tuple(each for each in self.places if each not in places),
        )

    def only(self, suspects: Sequence[int | None] = (), places: Sequence[int | None] = ()) -> "Field":
        return Field(
            tuple(each for each in self.suspects if not suspects or each in suspects),
            tuple(each for each in self.places if not places or each in places),
        )


class Step(NamedTuple):
    rule: Rule
    pieces: tuple[Clue, ...]
    leaves: Field


def outright(field: Field, piece: Clue) -> Field:
    """Less what one piece rules out in so many words. The board crosses off this much unasked."""
    match piece.kind:
        case "where":
            return field.without(places=[piece.about])
        case "either":
            return field.only(places=piece.among)
        case "log" if piece.venue:
            return field.without([piece.about])
        case "judged":
            return field.without(piece.among) if piece.holds else field.only(piece.among)
    return field


def next_step(field: Field, pieces: Sequence[Clue]) -> Step | None:
    """The plainest thing that follows, and narrows the field."""
    return next((step for step in _steps(field, pieces) if step.leaves != field), None)


@lru_cache(maxsize=4096)
def solve(field: Field, pieces: tuple[Clue, ...]) -> Field:
    for piece in pieces:
        field = outright(field, piece)
    while step := next_step(field, pieces):
        field = step.leaves
    return field


def on_board(mission: Mission) -> Field:
    return Field(mission.suspects, mission.places)


def follows(mission: Mission) -> Field:
    """All that the team could work out. No screen may show it: the reasoning is the player's."""
    return solve(on_board(mission), mission.evidence)


def agree(one: Clue, other: Clue) -> bool:
    """Whether two accounts could both be true. Each names everybody who was there."""
    first, second = {one.about, *one.among}, {other.about, *other.among}
    return first == second if one.venue == other.venue else first.isdisjoint(second)


def _steps(field: Field, pieces: Sequence[Clue]) -> Iterator[Step]:
    def of(kind: str) -> list[Clue]:
        return [piece for piece in pieces if piece.kind == kind]

    yield from _by_marks(field, of("seen"), of("who"))
    yield from _by_accounts(field, of("account"), [log for log in of("log") if log.venue])
    yield from _by_haunts(field, [each for each in of("haunts") if each.about in field.suspects])


def _by_marks(field: Field, sightings: list[Clue], traces: list[Clue]) -> Iterator[Step]:
    for seen in sightings:
        if set(seen.among) <= {trace.about for trace in traces}:
            yield Step("matches", (seen, *traces), field.only([seen.about]))
        for trace in traces:
            if trace.about not in seen.among:
                yield Step("lacks", (seen, trace), field.without([seen.about]))


def _by_accounts(field: Field, accounts: list[Clue], logs: list[Clue]) -> Iterator[Step]:
    for account, log in product(accounts, logs):
        if (log.about in (account.about, *account.among)) != (log.venue == account.venue):
            yield Step("against_log", (account, log), field.only([account.about]))
    for one, other in combinations(accounts, 2):
        if not agree(one, other):
            yield Step("conflict", (one, other), field.only([one.about, other.about]))
    for account in accounts:
        yield Step("vouched", (account,), field.without(account.among))


def _by_haunts(field: Field, haunts: list[Clue]) -> Iterator[Step]:
    for each in haunts:
        if set(each.among).isdisjoint(field.places):
            yield Step("homeless", (each,), field.without([each.about]))
    if {each.about for each in haunts} == set(field.suspects):
        yield Step("unhaunted", tuple(haunts), field.only(places=[place for each in haunts for place in each.among]))
