"""The words of one turn of a job, as they are picked."""

from collections.abc import Mapping

from engine.game import Decision
from engine.heist import keys
from engine.heist.events import WordsPicked
from engine.heist.state import State
from engine.heist.tables import Job, Tables
from engine.keys import Key, Keys
from engine.picker import Picker, numbered


class Script(Picker[State]):
    def __init__(self, decision: Decision[State], tables: Tables) -> None:
        self.tables, self.story = tables, decision.state.story
        super().__init__(decision, self.story.used)
        self.kind, self.echoes = self.story.kind, list(self.story.echoes)
        self.entries: dict[str, str] = {}

    @property
    def job(self) -> Job:
        return self.tables.job(self.kind)

    @property
    def jobs(self) -> tuple[Job, Job]:
        return self.job, self.tables.anywhere

    def entry(self, thing: Keys) -> str:
        return self.entries.get(thing.stem, self.story.entries.get(thing.stem, ""))

    def tell(self, beat: str, *told: Key) -> None:
        self.name_beat(beat)
        self.facts += told

    def line(self, *pools: Mapping[str, str]) -> Key:
        """Copy in a line that belongs to no obstacle, and give its key."""
        name, words = self.take(*pools)
        self.write(keys.line(name), words)
        return keys.line(name)

    def lines(self, name: str) -> dict[str, str]:
        return numbered(name, self.tables.lines[name])

    def job_lines(self, name: str) -> list[dict[str, str]]:
        return [numbered(f"{job.name}/{name}", getattr(job, name)) for job in self.jobs]

    def finish(self) -> None:
        if self.decision.texts or self.facts:
            used, echoes, facts, coda = tuple(self.used), tuple(self.echoes), tuple(self.facts), tuple(self.coda)
            self.decision.emit(WordsPicked(self.beat, self.kind, self.entries, used, echoes, facts, coda))
