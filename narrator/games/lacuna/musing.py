"""A player thinks aloud about the case. What they think is no move, and must not be taken for an accusation."""

import re

from engine.lacuna.state import State
from narrator.games.lacuna import naming
from narrator.kit.turn import Scene

_BREAK = re.compile(r"(?<!Mr)(?<!Mrs)(?<!Dr)[.!;,] +(?:so |and |but )?| - | (?:so|but|which means) ")
_OPINION = re.compile(
    r"(?:i|we) (?:still )?(?:(?:do not|don't) (?:trust|believe|buy)"
    r"|believe|trust|can rule|rule|cross(?= .*\b(?:off|out)\b))\b|not \w",
    re.I,
)
_HEDGE = re.compile(
    r"^(?:(?:so|ok|okay|well|hm+|aha|then|maybe|i (?:think|reckon|bet|guess|suspect)(?: that)?)\W+)+", re.IGNORECASE
)
_STATEMENT = re.compile(
    r"(?P<subject>(?:\S+ ){0,4}?\S+?)(?:'s(?= (?:not|either|lying|honest|telling|innocent|clear|out|got|a liar))"
    r"| (?:is|are|was|were|ha(?:s|ve|d)|does|did|can|could|must|say?s|said|claim\w+|vouch\w+|lie[ds]|never|rules"
    r"|clears|puts|leaves|means|match\w*|contradict\w*|disagree\w*|cannot)(?:n?'t)?\b)",
    re.IGNORECASE,
)
_ANYBODY = re.compile(r"(?:it|s?he|they|that|this|both|neither|(?:one|both|neither) of \w+(?: two)?)$", re.IGNORECASE)
_DENIAL = re.compile(r"n't\b|\b(?:not|cannot|never|either|neither|or)\b", re.IGNORECASE)
_VERDICT = re.compile(
    r"^it(?:'?s| is| was| must| has to)\b|\bdid it\b|\b(?:hiding|holed up|must be (?:in|at))\b"
    r"|\b(?:is|must be) (?:the |our |my )?(?:one|hostile|culprit|guilty|man|woman)\b",
    re.IGNORECASE,
)


def thoughts(scene: Scene[State], text: str) -> list[bool]:
    """For each clause, whether it only reasons about the case."""
    return [] if re.search(r'["“]', text) else [_is_musing(scene, each) for each in _BREAK.split(text) if each.strip()]


def _is_musing(scene: Scene[State], clause: str) -> bool:
    clause = _HEDGE.sub("", clause.replace("’", "'"))
    if "?" in clause or re.search(r"\b(?:you|your|control)\b", clause, re.IGNORECASE):
        return False
    if (
        re.fullmatch(r"(?:\S+ ){1,2}or(?: \S+){1,2}", clause.rstrip("."))
        and len(naming.suspects_in(scene, clause)) == 2
    ):
        return True
    if _OPINION.match(clause):
        return bool(naming.aim_in(scene, clause) or re.search(r"\b(?:him|her|them|here)\b", clause))
    if not (statement := _STATEMENT.match(clause)) or (_VERDICT.search(clause) and not _DENIAL.search(clause)):
        return False
    subject = statement["subject"]
    if _ANYBODY.match(subject):
        # "It is raining, so I run" is about the weather.
        about_the_case = r"\b(?:him|her|ly?i(?:ng|ar|ed)|innocent|clear|marks?|alibi|truth|true|both|story)\b"
        return bool(naming.aim_in(scene, clause) or re.search(about_the_case, clause))
    # "Ask Pellam where he was" has a verb before the name.
    return bool(naming.aim_in(scene, " ".join(subject.split()[:3]))) and not re.search(
        r"\b(?:i|we|if|whether|wh\w+|how|that|ask\w*|tell\w*)\b", subject, re.IGNORECASE
    )
