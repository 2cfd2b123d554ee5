"""The narrator's words in shared/tables/talk.toml, for plans, looks and deeds that no world has words for."""

from engine.values import Authored, Lines
from narrator.base.content import per_folder, table_or_shipped


class Stock(Authored):
    plan_returns: Lines
    thing_returns: Lines
    own_getaway: Lines
    plan_getaway: Lines
    plan_unused: Lines
    glances: Lines
    flourishes: Lines
    flourishes_seen: Lines


@per_folder
def stock() -> Stock:
    return table_or_shipped("shared", "talk", Stock, overlaid=True)
