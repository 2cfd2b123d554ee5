"""What happened, as it is saved. An `operative` is a place in the crew, from 0."""

from typing import Any, Literal

from engine.cards import Card
from engine.game import Difficulty, Event, Options, Result, Side
from engine.heist.scenario import Scenario
from engine.heist.state import Aspect, Help, Operative, Outcome, Past, Plot, Tier
from engine.heist.tables import Topic
from engine.keys import Key

DrawReason = Literal["clock", "difficulty", "cost", "reshuffle", "consequence"]
EndReason = Literal["goal", "swat", "no_cards", "walked_away"]


class CrewFormed(Event, tag="crew_formed"):
    crew: tuple[Operative, ...]
    options: Options


class JobBegan(Event, tag="job_began"):
    number: int
    difficulty: Difficulty
    banks: tuple[dict[str, int], ...]
    history: tuple[Past, ...] = ()

    def seen_from(self, side: Side) -> dict[str, Any]:
        return self.fields("history")


class GoalSet(Event, tag="goal_set"):
    obstacle: int
    card: Card


class GoalTurned(Event, tag="goal_turned"):
    card: Card


class Found(Event, tag="found"):
    operative: int
    obstacle: int
    card: Card
    topic: Topic
    by_gm: bool = False


class ClockSet(Event, tag="clock_set"):
    seconds: int
    running: bool


class GmDrew(Event, tag="gm_drew"):
    card: Card
    reason: DrawReason

    def seen_from(self, side: Side) -> dict[str, Any]:
        return self.fields() if side == "gm" else self.fields("card")


class Reshuffled(Event, tag="reshuffled"):
    pass


class RunBegan(Event, tag="run_began"):
    limit: int | None


class SteppedUp(Event, tag="stepped_up"):
    operative: int


class TaskBegan(Event, tag="task_began"):
    number: int
    operative: int
    obstacle: int
    aspects: tuple[int, ...]
    surprises_due: int
    help: Help | None = None
    flashback: bool = False


class Planned(Event, tag="planned"):
    obstacle: int


class HandDrew(Event, tag="hand_drew"):
    cards: tuple[Card, ...]


class Answered(Event, tag="answered"):
    card: Card
    against: Card
    outcome: Outcome
    surprise: int | None
    cost: int | None


class SurprisePlayed(Event, tag="surprise_played"):
    number: int
    card: Card


class SurpriseAnnounced(Event, tag="surprise_announced"):
    number: int
    card: Card


class SurpriseMet(Event, tag="surprise_met"):
    """The oldest of those announced has now to be answered."""

    number: int
    card: Card


class GmPassed(Event, tag="gm_passed"):
    pass


class TaskEnded(Event, tag="task_ended"):
    outcome: Outcome
    unanswered: Card | None
    conceded: bool
    discarded: tuple[Card, ...]
    suspicion: int  # Owed to the track once the task is settled.
    luckless: bool = False  # It failed for want of a fitting card, and was no flashback.


class Kept(Event, tag="kept"):
    operative: int
    obstacle: int
    card: Card


class Returned(Event, tag="returned"):
    obstacle: int
    card: Card


class SuspicionSet(Event, tag="suspicion_set"):
    before: int
    after: int
    by_gm: bool = False


class ConsequenceCame(Event, tag="consequence_came"):
    number: int
    tier: Tier


class JobEnded(Event, tag="job_ended"):
    result: Result
    reason: EndReason


class Spent(Event, tag="spent"):
    """Kept cards go to the discard pile, and the bank stands as given."""

    operative: int
    on: Literal["training", "high_living", "nothing"]
    cards: tuple[Card, ...]
    bank: dict[str, int]


class Trained(Event, tag="trained"):
    operative: int
    aspect: Aspect


class WordsPicked(Event, tag="words_picked"):
    """The storytelling side of a turn: which entries were taken, and the keys of the texts to tell, in order."""

    beat: str
    kind: str
    entries: dict[str, str]
    used: tuple[str, ...]
    echoes: tuple[Key, ...]
    facts: tuple[Key, ...]
    coda: tuple[Key, ...]
    plot: Plot = Plot()
    scenario: Scenario | None = None  # Only in the turn that begins it.

    def seen_from(self, side: Side) -> None:
        return None


EVENTS: tuple[type[Event], ...] = (
    *(CrewFormed, JobBegan, GoalSet, Found, ClockSet, GmDrew, Reshuffled, RunBegan, SteppedUp, TaskBegan, HandDrew),
    *(Answered, SurprisePlayed, GmPassed, TaskEnded, Kept, Returned, SuspicionSet, ConsequenceCame, JobEnded),
    *(GoalTurned, Spent, Trained, WordsPicked, Planned, SurpriseAnnounced, SurpriseMet),
)
