"""The slash commands of Lacuna."""

from typing import Literal

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna import keys
from engine.lacuna.agent import ATTRIBUTES, TALENTS, TECHNIQUES, Talent, Technique
from engine.lacuna.decide import allowed, check_allowed
from engine.lacuna.legal import listed
from engine.lacuna.state import Aim, State
from engine.lacuna.view import PLACE_IDS
from engine.refusal import Refusal
from narrator.games.lacuna import arguments, board, naming, previews, screens, truth
from narrator.games.lacuna.creation import skill_named
from narrator.games.lacuna.tables import glossary
from narrator.kit.parsing import Parsed, choice
from narrator.kit.turn import Scene
from narrator.kit.verbs import DIFFICULTIES, Moves, Suggestion, Verb, looking, offering

_ALWAYS_OPEN = (c.MakeCheck, c.Deduce, c.MarkSafe, c.AddStatic, c.SetHeart, c.GiveGear)
_RESULTS: tuple[Literal["won", "lost"], ...] = ("won", "lost")
_SKILLS: tuple[Talent | Technique, ...] = (*TECHNIQUES, *TALENTS)


def _is_open(state: State, kind: type[Command]) -> bool:
    if not allowed(state, kind):
        return False
    if kind is c.Question:
        return state.solo.is_a_case
    return kind in _ALWAYS_OPEN or any(isinstance(move, kind) for move in listed(state))


def _refuse_arguments(parsed: Parsed, usage: str) -> None:
    if parsed.args:
        raise Refusal(f"Write just {usage}.")


def _from_legal(kind: type[Command], scene: Scene[State], args: list[str]) -> list[Suggestion]:
    """Completes with the next word of each legal move that starts as typed."""
    lines = [spell(scene.state, move).split()[1:] for move in listed(scene.state) if isinstance(move, kind)]
    following = [line[len(args)] for line in lines if line[: len(args)] == args and line[len(args) :]]
    return [(word, _about(scene, kind, args, word)) for word in sorted(set(following))]


_MOVES = Moves(check_allowed, _is_open, _refuse_arguments, _from_legal)


def _about(scene: Scene[State], kind: type[Command], args: list[str], word: str) -> str:
    if kind is c.TakeWay and not args:
        return screens.way_label(scene, int(word))
    if kind in (c.Confront, c.AskControl) and (word.isdecimal() or word in PLACE_IDS):
        aim = Aim(suspect=int(word)) if word.isdecimal() else Aim(place=PLACE_IDS.index(word) + 1)
        return naming.name_of(scene.words, aim)
    return glossary().get(word, "")


def _suspects(scene: Scene[State], args: list[str]) -> list[Suggestion]:
    suspects = scene.state.mission.board.suspects if scene.state.mission and not args else ()
    return [(str(each.id), scene.words[keys.Suspect(each.id).name]) for each in suspects]


def spell(state: State, command: Command) -> str:
    parts = [part for part in arguments.spell_arguments(state, command) if part is not None]
    # Every game has /visit, and the setting makes a move of it.
    name = {c.Visit: "visit", c.SetStatic: "set"}.get(type(command)) or _MOVES.names[type(command)]
    return " ".join([f"/{name}", *map(str, parts)])


def _talent(scene: Scene[State], parsed: Parsed) -> Command:
    return c.UseTalent(talent=choice(parsed.args, TALENTS, "talent") if parsed.args else None)


def _next(scene: Scene[State], parsed: Parsed) -> Command:
    return c.NextMission(difficulty=choice(parsed.args, DIFFICULTIES, "difficulty") if parsed.args else None)


