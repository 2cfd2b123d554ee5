"""Loading the content tables."""

from functools import cache

from engine.lacuna.tables import Tables
from narrator.content import table, table_names


@cache
def tables() -> Tables:
    fields = {"zones": {name: table("lacuna", f"zones/{name}") for name in table_names("lacuna", "zones")}}
    for name in ("anywhere", "personalities", "mysteries", "lines", "agents"):
        fields |= table("lacuna", name)
    return Tables.model_validate(fields)


@cache
def glossary() -> dict[str, str]:
    return table("lacuna", "glossary")
