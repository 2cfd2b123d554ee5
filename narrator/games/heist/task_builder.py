"""A task put together by tapping: an obstacle, an operative and aspects, with the odds of each choice."""

from contextlib import suppress

from engine.heist import commands as c
from engine.heist.edges import extra_cards
from engine.heist.legal import best_placed, sensible_task
from engine.heist.run import checked_attempt
from engine.heist.state import SUIT_OF, Help, Obstacle, State, approach_of
from engine.refusal import Refusal
from narrator.base.text import capital, counted
from narrator.games.heist import previews, screens
from narrator.games.heist.task_line import read_task
from narrator.kit.parsing import split_line
from narrator.kit.screen import Toned, hint, line
from narrator.kit.tabletop import Panel, Piece, Pinned, Tap, Tapper, Taps, odds_by_size, panel

_ADVICE = "Each aspect draws a card, and one card must fit the obstacle. Aspects of its own suit raise no suspicion."


def task_panels(taps: Tapper[State]) -> list[Panel]:
    state = taps.scene.state
    coming = line(screens.coming_surprises(state), tone="dim")
    if not taps.sitter.own:
        standing = [_obstacle(taps, Tap("", ""), each) for each in state.open_obstacles]
        return panel("In the way", Taps(standing))
    task = _drafted(taps)
    who = state.doer(task.operative)
    obstacle = next(each for each in state.table if each.id == task.obstacle)
    obstacles = [
        _obstacle(taps, taps.drafting(_suggested(taps, each), "", chosen=each == obstacle), each)
        for each in state.open_obstacles
    ]
    crew = [
        taps.drafting(sensible_task(state, obstacle, each), state.crew[each].alias, chosen=each == who)
        for each in taps.sitter.own
    ]
    aspects = [
        taps.drafting(_toggled(task, each.id), each.text, chosen=each.id in task.aspects).but(
            suit=SUIT_OF[each.approach]
        )
        for each in state.crew[who].aspects
    ]
    return panel(
        "Take on an obstacle",
        Taps(obstacles),
        Taps(crew if len(crew) > 1 else [], "Who goes", "row"),
        Taps(aspects, f"{state.crew[who].alias} brings", "row"),
        *_help(taps, task, who),
        *_draw(taps, task, obstacle),
        coming,
        hint(_ADVICE if state.limit else _ADVICE.partition(" Aspects of")[0]),
    )


def _obstacle(taps: Tapper[State], tap: Tap, obstacle: Obstacle) -> Tap:
    name = capital(screens.obstacle_name(taps.scene.words, obstacle.id))
    manner = approach_of(obstacle.card).title() + ", the goal" * obstacle.goal
    return tap.but(label=name, note=(Toned(manner, "dim"),), card=obstacle.card)


def _suggested(taps: Tapper[State], obstacle: Obstacle) -> c.Attempt:
    state, own = taps.scene.state, taps.sitter.own
    best = best_placed(state, obstacle)
    return sensible_task(state, obstacle, best if best in own else own[0])


def _drafted(taps: Tapper[State]) -> c.Attempt:
    state = taps.scene.state
    with suppress(Refusal):
        task = read_task(taps.scene, split_line(taps.sitter.draft))
        checked_attempt(state, task.but(aspects=task.aspects or (1,), draw=None))
        if taps.sitter.may(task):
            return task.but(draw=len(task.aspects) or None, words="")
    return _suggested(taps, state.open_obstacles[0])


def _toggled(task: c.Attempt, aspect: int) -> c.Attempt:
    aspects = tuple(sorted({*task.aspects} ^ {aspect}))
    return task.but(aspects=aspects, draw=None, help=task.help if aspects else None)


def _help(taps: Tapper[State], task: c.Attempt, who: int) -> list[Piece]:
    state, lent = taps.scene.state, task.help
    if state.options.rules != "house" or not task.aspects:
        return []
    mates = [
        taps.drafting(task.but(help=None if helps else Help(mate, 1)), each.alias, chosen=helps)
        for mate, each in enumerate(state.crew)
        for helps in [lent is not None and lent.operative == mate]
        if mate != who
    ]
    pieces: list[Piece] = [Taps(mates, "Help: a card more, for 1 suspicion", "row")]
    if lent:
        helper = state.crew[lent.operative]
        aspects = [
            taps.drafting(task.but(help=lent.but(aspect=each.id)), each.text, chosen=each.id == lent.aspect)
            for each in helper.aspects
        ]
        pieces.append(Taps(aspects, f"{helper.alias} lends", "row"))
    return pieces


def _draw(taps: Tapper[State], task: c.Attempt, obstacle: Obstacle) -> list[Piece]:
    if not task.aspects:
        return [line("Pick at least one aspect.", tone="warn")]
    preview, count = previews.preview(taps.scene, task), len(task.aspects)
    assert preview is not None
    suggested = not taps.scene.state.may_flash_back
    draw = taps.offered(task, f"Draw {counted(count + extra_cards(obstacle, task.help), 'card')}", main=suggested)
    odds = [each for size, each in odds_by_size(preview.screen, bars=3).items() if size == count]
    pieces: list[Piece] = [*odds, Taps([] if preview.hopeless else draw)]
    # On a phone they would hide the choices from somebody who has yet to find them.
    return [Pinned(pieces)] if taps.sitter.draft else pieces
