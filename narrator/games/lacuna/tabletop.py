"""Lacuna in a browser: the heart, Static, the case, and a scene's ways.

Nothing here may come from `legal` or the default move, which know what follows from the evidence.
"""

from contextlib import suppress

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna import house, keys
from engine.lacuna.agent import ATTRIBUTES, TECHNIQUES, title
from engine.lacuna.checks import shield_on_offer, talents_on_offer
from engine.lacuna.decide import possible
from engine.lacuna.judgement import sensible_dice
from engine.lacuna.moves import rest_turns
from engine.lacuna.pools import TARGET, check_for, chooses_pool
from engine.lacuna.state import State, static_tier
from engine.refusal import Refusal
from narrator.base.text import capital, counted
from narrator.games.lacuna import arguments, board, previews, screens
from narrator.games.lacuna.case_taps import case_panels
from narrator.games.lacuna.tables import glossary
from narrator.games.lacuna.verbs import spell
from narrator.kit.parsing import split_line
from narrator.kit.screen import Part, hint, line, percent
from narrator.kit.tabletop import Panel, Piece, Sitter, Tabletop, Tap, Tapper, Taps, Track, odds_in, panel
from narrator.kit.turn import Scene

_POOLS = range(1, 10)
_STATIC_SHIFTS = (11, 21)
_ADVICE = f"Pick a way, and the dice roll. You need {TARGET}, and the total is added to your heart rate."
_ISSUE = {
    "gear": f"+{house.ISSUED_GEAR} to Force",
    "sedative": f"Heart -{house.SEDATIVE}",
    "beacon": "A die more to eject",
}


def tabletop(scene: Scene[State], sitter: Sitter) -> Tabletop:
    state, taps = scene.state, Tapper(scene, sitter, spell)
    inside = tuple(who for who in sitter.own if who in state.inside)
    me = sitter.but(own=inside).playing(state.acting)
    if state.result:
        moves = _debrief(taps)
    elif state.pending:
        moves = _second_chances(taps)
    else:
        moves = [*_scene(taps, me), *case_panels(taps), *_other_moves(taps), *_behind_the_screen(taps)]
    hearts = [screens.gauge(agent, agent.name) for agent in state.agents]
    mine = hearts[state.acting if me is None else me]
    panels = [
        *panel("Vital signs", *hearts, *_tracks(state)),
        *panel("The case", *_case(scene)),
        *panel("The team", *(b for who in range(len(hearts)) for b in screens.sheet(scene, who)), folded=True),
    ]
    return Tabletop(moves, panels, [mine.but(label="Heart"), *_tracks(state)])


def _tracks(state: State) -> list[Piece]:
    coming = [f"Shifts at {at}" for at in _STATIC_SHIFTS[static_tier(state.static) :]]
    limit = max(_STATIC_SHIFTS[-1], state.static)
    tracks: list[Piece] = [Track("Static", state.static, limit, next(iter(coming), ""), _STATIC_SHIFTS)]
    if state.clock_runs and not state.result:
        left = state.solo.turns_left
        tracks.append(Track("Turns left", left, 0, tone="bad" if left <= 2 else "plain"))
    return tracks


def _case(scene: Scene[State]) -> list[Piece]:
    if not (mission := scene.state.mission):
        return []
    clues = [line(scene.words[keys.clue(n + 1)], tone="story") for n in range(len(mission.clues))]
    return [*board.full(mission, scene.words), *[line("Clues", tone="strong")] * bool(clues), *clues]


def _chances(state: State, command: Command) -> list[Part]:
    return screens.chances(state, check) if (check := check_for(state, command)) else []


