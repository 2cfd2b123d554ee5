"""H14: the suspicion track."""

from engine.cards import Card, suit_of
from engine.game import Decision, Difficulty
from engine.heist import score
from engine.heist.deck import gm_draws
from engine.heist.events import ConsequenceCame, SuspicionSet
from engine.heist.state import TIERS, Operative, State

EXTRA_CARDS: dict[Difficulty, int] = {"easy": 0, "standard": 1, "hard": 2}
_SLACK: dict[Difficulty, int] = {"easy": 3, "standard": 0, "hard": -3}


def limit(obstacles: int, difficulty: Difficulty) -> int:
    return 4 * obstacles + _SLACK[difficulty]


def threshold(limit: int, fifths: int) -> int:
    """The least suspicion that has reached so many fifths of the limit."""
    return -(-limit * fifths // 5)


def noise(operative: Operative, aspects: tuple[int, ...], obstacle: Card, drawn: int) -> int:
    """What a task adds before any failure: a point a card, less one for each aspect of the obstacle's suit."""
    return max(0, drawn - sum(aspect.id in aspects for aspect in operative.aspects_in(suit_of(obstacle))))


def move(decision: Decision[State], change: int) -> None:
    state = decision.state
    if state.limit is not None:
        decision.emit(SuspicionSet(before=state.suspicion, after=max(0, state.suspicion + change)))


def check(decision: Decision[State]) -> None:
    state = decision.state
    if state.limit is None:
        return
    for number in range(state.consequences + 1, len(TIERS) + 1):
        if state.suspicion >= threshold(state.limit, number):
            decision.emit(ConsequenceCame(number=number, tier=TIERS[number - 1]))
            gm_draws(decision, "consequence")
    if state.suspicion >= state.limit:
        score.end_job(decision, "lost", "swat")
