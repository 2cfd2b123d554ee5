"""What a rule comes to as things stand, the odds, and why the last task came out as it did."""

import re

from engine.cards import suit_of
from engine.heist import events as e
from engine.heist import keys
from engine.heist.legal import best_placed
from engine.heist.plan import findings_needed, seconds_planned
from engine.heist.state import SUIT_OF, TIERS, State
from engine.heist.suspicion import threshold
from narrator.base.text import counted, listing
from narrator.games.heist import previews, prompting, screens
from narrator.games.heist.task_reading import TaskWords
from narrator.kit.screen import Screen, paragraph
from narrator.kit.standing import standings
from narrator.kit.turn import Scene, Turn

_NAMED = 2


def _suspicion(scene: Scene[State]) -> str:
    state = scene.state
    if not state.limit or state.result:
        return ""
    spare = state.limit - state.suspicion - 1
    limit = f"{screens.nemesis(state)} comes at {state.limit}"
    return f"Suspicion is {state.suspicion} and {limit}, so you can afford {spare} more."


def _consequence(scene: Scene[State]) -> str:
    state = scene.state
    if not state.limit or state.result or state.consequences >= len(TIERS):
        return _suspicion(scene)
    ahead = threshold(state.limit, state.consequences + 1)
    return f"Suspicion is {state.suspicion}, and the next consequence comes at {ahead}."


def _quiet_aspects(scene: Scene[State]) -> str:
    state, said = scene.state, []
    for approach, suit in SUIT_OF.items() if state.phase == "run" and state.limit else ():
        against = [screens.obstacle_name(scene.words, each.id) for each in state.table if suit_of(each.card) == suit]
        if against and (quiet := [each.text for each in state.operative.aspects_in(suit)]):
            which = listing(against) if len(against) <= _NAMED else f"any {approach.title()} obstacle"
            said.append(f"{listing(quiet)} against {which}")
    return f"For {state.operative.alias}, these are free: {'; '.join(said)}." if said else ""


def _aspects(scene: Scene[State]) -> str:
    operative = scene.state.operative
    return f"{operative.alias} has {listing(f'{each.text} ({each.approach.title()})' for each in operative.aspects)}."


def _findings(scene: Scene[State]) -> str:
    state = scene.state
    if state.phase != "plan":
        return ""
    short = findings_needed(state) - state.findings
    return f"You have {counted(state.findings, 'finding')}, and {f'need {short} more' if short > 0 else 'can go now'}."


def _clock(scene: Scene[State]) -> str:
    if scene.state.phase != "plan":
        return ""
    minutes = counted(seconds_planned(scene.state, scene.waits) // 60, "minute")
    return f"It stands at {minutes}, and is {'running' if scene.state.clock_running else 'not running'}."


def _surprises(scene: Scene[State]) -> str:
    state = scene.state
    held = f"The GM holds {counted(len(state.gm_hand), 'card')}. "
    if state.phase != "run":
        return held * (not state.result)
    return held * (state.options.gm == "engine") + screens.coming_surprises(state)


def _edges(scene: Scene[State]) -> str:
    return f"You have {counted(scene.state.edges, 'edge')} left." * (scene.state.options.rules == "house")


def _savings(scene: Scene[State]) -> str:
    said = []
    for operative in scene.state.crew:
        counts = ((name, operative.savings(suit), len(operative.aspects_in(suit))) for name, suit in SUIT_OF.items())
        saved = [
            f"{'enough' if has >= price else f'{has} of {price}'} for a new {name.title()} aspect"
            for name, has, price in counts
            if has
        ]
        said += [f"{operative.alias} has {listing(saved)}."] * bool(saved)
    return " ".join(said)


def _acting(scene: Scene[State]) -> str:
    others = [each.alias for each in scene.state.crew if each is not scene.state.operative]
    return f"You are {scene.state.operative.alias}{f' just now, with {listing(others)}' if others else ', alone'}."


STANDING = standings(
    before={
        _suspicion: ("swat",),
        _consequence: ("consequence",),
        _findings: ("findings",),
        _surprises: ("GM's hand",),
        _edges: ("unspent edges", "edges left"),
        _aspects: ("suits of aspects",),
        _acting: ("switching",),
    },
    after={
        _suspicion: ("suspicion", "lowering suspicion", "losing", "shared suspicion", "last task", "failure", "keep"),
        _surprises: ("surprise", "cards for surprises", "avoiding surprises", "whose surprise", "flashback or retry"),
        _edges: ("edges", "flashback", "plan", "flashback limits", "plan or flashback", "spending edges"),
        _quiet_aspects: ("matching aspects", "quiet cards", "counting suspicion"),
        _clock: ("clock",),
        _savings: ("train", "kept cards"),
    },
)


def odds(scene: Scene[State], question: str) -> Screen:
    state = scene.state
    if state.phase == "task":
        return [*paragraph("The cards are drawn, so there is no more luck in this answer."), *screens.hand(state)]
    if state.phase != "run":
        return paragraph(
            "Odds depend on the cards that you draw. Two beat an obstacle about 3 times in 4, and three 9 in 10, "
            "or 2 in 3 with a surprise to come. You will see them before every draw."
        )
    words = TaskWords(scene, question)
    asked = [words.likeliest] if words.names(words.likeliest) else state.open_obstacles
    named = words.operative(asked[0].id)
    if len(state.crew) > 1 and len(asked) == 1 and re.search(r"\bwho\b|\bwhich of\b", question, re.IGNORECASE):
        best = state.crew[best_placed(state, asked[0])].alias
        quietest = f" {best} has the most aspects of its suit, so is quietest." * bool(state.limit)
        said = f"The odds go by the cards drawn, whoever draws.{quietest}"
        return [*paragraph(said), *previews.odds_against(scene, asked[0], None)]
    return [
        block
        for each in asked
        for block in previews.odds_against(scene, each, prompting.sent(scene, each) if named is None else named)
    ]


def explain(turn: Turn[State]) -> str:
    state, task = turn.state, turn.state.task
    if not (task and (turn.first(e.TaskEnded) or turn.first(e.Kept) or turn.first(e.Returned))):
        return ""
    said = [f"You drew {counted(task.drawn, 'card')} against {screens.obstacle_name(turn.words, task.obstacle.id)}."]
    for answer in task.answers:
        what = screens.short_name(turn.words, keys.Surprise(answer.surprise)) if answer.surprise else "the obstacle"
        how = "at a cost, as it was not the same suit" if answer.cost else "cleanly, in the same suit"
        said.append(f"Your {answer.card} answered {what} ({answer.against}) {how}.")
    ended = turn.first(e.TaskEnded)
    if ended and ended.unanswered:
        what = "the GM's surprise, which needs a card of its own" if task.surprise else "the obstacle"
        why = "You conceded" if ended.conceded else f"Nothing left in hand was the colour of {ended.unanswered}"
        said.append(f"{why}, against {what}, so the task failed.")
    if state.limit:
        failing = state.outcome == "fail" and not task.flashback
        free = task.drawn - (task.suspicion - failing)
        cards = f"1 a card for {task.drawn} drawn" + f", less {free} that {'was' if free == 1 else 'were'} free" * (
            free > 0
        )
        price = "a flashback always adds 1" if task.flashback else cards + ", and 1 more for failing" * failing
        said.append(f"It adds {task.suspicion} suspicion: {price}.")
    return " ".join(said)
