"""The odds of a task, shown before the draw."""

from engine.game import Command
from engine.heist import edges
from engine.heist.commands import Attempt, Flashback, Plan
from engine.heist.decide import check_allowed
from engine.heist.legal import best_placed, quietest_aspects
from engine.heist.odds import task_odds
from engine.heist.run import checked_attempt, surprises_due
from engine.heist.state import Obstacle, State
from engine.heist.suspicion import noise
from narrator.games.heist.screens import aspect_list, extras, nemesis, obstacle_name
from narrator.games.heist.task_line import read_task
from narrator.kit.game import Preview
from narrator.kit.parsing import Parsed
from narrator.kit.screen import Block, CardName, Grid, Screen, Toned, line, percent
from narrator.kit.turn import Scene

# Past this many cards the odds hardly move, and take long to count.
MAX_ROWS = 10


def preview(scene: Scene[State], command: Command) -> Preview | None:
    state = scene.state
    if isinstance(command, Flashback):
        return Preview(flashback_odds(state))
    if isinstance(command, Plan):
        edges.check_plan(state, command)
        name, held = (
            obstacle_name(scene.words, command.obstacle),
            "your last edge" if state.edges == 1 else f"one of your {state.edges} edges",
        )
        return Preview([line(f"For {held}, that plan gives {edges.PLAN_CARDS} quiet cards against {name}.", indent=2)])
    if not isinstance(command, Attempt):
        return None
    _, obstacle, draw = checked_attempt(state, command)
    cards = draw + edges.extra_cards(obstacle, command.help)
    hopeless = cards <= MAX_ROWS and task_odds(state, obstacle.card, cards).fail == 1
    screen = [*_odds(scene, command, chosen=draw)]
    if hopeless:
        screen.append(line(f"A draw of {draw} cannot succeed.", tone="bad", indent=2))
    variants = {str(n): command.but(draw=n) for n in range(1, len(command.aspects) + 1)}
    return Preview(screen, hopeless or command.draw is None, variants, hopeless)


def flashback_odds(state: State) -> Screen:
    edges.check_flashback(state)
    assert state.task is not None
    odds = task_odds(state, state.task.obstacle.card, edges.FLASHBACK_CARDS, flashback=True)
    swat = state.limit and state.suspicion + edges.FLASHBACK_SUSPICION >= state.limit
    return [
        line(
            f"A flashback spends an edge ({state.edges} left): {edges.FLASHBACK_CARDS} cards, no surprise, suspicion "
            f"+{edges.FLASHBACK_SUSPICION}{', which reaches the limit' * bool(swat)}. ",
            f"Clean {percent(float(odds.clean))}, cost {percent(float(odds.cost))}, fail {percent(float(odds.fail))}.",
            indent=2,
        )
    ]


def odds_command(scene: Scene[State], parsed: Parsed) -> Screen:
    state = scene.state
    check_allowed(state, Attempt)
    if not parsed.args:
        return [block for obstacle in state.open_obstacles for block in _odds(scene, _all_in(state, obstacle, None))]
    command = read_task(scene, parsed)
    if not command.aspects:
        _, obstacle, _ = checked_attempt(state, command.but(aspects=(1,), draw=None))
        command = _all_in(state, obstacle, command.operative)
    return _odds(scene, command)


def odds_against(scene: Scene[State], obstacle: Obstacle, who: int | None) -> Screen:
    return _odds(scene, _all_in(scene.state, obstacle, who))


def _all_in(state: State, obstacle: Obstacle, who: int | None) -> Attempt:
    who = best_placed(state, obstacle) if who is None else who
    return Attempt(obstacle=obstacle.id, aspects=quietest_aspects(state.crew[who], obstacle, MAX_ROWS), operative=who)


def _odds(scene: Scene[State], command: Attempt, chosen: int | None = None) -> list[Block]:
    state = scene.state
    who, obstacle, _ = checked_attempt(state, command)
    operative = state.crew[who]
    rows = []
    extra = edges.extra_cards(obstacle, command.help)
    for draw in range(1, min(len(command.aspects), MAX_ROWS - extra) + 1):
        odds = task_odds(state, obstacle.card, draw + extra)
        added = noise(operative, command.aspects, obstacle.card, draw) + bool(command.help)
        remark = Toned("cannot succeed", "bad") if odds.fail == 1 else _limit_warning(state, obstacle, added)
        cells = [
            f"{draw}+{extra}" if extra else str(draw),
            *(percent(float(chance)) for chance in odds),
            *([f"+{added}"] if state.limit else []),
        ]
        rows.append((*(Toned(cell, "strong" if draw == chosen else "plain") for cell in cells), remark))
    name = obstacle_name(scene.words, obstacle.id)
    return [
        line(
            *(f"{operative.alias} against {name} (", CardName(obstacle.card), ")"),
            f" with {aspect_list(operative, command.aspects)}{extras(state, command.help, obstacle.planned)}. "
            f"{_surprises(state)}",
            indent=2,
        ),
        Grid(("draw", "clean", "cost", "fail", *(["suspicion"] if state.limit else []), ""), tuple(rows)),
    ]


def _limit_warning(state: State, obstacle: Obstacle, added: int) -> Toned:
    if state.limit is None or state.suspicion + added + 1 < state.limit:
        return Toned("", "plain")
    if obstacle.goal or state.suspicion + added < state.limit:
        return Toned(f"{nemesis(state)} if you fail", "warn")
    return Toned(nemesis(state) + " unless you win and /return" * (state.suspicion + added == state.limit), "bad")


def _surprises(state: State) -> str:
    if state.options.gm == "human":
        counting = "These odds count what the GM has announced. " * bool(state.announced)
        return counting + (
            "These odds leave out whatever the GM may play." if state.gm_hand else "The GM has no surprise to play."
        )
    return (
        "No surprise is coming.",
        "A surprise is coming, so you need 2 fitting cards. Counting that:",
        "Two surprises are coming, so you need 3 fitting cards. Counting them:",
    )[surprises_due(state)]
