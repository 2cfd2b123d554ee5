"""What happened, as it is saved. Numbers are the new values; a `change` is there for telling."""

from typing import Any, Literal

from engine.game import Event, Options, Result, Side
from engine.keys import Key
from engine.lacuna.agent import Agent, Attribute, Gear, Talent, Technique
from engine.lacuna.scenario import Scenario
from engine.lacuna.state import Board, Check, Clue, History, Item, Offer, Phase, Scene, Truth

HeartReason = Literal["fright", "calm", "rest", "sedative", "meditation", "team", "gm"]
StaticReason = Literal[
    "failure", "technique", "defiance", "spidermen", "scene", "cost", "accusation", "pool", "deduction", "gm"
]
TurnReason = Literal["check", "delay", "shortcut", "rest", "technique", "accusation", "static", "sent", "visit"]
EndReason = Literal["ejected", "no_agents", "time", "escape", "gm"]


class MissionBegan(Event, tag="mission_began"):
    number: int
    options: Options
    agents: tuple[Agent, ...]
    history: History = History()

    def seen_from(self, side: Side) -> dict[str, Any]:
        return self.fields() if side == "gm" else self.fields("history")


class Briefed(Event, tag="briefed"):
    board: Board
    truth: Truth
    turns_left: int
    scenario: Scenario | None = None

    def seen_from(self, side: Side) -> dict[str, Any]:
        if side == "gm":
            return self.fields("scenario")
        # Which marks and venues are in play is for the players to find.
        board = self.board.but(marks=(), venues=()) if self.board.venues else self.board
        return self.but(board=board).fields("truth", "scenario")


class SceneOpened(Event, tag="scene_opened"):
    scene: Scene
    phase: Phase
    quiet: bool


class WayOutOpened(Event, tag="way_out_opened"):
    """Nothing is left to do but eject."""


class SteppedUp(Event, tag="stepped_up"):
    agent: int


class Rolled(Event, tag="rolled"):
    check: Check
    faces: tuple[int, ...]
    total: int
    success: bool
    heart_rate: int
    cp: int


class TalentRolled(Event, tag="talent_rolled"):
    agent: int
    talent: Talent
    face: int
    total: int
    success: bool
    heart_rate: int
    cp: int


class CheckSettled(Event, tag="check_settled"):
    check: Check
    success: bool


class DiceSet(Event, tag="dice_set"):
    agent: int
    attribute: Attribute
    dice: int
    reason: Literal["trauma", "doctor"]


class HeartSet(Event, tag="heart_set"):
    agent: int
    heart_rate: int
    change: int
    reason: HeartReason


class StaticSet(Event, tag="static_set"):
    static: int
    change: int
    reason: StaticReason


class TurnsSet(Event, tag="turns_set"):
    turns_left: int
    change: int
    reason: TurnReason


class QuietSet(Event, tag="quiet_set"):
    quiet: bool


class TechniqueUsed(Event, tag="technique_used"):
    agent: int
    technique: Technique
    paid: int
    cp: int
    faces: tuple[int, ...] = ()
    spent: bool = False  # It has had its one use of the mission.
    bypassed: bool = False  # It got past the scene.


class Equipped(Event, tag="equipped"):
    agent: int
    gear: Gear


class OfferTaken(Event, tag="offer_taken"):
    offer: Offer


class ControlAnswered(Event, tag="control_answered"):
    answers: int


class ControlEvaded(Event, tag="control_evaded"):
    pass


class TippedOff(Event, tag="tipped_off"):
    """Only in a mission from before L16."""


class Met(Event, tag="met"):
    suspect: int
    marks: tuple[int, ...]


class Deduced(Event, tag="deduced"):
    rule: str  # Empty if nothing more follows.
    suspects: tuple[int, ...]
    places: tuple[int, ...]


class Struck(Event, tag="struck"):
    tier: int


class Mauled(Event, tag="mauled"):
    maulings: int


class Issued(Event, tag="issued"):
    item: Item


class ClueFound(Event, tag="clue_found"):
    """`suspects` and `places` are those not yet crossed off the board."""

    number: int
    clue: Clue
    suspects: tuple[int, ...]
    places: tuple[int, ...]


class Confronted(Event, tag="confronted"):
    suspect: int
    place: int
    outcome: Literal["innocent", "elsewhere", "cornered"]
    suspects: tuple[int, ...]
    places: tuple[int, ...]


class HostileSent(Event, tag="hostile_sent"):
    pass


class EjectionTried(Event, tag="ejection_tried"):
    agent: int
    status: Literal["in", "out", "lost"]
    failed_ejections: int


class MissionEnded(Event, tag="mission_ended"):
    """The debrief: from here on the truth is no secret."""

    result: Result
    reason: EndReason
    agents: tuple[Agent, ...]
    truth: Truth | None


class Learned(Event, tag="learned"):
    agent: int
    skill: Talent | Technique
    becomes: Agent


class WordsPicked(Event, tag="words_picked"):
    """The storytelling side of a turn: which lines were taken, and the keys of the texts to tell, in order."""

    beat: str
    used: tuple[str, ...]
    facts: tuple[Key, ...]
    coda: tuple[Key, ...]
    stated: tuple[Key, ...] = ()

    def seen_from(self, side: Side) -> None:
        return None


EVENTS: tuple[type[Event], ...] = (
    *(MissionBegan, Briefed, SceneOpened, WayOutOpened, SteppedUp, Rolled, TalentRolled, CheckSettled, DiceSet),
    *(HeartSet, StaticSet, TurnsSet, QuietSet, TechniqueUsed, Equipped, OfferTaken, ControlAnswered, ControlEvaded),
    *(TippedOff, Issued, ClueFound, Confronted, HostileSent, EjectionTried, MissionEnded, Learned, WordsPicked),
    *(Met, Deduced, Struck, Mauled),
)
