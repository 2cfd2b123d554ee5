"""The moves of a human GM."""

from engine.game import Decision
from engine.lacuna import commands as c
from engine.lacuna import events as e
from engine.lacuna.agent import Gear
from engine.lacuna.campaign import end
from engine.lacuna.state import State
from engine.lacuna.tables import Tables
from engine.lacuna.tracks import add_static, move_heart
from engine.refusal import Refusal

MAX_STATIC_STEP = 100
MAX_GEAR = 10
MAX_HEART = 300


def mark_safe(decision: Decision[State], command: c.MarkSafe, tables: Tables) -> None:
    decision.emit(e.QuietSet(quiet=command.safe))


def move_static(decision: Decision[State], command: c.AddStatic, tables: Tables) -> None:
    if not 1 <= abs(command.amount) <= MAX_STATIC_STEP:
        raise Refusal(f"Static moves by 1 to {MAX_STATIC_STEP} at a time, as in /static +2.")
    add_static(decision, command.amount, "gm")


def set_static(decision: Decision[State], command: c.SetStatic, tables: Tables) -> None:
    if not 0 <= command.static <= MAX_STATIC_STEP:
        raise Refusal(f"Static can be set from 0 to {MAX_STATIC_STEP}, as in /set static 12.")
    add_static(decision, command.static - decision.state.static, "gm")


def set_heart(decision: Decision[State], command: c.SetHeart, tables: Tables) -> None:
    state = decision.state
    who = state.doer(command.agent)
    if who not in state.inside:
        raise Refusal("The GM can set the heart only of an agent who is in Blue City. /sheet shows who is.")
    agent = state.agents[who]
    if not agent.resting <= command.heart_rate <= MAX_HEART:
        raise Refusal(f"{agent.name}'s heart can be set from {agent.resting}, which is resting, to {MAX_HEART}.")
    move_heart(decision, who, command.heart_rate - agent.heart_rate, "gm")


def give_gear(decision: Decision[State], command: c.GiveGear, tables: Tables) -> None:
    if not 0 <= command.bonus <= MAX_GEAR:
        raise Refusal(f"Equipment adds +0 to +{MAX_GEAR} to Force, as in /gear crowbar +1.")
    state = decision.state
    number = command.number or 1 + max((gear.number for gear in state.agent.gear), default=0)
    decision.emit(e.Equipped(agent=state.acting, gear=Gear(source="gm", bonus=command.bonus, number=number)))


def call_end(decision: Decision[State], command: c.End, tables: Tables) -> None:
    # When every agent has ejected the mission stands as abandoned, until the GM says how it really went.
    if decision.state.result in ("won", "lost"):
        raise Refusal("This mission has its result already. Take the /next one, or /undo.")
    end(decision, command.result, "gm")
