"""Cutting a premise into noun phrases, each with the verbs and little words that lead it in."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from engine.values import Authored
from narrator.base.content import checked_table, per_folder
from narrator.story.improv.words import ARTICLES, HELPERS, JOINS, LINKS, PRONOUNS, is_plural, lexicon
from narrator.story.premises import TIME, is_somebody, is_somewhere, spelt_out

_TOKEN = re.compile(r"(?:Mrs?|Ms|Dr|St|Prof)\.|[^\s,.;:!?—()\"“”]+(?:[.,]\d+)*|[,.;:!?—()]")
STOPS = frozenset(",.;:!?—()")
UNKNOWN = frozenset(("who", "whoever", "someone", "somebody", "something", "what", "whatever"))
AT = frozenset(("in", "at", "on", "aboard", "inside", "within", "through", "across", "around", "beneath", "under"))
NEAR = frozenset(("from", "about", "into", "during", "near", "off", "outside", "haunt", "stalk", "prowl", "terrorise"))
_FILLERS = (HELPERS - {"will", "may"}) | {"keeps", "keep", "being", "slowly", "secretly", "now", "also", "all", "still"}
BREAKS = (LINKS | JOINS | PRONOUNS | UNKNOWN | _FILLERS | {"why", "among", "amid"}) - {"open", "home", "round"}
GONE = re.compile(
    r"(?:(?:has|have|had) )?(vanish|disappear|die)(?:e?s|e?d)?\b|(?:has |have )?(?:go(?:es|ne)?|went|is|are) (missing)"
    r"|(was|were|is|are|has been|have been|turns up|lies) ((?:found )?(?:dead|stolen|taken|shot|\w+ed))\b"
)

# The player's request, which is no part of the story.
_ASKING = re.compile(
    r"^(?:(?:i|we)(?:'d| would)? (?:like|love|want|fancy)|give (?:me|us)|let'?s (?:do|play|have)|(?:can|could) we \w+"
    r"|how about|what about)\b(?:[^:]{0,40}:"
    r"|.{0,30}?\b(?:something|one|story|game|mystery|case|mission|scenario)(?: \w+)? (?:about|where|set))? ",
    re.IGNORECASE,
)


class _Table(Authored):
    quarries: str
    hunting: str
    finding: str
    guarding: str
    fates: str
    dreams: str
    harms: str
    bands: str
    members: str
    spots: str
    vague: str
    plain: str
    regions: str
    emptied: str
    doubtful: str
    trailing: str
    nouns: dict[str, str]
    homes: dict[str, str]
    deeds: dict[str, tuple[str, str]]
    crimes: dict[str, tuple[str, str]]


@per_folder
def vocabulary() -> _Table:
    return checked_table("lacuna", "premises", _Table, overlaid=True)


class Phrase(NamedTuple):
    leads: tuple[str, ...]  # The little words, verbs and stops since the last phrase.
    text: str
    rest: str  # All that follows it.

    @property
    def head(self) -> str:
        return re.sub(" (?:of|named|called) .*", "", self.text).rpartition(" ")[2].lower()

    def follows(self, verbs: str) -> bool:
        return not {plain_verb(each) for each in self.leads}.isdisjoint(verbs.split())


def phrases_of(text: str) -> list[Phrase]:
    text = re.sub(r"(?i)\b(who|there|it|something|someone)'s\b", r"\1 is", spelt_out(text))
    text = re.sub(r"(?i)\beither ", "", text)
    text = re.sub(r"(?i)\blate night\b", "late-night", _ASKING.sub("", text))
    text = re.sub(r"\b(is|are|was|were|has|have|does|do|did)n't\b", r"\1 not", text.replace("won't", "will not"))
    text = re.sub(r"(?i)\b(?:(?:which|any) (?:one )?|a member )of (?=(?:the|my|our|these) )", "one of ", text)
    text = re.sub(r"(?i)^(?:every|each) (?!one|night|day|morning)", "the ", text)
    text = re.sub(r"(?i)^[\w -]{1,20}: (?=.{20})|\bone of (?=(?:the|my|our|these) )", _relabelled, text)
    return list(_phrases(text.lower() if text.isupper() else text))


def _relabelled(found: re.Match[str]) -> str:
    """ "Noir:" says nothing of the case, though "Venice:" does; and one of the monks is all one phrase."""
    if found[0].lower().startswith("one of"):
        return "one_of "
    return found[0] if re.search("[A-Z0-9]", found[0][1:]) or is_somewhere(found[0][:-2]) else ""


def is_person(text: str) -> bool:
    return is_somebody(text) or text.rpartition(" ")[2].lower().removesuffix("s") in vocabulary().members.split()


def is_a_place(text: str) -> bool:
    return is_somewhere(text) or text.rpartition(" ")[2] in vocabulary().spots.split()


def is_a_time(text: str) -> bool:
    return bool(TIME.search(text.partition(" of ")[0]) or re.search(r"(?:^| )(?:season|autumn|spring|shift)$", text))


def is_sound(text: str) -> bool:
    """Whether it can be trusted to be the name of something. What cannot is left unsaid."""
    said, words = re.sub(r"^(?:an?|the|some|my|our|your|his|her|their) ", "", text, flags=re.I).split(), lexicon()
    common = [word for word in said if not word[0].isupper()]
    if not 0 < len(said) <= 6 or len(common) > 4 or re.search(r"'(?:d|ll|ve|re|m|t)\b|'s?$|[^\w\s'&.-]", text):
        return False
    if not {word.removesuffix("'s") for word in common}.isdisjoint(
        {*vocabulary().doubtful.split(), *BREAKS, *ARTICLES - {"the"}}
    ):
        return False
    last = said[-1]
    if last in ARTICLES or last in ("of", "named", "called") or last.isdigit() or last.lower() in BREAKS:
        return False
    is_verb = words.is_past(last) or (words.is_ing(last) and last not in vocabulary().crimes) or last.endswith("ly")
    # A plural in the middle is more often a subject or a verb: "the census shows figures".
    runs_on = any(
        is_plural(a) and a.isalpha() and a.islower() and b != "of" and not is_person(a) for a, b in pairwise(said)
    )
    runs_on |= len(said) > 1 and is_plural(last) and words.verb(last) != "" and is_person(said[-2])
    return not (last.islower() and is_verb and not words.sort(last)) and not runs_on


def plain_verb(word: str) -> str:
    listed = " ".join((*vocabulary().deeds, vocabulary().hunting, vocabulary().finding, vocabulary().guarding)).split()
    past = {forms[0]: verb for verb, forms in vocabulary().deeds.items()} | {"stolen": "steal"}
    forms = (word, *(re.sub(end, to, word) for end in ("e?s$", "ing$", ".ing$", "ed$") for to in ("", "e")))
    return past.get(word) or next((form for form in (*forms, lexicon().verb(word)) if form in listed), "")


def verb_of(phrase: Phrase) -> str:
    """The verb whose object it is, if that could be a crime."""
    *_, before, verb = "", "", *phrase.leads
    verb = before if verb in ("down", "up") and plain_verb(before) in vocabulary().deeds else verb
    harmless = plain_verb(verb) and plain_verb(verb) not in vocabulary().deeds
    return "" if harmless or verb in BREAKS | STOPS or verb in ("missing", "dead") else verb


def _is_verb(word: str, run: list[str], leads: list[str], after: str) -> bool:
    low, words = word.lower(), lexicon()
    opens = after.lower() in ARTICLES or after == "one_of"
    # In "a body every morning", it is only the time that follows.
    opens &= after not in ("every", "this") or low.endswith("s") or bool(words.verb(low)) or not run
    if low in ("of", "one_of", "named", "called"):
        return False
    if not run:
        subject = bool(leads) and leads[-1] in UNKNOWN | _FILLERS | {"that", "which", "we", "i", "they", "must"}
        if word != low and leads and leads[-1] not in STOPS:
            return False
        if subject:
            tense = words.is_ing(low) or words.is_past(low) or low in ("dead", "missing")
            return bool(plain_verb(low) or tense or (leads[-1] not in HELPERS and (opens or low.endswith("s"))))
        bare = not leads or leads[-1] in STOPS | {"and", "to"}
        is_order = (
            low not in vocabulary().crimes and (plain_verb(low) == low or words.verb(low) == low) and after != "of"
        )
        return bare and low not in ARTICLES and (opens or (is_order and after not in STOPS and not words.is_place(low)))
    if word != low or run[-1].lower() in ARTICLES | {"of", "one_of"} or run[-1].endswith(("'s", "s'")):
        return False
    ends = after in BREAKS or after in STOPS
    inflected = words.is_ing(low) or words.is_past(low)
    follows_noun = is_person(" ".join(run)) or run[-1].lower() in vocabulary().quarries.split()
    if words.is_place(low) and leads and leads[-1] in LINKS:
        return False  # "Teaching the children at a school a song".
    if words.is_ing(low) and not opens and not follows_noun and after in vocabulary().spots.split():
        return False
    if follows_noun and run[-1][0].isupper() and not words.sort(low):
        return True  # Nothing else follows a person's name.
    if leads and leads[-1] in AT and words.is_place(run[-1]) and words.verb(low) == low and ends:
        return True  # "Patients at a clinic wake up".
    if low.endswith("s") and (after in UNKNOWN or (after in ("into", "onto") and not words.sort(low))):
        return True
    is_object = bool(leads) and words.is_ing(leads[-1]) and after == "in"  # "Rigging the chariot races in Rome".
    particle = after in ("in", "out", "up", "off", "back") and not is_object
    if low.endswith("s") and words.verb(low) and particle and len(run) > 1:
        return True
    if low.endswith("s") and (after in ("one", "two", "more") or (follows_noun and (not ends or after in PRONOUNS))):
        return True
    if (words.is_place(low) or low == "set") and not opens:
        return False
    return (
        opens
        or (inflected and (ends or follows_noun or after[0].isupper()))
        or (low.endswith("s") and follows_noun and bool(plain_verb(low) or words.verb(low)))
        or bool(GONE.match(f"{low} {after}"))
    )


def _phrases(text: str) -> Iterator[Phrase]:
    tokens = list(_TOKEN.finditer(text))
    leads: list[str] = []
    run: list[str] = []
    for token, after in zip(tokens, [*(each[0] for each in tokens[1:]), "."], strict=False):
        word = token[0]
        low = word if run and word[0].isupper() else word.lower()
        breaks = low in BREAKS or word in STOPS or _is_verb(word, run, leads, after)
        anew = low in ARTICLES and bool(run) and run[-1] not in ("of", "one_of", "named", "called")
        anew &= not (run and run[-1][0].isupper() and after[0].isupper())  # Jack the Ripper
        if run and (breaks or anew):
            yield Phrase(tuple(leads), " ".join(run).replace("one_of", "one of"), text[token.start() :])
            leads, run = [], []
        if breaks:
            leads.append(low)
        else:
            # A capital that only opens the sentence makes no name.
            opening = not run and (not leads or leads[-1] in ".?!") and not after[0].isupper() and after != "dynasty"
            common = lexicon().sort(low) or low in (*vocabulary().quarries.split(), *vocabulary().crimes, *ARTICLES)
            run.append(low if opening and (common or is_plural(low) or after.islower() > (after in BREAKS)) else word)
    # What trails off with no phrase to follow is kept for its verbs.
    yield Phrase(tuple(leads), " ".join(run).replace("one_of", "one of"), "")
