"""Where a team stands. An `agent` is a place in the team, from 0; suspects, places, marks and ways count from 1."""

from bisect import bisect_right
from typing import Literal

from engine.game import Options, Result
from engine.lacuna import house
from engine.lacuna.agent import ATTRIBUTE_OF, Agent, Attribute, Talent, Technique
from engine.lacuna.scenario import Scenario
from engine.lacuna.tables import Cost, Lead, Perk
from engine.values import Value

Phase = Literal["new", "free", "search", "strike", "showdown", "leaving", "snag", "over"]
SceneKind = Literal["site", "zone", "strange", "spidermen", "suspect", "place", "strike", "showdown", "exit"]
Purpose = Literal[
    "free", "way", "idea", "question", "control", "requisition", "capture", "breather", "eject", "last_chance"
]
Source = Literal["trace", "testimony", "record"]
Topic = Literal["account", "haunts"]
ClueKind = Literal["who", "where", "either", "seen", "account", "haunts", "log", "judged", "weakness", "secret"]
Item = Literal["gear", "sedative", "beacon"]
Offer = Literal["control", "requisition", "rest"]


class Suspect(Value):
    id: int
    entry: str
    marks: tuple[int, ...]  # Empty until they are seen.


class Board(Value):
    """What the briefing lays out. It is drawn before the truth, so it cannot give the truth away."""

    case: str  # Empty when the order is in the player's own words.
    suspects: tuple[Suspect, ...]
    places: tuple[str, ...]
    marks: tuple[str, ...]
    venues: tuple[str, ...] = ()  # Where people say that they were. A mission from before L16 has none.


class File(Value):
    """All that there is to find out about one suspect. The venue and the company are as they tell it."""

    marks: tuple[int, ...]
    haunts: tuple[int, ...]
    venue: int
    company: tuple[int, ...]
    logged: bool


class Truth(Value):
    hostile: int
    lair: int
    secret: str
    chapter: int = 0  # How many missions the secret has been building for.
    files: tuple[File, ...] = ()
    decoy: int = 0  # A place that looks as likely as the lair.


class History(Value):
    """What a campaign remembers, by the ids of table entries."""

    escaped: str = ""
    sent: tuple[str, ...] = ()
    suspects: tuple[str, ...] = ()  # These two are the last mission's.
    scenes: tuple[str, ...] = ()
    cases: tuple[str, ...] = ()
    secret: str = ""  # One that has yet to reach its ending.
    chapter: int = 0
    told: tuple[str, ...] = ()


class Aim(Value):
    """A suspect or a place."""

    suspect: int = 0
    place: int = 0


class Clue(Value):
    """One piece of evidence. wording.py has what each kind says."""

    kind: ClueKind
    about: int | None = None  # The mark for `who`, the place for `where`, and otherwise the suspect.
    source: Source = "trace"
    among: tuple[int, ...] = ()  # Places, marks or suspects, as the kind has it.
    venue: int = 0
    holds: bool = True  # Whether two judged accounts are both true.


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
    aim: Aim | None = None  # Whom or where the team is visiting, or was when the strike came.


class Mission(Value):
    board: Board
    truth: Truth
    turns_left: int
    # Those not yet crossed off the board. More may follow from the evidence.
    suspects: tuple[int, ...]
    places: tuple[int, ...]
    clues: tuple[Clue, ...] = ()
    scene: Scene | None = None
    scenes: int = 0
    seen: tuple[str, ...] = ()
    route: tuple[str, ...] = ()  # The zone of each scene that had one.
    taken: tuple[Offer, ...] = ()  # What this scene has already offered.
    tried: bool = False  # Whether a check or a technique has been made in it.
    answers: int = 0
    issued: tuple[Item, ...] = ()
    sent: bool = False
    struck: int = 0  # The tier of Static at the last strike.
    maulings: int = 0  # Traumas in the showdown.
    breathers: int = 0
    scenario: Scenario | None = None

    def knows(self, kind: str, about: int | None = None) -> bool:
        return any(clue.kind == kind and about in (None, clue.about) for clue in self.clues)

    def has_met(self, suspect: int) -> bool:
        return bool(self.board.suspects[suspect - 1].marks)

    def may_hide(self, place: int) -> bool:
        """Whether the board leaves it in doubt."""
        return place in self.places and len(self.places) > 1

    @property
    def is_a_case(self) -> bool:
        """A mission from before L16 has only traces, and every mark is in its briefing."""
        return bool(self.board.venues)

    @property
    def here(self) -> Aim | None:
        return self.scene.aim if self.scene and self.scene.kind != "strike" else None

    @property
    def heard(self) -> tuple[int, ...]:
        """The suspects who have given an account."""
        return tuple(sorted(clue.about or 0 for clue in self.clues if clue.kind == "account"))

    def aims(self, places: tuple[int, ...]) -> list[Aim]:
        """Every suspect, and then these places."""
        return [*(Aim(suspect=each.id) for each in self.board.suspects), *(Aim(place=each) for each in places)]

    @property
    def evidence(self) -> tuple[Clue, ...]:
        return (*(Clue("seen", each.id, among=each.marks) for each in self.board.suspects if each.marks), *self.clues)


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
    aim: Aim | None = None
    topic: Topic | None = None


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
    mission: Mission | None = None  # None in free play with a human GM.
    history: History = History()
    used: tuple[str, ...] = ()  # Table lines already told. No rule reads this.

    @property
    def agent(self) -> Agent:
        return self.agents[self.acting]

    def doer(self, named: int | None) -> int:
        """A move that names nobody is the acting agent's."""
        return self.acting if named is None else named

    @property
    def traumas_to_escape(self) -> int:
        """How many more the Hostile Personality has to deal in the showdown."""
        return house.TRAUMAS_TO_ESCAPE[self.options.difficulty] - self.solo.maulings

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
        """Less those that have nothing left to give."""
        if not (self.mission and (scene := self.mission.scene)):
            return ()
        if scene.kind == "suspect" and scene.aim:
            knows, suspect = self.mission.knows, scene.aim.suspect
            return tuple(way for way in scene.ways if not knows(way.lead or "", suspect))
        if scene.kind == "showdown" and all(self.agents[who].band in ("resting", "target") for who in self.inside):
            return tuple(way for way in scene.ways if way.perk != "calm")
        return scene.ways

    @property
    def clock_runs(self) -> bool:
        """Once the job is done and one agent is out to report it, the others may take their time."""
        return self.mission is not None and not (self.mission.sent and self.out > 0)

    @property
    def strike_is_due(self) -> bool:
        """It comes after the next check or technique of the search."""
        return bool(self.mission and self.mission.is_a_case and static_tier(self.static) > self.mission.struck)

    @property
    def out(self) -> int:
        return sum(agent.status == "out" for agent in self.agents)


STATIC_SHIFTS = (11, 21)  # L11: where each new tier starts.


def static_tier(static: int) -> int:
    return bisect_right(STATIC_SHIFTS, static)


def next_shift(static: int) -> int | None:
    return next((each for each in STATIC_SHIFTS if each > static), None)