def _scene(taps: Tapper[State], me: int | None) -> list[Panel]:
    scene, state = taps.scene, taps.scene.state
    team = [
        tap
        for who in taps.sitter.own
        if who != state.acting and who in state.inside
        for tap in taps.offered(c.ActAs(agent=who), f"Act as {state.agents[who].name}")
    ]
    if state.phase == "leaving":
        leave = taps.shown(c.Eject(), f"Eject {state.agent.name}", *_chances(state, c.Eject()), main=True)
        return panel("Get out", hint("The mission is won once an agent is out."), Taps([leave]), Taps(team, "", "row"))
    agent = None if me in (None, state.acting) else me
    attempts: list[tuple[c.Attempt, str, str]] = [
        (c.TakeWay(way=way.id, agent=agent), screens.way_label(scene, way.id), screens.stakes(state, way))
        for way in state.ways
    ] or [(c.MakeCheck(attribute=each, agent=agent), title(each), "") for each in ATTRIBUTES]
    pieces = [piece for each in attempts if possible(state, each[0]) for piece in _attempt(taps, *each)]
    name = capital(screens.scene_name(scene)) if state.ways else "Make a check"
    return panel(name, hint(_ADVICE), *pieces, Taps(team, "", "row"))


def _attempt(taps: Tapper[State], attempt: c.Attempt, label: str, stakes: str) -> list[Piece]:
    """One tap rolls, unless the heart is in range: then the first opens the choice of a pool."""
    state, sensible = taps.scene.state, sensible_dice(taps.scene.state, attempt)
    check = check_for(state, sensible)
    assert check is not None
    tap = taps.shown(sensible, label, *_chances(state, sensible)).but(detail=stakes)
    if not (tap.line and chooses_pool(state.agents[check.agent], check.attribute)):
        return [Taps([tap])]
    drafted = _drafted(taps)
    if not (drafted and drafted.but(dice=None) == attempt and drafted.dice and drafted.dice in _POOLS):
        return [Taps([tap.but(chosen=False)])]
    pools = [taps.drafting(attempt.but(dice=n), str(n), chosen=n == drafted.dice) for n in _POOLS]
    preview = previews.preview(taps.scene, drafted)
    assert preview is not None
    return [
        Taps([tap.but(chosen=True, note=tuple(_chances(state, drafted)))]),
        Taps(pools, "In your target range you choose how many dice", "row"),
        *odds_in(preview.screen, drafted.dice, bars=1),
        Taps(taps.offered(drafted, f"Roll {screens.dice(drafted.dice)}", main=True)),
    ]


def _drafted(taps: Tapper[State]) -> c.Attempt | None:
    with suppress(Refusal):
        parsed = split_line(taps.sitter.draft)
        if read := {"way": arguments.way, "check": arguments.check}.get(parsed.verb):
            drafted = read(taps.scene, parsed)
            return drafted if isinstance(drafted, c.Attempt) else None
    return None


def _other_moves(taps: Tapper[State]) -> list[Panel]:
    state = taps.scene.state

    def offer(move: Command, label: str, gain: str, asks: str = "") -> list[Tap]:
        found = taps.offered(move, label, asks=asks) if possible(state, move) else []
        return [tap.but(note=tuple(_chances(state, move)), detail=gain) for tap in found]

    moves = offer(c.AskControl(), "Ask Control", "It answers twice in a mission.", "What do you ask Control?")
    for technique in state.agent.techniques:
        uses = [c.Use(technique=technique, amount=1 if technique == "armed" else None)]
        if technique == "doctor":
            wounds = [(who, each) for who in state.inside for each in state.agents[who].wounds]
            uses = [c.Use(technique=technique, patient=who, attribute=each) for who, each in wounds]
        for use in uses:
            on = "" if use.patient is None else f" on {state.agents[use.patient].name}'s {use.attribute}"
            moves += offer(use, f"Use {title(technique)}{on}", glossary()[technique])
    if possible(state, c.Rest()):
        turns = f", for {counted(rest_turns(state), 'turn')}" if state.mission else ""
        moves += offer(c.Rest(), "Rest", f"Heart -{house.REST}{turns}.")
    for item in ("gear", "sedative", "beacon"):
        moves += offer(c.Requisition(item=item), f"Requisition: {item}", f"{_ISSUE[item]}.")
    if state.phase != "leaving":
        moves += offer(c.Eject(), "Eject", "Leave Blue City.")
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
