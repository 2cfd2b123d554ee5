"""What an aside is after. The chances that it needs were chosen by cross-validation."""

import re
from functools import lru_cache

from narrator.kit.sorter import sorter
from narrator.play.hearing import limits
from narrator.play.hearing.sorting import SortedLine

LIMITS = ("line", "spare")
_TONES = ("straight", "eerie", "tone", "gentle")
ADVICE = ("hint", "choice", "logic", "prospects")
# Words hardly tell these apart, and the reply to one will do for another, so their chances are added up.
_FAMILIES = (LIMITS, ADVICE, _TONES, ("shorter", "simpler"), ("amused", "praise"), ("stop", "time"))
# A wrong wish acted on is worse than a plain reply.
_USUAL = 0.3
_NEEDED = {
    **dict.fromkeys(("stop", "recap", "cast", "export", "language", "longer", "life", *LIMITS), 0.6),
    **dict.fromkeys(("shorter", "simpler", "opinion", "fair", *_TONES), 0.45),
    **dict.fromkeys(("pause", "howto", *ADVICE), 0.4),
}
# Where no intent is likely enough, the drift of the line may be.
_DRIFTS = (
    ("some_wish", 0.35, ("request", "fair", "shorter", "longer", "simpler", "unspoilt", *_TONES)),
    ("some_woe", 0.35, ("unlucky", "blunder", "prospects", "nervous")),
    ("life", 0.45, ("pause", "life", "apology", "back", "time", "stop", "company")),
)
_PLAIN = 0.7
_MAX_CLAUSES = 4
# How likely an aside must be, at least, to be taken from another kind. "I avoid the spiders" is a deed.
_STRAY = {"action": 0.3, "speech": 0.15, "question": 0.15}
# The words of these are seldom said in the story.
_TELLING = frozenset(("pause", "stop", "time", "request", "hunch", "amused", "shorter", *ADVICE, *_TONES))


@lru_cache(maxsize=16)
def _chances(masked: str) -> dict[str, float]:
    return sorter("aside").chances(masked)


def _clauses(masked: str) -> list[str]:
    found = re.split(r"(?<=[,.?!]) (?:but )?| but ", masked)
    return found[:_MAX_CLAUSES] if len(found) > 1 else []


def limit(said: SortedLine) -> tuple[list[str], float]:
    """The topics that it asks to have kept out, and the chance that it asks any such thing."""
    # A compliment or a reason beside it must not drown it.
    whole, *parts = map(_chances, (said.masked, *_clauses(said.masked)))
    plain = (each for each in parts if each["line"] + each["spare"] >= _PLAIN)
    chances = max((whole, *plain), key=lambda each: each["line"] + each["spare"])
    chance = chances["line"] + chances["spare"]
    return limits.topics(said.whole, chance, of_harm=chances["spare"] > chances["line"]), chance


def is_a_pause(said: SortedLine) -> bool:
    """Somebody who has gone to the door should not be answered in character, or kept waiting for a model."""
    return said.chances["aside"] >= 0.01 and not said.asks and _chances(said.masked)["pause"] >= 0.98


def is_plainly_one(said: SortedLine) -> bool:
    """Whether it is an aside after all, though another kind was likelier."""
    if (aside := said.chances["aside"]) < _STRAY.get(said.kind, 0.05):
        return False
    (topics, of_a_limit), (wish, chance) = limit(said), next(iter(_chances(said.masked).items()))
    plain = said.kind != "speech" and wish in _TELLING and chance >= (0.85 if aside >= 0.15 else 0.99)
    return plain or (bool(topics) and of_a_limit + aside >= 0.9)


def intent(masked: str) -> tuple[str, float]:
    """With its chance. Where a line as a whole is unclear, one clause of it may be plain."""
    chances = _chances(masked)
    if found := _likeliest(chances):
        return found
    for clause in _clauses(masked):
        if (found := _likeliest(_chances(clause))) and found[1] >= _PLAIN:
            return found
    drifts = (name for name, needed, wishes in _DRIFTS if sum(chances[each] for each in wishes) >= needed)
    return next(drifts, "other"), 0


def _likeliest(chances: dict[str, float]) -> tuple[str, float] | None:
    for wish in list(chances)[:2]:
        chance = sum(chances[each] for each in next((each for each in _FAMILIES if wish in each), (wish,)))
        if chance >= _NEEDED.get(wish, _USUAL):
            return wish, chance
    return None
