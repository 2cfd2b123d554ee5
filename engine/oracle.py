"""The solo player's oracle. It rolls on a stream of its own, so asking never shifts a card or a die."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from msgspec.structs import asdict

from engine import journal
from engine.chance import Chance
from engine.game import Decision
from engine.journal import NAME, PIN, QUESTION, REMARK, SAID, Journal, JournalCommand
from engine.values import Authored, Limits, Some

STREAM = "oracle"
# The chance of a yes, out of 100.
ODDS = {"certain": 90, "likely": 75, "even": 50, "unlikely": 25, "remote": 10}
_OPENING_NAME = re.compile(r"""(^|[.!?]["”]? )\{Name\}""")
Column = Some[Annotated[str, Limits(min_length=1)]]


class SharedTable(Authored):
    verbs: Column
    themes: Column
    given_names: Column
    surnames: Column
    looks: Column
    manners: Column
    wants: Column


class Personality(Authored):
    trait: str
    lines: Column


class GameTable(Authored):
    roles: Column
    events: Column
    twists_good: Column
    twists_bad: Column
    sights: Column
    replies: Column
    personalities: Some[Personality]


class OracleCommand(JournalCommand):
    pass


class Ask(OracleCommand):
    odds: str = "even"
    bare: bool = False  # A yes or no alone, since a twist would be out of place after "Is there cake?"


class Inspire(OracleCommand):
    kind: Literal["words", "event", "name", "npc"]


class Linger(OracleCommand):
    kind: Literal["talk", "look"]
    name: str = ""


def without(table: Authored, unwanted: Callable[[str], bool]) -> Any:
    """The table less its unwanted entries. A column that would be left empty stays whole."""
    columns = {
        name: [each for each in column if not (isinstance(each, str) and unwanted(each))]
        for name, column in asdict(table).items()
    }
    return table.but(**{name: tuple(column) for name, column in columns.items() if column})


def answer_to(roll: int, odds: str) -> str:
    """Of each side of the d100, the fifth furthest from the line adds an "and", and the nearest fifth a "but"."""
    line = ODDS[odds]
    word, distance, side = ("yes", line - roll, line) if roll <= line else ("no", roll - line - 1, 100 - line)
    return word + {0: ", but", 4: ", and"}.get(distance * 5 // side, "")


def person_name(chance: Chance, shared: SharedTable) -> str:
    return f"{chance.pick(shared.given_names, STREAM)} {chance.pick(shared.surnames, STREAM)}"


def npc(chance: Chance, shared: SharedTable, game: GameTable) -> tuple[str, str]:
    """A name, and a description that starts with it."""
    name = person_name(chance, shared)
    role, look, manner, want = (
        chance.pick(column, STREAM) for column in (game.roles, shared.looks, shared.manners, shared.wants)
    )
    return name, f"{name}, {role}, {look}. {manner[0].upper()}{manner[1:]}. Wants {want}."


def decide(
    notes: Journal, command: OracleCommand, chance: Chance, shared: SharedTable, game: GameTable
) -> Decision[Journal]:
    decision = Decision(notes, journal.evolve, chance)
    match command:
        case Ask():
            _ask(decision, command, game)
        case Inspire():
            _inspire(decision, command, shared, game)
        case Linger():
            pool = "replies" if command.kind == "talk" else "sights"
            entry, words = _fresh(decision, pool, getattr(game, pool))
            decision.emit(journal.Lingered(kind=command.kind, entry=entry))
            decision.write(NAME, command.name, "player")
            decision.write(REMARK, command.words, "player")
            decision.write(SAID, _OPENING_NAME.sub(r"\1{_Name}", words).replace("{Name}", "{_name}"))
    return decision


def companion_speaks(notes: Journal, chance: Chance, name: str, personality: Personality) -> Decision[Journal]:
    decision = Decision(notes, journal.evolve, chance)
    entry, words = _fresh(decision, personality.trait, personality.lines)
    decision.emit(journal.CompanionSpoke(name=name, entry=entry))
    decision.write(SAID, words)
    return decision


def _fresh(decision: Decision[Journal], pool: str, lines: Sequence[str]) -> tuple[str, str]:
    entries = [(f"{pool}/{index}", line) for index, line in enumerate(lines)]
    return decision.chance.pick([each for each in entries if each[0] not in decision.state.recent] or entries, STREAM)


def _ask(decision: Decision[Journal], command: Ask, game: GameTable) -> None:
    roll = decision.chance.below(100, STREAM) + 1
    answer, entry, twist = answer_to(roll, command.odds), "", ""
    if command.bare:
        answer = answer.partition(",")[0]
    if "," in answer:
        pool = "twists_good" if answer in ("yes, and", "no, but") else "twists_bad"
        entry, twist = _fresh(decision, pool, getattr(game, pool))
    decision.emit(journal.OracleAnswered(odds=command.odds, roll=roll, answer=answer, entry=entry))
    said = f"{answer.capitalize()} {twist}".rstrip(". ") + "."
    question = command.words[0].upper() + command.words[1:].rstrip("?") + "?"
    decision.write(QUESTION, question, "player")
    decision.write(SAID, said)
    decision.write(PIN, f"{question} {said}", "player")


def _inspire(decision: Decision[Journal], command: Inspire, shared: SharedTable, game: GameTable) -> None:
    chance, entry = decision.chance, ""
    if command.kind == "words":
        said = f"{chance.pick(shared.verbs, STREAM)}, {chance.pick(shared.themes, STREAM)}"
    elif command.kind == "name":
        said = person_name(chance, shared)
    elif command.kind == "npc":
        said = npc(chance, shared, game)[1]
    else:
        entry, said = _fresh(decision, "events", game.events)
        decision.write(PIN, said)
    decision.emit(journal.Inspired(kind=command.kind, entry=entry))
    decision.write(SAID, said)
    if command.kind == "npc":
        journal.write(decision, journal.Write(page="cast", words=said))
