"""Choosing words for what the rules have already settled. Nothing here can change a die or a number."""

from engine.game import Command, Decision, Event
from engine.keys import TITLE, Key, slot
from engine.lacuna import case_story, house, keys
from engine.lacuna import commands as c
from engine.lacuna import events as e
from engine.lacuna.case_story import SAYING
from engine.lacuna.evolve import evolve
from engine.lacuna.script import Script, opening
from engine.lacuna.staging import entry_for, named, voice_of
from engine.lacuna.state import Aim, Check, Mission, Scene, State, static_tier
from engine.lacuna.tables import SceneEntry, Tables, find
from engine.lacuna.techniques import SLEUTHING

_SHOWDOWN_WAYS = {
    "strategy": "Overpower {name}",
    "intuition": "Turn what you know against {name}",
    "athletics": "Keep out of reach until your pulse drops",
    "communication": "Keep {name} talking until your pulse drops",
}


def pick_words(decision: Decision[State], before: State, command: Command, tables: Tables) -> None:
    script = Script(decision, tables)
    if not before.pending and not isinstance(command, c.GiveGear | c.SetHeart | c.SetStatic | c.Begin | c.NextMission):
        # It stands until the next move, since a roll may wait a turn for its talent die.
        decision.write(keys.INTENT, command.words, "player")
    state = before
    for event in decision.events:
        _tell_move(script, event, state, command)
        _tell_mission(script, event, state, command)
        _tell_static(script, event, state)
        state = evolve(state, event)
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
            weighs = isinstance(command, c.Use) and command.pair
            suspect = state.mission.here.suspect if state.mission and state.mission.here else 0
            pool = "pressed" if suspect and event.technique in SLEUTHING else "use"
            pool = "judging" if weighs else f"{pool}_{event.technique}"
            script.entry_line(key, entry.bypass if entry else None, pool, name=SAYING.who(suspect))
        case e.QuietSet() if isinstance(command, c.Rest):
            script.line("seek_quiet")
        case e.OfferTaken(offer="rest"):
            script.name_beat("rest")
            script.line("rest")
        case e.ControlAnswered():
            slips = event.answers > state.solo.answers > 0 and not state.solo.knows("secret")
            script.line("control_slips" if slips else "control_answers")
        case e.ControlEvaded():
            script.name_beat("evasion")
            script.line("control_wine")
        case e.Equipped() if isinstance(command, c.GiveGear):
            script.decision.write(keys.gear(event.agent, "gm", event.gear.number), command.words, "player")
        case e.EjectionTried():
            script.line({"out": "eject_success", "in": "eject_failure", "lost": "agent_lost"}[event.status])


def _tell_mission(script: Script, event: Event, state: State, command: Command) -> None:
    match event:
        case e.MissionBegan() if not script.decision.state.mission:
            script.write(TITLE, f"Mission {event.number}")
            script.name_beat("briefing")
            script.line("insertion")
        case e.Briefed():
            case_story.brief(script, event, command.words, state.history)
        case e.ClueFound():
            case_story.clue(script, event, state.solo)
        case e.Met():
            case_story.met(script, event, state.solo)
        case e.Deduced():
            case_story.deduction(script, state.solo)
        case e.Confronted():
            case_story.confrontation(script, event, state.solo)
        case e.HostileSent():
            script.tell(keys.SENT, case_story.hostile(script, state.solo).sent)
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


def _tell_static(script: Script, event: Event, state: State) -> None:
    """In a case the city is the Hostile Personality's, and it gives warning before it strikes."""
    if not isinstance(event, e.StaticSet) or script.decision.state.phase not in ("free", "search"):
        return
    ahead = house.WARNING_STATIC if state.mission and state.mission.is_a_case else 0
    if (tier := static_tier(event.static + ahead)) > static_tier(state.static + ahead):
        script.name_beat("static")
        script.afterwards(f"noticed_{tier}" if ahead else f"static_{tier}")


