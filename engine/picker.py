"""Taking table entries that a chapter has not used yet, and listing what a turn has to tell."""

from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from engine.game import Decision, S
from engine.keys import Key

T = TypeVar("T")


class Picker(Generic[S]):
    def __init__(self, decision: Decision[S], used_before: Sequence[str]) -> None:
        self.decision, self.write = decision, decision.write
        self._used_before = used_before
        self.beat = ""
        self.used: list[str] = []
        self.facts: list[Key] = []
        self.coda: list[Key] = []

    def name_beat(self, beat: str) -> None:
        """The first thing to happen in a turn names its beat."""
        self.beat = self.beat or beat

    def told(self, name: str) -> bool:
        return name in self.used or name in self._used_before

    def take(self, *pools: Mapping[str, T]) -> tuple[str, T]:
        """An unused entry from the first pool that has one; a used one only when all are spent."""
        for pool in pools:
            if fresh := [name for name in pool if not self.told(name)]:
                self.used.append(name := self.decision.chance.pick(fresh))
                return name, pool[name]
        return self.decision.chance.pick([item for pool in pools for item in pool.items()])

    def copy(self, entry: object, *keys: Key) -> None:
        """Each key is given the entry's field of the same last name."""
        for key in keys:
            self.write(key, getattr(entry, key.rpartition(".")[2]))


def numbered(prefix: str, items: Sequence[T]) -> dict[str, T]:
    return {f"{prefix}/{index}": item for index, item in enumerate(items)}
