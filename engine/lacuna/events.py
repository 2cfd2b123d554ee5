"""What happened, as it is saved. Numbers are the new values; a `change` is there for telling."""

from typing import Any, Literal

from engine.game import Event, Options, Result, Side
from engine.lacuna.agent import Agent, Attribute, Gear, Talent, Technique
from engine.lacuna.state import Board, Check, Clue, Item, Offer, Phase, Scene, Truth

HeartReason = Literal["fright", "calm", "rest", "sedative", "meditation"]
StaticReason = Literal["failure", "technique", "defiance", "spidermen", "scene", "cost", "accusation", "pool", "gm"]
TurnReason = Literal["check", "delay", "shortcut", "rest", "technique", "accusation", "static", "sent"]
EndReason = Literal["ejected", "no_agents", "time", "gm"]


class MissionBegan(Event):
    type: Literal["mission_began"] = "mission_began"
    number: int
    options: Options
    agents: tuple[Agent, ...]


class Briefed(Event):
    type: Literal["briefed"] = "briefed"
    board: Board
    truth: Truth
    turns_left: int

    def seen_from(self, side: Side) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude=set() if side == "gm" else {"truth"})


class SceneOpened(Event):
    type: Literal["scene_opened"] = "scene_opened"
    scene: Scene
    phase: Phase
    quiet: bool


class WayOutOpened(Event):
    """Nothing is left to do but eject."""

    type: Literal["way_out_opened"] = "way_out_opened"


class SteppedUp(Event):
    type: Literal["stepped_up"] = "stepped_up"
    agent: int


class Rolled(Event):
    type: Literal["rolled"] = "rolled"
    check: Check
    faces: tuple[int, ...]
    total: int
    success: bool
    heart_rate: int
    cp: int


class TalentRolled(Event):
    type: Literal["talent_rolled"] = "talent_rolled"
    agent: int
    talent: Talent
    face: int
    total: int
    success: bool
    heart_rate: int
    cp: int


class CheckSettled(Event):
    type: Literal["check_settled"] = "check_settled"
    check: Check
    success: bool


class DiceSet(Event):
    type: Literal["dice_set"] = "dice_set"
    agent: int
    attribute: Attribute
    dice: int
    reason: Literal["trauma", "doctor"]


class HeartSet(Event):
    type: Literal["heart_set"] = "heart_set"
    agent: int
    heart_rate: int
    change: int
    reason: HeartReason


class StaticSet(Event):
    type: Literal["static_set"] = "static_set"
    static: int
    change: int
    reason: StaticReason


class TurnsSet(Event):
    type: Literal["turns_set"] = "turns_set"
    turns_left: int
    change: int
    reason: TurnReason


class QuietSet(Event):
    type: Literal["quiet_set"] = "quiet_set"
    quiet: bool


class TechniqueUsed(Event):
    type: Literal["technique_used"] = "technique_used"
    agent: int
    technique: Technique
    paid: int
    cp: int
    faces: tuple[int, ...] = ()
    spent: bool = False  # It has had its one use of the mission.
    bypassed: bool = False  # It got past the scene.


class Equipped(Event):
    type: Literal["equipped"] = "equipped"
    agent: int
    gear: Gear


class OfferTaken(Event):
    type: Literal["offer_taken"] = "offer_taken"
    offer: Offer


class ControlAnswered(Event):
    type: Literal["control_answered"] = "control_answered"
    answers: int


class ControlEvaded(Event):
    type: Literal["control_evaded"] = "control_evaded"


class TippedOff(Event):
    type: Literal["tipped_off"] = "tipped_off"


class Issued(Event):
    type: Literal["issued"] = "issued"
    item: Item


class ClueFound(Event):
    """`suspects` and `places` are those still in question."""

    type: Literal["clue_found"] = "clue_found"
    number: int
    clue: Clue
    suspects: tuple[int, ...]
    places: tuple[int, ...]


class Confronted(Event):
    type: Literal["confronted"] = "confronted"
    suspect: int
    place: int
    outcome: Literal["innocent", "elsewhere", "cornered"]
    suspects: tuple[int, ...]
    places: tuple[int, ...]


class HostileSent(Event):
    type: Literal["hostile_sent"] = "hostile_sent"


class EjectionTried(Event):
    type: Literal["ejection_tried"] = "ejection_tried"
    agent: int
    status: Literal["in", "out", "lost"]
    failed_ejections: int


class MissionEnded(Event):
    """The debrief: from here on the truth is no secret."""

    type: Literal["mission_ended"] = "mission_ended"
    result: Result
    reason: EndReason
    agents: tuple[Agent, ...]
    truth: Truth | None


class Learned(Event):
    type: Literal["learned"] = "learned"
    agent: int
    skill: Talent | Technique
    becomes: Agent


class WordsPicked(Event):
    """The storytelling side of a turn: which lines were taken, and the keys of the texts to tell, in order."""

    type: Literal["words_picked"] = "words_picked"
    beat: str
    used: tuple[str, ...]
    facts: tuple[str, ...]
    coda: tuple[str, ...]

    def seen_from(self, side: Side) -> None:
        return None


EVENTS: tuple[type[Event], ...] = (
    *(MissionBegan, Briefed, SceneOpened, WayOutOpened, SteppedUp, Rolled, TalentRolled, CheckSettled, DiceSet),
    *(HeartSet, StaticSet, TurnsSet, QuietSet, TechniqueUsed, Equipped, OfferTaken, ControlAnswered, ControlEvaded),
    *(TippedOff, Issued, ClueFound, Confronted, HostileSent, EjectionTried, MissionEnded, Learned, WordsPicked),
)
