"""The state as one side may see it."""

from typing import Any

from engine.game import Side
from engine.keys import TITLE, Words
from engine.lacuna import case, keys
from engine.lacuna.agent import Agent
from engine.lacuna.mystery import next_kind
from engine.lacuna.pools import capture_bonus
from engine.lacuna.solver import follows
from engine.lacuna.state import Roll, Scene, State, static_tier
from engine.lacuna.wording import Wording

PLACE_IDS = "abcdefgh"


def view(state: State, words: Words, side: Side) -> dict[str, Any]:
    seen = {
        "result": state.result,
        "phase": state.phase,
        "mission": state.number,
        "difficulty": state.options.difficulty,
        "acting": state.agent.name,
        "agents": [_agent(agent) for agent in state.agents],
        "roll": _roll(state, state.roll) if state.roll else None,
        "static": state.static,
        "static_tier": static_tier(state.static),
        "safe": state.quiet,
    }
    if mission := state.mission:
        seen |= _mission(state, words) | {"capture_bonus": capture_bonus(state)}
        if side == "gm" or state.phase == "over":
            truth = mission.truth
            lie = Wording(words.__getitem__).piece(case.account(truth, truth.hostile)) if mission.is_a_case else None
            seen["truth"] = {"hostile": truth.hostile, "lair": PLACE_IDS[truth.lair - 1], "lie": lie}
    return seen


def _agent(agent: Agent) -> dict[str, Any]:
    shown = {"name", "age", "heart_rate", "resting", "target", "maximum", "cp", "talents", "techniques", "status"}
    own = {name: value for name, value in agent.fields().items() if name in shown}
    extra = {"band": agent.band, "equipment": agent.equipment(None)}
    return {**own, **{str(name): n for name, n in agent.dice.items()}, **extra}


def _roll(state: State, roll: Roll) -> dict[str, Any]:
    return {
        "agent": state.agents[roll.check.agent].name,
        "attribute": roll.check.attribute,
        "faces": list(roll.faces),
        "bonus": roll.check.bonus,
        "total": roll.total,
        "success": roll.success,
        "risky": roll.check.risky,
        "talent": roll.talent,
        "pending": not roll.settled,
    }


def _mission(state: State, words: Words) -> dict[str, Any]:
    """`cleared` is all that follows from the evidence, and is for programs. A screen shows `crossed_off`."""
    mission = state.solo
    suspects, places = follows(mission)
    return {
        "title": words[TITLE],
        "turns_left": mission.turns_left,
        "scene": _scene(state, mission.scene, words) if mission.scene else None,
        "clues": [
            {"kind": clue.kind, "source": clue.source, "text": words[keys.clue(n)]}
            for n, clue in enumerate(mission.clues, 1)
        ],
        "suspects": [
            {
                "id": suspect.id,
                "name": words[keys.Suspect(suspect.id).name],
                "about": words[keys.Suspect(suspect.id).about],
                "marks": [words[keys.Mark(mark).name] for mark in suspect.marks],
                "met": mission.has_met(suspect.id),
                "cleared": suspect.id not in suspects,
                "crossed_off": suspect.id not in mission.suspects,
            }
            for suspect in mission.board.suspects
        ],
        "places": [
            {
                "id": PLACE_IDS[n - 1],
                "name": words[keys.Place(n).name],
                "cleared": n not in places,
                "crossed_off": n not in mission.places,
            }
            for n in range(1, len(mission.board.places) + 1)
        ],
        "sent": mission.sent,
    }


def _scene(state: State, scene: Scene, words: Words) -> dict[str, Any]:
    key = keys.Scene(scene.number)
    return {
        "number": scene.number,
        "kind": scene.kind,
        "name": words[key.name],
        "zone": words[key.zone] if scene.zone else None,
        "text": words.get(keys.UNMASKED if scene.kind == "showdown" else key.text, ""),
        "technique": scene.technique,
        "ways": [
            {
                "id": way.id,
                "text": words[key.way(way.id)],
                "attribute": way.attribute,
                "talent": way.talent,
                "risky": way.cost == "harm",
                "lead": next_kind(state.solo, way.lead) if way.lead and not state.solo.here else way.lead,
                "perk": way.perk,
                "cost": way.cost,
            }
            for way in state.ways
        ],
    }
