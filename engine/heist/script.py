"""The words of one turn of a job, as they are picked."""

import re
from collections.abc import Iterable, Mapping

from engine.game import Decision
from engine.heist import keys
from engine.heist.events import WordsPicked
from engine.heist.scenario import Scenario
from engine.heist.staging import tables_for
from engine.heist.state import State
from engine.heist.tables import Hurdle, Job, Tables
from engine.keys import Key, Keys, slot
from engine.picker import Picker, numbered


def _subject(entry: str) -> str:
    return entry.rpartition("/")[2].rpartition("-")[2]


class Script(Picker[State]):
    def __init__(self, decision: Decision[State], tables: Tables, straight: bool | None) -> None:
        self.shipped, self.story = tables, decision.state.story
        super().__init__(decision, self.story.used)
        self.kind, self.echoes = self.story.kind, list(self.story.echoes)
        self.entries: dict[str, str] = {}
        self.plot = self.story.plot if straight is None else self.story.plot.but(straight=straight)
        self.stage(self.story.scenario)

    def stage(self, scenario: Scenario | None) -> None:
        self.scenario, self.tables = scenario, tables_for(self.shipped, scenario, straight=self.plot.straight)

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

    def line(self, *pools: Mapping[str, str], **slots: Key) -> Key:
        """Copy in a line that belongs to no obstacle, and give its key."""
        name, words = self.take(*pools)
        return self.put(keys.line(name), words, **slots)

    def put(self, key: Key, words: str, /, **slots: Key) -> Key:
        """Each slot is pointed at another text, so that it means the same whenever it is read."""
        for name, other in slots.items():
            words = words.replace(f"{{{name}}}", f"{{{other}}}")
            words = words.replace(f"{{{name.capitalize()}}}", f"{{{other[0].upper()}{other[1:]}}}")
        self.write(key, words)
        return key

    def once(self, name: str) -> bool:
        """True the first time in a job that it is asked."""
        fresh = not self.told(name)
        self.used += [name] * fresh
        return fresh

    def like_those_met(self, names: Iterable[str]) -> set[str]:
        """Those about something that another table has brought in, as `any-trolley` after `bank/feed-trolley`."""
        met = {_subject(each): each.partition("/")[0] for each in (self.story.entries | self.entries).values()}
        return {
            name
            for name in names
            if (subject := _subject(name)) in met and subject.isalpha() and not name.startswith(f"{met[subject]}/")
        }

    def shares_a_name(self, *texts: str) -> bool:
        """One of them holds the alias of an operative."""
        aliases = (each.alias for each in self.decision.state.crew)
        return any(each in text and re.search(rf"\b{re.escape(each)}\b", text) for each in aliases for text in texts)

    def alias(self, who: int) -> Key:
        self.write(keys.operative(who), self.decision.state.crew[who].alias, "player")
        return keys.operative(who)

    def name_of(self, obstacle: int) -> Key:
        """For the middle of a sentence. The player's own words may be a whole sentence, so they are quoted."""
        key = keys.Obstacle(obstacle)
        return key.name if self.entry(key) else self.put(key.quoted, f"“{slot(key.name)}”")

    def hurdle(self, obstacle: int) -> Hurdle | None:
        return self.tables.hurdle(self.kind, self.entry(keys.Obstacle(obstacle)))

    def lines(self, name: str) -> dict[str, str]:
        return numbered(name, self.tables.lines[name])

    def job_lines(self, name: str) -> list[dict[str, str]]:
        return [numbered(f"{job.name}/{name}", getattr(job, name)) for job in self.jobs]

    def finish(self) -> None:
        if self.decision.texts or self.facts:
            used, echoes, facts, coda = tuple(self.used), tuple(self.echoes), tuple(self.facts), tuple(self.coda)
            new = None if self.scenario is self.story.scenario else self.scenario
            self.decision.emit(
                WordsPicked(self.beat, self.kind, self.entries, used, echoes, facts, coda, self.plot, new)
            )
