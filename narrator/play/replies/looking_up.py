"""Finding what has been written in answer to a question. It must be of the sort wanted, and about the right thing."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine import world as w
from engine.keys import Key, slot
from narrator.base.matching import stem, stems, words_in
from narrator.base.sentences import split
from narrator.base.word_vectors import likeness
from narrator.kit.sentence import Evidence, strongest
from narrator.play.replies.asking import Asked

_NUMBER = re.compile(
    r"\b(?:\d+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|dozen|hundred|thousand)\b",
    re.IGNORECASE,
)
_SOMEBODY = re.compile(r"\b(?:s?he|his|her|they|each)\b", re.IGNORECASE)
_OF_ME = re.compile(r"(?:\w+ )?am i\b", re.IGNORECASE)
_IDLE = """happen go make seem take give want need come actual whole even supposed deal business person across stuff
roughly going"""
_TWO_WORDS = 1.6
_SURE = 1.9  # A score that takes the right sort of answer, or several of its words.
_NEARBY = 0.55  # What a word counts for when it is only in the description of the answer's surroundings.


class Written(NamedTuple):
    being: w.Being
    key: Key
    ask: str = ""  # Empty for a description.
    sure: bool = False  # It is nearly always the answer, and may be held to as true.

    @property
    def said(self) -> str:
        heard = self.ask and self.being.kind == "person"
        return f"You have it from {slot(self.being.keys.name)}: “{slot(self.key)}”" if heard else slot(self.key)


@lru_cache(maxsize=4096)
def _listed(text: str) -> frozenset[str]:
    return frozenset("-".join(map(stem, words_in(each))) for each in text.split())


@lru_cache(maxsize=4096)
def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, words_in(text)))


def fit(asked: Asked, ask: str, say: str) -> float:
    """How surely it is the sort of answer that is wanted."""
    cued, holds = _listed(asked.detail.cues) & _listed(ask), asked.detail.holds
    held = _NUMBER.search(say) if holds == "number" else _listed(holds) & _stems(say) - _stems(asked.text)
    return 1 if cued and (held or not holds) else 0.85 if cued else 0.7 if held else 0


def _weights(asked: Asked) -> Evidence:
    """Of the words that say what it is about. A noun says most."""
    mentions, nouns = asked.mentions, asked.mentions.nouns(asked.subject)
    cues = " ".join(each for each in asked.detail.cues.split() if "-" not in each)
    return {at: 1 if at in nouns else 0.7 for at in mentions.content(asked.subject, beside=f"{_IDLE} {cues}")}


def _name(asked: Asked) -> set[str]:
    return stems(asked.known.name(asked.subject)) - _stems("mr mrs miss dr agent sir") if asked.subject else set()


def _candidates(asked: Asked, near: set[str]) -> Iterator[Written]:
    """Reading an answer costs time, so one from elsewhere must share a word with the question."""
    said, cues = stems(*asked.mentions.said.words), _listed(asked.detail.cues)
    for being in asked.known.beings:
        keys = being.keys
        if being.kind != "plan" and (being.source in near or being.kind != "person"):
            yield Written(being, keys.look if being.kind == "person" else keys.about)
        for number in range(being.answers):
            ask = asked.known.text(keys.nth("ask", number))
            if said & _stems(ask) or cues & _listed(ask) or (being.source in near and being.kind != "person"):
                yield Written(being, keys.nth("say", number), ask)


def prepared(asked: Asked) -> Written | None:
    known, said, weights = asked.known, asked.mentions.said, _weights(asked)
    around: dict[str, str] = {}
    for being in known.beings:
        around[being.source] = f"{around.get(being.source, '')} {known.name(being)} {known.text(being.keys.about)}"
    nearby = {source: said.naming(text, _NEARBY, loosely=False) for source, text in around.items()}
    near = {each.source for each in ((asked.subject,) if asked.subject else (known.here, known.focus)) if each}
    scored = (
        (_score(asked, each, weights, nearby[each.being.source], near=each.being.source in near), each)
        for each in _candidates(asked, near)
    )
    score, best = max(scored, key=lambda each: each[0], default=(0, None))
    if not (best and score):
        return None
    return best._replace(sure=score >= _SURE and not (best.ask and best.being.kind == "person"))


def _score(asked: Asked, written: Written, weights: Evidence, nearby: Evidence, *, near: bool) -> float:
    """Nought unless it would do."""
    known, subject, said, being = asked.known, asked.subject, asked.mentions.said, written.being
    ask, say = written.ask.replace("-", " "), known.text(written.key)
    own = strongest(said.naming(ask), said.naming(say, 0.8, loosely=False))
    hits, fitting = sum(own.get(at, 0) for at in weights), fit(asked, written.ask, say)
    if being.kind == "person" and not ask and asked.intent not in ("age", "armed", "clothes", "holding"):
        fitting = 0
    if not (say and (hits or fitting or not weights)):
        return 0
    hearsay = bool(ask) and being.kind == "person"
    covered = sum(weight * max(own.get(at, 0), nearby.get(at, 0)) for at, weight in weights.items())
    name = _name(asked)
    named = bool(name & _stems(f"{ask} {say}") or (being == subject and (hits or not hearsay)))
    # The size of the yard is not that of its foreman.
    beside = (
        subject
        and near
        and ask
        and (hits or not hearsay)
        and (subject.kind != "person" or hits or _SOMEBODY.search(say))
    )
    covered += 1 if named else _NEARBY if beside else 0
    wanted = sum(weights.values()) + bool(subject)
    cover = covered / wanted if wanted else float(near and bool(ask) and not hearsay)
    # One word in common is chance, unless it names a thing or the answer belongs to the scene.
    anchored = near or named or hits >= _TWO_WORDS or any(weights[at] == 1 and own.get(at) for at in weights)
    keys = [at for at in weights if own.get(at) == 1]
    # An answer is mostly about the first of its words.
    headed = any(at in weights for at in said.naming(ask.partition(" ")[0], loosely=False))
    # What somebody once said of a thing is seldom what it says, looks like or is doing.
    apt = fitting or asked.detail.chatty or len(keys) > 1 or (headed and 1 not in weights.values())
    # One who goes everywhere with the players, as Control does, is quoted only on themselves.
    if hearsay and (not apt or _OF_ME.match(asked.text) or not (being.place or being == subject)):
        return 0
    if fitting and cover >= {1: 0.5, 0.85: 0.6, 0.7: 0.7}[fitting]:
        enough = True
    elif asked.detail.strict or not ask:
        enough = cover >= 0.75 and hits + named >= _TWO_WORDS + 0.7 * (asked.detail.form != "closed")
    elif len(keys) > 1:
        enough = cover >= (0.65 if hearsay or asked.options else 0.45)
    elif asked.detail.form == "closed":
        enough = bool(keys) and cover >= 0.7
    else:
        keyed = keys or (not weights and name & _stems(ask))
        strays = any(weights[at] == 1 and at not in own and at not in nearby for at in weights)
        enough = bool(keyed) and not strays and cover >= (0.5 if headed else 0.6 if hits >= _TWO_WORDS else 0.75)
    if not (enough and anchored):
        return 0
    return (
        cover
        + 0.6 * fitting
        + 0.15 * (near + headed + len(keys))
        + 0.1 * (bool(ask) - hearsay)
        + 0.5 * likeness(asked.text, f"{ask} {say}")
    )


def told(asked: Asked) -> str:
    """A sentence of the story that holds the whole answer."""
    wanted = stems(*(asked.mentions.said.words[at] for at in _weights(asked)))
    name = _name(asked)
    least = 1 if asked.detail.holds or asked.intent == "has" else 2
    if len(wanted) + bool(name) < least:
        return ""
    for paragraph in asked.known.told.splitlines():
        for sentence in split(paragraph) if wanted <= _stems(paragraph) else ():
            held = _stems(sentence)
            whole = wanted <= held and (not name or name & held) and not re.search('[“”"]', sentence)
            if whole and (not asked.detail.holds or fit(asked, "", sentence)):
                return sentence
    return ""
