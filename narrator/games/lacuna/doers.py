"""Whose deed a sentence is, and how much of it belongs in the story."""

import re
from typing import TYPE_CHECKING

from engine.lacuna.agent import Technique
from engine.lacuna.state import State
from narrator.base.matching import stems
from narrator.kit.turn import Scene

if TYPE_CHECKING:
    from narrator.kit.sentence import Sentence

_WHILE = re.compile(r"^(?:while|whilst|as) ([^,]+), (.+)|(.+?),? (?:while|whilst|as|so that|so) (.+)", re.IGNORECASE)
_SUPPORT = re.compile(
    r"\bkeeps? (?:\S+ ){1,3}(?:talking|busy|occupied)|\bdistracts?\b|\bcovers? (?:me|us|him|her|the)\b"
    r"|\b(?:keep|stand)s? (?:a )?(?:watch|guard|look-?out)|\b(?:holds?|stead(?:y|ies)) (?:it|the)\b",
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
    if len(mine + theirs) < 2:
        return text
    return next((half for half in mine + theirs if not _SUPPORT.search(half)), (mine + theirs)[0])


def actor(scene: Scene[State], said: "Sentence", otherwise: int | None = None) -> int:
    """Whoever is named first. Failing that and `otherwise`, it is the speaker's own agent."""
    state, titles = scene.state, said.places("agent")
    named = [(place, who) for who in state.inside for place in said.naming(state.agents[who].name, loosely=False)]
    unnamed = next(iter(_played(scene)), state.acting) if otherwise is None else otherwise
    return min((each for each in named if each[0] not in titles), default=(0, unnamed))[1]


def holder(scene: Scene[State], technique: Technique, who: int) -> int:
    """A player who runs two agents need not say which of them has a technique."""
    return next((each for each in (who, *_played(scene)) if technique in scene.state.agents[each].techniques), who)


def _played(scene: Scene[State]) -> list[int]:
    state = scene.state
    return [who for who in (state.acting, *state.inside) if state.agents[who].name not in scene.companions]


def less_pool(words: str) -> str:
    """The size of a pool is said to the GM, and is no part of the deed."""
    return _POOL.sub("", words).lstrip(" ,:;.").rstrip()
