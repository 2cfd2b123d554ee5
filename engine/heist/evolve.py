"""Copying each event's results into the state. No rule lives here."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict

from engine.cards import FACE_DOWN, FULL_DECK, Card, without
from engine.game import Event
from engine.heist import events as e
from engine.heist.state import Answer, Obstacle, Operative, State, Story, Surprise, Task

Changes = dict[str, Any]


def evolve(state: State, event: Event) -> State:
    return state.but(**_CHANGES[type(event)](state, event))


def _task(state: State) -> Task:
    if state.task is None:
        raise ValueError("no task has begun")
    return state.task


def _crew(state: State, who: int, **changes: Any) -> tuple[Operative, ...]:
    return (*state.crew[:who], state.crew[who].but(**changes), *state.crew[who + 1 :])


def _table_without(state: State, obstacle_id: int) -> tuple[Obstacle, ...]:
    return tuple(obstacle for obstacle in state.table if obstacle.id != obstacle_id)


def _shuffled_in(state: State, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return (FACE_DOWN,) * len(cards) if state.options.physical else cards


def _job_began(state: State, event: e.JobBegan) -> Changes:
    crew = zip(state.crew, event.banks, strict=True)
    return asdict(
        State(
            options=state.options.but(difficulty=event.difficulty),
            crew=tuple(operative.but(score=(), bank=bank) for operative, bank in crew),
            deck=_shuffled_in(state, FULL_DECK),
            job=event.number,
            phase="plan",
            story=Story(kind=state.story.kind, history=event.history),
        )
    )


def _goal_set(state: State, event: e.GoalSet) -> Changes:
    return {"deck": without(state.deck, event.card), "table": (Obstacle(id=event.obstacle, card=event.card),)}


def _found(state: State, event: e.Found) -> Changes:
    obstacle = Obstacle(id=event.obstacle, card=event.card, topic=event.topic)
    return {"deck": without(state.deck, event.card), "table": (*state.table, obstacle), "findings": state.findings + 1}


def _gm_drew(state: State, event: e.GmDrew) -> Changes:
    return {
        "deck": without(state.deck, event.card),
        "gm_hand": (*state.gm_hand, event.card),
        "clock_cards": state.clock_cards + (event.reason == "clock"),
    }


def _task_began(state: State, event: e.TaskBegan) -> Changes:
    [obstacle] = [obstacle for obstacle in state.table if obstacle.id == event.obstacle]
    task = Task(
        number=event.number,
        obstacle=obstacle,
        aspects=event.aspects,
        surprises_due=event.surprises_due,
        passed=event.flashback,
        operative=event.operative,
        help=event.help,
        flashback=event.flashback,
    )
    changes = {"phase": "task", "acting": event.operative, "task": task, "luckless": False}
    if event.flashback:
        return changes | {"flashbacks": state.flashbacks + 1}
    return changes | {"table": _with_plan(state, obstacle.id, planned=False)} if obstacle.planned else changes


def _with_plan(state: State, obstacle: int, *, planned: bool) -> tuple[Obstacle, ...]:
    return tuple(each.but(planned=planned) if each.id == obstacle else each for each in state.table)


def _planned(state: State, event: e.Planned) -> Changes:
    return {"table": _with_plan(state, event.obstacle, planned=True), "plans": state.plans + 1, "luckless": False}


def _surprise_announced(state: State, event: e.SurpriseAnnounced) -> Changes:
    return {
        "gm_hand": without(state.gm_hand, event.card),
        "discard": (*state.discard, event.card),
        "announced": (*state.announced, Surprise(event.number, event.card)),
        "surprises": event.number,
    }


def _surprise_met(state: State, event: e.SurpriseMet) -> Changes:
    return {"announced": state.announced[1:], "task": _task(state).but(surprise=Surprise(event.number, event.card))}


def _hand_drew(state: State, event: e.HandDrew) -> Changes:
    task = _task(state)
    return {
        "deck": without(state.deck, *event.cards),
        "hand": state.hand + event.cards,
        "task": task.but(drawn=task.drawn + len(event.cards)),
    }


def _answered(state: State, event: e.Answered) -> Changes:
    task = _task(state)
    answer = Answer(
        card=event.card, against=event.against, outcome=event.outcome, surprise=event.surprise, cost=event.cost
    )
    return {
        "hand": without(state.hand, event.card),
        "discard": (*state.discard, event.card),
        "task": task.but(surprise=None, answers=(*task.answers, answer)),
        "costs": event.cost or state.costs,
    }


def _surprise_played(state: State, event: e.SurprisePlayed) -> Changes:
    return {
        "gm_hand": without(state.gm_hand, event.card),
        "discard": (*state.discard, event.card),
        "task": _task(state).but(surprise=Surprise(number=event.number, card=event.card)),
        "surprises": event.number,
    }


def _task_ended(state: State, event: e.TaskEnded) -> Changes:
    task, table = _task(state), state.table
    if event.outcome == "fail":
        standing = task.obstacle.but(failures=task.obstacle.failures + 1, planned=False)
        table = tuple(standing if obstacle.id == standing.id else obstacle for obstacle in table)
    return {
        "phase": "run" if event.outcome == "fail" else "settle",
        "outcome": event.outcome,
        "luckless": event.luckless,
        "hand": without(state.hand, *event.discarded),
        "discard": state.discard + event.discarded,
        "table": table,
        "task": task.but(suspicion=event.suspicion),
    }


def _kept(state: State, event: e.Kept) -> Changes:
    crew = _crew(state, event.operative, score=(*state.crew[event.operative].score, event.card))
    return {"phase": "run", "table": _table_without(state, event.obstacle), "crew": crew}


def _returned(state: State, event: e.Returned) -> Changes:
    deck = state.deck + _shuffled_in(state, (event.card,))
    return {"phase": "run", "table": _table_without(state, event.obstacle), "deck": deck}


def _spent(state: State, event: e.Spent) -> Changes:
    score = without(state.crew[event.operative].score, *event.cards)
    return {"crew": _crew(state, event.operative, score=score, bank=event.bank), "discard": state.discard + event.cards}


def _trained(state: State, event: e.Trained) -> Changes:
    return {"crew": _crew(state, event.operative, aspects=(*state.crew[event.operative].aspects, event.aspect))}


def _words_picked(state: State, event: e.WordsPicked) -> Changes:
    entries, used = state.story.entries | event.entries, state.story.used + event.used
    scenario = event.scenario or (state.story.scenario if event.kind == state.story.kind else None)
    return {"story": Story(event.kind, entries, used, event.echoes, event.plot, state.story.history, scenario)}


_CHANGES: dict[type[Event], Callable[[State, Any], Changes]] = {
    e.CrewFormed: lambda state, event: {"crew": event.crew, "options": event.options},
    e.JobBegan: _job_began,
    e.GoalSet: _goal_set,
    e.GoalTurned: lambda state, event: {"table": (state.table[0].but(card=event.card), *state.table[1:])},
    e.Found: _found,
    e.ClockSet: lambda state, event: {"seconds": event.seconds, "clock_running": event.running},
    e.GmDrew: _gm_drew,
    e.Reshuffled: lambda state, event: {"deck": state.deck + _shuffled_in(state, state.discard), "discard": ()},
    e.RunBegan: lambda state, event: {"phase": "run", "limit": event.limit, "clock_running": False},
    e.SteppedUp: lambda state, event: {"acting": event.operative},
    e.TaskBegan: _task_began,
    e.Planned: _planned,
    e.SurpriseAnnounced: _surprise_announced,
    e.SurpriseMet: _surprise_met,
    e.HandDrew: _hand_drew,
    e.Answered: _answered,
    e.SurprisePlayed: _surprise_played,
    e.GmPassed: lambda state, event: {"task": _task(state).but(passed=True)},
    e.TaskEnded: _task_ended,
    e.Kept: _kept,
    e.Returned: _returned,
    e.SuspicionSet: lambda state, event: {"suspicion": event.after},
    e.ConsequenceCame: lambda state, event: {"consequences": event.number},
    e.JobEnded: lambda state, event: {"phase": "over", "result": event.result, "clock_running": False},
    e.Spent: _spent,
    e.Trained: _trained,
    e.WordsPicked: _words_picked,
}
