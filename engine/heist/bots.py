"""Players for simulations. They act only on what a player can see."""

from engine.chance import Chance
from engine.game import Bot, Command
from engine.heist import commands as c
from engine.heist.legal import best_placed, legal, sensible_task
from engine.heist.state import State


def sensible(state: State, chance: Chance) -> Command:
    """Does the least legwork, takes obstacles in order, draws for the surprises to come and keeps every card."""
    if state.phase != "run":
        return legal(state)[0]
    obstacle = state.open_obstacles[0]
    return sensible_task(state, obstacle, best_placed(state, obstacle))


def drawing(draw: int) -> Bot[State]:
    """Like `sensible`, but it names every aspect and always draws the same number of cards."""

    def bot(state: State, chance: Chance) -> Command:
        if state.phase != "run":
            return legal(state)[0]
        obstacle = state.open_obstacles[0]
        who = best_placed(state, obstacle)
        aspects = tuple(aspect.id for aspect in state.crew[who].aspects)
        return c.Attempt(obstacle=obstacle.id, aspects=aspects, draw=min(draw, len(aspects)), operative=who)

    return bot


BOTS: dict[str, Bot[State]] = {"sensible": sensible} | {f"draw-{draw}": drawing(draw) for draw in range(1, 6)}
