"""Loading the content tables."""

from functools import cache

from engine.heist.tables import Crew, Tables
from narrator.content import table, table_names


@cache
def stock_crew() -> Crew:
    return Crew.model_validate(table("heist", "crew"))


@cache
def tables() -> Tables:
    jobs = [table("heist", f"jobs/{name}") for name in table_names("heist", "jobs")]
    return Tables.model_validate(
        {
            "jobs": {job["name"]: job for job in jobs},
            "anywhere": table("heist", "anywhere"),
            "unwritten": table("heist", "unwritten")["unwritten"],
            "crew": stock_crew(),
            "lines": table("heist", "lines"),
        }
    )