VERBS: tuple[Verb[State], ...] = (
    _MOVES.verb(c.TakeWay, "/way ID [dice N|best] [as NAME][: words]", "Take one of the scene's ways.", arguments.way),
    _MOVES.verb(
        c.MakeCheck,
        "/check ATTRIBUTE [dice N|best] [risky] [as NAME][: words]",
        "Roll force, instinct or access. On a solo mission, this tries your own idea.",
        arguments.check,
        offering(*ATTRIBUTES),
    ),
    _MOVES.verb(c.UseTalent, "/talent [NAME]", "Add a talent's die to a failed roll.", _talent),
    _MOVES.verb(c.Accept, "/accept", "Let a failed roll stand."),
    _MOVES.verb(
        c.Use,
        "/use TECHNIQUE [N] [on NAME ATTRIBUTE][: words]",
        "Use a technique. /use judge on 1 and 3 weighs two suspects' accounts.",
        arguments.use,
    ),
    _MOVES.verb(
        c.Question,
        "/question SUSPECT [dice N|best] [as NAME][: words]",
        "Get a suspect's account, or else their haunts, with an Instinct check. Going to them takes a turn more.",
        arguments.question,
        _suspects,
    ).but(recent=True),
    _MOVES.verb(
        c.AskControl,
        "/control [SUSPECT|PLACE][: question]",
        "Ask Control for its records, or about the case at large, with an Access check.",
        arguments.control,
    ),
    _MOVES.verb(c.Leave, "/leave[: words]", "End a visit, and pick up a lead in the streets. It takes no turn.").but(
        recent=True
    ),
    _MOVES.verb(c.Deduce, "/deduce", "Be told the next thing that follows from the evidence. Free on easy.").but(
        recent=True
    ),
    _MOVES.verb(
        c.Requisition,
        "/requisition ITEM[: words]",
        "Ask for gear, a sedative or a beacon, with an Access check.",
        arguments.requisition,
    ),
    _MOVES.verb(
        c.Rest, "/rest[: words]", "Lower every heart rate. It takes a turn, and another to find a quiet place."
    ),
    _MOVES.verb(
        c.Confront,
        "/confront SUSPECT [at PLACE][: words]",
        "Name the Hostile Personality and its hiding place.",
        arguments.confront,
    ),
    _MOVES.verb(c.Eject, "/eject[: words]", "Leave Blue City, with an Access check."),
    _MOVES.verb(
        c.ActAs,
        "/as NAME",
        "Act as another agent.",
        lambda scene, parsed: c.ActAs(agent=arguments.agent_named(scene.state, parsed.args)),
    ),
    _MOVES.verb(
        c.Learn,
        "/learn NAME",
        "Learn a technique after a mission won, or buy a talent for 10 CP.",
        lambda scene, parsed: c.Learn(skill=skill_named(parsed.args, _SKILLS, "technique or talent")),
    ),
    _MOVES.verb(c.NextMission, "/next [DIFFICULTY]", "Take another mission.", _next, offering(*DIFFICULTIES)),
    _MOVES.verb(
        c.MarkSafe,
        "/safe on|off",
        "Human GM: say whether this place is safe and quiet.",
        lambda scene, parsed: c.MarkSafe(safe=choice(parsed.args, ("on", "off"), "setting") == "on"),
        offering("on", "off"),
        access="gm",
    ),
    _MOVES.verb(
        c.AddStatic, "/static +N", "Human GM: move Static up or down.", arguments.static, offering("+1", "+2"), "gm"
    ),
    _MOVES.verb(
        c.SetHeart,
        "/set heart N [as NAME], or /set static N",
        "Human GM: overrule a track.",
        arguments.track,
        offering(*arguments.TRACKS),
        "gm",
    ).but(recent=True),
    looking("gm", "Human GM: show the truth of the case.", truth.screen, truth.is_open, "gm").but(recent=True),
    _MOVES.verb(
        c.GiveGear,
        "/gear NAME +N",
        "Human GM: give the acting agent equipment, or change it.",
        arguments.gear,
        access="gm",
    ),
    _MOVES.verb(
        c.End,
        "/end won|lost",
        "Human GM: end the mission.",
        lambda scene, parsed: c.End(result=choice(parsed.args, _RESULTS, "result")),
        offering(*_RESULTS),
        access="gm",
    ),
    looking("look", "Show the board, the evidence, the scene and everything you can do.", board.look),
    looking("sheet", "Show each agent's heart, dice, talents and techniques.", screens.sheets),
    Verb(
        "odds",
        "/odds [WAY|ATTRIBUTE]",
        "Show the chances of success, of passing the maximum and of trauma for each pool.",
        previews.odds_command,
        lambda state: allowed(state, c.Eject) or allowed(state, c.TakeWay),
        offering(*ATTRIBUTES),
        access="anyone",
    ),
)
