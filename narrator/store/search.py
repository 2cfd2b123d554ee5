"""Full-text search over the branch being played."""

from contextlib import closing

from sqlite_utils import Database

from narrator.store.save import Save
from narrator.store.texts import LINE

MAX_HITS = 12
MAX_TERMS = 20


def search(save: Save, query: str) -> list[tuple[int, str]]:
    """Turns that hold every word, with a snippet of each: the best matches, in story order."""
    rows = save.db.execute(
        "select turn, words from texts cross join path using (turn) cross join turns on turns.id = turn "
        "where words != '' and (passage = texts.id or key in (?, '_said') or key glob '_cast.*')",
        [LINE],
    )
    # Built for each search, so that an index in the save never holds erased words or another branch's.
    with closing(Database(memory=True, execute_plugins=False)) as index:
        index.execute("create virtual table story using fts5(turn unindexed, words, tokenize = 'porter unicode61')")
        index.conn.executemany("insert into story values (?, ?)", rows)
        terms = " ".join('"' + term.replace('"', '""') + '"' for term in query.split()[:MAX_TERMS])
        hits = index.execute(
            "select turn, snippet(story, 1, '', '', '...', 24) from story where story match ? order by rank limit ?",
            [terms, MAX_HITS * 3],
        )
        best: dict[int, str] = {}
        for turn, snippet in hits:
            best.setdefault(turn, snippet)
    return sorted(list(best.items())[:MAX_HITS])
