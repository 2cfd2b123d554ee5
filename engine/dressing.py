"""The shape of the tables that dress a world. docs/world-tables.md says how to write one."""

from typing import Literal

from engine.values import Authored, Lines, Some

Attitude = Literal["friendly", "neutral", "wary", "hostile"]
Pronoun = Literal["he", "she", "they", "it"]


class Answer(Authored):
    ask: str  # Words that a question about it might hold.
    say: str


class PersonEntry(Authored):
    """From `hello` on, each line is spoken. One that is left out comes from replies.toml."""

    name: str
    about: str
    also: str = ""  # Other words that a player might call them.
    pronoun: Pronoun = "they"
    attitude: Attitude = "neutral"
    look: str = ""
    manner: tuple[str, ...] = ()
    hello: str = ""
    work: str = ""
    past: str = ""
    hours: str = ""
    wants: str = ""
    boss: str = ""
    news: str = ""
    home: str = ""
    refusal: str = ""
    knows: tuple[Answer, ...] = ()


class ThingEntry(Authored):
    name: str
    about: str


class Dressing(Authored):
    of: str  # The name of the entry that it dresses.
    place: str = ""
    text: str = ""
    things: tuple[ThingEntry, ...] = ()
    details: tuple[Answer, ...] = ()
    people: tuple[PersonEntry, ...] = ()


class Dressings(Authored):
    entries: tuple[Dressing, ...] = ()


class Rule(Authored):
    name: str  # As in /help suspicion.
    asks: Lines  # Ways in which a player might ask about it.
    answer: str


class Rulebook(Authored):
    terms: str  # A question that holds one of these is about the rules.
    rules: Some[Rule]
