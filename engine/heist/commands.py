"""What a crew, or a human GM, can ask for."""

from engine.cards import Card
from engine.game import Command, Difficulty, Options
from engine.heist.scenario import Scenario
from engine.heist.state import Help, Operative, Past
from engine.heist.tables import Approach, Topic


class Begin(Command, kw_only=True):
    scenario: Scenario | None = None
    crew: tuple[Operative, ...]
    options: Options = Options()
    history: tuple[Past, ...] = ()


class NextJob(Command):
    difficulty: Difficulty | None = None


class NameGoal(Command):
    kind: str | None = None  # The kind of job nearest to the player's words, if any is near.


class Legwork(Command):
    topic: Topic | None = None
    card: Card | None = None  # With real cards, the one drawn.
    by: bool = False  # Its words say how the finding was made, and not what it is.


class TurnGoal(Command):
    card: Card


class Describe(Command):
    obstacle: int


class Pause(Command):
    pass


class Go(Command):
    pass


class ActAs(Command):
    operative: int


class Attempt(Command):
    obstacle: int
    aspects: tuple[int, ...]
    draw: int | None = None
    operative: int | None = None
    help: Help | None = None


class Plan(Command):
    obstacle: int


class Flashback(Command):
    pass


class Play(Command):
    card: Card


class Concede(Command):
    pass


class Keep(Command):
    pass


class Return(Command):
    pass


class Abort(Command):
    pass


class Train(Command):
    approach: Approach


class Splurge(Command):
    pass


class PlaySurprise(Command):
    card: Card


class SetSuspicion(Command):
    suspicion: int


class AddObstacle(Command):
    card: Card | None = None


class NameCost(Command):
    pass


class Pass(Command):
    pass
