"""Picking out what a player wants kept out of the story, however the wish is put."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from narrator.base.content import shipped
from narrator.base.word_vectors import likeness, vector

_CLAUSE = re.compile(r"[,.;:!?()]| - | (?=(?:but|so|because) )")
_WORD = re.compile(r"[^\W\d_][\w'-]*")
_WISHING = re.compile(r"\b(?:no|not|nothing|please|keep|leave|avoid|skip|easy|c(?:an|ould) (?:we|you))\b|n't", re.I)
_HARM = re.compile(r"\b(?:harm|hurt|kill|die|dead|death|danger|peril|cruel|bad|happen|graphic|surviv|safe)", re.I)
# A missed limit is the worst of slips, so each of these is as good as a chance from the sorter.
_UNEASE = (
    (0.6, re.compile(r"phobi|(?:un|not )comfortable|\bme (?:\w+ ){0,2}(?:uneasy|queasy)|'m \w* ?scared of", re.I)),
    (0.2, re.compile(r"too much|for me\b|\bme out\b|upset|can't (?:do|handle|stand|cope)|go easy|in real life", re.I)),
)  # fmt: skip
_THE = frozenset(("the", "that", "this"))
_MAX_WORDS = 60
_CUE = 0.4  # What a word that leads up to a topic counts for, or one of wishing in its clause.
_ALIKE = 0.6
_SAME = 0.99
# The less likely that the line is a limit at all, the plainer its topic must be. Each is a chance, and a score.
_NEEDED = ((0.85, 0.35), (0.6, 0.75), (0.2, 1.3), (0.05, 1.9))


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(shipped("shared", "limits")[name].split())


@lru_cache(maxsize=512)
def _like(word: str, name: str) -> float:
    return 1 if word in _words(name) else max(likeness(word, each) for each in _words(name))


class _Candidate(NamedTuple):
    score: float
    words: str
    the: bool
    listed: bool  # It counts beside a better one: "no spiders or snakes".


def _candidates(text: str, usual: str) -> Iterator[_Candidate]:
    """Each run of words that are no part of the wish."""
    for clause in _CLAUSE.split(" ".join(text.split()[:_MAX_WORDS])):
        before: list[str] = []
        for framing, group in groupby(_WORD.findall(clause), lambda word: word.lower() in _words("framing")):
            run = list(group)
            if not framing:
                like, last = max((_like(word.lower(), usual), at) for at, word in enumerate(run, 1))
                # Whatever follows a well-known subject is most often its verb.
                words = " ".join(run[:last][-3:] if like >= _ALIKE else run[-3:])
                named = usual == "creatures" and words.istitle() and (bool(before) or not any(vector(words)))
                lead = next((word for word in reversed(before) if word not in _THE), "")
                score = max(like, named) + _CUE * (lead in _words("leading")) + _CUE * bool(_WISHING.search(clause))
                score += sum(worth for worth, pattern in _UNEASE if pattern.search(clause)) + 0.15 * (like > _SAME)
                listed = like > _SAME or (lead in ("or", "nor", "and") and before[-1] == lead and score >= _CUE)
                yield _Candidate(score, words, bool(_THE & set(before[-1:])), listed)
            before += map(str.lower, run)


def topics(text: str, chance: float, *, of_harm: bool) -> list[str]:
    """`chance` is that of its being a limit, and `of_harm` says that the wish is for somebody to be spared."""
    chance = max([chance, *(worth for worth, pattern in _UNEASE if pattern.search(text))])
    if (needed := next((score for least, score in _NEEDED if chance >= least), None)) is None:
        return []
    for word, topic in shipped("shared", "limits")["meaning"].items():
        text = re.sub(rf"\b{word}\b", topic, text, flags=re.IGNORECASE)
    harm = bool(_HARM.search(text)) or (of_harm and chance >= 0.6)
    for usual in ("creatures", "subjects") if of_harm else ("subjects", "creatures"):
        found = sorted(_candidates(text, usual), key=lambda each: -each.score)
        if found and found[0].score >= needed and (harm or usual == "subjects"):
            kept = (each for each in found if each is found[0] or each.listed)
            return list(dict.fromkeys(_topic(each, harm, usual) for each in kept))
    return []


def _topic(found: _Candidate, harm: bool, usual: str) -> str:
    spared = harm and (usual == "creatures" or found.words.lower() in _words("creatures"))
    # "Dead horses" is a topic as it stands.
    spared = spared and not _HARM.match(found.words)
    return f"harm to {'the ' * found.the}{found.words}" if spared else found.words.lower()
