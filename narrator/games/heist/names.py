"""The people whom a premise calls by name: its thieves, and anybody else who does something in it."""

import re

from engine.game import MAX_CREW
from narrator.games.heist.nouns import ends_in, is_a, is_body, is_town, listed
from narrator.games.heist.phrases import ROBBING, STEALING
from narrator.kit.creation import MAX_NAME
from narrator.story.improv.words import ARTICLES, HELPERS, LINKS, PRONOUNS, is_plural, lexicon, word_set
from narrator.story.premises import TIME, is_gone, is_role, is_somewhere

_NAME = r"(?:(?:Mrs?|Ms|Dr)\. )?[A-Z][^\W\d]+(?:[ '-][A-Z][^\W\d]+)*(?![\w'])"
_MEANS_TO = (
    r"(?:(?:plans?|plots?|tr(?:y|ies)|wants?|needs?|decides?|sets? out|teams? up|(?:has|have)(?: \w+){0,2}"
    r"|(?:is|are) (?:going|hired|trying|planning|out)) to|must|will|is|are)"
)
_DEEDS = "|".join(sorted(STEALING | ROBBING - {"hold"} | word_set("take get break sneak crash smuggle swap rescue")))
_ACTING = re.compile(rf",? (?:{_MEANS_TO} (?:{_DEEDS}|free|go after)(?:\w?ing)?|(?:{_DEEDS})(?:e?s)?|go(?:es)? after) ")
_NOBODY = word_set("me we you someone somebody everyone everybody nobody please help two three four five six it there")


def could_be_person(name: str, *, among_names: bool = False) -> bool:
    """Whether nothing marks a capitalised phrase as a place, a date, a firm or a common word."""
    first, last = name.split()[0].lower(), name.split()[-1].lower()
    if first in _NOBODY | ARTICLES | PRONOUNS | LINKS or is_town(name) or is_body(name) or TIME.search(name):
        return False
    is_other = any(is_a(sort, name) for sort in ("towns", "names", "places", "buildings", "valuables"))
    is_other |= ends_in("events", name) or is_somewhere(name)
    is_many = is_plural(last) and not among_names  # "Ines" only looks it.
    is_common = first == last and bool(lexicon().sort(last) or is_role(last) or is_many or is_a("beings", last))
    return not is_other and (first in listed("people") or not is_common)


def is_full_name(phrase: str) -> bool:
    return " " in phrase and bool(re.fullmatch(_NAME, phrase)) and could_be_person(phrase)


def thieves_named(text: str) -> tuple[str, ...]:
    """Those who are the subject of the deed: "Nina and her brother Teo have one night to get it"."""
    if not (deed := _ACTING.search(text)):
        return ()
    subject = re.split(r"(?<!Mr)(?<!Mrs)(?<!Ms)(?<!Dr)[.:;!?] ", text[: deed.start()])[-1]
    is_helped, subject = subject.lower().startswith("help "), re.sub(r"^(?i:help) ", "", subject)
    if set(subject.lower().split()) & (LINKS | HELPERS | {"who", "that", "before", "while", "so"}):
        return ()
    found = re.findall(rf"({_NAME})(?=,| and | &|$)", subject)
    found = [each for each in found if could_be_person(each, among_names=any(map(could_be_person, found)))]
    # Any word has a capital at the start of a sentence, as in "Quietly steal it" and "Naples, thieves steal it".
    is_agreed = not re.fullmatch(rf",? (?:{_DEEDS}) ", deed[0]) and subject in found
    is_joined = len(found) > 1 or re.match(rf"{_NAME} and (?:his|her|I|me)\b", subject)
    if found and subject.startswith(found[0]) and not (is_agreed or is_joined or is_helped):
        del found[0]
    return tuple(dict.fromkeys(each for each in found if len(each) <= MAX_NAME))[:MAX_CREW]


def bystanders(text: str) -> list[str]:
    """Those who are the subject of some other clause: "before Batista flees"."""
    found = re.findall(
        rf"(?:[,;] |\b(?:before|while|when|because|but|and|until) )({_NAME}) (?:[a-z]+s|can|will)\b", text
    )
    found += couple.groups() if (couple := re.match(rf"({_NAME}) and ({_NAME}) (?:are|have) ", text)) else ()
    return [name for name in found if could_be_person(name) and not name.isupper() and not is_gone(name, text)]


def rival_in(text: str) -> str:
    """Whoever keeps winning, must not find out, or has got there first."""
    if found := re.search(r"\b([A-Z][a-z]+s) (?:are already (?:there|inside|on it)|got there first)", text):
        return f"the leader of the {found[1]}"
    watching = rf"before ({_NAME}) (?:notices|finds out|realises|realizes|wakes|misses)"
    found = re.search(rf"({_NAME}) (?:has won|always wins|keeps winning|wins every)|{watching}", text)
    name = found[1] or found[2] if found else ""
    return name * bool(name and could_be_person(name))
