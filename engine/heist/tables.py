"""The shape of the content tables. docs/tables.md says how to write one."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal, TypeVar, get_args

from engine.game import MAX_CREW
from engine.values import Authored, Limits, Lines, Some, Value

Approach = Literal["ghost", "fixer", "mastermind", "enforcer"]
Topic = Literal["layout", "security", "personnel", "threats", "risks"]


# Among guests or the public; in staff rooms and passages; in the open air; or where nobody else could come.
Where = Literal["public", "backstage", "outside", "hidden"]
Nature = Literal["person", "crowd", "animal", "lock", "sensor", "barrier", "terrain", "puzzle"]
TwistKind = Literal[
    "client_lied", "rival_crew", "false_prize", "inside_ally", "old_tie",
    "wanted_stolen", "second_claimant", "hidden_cargo", "trap", "audition",
]  # fmt: skip
WHERES: tuple[Where, ...] = get_args(Where)
DEEPEST = 5
T = TypeVar("T")


class Cost(Authored):
    kind: Literal["time", "evidence", "gear", "injury", "witness"]
    price: str  # A noun phrase for something lost or suffered: "your name tag", "a barked shin".
    text: str  # Paying it.
    echo: str  # How it comes back, a task or more later.
    trace: str = ""  # What the opposition could find or be told of it.


class Preparation(Authored):
    """What a bot would spend an edge on."""

    prop: str
    words: str  # After "I", in the present tense.
    payoff: str


class Hurdle(Authored, kw_only=True):
    """What it takes to tell a task against an obstacle or the goal."""

    approach: Literal[Approach, "joker"]
    name: str
    tags: tuple[str, ...]
    success: Lines
    failure: Lines
    # People behave differently once the alarm has rung; a lock does not, and leaves these out.
    alarmed_success: str = ""
    alarmed_failure: str = ""
    costs: Some[Cost]
    where: Where | None = None
    nature: Nature | None = None
    trace: str = ""  # The sign that any try leaves.
    changed: str = ""  # How things stand after a failure.
    second_success: str = ""
    plan: Preparation | None = None
    unfit: tuple[str, ...] = ()  # Stock aspects whose deeds for its nature make no sense against it.
    spot: str = ""  # Its place on the map, if no world table names one.
    secluded: bool = False  # A private room, a lift or a ledge: nothing large or passing can come there.
    called: str = ""  # A singular for deeds to use, if its name is plural or is not the thing that they act on.

    def __post_init__(self) -> None:
        if bool(self.alarmed_success) != bool(self.alarmed_failure):
            raise ValueError("give both alarmed_success and alarmed_failure, or neither")


class ObstacleEntry(Hurdle):
    id: str
    topic: Topic
    finding: str
    depth: Annotated[int, Limits(ge=0, le=DEEPEST)] = 0  # From 1 at the street. With 0 it may lie anywhere.
    # Approaches come before everything else, and then at most one entrance.
    outer: Literal["approach", "entrance"] | None = None
    crosses: str = ""  # Two obstacles that get the crew over the same boundary are not put on one route.


class GoalEntry(Hurdle):
    finding: str


class SurpriseEntry(Authored, kw_only=True):
    id: str
    approach: Literal[Approach, "joker", "any"]
    when: Literal["any", "quiet", "alarmed"] = "any"
    where: tuple[Where, ...] = WHERES
    deepest: Annotated[int, Limits(ge=1, le=DEEPEST)] = DEEPEST
    small: bool = False  # It can come in a secluded place, as can one that lists every `where`.
    name: str
    text: str
    success: str
    failure: str
    cost: Cost

    def can_come(self, at: Hurdle | None, *, alarmed: bool) -> bool:
        if self.when not in ("any", "alarmed" if alarmed else "quiet"):
            return False
        return at is None or (
            at.where in (None, *self.where)
            and (at.depth if isinstance(at, ObstacleEntry) else DEEPEST) <= self.deepest
            and (self.small or not at.secluded or set(self.where) == set(WHERES))
        )


class ConsequenceEntry(Authored):
    name: str
    text: str
    echo: str
    where: tuple[Where, ...] = WHERES


class Consequences(Authored):
    mishap: Some[ConsequenceEntry]
    curious: Some[ConsequenceEntry]
    alarm: Some[ConsequenceEntry]
    police: Some[ConsequenceEntry]


class Twist(Authored):
    """A job's inner turn. Its endings take the place of the commission's."""

    kind: TwistKind
    sign: str  # Early, and unexplained.
    ask: str  # Words that a question or legwork about the sign might hold.
    admits: str  # What the client says to such a question.
    hint: str
    truth: str
    payoff: str
    regret: str


class Adversary(Authored):
    method: str
    steps: Annotated[tuple[str, ...], Limits(min_length=4, max_length=4)]  # One for each consequence.
    near_miss: str
    meeting: str
    triumph: str
    # In a campaign: while the crew is on other jobs, when it comes back, and when it has won again.
    vow: str
    rematch: str
    last_word: str


class WayOut(Authored):
    name: str
    setup: str
    quiet: str
    alarmed: str
    unused: str


class Commission(Authored):
    """A target with the client who wants it."""

    title: str
    target: str
    client: str
    goal: str
    briefing: str
    payoff: str
    regret: str
    twists: tuple[Twist, ...] = ()


class Place(Authored):
    name: str
    opposition: str
    text: str
    adversary: Adversary | None = None


class Job(Authored, kw_only=True):
    """One kind of job. Any commission goes with any place, obstacle, surprise and consequence of the same kind."""

    name: str
    tags: tuple[str, ...]
    arrival: Lines
    quiet: Lines
    alarmed: Lines
    # For a job with no ways out.
    getaway: tuple[str, ...] = ()
    alarmed_getaway: tuple[str, ...] = ()
    ways_out: tuple[WayOut, ...] = ()
    swat: Lines
    places: Some[Place]
    commissions: Some[Commission]
    goals: Some[GoalEntry]
    obstacles: tuple[ObstacleEntry, ...] = ()
    surprises: tuple[SurpriseEntry, ...] = ()
    out_of_place: tuple[str, ...] = ()  # The ids of obstacles and surprises of `anywhere` that do not suit it.
    consequences: Consequences


class Anywhere(Job):
    """Every other job falls back on this one, so it must have an entry for every card."""

    def __post_init__(self) -> None:
        _check_cover("obstacles", {entry.approach for entry in self.obstacles})
        _check_cover("surprises", {entry.approach for entry in self.surprises if entry.when == "any"})


class Unwritten(Authored):
    unwritten: tuple[Hurdle, ...]

    def __post_init__(self) -> None:
        _check_cover("unwritten", {entry.approach for entry in self.unwritten})


def _check_cover(field: str, approaches: set[str]) -> None:
    if missing := {*get_args(Approach), "joker"} - approaches:
        raise ValueError(f"{field} needs an entry for {min(missing)}")


class Connecting(Authored):
    """Sentences that hold in any job."""

    legwork_layout: Lines
    legwork_security: Lines
    legwork_personnel: Lines
    legwork_threats: Lines
    legwork_risks: Lines
    legwork_turn: Lines
    lingering: Lines
    steps_up: Lines
    attempt_ghost: Lines
    attempt_fixer: Lines
    attempt_mastermind: Lines
    attempt_enforcer: Lines
    again: Lines
    nearly: Lines
    setback: Lines
    blocked: Lines
    covered: Lines
    reshuffle: Lines
    goal_near: Lines
    walk_away_plan: Lines
    walk_away_run: Lines
    spent: Lines
    train_ghost: Lines
    train_fixer: Lines
    train_mastermind: Lines
    train_enforcer: Lines
    splurge: Lines


class Threads(Authored, kw_only=True):
    """Sentences that tie one part of a job, or one job, to another."""

    plan_laid: Lines
    plan_pays: Lines
    flashback: Lines
    lends: Lines
    groundwork: Lines
    goes_ahead: Lines
    digging: Lines
    dawning: Lines
    some_trace: Lines
    wasted: Lines
    wasted_evidence: Lines
    wasted_time: Lines
    wasted_gear: Lines
    wasted_injury: Lines
    recap_won: Lines
    recap_lost: Lines
    old_client: Lines
    old_client_after: Lines
    old_price: Lines
    old_debt: Lines
    finale: Lines
    finale_won: Lines
    finale_lost: Lines
    passing: Lines
    alarmed_reshuffle: Lines
    after_arrest: tuple[str, ...] = ()


class StraightThreads(Threads):
    """With lines for a scenario's obstacles and people, of which nothing is known but a name."""

    beaten: Lines
    changed: Lines
    meeting: Lines
    # Each ties an obstacle from the tables to one of the scenario's names.
    at_place: Lines
    before_target: Lines
    by_opposition: Lines


