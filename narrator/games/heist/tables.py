"""Loading the content tables."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from msgspec.structs import asdict

from engine.heist.scenario import Kit, Scenario
from engine.heist.staging import Straight, tables_for
from engine.heist.state import State
from engine.heist.tables import (
    Anywhere,
    Connecting,
    Crew,
    Job,
    StockAspect,
    StraightThreads,
    Tables,
    Threads,
    Tie,
    Unwritten,
)
from engine.refusal import PrivateRefusal, Refusal
from engine.values import Authored, Some
from narrator.base.content import checked_table, is_own, optional_table, per_folder, table_names, table_or_shipped
from narrator.base.matching import overlap, stems
from narrator.base.text import fill

T = TypeVar("T")


@per_folder
def stock_crew() -> Crew:
    return checked_table("heist", "crew", Crew)


@per_folder
def _job(file: str) -> Job | Refusal:
    return optional_table("heist", f"jobs/{file}", Job)


class _Jobs(Mapping[str, Job]):
    """A game needs one job, and reading them all would hold up its start. A shipped file is named after its job."""

    def __init__(self) -> None:
        self._files: dict[str, str] = {}
        self._broken: dict[str, str] = {}
        self._loaded: dict[str, Job] = {}
        for file in table_names("heist", "jobs"):
            if not is_own("heist", f"jobs/{file}"):
                self._files[file] = file
            elif isinstance(job := _job(file), Job):
                self._files[job.name] = file
            else:
                self._broken[file] = str(job)

    def __getitem__(self, name: str) -> Job:
        # Only a saved game can ask for a broken one. It waits, rather than go on in the wrong words.
        if name in self._broken and name not in self._files:
            raise PrivateRefusal(self._broken[name])
        if name not in self._loaded:
            job = _job(self._files[name])
            assert isinstance(job, Job)
            self._loaded[name] = job
        return self._loaded[name]

    def __contains__(self, name: object) -> bool:
        return name in self._files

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
        lines=asdict(checked_table("heist", "lines", Connecting))
        | asdict(checked_table("heist", "threads", Threads, overlaid=True)),
        straight=straight,
    )


class _StraightCrew(Authored):
    ties: tuple[Tie, ...]
    deeds: dict[str, tuple[str, ...]] = {}
    any_body: tuple[StockAspect, ...] = ()


class _StraightJobs(Authored):
    jobs: Some[Scenario]


@per_folder
def straight() -> Straight:
    def table(name: str, shape: type[T]) -> T:
        return table_or_shipped("heist", f"straight/{name}", shape)

    crew, own = stock_crew(), table("crew", _StraightCrew)
    plain = tables().but(
        anywhere=table("anywhere", Anywhere),
        unwritten=table("unwritten", Unwritten).unwritten,
        crew=crew.but(
            ties=own.ties,
            aspects=tuple(each.but(deeds=own.deeds.get(each.text) or each.deeds, against={}) for each in crew.aspects),
            operatives=tuple(each.but(voice=None) for each in crew.operatives),
        ),
        lines=asdict(table("lines", Connecting)) | asdict(table("threads", StraightThreads)),
    )
    kits = {name: optional_table("heist", f"kits/{name}", Kit) for name in table_names("heist", "kits")}
    return Straight(
        plain,
        {name: kit for name, kit in kits.items() if isinstance(kit, Kit)},
        table("jobs", _StraightJobs).jobs,
        table("universal", Anywhere),
        own.any_body,
    )


def tables_of(state: State) -> Tables:
    """Those from which this job is told."""
    return tables_for(tables(), state.story.scenario, straight=state.story.plot.straight)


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


def without_causes(text: str) -> str:
    """A consequence or a step of the opposition, for use where no task has led to it."""
    return fill(text, {"trace": "something that the crew left behind", "scene": "the last obstacle"}.get)
