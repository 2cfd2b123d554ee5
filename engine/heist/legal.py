"""The moves open right now, most sensible first."""

from collections.abc import Sequence

from engine.cards import FACE_DOWN, suit_of
from engine.game import Command
from engine.heist import commands as c
from engine.heist.answers import fitting
from engine.heist.edges import extra_cards
from engine.heist.physical import examples
from engine.heist.plan import MAX_FINDINGS, findings_needed
from engine.heist.run import surprises_due
from engine.heist.score import affordable
from engine.heist.state import Help, Obstacle, Operative, State, approach_of

# Cards worth drawing with 0, 1 or 2 surprises to come.
_SENSIBLE_DRAW = (2, 3, 5)


def legal(state: State) -> list[Command]:
    others = (c.ActAs(operative=who) for who in range(len(state.crew)) if who != state.acting)
    match state.phase:
        case "plan":
            go = [c.Go()] if state.findings >= findings_needed(state) else []
            cards = examples(state)[:1] if state.options.physical else [None]
            legwork = [c.Legwork(card=card) for card in cards if state.findings < MAX_FINDINGS]
            return [*go, *legwork, c.Abort(), *_edges(state)]
        case "run" if state.open_obstacles[0].card == FACE_DOWN:
            return [*(c.TurnGoal(card=card) for card in examples(state)), c.Abort()]
        case "run":
            tasks = [sensible_task(state, obstacle, state.acting) for obstacle in state.open_obstacles]
            return [*tasks, *others, c.Abort(), *_edges(state)]
        case "task":
            return _answers(state) + _gm_moves(state)
        case "settle":
            return [c.Keep(), c.Return()]
        case "over" if state.result == "won":
            training = [c.Train(approach=approach) for approach in affordable(state.operative)]
            splurge = [c.Splurge()] if state.operative.score or state.operative.bank else []
            return [*training, c.NextJob(), *splurge, *others]
        case _:
            return [c.NextJob()]


def _edges(state: State) -> list[Command]:
    plans = [c.Plan(each.id) for each in state.table if not each.planned] if state.edges else []
    return [*([c.Flashback()] if state.may_flash_back else []), *plans]


def wanted_draw(state: State, obstacle: Obstacle, lent: Help | None = None) -> int:
    """How many cards of their own an operative should add to those from a plan and from help."""
    return max(1, sensible_draw(state) - extra_cards(obstacle, lent))


def sensible_draw(state: State) -> int:
    # A human GM may play any card that they hold.
    expected = surprises_due(state) if state.options.gm == "engine" else min(len(state.gm_hand), 1)
    return _SENSIBLE_DRAW[min(2, expected + len(state.announced))]


def best_placed(state: State, obstacle: Obstacle) -> int:
    """The operative with the most aspects of the obstacle's suit; the one acting, among equals."""
    suit = suit_of(obstacle.card)
    return max(range(len(state.crew)), key=lambda who: (len(state.crew[who].aspects_in(suit)), who == state.acting))


def quietest_aspects(operative: Operative, obstacle: Obstacle, count: int) -> tuple[int, ...]:
    approach = approach_of(obstacle.card)
    ranked = sorted(operative.aspects, key=lambda aspect: aspect.approach != approach)
    return tuple(sorted(aspect.id for aspect in ranked[:count]))


def sensible_task(state: State, obstacle: Obstacle, who: int) -> c.Attempt:
    operative = state.crew[who]
    free = len(operative.aspects_in(suit_of(obstacle.card)))
    aspects = quietest_aspects(operative, obstacle, max(wanted_draw(state, obstacle), free))
    other = None if who == state.acting else who
    return c.Attempt(obstacle=obstacle.id, aspects=aspects, draw=len(aspects), operative=other)


def _answers(state: State) -> list[Command]:
    if state.facing is None:
        return []
    hand = examples(state) if state.options.physical else state.hand
    return [*(c.Play(card=card) for card in fitting(hand, state.facing)), c.Concede()]


def _gm_moves(state: State) -> list[Command]:
    if (
        state.task is None
        or state.task.surprise
        or state.task.passed
        or (state.options.gm == "engine" and state.facing)
    ):
        return []
    cards = examples(state) if state.options.physical and state.gm_hand else dict.fromkeys(state.gm_hand)
    passing = [c.Pass()] if state.options.gm == "human" else []
    return [*passing, *(c.PlaySurprise(card=card) for card in cards)]


def described_task(state: State, obstacle: Obstacle, who: int, aspects: Sequence[int], words: str) -> c.Attempt:
    """With a sensible draw, and sensible aspects if none is given."""
    if not aspects:
        return sensible_task(state, obstacle, who).but(words=words)
    free = sum(aspect.id in aspects for aspect in state.crew[who].aspects_in(suit_of(obstacle.card)))
    draw = min(len(aspects), max(wanted_draw(state, obstacle), free))
    other = None if who == state.acting else who
    return c.Attempt(obstacle=obstacle.id, aspects=tuple(aspects), draw=draw, operative=other, words=words)
