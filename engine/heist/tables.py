"""The shape of the content tables. docs/tables.md says how to write one."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from engine.game import Value

Approach = Literal["ghost", "fixer", "mastermind", "enforcer"]
Topic = Literal["layout", "security", "personnel", "threats", "risks"]
Lines = Annotated[tuple[str, ...], Field(min_length=2)]


class Cost(Value):
    kind: Literal["time", "evidence", "gear", "injury", "witness"]
    price: str  # A noun phrase: "your name tag".
    text: str  # Paying it.
    echo: str  # How it comes back, a task or more later.


class Hurdle(Value):
    """What it takes to tell a task against an obstacle or the goal."""

    approach: Approach | Literal["joker"]
    name: str
    tags: tuple[str, ...]
    success: Lines
    failure: Lines
    # People behave differently once the alarm has rung; a lock does not, and leaves these out.
    alarmed_success: str = ""
    alarmed_failure: str = ""
    costs: Annotated[tuple[Cost, ...], Field(min_length=3)]

    @model_validator(mode="after")
    def _alarmed_lines_come_in_pairs(self) -> Self:
        if bool(self.alarmed_success) != bool(self.alarmed_failure):
            raise ValueError("give both alarmed_success and alarmed_failure, or neither")
        return self


class ObstacleEntry(Hurdle):
    id: str
    topic: Topic
    finding: str


class GoalEntry(Hurdle):
    finding: str


class SurpriseEntry(Value):
    id: str
    approach: Approach | Literal["joker"]
    when: Literal["any", "quiet", "alarmed"] = "any"
    name: str
    text: str
    success: str
    failure: str
    cost: Cost


class ConsequenceEntry(Value):
    name: str
    text: str
    echo: str


class Consequences(Value):
    mishap: tuple[ConsequenceEntry, ...]
    curious: tuple[ConsequenceEntry, ...]
    alarm: tuple[ConsequenceEntry, ...]
    police: tuple[ConsequenceEntry, ...]


class Commission(Value):
    """A target with the client who wants it."""

    title: str
    target: str
    client: str
    goal: str
    briefing: str
    payoff: str
    regret: str


class Place(Value):
    name: str
    opposition: str
    text: str


class Job(Value):
    """One kind of job. Any commission goes with any place, obstacle, surprise and consequence of the same kind."""

    name: str
    tags: tuple[str, ...]
    arrival: Lines
    quiet: Lines
    alarmed: Lines
    getaway: Lines
    alarmed_getaway: Lines
    swat: Lines
    places: tuple[Place, ...]
    commissions: tuple[Commission, ...]
    goals: tuple[GoalEntry, ...]
    obstacles: tuple[ObstacleEntry, ...]
    surprises: tuple[SurpriseEntry, ...]
    consequences: Consequences


class StockAspect(Value):
    text: str
    approach: Approach
    tags: tuple[str, ...]
    deeds: Lines  # How a player might say that they use it, against any obstacle.


class StockOperative(Value):
    alias: str
    about: str
    ghost: tuple[str, ...]
    fixer: tuple[str, ...]
    mastermind: tuple[str, ...]
    enforcer: tuple[str, ...]


class Crew(Value):
    aspects: tuple[StockAspect, ...]
    operatives: tuple[StockOperative, ...]


class Tables(Value):
    jobs: dict[str, Job]
    # Fits any place. It backs a job whose own entries have run out, and carries a goal that no kind of job matches.
    anywhere: Job
    # Lines that describe nothing of the obstacle, for findings and surprises in the player's own words.
    unwritten: tuple[Hurdle, ...]
    crew: Crew
    lines: dict[str, Lines]

    def job(self, kind: str) -> Job:
        """A save may name a kind of job whose table has since gone."""
        return self.jobs.get(kind, self.anywhere)
