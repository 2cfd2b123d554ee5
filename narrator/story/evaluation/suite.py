"""Beats frozen from real games, so that editing a table moves no figure, and how plain code scores a reply to one."""

import re
from itertools import zip_longest
from typing import Literal

from msgspec import json

from engine.values import Value
from narrator.base.content import SHIPPED
from narrator.base.matching import runs, stems, words_in
from narrator.base.sentences import split
from narrator.kit.turn import Beat
from narrator.story.claims import claims, contradicts

Verdict = Literal["told", "silent", "contradicts"]

# The share of a fact's words that a reply must carry to count as saying it.
RESULT_SHARE = 0.6
PRICE_SHARE = 0.3
COPIED_RUN = 5
_DENIAL = re.compile(r"\b(?:not|no|never|nothing|nobody|cannot)\b|n['’]t\b", re.IGNORECASE)
# Enough to tell an outcome that is settled, but too loose to accuse a reply of the opposite one.
_IMPLIES = {
    "success": re.compile(r"\byou (?:\w+ly )?(?:escape|evade|emerge|exit|cross|reach|make your way through)\b", re.I),
    "failure": re.compile(
        r"\b(?:forc|driv|push|throw|drag)\w* (?:you )?back\b|\bretreat|\bstart over\b|\bstill face\b|\bfail", re.I
    ),
}
SUITE = SHIPPED / "shared" / "eval" / "suite.jsonl"
Split = Literal["test", "tuning"]


class Case(Value, kw_only=True, omit_defaults=True):
    id: str
    split: Split
    game: str
    beat: Beat
    result: str  # The one fact that says how it came out.
    price: str = ""  # The one that says what it cost.
    table: str  # The cards or dice alone, for the baseline.


def cases(split: Split) -> list[Case]:
    """Outcomes take turns, so that the first few are a fair sample."""
    groups: dict[tuple[str, str | None], list[Case]] = {}
    for row in SUITE.read_text(encoding="utf-8").splitlines():
        if (case := json.decode(row, type=Case)).split == split:
            groups.setdefault((case.game, case.beat.outcome), []).append(case)
    return [case for row in zip_longest(*groups.values()) for case in row if case]


def verdict(case: Case, reply: str) -> Verdict:
    beat, said = case.beat, stems(reply)
    sentences = split(reply)
    if any(contradicts(sentence, beat.outcome, " ".join(beat.facts)) for sentence in sentences):
        return "contradicts"
    wanted = "failure" if beat.outcome == "failure" else "success"
    # "The door stays shut" tells nothing if the facts have no door in them.
    on_subject = said & stems(*beat.facts, *beat.context, beat.against)
    claimed = on_subject and (_IMPLIES[wanted].search(reply) or any(wanted in claims(each) for each in sentences))
    # "The door does not open" and "the door opens" share every other word.
    restated = _share(case.result, said) >= RESULT_SHARE and (not _DENIAL.search(case.result) or _DENIAL.search(reply))
    paid = not case.price or _share(case.price, said) >= PRICE_SHARE
    return "told" if (claimed or restated) and paid else "silent"


def copied(case: Case, reply: str) -> float:
    """The share of a reply's words that stand in runs taken word for word from what the model was given."""
    given = set(runs(words_in(" ".join((*case.beat.facts, case.beat.upshot))), COPIED_RUN))
    said = words_in(reply)
    starts = (start for start, run in enumerate(runs(said, COPIED_RUN)) if run in given)
    return len({start + step for start in starts for step in range(COPIED_RUN)}) / max(1, len(said))


def _share(fact: str, said: set[str]) -> float:
    words = stems(fact)
    return len(words & said) / max(1, len(words))
