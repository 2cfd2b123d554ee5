"""From a saved turn to what the storyteller is handed."""

import re
from typing import Any, Literal

from engine.heist import events as e
from engine.heist import keys
from engine.heist.state import State, approach_of
from engine.keys import Key
from narrator.base.matching import is_filler, stems
from narrator.base.person import MAX_RETOLD, retold, second_person
from narrator.base.text import as_sentence, listing
from narrator.games.heist import screens
from narrator.games.heist.tables import tables_of
from narrator.kit.planned import FORESEEN, as_done, is_restated
from narrator.kit.turn import Beat, Turn
from narrator.store.texts import TOLD

_OUTCOMES: dict[str, Literal["success", "cost", "failure"]] = {"clean": "success", "cost": "cost", "fail": "failure"}

_LASTING = (keys.BRIEFING, keys.SETTING, "twist.", "way_out.", "adversary.", "tie.")
_UNSETTLED = (r"\b(?:arrest|handcuff|swat\b)", r"\byou(?:'re| are)? (?:die|dead|killed|shot)\b")
_ALARM = (
    r"\b(?:alarms?|sirens?|klaxons?) (?:\w+ )?(?:blar|ring|rang|sound|wail|shriek|scream|go(?:es)? off|went off)",
    r"\bpolice (?:\w+ )?(?:arrive|burst|storm|surround)",
)
_GETAWAY = (r"\b(?:make|made|making) (?:good )?your getaway\b|\b(?:leave|flee) the (?:premises|building)\b",)


def beat(turn: Turn[State]) -> Beat | None:
    picked = turn.first(e.WordsPicked)
    if picked is None or not (picked.facts or picked.coda):
        return None
    state, words = turn.state, turn.words
    # What follows a task is another matter, and has a paragraph of its own.
    own = max((n for n, key in enumerate(picked.facts, 1) if _is_of_the_task(key)), default=0)
    own = own if picked.beat == "task" else len(picked.facts)
    parts = picked.facts[:own], (*picked.facts[own:], *picked.coda)
    facts, coda = (tuple(_fact(turn, key) for key in told if words[key]) for told in parts)
    if not (facts or coda):
        return None
    if not facts:
        facts, coda = coda, ()
    if turn.first(e.JobEnded):
        # It comes before the client's word, so that the story ends on people and not on a bill.
        last = [
            as_sentence(words[key]) for key in picked.coda if key.endswith((keys.PAYOFF, keys.REGRET)) and words[key]
        ]
        at = coda.index(last[0]) if last and last[0] in coda else len(coda)
        coda = (*coda[:at], *_reckoning(turn), *coda[at:])
    found, ended = turn.first(e.Found), turn.first(e.TaskEnded)
    task = state.task if picked.beat in ("task", "surprise") else None
    aspects = [state.operative.aspects[aspect - 1] for aspect in task.aspects] if task else []
    details: dict[str, Any] = {"crew": len(state.crew)}
    if picked.beat == "finding":
        own = picked.entries.get(keys.Obstacle(found.obstacle).stem) == "" if found else True
        details["by_name"] = len(state.crew) > 1 and state.findings <= len(state.crew)
        legwork = found and not (found.by_gm or _intent(turn))
        details["topic"] = found and legwork and (found.topic if own else words[keys.TOPIC])
    if task:
        used = [aspect.approach for aspect in aspects]
        earlier = turn.before.task if turn.before.phase == "task" else None
        details |= {
            # Only the first passage of a task shows it starting.
            "opens": not (earlier and (earlier.surprise or any(answer.surprise for answer in earlier.answers))),
            "flashback": task.flashback,
            "approach": approach_of(task.obstacle.card) if approach_of(task.obstacle.card) in used else used[0],
            "again": task.obstacle.failures > 0,
            "nearly": bool(task.main_answer and turn.first(e.SurprisePlayed))
            and state.surprises % 3 == 1
            and len(facts) == 1,
        }
    against = screens.obstacle_name(words, task.obstacle.id) if task else ""
    outcome = _OUTCOMES[ended.outcome] if ended else None
    prices = [as_sentence(words[key]) for key in picked.facts if _price(key)]
    return Beat(
        kind="task" if task else "finding" if picked.beat == "finding" else "facts",
        facts=facts,
        coda=coda,
        colour=tuple(as_sentence(words[key]) for key in (*picked.facts, *picked.coda) if _is_colour(key)),
        lead=(*_flashback(turn, details), *_lead(turn, opens=details.get("opens", False))),
        actor=state.crew[found.operative].alias if found else state.operative.alias,
        intent=_intent(turn),
        means=tuple(aspect.text for aspect in aspects),
        against=against,
        outcome=outcome,
        upshot=_upshot(outcome, against, prices) if outcome else "",
        context=_context(turn),
        remember=_remember(turn),
        unsettled=unsettled(turn),
        players=bool(ended and ended.outcome == "clean"),
        details=details,
        lines=tables_of(state).lines,
    )


