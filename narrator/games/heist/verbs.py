"""The slash commands of Heist Aces."""

from collections.abc import Callable, Iterable

from engine.cards import FACE_DOWN
from engine.game import Command
from engine.heist import commands as c
from engine.heist.answers import fit, fitting
from engine.heist.decide import allowed, check_allowed
from engine.heist.legal import legal
from engine.heist.score import affordable
from engine.heist.state import SUIT_OF, TOPICS, State
from engine.refusal import Refusal
from narrator.games.heist import previews, reading, screens, task_line
from narrator.games.heist.sheets import MAX_ASPECT
from narrator.games.protocol import DIFFICULTIES, Scene, Suggestion, Verb, looking, offering
from narrator.screen import Screen
from narrator.typed import Typed, bare, card, choice, number, only_words

Reader = Callable[[State, Typed], Command]
Suggester = Callable[[Scene[State], list[str]], Iterable[Suggestion]]

_NOTHING = offering()
_NAMES: dict[type[Command], str] = {c.NameGoal: "goal", c.TurnGoal: "goal"}
# Moves that the rules may refuse even in their own phase.
_WHEN_LEGAL = (c.Legwork, c.Go, c.Play, c.Concede, c.PlaySurprise, c.Pass, c.Train, c.Splurge)


def _move(
    kind: type[Command], usage: str, help_text: str, read: Reader | None = None, suggest: Suggester = _NOTHING
) -> Verb[State]:
    name = _NAMES[kind] = usage[1:].split()[0].split(":")[0]

    def run(scene: Scene[State], typed: Typed) -> Command:
        check_allowed(scene.state, kind)
        if typed.words and ":" not in usage and read:
            raise Refusal(f"/{name} takes no words of your own. /note: words writes them down.")
        if read is None:
            bare(typed)
        return read(scene.state, typed) if read else kind()

    return Verb(name, usage, help_text, run, lambda state: _is_open(state, kind), suggest)


def _is_open(state: State, kind: type[Command]) -> bool:
    if kind in _WHEN_LEGAL:
        return any(isinstance(move, kind) for move in legal(state))
    pointless = {c.ActAs: len(state.crew) == 1, c.Pause: not state.clock_running, c.Describe: not state.findings}
    return allowed(state, kind) and not pointless.get(kind)


def spell(state: State, command: Command) -> str:
    match command:
        case c.Attempt():
            return task_line.spell_task(state, command)
        case c.Play() | c.PlaySurprise() | c.TurnGoal():
            argument = command.card
        case c.Legwork():
            argument = " ".join(filter(None, (command.topic, command.card)))
        case c.ActAs():
            argument = state.crew[command.operative].alias
        case c.Train():
            argument = command.approach
        case _:
            argument = ""
    return f"/{_NAMES[type(command)]} {argument}".strip()


def _legwork(state: State, typed: Typed) -> Command:
    args = typed.args.lower().split()
    topic = next((topic for topic in TOPICS if topic in args), None)
    rest = " ".join(arg for arg in args if arg != topic)
    if rest and not (state.options.physical or reading.as_card(rest)):
        choice(typed.args, TOPICS, "topic")
    return c.Legwork(topic=topic, card=card(rest) if rest else None, words=typed.words)


def _goal(scene: Scene[State], typed: Typed) -> Command:
    if scene.state.options.physical and not typed.words and (named := reading.as_card(typed.args)):
        return c.TurnGoal(card=named)
    words = only_words(typed, "steal back a racehorse")
    return c.NameGoal(words=words, kind=reading.nearest_job(words))


def _finding(state: State, typed: Typed) -> Command:
    obstacle = number(typed.args, "a finding's id") if typed.args else state.table[-1].id
    return c.Describe(obstacle=obstacle, words=typed.words)


def _train(state: State, typed: Typed) -> Command:
    if len(typed.words) > MAX_ASPECT:
        raise Refusal(f"An aspect is at most {MAX_ASPECT} characters. Say it in fewer.")
    return c.Train(approach=choice(typed.args, list(SUIT_OF), "approach"), words=typed.words)


