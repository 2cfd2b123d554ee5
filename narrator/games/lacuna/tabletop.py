"""Lacuna in a browser: the heart, Static, the case, and a scene's ways.

Nothing here may come from `legal` or the solver, which know what follows from the evidence.
"""

from itertools import combinations

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna import house
from engine.lacuna.agent import ATTRIBUTES, TECHNIQUES, Technique, title
from engine.lacuna.checks import shield_on_offer, talents_on_offer
from engine.lacuna.decide import possible
from engine.lacuna.moves import rest_turns
from engine.lacuna.pools import TARGET
from engine.lacuna.state import STATIC_SHIFTS, State, next_shift
from engine.lacuna.techniques import SLEUTHING, fits_scene
from engine.lacuna.wording import Wording
from narrator.base.text import capital, counted
from narrator.games.lacuna import case_taps, screens
from narrator.games.lacuna.case_files import case_panels
from narrator.games.lacuna.roll_taps import agent_for, attempt, chances, offer
from narrator.games.lacuna.tables import glossary
from narrator.games.lacuna.verbs import spell
from narrator.kit.screen import hint, line, percent
from narrator.kit.tabletop import Panel, Piece, Sitter, Tabletop, Tap, Tapper, Taps, Track, panel
from narrator.kit.turn import Scene

_ADVICE = f"A check needs {TARGET} on the dice, and adds them to your heart rate."
_ISSUE = {
    "gear": f"+{house.ISSUED_GEAR} to Force",
    "sedative": f"Heart -{house.SEDATIVE}",
    "beacon": "A die more to eject",
}


def tabletop(scene: Scene[State], sitter: Sitter) -> Tabletop:
    state, taps = scene.state, Tapper(scene, sitter, spell)
    if state.result:
        moves = _debrief(taps)
    elif state.pending:
        moves = _second_chances(taps)
    else:
        moves = [*_behind_the_screen(taps), *case_taps.around(taps, _scene(taps)), *_other_moves(taps)]
    hearts = [screens.gauge(agent, agent.name) for agent in state.agents]
    me = agent_for(taps)
    mine = hearts[state.doer(me)]
    sheets = (block for who in range(len(hearts)) for block in screens.sheet(scene, who))
    panels = [*case_panels(taps), *panel("Vital signs", *hearts, *_tracks(state))]
    panels += panel("The team", *sheets, folded=state.mission is not None)
    return Tabletop(moves, panels, [mine if len(hearts) > 1 else mine.but(label="Heart"), *_tracks(state)])


def _tracks(state: State) -> list[Piece]:
    coming = f"Shifts at {at}" if (at := next_shift(state.static)) else ""
    limit = max(STATIC_SHIFTS[-1], state.static)
    tracks: list[Piece] = [Track("Static", state.static, limit, coming, STATIC_SHIFTS)]
    if state.clock_runs and not state.result:
        left = state.solo.turns_left
        tracks.append(Track("Turns left", left, 0, tone="bad" if left <= 2 else "plain"))
    return tracks


def _scene(taps: Tapper[State]) -> list[Panel]:
    scene, state, agent = taps.scene, taps.scene.state, agent_for(taps)
    steppers = [
        tap
        for who in taps.sitter.own
        if who != state.acting and who in state.inside
        for tap in taps.offered(c.ActAs(agent=who), state.agents[who].name)
    ]
    team = Taps(steppers, f"{state.agent.name} has the lead. Give it to", "row")
    if state.phase == "leaving":
        leave = taps.shown(c.Eject(), f"Eject {state.agent.name}", *chances(state, c.Eject()), main=True)
        return panel("Get out", hint("The mission is won once an agent is out."), Taps([leave]), team)
    if not state.mission:
        checks = (attempt(taps, c.MakeCheck(attribute=each, agent=agent), title(each), "") for each in ATTRIBUTES)
        return panel("Make a check", *(piece for each in checks for piece in each), hint(_ADVICE), team)
    pieces: list[Piece] = []
    for way in state.ways:
        move = c.TakeWay(way=way.id, agent=agent)
        pieces += attempt(taps, move, screens.way_label(scene, way.id), screens.stakes(state, way))
    for each in filter(lambda each: _fits(state, each), state.agent.techniques):
        pieces.append(Taps(offer(taps, c.Use(technique=each), f"Use {title(each)}", "It fits: no roll, and no turn.")))
    if leaving := offer(taps, c.Leave(), "Go back to the streets", "Takes no turn, and brings a fresh lead."):
        pieces.append(Taps(leaving))
    if state.strike_is_due and state.phase == "search":
        pieces.append(line("The Hostile Personality is about to strike.", tone="bad"))
    if state.phase == "showdown":
        pieces.append(line(screens.showdown_terms(state), tone="warn"))
    advice = hint(_ADVICE if state.ways else "There is nothing more to learn here.")
    return panel(capital(screens.scene_name(scene)), *pieces, advice, team)


