"""What a turn of the journal did, as values that a notation can spell in its own way."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from engine import journal as j
from narrator.kit.turn import Turn


class Paged(NamedTuple):
    """An entry was written, reworded or struck out; or, for a clock, moved."""

    page: j.Page
    words: str  # Empty once it is struck out.
    was: str
    progress: j.Progress | None


class Asked(NamedTuple):
    question: str
    odds: str
    roll: int
    answer: str


class Said(NamedTuple):
    kind: Literal["words", "event", "name", "npc", "fact", "amendment", "speech"]
    words: str
    speaker: str = ""


Jotting = Paged | Asked | Said


class Notebook:
    """It has to be given the turns in order, since an entry that is struck out no longer has its words."""

    def __init__(self) -> None:
        self._entries: dict[tuple[j.Page, int], str] = {}
        self._journal = j.Journal()

    def jottings(self, turn: Turn[Any]) -> tuple[Jotting, ...]:
        for event in turn.all(j.ProgressSet):
            self._journal = j.evolve(self._journal, event)
        return tuple(self._read(turn))

    def _read(self, turn: Turn[Any]) -> Iterator[Jotting]:
        # Whatever the X-card erased is empty.
        words, said = turn.words, turn.words.get(j.SAID, "")
        for event in turn.events:
            match event:
                case j.Written():
                    yield from self._paged(event.page, event.number, words[j.page_key(event.page, event.number)])
                case j.ProgressSet() if not turn.first(j.Written):
                    yield from self._paged("clock", event.number, said)
                case j.OracleAnswered() if said:
                    yield Asked(words[j.QUESTION], event.odds, event.roll, said)
                case j.Inspired() if said:
                    yield Said(event.kind, said)
                case j.CompanionSpoke() if said:
                    yield Said("speech", said.strip("“”"), event.name)
                case j.Pinned() if words[j.PIN]:
                    yield Said("fact", words[j.PIN])
                case j.Amended():
                    yield Said("amendment", words[j.amendment(event.fact)])

    def _paged(self, page: j.Page, number: int, words: str) -> Iterator[Paged]:
        was, self._entries[page, number] = self._entries.get((page, number), ""), words
        if words or was:
            yield Paged(page, words, was, self._journal.clocks.get(number) if page == "clock" else None)
