"""Telling whom a line is spoken to, and what is said."""

import re
from typing import NamedTuple

from engine import world as w
from narrator.play.hearing import wording
from narrator.play.verbs.world import find
from narrator.play.world.known import Known
from narrator.play.world.mentions import NAMED, Mentions

_THEIRS = {"he": "you", "she": "you", "they": "you", "him": "you", "his": "your", "her": "your", "their": "your"}
_THEIRS |= {"herself": "yourself", "himself": "yourself", "he's": "you have", "she's": "you have"}
_PRONOUN = re.compile(rf"\b(?:{'|'.join(sorted(_THEIRS, key=len, reverse=True))})\b(?!')", re.IGNORECASE)
_TO_YOU = {"is": "are", "has": "have", "was": "were", "does": "do"}
_GM_IS_ASKED = re.compile(
    r"^(?:can|could|would|will) you (?:please )?(?:tell me|describe|remind|explain|show|give me|recap|list|make|keep)",
    re.I,
)


_VERB = (
    r"ask|tell|say|whisper|mouth|murmur|mutter|call|shout|yell|ring|text|radio|phone|greet|thank|compliment|chat|talk|speak"
    r"|apologi[sz]e|remark|introduce"
)
_REPORTED = re.compile(
    rf"(?P<frame>[^?]{{0,80}}?\b(?:{_VERB})(?:s|ing)?\b(?! (?:me|us)\b)(?P<who>[^?]{{0,80}}?))"
    r"(?:[,:]\s*|\s*\b(?=(?:about|if|whether|whats?|who|whose|does|did|is|are|why|how|when|where|which|for"
    r"|that|not to|i|we)\b)|\W*$)"
    r"(?P<what>.*)",
    re.IGNORECASE,
)
_REPORTING = re.compile(rf"(?:i|we|let'?s|can i|could i|go|quietly|politely|{_VERB})\b(?<!thank)", re.IGNORECASE)
_TURNING = re.compile(
    r"(?:no\W+)?i(?:'m| am| was) (?:talking|speaking) to (?P<who>[^.?!]+)\W*(?P<what>.*)", re.IGNORECASE
)
_ONLY_TALK = ("ask", "greet", "thank", "compliment", "chat", "talk", "speak")
_FROM_AFAR = ("ring", "phone", "text", "radio", "call", "shout", "yell")
_GREETING = (
    r"^(?:hey|hi|hello|oi|yo|psst|(?:good )?(?:evening|morning|afternoon)|thanks|thank you|excuse me|so|ok|\w+ to) "
)
_NEAR = r"\b(?:nearest|next to|beside|one of|lady|man|woman|fellow|guy)\b"
_ENDEARMENTS = (
    "dear love mate sir madam friend pal darling old boy chap bean lad lass bro dude man omg my child son please"
)
_UNPUNCTUATED = re.compile(
    r"^(?!(?:wh\w+|how|is|are|do|does|did|can|could|the|so|i|we)\b)((?:\w+\.? ){0,3}?\w+) "
    r"(?=(?:wh(?:o|at|ere|y|en|ich)(?:'?s)?|how(?:'?s)?|(?:do|did|are|have|can|could|would|will|were) (?:you|i|we)"
    r"|you|if we)\b)",
    re.IGNORECASE,
)


class Speech(NamedTuple):
    person: w.Being | None
    name: str  # As the player gave it, if the world has nobody of that name.
    words: str
    asks: bool
    plain: bool = True  # The wording alone shows that it is speech.


