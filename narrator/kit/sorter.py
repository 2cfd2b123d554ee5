"""Telling what a line is from its words, by weights that `training/` has learned from example lines."""

import math
import re
from collections.abc import Container, Iterable
from functools import cache
from itertools import pairwise
from operator import mul
from pathlib import Path

import msgspec

from engine.values import Value
from narrator.base.content import SHIPPED
from narrator.base.matching import stem
from narrator.base.word_vectors import vector

_TOKEN = re.compile(r"\{\w+\}|[a-z]+(?:'[a-z]+)?|\d+|[,.?!:\"*%()]")
_MAX_TOKENS = 60
SCALE = 40  # A weight is kept as a whole number of fortieths.


def features(text: str, signs: Iterable[str] = ()) -> set[str]:
    """`text` has {who} for a person in the story, and {me} for a player's character. `signs` come from the scene."""
    found = _TOKEN.findall(re.sub("[“”]", '"', text.lower().rstrip(".")))[:_MAX_TOKENS]
    tokens = ["0" if each.isdigit() else stem(each.replace("'", "")) if each[0].isalpha() else each for each in found]
    pairs = map(" ".join, pairwise(["^", *tokens, "$"]))
    shape = ("^^ " + " ".join(tokens[:2]), f"#{min(len(tokens) // 3, 8)}", "^")
    return {*tokens, *pairs, *shape, *(f"@{sign}" for sign in signs)}


class Sorter(Value):
    learned_from: str  # A digest of the lines, so that a test can tell when the weights are stale.
    labels: list[str]
    weights: dict[str, list[int]]  # For each feature, a label's place and its weight in turn.
    # For each label, weights for the line's vector, which judge words that no example held.
    leanings: list[list[int]]

    def chances(self, text: str, signs: Iterable[str] = (), among: Container[str] | None = None) -> dict[str, float]:
        """Of each label, the likeliest first."""
        meaning = vector(text)
        sums = [sum(map(mul, meaning, each)) for each in self.leanings]
        for feature in features(text, signs):
            row = self.weights.get(feature, [])
            for place, weight in zip(row[::2], row[1::2], strict=True):
                sums[place] += weight
        scores = {label: each for label, each in zip(self.labels, sums, strict=True) if among is None or label in among}
        most = max(scores.values())
        odds = {label: math.exp((each - most) / SCALE) for label, each in scores.items()}
        total = sum(odds.values())
        return {label: odds[label] / total for label in sorted(odds, key=lambda label: -odds[label])}

    def best(self, text: str, among: Container[str] | None = None) -> tuple[str, float]:
        return next(iter(self.chances(text, among=among).items()))


def weights_file(name: str) -> Path:
    return SHIPPED / "shared" / "sorters" / f"{name}.json"


@cache
def sorter(name: str) -> Sorter:
    """That of `kind` tells the kinds of line apart. One named for a kind tells what such a line is after."""
    return msgspec.json.decode(weights_file(name).read_bytes(), type=Sorter)
