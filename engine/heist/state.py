"""Where a crew and its job stand."""

from collections import Counter
from typing import Literal, get_args

from engine.cards import FACE_DOWN, FULL_DECK, Card, suit_of
from engine.game import Options, Result
from engine.heist.scenario import Scenario
from engine.heist.tables import Approach, Topic
from engine.keys import Key
from engine.values import Value

Outcome = Literal["clean", "cost", "fail"]
# "task" runs from the draw to the outcome; "settle" waits for /keep or /return.
Phase = Literal["new", "plan", "run", "task", "settle", "over"]
Tier = Literal["mishap", "curious", "alarm", "police"]

SUIT_OF: dict[Approach, str] = {"ghost": "S", "fixer": "C", "mastermind": "D", "enforcer": "H"}
APPROACH_OF: dict[str | None, Approach] = {suit: approach for approach, suit in SUIT_OF.items()}
TOPICS: tuple[Topic, ...] = get_args(Topic)
TIERS: tuple[Tier, ...] = get_args(Tier)
GOAL_ID = 1
EDGES = 2


def approach_of(card: Card) -> Approach | Literal["joker"]:
    return APPROACH_OF.get(suit_of(card)) or "joker"


class Aspect(Value):
    id: int
    approach: Approach
    text: str


class Operative(Value):
    alias: str
    aspects: tuple[Aspect, ...]
    score: tuple[Card, ...] = ()
    # Cards left unspent after earlier jobs, counted by suit.
    bank: dict[str, int] = {}

    def aspects_in(self, suit: str | None) -> list[Aspect]:
        return [aspect for aspect in self.aspects if SUIT_OF[aspect.approach] == suit]

    def savings(self, suit: str) -> int:
        return self.bank.get(suit, 0) + sum(suit_of(card) == suit for card in self.score)


class Obstacle(Value):
    id: int
    card: Card
    topic: Topic | None = None
    failures: int = 0
    planned: bool = False

    @property
    def goal(self) -> bool:
        return self.id == GOAL_ID


class Surprise(Value):
    number: int
    card: Card


class Answer(Value):
    card: Card
    against: Card
    outcome: Outcome
    surprise: int | None  # None for the main answer.
    cost: int | None  # Costs, like surprises and tasks, are numbered through the job.


class Help(Value):
    operative: int
    aspect: int


class Task(Value):
    number: int
    obstacle: Obstacle
    aspects: tuple[int, ...]
    drawn: int = 0
    surprises_due: int = 0
    surprise: Surprise | None = None
    answers: tuple[Answer, ...] = ()
    passed: bool = False
    suspicion: int = 0
    operative: int = 0
    help: Help | None = None
    flashback: bool = False

    @property
    def main_answer(self) -> Answer | None:
        return next((answer for answer in self.answers if answer.surprise is None), None)


class Trace(Value):
    """Something left behind, which the opposition has yet to come upon."""

    key: Key
    obstacle: int
    heard: bool = False  # It has brought a consequence already.


class Plot(Value, omit_defaults=True):
    """The threads that run through a job. An entry is given by its place in its table."""

    place: int | None = None
    commission: int | None = None
    twist: int | None = None
    uncovered: int = 0  # How many of the twist's sign, hint and truth have been told.
    way_out: int | None = None
    tie: int | None = None
    straight: bool = False  # It is told with no jokes.
    arc: int = 0  # How many jobs the campaign takes to reach its finale.
    depth: int = 0  # Of the latest finding.
    traces: tuple[Trace, ...] = ()
    searched: int | None = None  # The obstacle to which the opposition has got.
    paid: tuple[str, ...] = ()  # The entries of the costs.
    owners: dict[Key, int] = {}  # Who paid the cost that an echo brings back.


class Past(Value):
    """An earlier job of the campaign."""

    kind: str
    plot: Plot
    result: Result
    met: tuple[str, ...]  # The entries of its obstacles.
    scenario: Scenario | None = None  # Only its names.


