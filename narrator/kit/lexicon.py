"""The words that reading knows: their forms, their synonyms and their spelling."""

import difflib
import re
from collections import defaultdict
from collections.abc import Mapping, Set
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.values import Authored
from narrator.base.content import SHIPPED, checked_table, per_folder
from narrator.base.matching import stem, words_in

Phrase = tuple[str, ...]  # The stem of a word, or the stems of a phrase.

_MIN_TYPO, _LONG_WORD, _MAX_WORD = 4, 8, 24
_MIN_PART = 4


class Synonyms(Authored):
    chatter: str = ""
    negations: str = ""
    faint: str = ""
    him: str = ""
    her: str = ""
    groups: tuple[str, ...] = ()
    forms: dict[str, str] = {}


@per_folder
def synonyms() -> Synonyms:
    return checked_table("shared", "synonyms", Synonyms)


@lru_cache(maxsize=8192)
def key_phrases(text: str) -> tuple[Phrase, ...]:
    """A table's list: spaces between entries, and hyphens within a phrase."""
    forms = synonyms().forms
    phrases = (tuple(stem(forms.get(word, word)) for word in words_in(each)) for each in text.split())
    return tuple(dict.fromkeys(filter(None, phrases)))


@per_folder
def kin() -> Mapping[Phrase, frozenset[str]]:
    """The stems that a word or phrase may stand for."""
    found: dict[Phrase, set[str]] = defaultdict(set)
    for group in map(key_phrases, synonyms().groups):
        for phrase in group:
            found[phrase].update(other[0] for other in group if len(other) == 1)
    return {phrase: frozenset(others) for phrase, others in found.items()}


@cache
def _dictionary() -> frozenset[str]:
    """The shipped tables hold enough English to tell most real words from slips."""
    text = " ".join(
        path.read_text(encoding="utf-8")
        for path in SHIPPED.glob("*/tables/**/*.toml")
        if "world" not in path.parts[-2:]
    )
    return frozenset(re.findall("[a-z]+", text.lower()))


def respelt(word: str, expected: Set[str]) -> list[str]:
    """The word; or, if it is no known word, the expected one that it is a slip for, or the two that it joins."""
    word = synonyms().forms.get(word, word)
    if word in expected or not (_MIN_TYPO <= len(word) <= _MAX_WORD and word.isascii()) or _is_known(word):
        return [word]
    if meant := _one_slip_from(word, expected):
        return meant[:1]
    if len(word) >= _LONG_WORD and (meant := difflib.get_close_matches(word, sorted(expected), 1, 0.84)):
        return meant
    if meant := [each for each in _one_slip_from(word, _dictionary()) if (stem(each),) in kin()]:
        return meant[:1]
    halves = ([word[:cut], word[cut:]] for cut in range(_MIN_PART, len(word) - _MIN_PART + 1))
    return next((pair for pair in halves if _dictionary().issuperset(pair)), [word])


def _is_known(word: str) -> bool:
    bases = (word, word.removesuffix("s"), stem(word), stem(word) + "e")
    return not _dictionary().isdisjoint(bases)


def _one_slip_from(word: str, words: Set[str]) -> list[str]:
    near = process.extract(word, list(words), scorer=OSA.distance, score_cutoff=1, limit=None)
    # Slips rarely fall on the first letter, and "mother" must not become "other".
    return sorted(each for each, _, _ in near if each[0] == word[0])
