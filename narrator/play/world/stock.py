"""The words in shared/tables/talk.toml, which stand in wherever a world's own have nothing to say."""

import re
from typing import get_args

from engine.dressing import Attitude
from engine.values import Authored, Lines
from narrator.base.content import passed_over, per_folder, shipped, table_or_shipped, table_path
from narrator.base.slips import no_such_field

_ATTITUDE = re.compile(f"_(?:{'|'.join(get_args(Attitude))})$")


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
    table = table_or_shipped("shared", "talk", Stock, overlaid=True)
    usual = {topic: tuple(lines) for topic, lines in shipped("shared", "talk")["says"].items()}
    for topic in table.says:
        if _ATTITUDE.sub("", topic) not in usual:
            fault = no_such_field(("says", topic), usual)
            passed_over().append(f"{table_path('shared', 'talk')}: {fault} Those lines are not used.")
    return table.but(says=usual | table.says)
