"""Telling from a GM's words what somebody is doing."""

import re
from collections import Counter

from pydantic import RootModel

from engine.game import Value
from narrator.content import checked_table, per_folder
from narrator.matching import stems

Phrase = tuple[str, ...]
Index = dict[Phrase, list[str]]


class _Activity(Value):
    doing: str = ""
    things: str = ""


class _Activities(RootModel[dict[str, _Activity]]):
    pass


def main_activity(words: str) -> str:
    return next(iter(activities_in(words)), "")


def activities_in(words: str) -> list[str]:
    """The likeliest first. A verb outranks any number of things: "bribing the van driver" is no drive."""
    said = _phrase(words)
    doing, things = _found(said, _index("doing")), _found(said, _index("things"))
    # Between equals the later thing wins, as it is usually the object: "breaking the code".
    hinted = [name for name, _ in Counter(reversed(things)).most_common()]
    return list(dict.fromkeys([*doing, *hinted]))


def _found(said: Phrase, index: Index) -> list[str]:
    found, place = [], 0
    while place < len(said):
        size = next((size for size in (3, 2) if said[place : place + size] in index), 1)
        found += index.get(said[place : place + size], [])
        place += size
    return found


def _phrase(words: str) -> Phrase:
    # Little words stay, since "break down" is not "break".
    return tuple(next(iter(stems(word)), word) for word in re.findall(r"[^\W\d_]+", words.lower()))


@per_folder
def _index(field: str) -> Index:
    index: Index = {}
    for name, activity in checked_table("shared", "activities", _Activities).root.items():
        for phrase in dict.fromkeys(map(_phrase, getattr(activity, field).split(","))):
            index.setdefault(phrase, []).append(name)
    return index
