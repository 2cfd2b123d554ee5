"""What a team, or a human GM, can ask for."""

from typing import Literal

from engine.game import Command, Difficulty, Options
from engine.lacuna.agent import Attribute, Sheet, Talent, Technique
from engine.lacuna.state import Item


class Begin(Command):
    team: tuple[Sheet, ...]
    options: Options = Options()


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


class TakeWay(Attempt):
    way: int


class AskControl(Command):
    about_wine: bool = False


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


class Learn(Command):
    skill: Talent | Technique


class MarkSafe(Command):
    safe: bool


class AddStatic(Command):
    amount: int


class GiveGear(Command):
    bonus: int
    number: int | None = None  # A piece the agent already has, to change its bonus.


class End(Command):
    result: Literal["won", "lost"]
