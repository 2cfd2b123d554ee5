"""The facts of the story, which come from events and from the player, and which of them matter now."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.journal import FACT, PIN, amendment, page_key
from narrator.base.matching import stems
from narrator.base.text import as_sentence, excerpt
from narrator.kit.turn import Beat
from narrator.store.texts import Texts

PINS_CARRIED = 6
RECALLED = 3
FACT_LENGTH = 300

_CAPITALISED = re.compile(r"\b[A-Z]\w+")
_NAME = re.compile(r"(?<=[\w,;] )[A-Z]\w+")


class Fact(NamedTuple):
    id: int
    turn: int
    chapter: int
    words: str  # Empty once forgotten, erased or replaced. It stays, so that the others keep their numbers.
    pinned: bool


def facts(texts: Texts, before: int | None = None) -> list[Fact]:
    """Every fact of this branch, oldest first, as the player last left it."""
    amended, replaced = texts.page(amendment()), texts.replaced_turns()
    return [
        Fact(
            row.id,
            row.turn,
            row.chapter,
            amended.get(row.id, "" if row.turn in replaced else row.words),
            row.key == PIN,
        )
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


class _Wording(NamedTuple):
    stems: frozenset[str]
    capitalised: frozenset[str]
    names: frozenset[str]  # Capitalised in mid-sentence.


@lru_cache(maxsize=20_000)
def _wording(text: str) -> _Wording:
    return _Wording(*(frozenset(stems(*words)) for words in ([text], _CAPITALISED.findall(text), _NAME.findall(text))))


def _about(known: Sequence[Fact], beat: Beat) -> list[Fact]:
    """One rare word of the attempt, two of its commoner ones or a name in what happens bring a fact back."""
    latest = {fact.words: fact for fact in known}
    spread = Counter(stem for words in latest for stem in _wording(words).stems)
    everyday = max(5, len(latest) // 10)
    # The one acting is in everything, so their name points at nothing.
    attempt = stems(beat.intent, beat.against) - stems(beat.actor)
    happens = _wording(" ".join((*beat.facts, f"by {beat.against}")))
    scored = []
    for fact in latest.values():
        own = _wording(fact.words)
        names = own.capitalised & happens.capitalised & (own.names | happens.names) - stems(beat.actor)
        shared = [stem for stem in (own.stems & attempt) | names if spread[stem] <= everyday]
        telling = [stem for stem in shared if stem in names or stem in own.names or spread[stem] <= RECALLED]
        if telling or len(shared) > 1:
            scored.append((sum((1 + (stem in names)) / spread[stem] for stem in shared), fact))
    return [fact for _, fact in sorted(scored, reverse=True)[:RECALLED]]
