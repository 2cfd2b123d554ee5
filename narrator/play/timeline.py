"""A game's states and turns, read from a save and written to it. Loading only ever folds events."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Generic, NamedTuple, Union

from msgspec import DecodeError, json

from engine import journal
from engine import world as worlds
from engine.chance import Position
from engine.game import Decision, Event, Rules, S, Text
from engine.journal import Journal, JournalEvent
from engine.world import World, WorldEvent
from narrator.kit.turn import Turn
from narrator.store.faults import damaged
from narrator.store.save import Save
from narrator.store.texts import ChapterWords, Texts
from narrator.store.tree import Row, Tree

SNAPSHOT_EVERY = 50


class Moment(NamedTuple, Generic[S]):
    state: S
    journal: Journal
    world: World = World()


@cache
def event_reader(events: tuple[type[Event], ...]) -> json.Decoder[tuple[Event, ...]]:
    one_of: Any = Union[(*events, *journal.EVENTS, *worlds.EVENTS)]
    return json.Decoder(tuple[one_of, ...])


class Timeline(Generic[S]):
    def __init__(self, save: Save, rules: Rules[S]) -> None:
        self.save, self.rules = save, rules
        self.tree, self.texts = Tree(save), Texts(save)

    def fold(self, moment: Moment[S], events: Sequence[Event]) -> Moment[S]:
        state, notes, world = moment
        for event in events:
            if isinstance(event, WorldEvent):
                world = worlds.evolve(world, event)
            elif isinstance(event, JournalEvent):
                notes = journal.evolve(notes, event)
            else:
                state = self.rules.evolve(state, event)
        return Moment(state, notes, world)

    def moment(self, turn: int | None) -> Moment[S]:
        """How things stood after a turn of the path; before the opening, for None."""
        if turn is None:
            return Moment(self.rules.initial, Journal())
        start, moment = self._snapshot(turn) or (0, self.moment(None))
        for row in self.tree.forward(start, turn):
            moment = self.step(moment, row)[0]
        return moment

    def turn(self, row: Row) -> Turn[S]:
        return self.step(self.moment(row.parent), row)[1]

    def turns(self) -> Iterator[Turn[S]]:
        """The story so far, from the opening."""
        moment = self.moment(None)
        for row in self.tree.forward():
            moment, turn = self.step(moment, row)
            yield turn

    def append(
        self, moment: Moment[S], events: Sequence[Event], texts: Sequence[Text], position: Position
    ) -> tuple[Turn[S], Moment[S]]:
        after = self.fold(moment, events)
        chapter = self.rules.chapter(after.state)
        with self.save.writing():
            row = self.tree.append(chapter, json.encode(events).decode(), json.encode(position).decode())
            self.texts.add(row.id, chapter, texts)
            if row.depth and row.depth % SNAPSHOT_EVERY == 0:
                self.tree.keep_snapshot(row.id, _dump(after))
        return self._turn(row, moment, after, events), after

    def extend(self, turn: Turn[S], moment: Moment[S], decision: Decision[World]) -> tuple[Turn[S], Moment[S]]:
        """Add to the latest turn what has become of the world."""
        turn, moment = turn.but(events=(*turn.events, *decision.events)), moment._replace(world=decision.state)
        if decision.events:
            with self.save.writing():
                self.tree.set_events(turn.id, json.encode(turn.events).decode())
                self.texts.add(turn.id, turn.chapter, decision.texts)
                if turn.depth and turn.depth % SNAPSHOT_EVERY == 0:
                    self.tree.keep_snapshot(turn.id, _dump(moment))
        return turn, moment

    def follow_branch(self, turn: int, parent: int) -> None:
        """After a turn is played from the end of a named branch, the name moves to the new end."""
        named: dict[str, int] = self.save.setting("branches", {})
        if ending := [name for name, tip in named.items() if tip == parent]:
            current = self.save.setting("branch")
            name = current if current in ending else ending[0]
            self.stand_on(name, named | {name: turn})

    def stand_on(self, name: str, named: dict[str, int]) -> None:
        with self.save.writing():
            self.save.set("branch", name)
            self.save.set("branches", named)

    def step(self, moment: Moment[S], row: Row) -> tuple[Moment[S], Turn[S]]:
        """How things stand after a saved turn, given how they stood before it, and the turn itself."""
        try:
            events = event_reader(self.rules.events).decode(row.events)
            after = self.fold(moment, events)
        except (ValueError, LookupError) as error:
            raise damaged(self.save.path, f"turn {row.depth} cannot be read") from error
        return after, self._turn(row, moment, after, events)

    def _turn(self, row: Row, before: Moment[S], after: Moment[S], events: Sequence[Event]) -> Turn[S]:
        words = ChapterWords(self.texts, row.chapter, row.id)
        return Turn(row.id, row.depth, row.chapter, before.state, after.state, tuple(events), words)

    def _snapshot(self, until: int) -> tuple[int, Moment[S]] | None:
        if not (found := self.tree.snapshot(until)):
            return None
        turn, stored = found
        state, notes, world, *_ = *stored.split("\n"), "{}", "{}"
        try:
            moment = Moment(
                json.decode(state, type=type(self.rules.initial)),
                json.decode(notes, type=Journal),
                json.decode(world, type=World),
            )
        except DecodeError:
            return None
        # A snapshot from a release whose state had another shape does not write back the same.
        return (turn, moment) if _dump(moment) == stored else None


def _dump(moment: Moment[Any]) -> str:
    return b"\n".join(map(json.encode, moment if moment.world.chapter else moment[:2])).decode()
