"""The facts of the story, which come from events and from the player, and which of them matter now."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.journal import FACT, PIN, page_key
from narrator.games.protocol import Beat
from narrator.matching import stems
from narrator.store.texts import Texts
from narrator.text import as_sentence, excerpt

PINS_CARRIED = 6
RECALLED = 3
FACT_LENGTH = 300

_NAME = re.compile(r"(?<=[\w,;] )[A-Z]\w+")


class Fact(NamedTuple):
    id: int
    turn: int
    chapter: int
    words: str  # Empty once forgotten or erased. It keeps its place, so that the others keep their numbers.
    pinned: bool


def facts(texts: Texts, before: int | None = None) -> list[Fact]:
    """Every fact of this branch, oldest first, as the player last left it."""
    amended = texts.page(f"{FACT}.")
    return [
        Fact(row.id, row.turn, row.chapter, amended.get(row.id, row.words), row.key == PIN)
        for row in texts.remembered((FACT, PIN))
        if before is None or row.turn < before or row.key == PIN
    ]


def recall(texts: Texts, turn: int, chapter: int, beat: Beat) -> list[str]:
    """What a prompt should carry, the most important first."""
    known = [fact for fact in facts(texts, turn) if fact.words]
    known += [
        Fact(0, 0, chapter, words, False)
        for page in ("cast", "thread")
        for words in texts.page(page_key(page)).values()
    ]
    pins = [fact for fact in known if fact.pinned][-PINS_CARRIED:]
    last = texts.passages(chapter, turn, 1)
    own = [fact for fact in known if last and last[0].author == "player" and fact.turn == last[0].turn]
    chosen = dict.fromkeys([*reversed(pins), *own, *_about(known, beat)])
    return [
        as_sentence(excerpt(fact.words if fact.chapter == chapter else f"Some time ago: {fact.words}", FACT_LENGTH))
        for fact in chosen
        if fact.words and fact.words not in beat.facts
    ]


@lru_cache(maxsize=20_000)
def _words_of(text: str) -> tuple[frozenset[str], frozenset[str]]:
    return frozenset(stems(text)), frozenset(stems(*_NAME.findall(text)))


def _about(known: Sequence[Fact], beat: Beat) -> list[Fact]:
    """One name, one rare word of the player's or two of their commoner ones bring a fact back."""
    focus = stems(beat.intent, beat.against)
    told, names = _words_of(" ".join((*beat.facts, f"by {beat.against}", beat.intent)))
    spread = Counter(stem for words in {fact.words for fact in known} for stem in _words_of(words)[0])
    everyday = max(5, len(known) // 10)
    # The crew are in everything, so their names point at nothing.
    subject = (focus | told) - stems(beat.actor)

    def weight(stem: str, own_names: frozenset[str]) -> float:
        if spread[stem] > everyday:
            return 0.25
        if stem in names or stem in own_names or (stem in focus and spread[stem] <= 2):
            return 2 + 1 / spread[stem]
        return 1 if stem in focus else 0.5

    scored = {}
    for fact in known:
        words, own_names = _words_of(fact.words)
        scored[fact.words] = (sum(weight(stem, own_names) for stem in words & subject), fact)
    return [fact for score, fact in sorted(scored.values(), reverse=True)[:RECALLED] if score >= 2]
