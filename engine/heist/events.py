"""What happened, as it is saved. An `operative` is a place in the crew, from 0."""

from typing import Any, Literal

from engine.cards import Card
from engine.game import Difficulty, Event, Options, Result, Side
from engine.heist.state import Aspect, Operative, Outcome, Tier
from engine.heist.tables import Topic

DrawReason = Literal["clock", "difficulty", "cost", "reshuffle", "consequence"]
EndReason = Literal["goal", "swat", "no_cards", "walked_away"]


class CrewFormed(Event):
    type: Literal["crew_formed"] = "crew_formed"
    crew: tuple[Operative, ...]
    options: Options


class JobBegan(Event):
    type: Literal["job_began"] = "job_began"
    number: int
    difficulty: Difficulty
    banks: tuple[dict[str, int], ...]


class GoalSet(Event):
    type: Literal["goal_set"] = "goal_set"
    obstacle: int
    card: Card


class GoalTurned(Event):
    type: Literal["goal_turned"] = "goal_turned"
    card: Card


class Found(Event):
    type: Literal["found"] = "found"
    operative: int
    obstacle: int
    card: Card
    topic: Topic


class ClockSet(Event):
    type: Literal["clock_set"] = "clock_set"
    seconds: int
    running: bool


class GmDrew(Event):
    type: Literal["gm_drew"] = "gm_drew"
    card: Card
    reason: DrawReason

    def seen_from(self, side: Side) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude=set() if side == "gm" else {"card"})


class Reshuffled(Event):
    type: Literal["reshuffled"] = "reshuffled"


class RunBegan(Event):
    type: Literal["run_began"] = "run_began"
    limit: int | None


class SteppedUp(Event):
    type: Literal["stepped_up"] = "stepped_up"
    operative: int


class TaskBegan(Event):
    type: Literal["task_began"] = "task_began"
    number: int
    operative: int
    obstacle: int
    aspects: tuple[int, ...]
    surprises_due: int


class HandDrew(Event):
    type: Literal["hand_drew"] = "hand_drew"
    cards: tuple[Card, ...]


class Answered(Event):
    type: Literal["answered"] = "answered"
    card: Card
    against: Card
    outcome: Outcome
    surprise: int | None
    cost: int | None


class SurprisePlayed(Event):
    type: Literal["surprise_played"] = "surprise_played"
    number: int
    card: Card


class GmPassed(Event):
    type: Literal["gm_passed"] = "gm_passed"


class TaskEnded(Event):
    type: Literal["task_ended"] = "task_ended"
    outcome: Outcome
    unanswered: Card | None
    conceded: bool
    discarded: tuple[Card, ...]
    suspicion: int  # Owed to the track once the task is settled.


class Kept(Event):
    type: Literal["kept"] = "kept"
    operative: int
    obstacle: int
    card: Card


class Returned(Event):
    type: Literal["returned"] = "returned"
    obstacle: int
    card: Card


class SuspicionSet(Event):
    type: Literal["suspicion_set"] = "suspicion_set"
    before: int
    after: int


class ConsequenceCame(Event):
    type: Literal["consequence_came"] = "consequence_came"
    number: int
    tier: Tier


class JobEnded(Event):
    type: Literal["job_ended"] = "job_ended"
    result: Result
    reason: EndReason


class Spent(Event):
    """Kept cards go to the discard pile, and the bank stands as given."""

    type: Literal["spent"] = "spent"
    operative: int
    on: Literal["training", "high_living", "nothing"]
    cards: tuple[Card, ...]
    bank: dict[str, int]


class Trained(Event):
    type: Literal["trained"] = "trained"
    operative: int
    aspect: Aspect


class WordsPicked(Event):
    """The storytelling side of a turn: which entries were taken, and the keys of the texts to tell, in order."""

    type: Literal["words_picked"] = "words_picked"
    beat: str
    kind: str
    entries: dict[str, str]
    used: tuple[str, ...]
    echoes: tuple[str, ...]
    facts: tuple[str, ...]
    coda: tuple[str, ...]

    def seen_from(self, side: Side) -> None:
        return None


EVENTS: tuple[type[Event], ...] = (
    *(CrewFormed, JobBegan, GoalSet, Found, ClockSet, GmDrew, Reshuffled, RunBegan, SteppedUp, TaskBegan, HandDrew),
    *(Answered, SurprisePlayed, GmPassed, TaskEnded, Kept, Returned, SuspicionSet, ConsequenceCame, JobEnded),
    *(GoalTurned, Spent, Trained, WordsPicked),
)
