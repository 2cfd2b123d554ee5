"""The words of one turn of a mission. They are copied in only as the player comes to know them."""

import re
from collections.abc import Sequence

from engine.game import Author, Decision
from engine.keys import Key
from engine.lacuna import keys
from engine.lacuna.events import WordsPicked
from engine.lacuna.state import State
from engine.lacuna.tables import Tables
from engine.picker import Picker, numbered


class Script(Picker[State]):
    def __init__(self, decision: Decision[State], tables: Tables) -> None:
        super().__init__(decision, decision.state.used)
        self.tables = tables
        # Facts say how the move came out; once the story moves on, the rest is coda.
        self._telling = self.facts
        self.stated: list[Key] = []

    def move_on(self) -> None:
        self._telling = self.coda if self.facts else self.facts

    def tell(self, key: Key, words: str, author: Author = "table") -> None:
        self.write(key, opening(words) if author == "table" else words, author)
        self._telling.append(key)

    def state(self, key: Key, words: str, author: Author = "table") -> None:
        """Evidence, which is said as it stands in every voice."""
        self.write(key, opening(words) if author == "table" else words, author)
        self.stated.append(key)

    def reason(self, words: str) -> None:
        self.used.append("reasoning")
        self.state(keys.reasoning(len(self.decision.state.used) + len(self.used)), words)

    def choose(self, name: str, lines: Sequence[str]) -> str:
        count = len(self.used)
        taken, words = self.take(numbered(name, lines))
        # A repeat is counted too, since the count makes each line's key unique.
        self.used[count:] = [taken]
        return words

    def line(self, name: str, /, **slots: str) -> None:
        """Tell a line from lines.toml. Each slot is pointed at the keys of other texts."""
        words = self.choose(name, self.tables.lines[name])
        for slot, others in slots.items():
            words = words.replace(f"{{{slot}}}", others)
        self.tell(keys.line(name, len(self.decision.state.used) + len(self.used)), words)

    def colour(self, name: str, /, **slots: str) -> None:
        """A line that carries no fact, and so is better left out than repeated."""
        if not all(self.told(f"{name}/{place}") for place in range(len(self.tables.lines[name]))):
            self.line(name, **slots)

    def afterwards(self, name: str) -> None:
        """Colour that follows the outcome, and comes before the next scene."""
        telling, self._telling = self._telling, []
        self.colour(name)
        self.coda[:0], self._telling = self._telling, telling

    def entry_line(self, key: Key, words: str | None, fallback: str, **slots: str) -> None:
        """An entry's own line, or a general one if it has been told already or has left the tables."""
        if words and not self.told(key):
            self.used.append(key)
            self.tell(key, words)
        else:
            self.line(fallback, **slots)

    def finish(self) -> None:
        if not self.facts:
            self.facts, self.coda = self.coda, []
        if self.facts:
            self.decision.emit(
                WordsPicked(self.beat, tuple(self.used), tuple(self.facts), tuple(self.coda), tuple(self.stated))
            )


def opening(words: str) -> str:
    """A slot that opens a sentence asks for its capital."""
    return re.sub(r"(^|[.?!] )\{(?=\w+\.\d)(\w)", lambda match: f"{match[1]}{{{match[2].upper()}", words)
