"""Using a technique: what it costs, when it is allowed, and what it does (L10)."""

from engine.game import Decision
from engine.lacuna import checks, inquiry, moves, scenes
from engine.lacuna import commands as c
from engine.lacuna import events as e
from engine.lacuna.agent import COVER, Attribute, Gear, Technique, title
from engine.lacuna.campaign import end_if_over
from engine.lacuna.mystery import look_for, next_kind
from engine.lacuna.pools import SHIELDS
from engine.lacuna.state import Aim, State
from engine.lacuna.tables import Tables
from engine.lacuna.tracks import add_static, move_clock, move_heart
from engine.refusal import Refusal

PASSIVE: tuple[Technique, ...] = ("training", "achievement", "endurance")
# Each gets past a scene of its own kind, or turns up a clue elsewhere.
SLEUTHING: tuple[Technique, ...] = ("writer", "thief", "judge", "spy", *COVER)
BEST_WEAPON = 3


def price(state: State, command: c.Use) -> int:
    if command.technique == "armed":
        return (command.amount or 0) - max(0, _weapon(state))
    return 0 if command.technique in (*COVER, "caller") else 1


def fits_scene(state: State, technique: Technique) -> bool:
    return bool(state.mission and state.mission.scene and state.mission.scene.technique == technique)


def vet(state: State, command: c.Use) -> None:
    agent, technique, name = state.agent, command.technique, title(command.technique)
    if technique not in agent.techniques:
        known = ", ".join(map(title, agent.techniques)) or "none"
        raise Refusal(f"{agent.name} has not learned {name}. Techniques on the sheet: {known}.")
    if technique in PASSIVE:
        raise Refusal(f"{name} is always at work, and is already counted on the /sheet.")
    if command.amount is not None and technique != "armed":
        raise Refusal(f"Only Armed takes a number. Say /use {technique}.")
    if (command.patient is not None or command.attribute) and technique != "doctor":
        raise Refusal(f"Only Doctor is used on someone. Say /use {technique}.")
    if command.pair and technique != "judge":
        raise Refusal(f"Only Judge is used on suspects. Say /use {technique}.")
    if state.pending and technique != checks.shield_on_offer(state):
        raise Refusal(f"{name} cannot change the roll that is waiting. {checks.choices(state)}")
    if technique in ("meditation", "doctor") and not state.quiet:
        how = "/rest finds one" if state.mission else "The GM marks one with /safe on"
        raise Refusal(f"{name} needs a safe, quiet place, and this is not one. {how}.")
    _vet_effect(state, command)
    if (cost := price(state, command)) > agent.cp:
        raise Refusal(f"{name} costs {cost} CP, and {agent.name} has {agent.cp}. Each six rolled earns one.")


def use(decision: Decision[State], command: c.Use, tables: Tables) -> None:
    state, technique, who = decision.state, command.technique, decision.state.acting
    if technique == "caller" and state.mission:
        moves.call_control(decision, state.solo.here, tables)
        return
    paid = price(state, command)
    faces = decision.chance.roll(1) if technique == "meditation" else ()
    sleuthing = state.mission is not None and technique in SLEUTHING and not command.pair
    bypassed = sleuthing and fits_scene(state, technique)
    decision.emit(
        e.TechniqueUsed(
            agent=who,
            technique=technique,
            paid=paid,
            cp=state.agent.cp - paid + faces.count(6),
            faces=faces,
            spent=sleuthing and (technique in COVER or not bypassed),
            bypassed=bypassed,
        )
    )
    add_static(decision, 1, "technique")
    match technique:
        case "meditation":
            move_heart(decision, who, -sum(faces), "meditation")
        case "bulletproof" | "esp":
            checks.settle(decision, tables, shielded=True)
        case "armed":
            decision.emit(e.Equipped(agent=who, gear=Gear(source="armed", bonus=command.amount or 0)))
        case "driver":
            decision.emit(e.Equipped(agent=who, gear=Gear(source="driver", bonus=1, only="athletics")))
        case "doctor":
            patient, attribute = _wound(state, command)
            dice = state.agents[patient].dice[attribute] + 1
            decision.emit(e.DiceSet(agent=patient, attribute=attribute, dice=dice, reason="doctor"))
        case "judge" if command.pair:
            inquiry.judge(decision, command.pair)
        case "safe-house":
            decision.emit(e.QuietSet(quiet=True))
    if sleuthing:
        _sleuth(decision, bypassed, tables)


def _sleuth(decision: Decision[State], bypassed: bool, tables: Tables) -> None:
    if decision.state.phase == "snag":
        decision.emit(e.WayOutOpened())
        return
    look_for(decision, decision.state.solo.here or Aim(), "testimony")
    if not bypassed:
        move_clock(decision, -1, "technique")
    if not end_if_over(decision):
        scenes.carry_on(decision, tables, dealt_with=bypassed)


def _vet_effect(state: State, command: c.Use) -> None:
    technique = command.technique
    if technique in SHIELDS.values() and not state.pending:
        raise Refusal(f"{title(technique)} is offered when a failed Risky check is about to cost a die.")
    if technique == "armed" and not 0 <= (command.amount or 0) <= BEST_WEAPON:
        raise Refusal(f"Armed gives a weapon of +0 to +{BEST_WEAPON}, at 1 CP for each +1. Try /use armed 1.")
    if technique == "armed" and (command.amount or 0) <= _weapon(state):
        raise Refusal(f"You have a +{_weapon(state)} weapon already. Armed can only better it, up to +{BEST_WEAPON}.")
    if technique == "driver" and any(gear.source == "driver" for gear in state.agent.gear):
        raise Refusal("You have the car already, and it lasts the mission.")
    if technique == "doctor":
        _wound(state, command)
    if command.pair:
        inquiry.vet_judging(state, command.pair)
    elif state.mission and technique in (*SLEUTHING, "caller"):
        _vet_in_mission(state, technique)


def _vet_in_mission(state: State, technique: Technique) -> None:
    name, fits = title(technique), fits_scene(state, technique)
    if technique in state.agent.spent and technique in COVER:
        raise Refusal(f"A Cover technique works once a mission, and {name} has been used.")
    if fits:
        return
    if state.phase != "search":
        raise Refusal(f"{name} is no help outside the search. /look shows what is.")
    if technique == "caller":
        moves.vet_control(state, state.solo.here)
    elif technique in state.agent.spent:
        raise Refusal(f"{name} finds one clue a mission outside its own kind of scene. Take a /way.")
    elif technique != "safe-house" and not (state.solo.here or next_kind(state.solo, None)):
        raise Refusal(f"There is nothing left for {name} to find out. It is time to /confront.")


def _weapon(state: State) -> int:
    return next((gear.bonus for gear in state.agent.gear if gear.source == "armed"), -1)


def _wound(state: State, command: c.Use) -> tuple[int, Attribute]:
    who = state.acting if command.patient is None else command.patient
    if who not in state.inside:
        raise Refusal("Doctor can treat only an agent who is still in Blue City.")
    patient = state.agents[who]
    for attribute in patient.wounds:
        if command.attribute in (None, attribute):
            return who, attribute
    lost = f"{title(command.attribute)} die" if command.attribute else "die"
    raise Refusal(
        f"Doctor restores a lost die, and {patient.name} has lost no {lost}. Name another: on NAME ATTRIBUTE."
    )
