"""Loading the content tables."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict

from engine.heist.tables import Anywhere, Connecting, Crew, Job, Tables, Unwritten
from engine.values import Authored
from narrator.base.content import checked_table, is_own, per_folder, table_names
from narrator.base.matching import overlap, stems


@per_folder
def stock_crew() -> Crew:
    return checked_table("heist", "crew", Crew)


@per_folder
def _job(file: str) -> Job:
    return checked_table("heist", f"jobs/{file}", Job)


class _Jobs(Mapping[str, Job]):
    """A game needs one job, and reading them all would hold up its start. A shipped file is named after its job."""

    def __init__(self) -> None:
        files = table_names("heist", "jobs")
        self._files = {_job(file).name if is_own("heist", f"jobs/{file}") else file: file for file in files}

    def __getitem__(self, name: str) -> Job:
        return _job(self._files[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)


@per_folder
def tables() -> Tables:
    return Tables(
        jobs=_Jobs(),
        anywhere=checked_table("heist", "anywhere", Anywhere),
        unwritten=checked_table("heist", "unwritten", Unwritten).unwritten,
        crew=stock_crew(),
        lines=asdict(checked_table("heist", "lines", Connecting)),
    )


class Keywords(Authored):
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
