"""The exact odds of a whole task, from what the player can know."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, prod
from typing import NamedTuple

from engine.cards import JOKER, SUITS, Card, suit_of
from engine.heist import physical
from engine.heist.answers import fit, fitting
from engine.heist.run import surprises_due
from engine.heist.state import Outcome, State

# Rank never matters, so a pile is five counts, and one card stands for each suit.
_KINDS: tuple[Card, ...] = (*(f"A{suit}" for suit in SUITS), JOKER)
Counts = tuple[int, ...]


class Odds(NamedTuple):
    clean: Fraction
    cost: Fraction
    fail: Fraction


def task_odds(state: State, obstacle: Card, draw: int, *, flashback: bool = False) -> Odds:
    """The GM's cards count as unseen, and each answer is the one that `fitting` puts first."""
    unseen, discard = _count(state.deck + state.gm_hand), _count(state.discard)
    first = min(draw, len(state.deck))
    # H13: the rest comes from the reshuffled discards, once the GM has taken a card per operative.
    later = min(draw - first, max(0, sum(discard) - len(state.crew)))
    if state.options.physical:
        # Face-down discards are unseen too, and a reshuffle is not foreseen.
        unseen = _count(physical.unseen(state))
        first, later = min(draw, sum(unseen) - len(state.gm_hand)), 0
    against, due = _count([obstacle]).index(1), 0 if flashback else surprises_due(state)
    announced = () if flashback else tuple(_count([each.card]).index(1) for each in state.announced)
    ways: Counter[Outcome] = Counter()
    for (early, early_ways), (late, late_ways) in product(_hands(unseen, first), _hands(discard, later)):
        hand = tuple(a + b for a, b in zip(early, late, strict=True))
        rest = tuple(a - b for a, b in zip(unseen, early, strict=True))
        for surprises, surprise_ways in _sequences(rest, due):
            ways[_play(hand, (against, *announced, *surprises))] += early_ways * late_ways * surprise_ways
    total = ways.total()
    return Odds(Fraction(ways["clean"], total), Fraction(ways["cost"], total), Fraction(ways["fail"], total))


def _count(cards: Iterable[Card]) -> Counts:
    suits = [suit_of(card) for card in cards]
    return tuple(suits.count(suit_of(kind)) for kind in _KINDS)


def _less(counts: Counts, kind: int) -> Counts:
    return (*counts[:kind], counts[kind] - 1, *counts[kind + 1 :])


def _hands(pile: Counts, size: int) -> Iterator[tuple[Counts, int]]:
    for suited in product(*(range(min(count, size) + 1) for count in pile[:-1])):
        if 0 <= (jokers := size - sum(suited)) <= pile[-1]:
            hand = (*suited, jokers)
            yield hand, prod(map(comb, pile, hand))


def _sequences(pile: Counts, length: int) -> Iterator[tuple[tuple[int, ...], int]]:
    if not length:
        yield (), 1
        return
    for kind, count in enumerate(pile):
        if count:
            for rest, ways in _sequences(_less(pile, kind), length - 1):
                yield (kind, *rest), count * ways


def _play(hand: Counts, facing: tuple[int, ...]) -> Outcome:
    worst: Outcome = "clean"
    for against in facing:
        outcome, hand = _answer(hand, against)
        if outcome == "fail":
            return "fail"
        worst = "cost" if outcome == "cost" else worst
    return worst


@cache
def _answer(hand: Counts, against: int) -> tuple[Outcome, Counts]:
    cards = [kind for kind, count in zip(_KINDS, hand, strict=True) for _ in range(count)]
    for best in fitting(cards, _KINDS[against]):
        return fit(best, _KINDS[against]), _less(hand, _KINDS.index(best))
    return "fail", hand
