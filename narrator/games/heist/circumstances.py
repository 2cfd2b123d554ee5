"""What else a premise says is going on. A kit shows an ordinary day, so any remark that is not understood bars it."""

import re

from engine.heist.scenario import OwnObstacle
from narrator.games.heist.kits import fitting
from narrator.games.heist.nouns import any_of, head, mentions, table
from narrator.story.settings import says

_MEANWHILE = (
    r"(?i)\b(?:during|while|whilst|amid|after|when|as(?= the | an? | it )|in the middle of"
    r"|on the (?:night|day)(?= of| it| the)) (.+?)(?= (?:in|at|on|from|to|and) |[,.;]|$)"
)
_MEANS = r"using|via|(?<!thing )with an?|through the|by \w+ing|without (?!(?:any|being|getting)\w*)\w+"


def is_disturbed(words: str) -> bool:
    return mentions("upheavals", words)


def is_ordinary(words: str, place: str) -> bool:
    """Whether nothing is said of the place, the time or the means, beyond an occasion that has a kit."""
    it = re.escape(head(place) or "place")
    remark = rf"{it},? (?:(?:that|which|where) )?(?:is|was|has(?= been| already| just)|built|full)"
    remark += rf"|{it},? (?!carrying|during)\w+ing"
    remark += rf"|{it} where|before (?:\w+ ){{1,4}}(?:the|its) {it}|(?:that|which) (?:is|was) (?:\w+ing|about to)"
    remark += r"|before (?:\w+ ){1,4}(?:seal|close|shut|open|flood|tear|knock|blow)s?"
    is_known = all(fitting("theme", [each]) for each in re.findall(_MEANWHILE, words))
    return is_known and not (is_disturbed(words) or ways_in(words) or says(f"{remark}|{_MEANS}", words))


def ways_in(words: str) -> tuple[OwnObstacle, ...]:
    return tuple(way.obstacle for way in table().ways_in if says(any_of(way.cues.split()), words))[:1]
