"""Asking the oracle, and talking or looking around with nothing at stake."""

import re
from typing import Any, Literal

from engine.game import Command
from engine.oracle import ODDS, Ask, Inspire, Linger
from engine.refusal import Refusal
from narrator.kit.parsing import Parsed, choice
from narrator.kit.verbs import offering
from narrator.play.responses import SharedVerb
from narrator.play.session import Session

MAX_NAME = 60

_SAME_ODDS = {"50/50": "even", "50-50": "even", "very likely": "certain", "very unlikely": "remote"}
_QUESTION = re.compile(r"(?:is|are|was|were|does|did|has|have|will|would|could)\b(?! (?:i|we)\b).*\?", re.IGNORECASE)
_LOOK = re.compile(
    r"(?:i |we )?(?:just )?(?:look|glance|have a look) (?:around|round|about)(?: me| us| the \w+)?\W*", re.I
)
_TALK = re.compile(
    r"(?:i|we) (?:chat (?:to|with)|greet|make small talk with|say hello to) "
    r"(?P<name>[^,:;.]{1,60}?)(?: about .*|[,;.].*)?",
    re.IGNORECASE,
)


def ask(session: Session[Any], parsed: Parsed) -> Command:
    odds, question = (parsed.args.lower() or "even", parsed.words) if parsed.words else ("even", parsed.args)
    if not question.strip("? ") or (not parsed.words and question.lower() in ODDS):
        raise Refusal("Put a yes-or-no question after a colon, as in /ask likely: is the door alarmed?")
    return Ask(odds=choice(_SAME_ODDS.get(odds, odds), list(ODDS), "odds"), words=question)


def talk(session: Session[Any], parsed: Parsed) -> Command:
    name = re.sub(r"^(?:to|with) ", "", parsed.args, flags=re.IGNORECASE)
    if not 1 <= len(name) <= MAX_NAME:
        raise Refusal(f"Name who you talk to, in up to {MAX_NAME} characters, as in /talk the porter: Quiet night?")
    return Linger(kind="talk", name=name, words=parsed.words)


def look_around(session: Session[Any], parsed: Parsed) -> Command:
    if parsed.args.lower() not in ("", "around", "round") and not parsed.args.lower().startswith("at "):
        raise Refusal("/look shows where things stand, /look around takes in the scene, and /look at THING one part.")
    at = f"I look {parsed.args}" if parsed.args.lower().startswith("at ") else ""
    return Linger(kind="look", words=" ".join(filter(None, (at, parsed.words))))


def read(sentence: str) -> Command | None:
    """The few sentences that plainly risk nothing. Anything else is the game's to read."""
    if _QUESTION.fullmatch(sentence):
        return Ask(words=sentence)
    if _LOOK.fullmatch(sentence):
        return Linger(kind="look", words=sentence)
    match = _TALK.fullmatch(sentence)
    return Linger(kind="talk", name=match["name"], words=sentence) if match else None


def _inspiring(name: str, kind: Literal["words", "event", "name", "npc"], help_text: str) -> SharedVerb:
    return SharedVerb(f"/{name}", help_text, lambda session, parsed: Inspire(kind=kind), access="player")


# Each game has its own bare /look; this answers one with anything after it.
LOOK_AROUND = SharedVerb("/look around, or /look at THING", "Take in the scene, at no risk.", look_around)
VERBS = (
    SharedVerb(f"/ask [{'|'.join(ODDS)}]: question", "Ask the oracle for a yes or no.", ask, offering(*ODDS), "player"),
    _inspiring("inspire", "words", "Roll a pair of words to spark an idea."),
    _inspiring("event", "event", "Roll a random event, which becomes true."),
    _inspiring("name", "name", "Roll a name."),
    _inspiring("npc", "npc", "Roll a person, who joins the cast."),
    SharedVerb(
        "/talk WHO[: words]",
        "Talk to someone, at no risk and for no gain. So does /look around.",
        talk,
        access="player",
    ),
)
