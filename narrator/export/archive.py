"""A session for programs: all of it as JSON, with secrets set apart, or its beats and passages as JSON Lines."""

import json
from base64 import b64encode
from typing import Any

from engine.game import Event
from engine.keys import TITLE
from narrator.export.document import FORMAT, VERSION, Fields
from narrator.export.story import label_of
from narrator.play.session import Session
from narrator.play.timeline import event_reader
from narrator.store.texts import LINE, PASSAGE

_OPEN_SETTINGS = ("options", "voice", "branch", "branches", "usage", "log")
_TOLD_FROM = ("kind", "facts", "coda", "actor", "intent", "against", "outcome", "context")


def archived(session: Session[Any]) -> str:
    db, reader = session.save.db, event_reader(session.game.rules.events)
    settings = dict(sorted(session.save.settings().items()))
    game, seed = settings.pop("game"), settings.pop("seed")
    shown = {key: settings.pop(key) for key in _OPEN_SETTINGS if key in settings}
    turns, hidden = [], []
    for row in db.query("select * from turns order by id"):
        events = [_split(event) for event in reader.decode(row["events"])]
        hidden.append({"chance": json.loads(row.pop("chance")), "events": [rest for _, rest in events]})
        turns.append(row | {"events": [seen for seen, _ in events if seen], "owed": bool(row["owed"])})
    told: list[Fields] = []
    untold: list[Fields] = []
    for row in db.query("select * from texts order by id"):
        (told if row["key"] in (LINE, PASSAGE) or row["author"] == "player" else untold).append(row)
    sealed = {"seed": seed, "settings": settings, "turns": hidden, "texts": untold}
    document = {
        "format": FORMAT,
        "version": VERSION,
        "name": session.name,
        "game": game,
        "settings": shown,
        "head": session.head.id,
        "turns": turns,
        "texts": told,
        "sealed": b64encode(json.dumps(sealed, ensure_ascii=False, separators=(",", ":")).encode()).decode(),
    }
    return "{\n" + ",\n".join(f'"{key}": {_laid_out(value)}' for key, value in document.items()) + "\n}\n"


def _split(event: Event) -> tuple[Fields | None, Fields]:
    """Nothing is written twice, so the two halves can never disagree."""
    whole, seen = event.fields(), event.seen_from("player")
    rest = {key: value for key, value in whole.items() if not seen or key not in seen or seen[key] != value}
    return seen, {"shown": bool(seen), "fields": rest}


def _laid_out(value: Any) -> str:
    # A row to a line suits grep and diff, at a fraction of the size of full indentation.
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join("  " + json.dumps(row, ensure_ascii=False) for row in value) + "\n]"
    return json.dumps(value, ensure_ascii=False)


def pairs(session: Session[Any]) -> str:
    title, lines = label_of(session).title, []
    for turn in session.timeline.turns():
        passage = session.texts.passage(turn.id)
        if passage and (beat := session.beat(turn)):
            pair = {
                "game": session.game.name,
                "title": title or turn.words[TITLE],
                "turn": turn.depth,
                "command": session.texts.of_turn(turn.id, LINE),
                "events": [seen for event in turn.events if (seen := event.seen_from("player"))],
                "beat": {field: getattr(beat, field) for field in _TOLD_FROM},
                "narration": passage.words,
                "narrated_by": passage.author,
            }
            lines.append(json.dumps(pair, ensure_ascii=False) + "\n")
    return "".join(lines)
