"""Asking the oracle, which never overrides the world or says what a move would find out."""

from typing import Any, Literal

from engine.game import Command
from engine.oracle import ODDS, Ask, Inspire
from engine.refusal import Refusal
from narrator.base.matching import stems
from narrator.kit.parsing import Parsed, choice
from narrator.kit.screen import hint, line
from narrator.kit.understanding import Spoken
from narrator.kit.verbs import offering
from narrator.play.replies import answering
from narrator.play.responses import Response, SharedVerb
from narrator.play.session import Session
from narrator.story import memory

_SAME_ODDS = {"50/50": "even", "50-50": "even", "very likely": "certain", "very unlikely": "remote"}


def ask(session: Session[Any], parsed: Parsed) -> Command | Response:
    args, question = (parsed.args.lower(), parsed.words) if parsed.words else ("", parsed.args)
    odds = args.removesuffix("bare").strip() or "even"
    if not question.strip("? ") or (not parsed.words and question.lower() in ODDS):
        raise Refusal("Put a yes-or-no question after a colon, as in /ask likely: is the door alarmed?")
    command = Ask(
        odds=choice(_SAME_ODDS.get(odds, odds), list(ODDS), "odds"), bare=args.endswith("bare"), words=question
    )
    if earlier := settled(session, question):
        return Response([line(f"That is settled. {earlier}", indent=2, hang=2)])
    if guarded := session.game.features().listener.hidden(session.heard_scene, Spoken(question), None):
        return Response([hint(guarded)])
    # With odds of their own choosing, a player is asking for a roll.
    known, plain = session.known, odds == "even"
    found = answering.answer(session, known, question.rstrip("?") + "?") if known and plain else None
    return found if found and found.settled else command


def settled(session: Session[Any], question: str) -> str:
    """The oracle's answer to the same question in this chapter, if it has not been forgotten."""
    asked = stems(question)
    for fact in reversed(memory.facts(session.texts)):
        earlier, mark, _ = fact.words.partition("? ")
        if mark and fact.pinned and fact.chapter == session.head.chapter and asked and stems(earlier) == asked:
            return fact.words
    return ""


def _inspiring(name: str, kind: Literal["words", "event", "name", "npc"], help_text: str) -> SharedVerb:
    return SharedVerb(f"/{name}", help_text, lambda session, parsed: Inspire(kind=kind), access="player")


VERBS = (
    SharedVerb(
        f"/ask [{'|'.join(ODDS)}] [bare]: question",
        "Ask the oracle for a yes or no. A bare one has no twist.",
        ask,
        offering(*ODDS),
        "player",
    ),
    _inspiring("inspire", "words", "Roll a pair of words to spark an idea."),
    _inspiring("event", "event", "Roll a random event, which becomes true."),
    _inspiring("name", "name", "Roll a name."),
    _inspiring("npc", "npc", "Roll a person, who joins the cast."),
)
