"""Words for somebody in the story, which are free and get their reply."""

import re

from narrator.base.matching import words_in
from narrator.kit.screen import hint, line
from narrator.kit.understanding import Spoken
from narrator.play.hearing import wording
from narrator.play.hearing.offers import Hearing
from narrator.play.hearing.sorting import SortedLine
from narrator.play.hearing.speech import Speech, as_speech, in_talk
from narrator.play.replies import talking as replying
from narrator.play.replies.intents import intent_of
from narrator.play.responses import Proposal, Response
from narrator.play.verbs import world
from narrator.play.world.listeners import (
    NOBODY,
    PASSER_BY,
    bystander,
    group_called,
    medic_among,
    person_called,
    whoever_is_at,
)

# Whom words are for, by what they are after, when they name nobody.
_FOR_BASE = ("report", "radio_check", "acknowledgement", "for_the_record", "vital_signs", "wish_me_luck", "our_pay")
_FOR_CREW = (
    "instruction",
    "teasing",
    "complaint",
    "readiness",
    "sarcasm",
    "hush",
    "fallback",
    "nerves",
    "theorising",
    "report",
)
_SURE = 0.4
_CREW = re.compile(r"(?:my |the |our )?(?:partner|crew|team|others|colleague|gang|everyone|everybody)$", re.IGNORECASE)
_RADIO = re.compile(r"\b(?:on|over|into|down|key|thumb) (?:the|my) (?:radio|earpiece|comms|wire)\b|\bI radio\b", re.I)
_HAILS = "lads|gents|gentlemen|ladies|boys|girls|chaps|fellas|doc"
_HAILED = re.compile(rf"(?:, |^(?:right|ok|evening|morning|hello) )({_HAILS})(?=[,.?!]|$)|^({_HAILS}),", re.IGNORECASE)
_QUIETLY = re.compile(r"\bmutter|under (?:my|his|her) breath|to (?:my|him|her)self", re.IGNORECASE)
_ALL_OF_THEM = re.compile(
    r", (?:every(?:one|body)|team|crew|gang)\b|\bany(?:one|body) (?:bring|brought|remember)", re.I
)


def spoken(hearing: Hearing, said: SortedLine, to: str = "") -> Response:
    """`to` is whom a capable model takes the words to be for."""
    session, known, listener = hearing.session, hearing.known, hearing.listener
    own = [name for name in session.names if name not in session.companions]
    speech = as_speech(known, said.whole, own if len(own) == 1 else [])
    intent, chance, *_ = intent_of(known, speech.words, session.names)
    by_name = known and speech.person and words_in(known.name(speech.person))[-1:]
    unsure = not (known and in_talk(known) and speech.guessed) and set(by_name or ()).isdisjoint(words_in(said.whole))
    if to and known and to.casefold() != speech.speaker.casefold():
        speech = speech._replace(person=person_called(known, to), name=to, guessed=False)
    elif speech.guessed or _CREW.match(speech.name):
        speech = _meant(hearing, speech, said.whole, intent, chance)
    elif known and not speech.person and (at := whoever_is_at(known, speech.name)):
        speech = speech._replace(name=at) if isinstance(at, str) else speech._replace(person=at)
    person = speech.person
    name = known.name(person) if known and person else speech.name or (bystander(known) if known else PASSER_BY)
    if name in session.names and wording.HINT.search(speech.words):
        return Response([line(f"{name} has a suggestion."), *listener.hint(hearing.scene)])
    # Only an enemy at hand holds back words that ask nothing of anybody, so this finds out whether there is one.
    unnamed = not person or (speech.guessed and person.source != "control" and intent not in _FOR_CREW)
    if unnamed and (danger := listener.hidden(hearing.scene, Spoken(said.text, False, idle=True), "")):
        return Response([line(replying.menace(session, speech.words)), hint(danger)])
    told = listener.hidden(hearing.scene, Spoken(said.text, speech.asks, idle=True), person.source if person else "")
    if told:
        return Response([hint(told)])
    if speech.asks and (sought := listener.sought(hearing.scene, said.text, person.source if person else "")):
        return hearing.offer(sought)._replace(unsure=True)
    talk = Proposal(f"/talk {name.partition(':')[0][: world.MAX_NAME]}", speech.words)
    return Response(proposal=talk, unsure=unsure)


def _meant(hearing: Hearing, speech: Speech, text: str, intent: str, chance: float) -> Speech:
    """A talk goes on with whoever spoke last. Otherwise a report is for Control, and a grumble for the crew."""
    if not (known := hearing.known):
        return speech
    names, people = hearing.session.names, known.of_kind("person")
    speaker = speech.speaker.lower() or names[0].split()[-1].lower()
    crew = [each for each in people if known.name(each) in names and speaker not in known.name(each).lower()]
    crew.sort(key=lambda each: each != known.focus)
    base = [each for each in people if each.source in ("control", "commission")]
    talking, voiced = speech.guessed and in_talk(known), "voice" in bystander(known)
    if base and (base[0].source == "control" or not crew) and _RADIO.search(text):
        return speech._replace(person=base[0])
    if hailed := _HAILED.search(speech.words):
        word, near = (hailed[1] or hailed[2]).lower(), known.at(known.here, "person")
        found = medic_among(known, [*near, *crew]) if word == "doc" else group_called(known, speech.words)
        if found := found or (crew[0] if crew and word in ("doc", "lads", "boys", "chaps", "fellas") else None):
            return speech._replace(person=found, guessed=False)
        if word != "doc" and not (talking and known.focus and known.focus.pronoun == "they"):
            return speech._replace(person=None, name=f"one of the {word}", guessed=False)
    prize = next((each for each in known.of_kind("thing") if each.source == "commission"), None)
    if prize and (intent == "hold_on" or _hails(known.name(prize), speech.words)) and not talking:
        return speech._replace(person=None, name=known.name(prize))
    if crew and (_ALL_OF_THEM.search(speech.words) or _RADIO.search(text) or (_QUIETLY.search(text) and not talking)):
        return speech._replace(person=crew[0])
    if intent in _FOR_BASE and chance >= _SURE and base and (base[0].source == "control" or not (crew or talking)):
        return speech._replace(person=base[0])
    if crew and (not speech.guessed or (intent in _FOR_CREW and not talking) or not (speech.person or voiced)):
        return speech._replace(person=crew[0])
    if intent == "promise" and base and not talking and base[0].source == "commission":
        return speech._replace(person=base[0])
    if base and speech.asks and not speech.person and bystander(known) == PASSER_BY:
        return speech._replace(person=base[0])  # With nobody about, a question is for whoever is on the line.
    to_oneself = _QUIETLY.search(text) and not (speech.asks or talking)
    return speech._replace(person=None, name=NOBODY) if to_oneself else speech


def _hails(name: str, words: str) -> bool:
    """As "Algy old chap" and "sit tight Algy," do, and "where is Algy?" does not."""
    own = "|".join(re.findall(r"\b[A-Z][a-z]+\b(?!')", name))
    return bool(own and re.search(rf"^(?:{own}) (?:old|my|dear)\b|\b(?:{own}),|, (?:{own})\W*$", words))
