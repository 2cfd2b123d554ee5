"""The words in shared/tables/talk.toml, which stand in wherever a world's own have nothing to say."""

from engine.values import Authored, Lines
from narrator.base.content import checked_table, per_folder


class MadeUp(Authored):
    asks: str  # Phrases, each with hyphens between its words.
    told: Lines


class Stock(Authored):
    says: dict[str, Lines]
    manners: Lines
    plan_returns: Lines
    thing_returns: Lines
    made_up: tuple[MadeUp, ...]
    replies: tuple[MadeUp, ...]
    last_resorts: tuple[MadeUp, ...]


@per_folder
def stock() -> Stock:
    return checked_table("shared", "talk", Stock, overlaid=True)
