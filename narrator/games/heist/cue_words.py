"""The words that point a sentence at a topic, an approach, a move or an aspect."""

from engine.game import Value
from narrator.content import checked_table, per_folder


class CueWords(Value):
    topics: dict[str, str] = {}
    approaches: dict[str, str] = {}
    moves: dict[str, str] = {}
    aspects: dict[str, str] = {}


@per_folder
def cue_words() -> CueWords:
    return checked_table("heist", "cues", CueWords)
