"""Loading the content tables."""

from engine.game import Value
from engine.heist.tables import Anywhere, Connecting, Crew, Job, Tables, Unwritten
from narrator.base.content import checked_table, per_folder, table_names
from narrator.base.matching import overlap, stems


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


class Keywords(Value):
    topics: dict[str, str] = {}
    approaches: dict[str, str] = {}
    moves: dict[str, str] = {}
    aspects: dict[str, str] = {}


@per_folder
def keywords() -> Keywords:
    return checked_table("heist", "cues", Keywords)


def nearest_job(words: str) -> str | None:
    said = stems(words)
    scores = {kind: overlap(said, kind, job.tags) for kind, job in tables().jobs.items()}
    best = max(scores, key=lambda kind: scores[kind])
    return best if scores[best] else None