def _check(script: Script, check: Check, success: bool, state: State) -> None:
    outcome = "success" if success else "failure"
    general = f"{check.attribute}_{outcome}"
    match check.purpose:
        case "way" | "question" if state.solo.here and (suspect := state.solo.here.suspect):
            _interview(script, check, success, suspect, state.solo)
        case "way" if check.way:
            entry, way = _entry(script, state), check.way
            # An entry edited since the scene opened may no longer describe the way that was rolled.
            ways = [each for each in entry.ways[way.id - 1 : way.id] if each.talent == way.talent] if entry else []
            words = getattr(ways[0], outcome) if ways else None
            searching = not success and state.solo.scene and state.solo.scene.kind in ("site", "place")
            pool = f"search_{general}" if searching else f"free_{general}"
            if not searching and (by_talent := f"way_{way.talent}_{outcome}") in script.tables.lines:
                pool = by_talent if state.phase == "search" else pool
            script.entry_line(keys.Scene(state.solo.scenes).outcome, words, pool)
        case "idea" if state.phase == "search" and (aim := check.aim):
            # The general lines are about the streets, and would be out of place with a person.
            if check.attribute == "access" or not aim.suspect:
                script.line(f"own_{general}")
            script.line(f"aimed_{outcome}", name=SAYING.who(aim.suspect) if aim.suspect else SAYING.where(aim.place))
        case "idea" if state.phase == "search":
            script.line(f"own_{general}")
            script.line(f"own_{outcome}", scene=slot(keys.Scene(state.solo.scenes).name))
        case "idea" | "free":
            script.line(f"free_{general}")
        case "breather":
            truth = state.solo.truth
            script.line(f"breather_{general}", hostile=SAYING.who(truth.hostile), lair=SAYING.where(truth.lair))
        case "capture":
            person = case_story.hostile(script, state.solo)
            fallback = f"free_{general}" if success else f"capture_{general}"
            script.entry_line(keys.capture(general), getattr(person, general), fallback)
        case "control" if not success:
            script.line("control_refuses")
        case "requisition":
            script.line(f"issued_{check.item}" if success else "requisition_refused")


def _interview(script: Script, check: Check, success: bool, suspect: int, mission: Mission) -> None:
    name, key = SAYING.who(suspect), keys.Suspect(suspect)
    pool = f"interview_{check.kind}_{'success' if success else 'failure'}"
    if check.kind != "communication":
        script.line(pool, name=name)
        return
    voice = voice_of(script.tables, mission, suspect)
    own, words = (key.tells, voice.tells) if success else (key.evades, voice.evades)
    script.entry_line(own, named(words, name), pool, name=name)


def _found_nothing(script: Script, state: State) -> bool:
    """A scene's success promises a clue, so it has to be said when there was none left to find."""
    events = script.decision.events
    passed = any(isinstance(event, e.TechniqueUsed) and event.bypassed for event in events) or any(
        isinstance(event, e.CheckSettled) and event.success and event.check.purpose in ("way", "idea")
        for event in events
    )
    return passed and state.phase == "search" and not any(isinstance(event, e.ClueFound) for event in events)


def _entry(script: Script, state: State) -> SceneEntry | None:
    return entry_for(script.tables, state.solo, state.solo.scene) if state.solo.scene else None


def _scene(script: Script, scene: Scene, state: State) -> None:
    key, mission = keys.Scene(scene.number), state.solo
    if scene.kind == "showdown":
        name = SAYING.who(mission.truth.hostile)
        script.write(key.name, f"{name}, cornered in {SAYING.where(mission.truth.lair)}")
        for way in scene.ways:
            script.write(key.way(way.id), named(_SHOWDOWN_WAYS[way.talent], name))
        return
    entry = entry_for(script.tables, mission, scene)
    assert entry is not None, "it was drawn from these tables a moment ago"
    script.write(key.name, entry.name)
    for number, way_entry in enumerate(entry.ways, 1):
        script.write(key.way(number), way_entry.label)
    if scene.aim and scene.kind != "strike":
        _visit(script, scene.aim, key, entry, state)
        return
    if mission.here and scene.kind not in ("strike", "exit"):
        script.afterwards("street")
    script.move_on()
    # One linking sentence between two scenes is enough.
    if scene.number > 1 and not mission.here and scene.kind != "strike":
        _atmosphere(script, state)
    if zone := script.tables.zones.get(scene.zone):
        script.write(key.zone, zone.name)
        if zone.arrival and mission.route[-1:] != (scene.zone,):
            script.tell(key.arrival, script.choose(scene.zone, zone.arrival))
    if scene.kind == "strike":
        script.line("strike")
    script.tell(key.text, entry.text)
    if site := find((*script.tables.sites, *script.tables.spare_sites), scene.entry if scene.kind == "site" else ""):
        script.copy(site, keys.INCIDENT)


def _visit(script: Script, aim: Aim, key: keys.Scene, entry: SceneEntry, state: State) -> None:
    """Its description is told once, however often the team comes back."""
    script.name_beat("visit")
    once, text = f"visit/{aim.suspect}/{aim.place}", entry.text
    if script.told(once):
        script.write(key.text, opening(text))
        if state.phase == "strike":
            script.move_on()
        script.line("back_again", name=entry.name)
    else:
        script.used.append(once)
        script.tell(key.text, text)


def _atmosphere(script: Script, state: State) -> None:
    """The heart tightens the prose, and Static frays it."""
    script.colour(f"pulse_{state.agent.band}")
    if state.agent.band == "over":
        script.colour("pulse_over")
    if tier := static_tier(state.static):
        script.colour(f"static_{tier}")
