"""A capable model tells a beat once, in its own words: what it left out, and what it added."""

import re
from collections.abc import Sequence

from narrator.base.matching import stems
from narrator.kit.turn import Beat

# The share of a fact's words that even a free retelling keeps.
_RETOLD = 0.25
_NAME = re.compile(r"(?<=[\w,;] )[A-Z][a-z]+")


def left_out(facts: Sequence[str], told: Sequence[str]) -> list[str]:
    """These are then said in the engine's words, so that no cost or clue goes missing."""
    said = stems(*told)
    return [fact for fact in facts if len((own := stems(fact)) & said) < _RETOLD * len(own)]


def added(beat: Beat, told: Sequence[str], given: str) -> str:
    """What is worth keeping as a fact: any answer to the player, and any sentence that names somebody new."""
    if beat.settles_nothing:
        passage = " ".join(told)
        return passage if beat.against in passage else f"{beat.against}: {passage}"
    return " ".join(sentence for sentence in told if any(name not in given for name in _NAME.findall(sentence)))
