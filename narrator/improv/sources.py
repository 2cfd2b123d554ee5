"""Entries that every game draws in the same way."""

from collections.abc import Iterable, Iterator

from pydantic import RootModel

from engine import oracle
from engine.chance import Chance
from narrator.content import checked_table, oracle_tables, per_folder
from narrator.improv.activities import activities_in, main_activity
from narrator.improv.protocol import Ask, Entry
from narrator.matching import stems

ANY = "any"
MATCHED = 10
# An activity says more than one stray tag, and less than two.
_ACTIVITY = 15
_ROLE_WORDS = 4


class _Lines(RootModel[dict[str, dict[str, list[str]]]]):
    pass


@per_folder
def lines(game: str, kind: str) -> dict[str, dict[str, list[str]]]:
    """A kind's lines by activity, then by label."""
    return checked_table(game, f"improv/{kind}", _Lines).root


def for_activity(game: str, kind: str, ask: Ask, activity: str = "") -> Iterator[Entry]:
    """Lines that follow from what is being done, so those for any other activity would be nonsense."""
    activity = activity or main_activity(ask.subject)
    for name, labelled in lines(game, kind).items():
        if name in (activity, ANY):
            yield from _entries(labelled, "" if name == ANY else name)


def for_anything(game: str, kind: str, ask: Ask) -> Iterator[Entry]:
    """Lines that bring in something new, so any will do, and those about the GM's words come first."""
    activities = activities_in(ask.words)[:2]
    for name, labelled in lines(game, kind).items():
        yield from _entries(labelled, name if name in activities else "")


def _entries(labelled: dict[str, list[str]], matched: str) -> Iterator[Entry]:
    for label, texts in labelled.items():
        for text in texts:
            yield Entry(text, "" if label == "lines" else label, _ACTIVITY if matched else 0, matched)


def tagged(ask: Ask, text: str, tags: Iterable[str], label: str = "", fit: int = 0) -> Entry:
    """An entry with tags of its own. Each one that the GM used makes it fit better."""
    said = stems(ask.words)
    hits = {stem: word for tag in tags for word in tag.lower().split() for stem in stems(word) & said}
    return Entry(text, label, fit + MATCHED * len(hits), " ".join(hits.values()))


def people(game: str, ask: Ask, chance: Chance) -> Iterator[Entry]:
    """A few words from the GM are the role itself. More than that are matched to the game's own roles."""
    shared, own = oracle_tables(game)
    given = ask.words.rstrip(".") if len(ask.words.split()) <= _ROLE_WORDS else ""
    columns = {name: getattr(shared, name) for name in ("given_names", "surnames", "looks", "manners", "wants")}
    count = min(len(own.roles), *map(len, columns.values()))
    # Dealt rather than picked, so that no two people on offer share a name or a habit.
    dealt = {name: chance.sample(column, count) for name, column in columns.items()}
    for place, role in enumerate(chance.sample(own.roles, count)):
        parts = shared.model_copy(update={name: (column[place],) for name, column in dealt.items()})
        _, sentence = oracle.npc(chance, parts, own.model_copy(update={"roles": (given or role,)}))
        if given:
            yield Entry(sentence, matched=given, key=dealt["manners"][place])
        else:
            entry = tagged(ask, sentence, [role.split(" of ")[0].split()[-1]])
            yield entry if entry.matched else entry._replace(key=role)
