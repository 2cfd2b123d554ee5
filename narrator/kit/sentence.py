"""A player's sentence, taken apart so that each word can be weighed as evidence."""

import re
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar

from narrator.base.content import per_folder
from narrator.base.matching import is_filler, stem, stems, words_in
from narrator.kit.lexicon import Phrase, key_phrases, kin, respelt, synonyms

K = TypeVar("K")
# How strongly each word points at one thing, by the word's place in the sentence.
Evidence = dict[int, float]

SYNONYM = 0.6
# A move is stated well within this, and a pasted page must not keep the player waiting.
MAX_WORDS = 120
_PHRASE_GAP = 2
_NEGATED_WORDS = 4
_CLAUSE_END = re.compile(r"[,.;:!?]|\b(?=(?:and|but|then|so|I|we)\b)")


@lru_cache(maxsize=4096)
def _names_in(text: str) -> tuple[frozenset[str], frozenset[str]]:
    """Its stems, and those of each two neighbours run together."""
    return frozenset(stems(text)), frozenset(stem(one + other) for one, other in pairwise(words_in(text)))


@lru_cache(maxsize=64)
def _vocabulary(texts: tuple[str, ...]) -> frozenset[str]:
    return frozenset(word for each in texts for word in words_in(each))


@per_folder
def _kin_by_first_stem() -> dict[str, list[tuple[Phrase, frozenset[str]]]]:
    found: dict[str, list[tuple[Phrase, frozenset[str]]]] = {}
    for phrase, others in kin().items():
        found.setdefault(phrase[0], []).append((phrase, others))
    return found