class Story(Value):
    """Which table entries the job has drawn on. No rule reads this."""

    kind: str = ""
    entries: dict[str, str] = {}
    used: tuple[str, ...] = ()
    echoes: tuple[Key, ...] = ()
    plot: Plot = Plot()
    history: tuple[Past, ...] = ()
    scenario: Scenario | None = None

    @property
    def is_finale(self) -> bool:
        return len(self.history) + 1 == self.plot.arc

    @property
    def has_client(self) -> bool:
        return not self.scenario or bool(self.scenario.client)

    def followed(self, result: Result | None) -> tuple[Past, ...]:
        """The history of the next job. A finale closes the book."""
        if not result or self.is_finale or not self.plot.arc:
            return ()
        met = tuple(entry for key, entry in self.entries.items() if key.startswith("obstacle."))
        own = self.scenario
        names = own and Scenario(own.title, own.place, own.target, own.client, own.opposition)
        return (*self.history, Past(self.kind, self.plot.but(traces=(), owners={}), result, met, names))

    def unfound(self) -> list[int]:
        """The scenario's own obstacles that legwork has yet to turn up."""
        own = range(len(self.scenario.obstacles) if self.scenario else 0)
        return [number for number in own if f"scenario/own-{number}" not in self.used]


class State(Value):
    options: Options = Options()
    crew: tuple[Operative, ...] = ()
    acting: int = 0
    job: int = 0
    phase: Phase = "new"
    result: Result | None = None

    deck: tuple[Card, ...] = FULL_DECK
    discard: tuple[Card, ...] = ()
    hand: tuple[Card, ...] = ()
    gm_hand: tuple[Card, ...] = ()
    table: tuple[Obstacle, ...] = ()

    findings: int = 0
    seconds: int = 0
    clock_running: bool = False
    clock_cards: int = 0

    task: Task | None = None  # The one under way, or else the last.
    outcome: Outcome | None = None
    surprises: int = 0
    costs: int = 0
    suspicion: int = 0
    limit: int | None = None
    consequences: int = 0
    plans: int = 0
    flashbacks: int = 0
    luckless: bool = False  # The last thing to happen was a failure that a flashback could follow.
    announced: tuple[Surprise, ...] = ()  # H20: to be answered in the next task.
    story: Story = Story()

    @property
    def edges(self) -> int:
        return EDGES - self.plans - self.flashbacks if self.options.rules == "house" else 0

    @property
    def may_flash_back(self) -> bool:
        return self.phase == "run" and self.luckless and self.edges > 0

    @property
    def operative(self) -> Operative:
        return self.crew[self.acting]

    def doer(self, named: int | None) -> int:
        """A move that names nobody is the acting operative's."""
        return self.acting if named is None else named

    @property
    def facing(self) -> Card | None:
        if self.phase != "task" or self.task is None:
            return None
        if self.task.surprise:
            return self.task.surprise.card
        return None if self.task.main_answer else self.task.obstacle.card

    @property
    def open_obstacles(self) -> tuple[Obstacle, ...]:
        """H3: the goal opens only when nothing else is left."""
        return tuple(obstacle for obstacle in self.table if not obstacle.goal) or self.table

    @property
    def cards(self) -> list[Card]:
        table = [obstacle.card for obstacle in self.table]
        scores = [card for operative in self.crew for card in operative.score]
        return [*self.deck, *self.discard, *self.hand, *self.gm_hand, *table, *scores]

    @property
    def alarmed(self) -> bool:
        return self.consequences > TIERS.index("alarm")


def audit(state: State) -> None:
    """H1: each card is in exactly one place."""
    possible = Counter(FULL_DECK) + Counter({FACE_DOWN: len(FULL_DECK) * state.options.physical})
    if len(state.cards) != len(FULL_DECK) or not Counter(state.cards) <= possible:
        raise ValueError("the 54 cards are not each in one place")
    if state.hand and state.phase != "task":
        raise ValueError("cards are in hand between tasks")
    if state.suspicion < 0:
        raise ValueError("suspicion is below 0")
