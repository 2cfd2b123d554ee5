"""H6 to H12: a task, from the draw to the obstacle's card."""

from engine.cards import FACE_DOWN, JOKER
from engine.game import Command, Decision
from engine.heist import commands as c
from engine.heist import edges, score, suspicion
from engine.heist import events as e
from engine.heist.answers import fit, fitting
from engine.heist.deck import gm_draws, hand_draws
from engine.heist.physical import turned_up
from engine.heist.state import Obstacle, Outcome, State, Task
from engine.refusal import Refusal

SECOND_SURPRISE_AT = 4


def surprises_due(state: State) -> int:
    """H10: how many the engine, as GM, will play in a task that begins now."""
    if state.options.gm == "human" or not state.gm_hand:
        return 0
    return 2 if len(state.gm_hand) >= SECOND_SURPRISE_AT else 1


def checked_attempt(state: State, command: c.Attempt) -> tuple[int, Obstacle, int]:
    """Who tries which obstacle, drawing how many; or the reason that they cannot."""
    who = state.doer(command.operative)
    operative, aspects = state.crew[who], command.aspects
    obstacle = next((obstacle for obstacle in state.table if obstacle.id == command.obstacle), None)
    if obstacle is None or (obstacle.goal and len(state.table) > 1):
        fault = "The goal comes last" if obstacle else f"There is no obstacle {command.obstacle} on the table"
        raise Refusal(f"{fault}. Choose from {', '.join(str(each.id) for each in state.open_obstacles)}.")
    if obstacle.card == FACE_DOWN:
        raise Refusal("The goal's card has not been named. Turn it face up and say what it is, as in /goal QD.")
    if not aspects:
        raise Refusal(f"A task needs at least one aspect, as in /task {obstacle.id} with 1,2. /sheet lists them.")
    for aspect in aspects:
        if not 1 <= aspect <= len(operative.aspects):
            raise Refusal(f"{operative.alias} has no aspect {aspect}. Choose from 1 to {len(operative.aspects)}.")
        if aspects.count(aspect) > 1:
            raise Refusal(f"Aspect {aspect} is named twice. Each counts once in a task.")
    draw = len(aspects) if command.draw is None else command.draw
    if not 1 <= draw <= len(aspects):
        raise Refusal(f"You draw at least 1 card and at most one per aspect named, so {len(aspects)} here.")
    if command.help:
        edges.check_help(state, who, command.help)
    return who, obstacle, draw


def attempt(decision: Decision[State], command: c.Attempt) -> None:
    state = decision.state
    who, obstacle, draw = checked_attempt(state, command)
    number = state.task.number + 1 if state.task else 1
    due = surprises_due(state)
    decision.emit(e.TaskBegan(number, who, obstacle.id, command.aspects, due, command.help))
    _draw(decision, draw + edges.extra_cards(obstacle, command.help))


def flashback(decision: Decision[State], command: c.Flashback) -> None:
    edges.check_flashback(decision.state)
    failed = _task(decision)
    decision.emit(
        e.TaskBegan(failed.number + 1, failed.operative, failed.obstacle.id, failed.aspects, 0, flashback=True)
    )
    _draw(decision, edges.FLASHBACK_CARDS)


def _draw(decision: Decision[State], count: int) -> None:
    hand_draws(decision, count)
    if decision.state.hand:
        _advance(decision)
    else:
        _end_task(decision, "fail")
        score.end_job(decision, "lost", "no_cards")


def play(decision: Decision[State], command: c.Play) -> None:
    state, task, card = decision.state, _task(decision), command.card
    facing = state.facing
    if facing is None:
        raise Refusal("There is nothing to answer. It is the GM's move.")
    outcome = fit(card, facing)
    if state.options.physical:
        turned_up(state, card, "/play 4S")
        if outcome == "fail":
            raise Refusal(f"{card} is the wrong colour to answer {facing}. Play another, or /concede.")
    elif card not in state.hand or outcome == "fail":
        fault = f"is the wrong colour to answer {facing}" if card in state.hand else "is not in your hand"
        raise Refusal(f"{card} {fault}. Play {' or '.join(fitting(state.hand, facing))}, or /concede.")
    surprise = task.surprise.number if task.surprise else None
    cost = state.costs + 1 if outcome == "cost" else None
    decision.emit(e.Answered(card=card, against=facing, outcome=outcome, surprise=surprise, cost=cost))
    if cost:
        gm_draws(decision, "cost")
    _advance(decision)


def concede(decision: Decision[State], command: c.Concede) -> None:
    if decision.state.facing is None:
        raise Refusal("There is nothing left to concede. It is the GM's move.")
    _fail(decision, conceded=True)


