"""The lines in prompts/GAME/tables/logs.toml, and filling their slots."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from engine.chance import Chance
from narrator.content import overlaid, per_folder
from narrator.store.texts import fill, longest_piece
from narrator.text import capital

_SMALL = frozenset(("a", "an", "and", "at", "by", "de", "for", "in", "of", "on", "or", "the", "to", "with"))


@per_folder
def phrases(game: str) -> dict[str, list[str]]:
    return overlaid(game, "logs", Annotated[list[str], Field(min_length=1)])


def unsaid(lines: Sequence[str], said: str) -> list[str]:
    """The lines that `said` does not hold, whatever filled their slots."""
    return [line for line in lines if longest_piece(line) not in said]


def phrase(game: str, pool: str, chance: Chance, said: str = "", **slots: str) -> str:
    """A line that has not been said, if one is left."""
    lines = phrases(game)[pool]
    return fill(chance.pick(unsaid(lines, said) or lines, "words"), slots.get)


@per_folder
def _title_order(game: str, seed: int) -> list[str]:
    titles = phrases(game)["titles"]
    return Chance(seed).sample(titles, len(titles))


def title(game: str, seed: int, number: int, names: Mapping[str, str]) -> str:
    """The seed shuffles the titles and game i takes the i-th, so none repeats though no game knows of another."""
    order = _title_order(game, seed)
    return capital(fill(order[number % len(order)], lambda slot: _headline(names[slot])))


def _headline(name: str) -> str:
    return " ".join(word if word in _SMALL else "-".join(map(capital, word.split("-"))) for word in name.split())
