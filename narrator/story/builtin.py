"""The built-in storyteller: the beat's facts, set among lines from the tables."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.chance import Chance
from engine.keys import Words
from narrator.base.content import render
from narrator.base.text import fill, longest_piece
from narrator.kit.turn import Beat


class Told(NamedTuple):
    chapter: str = ""  # None of this is said again.
    this_beat: str = ""  # Earlier tellings, from which a new one differs if it can.
    unwanted: Callable[[str], bool] = lambda line: False


def tell(game: str, beat: Beat, words: Words, chance: Chance, told: Told, *, shipped_only: bool = False) -> list[str]:
    def fresh(pool: str | Sequence[str], **slots: str) -> str:
        slots = {"alias": beat.actor} | slots
        lines = list(beat.lines[pool] if isinstance(pool, str) else pool)
        second_best = ""
        while lines:
            unfilled = lines.pop(chance.below(len(lines)))
            line = fill(unfilled, lambda key: slots.get(key) or words.get(key))
            # The same line about somebody else is still the same line.
            if longest_piece(unfilled) not in told.chapter and not told.unwanted(line):
                if line not in told.this_beat:
                    return line
                second_best = line
        return second_best

    rows = render(f"{game}/builtin/{beat.kind}.j2", shipped_only=shipped_only, beat=beat, fresh=fresh, **beat.details)
    # Only a very long game runs a table dry. Silence would hide the outcome, so then the facts stand again.
    return [row for row in dict.fromkeys(rows) if row not in told.chapter] or list(beat.facts)