def _fits(state: State, technique: Technique) -> bool:
    return state.mission is not None and technique in SLEUTHING and fits_scene(state, technique)


def _uses(taps: Tapper[State], technique: Technique) -> list[tuple[c.Use, str]]:
    """Each way to use it, and on whom."""
    state, use = taps.scene.state, c.Use(technique=technique)
    if technique == "doctor":
        return [
            (use.but(patient=who, attribute=each), f" on {state.agents[who].name}'s {each}")
            for who in state.inside
            for each in state.agents[who].wounds
        ]
    if technique == "judge" and state.mission:
        who = Wording(taps.scene.words.__getitem__).who
        return [
            (use, ""),
            *((use.but(pair=pair), f" on {who(*pair)}") for pair in combinations(state.mission.heard, 2)),
        ]
    return [] if _fits(state, technique) else [(use.but(amount=1) if technique == "armed" else use, "")]


def _other_moves(taps: Tapper[State]) -> list[Panel]:
    state = taps.scene.state
    moves = offer(taps, c.AskControl(), "Ask Control", "About the case at large.", "What do you ask Control?")
    for technique in state.agent.techniques:
        for use, on in _uses(taps, technique):
            moves += offer(taps, use, f"Use {title(technique)}{on}", glossary()[technique])
    if possible(state, c.Rest()):
        moves += offer(taps, c.Rest(), "Rest", f"Heart -{house.REST}, for {counted(rest_turns(state), 'turn')}.")
    for item in ("gear", "sedative", "beacon"):
        moves += offer(taps, c.Requisition(item=item), f"Requisition: {item}", f"{_ISSUE[item]}.")
    if state.phase != "leaving":
        moves += offer(
            taps, c.Eject(), "Eject", "Leave Blue City" + (" with the job undone." if state.mission else ".")
        )
    return panel("Other moves", Taps(moves), folded=True)


def _second_chances(taps: Tapper[State]) -> list[Panel]:
    state, failed = taps.scene.state, taps.scene.state.pending
    assert failed is not None
    needed = TARGET - failed.total
    one_more = f"One more die, needing {needed} or more: {percent((7 - needed) / 6)}"
    moves = [
        taps.shown(c.UseTalent(talent=each), f"Use {title(each)}", one_more, main=True)
        for each in talents_on_offer(state)
    ]
    if shield := shield_on_offer(state):
        moves.append(taps.shown(c.Use(technique=shield), f"Use {title(shield)}", "Fail, but pay 1 CP to keep the die."))
    loss = f"You lose a die of {title(failed.check.attribute)}." * failed.check.risky
    return panel(f"{needed} short", Taps([*moves, taps.shown(c.Accept(), "Accept the failure", loss)]))


def _debrief(taps: Tapper[State]) -> list[Panel]:
    state = taps.scene.state
    lessons = [
        tap.but(detail=glossary()[each])
        for each in TECHNIQUES
        if possible(state, move := c.Learn(skill=each))
        for tap in taps.offered(move, title(each))
    ]
    pupils = [
        tap
        for who in taps.sitter.own
        if who != state.acting and state.agents[who].may_learn
        for tap in taps.offered(c.ActAs(agent=who), f"Debrief {state.agents[who].name}")
    ]
    advice = [hint(f"{state.agent.name} may learn a technique before the next.")] if lessons else []
    going_on = taps.offered(c.NextMission(), "Take another mission", main=True)
    return [
        *panel(f"The mission is {state.result}", *advice, Taps(going_on * possible(state, c.NextMission()) + pupils)),
        *panel("Learn a technique", Taps(lessons), folded=True),
    ]


def _behind_the_screen(taps: Tapper[State]) -> list[Panel]:
    state = taps.scene.state
    calls: list[tuple[Command, str]] = [
        (c.MarkSafe(safe=not state.quiet), "Not safe here" if state.quiet else "Safe and quiet here"),
        (c.End(result="won"), "End: won"),
        (c.End(result="lost"), "End: lost"),
    ]
    if taps.sitter.side != "gm":
        return []
    moves = [Tap("/static +1", "Static +1"), Tap("/static -1", "Static −1")]
    moves += [tap for move, label in calls if possible(state, move) for tap in taps.offered(move, label)]
    ideas = [Tap(f"/improv {kind}", kind.title()) for kind in ("clue", "static", "cost")]
    return panel("Behind the screen", Taps(moves, "", "row"), Taps(ideas, "Ideas", "row"))
