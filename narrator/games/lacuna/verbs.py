"""The slash commands of Lacuna."""

from collections.abc import Callable, Iterable
from typing import Literal

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna.agent import ATTRIBUTES, TALENTS, TECHNIQUES, Talent, Technique
from engine.lacuna.decide import allowed, check_allowed
from engine.lacuna.legal import legal
from engine.lacuna.state import State
from engine.refusal import Refusal
from narrator.games.lacuna import arguments, board, previews, screens
from narrator.games.lacuna.sheets import skill_named
from narrator.games.lacuna.tables import glossary
from narrator.games.protocol import DIFFICULTIES, Scene, Suggestion, Verb, looking, offering
from narrator.matching import stems
from narrator.typed import Typed, choice

Reader = Callable[[Scene[State], Typed], Command]
Suggester = Callable[[Scene[State], list[str]], Iterable[Suggestion]]

_NAMES: dict[type[Command], str] = {}
_ALWAYS_OPEN = (c.MakeCheck, c.MarkSafe, c.AddStatic, c.GiveGear)
_RESULTS: tuple[Literal["won", "lost"], ...] = ("won", "lost")
_SKILLS: tuple[Talent | Technique, ...] = (*TECHNIQUES, *TALENTS)


def _move(
    kind: type[Command], usage: str, help_text: str, read: Reader | None = None, suggest: Suggester | None = None
) -> Verb[State]:
    name = _NAMES[kind] = usage[1:].split()[0].split(":")[0].split("[")[0]

    def run(scene: Scene[State], typed: Typed) -> Command:
        check_allowed(scene.state, kind)
        if typed.words and ":" not in usage:
            raise Refusal(f"/{name} takes no words of your own. /note: words writes them down.")
        if typed.args and read is None:
            raise Refusal(f"Write just {usage}.")
        command = read(scene, typed) if read else kind()
        return command.model_copy(update={"words": typed.words}) if typed.words else command

    def is_open(state: State) -> bool:
        return allowed(state, kind) and (kind in _ALWAYS_OPEN or any(isinstance(move, kind) for move in legal(state)))

    return Verb(name, usage, help_text, run, is_open, suggest or _from_legal(kind))


def _from_legal(kind: type[Command]) -> Suggester:
    """Completes with the next word of each legal move that starts as typed."""

    def suggest(scene: Scene[State], args: list[str]) -> list[Suggestion]:
        lines = [spell(scene.state, move).split()[1:] for move in legal(scene.state) if isinstance(move, kind)]
        following = [line[len(args)] for line in lines if line[: len(args)] == args and line[len(args) :]]
        return [(word, _about(scene, kind, args, word)) for word in sorted(set(following))]

    return suggest


def _about(scene: Scene[State], kind: type[Command], args: list[str], word: str) -> str:
    if kind is c.TakeWay and not args:
        return screens.way_label(scene, int(word))
    if kind is c.Confront and not args:
        return scene.words[f"suspect.{word}.name"]
    return glossary().get(word, "")


def spell(state: State, command: Command) -> str:
    parts = [part for part in arguments.spell_arguments(state, command) if part is not None]
    return " ".join([f"/{_NAMES[type(command)]}", *map(str, parts)])


def question(words: str) -> c.AskControl:
    return c.AskControl(about_wine=stems("wine") <= stems(words), words=words)


def _control(scene: Scene[State], typed: Typed) -> Command:
    if typed.args:
        raise Refusal(f"Put your question after a colon: /control: {typed.args[:40]}")
    return question(typed.words)


def _talent(scene: Scene[State], typed: Typed) -> Command:
    return c.UseTalent(talent=choice(typed.args, TALENTS, "talent") if typed.args else None)


def _next(scene: Scene[State], typed: Typed) -> Command:
    return c.NextMission(difficulty=choice(typed.args, DIFFICULTIES, "difficulty") if typed.args else None)


VERBS: tuple[Verb[State], ...] = (
    _move(
        c.TakeWay,
        "/way ID [dice N|best] [as NAME][: words]",
        "Take one of the scene's ways.",
        arguments.way,
    ),
    _move(
        c.MakeCheck,
        "/check ATTRIBUTE [dice N|best] [risky] [as NAME][: words]",
        "Roll force, instinct or access. On a solo mission, this tries your own idea.",
        arguments.check,
        offering(*ATTRIBUTES),
    ),
    _move(c.UseTalent, "/talent [NAME]", "Add a talent's die to a failed roll.", _talent),
    _move(c.Accept, "/accept", "Let a failed roll stand."),
    _move(c.Use, "/use TECHNIQUE [N] [on NAME ATTRIBUTE][: words]", "Use a technique.", arguments.use),
    _move(c.AskControl, "/control: question", "Ask Control, with an Access check. It answers twice.", _control),
    _move(
        c.Requisition,
        "/requisition ITEM[: words]",
        "Ask for gear, a sedative or a beacon, with an Access check.",
        arguments.requisition,
    ),
    _move(c.Rest, "/rest[: words]", "Lower every heart rate. It takes a turn, and another to find a quiet place."),
    _move(
        c.Confront,
        "/confront SUSPECT [at PLACE][: words]",
        "Name the Hostile Personality and its hiding place.",
        arguments.confront,
    ),
    _move(c.Eject, "/eject[: words]", "Leave Blue City, with an Access check."),
    _move(
        c.ActAs,
        "/as NAME",
        "Act as another agent.",
        lambda scene, typed: c.ActAs(agent=arguments.agent_named(scene.state, typed.args)),
    ),
    _move(
        c.Learn,
        "/learn NAME",
        "Learn a technique after a mission won, or buy a talent for 10 CP.",
        lambda scene, typed: c.Learn(skill=skill_named(typed.args, _SKILLS, "technique or talent")),
    ),
    _move(c.NextMission, "/next [DIFFICULTY]", "Take another mission.", _next, offering(*DIFFICULTIES)),
    _move(
        c.MarkSafe,
        "/safe on|off",
        "Human GM: say whether this place is safe and quiet.",
        lambda scene, typed: c.MarkSafe(safe=choice(typed.args, ("on", "off"), "setting") == "on"),
        offering("on", "off"),
    ),
    _move(c.AddStatic, "/static +N", "Human GM: move Static up or down.", arguments.static, offering("+1", "+2")),
    _move(c.GiveGear, "/gear NAME +N", "Human GM: give the acting agent equipment, or change it.", arguments.gear),
    _move(
        c.End,
        "/end won|lost",
        "Human GM: end the mission.",
        lambda scene, typed: c.End(result=choice(typed.args, _RESULTS, "result")),
        offering(*_RESULTS),
    ),
    looking("look", "Show the case, the scene and everything you can do.", board.look),
    looking("sheet", "Show each agent's heart, dice, talents and techniques.", screens.sheets),
    Verb(
        "odds",
        "/odds [WAY|ATTRIBUTE]",
        "Show the chances of success, of passing the maximum and of trauma for each pool.",
        previews.odds_command,
        lambda state: allowed(state, c.Eject) or allowed(state, c.TakeWay),
        offering(*ATTRIBUTES),
    ),
)
