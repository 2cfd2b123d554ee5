"""Choosing words for what the rules have already settled. Nothing here can change a die or a number."""

from engine.game import Command, Decision, Event
from engine.lacuna import case_story
from engine.lacuna import commands as c
from engine.lacuna import events as e
from engine.lacuna.evolve import evolve
from engine.lacuna.picker import Picker
from engine.lacuna.state import Check, Scene, State, static_tier
from engine.lacuna.tables import SceneEntry, Tables, find

_SHOWDOWN_WAYS = {1: "Overpower it", 2: "Turn what you know against it"}


def pick_words(decision: Decision[State], before: State, command: Command, tables: Tables) -> None:
    picker = Picker(decision, tables)
    if not before.pending and not isinstance(command, c.GiveGear | c.Begin | c.NextMission):
        # It stands until the next move, since a roll may wait a turn for its talent die.
        decision.write("intent", command.words, "player")
    state = before
    for event in decision.events:
        _tell_move(picker, event, state, command)
        _tell_mission(picker, event, state, command)
        state = evolve(state, event)
    if state.phase != "over" and (tier := static_tier(state.static)) > static_tier(before.static):
        # Only a solo mission loses time to it, and these lines say so.
        lost_time = any(isinstance(event, e.TurnsSet) and event.reason == "static" for event in decision.events)
        picker.name_beat("static")
        picker.move_on()
        picker.line(("static_strange", "static_unravelling")[tier - 1] if lost_time else f"static_{tier}")
        # The shift comes before the scene that it leads to.
        picker.coda[:] = picker.coda[-1:] + picker.coda[:-1]
    picker.finish()


def gear_key(agent: int, source: str, number: int) -> str:
    return f"gear.{agent}.{source}.{number}"


def _tell_move(picker: Picker, event: Event, state: State, command: Command) -> None:
    match event:
        case e.Rolled(check=Check(purpose="last_chance")):
            picker.line("last_chance")
        case e.CheckSettled():
            picker.name_beat("success" if event.success else "failure")
            _check(picker, event.check, event.success, state)
            if isinstance(command, c.Use) and event.check.risky:
                picker.line(f"use_{command.technique}")
        case e.DiceSet(reason="trauma"):
            picker.line(f"trauma_{event.attribute}")
        case e.TechniqueUsed(technique="meditation" | "doctor"):
            # These can be used many times running, and the mechanics already say what they did.
            picker.name_beat("technique")
            picker.colour(f"use_{event.technique}")
        case e.TechniqueUsed() if not state.pending:
            picker.name_beat("technique")
            entry = _entry(picker, state) if event.bypassed else None
            key = f"scene.{state.solo.scenes}.bypass" if entry else ""
            picker.entry_line(key, entry.bypass if entry else None, f"use_{event.technique}")
        case e.QuietSet() if isinstance(command, c.Rest):
            picker.line("seek_quiet")
        case e.OfferTaken(offer="rest"):
            picker.name_beat("rest")
            picker.line("rest")
        case e.ControlAnswered():
            picker.line("control_slips" if event.answers > 1 and not state.solo.knows("secret") else "control_answers")
        case e.ControlEvaded():
            picker.name_beat("evasion")
            picker.line("control_wine")
        case e.Equipped() if isinstance(command, c.GiveGear):
            picker.decision.write(gear_key(event.agent, "gm", event.gear.number), command.words, "player")
        case e.EjectionTried():
            picker.line({"out": "eject_success", "in": "eject_failure", "lost": "agent_lost"}[event.status])