class StockAspect(Authored):
    text: str
    approach: Approach
    tags: tuple[str, ...]
    deeds: Lines  # How a player might say that they use it, against any obstacle.
    against: dict[Nature, Lines] = {}  # Likewise, for each kind of obstacle against which it makes sense.


class Voice(Authored):
    ready: Lines
    offers: Lines  # To lend a hand.
    pleased: Lines  # When a crewmate has got through.
    rueful: Lines


class StockOperative(Authored):
    alias: str
    about: str
    ghost: Lines
    fixer: Lines
    mastermind: Lines
    enforcer: Lines
    voice: Voice | None = None


class Tie(Authored):
    """Between two operatives, {one} and {other}."""

    setup: str
    helped: str  # When {other} first lends {one} a hand.
    won: str
    lost: str
    # What any of the crew says to a question that holds a word of `ask`.
    ask: str = ""
    say: str = ""


class Crew(Authored, kw_only=True):
    ties: tuple[Tie, ...] = ()
    harmless: tuple[str, ...] = ()  # Aspects that anybody could have, in any era.
    aspects: tuple[StockAspect, ...]
    operatives: Annotated[tuple[StockOperative, ...], Limits(min_length=MAX_CREW)]


class Tables(Value):
    jobs: Mapping[str, Job]
    # Fits any place. It backs a job whose own entries have run out, and carries a goal that no kind of job matches.
    anywhere: Job
    # Lines that describe nothing of the obstacle, for findings and surprises in the player's own words.
    unwritten: tuple[Hurdle, ...]
    crew: Crew
    lines: dict[str, Lines]
    straight: Callable[[], Any]  # Gives a staging.Straight, which most games never read.

    def job(self, kind: str) -> Job:
        """A save may name a kind of job whose table has since gone."""
        return self.jobs.get(kind, self.anywhere)

    def hurdle(self, kind: str, entry: str) -> Hurdle | None:
        """None for the player's own words, or an entry that has since gone."""
        for job in (self.job(kind), self.anywhere):
            if entry.startswith(f"{job.name}/goal/"):
                return next((each for each in job.goals[::-1] if entry.endswith(f"/{each.approach}")), None)
            if entry.startswith(f"{job.name}/"):
                name = entry.removeprefix(f"{job.name}/")
                return next((each for each in job.obstacles[::-1] if each.id == name), None)
        return None

    def cost(self, kind: str, entry: str) -> Cost | None:
        """One of an obstacle's or a goal's."""
        name, _, number = entry.rpartition("/cost/")
        hurdle = self.hurdle(kind, name)
        return nth(hurdle.costs, int(number)) if hurdle else None


def nth(entries: Sequence[T], place: int | None) -> T | None:
    """None for an entry that was never chosen, or has since gone."""
    return entries[place] if place is not None and place < len(entries) else None
