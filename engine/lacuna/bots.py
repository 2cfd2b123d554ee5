"""Players for simulations. They act only on what a player can see."""

from collections.abc import Callable
from functools import partial

from engine.chance import Chance
from engine.game import Bot, Command
from engine.lacuna import commands as c
from engine.lacuna.agent import Attribute
from engine.lacuna.decide import possible
from engine.lacuna.legal import legal, ranked
from engine.lacuna.outlook import Outlook, literally, reasoned
from engine.lacuna.pools import MAX_DICE
from engine.lacuna.state import Mission, State
from engine.values import Value


def sensible(state: State, chance: Chance) -> Command:
    """Works out all that the evidence proves, weighs each agent's moves by their exact odds, and takes the best."""
    return _best(state, reasoned)


def literal(state: State, chance: Chance) -> Command:
    """Like `sensible`, but it never joins two pieces, and so looks only for those that say something outright."""
    return _best(state, partial(literally, joins=False))


def _best(state: State, seeing: Callable[[Mission], Outlook]) -> Command:
    if state.pending or not state.mission or state.phase == "over":
        return legal(state)[0]
    outlook = seeing(state.mission)
    best = {who: ranked(state.but(acting=who), outlook)[0] for who in state.inside}
    who = max(best, key=lambda who: (best[who][0], who == state.acting))
    return best[who][1] if who == state.acting else c.ActAs(agent=who)


def rolling(dice: int | None) -> Bot[State]:
    """Like `sensible`, but it rolls this many dice whenever it may choose; with None, the attribute."""

    def bot(state: State, chance: Chance) -> Command:
        move = sensible(state, chance)
        chosen = isinstance(move, c.Attempt) and move.dice is not None
        return move.but(dice=dice) if chosen else move

    return bot


def hasty(state: State, chance: Chance) -> Command:
    """Like `sensible`, but it accuses somebody as soon as the warrant allows."""
    if state.mission and possible(state, accusation := c.Confront(*reasoned(state.mission).guesses[0])):
        return accusation
    return sensible(state, chance)


def aimless(state: State, chance: Chance) -> Command:
    """Takes any listed move but an early ejection."""
    moves = legal(state)
    return chance.pick([move for move in moves if state.phase == "leaving" or move != c.Eject()], "bots")


BOTS: dict[str, Bot[State]] = {
    "sensible": sensible,
    "literal": literal,
    "most-dice": rolling(MAX_DICE),
    "fewest-dice": rolling(1),
    "five-dice": rolling(5),
    "ten-dice": rolling(10),
    "attribute-dice": rolling(None),
    "hasty": hasty,
    "aimless": aimless,
}


class Temperament(Value):
    """Weighs moves by their odds, with a liking that tips the close calls."""

    favours: Attribute | None = None
    extra_dice: int = 0

    def __call__(self, state: State, chance: Chance) -> Command | None:
        if state.phase == "over":
            return _lesson(state, chance)
        if state.pending:
            return legal(state)[0]
        # Among equals the calmest agent goes, which shares the story out.
        choices = [
            (worth + 0.15 * self._likes(theirs, move), -theirs.agent.heart_rate, theirs.acting, move)
            for theirs in (state.but(acting=who) for who in state.inside)
            for worth, move in ranked(theirs, reasoned(state.solo))
        ]
        *_, who, move = max(choices, key=lambda choice: choice[:3])
        if who != state.acting:
            return c.ActAs(agent=who)
        if isinstance(move, c.TakeWay) and isinstance(move.dice, int):
            return move.but(dice=min(MAX_DICE, move.dice + self.extra_dice))
        return move

    def _likes(self, state: State, move: Command) -> int:
        if isinstance(move, c.TakeWay):
            return any(way.id == move.way and way.attribute == self.favours for way in state.ways)
        # The odds may favour a sedative at rest, for the sake of the roll, but no agent would ask for one.
        calm = state.agent.band == "resting"
        return -4 * (calm and isinstance(move, c.Requisition) and move.item == "sedative")


def _lesson(state: State, chance: Chance) -> Command | None:
    for who, agent in enumerate(state.agents):
        moves = legal(state.but(acting=who)) if agent.may_learn else []
        if lessons := [move for move in moves if isinstance(move, c.Learn)]:
            return chance.pick(lessons, "bots") if who == state.acting else c.ActAs(agent=who)
    return None


TEMPERAMENTS = {
    "steady": Temperament(),
    "headstrong": Temperament("force", extra_dice=1),
    "curious": Temperament("instinct"),
    "dutiful": Temperament("access"),
}
