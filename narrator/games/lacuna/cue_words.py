"""The words that point a sentence at a talent, a technique or a move."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.game import Value
from narrator.content import checked_table, per_folder
from narrator.games.lacuna.tables import tables


class CueWords(Value):
    control: str = ""
    wanting: str = ""
    asking: str = ""
    talents: dict[str, str] = {}
    techniques: dict[str, str] = {}
    moves: dict[str, str] = {}


@per_folder
def cue_words() -> CueWords:
    """With the tags of agents.toml folded in."""
    more, every = checked_table("lacuna", "cues", CueWords), tables()
    tagged: dict[str, Mapping[Any, Sequence[str]]] = {
        "talents": every.talent_tags,
        "techniques": every.technique_tags,
        "moves": every.move_tags,
    }
    merged = {}
    for group, tags in tagged.items():
        lists = merged[group] = dict(getattr(more, group))
        for name, words in tags.items():
            lists[name] = " ".join((lists.get(name, ""), *(word.replace(" ", "-") for word in words)))
    return more.model_copy(update=merged)
