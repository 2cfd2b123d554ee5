"""Players for simulations. They act only on what a player can see."""

from engine.chance import Chance
from engine.game import Bot, Command
from engine.lacuna import commands as c
from engine.lacuna.decide import possible
from engine.lacuna.legal import legal, ranked
from engine.lacuna.pools import MAX_DICE
from engine.lacuna.state import State


def sensible(state: State, chance: Chance) -> Command:
    """Weighs each agent's moves by their exact odds, and takes the best."""
    if state.pending or not state.mission or state.phase == "over":
        return legal(state)[0]
    best = {who: ranked(state.but(acting=who))[0] for who in state.inside}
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
    if state.mission and possible(state, accusation := c.Confront(suspect=state.mission.suspects[0])):
        return accusation
    return sensible(state, chance)


def aimless(state: State, chance: Chance) -> Command:
    """Takes any listed move but an early ejection."""
    moves = legal(state)
    return chance.pick([move for move in moves if state.phase == "leaving" or move != c.Eject()], "bots")


BOTS: dict[str, Bot[State]] = {
    "sensible": sensible,
    "most-dice": rolling(MAX_DICE),
    "fewest-dice": rolling(1),
    "attribute-dice": rolling(None),
    "hasty": hasty,
    "aimless": aimless,
}
