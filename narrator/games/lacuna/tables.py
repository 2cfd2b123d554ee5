"""Loading the content tables."""

from typing import Any

from engine.game import Value
from engine.lacuna.tables import Agents, Anywhere, Connecting, Mysteries, Personalities, Tables, Zone
from narrator.content import checked_table, overlaid, per_folder, shipped, table_names

_FILES: dict[str, type[Value]] = {"anywhere": Anywhere, "personalities": Personalities, "mysteries": Mysteries}


@per_folder
def tables() -> Tables:
    zones = {name: checked_table("lacuna", f"zones/{name}", Zone) for name in table_names("lacuna", "zones")}
    fields: dict[str, Any] = {"zones": zones}
    for name, shape in _FILES.items():
        fields |= dict(checked_table("lacuna", name, shape))
    # The code asks for these by name, so whatever a player's own file leaves out comes from the shipped one.
    fields["lines"] = shipped("lacuna", "lines")["lines"] | checked_table("lacuna", "lines", Connecting).lines
    for name, value in checked_table("lacuna", "agents", Agents):
        fields[name] = shipped("lacuna", "agents")[name] | value if isinstance(value, dict) else value
    return Tables.model_validate(fields)


@per_folder
def glossary() -> dict[str, str]:
    return overlaid("lacuna", "glossary", str)
