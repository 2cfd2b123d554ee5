"""What a team, or a human GM, can ask for."""

from typing import Literal

from engine.game import Command, Difficulty, Options
from engine.lacuna.agent import Attribute, Sheet, Talent, Technique
from engine.lacuna.scenario import Scenario
from engine.lacuna.state import Aim, History, Item, Topic


class Begin(Command):
    team: tuple[Sheet, ...]
    options: Options = Options()
    scenario: Scenario | None = None
    case: bool = False  # A human GM runs a case, as with a scenario or an order in the player's words.
    history: History = History()


class NextMission(Command):
    difficulty: Difficulty | None = None


class ActAs(Command):
    agent: int


class Attempt(Command, kw_only=True):
    dice: int | None = None
    suggested: bool = False  # The pool was chosen for the player, who has yet to see its odds.
    agent: int | None = None  # Who steps up to make it, if not the acting agent.


class MakeCheck(Attempt):
    """Any check at a human GM's table; the player's own idea in a solo mission."""

    attribute: Attribute
    risky: bool = False
    aim: Aim | None = None


class TakeWay(Attempt):
    way: int


class Question(Attempt):
    suspect: int
    topic: Topic | None = None
    about: int | None = None  # Another suspect, whose haunts this one is asked for.


class Visit(Command):
    aim: Aim


class Leave(Command):
    pass


class Deduce(Command):
    pass


class AskControl(Command):
    about_wine: bool = False
    aim: Aim | None = None


class Requisition(Command):
    item: Item


class Rest(Command):
    pass


class Confront(Command):
    suspect: int
    place: int | None = None


class Eject(Command):
    pass


class UseTalent(Command):
    talent: Talent | None = None


class Accept(Command):
    pass


class Use(Command):
    technique: Technique
    amount: int | None = None
    patient: int | None = None
    attribute: Attribute | None = None
    pair: tuple[int, ...] = ()  # The suspects whose accounts Judge weighs.


class Learn(Command):
    skill: Talent | Technique


class MarkSafe(Command):
    safe: bool


class AddStatic(Command):
    amount: int


class SetStatic(Command):
    static: int


class SetHeart(Command):
    heart_rate: int
    agent: int | None = None


class GiveGear(Command):
    bonus: int
    number: int | None = None  # A piece the agent already has, to change its bonus.


class End(Command):
    result: Literal["won", "lost"]
