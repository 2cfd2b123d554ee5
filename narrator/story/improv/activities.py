"""What sort of deed a request is about."""

import re
from collections import Counter

from narrator.base.content import per_folder
from narrator.base.matching import stems
from narrator.story.improv.words import JOINS, LINKS, activities

Phrase = tuple[str, ...]
Index = dict[Phrase, list[str]]
# Waking a clerk is no conversation, and spotting a statue is no haulage.
_NEEDS_VERB = ("talking", "lying", "bribing", "carrying", "running", "stealing")
# In "the park keeper", nobody parks.
_DESCRIBING = re.compile(rf"\b(?:the|an?) (\w+) (?!(?:{'|'.join(sorted(LINKS | JOINS))}|of)\b)(?=\w)", re.IGNORECASE)


def main_activity(words: str) -> str:
    return next(iter(activities_in(words)), "")


def activities_in(words: str) -> list[str]:
    """The likeliest first. A verb outranks any number of things: "bribing the van driver" is no drive."""
    doing, things = _doing(words), _found(_phrase(words), _index("things"))
    # Between equals the later thing wins, as it is usually the object: "breaking the code".
    hinted = [name for name, _ in Counter(reversed(things)).most_common()]
    return list(dict.fromkeys([*doing, *hinted]))


def activity_of_deed(words: str, done_to: str) -> str:
    """With no telling verb, only what it is done to counts: "holding the lift doors" is no lifting."""
    hinted = [each for each in _found(_phrase(done_to), _index("things")) if each not in _NEEDS_VERB]
    return next(iter([*_doing(words), *hinted]), "")


def _doing(words: str) -> list[str]:
    verbs = _index("doing")
    plain = _DESCRIBING.sub(lambda match: "the " if _phrase(match[1]) in verbs else match[0], words)
    return _found(_phrase(plain), verbs)


def _found(said: Phrase, index: Index) -> list[str]:
    found, place = [], 0
    while place < len(said):
        size = next((size for size in (3, 2) if said[place : place + size] in index), 1)
        found += index.get(said[place : place + size], [])
        place += size
    return found


def _phrase(words: str) -> Phrase:
    # Little words stay, since "break down" is not "break".
    # The stemmer leaves "bluff" whole but makes "bluf" of "bluffing".
    return tuple(next(iter(stems(word)), word).replace("ff", "f") for word in re.findall(r"[^\W\d_]+", words.lower()))


@per_folder
def _index(field: str) -> Index:
    index: Index = {}
    for name, activity in activities().items():
        for phrase in dict.fromkeys(map(_phrase, getattr(activity, field).split(","))):
            index.setdefault(phrase, []).append(name)
    return index