class Sentence:
    def __init__(self, text: str, expected: Iterable[str] = (), *, denials: bool = False) -> None:
        """Slips are mended toward the words of the `expected` texts. What is denied is dropped, but for `denials`."""
        self.text = text
        known = _vocabulary(tuple(expected))
        self.words: list[str] = []
        self._clause: list[int] = []
        self._typed: list[str] = []
        for number, clause in enumerate(_CLAUSE_END.split(text)):
            for word in words_in(clause)[: max(0, MAX_WORDS - len(self.words))]:
                mended = respelt(word, known)
                self.words += mended
                self._typed += [word] if len(mended) == 1 else mended
            self._clause += [number] * (len(self.words) - len(self._clause))
        self._stems = [stem(word) for word in self.words]
        for last in () if denials else self.places(synonyms().negations, last=True):
            for place in range(last + 1, min(last + 1 + _NEGATED_WORDS, len(self.words))):
                if self._clause[place] == self._clause[last]:
                    self.words[place] = self._stems[place] = ""
        # "Trap door" and "trapdoor" are the same thing, whichever side writes which.
        pairs = enumerate(pairwise(self.words))
        self._joined = {place: stem("".join(pair)) for place, pair in pairs if min(map(len, pair)) > 2}
        self._faint = set(self.places(synonyms().faint))
        self._kin: dict[int, frozenset[str]] = {}
        opening = _kin_by_first_stem()
        for phrase, others in (pair for first in set(self._stems) for pair in opening.get(first, ())):
            for place, *_ in self._matches(phrase):
                self._kin[place] = self._kin.get(place, frozenset()) | others
        self._any = frozenset(self._stems).union(self._joined.values(), *self._kin.values())

    def _matches(self, phrase: Phrase) -> Iterable[list[int]]:
        if phrase[0] not in self._stems:
            return
        for start in (place for place, each in enumerate(self._stems) if each == phrase[0]):
            found = [start]
            for wanted in phrase[1:]:
                ahead = self._stems[found[-1] + 1 : found[-1] + 2 + _PHRASE_GAP]
                if wanted in ahead:
                    found.append(found[-1] + 1 + ahead.index(wanted))
            if len(found) == len(phrase) and self._clause[start] == self._clause[found[-1]]:
                yield found

    def places(self, listed: str, *, last: bool = False) -> list[int]:
        """Where the words and phrases of a table's list stand."""
        phrases = (each for each in key_phrases(listed) if each[0] in self._stems)
        return sorted({found[-1 if last else 0] for phrase in phrases for found in self._matches(phrase)})

    def listed_in(self, listed: str, weight: float = 1) -> Evidence:
        """The words of a table's list, as they stand. A phrase is surer than a word, so it counts for more."""
        phrases = sorted((each for each in key_phrases(listed) if each[0] in self._stems), key=len)
        matches = (found for phrase in phrases for found in self._matches(phrase))
        return {found[0]: weight * (1.5 if len(found) > 1 else 1) for found in matches}

    def naming(self, text: str, weight: float = 1, *, loosely: bool = True) -> Evidence:
        """The words that a text holds too; `loosely`, their synonyms as well."""
        wanted, joined = _names_in(text)
        if wanted.isdisjoint(self._any) and joined.isdisjoint(self._stems):
            return {}
        found: Evidence = {}
        for place, (word, own) in enumerate(zip(self.words, self._stems, strict=True)):
            if self._joined.get(place) in wanted or ((own in wanted or own in joined) and not is_filler(word)):
                found[place] = weight
            elif loosely and not wanted.isdisjoint(self._kin.get(place, ())):
                found[place] = weight * SYNONYM
        return {place: weight / 4 if place in self._faint else weight for place, weight in found.items()}

    def alluding(self, text: str, weight: float) -> Evidence:
        """Words such as "him" or "the lady", if the text speaks of such a person."""
        told = {(stem(word),) for word in words_in(text)}
        people = (listed for listed in (synonyms().him, synonyms().her) if told.intersection(key_phrases(listed)))
        return self.listed_in(" ".join(people), weight)

    def clauses(self, without: Container[int]) -> list[str]:
        """Less what is denied, and as typed: mending can spoil a rare word."""
        kept: dict[int, list[str]] = {}
        for place, word in enumerate(self.words):
            if word and place not in without:
                kept.setdefault(self._clause[place], []).append(self._typed[place])
        return [" ".join(words) for words in kept.values() if not all(map(is_filler, words))]

    def is_noun(self, place: int) -> bool:
        """By the word before it: "the lift" is no lifting."""
        led = place > 0 and self._clause[place - 1] == self._clause[place]
        return led and self.words[place - 1] in ("the", "a", "an", "that", "this", "those", "these", "s")

    def is_owned(self, place: int) -> bool:
        """Whether the speaker calls it theirs, as in "my old boots"."""
        before = self.words[max(0, place - 2) : place]
        return bool({"my", "our"} & set(before)) and (before[-1] in ("my", "our") or not is_filler(before[-1]))

    @property
    def is_chatter(self) -> bool:
        return 0 in self.places(synonyms().chatter) and not re.search(
            r"[.!] I (?!am|was|think|love|like)\w+ \w", self.text
        )

    @property
    def is_first_person(self) -> bool:
        return bool({"i", "we", "let"} & set(self.words[:3]))


def strongest(*sources: Evidence) -> Evidence:
    """A word counts once, for the best reason that it has."""
    return {place: max(each.get(place, 0) for each in sources) for source in sources for place in source}


def contest(rivals: Mapping[K, Evidence]) -> dict[K, float]:
    """Each rival's score. A word goes to those that it fits best, and says less the more of them there are."""
    scores = dict.fromkeys(rivals, 0.0)
    for place, best in strongest(*rivals.values()).items():
        takers = [key for key, evidence in rivals.items() if evidence.get(place) == best]
        for key, evidence in rivals.items():
            scores[key] += best / len(takers) ** 0.5 if key in takers else evidence.get(place, 0) / 4
    return scores


def lead(scores: Mapping[K, float]) -> float:
    """How far the best is ahead of the next."""
    first, second, *_ = [*sorted(scores.values(), reverse=True), 0.0, 0.0]
    return first - second
