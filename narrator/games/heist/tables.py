"""Loading the content tables."""

from engine.heist.tables import Anywhere, Connecting, Crew, Job, Tables, Unwritten
from narrator.content import checked_table, per_folder, table_names


@per_folder
def stock_crew() -> Crew:
    return checked_table("heist", "crew", Crew)


@per_folder
def tables() -> Tables:
    jobs = [checked_table("heist", f"jobs/{name}", Job) for name in table_names("heist", "jobs")]
    return Tables(
        jobs={job.name: job for job in jobs},
        anywhere=checked_table("heist", "anywhere", Anywhere),
        unwritten=checked_table("heist", "unwritten", Unwritten).unwritten,
        crew=stock_crew(),
        lines=dict(checked_table("heist", "lines", Connecting)),
    )