def _next(state: State, typed: Typed) -> Command:
    return c.NextJob(difficulty=choice(typed.args, DIFFICULTIES, "difficulty") if typed.args else None)


def _gm_hand(scene: Scene[State]) -> Screen:
    if scene.state.options.gm != "human":
        raise Refusal("The engine is the GM of this session, and keeps its hand to itself.")
    return screens.gm_hand(scene.state)


def _playable(scene: Scene[State], args: list[str]) -> list[Suggestion]:
    facing = scene.state.facing
    return (
        []
        if args or not facing or scene.state.options.physical
        else [(each, fit(each, facing)) for each in fitting(scene.state.hand, facing)]
    )


VERBS: tuple[Verb[State], ...] = (
    _move(
        c.Legwork,
        "/legwork [TOPIC][: your finding]",
        "Case the place: layout, security, personnel, threats or risks.",
        _legwork,
        offering(*TOPICS),
    ),
    _move(c.Go, "/go", "Stop planning and start the run."),
    Verb(
        "goal",
        "/goal: words",
        "Put the goal in your own words. With real cards, /goal CARD names its card.",
        _goal,
        lambda state: state.phase == "plan" or (state.phase == "run" and state.table[0].card == FACE_DOWN),
    ),
    _move(c.Describe, "/finding [ID]: words", "Put a finding in your own words.", _finding, task_line.obstacle_ids),
    _move(c.Pause, "/pause", "Stop the planning clock until your next legwork."),
    _move(c.Attempt, task_line.USAGE, "Try an obstacle.", task_line.read_task, task_line.complete_task),
    _move(c.Play, "/play CARD", "Answer with a card.", lambda state, typed: c.Play(card=card(typed.args)), _playable),
    _move(c.Concede, "/concede", "Give up this task. The obstacle stays."),
    _move(c.Keep, "/keep", "Keep the beaten obstacle's card, toward a new aspect."),
    _move(c.Return, "/return", "Shuffle that card back into the deck, for 1 less suspicion."),
    _move(
        c.ActAs,
        "/as ALIAS",
        "Act as another operative.",
        lambda state, typed: c.ActAs(operative=task_line.operative_named(state, typed.args)),
        task_line.aliases,
    ),
    _move(c.Abort, "/abort", "Walk away from the job. It pays nothing."),
    _move(
        c.Train,
        "/train APPROACH[: aspect]",
        "Spend kept cards on a new aspect.",
        _train,
        lambda scene, args: [] if args else [(approach, "") for approach in affordable(scene.state.operative)],
    ),
    _move(c.Splurge, "/splurge", "Blow every card you have on high living."),
    _move(c.NextJob, "/next [DIFFICULTY]", "Take another job with the same crew.", _next, offering(*DIFFICULTIES)),
    _move(
        c.PlaySurprise,
        "/surprise CARD[: words]",
        "Human GM: play a card as a surprise.",
        lambda state, typed: c.PlaySurprise(card=card(typed.args), words=typed.words),
        lambda scene, args: [] if args else [(each, "") for each in scene.state.gm_hand if each != FACE_DOWN],
    ),
    _move(
        c.NameCost,
        "/cost: words",
        "Human GM: name the price of the last success at a cost.",
        lambda state, typed: c.NameCost(words=only_words(typed, "you drop the crowbar")),
    ),
    _move(c.Pass, "/pass", "Human GM: play no more surprises in this task."),
    looking("gm", "Human GM: show your hand.", _gm_hand, lambda state: state.options.gm == "human"),
    looking("look", "Show the table, and your hand.", screens.look),
    looking("sheet", "Show the crew's aspects and kept cards.", screens.sheets),
    Verb(
        "odds",
        "/odds [OBSTACLE [with ASPECTS]]",
        "Show the odds of a task for each draw size.",
        previews.odds_command,
        lambda state: state.phase == "run",
        task_line.complete_task,
    ),
)
