"""Who a premise says that the thieves are."""

import re
from typing import NamedTuple

from engine.game import MAX_CREW
from narrator.games.heist.nouns import head, is_party
from narrator.games.heist.phrases import HOLDING, Part
from narrator.story.improv.words import is_plural, lexicon
from narrator.story.settings import says

_SELVES = re.compile(
    r"(?i)\b(?:(?:we|they|players|crew|you)(?:'re| are| is| play)|i'm|i am|play as|^as) (?!after|going|to\b)"
    r"(?:as |all )?((?:(?!and |who |that |in |at |from )(?!\w+ing (?:an?|the|to) )[\w'-]+ ?){1,6})"
)
_CREW = re.compile(
    r"(?i)^((?:two|three|four|five|six) (?:\w+ )?thieves)|^an? (?:crew|team) of (?=\w+ (?:tunnel|dig|drill|walk))"
    r"|\b(?:and (?:his|her)|my|our) (?:crew|team)\b"
)
_NUMBERS = {"two": 2, "pair": 2, "couple": 2, "twins": 2, "three": 3, "trio": 3, "four": 4, "five": 5, "six": 6}
_GROUPS = ("crew", "gang", "team", "family", "band", "troupe", "staff")
_COMPANY = "we|us|our|me and|and (?:i|me|my|his|her|its|an?)|crew|team|gang|friends?|partners?|help|with (?:my|his|her)"
_SOME = 3  # Of a crew that is only said to be several.


class Thieves(NamedTuple):
    called: str = ""
    number: int = 0


def thieves_in(text: str, parts: list[Part], verbs: frozenset[str]) -> Thieves:
    """By "we are nuns", or by opening with whoever does the deed."""
    if found := _SELVES.search(text):
        return _counted(found[1].strip(), text)
    if found := _CREW.search(text):
        return _counted(found[1] or "crew", text)
    verb_at = next((at for at, part in enumerate(parts) if part.lead in verbs), 0)
    subjects = parts[:verb_at]
    # "Three spies, one embassy, a microfilm" has no verb, but counts its thieves.
    if not subjects and parts and parts[0].then == "," and not parts[0].lead and is_party(parts[0].text):
        return _counted(parts[0].text, text) if parts[0].text.split()[0].lower() in _NUMBERS else Thieves()
    if not subjects or subjects[-1].then not in verbs | {"must", "to"}:
        return Thieves()
    links = [part.then for part in subjects[:-1]]
    if links[-1:] == ["and"] and set(links) <= {",", "and"}:
        return Thieves(
            subjects[-1].text, min(MAX_CREW, sum(_counted(part.text, text).number or 1 for part in subjects))
        )
    # In "nuns in a van steal it", the van steals nothing.
    first = next((part for part in reversed(subjects) if part.lead in ("", ",", ":", ".")), None)
    thieves = _counted(first.text, text) if first and first.then not in HOLDING | {"is", "are"} else Thieves()
    if lexicon().sort(head(thieves.called)) == "beast":
        return Thieves(thieves.called, thieves.number or 1)
    # One who wants something is as likely to be the client.
    return thieves if thieves.number > 1 or subjects[-1].then not in ("want", "need") else Thieves()


def is_alone(text: str) -> bool:
    return says("i|i'm", text) and not says(_COMPANY, text)


def _counted(called: str, text: str) -> Thieves:
    words = called.lower().split()
    stated = (_NUMBERS.get(word, int(word) if word in ("2", "3", "4", "5", "6") else 0) for word in words[:2])
    several = _SOME * any(is_plural(word) or word in _GROUPS for word in words[-2:])
    is_one = words[:1] in (["a"], ["an"], ["one"]) and not says(_COMPANY, text)
    return Thieves(called, max(stated, default=0) or several or int(is_one))
