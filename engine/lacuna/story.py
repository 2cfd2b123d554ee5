"""Choosing words for what the rules have already settled. Nothing here can change a die or a number."""

from engine.game import Command, Decision, Event
from engine.keys import TITLE, Key, slot
from engine.lacuna import case_story, keys
from engine.lacuna import commands as c
from engine.lacuna import events as e
from engine.lacuna.evolve import evolve
from engine.lacuna.script import Script
from engine.lacuna.state import Check, Scene, State, static_tier
from engine.lacuna.tables import SceneEntry, Tables, find

_SHOWDOWN_WAYS = {1: "Overpower it", 2: "Turn what you know against it"}


def pick_words(decision: Decision[State], before: State, command: Command, tables: Tables) -> None:
    script = Script(decision, tables)
    if not before.pending and not isinstance(command, c.GiveGear | c.Begin | c.NextMission):
        # It stands until the next move, since a roll may wait a turn for its talent die.
        decision.write(keys.INTENT, command.words, "player")
    state = before
    for event in decision.events:
        _tell_move(script, event, state, command)
        _tell_mission(script, event, state, command)
        state = evolve(state, event)
    if state.phase != "over" and (tier := static_tier(state.static)) > static_tier(before.static):
        # Only a solo mission loses time to it, and these lines say so.
        lost_time = any(isinstance(event, e.TurnsSet) and event.reason == "static" for event in decision.events)
        script.name_beat("static")
        script.move_on()
        script.line(("static_strange", "static_unravelling")[tier - 1] if lost_time else f"static_{tier}")
        # The shift comes before the scene that it leads to.
        script.coda[:] = script.coda[-1:] + script.coda[:-1]
    script.finish()


def _tell_move(script: Script, event: Event, state: State, command: Command) -> None:
    match event:
        case e.Rolled(check=Check(purpose="last_chance")):
            script.line("last_chance")
        case e.CheckSettled():
            script.name_beat("success" if event.success else "failure")
            _check(script, event.check, event.success, state)
            if isinstance(command, c.Use) and event.check.risky:
                script.line(f"use_{command.technique}")
        case e.DiceSet(reason="trauma"):
            script.line(f"trauma_{event.attribute}")
        case e.TechniqueUsed(technique="meditation" | "doctor"):
            # These can be used many times running, and the mechanics already say what they did.
            script.name_beat("technique")
            script.colour(f"use_{event.technique}")
        case e.TechniqueUsed() if not state.pending:
            script.name_beat("technique")
            entry = _entry(script, state) if event.bypassed else None
            key = keys.Scene(state.solo.scenes).bypass if entry else Key("")
            script.entry_line(key, entry.bypass if entry else None, f"use_{event.technique}")
        case e.QuietSet() if isinstance(command, c.Rest):
            script.line("seek_quiet")
        case e.OfferTaken(offer="rest"):
            script.name_beat("rest")
            script.line("rest")
        case e.ControlAnswered():
            script.line("control_slips" if event.answers > 1 and not state.solo.knows("secret") else "control_answers")
        case e.ControlEvaded():
            script.name_beat("evasion")
            script.line("control_wine")
        case e.Equipped() if isinstance(command, c.GiveGear):
            script.decision.write(keys.gear(event.agent, "gm", event.gear.number), command.words, "player")
        case e.EjectionTried():
            script.line({"out": "eject_success", "in": "eject_failure", "lost": "agent_lost"}[event.status])


def _tell_mission(script: Script, event: Event, state: State, command: Command) -> None:
    match event:
        case e.MissionBegan() if event.options.gm == "human":
            script.write(TITLE, f"Mission {event.number}")
            script.name_beat("briefing")
            script.line("insertion")
        case e.Briefed():
            case_story.brief(script, event, command.words)
        case e.ClueFound():
            case_story.clue(script, event, state.solo)
        case e.TippedOff():
            script.line("tip_off")
        case e.Confronted():
            case_story.confrontation(script, event, state.solo)
        case e.HostileSent():
            person = case_story.hostile(script, state.solo)
            script.tell(keys.SENT, person.sent if person else "The Lacuna device sends the Hostile Personality away.")
        case e.SceneOpened():
            if _found_nothing(script, state):
                script.line("nothing_new")
            _scene(script, event.scene, state)
        case e.MissionEnded() if state.mission:
            case_story.debrief(script, event, state.mission)
        case e.MissionEnded():
            script.name_beat("debrief")
            script.move_on()
            script.line(f"debrief_{event.result}")


def _check(script: Script, check: Check, success: bool, state: State) -> None:
    outcome = "success" if success else "failure"
    general = f"{check.attribute}_{outcome}"
    match check.purpose:
        case "way" if check.way:
            entry, way = _entry(script, state), check.way
            # An entry edited since the scene opened may no longer describe the way that was rolled.
            ways = [each for each in entry.ways[way.id - 1 : way.id] if each.talent == way.talent] if entry else []
            words = getattr(ways[0], outcome) if ways else None
            script.entry_line(keys.Scene(state.solo.scenes).outcome, words, f"free_{general}")
        case "idea" if state.phase == "search":
            script.line(f"own_{general}")
            script.line(f"own_{outcome}", scene=slot(keys.Scene(state.solo.scenes).name))
        case "idea" | "free":
            script.line(f"free_{general}")
        case "capture":
            person = case_story.hostile(script, state.solo)
            fallback = f"free_{general}" if success else f"capture_{general}"
            script.entry_line(keys.capture(general), getattr(person, general, None), fallback)
        case "control" if not success:
            script.line("control_refuses")
        case "requisition":
            script.line(f"issued_{check.item}" if success else "requisition_refused")


def _found_nothing(script: Script, state: State) -> bool:
    """A scene's success promises a clue, so it has to be said when there was none left to find."""
    events = script.decision.events
    passed = any(isinstance(event, e.TechniqueUsed) and event.bypassed for event in events) or any(
        isinstance(event, e.CheckSettled) and event.success and event.check.purpose in ("way", "idea")
        for event in events
    )
    return passed and state.phase == "search" and not any(isinstance(event, e.ClueFound) for event in events)


def _entry(script: Script, state: State) -> SceneEntry | None:
    return find(script.tables.scenes, state.solo.scene.entry) if state.solo.scene else None


def _scene(script: Script, scene: Scene, state: State) -> None:
    key = keys.Scene(scene.number)
    script.move_on()
    if scene.number > 1 and scene.kind != "showdown":
        _atmosphere(script, state)
    if scene.kind == "showdown":
        script.write(key.name, f"{slot(keys.Suspect(state.solo.suspects[0]).name)}, cornered")
        for way in scene.ways:
            script.write(key.way(way.id), _SHOWDOWN_WAYS[way.id])
        return
    if zone := script.tables.zones.get(scene.zone):
        script.write(key.zone, zone.name)
        if state.solo.route[-1:] != (scene.zone,):
            script.tell(key.arrival, script.choose(scene.zone, zone.arrival))
    if entry := find(script.tables.scenes, scene.entry):
        script.write(key.name, entry.name)
        script.tell(key.text, entry.text)
        for number, way_entry in enumerate(entry.ways, 1):
            script.write(key.way(number), way_entry.label)


def _atmosphere(script: Script, state: State) -> None:
    """The heart tightens the prose, and Static frays it."""
    script.colour(f"pulse_{state.agent.band}")
    if state.agent.band == "over":
        script.colour("pulse_over")
    if tier := static_tier(state.static):
        script.colour(f"static_{tier}")
