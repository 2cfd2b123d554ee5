"""Whom a request for a person asks for: a name, a role, and what they are to do. Any of them may be missing."""

import re
from typing import NamedTuple

from narrator.base.text import capital
from narrator.story.improv.clauses import clauses
from narrator.story.improv.phrases import Phrase, find_verb, is_noun_phrase, phrases, tokens, with_article
from narrator.story.improv.words import HELPERS, LINKS, lexicon

_CALLED = re.compile(r",? \b(?:called|named) ((?:[A-Z][\w'.-]* ?)+|\w+)")
_ASKING = re.compile(
    r"(?i)^(?:(?:(?:i |we )?need|give me|(?:an? )?name for|who(?: is|'s| are)(?! \w+ing )"
    r"|they (?:meet|talk to|run into)) )+"
)
# "the fence, Madame Zhou"
_NAME_LAST = re.compile(r"((?:[Tt]he|an?|[Tt]heir|[Oo]ur) [^,]+?), ((?:[A-Z][\w'.-]* ?)+)")
_SOMEBODY = re.compile(r"(?i)(?:^who(?:ever)?|\b(?:whoever|some(?:one|body)|anyone)(?: who)?)(?:'s)? (to )?(\w+ .+)")
# Surely a person, though the word may be in no list.
_NEEDED = re.compile(
    r"(?i)(?:[,.;] (?:(?:I )?need|who's|who is) ((?:an?|the|their) .+?)"
    r"|\b(?:needs?|hires?|looking for) (an? (?:\w+ )?\w+(?:er|or)\b.*?))(?= because | but |[,.;?]|$)"
)
_PLAYERS = {"they": "you", "them": "you", "their": "your", "they're": "you are", "they've": "you have"}


class Wanted(NamedTuple):
    name: str = ""
    role: str = ""
    does: str = ""  # A sentence without its subject: "runs the desk".


def _told(words: str) -> str:
    return re.sub(r"(?i)\b(?:they(?:'re|'ve)?|them|their)(?![\w'])", lambda m: _PLAYERS[m[0].lower()], words)


def _is_person(phrase: Phrase) -> bool:
    is_player = phrase.head.lower() in lexicon().party or phrase.words[0] == "Agent"
    return phrase.sort == "person" and not is_player


def _name(words: str) -> tuple[str, str]:
    """The name that the GM gave, and the rest. A name before a verb is a player's."""
    if called := _CALLED.search(words):
        return capital(called[1].strip()), (words[: called.start()] + " " + words[called.end() :]).replace(" ,", ",")
    if last := _NAME_LAST.fullmatch(words):
        return last[2], last[1]
    said = tokens(words)
    first = next(phrases(said), None)
    if first and first.is_name and not first.owner and said[0] == first.words[0] and _is_person(first):
        after = said[len(first.words) :][:1]
        acts = find_verb(said) is not None or bool(set(after) & (HELPERS | {"and"}))
        titled = first.words[0].lower() in lexicon().titles | lexicon().ranks
        if (first.words[1:] or not lexicon().sort(first.head)) and (titled or not acts):
            rest = "".join(words.split(maxsplit=len(first.words))[len(first.words) :]).lstrip(",:- ")
            return first.text, f"somebody {rest}" if acts else rest
    return "", words


def _role(clause: str) -> str:
    """The GM's own description, if the clause is one and is not of a place."""
    if not is_noun_phrase(clause):
        return ""
    first = next(phrases(tokens(clause)))
    if first.words[:2] == ("head", "of"):
        return _told(with_article(clause))
    is_other = first.sort in ("in", "on", "at", "abstract") or (first.is_name and not first.owner)
    return "" if is_other else _told(with_article(clause))


def _does(clause: str) -> str:
    if not (found := _SOMEBODY.search(clause)):
        return ""
    verb, words = found[2].split()[0], lexicon()
    if re.match(r"(?:do|does|did|is|are|will) (?:they|we|s?he|it)\b", found[2]):
        return ""
    if found[1] == "to ":
        return _told(f"can {found[2]}")
    if words.is_ing(verb):
        return _told(f"is {found[2]}")
    return _told(found[2]) if verb in HELPERS or words.is_past(verb) or verb.endswith("s") else ""


def wanted_in(words: str) -> Wanted:
    if re.search(r"(?i)\bwho(?:'s| is) driving\W*$", words):
        return Wanted(role="the driver")
    name, rest = _name(_ASKING.sub("", words.replace("a random ", "a ")).strip(" .?!"))
    if name and rest.partition(" ")[0] in LINKS:
        return Wanted(name, rest)
    # "Zed is pulled over, I need the cop" asks for what comes last.
    needed = [found[1] or found[2] for found in _NEEDED.finditer(rest)]
    parts = [_ASKING.sub("", each).strip(" ?!") for each in (*needed, *clauses(rest))]
    does = next(filter(None, map(_does, parts)), "")
    for at, part in enumerate(parts):
        # After the first clause, only a person will do: "very bored" is a note on one.
        if (role := _role(part)) and (at < max(len(needed), 1) or _is_person(next(phrases(tokens(role))))):
            return Wanted(name, role, "" if does in role else does)
    if name or does:
        return Wanted(name, "", does)
    return _mentioned(parts)


def _mentioned(parts: list[str]) -> Wanted:
    """Somebody in the middle of a sentence: "they go looking for a doctor who asks no questions"."""
    found = [(part, each.owner or each) for part in parts for each in phrases(tokens(part))]
    people = [(part, each) for part, each in found if each.sure and _is_person(each)]
    for part, phrase in people:
        if not phrase.is_name:
            rest = part[max(part.lower().find(" ".join((phrase.article, *phrase.words)).strip().lower()), 0) :]
            rest = re.split(r" (?:for (?!the |an? )|about |and )", rest)[0]
            return Wanted("", (f"{phrase.head}'" not in rest and _role(rest)) or phrase.text)
    return Wanted(next((each.text for _, each in people if each.words[1:]), ""))
