"""Getting a team together: from sheets, ready-made, or question by question (L1)."""

from collections.abc import Sequence
from typing import TypeVar

from engine.chance import Chance
from engine.game import MAX_CREW
from engine.lacuna.agent import ATTRIBUTES, POINTS, STANDARD, TALENTS, TECHNIQUES, Sheet, title
from engine.lacuna.commands import Begin
from narrator.games.asking import answer, checked_name, size, source
from narrator.games.lacuna.sheets import checked_skill, read_agent
from narrator.games.lacuna.tables import glossary, tables
from narrator.games.protocol import Asker, Setup
from narrator.screen import GAP, Toned, hint, line
from narrator.text import listing

# A stream of its own, so that one seed gives one mission whoever is sent.
_STREAM = "crew"

T = TypeVar("T", bound=str)


def opening(setup: Setup, chance: Chance, asker: Asker | None) -> Begin:
    if setup.sheets:
        team = [read_agent(path) for path in setup.sheets]
    elif setup.crew or asker is None:
        team = chance.sample(tables().agents, setup.crew or 1, _STREAM)
    else:
        team = _guided(asker, chance)
    return Begin(team=tuple(team), options=setup.options)


def _guided(asker: Asker, chance: Chance) -> list[Sheet]:
    own = answer(asker, "Ready-made agents, or your own?", "ready-made", source) == "own"
    count = int(answer(asker, f"How many will you run, 1 to {MAX_CREW}?", "1", size))
    team = chance.sample(tables().agents, count, _STREAM)
    if own:
        asker.show([hint("Enter takes the suggestion.")])
        for place in range(count):
            team[place] = _made(asker, team[place], team[:place])
    asker.show([GAP])
    return team


def _made(asker: Asker, suggested: Sheet, others: list[Sheet]) -> Sheet:
    def unused_name(name: str) -> str:
        if any(other.name.casefold() == name.casefold() for other in others):
            raise ValueError("that name is taken")
        return checked_name(name)

    name = answer(asker, f"Name of agent {len(others) + 1}?", suggested.name, unused_name)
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
    heart = {"name": name, "age": age, "resting": resting}
    dice = {"force": force, "instinct": instinct, "access": access}
    return Sheet.model_validate({**heart, **dice, "talents": [talent], "techniques": [standard, special]})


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
    return answer(
        asker, f"Which {what}?", default, lambda typed: numbered.get(typed) or checked_skill(typed, choices, what)
    )