def _tell_mission(picker: Picker, event: Event, state: State, command: Command) -> None:
    match event:
        case e.MissionBegan() if event.options.gm == "human":
            picker.write("title", f"Mission {event.number}")
            picker.name_beat("briefing")
            picker.line("insertion")
        case e.Briefed():
            case_story.brief(picker, event, command.words)
        case e.ClueFound():
            case_story.clue(picker, event, state.solo)
        case e.TippedOff():
            picker.line("tip_off")
        case e.Confronted():
            case_story.confrontation(picker, event, state.solo)
        case e.HostileSent():
            person = case_story.hostile(picker, state.solo)
            picker.tell("sent", person.sent if person else "The Lacuna device sends the Hostile Personality away.")
        case e.SceneOpened():
            if _found_nothing(picker, state):
                picker.line("nothing_new")
            _scene(picker, event.scene, state)
        case e.MissionEnded() if state.mission:
            case_story.debrief(picker, event, state.mission)
        case e.MissionEnded():
            picker.name_beat("debrief")
            picker.move_on()
            picker.line(f"debrief_{event.result}")


def _check(picker: Picker, check: Check, success: bool, state: State) -> None:
    outcome = "success" if success else "failure"
    general = f"{check.attribute}_{outcome}"
    match check.purpose:
        case "way" if check.way:
            entry, way = _entry(picker, state), check.way
            # An entry edited since the scene opened may no longer describe the way that was rolled.
            ways = [each for each in entry.ways[way.id - 1 : way.id] if each.talent == way.talent] if entry else []
            words = getattr(ways[0], outcome) if ways else None
            picker.entry_line(f"scene.{state.solo.scenes}.outcome", words, f"free_{general}")
        case "idea" if state.phase == "search":
            picker.line(f"own_{general}")
            picker.line(f"own_{outcome}", scene=f"{{scene.{state.solo.scenes}.name}}")
        case "idea" | "free":
            picker.line(f"free_{general}")
        case "capture":
            person = case_story.hostile(picker, state.solo)
            fallback = f"free_{general}" if success else f"capture_{general}"
            picker.entry_line(f"capture.{general}", getattr(person, general, None), fallback)
        case "control" if not success:
            picker.line("control_refuses")
        case "requisition":
            picker.line(f"issued_{check.item}" if success else "requisition_refused")


def _found_nothing(picker: Picker, state: State) -> bool:
    """A scene's success promises a clue, so it has to be said when there was none left to find."""
    events = picker.decision.events
    passed = any(isinstance(event, e.TechniqueUsed) and event.bypassed for event in events) or any(
        isinstance(event, e.CheckSettled) and event.success and event.check.purpose in ("way", "idea")
        for event in events
    )
    return passed and state.phase == "search" and not any(isinstance(event, e.ClueFound) for event in events)


def _entry(picker: Picker, state: State) -> SceneEntry | None:
    return find(picker.tables.scenes, state.solo.scene.entry) if state.solo.scene else None


def _scene(picker: Picker, scene: Scene, state: State) -> None:
    key = f"scene.{scene.number}"
    picker.move_on()
    if scene.number > 1 and scene.kind != "showdown":
        _atmosphere(picker, state)
    if scene.kind == "showdown":
        picker.write(f"{key}.name", f"{{suspect.{state.solo.suspects[0]}.name}}, cornered")
        for way in scene.ways:
            picker.write(f"{key}.way.{way.id}", _SHOWDOWN_WAYS[way.id])
        return
    if zone := picker.tables.zones.get(scene.zone):
        picker.write(f"{key}.zone", zone.name)
        if state.solo.route[-1:] != (scene.zone,):
            picker.tell(f"{key}.arrival", picker.choose(scene.zone, zone.arrival))
    if entry := find(picker.tables.scenes, scene.entry):
        picker.write(f"{key}.name", entry.name)
        picker.tell(f"{key}.text", entry.text)
        for number, way_entry in enumerate(entry.ways, 1):
            picker.write(f"{key}.way.{number}", way_entry.label)


def _atmosphere(picker: Picker, state: State) -> None:
    """The heart tightens the prose, and Static frays it."""
    picker.colour(f"pulse_{state.agent.band}")
    if state.agent.band == "over":
        picker.colour("pulse_over")
    if tier := static_tier(state.static):
        picker.colour(f"static_{tier}")
