"""Whose deed a sentence is, and how much of it belongs in the story."""

import re

from engine.lacuna.state import State
from narrator.base.matching import stems

_WHILE = re.compile(r"^(?:while|whilst|as) ([^,]+), (.+)|(.+?),? (?:while|whilst|as|so that|so) (.+)", re.IGNORECASE)
_SUPPORT = re.compile(
    r"\bkeeps? (?:\S+ ){1,3}(?:talking|busy|occupied)|\bdistracts?\b|\bcovers? (?:me|us|him|her|the)\b"
    r"|\b(?:keep|stand)s? (?:a )?(?:watch|guard|look-?out)",
    re.IGNORECASE,
)
_MINE = re.compile(r"i\b", re.IGNORECASE)
_POOL = re.compile(
    r"[,;]? *\(?\b(?:and )?(?:i(?:'ll)? )?(?:(?:with|using|use|rolling|roll|on) )?(?:all |just |only )?"
    r"(?:\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve) (?:dice|die)\b\)?(?:,? please)?",
    re.IGNORECASE,
)


def rolled_part(state: State, text: str) -> str:
    """Of "Okoro keeps her talking while I search", the half that is rolled for."""
    if not (both := _WHILE.match(text)):
        return text
    halves, team = [half for half in both.groups() if half], stems(*(each.name for each in state.agents))
    mine = [half for half in halves if _MINE.match(half)]
    theirs = [half for half in halves if not _MINE.match(half) and stems(*half.split()[:2]) & team - stems("agent")]
    if not (mine and theirs):
        return text
    return theirs[0] if _SUPPORT.search(mine[0]) and not _SUPPORT.search(theirs[0]) else mine[0]


def less_pool(words: str) -> str:
    """The size of a pool is said to the GM, and is no part of the deed."""
    return _POOL.sub("", words).lstrip(" ,:;.").rstrip()
