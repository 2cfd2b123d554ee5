"""Loading the content tables."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict

from engine.lacuna import tables as shapes
from engine.lacuna.own_tables import tables_in
from engine.lacuna.scenario import Kit
from engine.lacuna.state import State
from engine.lacuna.straight import Anywhere, Cases, Straight
from engine.lacuna.tables import Agents, Connecting, Tables, Zone
from engine.values import Authored
from narrator.base.content import checked_table, optional_table, per_folder, shipped, table_names, table_or_shipped

_FILES: dict[str, type[Authored]] = {
    "anywhere": shapes.Anywhere,
    "personalities": shapes.Personalities,
    "mysteries": shapes.Mysteries,
    "incidents": shapes.Incidents,
    "searches": shapes.Searches,
    "voices": shapes.Voices,
    "strikes": shapes.Strikes,
    "arcs": shapes.Arcs,
}


@per_folder
def _zones() -> dict[str, Zone]:
    zones = {name: optional_table("lacuna", f"zones/{name}", Zone) for name in table_names("lacuna", "zones")}
    return {name: zone for name, zone in zones.items() if isinstance(zone, Zone)}


@per_folder
def tables() -> Tables:
    fields: dict[str, Any] = {"zones": _zones()}
    for name, shape in _FILES.items():
        fields |= asdict(checked_table("lacuna", name, shape))
    # The code asks for these by name, so whatever a player's own file leaves out comes from the shipped one.
    fields["lines"] = shipped("lacuna", "lines")["lines"] | checked_table("lacuna", "lines", Connecting).lines
    for name, value in asdict(checked_table("lacuna", "agents", Agents)).items():
        fields[name] = shipped("lacuna", "agents")[name] | value if isinstance(value, dict) else value
    return msgspec.convert(fields | {"straight": straight}, Tables)


@per_folder
def straight() -> Straight:
    kits = {name: optional_table("lacuna", f"kits/{name}", Kit) for name in table_names("lacuna", "kits")}
    lines = msgspec.convert(shipped("lacuna", "straight/lines"), Connecting).lines
    return Straight(
        table_or_shipped("lacuna", "straight/anywhere", Anywhere, overlaid=True),
        lines | table_or_shipped("lacuna", "straight/lines", Connecting).lines,
        {name: kit for name, kit in kits.items() if isinstance(kit, Kit)},
        table_or_shipped("lacuna", "straight/cases", Cases).cases,
    )


def tables_of(state: State) -> Tables:
    """Those from which this mission is told."""
    return tables_in(state, tables())


@per_folder
def glossary() -> dict[str, str]:
    return checked_table("lacuna", "glossary", dict[str, str], overlaid=True)


class Keywords(Authored):
    control: str = ""
    trades: dict[str, str] = {}
    talents: dict[str, str] = {}
    techniques: dict[str, str] = {}
    offered: dict[str, str] = {}
    moves: dict[str, str] = {}
    # The first release's table has these, which the sorters have replaced.
    wanting: str = ""
    asking: str = ""


@per_folder
def keywords() -> Keywords:
    """With the tags of agents.toml folded in."""
    more, every = checked_table("lacuna", "cues", Keywords), tables()
    tagged: dict[str, Mapping[Any, Sequence[str]]] = {
        "talents": every.talent_tags,
        "techniques": every.technique_tags,
        "moves": every.move_tags,
    }
    merged = {}
    for group, tags in tagged.items():
        lists = merged[group] = dict(getattr(more, group))
        for name, words in tags.items():
            lists[name] = " ".join((lists.get(name, ""), *(word.replace(" ", "-") for word in words)))
    return more.but(**merged)