def _fact(turn: Turn[State], key: Key) -> str:
    """The tables can only quote a plan of the player's own, so here it is told as done."""
    task, words = turn.state.task, turn.words
    if not (task and key == keys.Task(task.number).prepared):
        return as_sentence(words[key])
    obstacle = keys.Obstacle(task.obstacle.id)
    plan, deed = words.get(obstacle.plan, ""), words.get(keys.Task(task.number).intent, "")
    if not (plan and plan in words[key]):
        return as_sentence(words[key])
    return FORESEEN if is_restated(plan, deed, words[obstacle.name]) else as_sentence(f"As planned, {as_done(plan)}")


def unsettled(turn: Turn[State]) -> tuple[str, ...]:
    patterns = _UNSETTLED + (() if turn.state.alarmed else _ALARM) + (() if turn.state.result else _GETAWAY)
    if turn.first(e.WordsPicked) or turn.state.result:
        return patterns
    # Talk is free, so it yields neither the prize nor a way to it.
    prize = "|".join(re.escape(word) for word in turn.words[keys.TARGET].split() if not is_filler(word.lower()))
    thing = rf"(?:\S+ ){{0,3}}(?:keys?|keycard|pass|{prize or 'prize'})\b"
    return (
        *patterns,
        rf"\b(?:(?:hands?|gives?|passes|slips) (?:you|over)|you (?:take|pocket|now have)) {thing}",
        r"\b(?:combination|password|passcode|code) is\b",
        r"\b(?:waves?|lets?|ushers?|nods?) you (?:past|through|by|in|on)\b"
        r"|\b(?:lands?|drops?) in(?:to)? your (?:palm|hand)",
        r"\b(?:way|path|vault|safe)\b[^.,;]{0,30} (?:stands|is|lies|swings) (?:now )?(?:open|clear)\b",
    )


def _intent(turn: Turn[State]) -> str:
    """How they did their legwork or met a surprise, or else what they said of the task."""
    picked, task = turn.first(e.WordsPicked), turn.state.task
    if found := turn.first(e.Found):
        return turn.words.get(keys.Obstacle(found.obstacle).method, "")
    if not (task and picked and picked.beat in ("task", "surprise")):
        return ""
    return _answer(turn) or turn.words.get(keys.Task(task.number).intent, "")


def _answer(turn: Turn[State]) -> str:
    answered = turn.first(e.Answered)
    return turn.words.get(keys.Surprise(answered.surprise).method, "") if answered and answered.surprise else ""


def _flashback(turn: Turn[State], details: dict[str, Any]) -> list[str]:
    task = turn.state.task
    return [turn.words[keys.Task(task.number).flashback]] if task and details.get("flashback") else []


def _lead(turn: Turn[State], *, opens: bool) -> tuple[str, ...]:
    if not (words := _intent(turn) if opens or turn.first(e.Found) else _answer(turn)):
        return ()
    ended = turn.first(e.TaskEnded)
    works = bool(turn.first(e.Found) or _answer(turn) or (ended and ended.outcome != "fail"))
    # What was prepared did happen, whatever comes of it.
    flashback = bool(turn.state.task and turn.state.task.flashback and not turn.first(e.Found))
    if any(re.match(rf"{re.escape(each.alias)},? \w+ \w+ ", words) for each in turn.state.crew) and works:
        return (as_sentence(second_person(words)),) if len(words) <= MAX_RETOLD else ()
    return tuple(filter(None, [retold(words, works=works or flashback)]))


