"""The save format, and the check that a file is one of ours before anything writes to it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from engine.refusal import Refusal
from narrator.store.database import Database, Migrations

APPLICATION_ID = int.from_bytes(b"NARR", "big")
FORMAT = 3
# Every table that play writes to. One that is missing here never reaches the file.
PRIMARY_KEYS = {"session": "key", "turns": "id", "path": "turn", "texts": "id", "snapshots": "turn"}

migrations = Migrations("narrator")


@migrations()
def m001_tree_of_turns(db: Database) -> None:
    db.table("session").create({"key": str, "value": str}, pk="key")
    turn = {"id": int, "parent": int, "chapter": int, "at": str, "events": str, "chance": str}
    telling = {"owed": int, "passage": int, "visited": int}
    db.table("turns").create(turn | telling, pk="id", not_null={"chapter", "at", "events", "chance", "owed"})
    db.table("path").create({"turn": int, "depth": int}, pk="turn", not_null={"depth"})
    db.table("texts").create(
        {"id": int, "turn": int, "chapter": int, "key": str, "words": str, "author": str},
        pk="id",
        not_null={"turn", "chapter", "key", "words", "author"},
    )
    db.table("snapshots").create({"turn": int, "state": str}, pk="turn")
    db.table("turns").create_index(["parent"])
    db.table("texts").create_index(["key", "chapter", "turn"])
    db.table("texts").create_index(["turn"])
    db.execute(f"pragma application_id = {APPLICATION_ID}")
    db.execute("pragma user_version = 1")


def upgrade(connection: sqlite3.Connection) -> None:
    """Later formats have the same tables, and events that an earlier release would take for damage."""
    [version] = connection.execute("pragma user_version").fetchone()
    if version < FORMAT:
        connection.execute(f"pragma user_version = {FORMAT}")


def check_format(path: Path) -> None:
    """Refuse all but a save that this release can open."""
    # Immutable, so that SQLite neither locks a stranger's file nor rolls back its journal.
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable=1", uri=True)) as connection:
        # A commit cut off by a kill leaves a header that promises more pages than there are; opening mends that.
        connection.execute("pragma writable_schema = on")
        [application] = connection.execute("pragma application_id").fetchone()
        [version] = connection.execute("pragma user_version").fetchone()
    if application != APPLICATION_ID:
        raise Refusal(f"{path} is {'not a narrator save' if path.stat().st_size else 'empty'}. It was left untouched.")
    if version > FORMAT:
        raise Refusal(f"{path} is in save format {version}, and this release reads up to {FORMAT}. Upgrade narrator.")
