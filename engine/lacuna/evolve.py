"""Copying each event's results into the state. No rule lives here."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict

from engine.game import Event
from engine.lacuna import events as e
from engine.lacuna.state import Mission, Roll, State

Changes = dict[str, Any]


def evolve(state: State, event: Event) -> State:
    return state.but(**_CHANGES[type(event)](state, event))


def _agent(state: State, who: int, **changes: Any) -> Changes:
    return {"agents": (*state.agents[:who], state.agents[who].but(**changes), *state.agents[who + 1 :])}


def _mission(state: State, **changes: Any) -> Changes:
    return {"mission": state.solo.but(**changes)}


def _tried(state: State) -> Changes:
    return _mission(state, tried=True) if state.mission else {}


def _roll(state: State) -> Roll:
    if state.roll is None:
        raise ValueError("nothing has been rolled")
    return state.roll


def _mission_began(state: State, event: e.MissionBegan) -> Changes:
    begun = State(options=event.options, agents=event.agents, number=event.number, phase="free", history=event.history)
    return asdict(begun)


def _briefed(state: State, event: e.Briefed) -> Changes:
    suspects = tuple(suspect.id for suspect in event.board.suspects)
    places = tuple(range(1, len(event.board.places) + 1))
    return {"mission": Mission(event.board, event.truth, event.turns_left, suspects, places, scenario=event.scenario)}


def _met(state: State, event: e.Met) -> Changes:
    board = state.solo.board
    suspects = tuple(each.but(marks=event.marks) if each.id == event.suspect else each for each in board.suspects)
    return _mission(state, board=board.but(suspects=suspects))


def _scene_opened(state: State, event: e.SceneOpened) -> Changes:
    scene, mission = event.scene, state.solo
    route = (*mission.route, scene.zone) if scene.zone else mission.route
    changes = _mission(
        state, scene=scene, scenes=scene.number, seen=(*mission.seen, scene.entry), route=route, taken=(), tried=False
    )
    return changes | {"phase": event.phase, "quiet": event.quiet}


def _rolled(state: State, event: e.Rolled) -> Changes:
    roll = Roll(check=event.check, faces=event.faces, total=event.total, success=event.success)
    return _agent(state, event.check.agent, heart_rate=event.heart_rate, cp=event.cp) | {"roll": roll} | _tried(state)


def _talent_rolled(state: State, event: e.TalentRolled) -> Changes:
    roll = _roll(state)
    added = {"faces": (*roll.faces, event.face), "total": event.total, "success": event.success, "talent": event.talent}
    return _agent(state, event.agent, heart_rate=event.heart_rate, cp=event.cp) | {"roll": roll.but(**added)}


def _check_settled(state: State, event: e.CheckSettled) -> Changes:
    changes = _mission(state, breathers=state.solo.breathers + 1) if event.check.purpose == "breather" else {}
    return changes | {"roll": _roll(state).but(settled=True)}


def _dice_set(state: State, event: e.DiceSet) -> Changes:
    return _agent(state, event.agent, dice=state.agents[event.agent].dice | {event.attribute: event.dice})


def _technique_used(state: State, event: e.TechniqueUsed) -> Changes:
    spent = state.agents[event.agent].spent + (event.technique,) * event.spent
    return _agent(state, event.agent, cp=event.cp, spent=spent) | _tried(state)


def _equipped(state: State, event: e.Equipped) -> Changes:
    new = event.gear
    kept = (old for old in state.agents[event.agent].gear if (old.source, old.number) != (new.source, new.number))
    return _agent(state, event.agent, gear=(*kept, new))


def _clue_found(state: State, event: e.ClueFound) -> Changes:
    return _mission(state, clues=(*state.solo.clues, event.clue), suspects=event.suspects, places=event.places)


def _ejection_tried(state: State, event: e.EjectionTried) -> Changes:
    return _agent(state, event.agent, status=event.status, failed_ejections=event.failed_ejections)


def _mission_ended(state: State, event: e.MissionEnded) -> Changes:
    changes = _mission(state, scene=None) if state.mission else {}
    return changes | {"phase": "over", "result": event.result, "agents": event.agents}


_CHANGES: dict[type[Event], Callable[[State, Any], Changes]] = {
    e.MissionBegan: _mission_began,
    e.Briefed: _briefed,
    e.SceneOpened: _scene_opened,
    e.WayOutOpened: lambda state, event: _mission(state, scene=None) | {"phase": "leaving", "quiet": False},
    e.SteppedUp: lambda state, event: {"acting": event.agent},
    e.Rolled: _rolled,
    e.TalentRolled: _talent_rolled,
    e.CheckSettled: _check_settled,
    e.DiceSet: _dice_set,
    e.HeartSet: lambda state, event: _agent(state, event.agent, heart_rate=event.heart_rate),
    e.StaticSet: lambda state, event: {"static": event.static},
    e.TurnsSet: lambda state, event: _mission(state, turns_left=event.turns_left),
    e.QuietSet: lambda state, event: {"quiet": event.quiet},
    e.TechniqueUsed: _technique_used,
    e.Equipped: _equipped,
    e.OfferTaken: lambda state, event: _mission(state, taken=(*state.solo.taken, event.offer)),
    e.ControlAnswered: lambda state, event: _mission(state, answers=event.answers),
    e.ControlEvaded: lambda state, event: {},
    e.TippedOff: lambda state, event: {},
    e.Issued: lambda state, event: _mission(state, issued=(*state.solo.issued, event.item)),
    e.ClueFound: _clue_found,
    e.Confronted: lambda state, event: _mission(state, suspects=event.suspects, places=event.places),
    e.Met: _met,
    e.Deduced: lambda state, event: _mission(state, suspects=event.suspects, places=event.places),
    e.Struck: lambda state, event: _mission(state, struck=event.tier),
    e.Mauled: lambda state, event: _mission(state, maulings=event.maulings),
    e.HostileSent: lambda state, event: _mission(state, sent=True),
    e.EjectionTried: _ejection_tried,
    e.MissionEnded: _mission_ended,
    e.Learned: lambda state, event: _agent(state, event.agent, **asdict(event.becomes)),
    e.WordsPicked: lambda state, event: {"used": (*state.used, *event.used)},
}
