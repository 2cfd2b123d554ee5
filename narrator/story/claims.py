"""What an English sentence claims about how an attempt came out, by its wording alone."""

import re
from typing import Literal

from narrator.base.quotations import speech

Claim = Literal["success", "failure"]

_ADVERB = r"(?:\w+ly |just |now |still |then |soon )?"
_YOU = rf"\byou(?:['’]re|['’]ve| are| have)? {_ADVERB}"
_SUCCESS = re.compile(
    rf"{_YOU}(?:succeed|manage[sd]? to|prevail|triumph|win\b|won\b|ma[kd]e it\b|pull(?:ed)? it off|able to|in the clear"
    r"|(?:get|got|slip|sneak|snuck|slide|break|broke|walk|step|stroll|pass|squeeze|go)(?:ped|ed)? "
    r"(?:right |straight |safely )?(?:past|through|inside|by\b|clear|away with)"
    r"|(?:unlock|disable|disarm|crack|defeat|overpower|subdue|capture|bypass)(?:ed|d)? )"
    rf"|\byou(?:['’]re| are) {_ADVERB}(?:past|through|inside)\b|\b(?:attempt|plan) succeed"
    r"|\b(?:swings?|clicks?|slides?|springs?|pops?) open|\bsuccess(?:ful(?:ly)?)?\b"
    r"|\bit works\b(?! you| its)|\bplan works\b"
    r"|\b(?:lets?|waves?) you (?:pass|through|in|by)\b|\bthe way is (?:clear|open)|\b(?:is|are) yours\b",
    re.IGNORECASE,
)
_FAILURE = re.compile(
    rf"{_YOU}(?:fail|unable to|give up|(?:caught(?! off| up| in )|arrested|captured|stopped|thwarted|foiled"
    r"|turned (?:back|away)|forced (?:back|to retreat))"
    r"|(?:can(?:no|['’])t|could(?: no|n['’])t|do(?: no|n['’])t|never) (?:get|make it|pass|open|find a way|break))"
    r"|\b(?:attempt|plan|effort)s? (?:fails?|failed)|\bto no avail|\bin vain\b|\bends? in failure\b"
    r"|\bit (?:does|did)(?: no|n['’])t work\b|\bbut (?:you |it )?fails?\b"
    r"|\bstuck outside\b|\bunsuccessful|\bno way (?:past|through|in)\b"
    r"|\b(?:stays?|remains?) (?:firmly )?(?:shut|locked|closed|barred)"
    r"|\b(?:won['’]t|will not|refuses? to) (?:budge|open|let you)",
    re.IGNORECASE,
)
# What comes before a claim may turn it into a wish, a try or its opposite.
_HEDGE = re.compile(
    r"\b(?:not|no|never|nor|if|unless|until|before|almost|nearly|try|tries|trying|hope|hoping|would|might|whether"
    r"|without|cannot|refus\w+|next time|so that)\b|n['’]t\b",
    re.IGNORECASE,
)
# A door or a doorman that moves after the result has been told seems to overturn it.
_YIELDS = re.compile(
    r"\b(?:open(?:s|ed|ing)?|ajar|unlock\w*|parts|yields?|relents?|nods?|beckons?|welcom\w+|invit\w+|gives? way"
    r"|(?:step|stand|mov|slid|swing|roll|fall)\w* (?:aside|away|back)|hands? (?:you|over)|(?:waves?|lets?|ushers?) you"
    r"|you (?:\w+ly )?(?:enter|pass|cross|escape|step|slip|leave))\b",
    re.IGNORECASE,
)
_BARS = re.compile(
    r"\b(?:shut\w*|slam\w*|clos(?:es|ed|ing)|lock(?:s|ed)|block\w*|trap(?:s|ped)|stuck"
    r"|(?:grab|seize|spot|stop|catch|greet|corner|confront)\w* (?:you|your|by))\b",
    re.IGNORECASE,
)


def claims(sentence: str) -> set[Claim]:
    found: set[Claim] = set()
    patterns: tuple[tuple[Claim, re.Pattern[str]], ...] = (("success", _SUCCESS), ("failure", _FAILURE))
    for claim, pattern in patterns:
        for match in pattern.finditer(sentence):
            clause = re.split(r"[;:]|, (?:and|but|so) ", sentence[: match.start()])[-1]
            if not _HEDGE.search(clause):
                found.add(claim)
    return found


def contradicts(sentence: str, outcome: str | None, facts: str) -> bool:
    """Whether a sentence claims a result that was not settled. What the facts themselves claim is allowed."""
    allowed = claims(facts) | {"success": {"success"}, "cost": {"success"}, "failure": {"failure"}}.get(
        outcome or "", set()
    )
    return bool(claims(sentence) - allowed)


def reopens(sentence: str, outcome: str) -> bool:
    """Whether an addition to a told result casts doubt on it. It errs toward yes, as an addition can be spared."""
    if outcome == "failure":
        return bool(_YIELDS.search(sentence) or speech(sentence))
    return bool(speech(sentence) or (_BARS.search(sentence) and "behind you" not in sentence.lower()))
