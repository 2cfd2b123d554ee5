"""A plan's words, as they are told when its moment comes."""

import re

from narrator.base.matching import stems
from narrator.base.person import second_person

# In place of a plan that the player has just said over again.
FORESEEN = "You had planned for this."

_FUTURE = re.compile(
    r"^(?:(?P<who>[Yy]ou|[A-Z]\w+|the \w+)"
    r"(?:'ll| will| (?:is|are) (?:going )?to|'re going to| can| could)|[Tt]o) (?=[a-z])"
)
_VERBS = re.compile(r"^\w+|(?:(?<= and )|(?<= then ))\w+(?= (?:the|an?|his|her|their|him|it|them)\b)")
_SUBJECT = re.compile(r"(?:[Yy]ou|[A-Z]\w+(?: \w+ly)? \w+s|(?:[Ii]f|[Ww]hen|[Ww]hile|[Oo]nce) .*\byou)\b")
_NO_VERB = re.compile(r"(?:the|an?|your|his|her|their|some|no|one|it|that|this|there|for|in|on|by|with|\w{3,}ing)\b")
# What these do is over before the moment comes.
_BEFOREHAND = {
    "hide": "hidden", "stash": "stashed", "plant": "planted", "record": "recorded", "buy": "bought", "forge": "forged",
    "bring": "brought", "pack": "packed", "borrow": "borrowed", "copy": "copied", "prepare": "prepared",
    "arrange": "arranged", "learn": "learnt", "practise": "practised", "rehearse": "rehearsed", "hire": "hired",
}  # fmt: skip
_LATER = re.compile(r",? (?:for later|in advance|beforehand|just in case)\b")


def _third_person(verb: re.Match[str]) -> str:
    word = verb[0]
    ending = "es" if re.search(r"(?:[sc]h|[sxo])$", word) else "s"
    return {"be": "is", "have": "has"}.get(word) or re.sub(r"(?<=[^aeiou])ys$", "ies", word + ending)


def as_done(plan: str) -> str:
    """A clause that can follow "As planned,"."""
    told = _LATER.sub("", second_person(plan).rstrip(".!"))
    if future := _FUTURE.match(told):
        who, rest = future["who"] or "you", told[future.end() :]
        told = (
            f"you {re.sub('^be ', 'are ', rest)}"
            if who.lower() == "you"
            else f"{who} {_VERBS.sub(_third_person, rest)}"
        )
    elif not _SUBJECT.match(told):
        is_an_order = not _NO_VERB.match(told.lower()) and re.match(r"\w+ (?:the|an?|your|in|out|past|up|by) ", told)
        told = f"you {told[0].lower()}{told[1:]}" if is_an_order else f"you put your idea to work: {told}"
    told = re.sub(r"^(?:You|If|When|While|Once)\b", lambda first: first[0].lower(), told)
    verb = re.match(r"you (\w+) (?=(?:the|an?|some|your) )(?!.* and )", told)
    return f"you have {_BEFOREHAND[verb[1]]} {told[verb.end() :]}" if verb and verb[1] in _BEFOREHAND else told


def is_restated(plan: str, deed: str, subject: str) -> bool:
    """Whether a deed has the plan's means in it. That both name the same people or `subject` says nothing."""
    names = re.findall(r"(?<=\w )[A-Z]\w+|^[A-Z]\w+(?= \w+s\b| will\b)", plan)
    return bool(stems(plan) & stems(deed) - stems(subject, "get go past take put use make", *names))