def surprise(decision: Decision[State], command: c.PlaySurprise) -> None:
    state = decision.state
    if state.phase == "task":
        _gm_may_move(decision)
    if state.options.physical:
        turned_up(state, command.card, "/surprise KD")
        if not state.gm_hand or (state.options.gm == "engine" and (state.facing or state.phase != "task")):
            raise Refusal("No surprise is due. /play a card or /concede.")
    elif command.card not in state.gm_hand:
        raise Refusal(f"The GM does not hold {command.card}. /gm shows their hand.")
    if state.phase == "task":
        decision.emit(e.SurprisePlayed(number=state.surprises + 1, card=command.card))
        _advance(decision)
    else:
        decision.emit(e.SurpriseAnnounced(number=state.surprises + 1, card=command.card))


def gm_pass(decision: Decision[State], command: c.Pass) -> None:
    _gm_may_move(decision)
    decision.emit(e.GmPassed())
    _advance(decision)


def name_cost(decision: Decision[State], command: c.NameCost) -> None:
    task = decision.state.task
    if task is None or not any(answer.cost for answer in task.answers):
        raise Refusal("This task has had no success at a cost, so there is no price to name.")
    if not command.words:
        raise Refusal("Put the price after a colon, as in /cost: you drop the crowbar down the stairwell.")


def settle(decision: Decision[State], command: Command) -> None:
    _settle(decision, keep=isinstance(command, c.Keep))


def _task(decision: Decision[State]) -> Task:
    assert decision.state.task is not None
    return decision.state.task


def _gm_may_move(decision: Decision[State]) -> None:
    task = _task(decision)
    if task.surprise:
        raise Refusal(f"The surprise {task.surprise.card} must be answered first: /play a card or /concede.")
    if task.flashback:
        raise Refusal("A flashback meets no surprise. /play a card or /concede.")
    if task.passed:
        raise Refusal("The GM has passed for this task. /play a card or /concede.")


def _advance(decision: Decision[State]) -> None:
    """Carry the task on until someone has a choice to make."""
    state, task = decision.state, _task(decision)
    if facing := state.facing:
        if all(card != FACE_DOWN and fit(card, facing) == "fail" for card in state.hand):
            _fail(decision)
    elif state.announced and not task.flashback:
        decision.emit(e.SurpriseMet(state.announced[0].number, state.announced[0].card))
        _advance(decision)
    elif len(task.answers) <= task.surprises_due:
        # A real card waits for the table to turn it up.
        if not state.options.physical:
            decision.emit(e.SurprisePlayed(number=state.surprises + 1, card=state.gm_hand[0]))
            _advance(decision)
    elif state.options.gm == "engine" or task.passed or not state.gm_hand:
        _end_task(decision, "cost" if any(answer.cost for answer in task.answers) else "clean")
        if task.obstacle.goal or task.obstacle.card == JOKER:
            _settle(decision, keep=task.obstacle.card != JOKER)


def _end_task(decision: Decision[State], outcome: Outcome, *, conceded: bool = False) -> None:
    state, task = decision.state, _task(decision)
    own = task.drawn - edges.extra_cards(task.obstacle, task.help)
    owed = (
        suspicion.noise(state.operative, task.aspects, task.obstacle.card, own) + bool(task.help) + (outcome == "fail")
    )
    # With real cards, conceding is how the table says that nothing fits.
    luckless = outcome == "fail" and not task.flashback and (state.options.physical or not conceded)
    decision.emit(
        e.TaskEnded(
            outcome=outcome,
            unanswered=state.facing,
            conceded=conceded,
            discarded=state.hand,
            suspicion=0 if state.limit is None else edges.FLASHBACK_SUSPICION if task.flashback else owed,
            luckless=luckless,
        )
    )


def _fail(decision: Decision[State], *, conceded: bool = False) -> None:
    _end_task(decision, "fail", conceded=conceded)
    suspicion.move(decision, _task(decision).suspicion)
    suspicion.check(decision)


def _settle(decision: Decision[State], *, keep: bool) -> None:
    task = _task(decision)
    obstacle = task.obstacle
    if keep:
        decision.emit(e.Kept(operative=decision.state.acting, obstacle=obstacle.id, card=obstacle.card))
    else:
        decision.emit(e.Returned(obstacle=obstacle.id, card=obstacle.card))
    suspicion.move(decision, task.suspicion - (not keep))
    if obstacle.goal:
        score.end_job(decision, "won", "goal")
    else:
        suspicion.check(decision)
