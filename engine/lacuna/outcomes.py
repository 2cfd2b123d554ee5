"""What a settled check brings about, and where the mission goes from there (L13, L15)."""

from engine.game import Decision
from engine.lacuna import events as e
from engine.lacuna import house, scenes
from engine.lacuna.agent import Gear
from engine.lacuna.campaign import end_if_over
from engine.lacuna.mystery import reveal
from engine.lacuna.state import Check, Item, State, Way
from engine.lacuna.tables import Tables
from engine.lacuna.tracks import add_static, move_clock, move_heart


def apply(decision: Decision[State], check: Check, success: bool) -> None:
    searching = decision.state.phase == "search"
    match check.purpose:
        case "way" if searching and check.way:
            (_reward if success else _charge)(decision, check.agent, check.way)
        case "idea" if searching:
            # L11: leaving the ways in the brief is an order defied.
            add_static(decision, 1, "defiance")
            if success:
                reveal(decision, None)
            else:
                move_clock(decision, -1, "delay")
        case "control":
            decision.emit(e.OfferTaken(offer="control"))
            if success:
                answer(decision)
        case "requisition":
            decision.emit(e.OfferTaken(offer="requisition"))
            if success and check.item:
                _issue(decision, check.agent, check.item)
        case "capture" if success:
            decision.emit(e.HostileSent())
            move_clock(decision, max(0, house.TURNS_TO_LEAVE - decision.state.solo.turns_left), "sent")
        case "eject" | "last_chance":
            _eject(decision, check, success)


def move_on(decision: Decision[State], check: Check, tables: Tables) -> None:
    if end_if_over(decision) or not (mission := decision.state.mission):
        return
    phase = decision.state.phase
    if check.purpose == "eject" and decision.state.agents[check.agent].status == "in":
        scenes.open_exit(decision, tables)
    elif phase == "snag" or (phase == "showdown" and mission.sent):
        decision.emit(e.WayOutOpened())
    elif phase == "search" and check.purpose in ("way", "idea", "last_chance"):
        scenes.open_next(decision, tables)


def answer(decision: Decision[State]) -> None:
    """Control gives up a clue first, and its secret when pressed again."""
    answers = decision.state.solo.answers + 1
    decision.emit(e.ControlAnswered(answers=answers))
    reveal(decision, "secret" if answers == house.CONTROL_ANSWERS else None)


def _reward(decision: Decision[State], who: int, way: Way) -> None:
    reveal(decision, way.lead)
    if way.cost == "harm":
        reveal(decision, None)
    match way.perk:
        case "calm":
            move_heart(decision, who, -house.CALM, "calm")
        case "gear":
            decision.emit(e.Equipped(agent=who, gear=Gear(source="found", bonus=house.FOUND_GEAR)))
        case "shortcut":
            move_clock(decision, 1, "shortcut")


def _charge(decision: Decision[State], who: int, way: Way) -> None:
    """`harm` has no case here: it made the check Risky, and the trauma is its price."""
    match way.cost:
        case "fright":
            move_heart(decision, who, house.FRIGHT, "fright")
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
        move_heart(decision, who, -house.SEDATIVE, "sedative")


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
