"""An agent's sheet (L1), and the heart that follows from it (L2)."""

from typing import Annotated, Literal, get_args

from engine.values import Authored, Limits, Value

Attribute = Literal["force", "instinct", "access"]
Talent = Literal[
    "aggression", "athletics", "strategy",
    "communication", "intuition", "investigation",
    "intelligence", "logistics", "navigation",
]  # fmt: skip
Technique = Literal[
    "meditation", "training", "achievement", "endurance",
    "bulletproof", "esp", "armed", "driver", "caller",
    "writer", "doctor", "thief", "judge", "spy",
    "identity", "documents", "credit", "contact", "safe-house",
]  # fmt: skip
Band = Literal["resting", "target", "high", "over"]
Status = Literal["in", "out", "lost"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
TALENTS: tuple[Talent, ...] = get_args(Talent)
TECHNIQUES: tuple[Technique, ...] = get_args(Technique)
ATTRIBUTE_OF: dict[Talent, Attribute] = {talent: ATTRIBUTES[place // 3] for place, talent in enumerate(TALENTS)}
STANDARD, COVER = TECHNIQUES[:4], TECHNIQUES[14:]
POINTS = 9


Age = Annotated[int, Limits(ge=20, le=59)]
Resting = Literal[70, 75]
Dice = Annotated[int, Limits(ge=2, le=4)]
Points = Annotated[int, Limits(ge=0, le=999)]


class Sheet(Authored):
    name: Annotated[str, Limits(min_length=1, max_length=40)]
    age: Age
    resting: Resting  # Before Training.
    force: Dice
    instinct: Dice
    access: Dice
    talents: tuple[Talent, ...]
    techniques: tuple[Technique, ...]
    cp: Points = 0

    def __post_init__(self) -> None:
        if (spent := self.force + self.instinct + self.access) != POINTS:
            raise ValueError(f"force, instinct and access must add up to {POINTS}, not {spent}")


class Gear(Value):
    source: Literal["armed", "driver", "issued", "found", "gm"]
    bonus: int
    number: int = 0  # Tells one of a GM's pieces from another.
    only: Talent | None = None  # The one kind of action that it helps with.


class Agent(Value):
    """An agent as they stand. It repeats the sheet without its limits, so that an old save outlives a new limit."""

    name: str
    age: int
    base_resting: int
    full: dict[Attribute, int]
    dice: dict[Attribute, int]
    talents: tuple[Talent, ...]
    techniques: tuple[Technique, ...]
    cp: int
    banked: int  # The points brought to this mission.
    heart_rate: int
    resting: int
    target: tuple[int, int]
    maximum: int
    status: Status = "in"
    gear: tuple[Gear, ...] = ()
    spent: tuple[Technique, ...] = ()  # Techniques that have had their one use of the mission.
    failed_ejections: int = 0
    may_learn: bool = False

    @property
    def band(self) -> Band:
        return self.band_at(self.heart_rate)

    def band_at(self, heart_rate: int) -> Band:
        if heart_rate > self.maximum:
            return "over"
        if heart_rate > self.target[1]:
            return "high"
        return "target" if heart_rate >= self.target[0] else "resting"

    @property
    def wounds(self) -> list[Attribute]:
        return [attribute for attribute in ATTRIBUTES if self.dice[attribute] < self.full[attribute]]

    def equipment(self, kind: Talent | None) -> int:
        """L9: only the best piece counts."""
        return max((gear.bonus for gear in self.gear if kind is None or gear.only in (None, kind)), default=0)


def recruit(sheet: Sheet) -> Agent:
    full: dict[Attribute, int] = {"force": sheet.force, "instinct": sheet.instinct, "access": sheet.access}
    return _rested(sheet.name, sheet.age, sheet.resting, full, sheet.talents, sheet.techniques, sheet.cp)


def recovered(agent: Agent) -> Agent:
    """L6, L12: between missions lost dice return and the heart settles."""
    return _rested(agent.name, agent.age, agent.base_resting, agent.full, agent.talents, agent.techniques, agent.cp)


def _rested(
    name: str,
    age: int,
    base_resting: int,
    full: dict[Attribute, int],
    talents: tuple[Talent, ...],
    techniques: tuple[Technique, ...],
    cp: int,
) -> Agent:
    resting = base_resting - 10 * ("training" in techniques)
    wider = 5 * ("endurance" in techniques)
    ceiling = 220 - age // 5 * 5
    return Agent(
        name=name,
        age=age,
        base_resting=base_resting,
        full=full,
        dice=full,
        talents=tuple(dict.fromkeys(talents)),
        techniques=tuple(dict.fromkeys(techniques)),
        cp=cp,
        banked=cp,
        heart_rate=resting,
        resting=resting,
        target=((ceiling + 1) // 2 - wider, ceiling * 3 // 4 + wider),
        maximum=220 - age,
    )


def title(name: str) -> str:
    """An attribute, talent or technique as the rules print it."""
    return "ESP" if name == "esp" else name.title()
