"""Asking the oracle, and talking or looking around with nothing at stake."""

import re
from typing import Any, Literal

from engine.game import Command
from engine.oracle import ODDS, Ask, Inspire, Linger
from engine.refusal import Refusal
from narrator.games.protocol import offering
from narrator.session import Session
from narrator.typed import Typed, bare, choice
from narrator.verbs.base import SharedVerb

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


def ask(session: Session[Any], typed: Typed) -> Command:
    odds, question = (typed.args.lower() or "even", typed.words) if typed.words else ("even", typed.args)
    if not question.strip("? ") or (not typed.words and question.lower() in ODDS):
        raise Refusal("Put a yes-or-no question after a colon, as in /ask likely: is the door alarmed?")
    return Ask(odds=choice(_SAME_ODDS.get(odds, odds), list(ODDS), "odds"), words=question)


def talk(session: Session[Any], typed: Typed) -> Command:
    name = re.sub(r"^(?:to|with) ", "", typed.args, flags=re.IGNORECASE)
    if not 1 <= len(name) <= MAX_NAME:
        raise Refusal(f"Name who you talk to, in up to {MAX_NAME} characters, as in /talk the porter: Quiet night?")
    return Linger(kind="talk", name=name, words=typed.words)


def look_around(session: Session[Any], typed: Typed) -> Command:
    if typed.args.lower() not in ("", "around", "round") and not typed.args.lower().startswith("at "):
        raise Refusal("/look shows where things stand, /look around takes in the scene, and /look at THING one part.")
    at = f"I look {typed.args}" if typed.args.lower().startswith("at ") else ""
    return Linger(kind="look", words=" ".join(filter(None, (at, typed.words))))


def read(sentence: str) -> Command | None:
    """The few sentences that plainly risk nothing. Anything else is the game's to read."""
    if _QUESTION.fullmatch(sentence):
        return Ask(words=sentence)
    if _LOOK.fullmatch(sentence):
        return Linger(kind="look", words=sentence)
    match = _TALK.fullmatch(sentence)
    return Linger(kind="talk", name=match["name"], words=sentence) if match else None


def spell(command: Command) -> str | None:
    if isinstance(command, Ask):
        return f"/ask {command.odds}"
    if isinstance(command, Linger):
        return f"/talk {command.name}" if command.kind == "talk" else "/look around"
    return None


def _inspiring(name: str, kind: Literal["words", "event", "name", "npc"], help_text: str) -> SharedVerb:
    def run(session: Session[Any], typed: Typed) -> Command:
        bare(typed)
        return Inspire(kind=kind)

    return SharedVerb(name, f"/{name}", help_text, run)


# Each game has its own bare /look; this answers one with anything after it.
LOOK_AROUND = SharedVerb("look", "/look around, or /look at THING", "Take in the scene, at no risk.", look_around)
VERBS = (
    SharedVerb("ask", f"/ask [{'|'.join(ODDS)}]: question", "Ask the oracle for a yes or no.", ask, offering(*ODDS)),
    _inspiring("inspire", "words", "Roll a pair of words to spark an idea."),
    _inspiring("event", "event", "Roll a random event, which becomes true."),
    _inspiring("name", "name", "Roll a name."),
    _inspiring("npc", "npc", "Roll a person, who joins the cast."),
    SharedVerb(
        "talk", "/talk WHO[: words]", "Talk to someone, at no risk and for no gain. So does /look around.", talk
    ),
)
