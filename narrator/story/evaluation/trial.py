"""Putting the suite to an endpoint, and adding up what comes back."""

import statistics
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel

from narrator.base.content import render
from narrator.llm.client import Client
from narrator.llm.reply import EndpointError, Message
from narrator.story.checks import FAULTS, Checker, Fault
from narrator.story.draft import Draft
from narrator.story.evaluation.suite import Case, Verdict, copied, verdict
from narrator.story.request import Prompter, Request

# The baseline is what a naive game master sends: the rules and the cards, for the model to work out.
Style = Literal["free", "anchored", "baseline"]

BASELINE_TOKENS = 200
# Below this share of outcomes told, or above this share contradicted, a model needs the engine's sentences.
FREE_TOLD, FREE_CONTRADICTED = 0.85, 0.02


class Answer(BaseModel):
    id: str
    style: Style
    outcome: str | None
    facts: tuple[str, ...]
    reply: str  # The model's own words, before any check.
    verdict: Verdict
    copied: float  # The share of them lifted from the facts: a parrot is faithful, and no storyteller.
    kept: list[str]  # What a player would have been shown of them.
    kept_verdict: Verdict
    dropped: list[tuple[Fault, str]]
    first_sentence_seconds: float | None
    seconds: float
    tokens_read: int
    tokens_written: int
    error: str | None = None


def ask(client: Client, case: Case, style: Style) -> Answer:
    """Raises EndpointError if the endpoint cannot answer at all."""
    prompter = Prompter(case.game, replace(client.endpoint, style="anchored" if style == "anchored" else "free"))
    request = _baseline(case) if style == "baseline" else prompter.request(case.beat)
    checker = Checker(
        case.beat, prompter.instructions(case.beat), anchor=case.beat.facts if style == "anchored" else ()
    )
    draft = Draft(client, request, checker, prompter.sentence_limit)
    began, first, error = time.monotonic(), None, None
    try:
        for _ in draft:
            first = first or time.monotonic() - began
    except EndpointError as failure:
        if failure.cause not in ("empty", "only thinking", "refused"):
            raise
        error = str(failure)
    return Answer(
        id=case.id,
        style=style,
        outcome=case.beat.outcome,
        facts=case.beat.facts,
        reply=draft.written,
        verdict=verdict(case, draft.written),
        copied=round(copied(case, draft.written), 2),
        kept=draft.kept,
        kept_verdict=verdict(case, " ".join(draft.kept)),
        dropped=draft.dropped,
        first_sentence_seconds=first,
        seconds=time.monotonic() - began,
        tokens_read=draft.usage.prompt_tokens,
        tokens_written=draft.usage.completion_tokens,
        error=error,
    )


def _baseline(case: Case) -> Request:
    rules = " ".join(render(f"{case.game}/model/baseline.j2"))
    asked = f"{case.beat.intent} {case.table} Narrate the outcome.".strip()
    return Request([Message(role="system", content=rules), Message(role="user", content=asked)], 0, BASELINE_TOKENS)


def summary(answers: Sequence[Answer]) -> dict[str, Any]:
    verdicts = Counter(answer.verdict for answer in answers)
    faults = Counter(fault for answer in answers for fault, _ in answer.dropped)
    waits = [answer.first_sentence_seconds for answer in answers if answer.first_sentence_seconds]
    return {
        "beats": len(answers),
        "told": verdicts["told"],
        "silent": verdicts["silent"],
        "contradicts": verdicts["contradicts"],
        "percent_copied": round(100 * statistics.mean(answer.copied for answer in answers)),
        "told_after_checks": sum(answer.kept_verdict == "told" for answer in answers),
        "nothing_left": sum(not answer.kept for answer in answers),
        "sentences": sum(len(answer.kept) + len(answer.dropped) for answer in answers),
        "dropped": {fault: faults[fault] for fault in FAULTS},
        "median_first_sentence_seconds": round(statistics.median(waits), 2) if waits else None,
        "median_seconds": round(statistics.median(answer.seconds for answer in answers), 2),
        "tokens_read": sum(answer.tokens_read for answer in answers),
        "tokens_written": sum(answer.tokens_written for answer in answers),
    }


def recommendation(free: dict[str, Any]) -> Literal["free", "anchored"]:
    faithful = free["told"] >= FREE_TOLD * free["beats"] and free["contradicts"] <= FREE_CONTRADICTED * free["beats"]
    return "free" if faithful else "anchored"
