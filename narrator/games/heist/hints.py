"""Advice for a player who asks for it, in plain words and from what the players can see."""

from math import ceil
from typing import NamedTuple

from engine.cards import FACE_DOWN
from engine.heist import edges, keys
from engine.heist.legal import quietest_aspects, wanted_draw
from engine.heist.odds import task_odds
from engine.heist.plan import findings_needed
from engine.heist.state import Obstacle, Operative, State
from engine.heist.suspicion import noise
from narrator.base.text import capital, counted, listing
from narrator.games.heist import prompting, screens
from narrator.games.heist.task_reading import TaskWords
from narrator.kit.screen import Screen, paragraph, percent
from narrator.kit.turn import Scene

_MINUTES = 3  # A guess at how long an obstacle takes to play.


class _Try(NamedTuple):
    obstacle: Obstacle
    operative: Operative
    aspects: tuple[int, ...]
    chance: float
    suspicion: int


def _sensible(scene: Scene[State], obstacle: Obstacle, who: int | None = None) -> _Try:
    state = scene.state
    operative = state.crew[prompting.sent(scene, obstacle) if who is None else who]
    aspects = quietest_aspects(operative, obstacle, wanted_draw(state, obstacle))
    odds = task_odds(state, obstacle.card, len(aspects) + edges.extra_cards(obstacle, None))
    added = noise(operative, aspects, obstacle.card, len(aspects)) if state.limit else 0
    return _Try(obstacle, operative, aspects, float(1 - odds.fail), added)


def _rank(each: _Try) -> float:
    """The odds hardly differ between obstacles, so it is mostly suspicion that decides."""
    return 0.1 * each.suspicion - each.chance


def _terms(each: _Try) -> str:
    return percent(each.chance) + f", suspicion +{each.suspicion}" * bool(each.suspicion)


def _advice(scene: Scene[State], best: _Try) -> Screen:
    return paragraph(
        f"I would send {best.operative.alias} against {screens.obstacle_name(scene.words, best.obstacle.id)}, with "
        f"{screens.aspect_list(best.operative, best.aspects)}.",
        f"That works {percent(best.chance)} of the time. Say how those come into it, in your own words.",
    )


def _can_try(state: State) -> bool:
    return state.phase == "run" and state.open_obstacles[0].card != FACE_DOWN


def hint(scene: Scene[State]) -> Screen:
    state = scene.state
    if _can_try(state):
        tries = sorted((_sensible(scene, each) for each in state.open_obstacles), key=_rank)
        near = (each for each in tries if keys.Obstacle(each.obstacle.id).stem == scene.near)
        return _advice(scene, next(near, tries[0]))
    if state.phase == "plan":
        if (needed := findings_needed(state) - state.findings) <= 0:
            return paragraph("You have enough findings, and each new one is another obstacle. I would say: let's go.")
        return paragraph(
            f"You need {counted(needed, 'more finding')} before you go in. Watch the staff, study the plans, or buy",
            "somebody a drink: say it in your own words, and a card says what you find.",
        )
    if state.result:
        return paragraph("This job is over. Ask for the next one when you are ready.")
    prompt = prompting.prompt(scene)
    if state.phase == "settle":
        keeps = prompt.default == "/keep"
        said = "keep the card: it goes towards a new aspect" if keeps else "return the card: keeping it loses the job"
        relief = " Returning it takes 1 off suspicion." * bool(state.limit)
        return [*paragraph(f"I would {said}.{relief}"), *prompt.screen]
    if state.facing and prompt.default:
        card = prompt.default.split()[-1]
        return [*paragraph(f"I would play {card}. The same suit is clean, and the same colour costs."), *prompt.screen]
    return prompt.screen


def choice(scene: Scene[State], question: str) -> Screen:
    state = scene.state
    if not _can_try(state):
        return hint(scene)
    words = TaskWords(scene, question)
    tries = sorted((_sensible(scene, each, words.operative(each.id)) for each in state.open_obstacles), key=_rank)
    if state.may_flash_back and state.task and "flash" in question.lower():
        return _flashback(state, _sensible(scene, state.task.obstacle))
    tries = [each for each in tries if words.names(each.obstacle)] or tries
    compared = listing(f"{screens.obstacle_name(scene.words, each.obstacle.id)} ({_terms(each)})" for each in tries[:3])
    return [*(paragraph(f"Easiest first: {compared}.") if len(tries) > 1 else ()), *_advice(scene, tries[0])]


def _flashback(state: State, again: _Try) -> Screen:
    chance = float(1 - task_odds(state, again.obstacle.card, edges.FLASHBACK_CARDS, flashback=True).fail)
    terms = f"a flashback works {percent(chance)} of the time, for an edge and suspicion +{edges.FLASHBACK_SUSPICION}"
    better = chance - again.chance + 0.1 * (again.suspicion - edges.FLASHBACK_SUSPICION) > 0
    verdict = "I would flash back: say what you had prepared." if better else "I would try again, and keep the edge."
    return paragraph(f"{capital(terms)}. Trying again is {_terms(again)}.", verdict)


def prospects(scene: Scene[State]) -> Screen:
    state = scene.state
    if state.result:
        return []
    if state.phase == "plan":
        return paragraph("You are doing fine. Nothing can go wrong until you go in.")
    left = f"{counted(len(state.table), 'obstacle')} to go"
    if state.limit is None:
        return paragraph(f"It can still be won, with {left}.")
    verdict = "You are doing fine" if state.limit - state.suspicion > 3 * len(state.table) else "It is tight"
    return paragraph(f"{verdict}, and it can still be won: {left}, and suspicion {state.suspicion} of {state.limit}.")


def time_to_go(scene: Scene[State]) -> Screen:
    state = scene.state
    if state.result:
        return paragraph("This job is over, and another would take half an hour or so.")
    needed = max(0, findings_needed(state) - state.findings) if state.phase == "plan" else 0
    left, minutes = len(state.table) + needed, 5 * ceil(_MINUTES * (len(state.table) + 2 * needed) / 5)
    legwork = f"{counted(needed, 'more finding')} and then " * bool(needed)
    return paragraph(f"With {legwork}{counted(left, 'obstacle')} to go, I would guess at {minutes} minutes.")
