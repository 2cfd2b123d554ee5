"""The tree of turns, and the path through it from the opening to the turn that the session points at."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from narrator.store.save import Save

_COLUMNS = "turns.id, parent, depth, chapter, events, chance, owed"


class Row(NamedTuple):
    id: int
    parent: int | None
    depth: int
    chapter: int
    events: str
    chance: str
    owed: int


class Tree:
    """Ids grow with time, so along a path they are in order of depth."""

    def __init__(self, save: Save) -> None:
        self._save = save
        self._db = save.db

    def head(self) -> Row | None:
        return next(self.backward(), None)

    def backward(self) -> Iterator[Row]:
        return self._rows("order by path.turn desc")

    def forward(self, after: int = 0, until: int | None = None) -> Iterator[Row]:
        return self._rows("where path.turn between ? and ? order by path.turn", after + 1, until or 2**62)

    def _rows(self, clause: str, *values: int) -> Iterator[Row]:
        query = f"select {_COLUMNS} from path cross join turns on turns.id = path.turn {clause}"
        return map(Row._make, self._db.execute(query, values))

    def append(self, chapter: int, events: str, chance: str) -> Row:
        head = self.head()
        parent, depth = (head.id, head.depth + 1) if head else (None, 0)
        at = datetime.now(UTC).isoformat(timespec="seconds")
        with self._save.writing() as db:
            query = "insert into turns (parent, chapter, at, events, chance, owed) values (?, ?, ?, ?, ?, 0)"
            turn = db.execute(query, [parent, chapter, at, events, chance]).lastrowid
            assert turn is not None
            self._step(parent, turn, depth)
        return Row(turn, parent, depth, chapter, events, chance, 0)

    def set_events(self, turn: int, events: str) -> None:
        self._db.execute("update turns set events = ? where id = ?", [events, turn])

    def owe_narration(self, turn: int) -> None:
        with self._save.writing() as db:
            db.execute("update turns set owed = 1 where id = ?", [turn])

    def last_visited_child(self, turn: int) -> int | None:
        [child] = self._db.execute("select visited from turns where id = ?", [turn]).fetchone()
        return None if child is None else int(child)

    def exists(self, turn: int) -> bool:
        return bool(self._db.execute("select 1 from turns where id = ?", [turn]).fetchone())

    def tips(self) -> list[int]:
        """The last turn of every branch."""
        query = "select id from turns where not exists (select 1 from turns as child where child.parent = turns.id)"
        return [turn for [turn] in self._db.execute(query)]

    def point_at(self, turn: int) -> None:
        """Move the pointer to any turn. Nothing is deleted."""
        climb = []
        while not (met := self._db.execute("select depth from path where turn = ?", [turn]).fetchone()):
            climb.append(turn)
            [turn] = self._db.execute("select parent from turns where id = ? and parent < id", [turn]).fetchone()
        with self._save.writing() as db:
            db.execute("delete from path where turn > ?", [turn])
            for depth, child in enumerate(reversed(climb), met[0] + 1):
                self._step(turn, child, depth)
                turn = child

    def _step(self, parent: int | None, child: int, depth: int) -> None:
        self._db.execute("insert into path values (?, ?)", [child, depth])
        self._db.execute("update turns set visited = ? where id = ?", [child, parent])

    def snapshot(self, until: int) -> tuple[int, str] | None:
        row: tuple[int, str] | None = self._db.execute(
            "select turn, state from snapshots cross join path using (turn) where turn <= ? order by turn desc", [until]
        ).fetchone()
        return row

    def keep_snapshot(self, turn: int, state: str) -> None:
        with self._save.writing() as db:
            db.execute("insert or replace into snapshots values (?, ?)", [turn, state])
