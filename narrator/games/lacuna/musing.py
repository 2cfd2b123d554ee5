"""A player thinks aloud about the case. What they think is no move, and must not be taken for an accusation."""

import re

from engine.lacuna.state import Aim, State
from narrator.games.lacuna import naming
from narrator.kit.turn import Scene

_BREAK = re.compile(r"((?<!Mr)(?<!Mrs)(?<!Dr)[.!;,] +(?:so |and |but )?| - | (?:so|but|which means) )")
_DEED = re.compile(
    r"(?<!Mr)(?<!Mrs)(?<!Dr)(?:[.!;] +(?:so )?|,? so )"
    r"(?=control\b|let's |(?:i|we)(?:'ll)? (?!think|reckon|bet|guess|suspect|know|do|can|am|believe))",
    re.IGNORECASE,
)
_HIM = re.compile(r"\b(?:(?P<own>his|her(?= (?:file|rooms?|story|alibi|haunts|account|door)))|him|her|s?he)\b")
_OPINION = re.compile(
    r"(?:i|we) (?:still )?(?:(?:do not|don't) (?:trust|believe|buy)|believe|trust|can rule|rule|cross)\b|not \w", re.I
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
    r"^it(?:'s| is| was| must| has to)\b|\bdid it\b|\b(?:hiding|holed up|must be (?:in|at))\b"
    r"|\b(?:is|must be) (?:the |our |my )?(?:one|hostile|culprit|guilty|man|woman)\b",
    re.IGNORECASE,
)


def less_musing(scene: Scene[State], text: str) -> str:
    """The deed or the verdict, with the reasoning that led to it left out. It is empty if that was all."""
    if re.search(r'["“]', text):
        return text
    if (deed := _DEED.search(text)) and (thought := text[: deed.start()]) and _is_a_thought(scene, thought):
        return _pointing_back(scene, text[deed.end() :], thought)
    parts = _BREAK.split(text)
    clauses = list(zip(parts[::2], [*parts[1::2], ""], strict=True))
    kept = [clause + after for clause, after in clauses if not _is_musing(scene, clause)]
    if len(kept) == len(clauses):
        return text
    return _HEDGE.sub("", "".join(kept) + " ").strip(" ,")


def _is_a_thought(scene: Scene[State], text: str) -> bool:
    """A verdict that is followed by a deed is no accusation yet."""
    clauses = _BREAK.split(text)[::2]
    supposing = re.match(r"(?:if|since|because|either)\b", _HEDGE.sub("", text), re.I) and naming.aim_in(scene, text)
    return bool(supposing) or any(_is_musing(scene, each) or _VERDICT.search(_HEDGE.sub("", each)) for each in clauses)


def _pointing_back(scene: Scene[State], deed: str, thought: str) -> str:
    """In "It's the widow. I shadow her", it is the widow who is shadowed."""
    suspect, place = naming.suspects_in(scene, thought)[-1:], naming.places_in(scene, thought)[-1:]
    if suspect and not naming.suspect_in(scene, deed):
        name = naming.name_of(scene.words, Aim(suspect=suspect[0]))
        deed = _HIM.sub(lambda found: name + "'s" * bool(found["own"]), deed, count=1)
    if place and not naming.place_in(scene, deed):
        name = naming.name_of(scene.words, Aim(place=place[0]))
        going = re.search(r"\b(?:go|head)\b", deed) and not re.search(r"\b(?:arrest|confront|accuse)", deed)
        deed = re.sub(r"\bthere\b", lambda _: f"{'to' if going else 'in'} {name}", deed, count=1)
        deed += f", in {name}" * bool(re.search(r"\b(?:arrest|confront|accuse)", deed) and name not in deed)
    return deed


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
