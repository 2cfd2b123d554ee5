"""Matching a player's sentence to tagged things, with no model."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

_WORD = re.compile(r"[^\W\d_]+")
_FILLER = frozenset(
    """a an the and or but of to in on at by for with from into onto as is are was be it its this that these those i me
    my we us our you your he she his her him they them their then so up out off over past s t ll m d re ve not no has
    have do does will can just while when what who there try use using get go""".split()  # noqa: SIM905
)


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    from snowballstemmer.english_stemmer import EnglishStemmer

    # A stemmer keeps state as it works, so threads cannot share one.
    return str(EnglishStemmer().stemWord(word))


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def runs(words: Sequence[str], length: int) -> list[tuple[str, ...]]:
    """Each stretch of this many words, in order."""
    return [tuple(words[start : start + length]) for start in range(len(words) - length + 1)]


def is_filler(word: str) -> bool:
    return word in _FILLER


def stems(*texts: str) -> set[str]:
    """The words that carry meaning, with their endings removed, so that "picking" meets "picks"."""
    return {stem(word) for text in texts for word in words_in(text) if word not in _FILLER}


def overlap(said: set[str], name: str, tags: Iterable[str] = ()) -> int:
    """How strongly the words point at a thing: its own name counts double."""
    named = stems(name)
    return 2 * len(said & named) + len(said & (stems(*tags) - named))
