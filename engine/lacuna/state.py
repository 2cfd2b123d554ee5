"""Where a team stands. An `agent` is a place in the team, from 0; suspects, places, marks and ways count from 1."""

from typing import Literal

from engine.game import Options, Result
from engine.lacuna.agent import ATTRIBUTE_OF, Agent, Attribute, Talent, Technique
from engine.lacuna.tables import Cost, Lead, Perk
from engine.values import Value

Phase = Literal["new", "free", "search", "showdown", "leaving", "snag", "over"]
SceneKind = Literal["zone", "strange", "spidermen", "showdown", "exit"]
Purpose = Literal["free", "way", "idea", "control", "requisition", "capture", "eject", "last_chance"]
Item = Literal["gear", "sedative", "beacon"]
Offer = Literal["control", "requisition", "rest"]


class Suspect(Value):
    id: int
    entry: str
    marks: tuple[int, ...]


class Board(Value):
    """What the briefing lays out. It is drawn before the truth, so it cannot give the truth away."""

    case: str  # Empty when the order is in the player's own words.
    suspects: tuple[Suspect, ...]
    places: tuple[str, ...]
    marks: tuple[str, ...]


class Truth(Value):
    hostile: int
    lair: int
    secret: str


class Clue(Value):
    kind: Literal["who", "where", "weakness", "secret"]
    about: int | None = None  # The mark that the Hostile Personality has, or the place where it is not.


class Way(Value, kw_only=True):
    id: int
    talent: Talent
    lead: Lead | None = None
    perk: Perk | None = None
    cost: Cost

    @property
    def attribute(self) -> Attribute:
        return ATTRIBUTE_OF[self.talent]


class Scene(Value, kw_only=True):
    number: int
    kind: SceneKind
    zone: str = ""
    entry: str = ""
    technique: Technique | None = None
    ways: tuple[Way, ...]


class Mission(Value):
    board: Board
    truth: Truth
    turns_left: int
    # Those not yet ruled out.
    suspects: tuple[int, ...]
    places: tuple[int, ...]
    clues: tuple[Clue, ...] = ()
    scene: Scene | None = None
    scenes: int = 0
    seen: tuple[str, ...] = ()
    route: tuple[str, ...] = ()  # The zone of each scene that had one.
    taken: tuple[Offer, ...] = ()  # What this scene has already offered.
    answers: int = 0
    issued: tuple[Item, ...] = ()
    sent: bool = False

    def knows(self, kind: str) -> bool:
        return any(clue.kind == kind for clue in self.clues)


class Check(Value, kw_only=True):
    """What is about to be rolled, and what for."""

    agent: int
    purpose: Purpose
    attribute: Attribute
    kind: Talent | None = None  # The kind of action, where the scene names one.
    dice: int
    bonus: int = 0
    risky: bool = False
    way: Way | None = None
    item: Item | None = None


class Roll(Value):
    check: Check
    faces: tuple[int, ...]
    total: int
    success: bool
    talent: Talent | None = None
    settled: bool = False


class State(Value):
    options: Options = Options()
    agents: tuple[Agent, ...] = ()
    acting: int = 0
    number: int = 0
    phase: Phase = "new"
    result: Result | None = None
    static: int = 0
    quiet: bool = False
    roll: Roll | None = None
    mission: Mission | None = None  # None with a human GM.
    used: tuple[str, ...] = ()  # Table lines already told. No rule reads this.

    @property
    def agent(self) -> Agent:
        return self.agents[self.acting]

    @property
    def inside(self) -> list[int]:
        return [who for who, agent in enumerate(self.agents) if agent.status == "in"]

    @property
    def pending(self) -> Roll | None:
        """A failed roll that a talent or a technique could still change."""
        return self.roll if self.roll and not self.roll.settled else None

    @property
    def solo(self) -> Mission:
        if self.mission is None:
            raise ValueError("there is no solo mission")
        return self.mission

    @property
    def ways(self) -> tuple[Way, ...]:
        return self.mission.scene.ways if self.mission and self.mission.scene else ()

    @property
    def clock_runs(self) -> bool:
        """Once the job is done and one agent is out to report it, the others may take their time."""
        return self.mission is not None and not (self.mission.sent and self.out > 0)

    @property
    def out(self) -> int:
        return sum(agent.status == "out" for agent in self.agents)


def static_tier(static: int) -> int:
    """L11: 0 to 10, 11 to 20, and 21 up."""
    return (static > 10) + (static > 20)
