"""What a settled check brings about, and where the mission goes from there (L13, L15, L16)."""

from engine.game import Decision
from engine.lacuna import events as e
from engine.lacuna import house, scenes
from engine.lacuna.agent import Gear
from engine.lacuna.campaign import end_if_over
from engine.lacuna.mystery import look_for, reveal, to_learn
from engine.lacuna.state import Aim, Check, Item, Mission, Source, State, Way
from engine.lacuna.tables import Tables
from engine.lacuna.tracks import add_static, move_clock, move_hearts


def apply(decision: Decision[State], check: Check, success: bool) -> None:
    phase = decision.state.phase
    match check.purpose:
        case "way" if phase == "search" and check.way:
            (_reward if success else _charge)(decision, check.agent, check.way)
        case "way" | "idea" if phase == "strike" and success:
            reveal(decision, "who")
        case "idea" if phase == "search" and not success:
            move_clock(decision, -1, "delay")
        case "idea" if phase == "search":
            look_for(decision, check.aim or Aim(), idea_source(decision.state.solo, check))
        case "question" if success and check.aim:
            look_for(decision, check.aim, "testimony", check.topic)
        case "question":
            add_static(decision, house.COST_STATIC, "cost")
        case "control":
            decision.emit(e.OfferTaken(offer="control"))
            if success:
                answer(decision, check.aim)
        case "requisition":
            decision.emit(e.OfferTaken(offer="requisition"))
            if success and check.item:
                _issue(decision, check.agent, check.item)
        case "breather" if success:
            move_hearts(decision, -house.BREATHER, "calm")
        case "capture" if success:
            decision.emit(e.HostileSent())
            move_clock(decision, max(0, house.TURNS_TO_LEAVE - decision.state.solo.turns_left), "sent")
        case "eject" | "last_chance":
            _eject(decision, check, success)


def idea_source(mission: Mission, check: Check) -> Source:
    """Only somebody who is here can be got to talk."""
    if check.attribute == "access":
        return "record"
    return "testimony" if check.aim and check.aim == mission.here else "trace"


def move_on(decision: Decision[State], check: Check, tables: Tables) -> None:
    if end_if_over(decision) or not (mission := decision.state.mission):
        return
    phase = decision.state.phase
    if check.purpose == "eject" and decision.state.agents[check.agent].status == "in":
        scenes.open_exit(decision, tables)
    elif phase == "snag" or (phase == "showdown" and mission.sent):
        decision.emit(e.WayOutOpened())
    elif phase in ("search", "strike"):
        scenes.carry_on(decision, tables, dealt_with=check.purpose in ("way", "idea", "last_chance"))


def answer(decision: Decision[State], aim: Aim | None) -> None:
    """A question with an aim gets the record. Any other gets a clue, and then the secret when Control is pressed."""
    mission = decision.state.solo
    if aim and to_learn(mission, aim, "record"):
        decision.emit(e.ControlAnswered(answers=mission.answers))
        look_for(decision, aim, "record")
    else:
        decision.emit(e.ControlAnswered(answers=mission.answers + 1))
        reveal(decision, "secret" if mission.answers else None, "record")


def _reward(decision: Decision[State], who: int, way: Way) -> None:
    if here := decision.state.solo.here:
        look_for(decision, here, "trace" if way.lead == "haunts" else "testimony")
    else:
        reveal(decision, way.lead)
    if way.cost == "harm":
        reveal(decision, None)
    match way.perk:
        case "calm":
            move_hearts(decision, -house.CALM, "calm")
        case "gear":
            decision.emit(e.Equipped(agent=who, gear=Gear(source="found", bonus=house.FOUND_GEAR)))
        case "shortcut":
            move_clock(decision, 1, "shortcut")


def _charge(decision: Decision[State], who: int, way: Way) -> None:
    """`harm` has no case here: it made the check Risky, and the trauma is its price."""
    match way.cost:
        case "fright":
            move_hearts(decision, house.FRIGHT, "fright")
        case "delay":
            move_clock(decision, -1, "delay")
        case "static":
            add_static(decision, house.COST_STATIC, "cost")


def _issue(decision: Decision[State], who: int, item: Item) -> None:
    decision.emit(e.Issued(item=item))
    # Only a refusal takes the turn. This is what makes Access worth its points.
    move_clock(decision, 1, "shortcut")
    if item == "gear":
        decision.emit(e.Equipped(agent=who, gear=Gear(source="issued", bonus=house.ISSUED_GEAR)))
    elif item == "sedative":
        move_hearts(decision, -house.SEDATIVE, "sedative")


def _eject(decision: Decision[State], check: Check, success: bool) -> None:
    failed = decision.state.agents[check.agent].failed_ejections + (not success)
    decision.emit(
        e.EjectionTried(
            agent=check.agent,
            status="out" if success else "lost" if check.purpose == "last_chance" else "in",
            failed_ejections=failed,
        )
    )
    inside = decision.state.inside
    if inside and check.agent not in inside:
        decision.emit(e.SteppedUp(agent=inside[0]))
