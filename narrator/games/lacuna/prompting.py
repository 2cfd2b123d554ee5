"""What the prompt offers next, and which rules to teach."""

import re

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna import events as e
from engine.lacuna import house
from engine.lacuna.agent import TECHNIQUES, title
from engine.lacuna.checks import shield_on_offer, talents_on_offer
from engine.lacuna.decide import allowed
from engine.lacuna.pools import TARGET, check_for, chooses_pool, ejection
from engine.lacuna.state import Roll, State, static_tier
from narrator.games.lacuna import board, naming, readiness, screens
from narrator.games.lacuna.verbs import spell
from narrator.kit.game import Prompt
from narrator.kit.screen import GAP, Block, line, percent
from narrator.kit.turn import Scene, Turn

_AGENT = r"(?!dice\b|die\b|percent\b|with\b)[^\W\d][\w .'-]*"
_BARE_WAY = re.compile(rf"(?P<way>[0-9])(?: (?P<dice>[0-9]{{1,2}}))?(?: (?P<agent>{_AGENT}))?")


def prompt(scene: Scene[State]) -> Prompt:
    state = scene.state
    if state.phase == "over":
        return _debrief(state)
    if state.phase == "free" and not state.pending:
        return Prompt("table", "", screens.hearts(state))
    default = undecided(scene, move) if (move := readiness.advised(state)) else ""
    if state.pending:
        return Prompt("roll", default, _second_chances(state, state.pending))
    if state.phase == "leaving":
        exits = {state.agents[who].name: screens.chances(state, ejection(state, who, "eject")) for who in state.inside}
        return Prompt(
            "exit", default, [line(f"{name} can /eject. ", *chances, indent=2) for name, chances in exits.items()]
        )
    screen = [*screens.hearts(state), GAP, *screens.ways(scene)]
    if state.phase != "search":
        return Prompt({"showdown": "capture", "strike": "danger"}.get(state.phase, "exit"), default, screen)
    mission = state.solo
    screen[:0] = board.introductions(mission, scene.words) * (mission.scenes == 1) + board.full(mission, scene.words)
    if mission.is_a_case:
        others = "Or go to a suspect or a place, or ask Control about one" + ", or /leave" * bool(mission.here)
        screen.append(line(f"{others}.", tone="dim", indent=2))
    if board.can_judge(state):
        screen.append(line("/use judge on two suspects: whether both accounts are true.", tone="dim", indent=2))
    if finders := board.clue_finders(state):
        screen.append(line(f"/use {' or '.join(finders)}: a clue with no roll, for a turn.", tone="dim", indent=2))
    if mission.scenes >= house.CONFRONT_FROM_SCENE:
        screen.append(board.capture_line(state))
    return Prompt("city", default, screen)


def _second_chances(state: State, failed: Roll) -> list[Block]:
    needed = TARGET - failed.total
    screen: list[Block] = [
        line(f"/talent {talent}: one more die, needing {needed} or more ({percent((7 - needed) / 6)}).", indent=2)
        for talent in talents_on_offer(state)
    ]
    if shield := shield_on_offer(state):
        counts = state.phase == "showdown" and state.agents[failed.check.agent].band == "over"
        still = " Past your maximum heart rate, the blow still counts towards its escape." * counts
        screen.append(line(f"/use {shield}: fail, but pay 1 CP to keep the die.{still}", indent=2))
    loss = f", and lose a die of {title(failed.check.attribute)}" if failed.check.risky else ""
    return [*screen, line(f"/accept: fail{loss}.", indent=2)]


def _debrief(state: State) -> Prompt:
    # Nobody's lesson should be lost to a hasty Enter.
    pupils = [agent for agent in state.agents if agent.may_learn and len(agent.techniques) < len(TECHNIQUES)]
    if not pupils:
        return Prompt("debrief", "/next")
    if state.agent not in pupils:
        return Prompt("debrief", f"/as {pupils[0].name}")
    unknown = [each for each in TECHNIQUES if each not in state.agent.techniques]
    return Prompt(
        "debrief", f"/learn {unknown[0]}", [line(f"{state.agent.name} may /learn: {', '.join(unknown)}.", hang=2)]
    )


def lessons(turn: Turn[State]) -> list[str]:
    state, mission = turn.state, turn.state.mission
    playing = not state.result and not state.pending
    searching = playing and state.phase == "search"
    applies = {
        "mission": searching,
        "table": state.phase == "free",
        "gm": searching and state.options.gm == "human",
        "evidence": searching and state.solo.is_a_case and state.solo.scenes > 1,
        "team": playing and len(state.agents) > 1,
        "clues": searching and len(state.solo.clues) > 1,
        "target": playing and state.agent.band == "target" and state.phase != "leaving",
        "talent": bool(talents_on_offer(state)),
        "points": playing and any(6 in rolled.faces for rolled in turn.all(e.Rolled)),
        "confront": searching and state.solo.scenes >= house.CONFRONT_FROM_SCENE,
        "high": playing and state.agent.band in ("high", "over") and state.phase in ("search", "free"),
        "trauma": playing and bool(state.agent.wounds),
        "static": playing and static_tier(state.static + 3) > 0,
        "eject": playing and mission is not None and mission.sent,
        "learn": state.result == "won",
        "next": state.result in ("lost", "abandoned"),
    }
    return [lesson for lesson, now in applies.items() if now]


def shorthand(scene: Scene[State], text: str) -> str | None:
    """`2` is a way, `2 5` gives its pool, and `2 voss` says who takes it."""
    if not allowed(scene.state, c.TakeWay) or not (bare := _BARE_WAY.fullmatch(text)):
        return None
    who = f" as {bare['agent']}" if bare["agent"] else ""
    return f"/way {bare['way']} dice {bare['dice'] or 'best'}{who}"


def undecided(scene: Scene[State], move: Command) -> str:
    """A move with its pool left open, so that the odds are shown first."""
    state = scene.state
    if isinstance(move, c.Visit) and ":" not in (name := naming.name_of(scene.words, move.aim)):
        return f"/visit {name}"
    check = check_for(state, move)
    if isinstance(move, c.Attempt) and check and chooses_pool(state.agents[check.agent], check.attribute):
        return spell(state, move.but(dice="best"))
    return spell(state, move)
