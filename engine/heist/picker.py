"""Taking table entries that a job has not used yet, and copying their words in."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from engine.game import Author, Decision, Value
from engine.heist.events import WordsPicked
from engine.heist.state import State
from engine.heist.tables import Job, Tables

T = TypeVar("T")


class Picker:
    def __init__(self, decision: Decision[State], tables: Tables) -> None:
        self.decision = decision
        self.tables = tables
        self.story = decision.state.story
        self.kind = self.story.kind
        self.beat = ""
        self.entries: dict[str, str] = {}
        self.used: list[str] = []
        self.echoes = list(self.story.echoes)
        self.facts: list[str] = []
        self.coda: list[str] = []

    @property
    def job(self) -> Job:
        return self.tables.job(self.kind)

    @property
    def jobs(self) -> tuple[Job, Job]:
        return self.job, self.tables.anywhere

    def entry(self, key: str) -> str:
        return self.entries.get(key, self.story.entries.get(key, ""))

    def take(self, *pools: Mapping[str, T]) -> tuple[str, T]:
        """An unused entry from the first pool that has one; a used one only when all are spent."""
        spent = {*self.story.used, *self.used}
        for pool in pools:
            if fresh := [name for name in pool if name not in spent]:
                name = self.decision.chance.pick(fresh)
                self.used.append(name)
                return name, pool[name]
        return self.decision.chance.pick([item for pool in pools for item in pool.items()])

    def copy(self, prefix: str, entry: Value, *fields: str) -> None:
        for field in fields:
            self.decision.write(f"{prefix}.{field}", getattr(entry, field))

    def tell(self, beat: str, *keys: str) -> None:
        """The first thing told in a turn names its beat."""
        self.beat = self.beat or beat
        self.facts += keys

    def line(self, *pools: Mapping[str, str]) -> str:
        """Copy in a line that belongs to no obstacle, and give its key."""
        name, words = self.take(*pools)
        self.decision.write(f"line.{name}", words)
        return f"line.{name}"

    def lines(self, name: str) -> dict[str, str]:
        return numbered(name, self.tables.lines[name])

    def job_lines(self, name: str) -> list[dict[str, str]]:
        return [numbered(f"{job.name}/{name}", getattr(job, name)) for job in self.jobs]

    def write(self, key: str, words: str, author: Author = "table") -> None:
        self.decision.write(key, words, author)

    def finish(self) -> None:
        if self.decision.texts or self.facts:
            self.decision.emit(
                WordsPicked(
                    beat=self.beat,
                    kind=self.kind,
                    entries=self.entries,
                    used=tuple(self.used),
                    echoes=tuple(self.echoes),
                    facts=tuple(self.facts),
                    coda=tuple(self.coda),
                )
            )


def numbered(prefix: str, items: Sequence[T]) -> dict[str, T]:
    return {f"{prefix}/{index}": item for index, item in enumerate(items)}
