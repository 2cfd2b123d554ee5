"""The words in shared/tables/talk.toml, which stand in wherever a world's own have nothing to say."""

from collections.abc import Iterable

from engine.values import Authored, Lines
from narrator.base.content import passed_over, per_folder, shipped, table_or_shipped, table_path
from narrator.base.slips import no_such_field
from narrator.kit.sentence import Sentence


class MadeUp(Authored):
    asks: str  # Phrases, each with hyphens between its words.
    told: Lines
    friendly: tuple[str, ...] = ()  # In place of those, from a friend.
    last_resort: bool = False  # It fits any question, so whatever the story has told comes first.


class Stock(Authored):
    says: dict[str, Lines]
    plan_returns: Lines
    thing_returns: Lines
    own_getaway: Lines
    plan_getaway: Lines
    plan_unused: Lines
    made_up: tuple[MadeUp, ...]
    details: tuple[MadeUp, ...]
    reactions: tuple[MadeUp, ...]


@per_folder
def stock() -> Stock:
    table = table_or_shipped("shared", "talk", Stock, overlaid=True)
    usual = {topic: tuple(lines) for topic, lines in shipped("shared", "talk")["says"].items()}
    for topic in table.says:
        if topic not in usual:
            fault = no_such_field(("says", topic), usual)
            passed_over().append(f"{table_path('shared', 'talk')}: {fault} Those lines are not used.")
    return table.but(says=usual | table.says)


def closest(said: Sentence, table: Iterable[MadeUp]) -> MadeUp | None:
    """The entry with the longest phrase that the line holds; among equals, the one with more, and then the first."""
    scored = ((said.phrase_lengths(each.asks), each) for each in table)
    found = max(
        ((max(sizes), len(sizes), each) for sizes, each in scored if sizes), key=lambda each: each[:2], default=None
    )
    return found[2] if found else None
