"""JSON Lines: each beat beside the passage that told it."""

import json
from typing import Any

from engine.keys import TITLE
from narrator.export.story import label_of
from narrator.play.session import Session
from narrator.store.texts import LINE

_TOLD_FROM = ("kind", "facts", "coda", "actor", "intent", "against", "outcome", "context")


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