def speech_in(known: Known | None, text: str, *, playing: list[str]) -> Speech | None:
    """The line, if it were speech. `playing` are the characters whom the player could only be speaking as."""
    quoted = wording.QUOTED.search(text)
    # In `Wilf, what is a "ringer"?` the quotation is only a part of what is said.
    lead = text[: quoted.start()] if quoted and not re.search(r'[:,] *["“]', text) else ""
    if lead and known and not _REPORTING.match(text) and _called(known, lead, playing):
        quoted = None
    if quoted:
        inside = " ".join((each[1] or each[2]).strip() for each in wording.QUOTED.finditer(text)).rstrip(",")
        # In `Moth, to Wren: "..."` and `Wren goes "..."`, the first is the speaker.
        outside = re.sub(r"^\w+,? (?:goes|says|asks|to|under|whispers)\b", "", wording.QUOTED.sub(" ", text))
        called = known and _called(known, inside, playing)
        person = known and ((called and called.person) or _addressed(known, outside) or _listener(known, inside))
        # With much beside it, it is a deed with some words in it, or a question about a word.
        plain = len(outside.split()) <= 6 and not wording.QUESTION.search(outside.strip())
        asks = "?" in inside or inside.lower().startswith("tell me about")
        return Speech(person, "", called.words if called else inside, asks, plain) if person else None
    if _REPORTING.match(text) and (reported := _REPORTED.match(text)) and (speech := _reported(known, reported)):
        return speech
    if known is None:
        return None
    if called := _called(known, text, playing):
        return called
    if (turned := _TURNING.match(text)) and (person := _addressed(known, turned["who"])):
        return Speech(person, "", turned["what"] or "Hello.", True)
    listener, focus = _listener(known, text), known.focus
    # In the middle of a talk, "you" is whoever is being talked to.
    talking = focus and focus.kind == "person" and any(told.startswith("turn.") for told in focus.told)
    to_them = wording.TO_SOMEBODY.search(text) and not _GM_IS_ASKED.match(text)
    plain = bool(
        (talking or re.match(r"(?:will|would|do|are|have) you\b", text, re.I))
        and to_them
        and not re.match(r"(?:i|we) \w+", text, re.IGNORECASE)
    )
    return Speech(listener, "", text, bool(wording.QUESTION.search(text)), plain) if listener else None


def _reported(known: Known | None, match: re.Match[str]) -> Speech | None:
    frame, what = match["frame"], match["what"].strip()
    if re.search(r"\bask (?:around|to)\b", frame) or re.match(r"(?:and|then) ", what):
        return None  # Legwork, or a request for a move.
    verb = re.findall(rf"\b({_VERB})", frame.lower())[-1]
    who = re.sub(r"^(?:\w+ly |up |out |hello |hi )*(?:(?:to|with|at) )?| and \w+$", "", match["who"].strip())
    # In "I buy Vera a drink and ask her", it is Vera.
    named = Mentions(known, frame).best("person", least=NAMED) if known and who in ("him", "her", "them") else None
    person = named or ((_addressed(known, who) or _addressed(known, frame)) if known else None)
    is_somebody = 0 < len(who.split()) <= 4 and not re.match(
        r"(?:a|an|some|around|about|him|her|them|you|thank)\b", who, re.I
    )
    if not person and not (is_somebody and verb in _ONLY_TALK):
        person = _listener(known, what) if known else None
        if who.startswith(("around", "about", "a ", "an ", "some")) or not person:
            return None
    verb = "ask" if re.match(r"(?:if|whether|wh\w+|how|does|did|is|are)\b", what) and verb in _FROM_AFAR else verb
    direct = match.string[match.end("frame") :].startswith((",", ":"))
    words = what if direct else _direct(verb, what)
    wants = re.search(r"\bask .* to \w", frame) or (verb == "ask" and what.startswith("for "))
    asks = not wants and ("?" in words or verb in ("ask", "greet", "chat", "talk", "speak"))
    return Speech(person, who, words, asks, plain=asks and len(frame.split()) <= 8)


def _called(known: Known, text: str, playing: list[str]) -> Speech | None:
    """Somebody whose name stands by itself anywhere in the line, or leads straight into a question."""
    return _set_apart(known, text, playing) or _set_apart(known, _UNPUNCTUATED.sub(r"\1, ", text, count=1), playing)


