"""A move that a sentence was read as, with a line that gives its attribute and the talent that fits."""

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna.agent import Talent, title
from engine.lacuna.pools import check_for, fitting_talents
from engine.lacuna.state import State
from narrator.games.lacuna import arguments
from narrator.understanding.protocol import Reading


def attempted(state: State, attempt: c.Attempt, who: int, words: str, talent: Talent | None = None) -> Reading:
    attempt = attempt.model_copy(update={"agent": None if who == state.acting else who, "words": words})
    return explained(state, arguments.suggested(state, attempt), talent)


def explained(state: State, move: Command, talent: Talent | None = None) -> Reading:
    if not (check := check_for(state, move)):
        return Reading(move)
    agent, talent = state.agents[check.agent], check.kind or talent
    held = fitting_talents(agent, check)
    if talent in held or (held and not talent):
        fits = f"the talent is {title(talent or held[0])}, which {agent.name} has"
    elif talent:
        # L7: an idea of the player's own names no kind of action, so any talent of its attribute serves.
        fits = f"the talent is {title(talent)}, "
        fits += f"and {agent.name}'s {title(held[0])} will serve" if held else f"which {agent.name} lacks"
    else:
        fits = f"{agent.name} has no talent for it"
    return Reading(move, remark=f"That takes {title(check.attribute)}: {fits}.")
