"""Matching a player's sentence to tagged things, with no model."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from narrator.base.scripts import SIGNS, UNSPACED, is_unspaced, script_of

_WORD = re.compile(r"[^\W\d_]+")
# Anything but Latin letters and common punctuation.
_FOREIGN = re.compile("[^\x00-\u02ff\u2000-\u206f]")
# These join "the", "and" and "in" to the front of a word.
_PREFIXING = ("ARABIC", "HEBREW")
_FILLER = frozenset(
    """a an the and or but of to in on at by for with from into onto as is are was be it its this that these those i me
    my we us our you your he she his her him they them their then so up out off over past s t ll m d re ve not no has
    have do does will can just while when what who there try use using get go""".split()  # noqa: SIM905
)


@lru_cache(maxsize=32768)
def stem(word: str, language: str = "english") -> str:
    import snowballstemmer

    if language not in snowballstemmer.algorithms():
        return word
    # A stemmer keeps state as it works, so threads cannot share one.
    return str(snowballstemmer.stemmer(language).stemWord(word))


@cache
def _foreign_word() -> re.Pattern[str]:
    return re.compile(rf"[{UNSPACED}]+|(?:[^\W\d_{UNSPACED}]|[{SIGNS}])+")


def words_in(text: str) -> list[str]:
    """A stretch of an unspaced script counts as one word."""
    return (_foreign_word() if _FOREIGN.search(text) else _WORD).findall(text.lower())


def units(text: str) -> list[str]:
    """What texts are compared by: words, and in an unspaced script each pair of neighbouring characters."""
    if not _FOREIGN.search(text):
        return words_in(text)
    return [unit for word in words_in(text) for unit in _pairs(word)]


def _pairs(word: str) -> list[str]:
    return [word[at : at + 2] for at in range(len(word) - 1)] if word[1:] and is_unspaced(word[0]) else [word]


def runs(words: Sequence[str], length: int) -> list[tuple[str, ...]]:
    """Each stretch of this many words, in order."""
    return [tuple(words[start : start + length]) for start in range(len(words) - length + 1)]


def is_filler(word: str) -> bool:
    return word in _FILLER


def stems(*texts: str) -> set[str]:
    """The words that carry meaning, with their endings removed, so that "picking" meets "picks"."""
    return {stem(word) for text in texts for word in units(text) if word not in _FILLER}


def mentions(text: str, topic: str, language: str = "english") -> bool:
    """Whether a text holds every word of a topic, with any ending that English or the language gives it."""
    said = [word for word in words_in(text) if word not in _FILLER]

    def holds(word: str) -> bool:
        # A word breaker would miss 蜘蛛 in 蜘蛛网, and here a miss is worse than a false alarm.
        if is_unspaced(word[0]) or (not word.isascii() and script_of(word) in _PREFIXING):
            return any(word in each or stem(word, language) == stem(each, language) for each in said)
        return any(stem(word, name) == stem(each, name) for name in {"english", language} for each in said)

    wanted = [word for word in words_in(topic) if word not in _FILLER]
    return bool(wanted) and all(map(holds, wanted))


def overlap(said: set[str], name: str, tags: Iterable[str] = ()) -> int:
    """How strongly the words point at a thing: its own name counts double."""
    named = stems(name)
    return 2 * len(said & named) + len(said & (stems(*tags) - named))