def _set_apart(known: Known, text: str, playing: list[str]) -> Speech | None:
    clauses = re.findall(r"(?:\b(?:Mrs?|Ms|Dr)\.|[^,.:?!])+[,.:?!]*", text[:400])
    for clause in (each for each in clauses if len(clauses) > 1 and len(each.split()) <= 4):
        who = re.sub(_GREETING, "", bare := clause.strip(" ,.:?!"), flags=re.IGNORECASE)
        mentions = Mentions(known, who)
        person = mentions.best("person", least=1.5)
        other_words = mentions.content(person, beside=_ENDEARMENTS)
        # A title that the world does not use is no obstacle: "Signora Malaspina".
        if other_words == {0} and who.istitle():
            other_words = set()
        if (
            not person
            or other_words
            or known.name(person) in playing
            or re.match(r"(?:i|we|not?|is|who|with)\b", who, re.I)
        ):
            continue
        if re.search(_NEAR, who) and _addressed(known, who) != person:
            continue  # "Young man" is whoever is here.
        if re.search(rf"^{re.escape(clause)} who [^,?]*,", text):
            continue  # "Brick, who fears nothing, goes in."
        before, _, after = text.partition(clause)
        # "I sit down with Anneke." is not said aloud.
        before = "" if re.fullmatch(rf"(?:I|We) [^.?!]*{re.escape(who.split()[-1])}[^.?!]*\. *", before) else before
        stop = clause[len(clause.rstrip(".?!")) :] or ","
        after = re.sub(rf"^\s*(?:{'|'.join(_ENDEARMENTS.split())}),", "", after).strip()
        words = f"{before.rstrip(' ,')}{stop * before.endswith(',')} {after}".strip(" ,")
        words += "?" * (clause.endswith("?") and "?" not in words)
        greeting = bare.removesuffix(who).strip()
        asks = "?" in words or bool(wording.QUESTION.search(words))
        words = words if asks or not greeting else f"{greeting}, {words}"
        return Speech(person, "", words.rstrip(".") + "?" * (asks and "?" not in words) if asks else words, asks)
    return None


def _addressed(known: Known, text: str) -> w.Being | None:
    # In "Wren calls to the mate", Wren is the speaker.
    text = re.sub(r"^[A-Z]\w+ (?=\w+s\b)", "", text.strip(" ,.:"))
    person = find(known, text, "person") if text else None
    # A mere "lady" is somebody here, if anybody is.
    vague = (
        person and person.place not in (None, known.world.here) and Mentions(known, text).score(person) < NAMED + 0.2
    )
    return next(iter(known.at(known.here, "person")), person) if vague and re.search(_NEAR, text) else person


def _listener(known: Known, words: str) -> w.Being | None:
    """Whoever was last attended to; or else whoever could answer, or is here."""
    focus, here = known.focus, known.at(known.here, "person")
    if focus and focus.kind == "person":
        return focus
    if here and not wording.TO_SOMEBODY.search(words):
        return here[0]
    best = next(iter(Mentions(known, words).answers(known.of_kind("person"), None)), None)
    return best.being if best and best.score >= (1.5 if here else 0.5) else next(iter(here), None)


def _direct(verb: str, reported: str) -> str:
    """What "ask her how long she has worked here" would sound like."""
    if not reported or verb == "greet":
        return {"thank": "Thank you.", "compl": "Nice work.", "apolo": "Sorry."}.get(verb[:5], "Hello.")
    if verb in ("thank", "compliment"):
        return f"{'Thank you' if verb == 'thank' else 'Nice work'} {reported}"
    words = _PRONOUN.sub(lambda match: _THEIRS[match[0].lower()], reported).rstrip(".?")
    words = re.sub(r"\byou (is|has|was|does)\b", lambda match: f"you {_TO_YOU[match[1]]}", words)
    if verb != "ask" and not words.startswith("about"):
        return words + "?" * reported.endswith("?")
    # "What you want" becomes "what do you want", and "if you have" becomes "have you".
    words = (
        re.sub(r"\byou (are|have|were|can|will|would|did)\b", r"\1 you", words, count=1)
        if re.search(r"\byou (are|have|were|can|will|would|did)\b", words)
        else re.sub(r"\byou (\w+?)s?\b", r"do you \1", words, count=1)
    )
    words = re.sub(r"^(?:if|whether) (there|it) (is|are|was) ", r"\2 \1 ", re.sub(r"\b(there|it)'s", r"\1 is", words))
    words = re.sub(r"^(?:if|whether) (?=\w+ you\b)", "", words)
    words = re.sub(r"^(?:if|whether) ", "Can you say whether ", words)
    return f"{'What ' * words.startswith('about')}{words}?"
