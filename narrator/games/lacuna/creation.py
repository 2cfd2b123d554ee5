"""Getting a team together: from sheets, ready-made, or question by question (L1)."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

from engine.chance import Chance
from engine.lacuna.agent import (
    ATTRIBUTES,
    POINTS,
    STANDARD,
    TALENTS,
    TECHNIQUES,
    Age,
    Dice,
    Points,
    Resting,
    Sheet,
    Talent,
    Technique,
    title,
)
from engine.lacuna.commands import Begin
from engine.refusal import Refusal
from engine.values import Limits
from narrator.base.files import read_sheet
from narrator.base.text import clean, listing
from narrator.games.lacuna.tables import glossary, keywords, tables
from narrator.kit.creation import Asker, Creation, Setup, answer, checked_name, new_name
from narrator.kit.parsing import choice
from narrator.kit.screen import GAP, Toned, line

# A stream of its own, so that one seed gives one mission whoever is sent.
_STREAM = "crew"

T = TypeVar("T", bound=str)


def opening(setup: Setup, chance: Chance, asker: Asker | None) -> Begin:
    team = Creation("agents", read_agent, _ready_made, "Enter takes the suggestion.", _made).crew(setup, chance, asker)
    if asker and not (setup.sheets or setup.crew):
        asker.show([GAP])
    return Begin(team=team, options=setup.options, scenario=setup.scenario, case=setup.case)


def _ready_made(size: int, chance: Chance) -> list[Sheet]:
    return chance.sample(tables().agents, size, _STREAM)


def _made(asker: Asker, chance: Chance, suggested: Sheet, others: Sequence[Sheet]) -> Sheet:
    name = new_name(asker, "name", "agent", suggested.name, [other.name for other in others])
    asker.show([line("A younger heart has a higher maximum. An older one reaches its target range sooner.")])
    age = _number(asker, "Age, 20 to 59?", suggested.age, range(20, 60))
    resting = _number(asker, "Resting heart rate, 70 or 75?", suggested.resting, (70, 75))
    asker.show([line(f"Share {POINTS} dice among Force (body), Instinct (mind) and Access (pull with Control).")])
    force = _number(asker, "Force, 2 to 4?", suggested.force, range(2, 5))
    room = [dice for dice in range(2, 5) if 2 <= POINTS - force - dice <= 4]
    default = suggested.instinct if suggested.instinct in room else room[0]
    instinct = _number(asker, f"Instinct, {room[0]} to {room[-1]}?", default, room)
    access = POINTS - force - instinct
    asker.show(
        [line(f"That leaves {title(ATTRIBUTES[2])} {access}. A talent adds a die to a failed check of its kind:")]
    )
    talent = _skill(asker, "talent", suggested.talents[0], TALENTS)
    asker.show([line("Your mentor taught you one standard technique:")])
    standard = _skill(asker, "technique", suggested.techniques[0], STANDARD)
    asker.show([line("And one asset, skill or cover. On a solo mission, a skill or a cover also finds clues:")])
    special = _skill(asker, "technique", suggested.techniques[1], TECHNIQUES[len(STANDARD) :])
    return Sheet(name, age, 70 if resting == 70 else 75, force, instinct, access, (talent,), (standard, special))


def _number(asker: Asker, question: str, default: int, allowed: Sequence[int]) -> int:
    def checked(typed: str) -> int:
        if typed not in map(str, allowed):
            wanted = listing(map(str, allowed), "or") if len(allowed) < 4 else f"{allowed[0]} to {allowed[-1]}"
            raise ValueError(f"answer {wanted}")
        return int(typed)

    return answer(asker, question, str(default), checked)


def _skill(asker: Asker, what: str, default: str, choices: Sequence[T]) -> T:
    numbered = {str(number): each for number, each in enumerate(choices, 1)}
    asker.show(
        [
            line(Toned(f"{number:>2} {title(each)}", "strong"), f"  {glossary()[each]}", indent=2, hang=3)
            for number, each in numbered.items()
        ]
    )

    def checked(typed: str) -> T:
        if typed not in numbered and len(typed.split()) > 1 and (described := _described(typed, choices)):
            asker.show([line(f"That is {title(described)}.")])
            return described
        return numbered.get(typed) or checked_skill(typed, choices, what)

    return answer(asker, f"Which {what}?", default, checked)


def _described(text: str, choices: Sequence[T]) -> T | None:
    """The one skill that "I'm good at searching things" points to."""
    from narrator.kit.sentence import Sentence  # Too slow to load before the first screen.

    said, cues = Sentence(text), keywords().talents | keywords().techniques
    fits = {
        each: 3 * len(said.places(each)) + len(said.places(cues.get(each, ""))) + len(said.naming(glossary()[each]))
        for each in choices
    }
    best = max(fits, key=fits.__getitem__)
    return best if list(fits.values()).count(fits[best]) == 1 else None


def skill_named(text: str, choices: Sequence[T], what: str) -> T:
    """Safe-House is written with a hyphen, a space or neither."""
    joined = clean(text).casefold().replace(" ", "").replace("_", "").replace("-", "")
    return choice("safe-house" if joined == "safehouse" else clean(text), choices, what)


def checked_skill(text: Any, choices: Sequence[T], what: str) -> T:
    if not isinstance(text, str):
        raise ValueError(f"write each {what} as text in quotes")
    try:
        return skill_named(text, choices, what)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from refusal


def _skills(choices: Sequence[str], what: str) -> Limits:
    return Limits(
        lambda typed: [checked_skill(each, choices, what) for each in (typed if isinstance(typed, list) else [typed])]
    )


def _whole_number(typed: Any) -> int:
    if not re.fullmatch(r"-?[0-9]{1,9}", str(typed).strip()):
        raise ValueError("write a whole number")
    return int(typed)


class TypedSheet(Sheet):
    name: Annotated[str, Limits(checked_name)]
    age: Annotated[Age, Limits(_whole_number)]
    resting: Annotated[Resting, Limits(_whole_number)]
    force: Annotated[Dice, Limits(_whole_number)]
    instinct: Annotated[Dice, Limits(_whole_number)]
    access: Annotated[Dice, Limits(_whole_number)]
    talents: Annotated[tuple[Talent, ...], _skills(TALENTS, "talent")]
    techniques: Annotated[tuple[Technique, ...], _skills(TECHNIQUES, "technique")]
    cp: Annotated[Points, Limits(_whole_number)] = 0


def read_agent(path: Path) -> Sheet:
    return read_sheet(path, TypedSheet)
