"""Telling what kind of line it is from its small words, by naive Bayes over the examples in shared/tables."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import Generic, Literal, TypeVar, get_args

from engine.values import Authored, Lines
from narrator.base.content import per_folder, table_or_shipped
from narrator.base.matching import stem

# A flourish is a deed that needs no draw or roll.
Kind = Literal["action", "flourish", "question", "rules", "speech", "plan", "correction", "aside"]
KINDS: tuple[Kind, ...] = get_args(Kind)
K = TypeVar("K")

_TOKEN = re.compile(r"\{\w+\}|[a-z]+(?:'[a-z]+)?|\d+|[,.?!:\"]")
_MAX_TOKENS = 60
_SMOOTHING = 0.1


def features(text: str) -> set[str]:
    """`text` has {who} for a person in the story, and {me} for a player's character."""
    found = _TOKEN.findall(re.sub("[“”]", '"', text.lower().rstrip(".")))[:_MAX_TOKENS]
    tokens = ["0" if each.isdigit() else stem(each.replace("'", "")) if each[0].isalpha() else each for each in found]
    pairs = [" ".join(pair) for pair in pairwise(["^", *tokens, "$"])]
    # How a line opens says most, so it counts twice.
    return {*tokens, *pairs, "^^ " + " ".join(tokens[:1]), "^^ " + " ".join(tokens[:2])}


class Aside(Authored):
    lines: Lines
    told: tuple[str, ...] = ()


class Sorter(Generic[K]):
    def __init__(self, examples: dict[K, Lines]) -> None:
        self._counts = {
            kind: Counter(each for line in lines for each in features(line)) for kind, lines in examples.items()
        }
        self._known = set[str]().union(*self._counts.values())

    def scores(self, text: str, kinds: Iterable[K] = ()) -> dict[K, float]:
        """How far each kind is behind the likeliest, in natural logarithms of the odds."""
        seen, scores = features(text) & self._known, {}
        for kind in kinds or self._counts:
            counts = self._counts[kind]
            size = math.log(counts.total() + _SMOOTHING * len(self._known))
            scores[kind] = sum(math.log(counts[each] + _SMOOTHING) - size for each in seen)
        best = max(scores.values())
        return {kind: best - score for kind, score in sorted(scores.items(), key=lambda each: -each[1])}


@per_folder
def asides() -> dict[str, Aside]:
    return table_or_shipped("shared", "asides", dict[str, Aside], overlaid=True)


@per_folder
def sorter() -> Sorter[Kind]:
    examples = table_or_shipped("shared", "examples", dict[Kind, Lines], overlaid=True)
    # With all of them, any line of rare words would sound like an aside.
    some = (line for each in asides().values() for line in each.lines[::3])
    return Sorter(examples | {"aside": (*examples["aside"], *some)})


@per_folder
def aside_sorter() -> Sorter[str]:
    return Sorter({wish: each.lines for wish, each in asides().items()})
