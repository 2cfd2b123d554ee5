"""Players for simulations. They act only on what a player can see."""

from collections.abc import Callable
from typing import Literal

from engine.cards import suit_of
from engine.chance import Chance
from engine.game import Bot, Command
from engine.heist import commands as c
from engine.heist import suspicion
from engine.heist.edges import extra_cards
from engine.heist.legal import best_placed, legal, quietest_aspects, sensible_draw, sensible_task
from engine.heist.plan import findings_needed
from engine.heist.run import surprises_due
from engine.heist.score import affordable
from engine.heist.state import SUIT_OF, Obstacle, Operative, State
from engine.values import Value

# A bot stops training an approach here, so that a long campaign stays a contest.
MOST_ASPECTS = 3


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


# How many of its edges a bot spends on plans, and how many on flashbacks.
EDGE_HABITS = {"none": (0, 0), "plans": (2, 0), "mixed": (1, 1), "flashbacks": (0, 2)}


def with_edges(bot: Bot[State], habit: str) -> Bot[State]:
    """Plans go on the first tasks that would meet a surprise, and flashbacks follow the first failures."""
    plans, flashbacks = EDGE_HABITS[habit]

    def spender(state: State, chance: Chance) -> Command:
        if state.may_flash_back and state.flashbacks < flashbacks:
            return c.Flashback()
        move = bot(state, chance)
        if isinstance(move, c.Attempt) and state.edges and state.plans < plans and surprises_due(state):
            planned = any(each.planned for each in state.table if each.id == move.obstacle)
            return move if planned else c.Plan(move.obstacle)
        return move

    return spender if plans or flashbacks else bot


class Temperament(Value):
    """A way of playing well enough, with habits that show in the story."""

    extra_findings: int = 0  # At most so many beyond the fewest allowed.
    margin: int = 0  # Cards drawn beyond the sensible number, or short of it.
    covers_tracks: Literal["never", "to avoid trouble", "when behind"] = "never"
    takes_turns: bool = False  # Everyone gets a go, whoever is best placed.
    walks_away: bool = False
    splurges: bool = False

    def __call__(self, state: State, chance: Chance) -> Command:
        match state.phase:
            case "plan":
                extra = state.findings - findings_needed(state)
                more = state.findings < 3 or extra < 0 or (extra < self.extra_findings and chance.below(4, "bots"))
                return c.Legwork() if more else c.Go()
            case "run":
                return c.Abort() if self.walks_away and _hopeless(state) else self._task(state)
            case "settle":
                return c.Return() if self._returns(state) else c.Keep()
            case "over":
                return self._spending(state)
        return legal(state)[0]

    def _task(self, state: State) -> c.Attempt:
        turn = (state.acting + 1) % len(state.crew)
        obstacle = state.open_obstacles[0]
        # Among equals, whoever has waited longest.
        waiting = [(turn + step) % len(state.crew) for step in range(len(state.crew))]
        who = turn if self.takes_turns else max(waiting, key=lambda who: _suited(state.crew[who], obstacle))
        operative, wanted = state.crew[who], sensible_draw(state)
        # A hand needs a card for each surprise as well as for the obstacle, so a short one goes no lower than 3.
        draw = max(
            max(wanted + self.margin, min(wanted, 3)) - extra_cards(obstacle, None), _suited(operative, obstacle), 1
        )
        aspects = quietest_aspects(operative, obstacle, min(draw, 5))
        return c.Attempt(obstacle=obstacle.id, aspects=aspects, draw=len(aspects), operative=who)

    def _returns(self, state: State) -> bool:
        if state.limit is None or state.task is None:
            return False
        after = state.suspicion + state.task.suspicion
        if after == state.limit:
            return True
        if self.covers_tracks == "when behind":
            beaten = state.findings + 2 - len(state.table)
            return after * (state.findings + 2) > state.limit * beaten * 0.7
        trouble = suspicion.threshold(state.limit, state.consequences + 1)
        return self.covers_tracks == "to avoid trouble" and after == trouble

    def _spending(self, state: State) -> Command:
        greenest_first = sorted(enumerate(state.crew), key=lambda member: len(member[1].aspects))
        for who, operative in greenest_first if state.result == "won" else ():
            room = [each for each in affordable(operative) if len(operative.aspects_in(SUIT_OF[each])) < MOST_ASPECTS]
            splurges = operative.score and (self.splurges or len(operative.aspects) >= MOST_ASPECTS * len(SUIT_OF))
            if (splurges or room) and who != state.acting:
                return c.ActAs(operative=who)
            if splurges or room:
                return c.Splurge() if splurges else c.Train(approach=room[0])
        return c.NextJob()


def _suited(operative: Operative, obstacle: Obstacle) -> int:
    return len(operative.aspects_in(suit_of(obstacle.card)))


def _hopeless(state: State) -> bool:
    """The goal wins before the track is checked, so only the obstacles before it have to fit under the limit."""
    return state.limit is not None and state.limit - state.suspicion < 2 * (len(state.table) - 1)


TEMPERAMENTS = {
    "careful": Temperament(covers_tracks="when behind", walks_away=True),
    "greedy": Temperament(extra_findings=2),
    "daring": Temperament(margin=-1, splurges=True),
    "thorough": Temperament(extra_findings=1, margin=1, covers_tracks="to avoid trouble"),
    "sociable": Temperament(covers_tracks="to avoid trouble", takes_turns=True, splurges=True),
}
BOTS: dict[str, Bot[State]] = {
    "sensible": sensible,
    **{f"draw-{draw}": drawing(draw) for draw in range(1, 6)},
    **TEMPERAMENTS,
}


def until_paid(bot: Bot[State]) -> Callable[[State, Chance], Command | None]:
    def move(state: State, chance: Chance) -> Command | None:
        # An epilogue has room for about one course of training each. The other cards are banked.
        if state.result and sum(line.startswith("train_") for line in state.story.used) >= len(state.crew):
            return None
        return None if isinstance(command := bot(state, chance), c.NextJob) else command

    return move
