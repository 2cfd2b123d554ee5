"""What a premise is about, as a noun that scenes can use: its crime, its victim, or the thing that is meddled with."""

import re

from narrator.games.lacuna.premise_people import is_victim, selves_of
from narrator.games.lacuna.premise_phrases import (
    AT,
    Phrase,
    is_a_place,
    is_a_time,
    is_person,
    is_sound,
    plain_verb,
    verb_of,
    vocabulary,
)
from narrator.story.improv.words import ARTICLES, is_plural, lexicon
from narrator.story.premises import OWNED, called, definite, is_name

_MAX_TOPIC = 48


def trouble_in(phrases: list[Phrase], place: str, victim: Phrase | None, suspects: list[str]) -> str:
    """Empty if nothing can be trusted. It names no suspect, since that would read as evidence."""
    words, topics = vocabulary(), dict[str, bool]()
    for each in phrases:
        name = _topic(each, place)
        if not name or any(re.search(rf"\b{re.escape(one.removeprefix('the '))}\b", name) for one in suspects):
            continue
        if each.head in words.crimes:
            return name
        if each is victim and (verb := plain_verb(verb_of(each))) in words.deeds and verb != "set":
            return f"the {words.nouns.get(verb) or lexicon().gerund(verb)} of {name}"
        is_one = (is_person(name) and not is_plural(name.rpartition(" ")[2])) or is_name(name)
        if is_one and not topics and is_victim(each, phrases):
            named = (_topic(one, place) for one in selves_of(each, phrases) if is_name(one.text))
            return f"the fate of {next(filter(None, named), name)}"
        topics[name] = _is_meddled_with(each)
    return next((f"the business of {name}" for name, is_sure in topics.items() if is_sure), "")


def _is_meddled_with(phrase: Phrase) -> bool:
    """A thing that something is being done to. A person or a name could be anything to the story."""
    if is_person(phrase.text) or phrase.text != phrase.text.lower() or phrase.head in vocabulary().fates.split():
        return False
    return lexicon().is_ing(verb_of(phrase)) or bool(re.match(r"(?:is|are|keeps?) (?:being|getting) ", phrase.rest))


def _topic(phrase: Phrase, place: str) -> str:
    words, text = vocabulary(), re.sub(r"^one of |.* (?:named|called) ", "", phrase.text)
    if not is_sound(text) and (owned := OWNED.match(text)):
        text = owned[2]  # Of "each other's memories", the memories can be trusted.
    if not is_sound(text) or is_a_time(text) or (place and place in phrase.text):
        return ""
    *before, head = text.split()
    at = bool(phrase.leads) and phrase.leads[-1] in AT | {"near", "off", "from"}
    is_where = (at and is_a_place(text)) if is_plural(head) else (at or is_a_place(text))
    if is_where or head in (*words.bands.split(), *words.plain.split(), "people"):
        return ""
    # With no article, a word that no list knows is as often an adjective or a verb.
    is_noun = bool(before) and (before[0].lower() in ARTICLES or bool(OWNED.match(text)) or before[0].endswith("ed"))
    is_noun |= head in (*words.crimes, *words.quarries.split()) or is_person(text)
    is_noun |= is_plural(head) and phrase.leads[-1:] not in (("that",), ("who",), ("which",))
    is_noun |= is_name(text) and (" " in phrase.text or plain_verb(verb_of(phrase)) in words.deeds)
    name = definite(called(text)) if is_noun else ""
    return name if len(name) <= _MAX_TOPIC else ""
