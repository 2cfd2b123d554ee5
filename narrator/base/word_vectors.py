"""How near in meaning two English texts are, by adding up a row of numbers for each word, in any order."""

import math
import re
from functools import cache, lru_cache
from operator import mul

import msgspec

from narrator.base.content import SHIPPED
from narrator.base.matching import stem, words_in

FILE = SHIPPED / "shared" / "sorters" / "words.msgpack"
SIZE = 160
_MAX_WORDS = 80

Vector = tuple[float, ...]


@cache
def _rows() -> dict[str, bytes]:
    """By stem, as signed bytes. The rarer the word, the longer its row."""
    return msgspec.msgpack.decode(FILE.read_bytes(), type=dict[str, bytes])


@lru_cache(maxsize=4096)
def vector(text: str) -> Vector:
    """Of length 1, or all noughts if no word is known. Slots such as {who} are left out."""
    known, said = _rows(), words_in(re.sub(r"\{\w+\}", "", text))[:_MAX_WORDS]
    rows = [memoryview(known[each]).cast("b") for each in {stem(word) for word in said} if each in known]
    summed = list(map(sum, zip(bytes(SIZE), *rows, strict=True)))
    length = math.hypot(*summed) or 1
    return tuple(each / length for each in summed)


def likeness(one: str, other: str) -> float:
    """Near 0 for texts that have nothing to do with each other, and 1 for the same words."""
    return float(sum(map(mul, vector(one), vector(other))))
