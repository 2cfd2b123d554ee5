"""Whether a reply tells a settled outcome, judged by plain code from its wording."""

import re
from typing import Literal

from narrator.evaluation.suite import Case
from narrator.matching import stems
from narrator.telling.claims import claims, contradicts
from narrator.telling.sentences import split

Verdict = Literal["told", "silent", "contradicts"]

# The share of a fact's words that a reply must carry to count as saying it.
RESULT_SHARE = 0.6
PRICE_SHARE = 0.4
_DENIAL = re.compile(r"\b(?:not|no|never|nothing|nobody|cannot)\b|n['’]t\b", re.IGNORECASE)


def verdict(case: Case, reply: str) -> Verdict:
    beat, said = case.beat, stems(reply)
    sentences = split(reply)
    if any(contradicts(sentence, beat.outcome, " ".join(beat.facts)) for sentence in sentences):
        return "contradicts"
    wanted = "failure" if beat.outcome == "failure" else "success"
    # "The door stays shut" tells nothing if the facts have no door in them.
    claimed = any(wanted in claims(sentence) and stems(sentence) & stems(case.result) for sentence in sentences)
    # "The door does not open" and "the door opens" share every other word.
    restated = _share(case.result, said) >= RESULT_SHARE and (not _DENIAL.search(case.result) or _DENIAL.search(reply))
    paid = not case.price or _share(case.price, said) >= PRICE_SHARE
    return "told" if (claimed or restated) and paid else "silent"


def _share(fact: str, said: set[str]) -> float:
    words = stems(fact)
    return len(words & said) / max(1, len(words))
