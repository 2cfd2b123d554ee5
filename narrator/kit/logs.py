"""What a game supplies for logs, and the phrases in prompts/GAME/tables/logs.toml."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple

from engine.chance import Chance
from engine.game import Command, S
from engine.keys import Words
from engine.values import Lines, Value
from narrator.base.content import checked_table, per_folder
from narrator.base.text import capital, fill, headline, longest_piece
from narrator.kit.creation import Setup
from narrator.kit.screen import Screen, Tone
from narrator.kit.turn import Scene, Turn

# The last two sections of every game's story. The others are the game's own.
PAYOFF, EPILOGUE = "The payoff", "Epilogue"


class Member(NamedTuple):
    name: str
    about: str
    traits: tuple[str, ...]
    played: bool = True  # False for somebody whom the players only meet.


class Action(NamedTuple):
    actor: str
    summary: str  # For a move made without words: "takes on the vault door".


class Roll(NamedTuple):
    """Dice thrown, or cards drawn or played."""

    made: str
    outcome: str = ""


class Guide(NamedTuple):
    value: int
    name: str
    tone: Tone = "dim"


class Measure(NamedTuple):
    """The figure that a game's chart follows, after one turn."""

    label: str
    values: Mapping[str, int]  # By the name of the line.
    guides: tuple[Guide, ...]


class Logs(Value, Generic[S]):
    """Titles and afterwords come from prompts/GAME/tables/logs.toml."""

    # Playing. Each temperament is a bot that goes on to spend what the game paid, and then gives None.
    temperaments: Mapping[str, Callable[[S, Chance], Command | None]]
    # The opening command for ready-made characters. If the setup does not say how many, as many as make a good story.
    recruit: Callable[[Setup, Chance], Command]
    # Words for a move. The last argument is everything declared so far, which is not to be said again.
    declare: Callable[[Scene[S], Command, Chance, str], str]
    # The opening command of a campaign's next game, given how this one ended; None if nobody is left.
    sequel: Callable[[S], Command | None]
    # What fills the slots of a title or an afterword.
    names: Callable[[Scene[S]], Mapping[str, str]]
    # Whether its title and afterword should come from straight/logs.toml.
    is_straight: Callable[[S], bool]
    # What went wrong in a game, in order.
    troubles: Callable[[S, Words], list[str]]

    # Reading.
    cast: Callable[[Turn[S]], list[Member]]
    section: Callable[[Turn[S]], str]
    action: Callable[[Turn[S]], Action | None]
    # A turn's report less what the title and cast already say.
    mechanics: Callable[[Turn[S], Screen], Screen]
    # Cards and dice for a page to draw, where the report only names them.
    pictures: Callable[[Turn[S]], Screen]
    # How the turn came out, in a few words; empty if it settled nothing.
    verdict: Callable[[Turn[S]], str]
    rolls: Callable[[Turn[S]], list[Roll]]
    # The player's own goal, if this turn put one in place of the chapter's.
    new_goal: Callable[[Turn[S]], str]
    measure: Callable[[Turn[S]], Measure | None]


@per_folder
def phrases(game: str, straight: bool = False) -> dict[str, Lines]:
    usual = checked_table(game, "logs", dict[str, Lines], overlaid=True)
    return usual | checked_table(game, "straight/logs", dict[str, Lines], overlaid=True) if straight else usual


def unsaid(lines: Sequence[str], said: str) -> list[str]:
    """The lines that `said` does not hold, whatever filled their slots."""
    return [line for line in lines if longest_piece(line) not in said]


def phrase(game: str, pool: str, chance: Chance, said: str = "", straight: bool = False, /, **slots: str) -> str:
    """A line that has not been said, if one is left."""
    lines = phrases(game, straight)[pool]
    return fill(chance.pick(unsaid(lines, said) or lines, "words"), slots.get)


@per_folder
def _title_order(game: str, seed: int, straight: bool) -> list[str]:
    titles = phrases(game, straight)["titles"]
    return Chance(seed).sample(titles, len(titles))


def title(game: str, seed: int, number: int, names: Mapping[str, str], *, straight: bool) -> str:
    """The seed shuffles the titles and game i takes the i-th, so none repeats though no game knows of another."""
    order = _title_order(game, seed, straight)
    return capital(fill(order[number % len(order)], lambda slot: headline(names[slot])))
