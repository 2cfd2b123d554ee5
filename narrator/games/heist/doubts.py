"""Second thoughts on a premise's prize, place and opponent. A wrong one contradicts every passage that names it."""

import re
from collections.abc import Callable
from itertools import pairwise

from narrator.games.heist.phrases import head
from narrator.story.improv.words import ARTICLES, HELPERS, lexicon, word_set
from narrator.story.premises import is_role

_MAX_PRIZE_WORDS = 8
# A client or an owner does these as readily as a thief.
_WISHES = word_set("want need hold get find bring win move destroy burn return")
ROOMS = word_set(
    """room vault strongroom basement cellar study suite cabin hold lobby pool attic kitchen laundry ballroom bedroom
    bathroom office chapel crypt wing ward pantry storeroom lounge corridor roof"""
)


def is_prize(phrase: str) -> bool:
    """Whether it is a short noun phrase, and no piece of a sentence."""
    words = phrase.split()
    doubled = any(first.lower() in ARTICLES and second in ARTICLES for first, second in pairwise(words))
    # "Halloran plans to sell", but "the Apollo plans" and "the keys to the city".
    has_verb = set(words) & (HELPERS - {"will", "can"}) or re.search(
        r"\b[A-Z]\w+ [a-z]+s to (?!the |an? )[a-z]", phrase
    )
    return len(words) <= _MAX_PRIZE_WORDS and not doubled and not has_verb


def is_occasion(phrase: str) -> bool:
    return lexicon().ground(phrase) == "occasion"


def is_part(phrase: str) -> bool:
    """Whether it is likely to be in some larger place."""
    return (head(phrase) in ROOMS and not phrase.endswith(("post office", "box office"))) or is_occasion(phrase)


def enclosing(phrase: str, is_place: Callable[[str], bool]) -> str:
    """The hotel of "a hotel suite", and the ship of "the ballroom of a ship"."""
    if not is_part(phrase):
        return phrase
    whole = phrase.partition(" of ")[2] or phrase.rpartition(" ")[0]
    # A field office is no part of a field, nor a Covent Garden cellar of a garden.
    is_whole = whole and not is_part(whole) and not whole.endswith(("'s", "field", "Garden", "Street", "Square"))
    if is_whole and "'s " in whole and not is_place(whole.rpartition("'s ")[2]):
        whole = whole.rpartition("'s ")[0]  # A museum's donor gala.
    return whole if is_whole and whole and is_place(whole) else phrase


def is_thief(phrase: str, text: str, verbs: frozenset[str]) -> bool:
    """Whether they are after the prize themselves, as the crew or as its rivals."""
    name, deed = re.escape(phrase), rf"(?:go(?:es)? after|(?:{'|'.join(sorted(verbs - _WISHES))})(?:s|b?ing)?)\b"
    company = r"(?:,? (?:and )?(?:[A-Z]\w+|(?:his|her|their) \w+),?){0,4}"
    means_to = r"(?:(?:plans?|tr(?:y|ies)|is going|sets? out|(?:has|have)(?: \w+){0,2}) to|must|is|are|will)(?: also)?"
    subject = rf"(?<!from )(?<!by )(?<!for ){name}{company} (?:{means_to} )?{deed}"
    rival = rf"\bbefore {name} (?:do|does|can\W*$|gets? (?:there|it|to))\b"
    return bool(re.search(f"{subject}|{rival}", text))


def is_animal(phrase: str, text: str) -> bool:
    """By its last noun, or by being "a dog named Rex"."""
    kind = re.search(rf"(\w+),? (?:named |called )?{re.escape(phrase)}", text) if phrase.istitle() else None
    return not is_role(head(phrase)) and any(
        lexicon().sort(each) == "beast" for each in (kind[1] if kind else "", head(phrase) * (not phrase.istitle()))
    )
