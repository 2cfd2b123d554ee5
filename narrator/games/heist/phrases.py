"""Cutting a premise into noun phrases, each with the words on either side of it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from narrator.games.heist.nouns import head, table
from narrator.story.improv.words import ARTICLES, HELPERS, LINKS, PRONOUNS, lexicon, word_set
from narrator.story.premises import is_role, is_somewhere, spelt_out

# The verb of a premise that starts with one which is not listed: "expose the senator".
UNLISTED = "do"
WEARING = word_set("wears wearing worn carries swallowed tattooed handcuffed engraved sewn strapped")
HOLDING = WEARING | word_set(
    """has have holds keeps kept stole took owns hid hides hiding holding keeping carrying uses guards displays bought
    won seized confiscated shipping moving selling showing"""
)
ROBBING = word_set("rob burgle burglarize raid hit rip loot knock hold ambush empty clean crack plunder ransack")
STEALING = word_set(
    """steal recover lift snatch retrieve nick pinch grab swipe boost reclaim repossess poach nab acquire obtain heist
    pilfer rustle borrow purloin filch thieve yoink"""
)
# Each may be a theft, or may not: "get revenge", "break the curse".
FETCHING = word_set("take get find break bust sneak slip bring want need")
AT = word_set("from aboard inside out off at in into on onto during under beneath")
_PRONOUNS = word_set("we i you he she it they us me him them there everyone anyone someone just now tonight again")
_BREAKS = (LINKS | HELPERS | HOLDING | _PRONOUNS) - word_set("will may can open like round guards") | word_set(
    """and or but so that which who whose where because before while when after until then named called if unless
    hangs sits lies lives leaves arrives sails goes gets needs gave sold never always still being won't can't
    , . ; : ! ? — ( )"""
)
_VAGUE = word_set("all no own thing stuff heist job")
_NAME = r"[A-Z][\w'-]*\.?(?: [A-Z][\w'-]*)*"
_MAX_PRIZE_WORDS = 8
_WORD = re.compile(r"(?:Mrs?|Ms|Dr|St|Prof|[A-Z])\.(?= )|[^\s,.;:!?—()\"“”]+(?:[.,]\d+)*|[,.;:!?—()]")


class Part(NamedTuple):
    lead: str  # The little word or the verb that leads it in.
    text: str
    then: str = ""  # The one that follows it.


def tidied(text: str) -> str:
    """Without chatter, and with each person in one phrase."""
    text = spelt_out(text.lower() if text.isupper() else text).replace("’", "'")
    for pattern, plain in table().rewordings.items():
        text = re.sub(pattern, plain, text)

    def joined(found: re.Match[str]) -> str:
        return f"{found['role']} {found['name']}" if is_role(found["role"].split()[-1]) else found[0]

    # "A trainer named Jess", "her trainer, Jess," and "Jess, a trainer," are all the trainer Jess.
    text = re.sub(rf"(?P<role>\w+) (?:named|called) (?P<name>{_NAME})", joined, text)
    text = re.sub(rf"\b(?P<role>[a-z]+), (?P<name>{_NAME})(?:,|(?=\.|$| (?:who|in|at)\b))", joined, text)
    return re.sub(rf"(?P<name>{_NAME}), (?P<role>(?:an?|the|my|our|his|her)(?: [\w-]+){{1,3}}),", joined, text).strip()


def is_sound(phrase: str) -> bool:
    """Whether it can be trusted to name something."""
    last = head(phrase)
    if not re.search(r"\w", last) or last.endswith("'s") or phrase.endswith(" of") or len(phrase.split()) > 9:
        return False
    if re.search(r" (?:la|le|el|au|del|der|das) [a-z]", phrase):
        return False  # Not English.
    is_verb = lexicon().is_past(last) and not phrase.rpartition(" ")[2].istitle()
    return not (is_verb or last in (PRONOUNS - {"home"}) | ARTICLES | _VAGUE)


def cut(text: str, verbs: frozenset[str]) -> Iterator[Part]:
    lead, run = "", list[str]()
    for at, (word, after) in enumerate(pairwise([*_WORD.findall(text), ".", "."])):
        low = word if run and not word.isupper() else word.lower()
        verb = "" if low in HOLDING else _plain(low, verbs)
        if not at and (after in ARTICLES or lexicon().verb(low) == low) and low not in _BREAKS:
            verb = verb or UNLISTED
        # A verb has its object next. After an article or a preposition it is a noun: "in a power plant".
        opens = after in ARTICLES or after in _PRONOUNS | {"back"} or (after[0].isupper() and low != verb)
        opens |= low == "wants" or verb in ("steal", "rob") or (verb, after) == ("knock", "over")
        acts = bool(verb) and (opens and run[-1] not in ARTICLES if run else lead not in AT | verbs | {"that", "which"})
        follows = bool(run) and run[-1].lower() not in ARTICLES | {"of", "all"} and not run[-1].endswith("'s")
        anew = follows and word in ARTICLES
        helped = not run and lead in HELPERS and _ends_so(word)
        is_verb = word.islower() and (helped or (follows and _is_verb(run, word, after)))
        if not (acts or anew or is_verb or (low in _BREAKS and (follows or not run or low not in HOLDING))):
            run.append(word)
            continue
        following = verb if acts else low
        if run or (lead and low in ("it", "them", "him")):
            yield Part(lead, " ".join(run).removeprefix("of "), following)
        # "Take back the crown" and "knock over a bank" go on to the verb's object.
        particle = not run and lead in verbs and low in ("back", "out", "up", "over", "off", "down", "open")
        lead, run = lead if particle and after != "of" else following, [word] * anew


def is_odd_verb(lead: str, verbs: frozenset[str]) -> bool:
    """Whether a part was led in by a verb that is not known. One that ran on into its subject leaves an article."""
    return lead.isalpha() and lead not in _BREAKS | verbs and not _ends_so(lead)


def _ends_so(word: str) -> bool:
    return lexicon().is_ing(word) or lexicon().is_past(word)


def _is_verb(run: list[str], word: str, after: str) -> bool:
    """Whether a word that comes after a noun starts to say something of it."""
    words = lexicon()
    if word in ("run", "set", "bound", "full"):
        return after in ("by", "in", "for", "of")
    # "A carving from" is a noun, and "a coach carrying the" is not.
    if words.is_ing(word):
        moves = is_somewhere(run[-1]) and after not in _BREAKS and not is_somewhere(after) and not is_role(after)
        return moves or after[0].isupper() or after in (LINKS | ARTICLES) - AT - {"for"}
    if word.endswith("s") and not word.endswith(("'s", "ss")) and (is_role(run[-1]) or run[-1].istitle()):
        is_named = after == "to" and len(run) > 1 and run[-1].istitle() and is_role(run[-2])
        return is_named or (after in ARTICLES and bool(words.verb(word) or is_role(run[-1])))
    return words.is_past(word) and (after in LINKS | ARTICLES | _PRONOUNS or after in ",.")


def _plain(word: str, verbs: frozenset[str]) -> str:
    forms = (word, word.removesuffix("s"), *(re.sub(end, to, word) for end in ("ing$", ".ing$") for to in ("", "e")))
    return next((form for form in forms if form in verbs), "")


def is_prize(phrase: str) -> bool:
    """Whether it is a short noun phrase, and no piece of a sentence."""
    words = phrase.split()
    doubled = any(first.lower() in ARTICLES and second in ARTICLES for first, second in pairwise(words))
    # "Halloran plans to sell", but "the Apollo plans" and "the keys to the city".
    has_verb = set(words) & (HELPERS - {"will", "can"}) or re.search(
        r"\b[A-Z]\w+ [a-z]+s to (?!the |an? )[a-z]", phrase
    )
    return len(words) <= _MAX_PRIZE_WORDS and not doubled and not has_verb