def _price(key: Key) -> int | None:
    """The number of the cost whose paying this tells."""
    return cost.number if (cost := keys.Cost.of(key)) and key == cost.text else None


def _is_of_the_task(key: Key) -> bool:
    return bool(keys.Task.of(key) or keys.Surprise.of(key) or keys.Obstacle.of(key) or _price(key)) or key.startswith(
        "remark."
    )


def _is_colour(key: Key) -> bool:
    """A companion's remark, or the echo of something already told."""
    return key.startswith("remark.") or key.endswith(".echo")


def _is_finding(key: Key) -> bool:
    return bool((obstacle := keys.Obstacle.of(key)) and key == obstacle.finding)


def _upshot(outcome: str, against: str, prices: list[str]) -> str:
    if outcome == "failure":
        return f"You fail to get past {against}."
    # A price that an earlier passage told is left out, or the model would make up another.
    return f"You get past {against}, but at a price. {' '.join(prices)}" if prices else f"You get past {against}."


def _remember(turn: Turn[State]) -> tuple[str, ...]:
    state, words, picked = turn.state, turn.words, turn.first(e.WordsPicked)
    assert picked is not None
    told = (*picked.facts, *picked.coda)
    lasting = [as_sentence(words[key]) for key in told if words[key] and (_is_finding(key) or key.startswith(_LASTING))]
    for key in picked.facts:
        if (cost := _price(key)) and state.task:
            lasting.append(_cost_fact(turn, cost))
        elif (consequence := keys.Consequence.of(key)) and key == consequence.text:
            lasting.append(words[key])
    if turn.first(e.GoalSet) or picked.beat == "own_goal":
        lasting.append(f"The job, for {words[keys.CLIENT]}: {as_sentence(words[keys.GOAL])}")
    if state.task and state.outcome != "fail" and turn.first(e.TaskEnded):
        lasting.append(f"You got past {screens.obstacle_name(words, state.task.obstacle.id)}.")
    if ended := turn.first(e.JobEnded):
        lasting.append(f"The job at {words[keys.PLACE]} for {words[keys.CLIENT]} was {ended.result}.")
    return tuple(lasting)


def _cost_fact(turn: Turn[State], cost: int) -> str:
    task, words = turn.state.task, turn.words
    assert task is not None
    surprise = next((answer.surprise for answer in task.answers if answer.cost == cost), None)
    source = screens.short_name(words, keys.Surprise(surprise) if surprise else keys.Obstacle(task.obstacle.id))
    return f"Dealing with {source} came at a cost: {screens.price(words, cost)}."


def _reckoning(turn: Turn[State]) -> list[str]:
    words, told = turn.words, _costs_told(turn)
    # The latest are the ones that have not yet come back in the story.
    prices = dict.fromkeys(screens.price(words, cost) for cost in told[-3:])
    others = ", among other things" if len(told) > 3 else ""
    return [f"The job has had its price{others}: {listing(prices)}."] if prices else []


def _costs_told(turn: Turn[State]) -> list[int]:
    """A task may be left half done, and a model or the player may tell one without its cost."""
    picked = turn.first(e.WordsPicked)
    now = {_price(key) for key in picked.facts} if picked else set()
    story = turn.words[TOLD] if turn.state.costs else ""

    def told(cost: keys.Cost) -> bool:
        if any(turn.words[key].rstrip(".") in story for key in (cost.text, cost.echo) if turn.words.get(key)):
            return True
        # In other words, one paragraph has to hold most of the price.
        price = stems(turn.words[cost.price])
        return any(3 * len(price & stems(paragraph)) >= 2 * len(price) > 0 for paragraph in story.split("\n"))

    return [cost for cost in range(1, turn.state.costs + 1) if cost in now or told(keys.Cost(cost))]


def _context(turn: Turn[State]) -> tuple[str, ...]:
    state, place = turn.state, turn.words[keys.PLACE]
    if state.phase == "plan":
        return (f"You are planning a theft from {place}.",)
    if turn.before.phase == "over":
        return ("The job is over.",)
    return (f"A theft of {turn.words[keys.TARGET]} from {place}.", *["The alarm has been raised."] * state.alarmed)
