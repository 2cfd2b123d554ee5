"""The built-in storyteller: the beat's facts, set among lines from the tables."""

from collections.abc import Sequence

from engine.chance import Chance
from engine.game import Words
from narrator.content import render
from narrator.games.protocol import Beat
from narrator.store.texts import fill


def tell(game: str, beat: Beat, words: Words, chance: Chance, told: str, retold: str = "") -> list[str]:
    """`told` is the chapter so far, none of which is said again; `retold` is earlier tellings of this beat."""

    def fresh(pool: str | Sequence[str], **slots: str) -> str:
        slots = {"alias": beat.actor} | slots
        lines = list(beat.lines[pool] if isinstance(pool, str) else pool)
        seen_in_retelling = ""
        while lines:
            line = fill(lines.pop(chance.below(len(lines))), lambda key: slots.get(key) or words.get(key))
            if line not in told and line not in retold:
                return line
            if line not in told:
                seen_in_retelling = line
        return seen_in_retelling

    rows = render(f"{game}/builtin/{beat.kind}.j2", beat=beat, fresh=fresh, **beat.details)
    # Only a very long game runs a table dry. Silence would hide the outcome, so then the facts stand again.
    return [row for row in dict.fromkeys(rows) if row not in told] or list(beat.facts)
