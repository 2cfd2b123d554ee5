"""The tables' ready-made lines, which every game draws in the same way."""

from collections.abc import Iterable, Iterator
from typing import Any

from narrator.base.content import checked_table, is_own, per_folder
from narrator.base.matching import stems
from narrator.kit.improv import Ask, Entry
from narrator.story.improv.activities import activities_in, main_activity

ANY = "any"
# The readings of lines that take only the names that are in no doubt, and of those that give a name no part to play.
SURE, LOOSE = "sure", "loose"
MATCHED = 10
# An activity says more than one stray tag, and less than two.
_ACTIVITY = 15
# Written for the very obstacle, job or zone in question, or by the GM, so it beats any line with slots.
EXACT = 50


@per_folder
def lines(game: str, kind: str) -> dict[str, dict[str, list[str]]]:
    """A kind's lines by activity, then by label."""
    return checked_table(game, f"improv/{kind}", dict[str, dict[str, list[str]]])


def for_activity(game: str, kind: str, ask: Ask[Any], activity: str = "") -> Iterator[Entry]:
    """Lines that follow from what is being done, so those for any other activity would be nonsense."""
    activity = activity or main_activity(ask.subject)
    for name, labelled in lines(game, kind).items():
        if name in (activity, ANY):
            yield from _entries(labelled, "" if name == ANY else name, is_own(game, f"improv/{kind}"))


def for_anything(game: str, kind: str, ask: Ask[Any]) -> Iterator[Entry]:
    """Lines that bring in something new, so any will do, and those about the GM's words come first."""
    activities = activities_in(ask.words)[:2]
    for name, labelled in lines(game, kind).items():
        yield from _entries(labelled, name if name in activities else "", is_own(game, f"improv/{kind}"))


def _entries(labelled: dict[str, list[str]], matched: str, own: bool) -> Iterator[Entry]:
    for label, texts in labelled.items():
        for text in texts:
            yield Entry(text, "" if label == "lines" else label, EXACT * own + _ACTIVITY * bool(matched), matched)


def tagged(ask: Ask[Any], text: str, tags: Iterable[str], label: str = "", fit: int = 0) -> Entry:
    """An entry with tags of its own. Each one that the GM used makes it fit better."""
    said = stems(ask.words)
    hits = {stem: word for tag in tags for word in tag.lower().split() for stem in stems(word) & said}
    return Entry(text, label, fit + MATCHED * len(hits), " ".join(hits.values()))
