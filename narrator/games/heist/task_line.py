"""The /task line: reading it, writing it and completing it."""

import re
from collections.abc import Iterator

from engine.heist import keys
from engine.heist.commands import Attempt
from engine.heist.state import Help, State
from engine.refusal import Refusal
from narrator.base.text import excerpt
from narrator.kit.parsing import Parsed, choice, number
from narrator.kit.turn import Scene
from narrator.kit.verbs import Suggestion

USAGE = "/task OBSTACLE [as ALIAS] with ASPECT,ASPECT [help ALIAS ASPECT] [draw N][: what you do]"
_TASK = re.compile(
    r"(?P<obstacle>\S+)(?: as (?P<alias>.+?))?(?: with(?: (?P<aspects>(?:(?! with ).)*?))?)?"
    r"(?: draw (?P<early>\S+)(?= help ))?(?: help (?P<helper>.+?) (?P<lent>\S+))?(?: draw (?P<draw>\S+))?",
    re.IGNORECASE,
)
MAX_ARGS = 400


def operative_named(state: State, alias: str) -> int:
    aliases = [operative.alias for operative in state.crew]
    return aliases.index(choice(alias, aliases, "operative"))


def read_task(scene: Scene[State], parsed: Parsed) -> Attempt:
    state = scene.state
    match = _TASK.fullmatch(parsed.args) if len(parsed.args) <= MAX_ARGS else None
    if not match:
        first = state.open_obstacles[0].id
        raise Refusal(f"Name an obstacle and the aspects you use, by id, as in /task {first} with 1,2 draw 2: words.")
    aspects = [each for each in re.split(r"[, ]+", match["aspects"] or "") if each and each.lower() != "and"]
    if "help" in aspects:
        raise Refusal("After help, name a crewmate and the aspect that they lend, as in help Wren 3.")
    return Attempt(
        obstacle=number(match["obstacle"], "an obstacle's id"),
        aspects=tuple(number(aspect, "an aspect's id") for aspect in aspects),
        draw=number(draw, "a number of cards") if (draw := match["draw"] or match["early"]) else None,
        help=_help(state, match["helper"], match["lent"]) if match["helper"] else None,
        operative=operative_named(state, match["alias"]) if match["alias"] else None,
        words=parsed.words,
    )


def _help(state: State, alias: str, aspect: str) -> Help:
    return Help(operative_named(state, alias), number(aspect, "an aspect's id"))


def spell_task(state: State, command: Attempt) -> str:
    who = "" if command.operative in (None, state.acting) else f" as {state.crew[command.operative or 0].alias}"
    lent = f" help {state.crew[command.help.operative].alias} {command.help.aspect}" if command.help else ""
    draw = "" if command.draw is None else f" draw {command.draw}"
    return f"/task {command.obstacle}{who} with {','.join(map(str, command.aspects))}{lent}{draw}"


def obstacle_ids(scene: Scene[State], args: list[str]) -> Iterator[Suggestion]:
    for obstacle in () if args else scene.state.open_obstacles:
        yield str(obstacle.id), f"{obstacle.card} {excerpt(scene.words[keys.Obstacle(obstacle.id).name])}"


def aliases(scene: Scene[State], args: list[str]) -> list[Suggestion]:
    return [] if args else [(operative.alias, "") for operative in scene.state.crew]


def complete_task(scene: Scene[State], args: list[str]) -> Iterator[Suggestion]:
    state = scene.state
    if not args:
        yield from obstacle_ids(scene, args)
    elif args[-1] in ("as", "help"):
        yield from aliases(scene, [])
    elif "with" not in args:
        yield "with", "the aspects you use"
        if len(state.crew) > 1 and "as" not in args:
            yield "as", "another operative"
    elif "help" in args and args[-1] != "draw":
        helper = next((each for each in state.crew if each.alias == " ".join(args[args.index("help") + 1 :])), None)
        yield from ((str(each.id), each.text) for each in (helper.aspects if helper else ()))
    else:
        cut = args.index("with")
        named = [arg for arg in args[cut + 1 : [*args, "help"].index("help")] if arg != "draw"]
        who = operative_named(state, " ".join(args[2:cut])) if cut > 2 else state.acting
        if args[-1] == "draw":
            yield from ((str(count), "cards") for count in range(1, len(named) + 1))
        elif "draw" not in args:
            for aspect in state.crew[who].aspects:
                if str(aspect.id) not in named:
                    yield str(aspect.id), f"{aspect.text} ({aspect.approach.title()})"
            if named:
                yield "draw", "fewer cards than aspects"
            if named and len(state.crew) > 1 and state.options.rules == "house":
                yield "help", "a crewmate lends an aspect"
