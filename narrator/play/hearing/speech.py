"""Telling whom a line is spoken to, and what is said."""

import re
from typing import NamedTuple

from engine import world as w
from narrator.play.hearing import wording
from narrator.play.verbs.world import find
from narrator.play.world.known import Known
from narrator.play.world.mentions import Mentions

_THEIRS = {"he": "you", "she": "you", "they": "you", "him": "you", "his": "your", "her": "your", "their": "your"}
_THEIRS |= {"herself": "yourself", "himself": "yourself", "he's": "you have", "she's": "you have"}
_PRONOUN = re.compile(rf"\b(?:{'|'.join(sorted(_THEIRS, key=len, reverse=True))})\b(?!')", re.IGNORECASE)
_TO_YOU = {"is": "are", "has": "have", "was": "were", "does": "do"}
_GM_IS_ASKED = re.compile(
    r"^(?:can|could|would|will) you (?:please )?(?:tell me|describe|remind|explain|show|give me|recap|list|make|keep)",
    re.I,
)


class Speech(NamedTuple):
    person: w.Being | None
    name: str  # As the player gave it, if the world has nobody of that name.
    words: str
    asks: bool


def speech_in(known: Known, text: str, *, playing: list[str]) -> Speech | None:
    """`playing` are the characters whom the player could only be speaking as."""
    quoted = wording.QUOTED.search(text)
    inside = quoted and (quoted[1] or quoted[2]).strip().rstrip(",")
    if (
        (saying := wording.SAYING.match(text))
        and (who := saying["who"].strip())
        and who.lower() not in ("around", "about", "me")
    ):
        verb = saying["verb"].lower()
        words = inside or _direct(verb, saying["what"].strip())
        person = find(known, who, "person")
        if person or (verb != "tell" and not re.match(r"(?:a|an|some|for|the way)\b", who, re.I)):
            return Speech(person, who, words, verb not in ("tell", "say to", "whisper to") or "?" in words)
    if inside:
        outside = text.replace(quoted[0], " ") if quoted else ""
        if len(outside.split()) > 7:
            return None  # A deed, with some words in it.
        called = _called(known, inside, playing)
        person = find(known, outside, "person") if outside.strip(" ,.") else None
        person = person or (called and called.person) or _listener(known)
        return Speech(person, "", called.words if called else inside, "?" in inside) if person else None
    if called := _called(known, text, playing):
        return called
    # In the middle of a talk, "you" is whoever is being talked to.
    focus = known.focus
    talking = focus and focus.kind == "person" and any(told.startswith("turn.") for told in focus.told)
    if (
        talking
        and wording.TO_SOMEBODY.search(text)
        and not _GM_IS_ASKED.match(text)
        and not re.match(r"(?:i|we) \w+", text, re.I)
    ):
        return Speech(focus, "", text, "?" in text)
    return None


def _called(known: Known, text: str, playing: list[str]) -> Speech | None:
    for pattern in (wording.CALLING, wording.CALLING_LAST):
        if (match := pattern.match(text)) and len(match["who"].split()) <= 4:
            who = re.sub(
                r"^(?:hey|hi|hello|oi|(?:good )?evening|thanks|thank you|excuse me) ", "", match["who"], flags=re.I
            )
            mentions = Mentions(known, who)
            person = mentions.best("person", least=1.8)
            if (
                person
                and not mentions.content(person)
                and not re.match(r"(?:i|we|no|not)\b", who, re.I)
                and known.name(person) not in playing
            ):
                greeting = match["who"].removesuffix(who).strip()
                words = match["what"] + (match.groupdict().get("mark") or "")
                return Speech(
                    person,
                    "",
                    words if "?" in words or not greeting else f"{greeting}, {words}",
                    "?" in words or bool(wording.QUESTION.search(words)),
                )
    return None


def _listener(known: Known) -> w.Being | None:
    focus = known.focus
    return focus if focus and focus.kind == "person" else next(iter(known.at(known.here, "person")), None)


def _direct(verb: str, reported: str) -> str:
    """What "ask her how long she has worked here" would sound like."""
    if not reported or verb.startswith(("greet", "say hello", "say hi")):
        return {"thank": "Thank you.", "compliment": "Nice work.", "apolo": "Sorry."}.get(
            verb[:5] if verb.startswith("apolo") else verb, "Hello."
        )
    if verb in ("thank", "compliment"):
        return f"{'Thank you' if verb == 'thank' else 'Nice work'} {reported}"
    words = _PRONOUN.sub(lambda match: _THEIRS[match[0].lower()], reported).rstrip(".?")
    words = re.sub(r"\byou (is|has|was|does)\b", lambda match: f"you {_TO_YOU[match[1]]}", words)
    if verb not in ("ask",) and not words.startswith("about"):
        return words + "?" * reported.endswith("?")
    # "What you want" becomes "what do you want", and "if you have" becomes "have you".
    words = (
        re.sub(r"\byou (are|have|were|can|will|would|did)\b", r"\1 you", words, count=1)
        if re.search(r"\byou (are|have|were|can|will|would|did)\b", words)
        else re.sub(r"\byou (\w+?)s?\b", r"do you \1", words, count=1)
    )
    words = re.sub(
        r"^(?:if|whether) (?:(there|it) (is|are|was) )?",
        lambda match: f"{match[2]} {match[1]} " if match[1] else "",
        words,
    )
    return f"{'What ' * words.startswith('about')}{words}?"
