"""Entries that every game draws in the same way."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from engine import oracle
from engine.chance import Chance
from engine.values import Authored
from narrator.base.content import checked_table, oracle_tables, per_folder
from narrator.base.matching import stems
from narrator.kit.improv import Ask, Entry

ANY = "any"
MATCHED = 10
# An activity says more than one stray tag, and less than two.
_ACTIVITY = 15
_ROLE_WORDS = 4
Phrase = tuple[str, ...]
Index = dict[Phrase, list[str]]


@per_folder
def lines(game: str, kind: str) -> dict[str, dict[str, list[str]]]:
    """A kind's lines by activity, then by label."""
    return checked_table(game, f"improv/{kind}", dict[str, dict[str, list[str]]])


def for_activity(game: str, kind: str, ask: Ask[Any], activity: str = "") -> Iterator[Entry]:
    """Lines that follow from what is being done, so those for any other activity would be nonsense."""
    activity = activity or main_activity(ask.subject)
    for name, labelled in lines(game, kind).items():
        if name in (activity, ANY):
            yield from _entries(labelled, "" if name == ANY else name)


def for_anything(game: str, kind: str, ask: Ask[Any]) -> Iterator[Entry]:
    """Lines that bring in something new, so any will do, and those about the GM's words come first."""
    activities = activities_in(ask.words)[:2]
    for name, labelled in lines(game, kind).items():
        yield from _entries(labelled, name if name in activities else "")


def _entries(labelled: dict[str, list[str]], matched: str) -> Iterator[Entry]:
    for label, texts in labelled.items():
        for text in texts:
            yield Entry(text, "" if label == "lines" else label, _ACTIVITY if matched else 0, matched)


def tagged(ask: Ask[Any], text: str, tags: Iterable[str], label: str = "", fit: int = 0) -> Entry:
    """An entry with tags of its own. Each one that the GM used makes it fit better."""
    said = stems(ask.words)
    hits = {stem: word for tag in tags for word in tag.lower().split() for stem in stems(word) & said}
    return Entry(text, label, fit + MATCHED * len(hits), " ".join(hits.values()))


def people(game: str, ask: Ask[Any], chance: Chance) -> Iterator[Entry]:
    """A few words from the GM are the role itself. More than that are matched to the game's own roles."""
    shared, own = oracle_tables(game)
    given = ask.words.rstrip(".") if len(ask.words.split()) <= _ROLE_WORDS else ""
    columns = {name: getattr(shared, name) for name in ("given_names", "surnames", "looks", "manners", "wants")}
    count = min(len(own.roles), *map(len, columns.values()))
    # Dealt rather than picked, so that no two people on offer share a name or a habit.
    dealt = {name: chance.sample(column, count) for name, column in columns.items()}
    for place, role in enumerate(chance.sample(own.roles, count)):
        parts = shared.but(**{name: (column[place],) for name, column in dealt.items()})
        _, sentence = oracle.npc(chance, parts, own.but(roles=(given or role,)))
        if given:
            yield Entry(sentence, matched=given, key=dealt["manners"][place])
        else:
            entry = tagged(ask, sentence, [role.split(" of ")[0].split()[-1]])
            yield entry if entry.matched else entry._replace(key=role)


class _Activity(Authored):
    doing: str = ""
    things: str = ""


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
    for name, activity in checked_table("shared", "activities", dict[str, _Activity]).items():
        for phrase in dict.fromkeys(map(_phrase, getattr(activity, field).split(","))):
            index.setdefault(phrase, []).append(name)
    return index
