"""Copying table words in as the player comes to know them, and listing what a turn has to tell."""

from collections.abc import Sequence

from engine.game import Author, Decision
from engine.lacuna.events import WordsPicked
from engine.lacuna.state import State
from engine.lacuna.tables import Tables


class Picker:
    def __init__(self, decision: Decision[State], tables: Tables) -> None:
        self.decision = decision
        self.tables = tables
        self.beat = ""
        self.used: list[str] = []
        self.facts: list[str] = []
        self.coda: list[str] = []
        # Facts say how the move came out; once the story moves on, the rest is coda.
        self._telling = self.facts

    def name_beat(self, beat: str) -> None:
        """The first thing to happen in a turn names its beat."""
        self.beat = self.beat or beat

    def move_on(self) -> None:
        self._telling = self.coda if self.facts else self.facts

    def write(self, key: str, words: str) -> None:
        self.decision.write(key, words)

    def tell(self, key: str, words: str, author: Author = "table") -> None:
        self.decision.write(key, words, author)
        self._telling.append(key)

    def told(self, name: str) -> bool:
        return name in self.used or name in self.decision.state.used

    def choose(self, name: str, lines: Sequence[str]) -> str:
        """A line that this mission has not had; a repeat only when all are spent."""
        fresh = [place for place in range(len(lines)) if not self.told(f"{name}/{place}")]
        place = self.decision.chance.pick(fresh or range(len(lines)))
        self.used.append(f"{name}/{place}")
        return lines[place]

    def line(self, name: str, **slots: str) -> None:
        """Tell a line from lines.toml. Each slot is pointed at the keys of other texts."""
        words = self.choose(name, self.tables.lines[name])
        for slot, keys in slots.items():
            words = words.replace(f"{{{slot}}}", keys)
        self.tell(f"line.{name}.{len(self.decision.state.used) + len(self.used)}", words)

    def colour(self, name: str) -> None:
        """A line that carries no fact, and so is better left out than repeated."""
        if not all(self.told(f"{name}/{place}") for place in range(len(self.tables.lines[name]))):
            self.line(name)

    def entry_line(self, key: str, words: str | None, fallback: str) -> None:
        """An entry's own line, or a general one if it has been told already or has left the tables."""
        if words and not self.told(key):
            self.used.append(key)
            self.tell(key, words)
        else:
            self.line(fallback)

    def finish(self) -> None:
        if self.facts:
            self.decision.emit(
                WordsPicked(beat=self.beat, used=tuple(self.used), facts=tuple(self.facts), coda=tuple(self.coda))
            )
