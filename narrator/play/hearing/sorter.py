"""Telling what kind of line it is from its small words, by naive Bayes over shared/tables/examples.toml."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, get_args

from engine.values import Lines
from narrator.base.content import per_folder, table_or_shipped
from narrator.base.matching import stem

# A flourish is a deed that needs no draw or roll.
Kind = Literal["action", "flourish", "question", "rules", "speech", "plan", "correction", "aside"]
KINDS: tuple[Kind, ...] = get_args(Kind)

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


class Sorter:
    def __init__(self, examples: dict[Kind, Lines]) -> None:
        self._counts = {
            kind: Counter(each for line in lines for each in features(line)) for kind, lines in examples.items()
        }
        self._known = set[str]().union(*self._counts.values())

    def scores(self, text: str, kinds: Iterable[Kind] = KINDS) -> dict[Kind, float]:
        """How far each kind is behind the likeliest, in natural logarithms of the odds."""
        seen, scores = features(text) & self._known, {}
        for kind in kinds:
            counts = self._counts[kind]
            size = math.log(counts.total() + _SMOOTHING * len(self._known))
            scores[kind] = sum(math.log(counts[each] + _SMOOTHING) - size for each in seen)
        best = max(scores.values())
        return {kind: best - score for kind, score in sorted(scores.items(), key=lambda each: -each[1])}


@per_folder
def sorter() -> Sorter:
    return Sorter(table_or_shipped("shared", "examples", dict[Kind, Lines], overlaid=True))
