"""The slash commands of Heist Aces."""

from engine.cards import FACE_DOWN
from engine.game import Command
from engine.heist import commands as c
from engine.heist.answers import fit, fitting
from engine.heist.decide import allowed, check_allowed
from engine.heist.legal import legal
from engine.heist.score import affordable
from engine.heist.state import SUIT_OF, TOPICS, State
from engine.refusal import Refusal
from narrator.games.heist import previews, screens, task_line
from narrator.games.heist.creation import MAX_ASPECT
from narrator.games.heist.tables import nearest_job
from narrator.kit.parsing import Parsed, as_card, bare, card, choice, number, only_words
from narrator.kit.screen import Screen
from narrator.kit.turn import Scene
from narrator.kit.verbs import DIFFICULTIES, Moves, Suggestion, Verb, looking, offering

# Moves that the rules may refuse even in their own phase.
_WHEN_LEGAL = (c.Legwork, c.Go, c.Play, c.Concede, c.Flashback, c.Pass, c.Train, c.Splurge)


def _is_open(state: State, kind: type[Command]) -> bool:
    if kind in _WHEN_LEGAL:
        return any(isinstance(move, kind) for move in legal(state))
    if kind is c.PlaySurprise:
        return any(isinstance(move, kind) for move in legal(state)) or (
            state.phase != "task" and allowed(state, kind) and bool(state.gm_hand)
        )
    pointless = {c.ActAs: len(state.crew) == 1, c.Pause: not state.clock_running, c.Describe: not state.findings}
    return allowed(state, kind) and not pointless.get(kind)


_MOVES = Moves(check_allowed, _is_open, lambda parsed, usage: bare(parsed))
_MOVES.names.update({c.NameGoal: "goal", c.TurnGoal: "goal", c.Plan: "plan"})


def spell(state: State, command: Command) -> str:
    match command:
        case c.Attempt():
            return task_line.spell_task(state, command)
        case c.Play() | c.PlaySurprise() | c.TurnGoal():
            argument = command.card
        case c.Legwork():
            argument = " ".join(filter(None, (command.topic, command.card, "by" * command.by)))
        case c.ActAs():
            argument = state.crew[command.operative].alias
        case c.Plan():
            argument = str(command.obstacle)
        case c.SetSuspicion():
            argument = f"suspicion {command.suspicion}"
        case c.AddObstacle():
            argument = command.card or ""
        case c.Train():
            argument = command.approach
        case _:
            argument = ""
    return f"/{_MOVES.names[type(command)]} {argument}".strip()


def _legwork(scene: Scene[State], parsed: Parsed) -> Command:
    args = parsed.args.lower().split()
    topic = next((topic for topic in TOPICS if topic in args), None)
    rest = " ".join(arg for arg in args if arg not in (topic, "by"))
    if rest and not (scene.state.options.physical or as_card(rest)):
        choice(parsed.args, TOPICS, "topic")
    return c.Legwork(topic=topic, card=card(rest) if rest else None, by="by" in args, words=parsed.words)


def _goal(scene: Scene[State], parsed: Parsed) -> Command:
    if scene.state.options.physical and not parsed.words and (named := as_card(parsed.args)):
        return c.TurnGoal(card=named)
    words = only_words(parsed, "steal back a racehorse")
    return c.NameGoal(words=words, kind=nearest_job(words))


def _finding(scene: Scene[State], parsed: Parsed) -> Command:
    obstacle = number(parsed.args, "a finding's id") if parsed.args else scene.state.table[-1].id
    return c.Describe(obstacle=obstacle, words=parsed.words)


def _train(scene: Scene[State], parsed: Parsed) -> Command:
    if len(parsed.words) > MAX_ASPECT:
        raise Refusal(f"An aspect is at most {MAX_ASPECT} characters. Say it in fewer.")
    return c.Train(approach=choice(parsed.args, list(SUIT_OF), "approach"), words=parsed.words)


def _flashback(scene: Scene[State], parsed: Parsed) -> Command:
    return c.Flashback(words=only_words(parsed, "") if parsed.args else "")


def _set(scene: Scene[State], parsed: Parsed) -> Command:
    track, _, value = parsed.args.partition(" ")
    choice(track, ("suspicion",), "track")
    return c.SetSuspicion(number(value, "a number, as in /set suspicion 6"))


def _next(scene: Scene[State], parsed: Parsed) -> Command:
    return c.NextJob(difficulty=choice(parsed.args, DIFFICULTIES, "difficulty") if parsed.args else None)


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
    _MOVES.verb(
        c.Legwork,
        "/legwork [TOPIC] [by][: words]",
        "Case the place: layout, security, personnel, threats or risks. Words are your own finding or, after by, "
        "your method.",
        _legwork,
        offering(*TOPICS),
    ),
    _MOVES.verb(c.Go, "/go", "Stop planning and start the run."),
    Verb(
        "goal",
        "/goal: words",
        "Put the goal in your own words. With real cards, /goal CARD names its card.",
        _goal,
        lambda state: state.phase == "plan" or (state.phase == "run" and state.table[0].card == FACE_DOWN),
    ),
    _MOVES.verb(
        c.Describe, "/finding [ID]: words", "Put a finding in your own words.", _finding, task_line.obstacle_ids
    ),
    _MOVES.verb(c.Pause, "/pause", "Stop the planning clock until your next legwork."),
    _MOVES.verb(c.Attempt, task_line.USAGE, "Try an obstacle.", task_line.read_task, task_line.complete_task),
    _MOVES.verb(
        c.Play,
        "/play CARD[: what you do]",
        "Answer with a card.",
        lambda scene, parsed: c.Play(card=card(parsed.args)),
        _playable,
    ),
    _MOVES.verb(
        c.Flashback,
        "/flashback[: what you prepared]",
        "After a failure, spend an edge to try again at once.",
        _flashback,
    ).but(recent=True),
    _MOVES.verb(c.Concede, "/concede", "Give up this task. The obstacle stays."),
    _MOVES.verb(c.Keep, "/keep", "Keep the beaten obstacle's card, toward a new aspect."),
    _MOVES.verb(c.Return, "/return", "Shuffle that card back into the deck, for 1 less suspicion."),
    _MOVES.verb(
        c.ActAs,
        "/as ALIAS",
        "Act as another operative.",
        lambda scene, parsed: c.ActAs(operative=task_line.operative_named(scene.state, parsed.args)),
        task_line.aliases,
    ),
    _MOVES.verb(c.Abort, "/abort", "Walk away from the job. It pays nothing."),
    _MOVES.verb(
        c.Train,
        "/train APPROACH[: aspect]",
        "Spend kept cards on a new aspect.",
        _train,
        lambda scene, args: [] if args else [(approach, "") for approach in affordable(scene.state.operative)],
    ),
    _MOVES.verb(c.Splurge, "/splurge", "Blow every card you have on high living."),
    _MOVES.verb(
        c.NextJob, "/next [DIFFICULTY]", "Take another job with the same crew.", _next, offering(*DIFFICULTIES)
    ),
    _MOVES.verb(
        c.PlaySurprise,
        "/surprise CARD[: words]",
        "Human GM: play a card as a surprise. Between tasks, it waits for the next.",
        lambda scene, parsed: c.PlaySurprise(card=card(parsed.args), words=parsed.words),
        lambda scene, args: [] if args else [(each, "") for each in scene.state.gm_hand if each != FACE_DOWN],
        access="gm",
    ),
    _MOVES.verb(
        c.NameCost,
        "/cost: words",
        "Human GM: name the price of the last success at a cost.",
        lambda scene, parsed: c.NameCost(words=only_words(parsed, "you drop the crowbar")),
        access="gm",
    ),
    _MOVES.verb(
        c.AddObstacle,
        "/obstacle [CARD]: words",
        "Human GM: add an obstacle, at the end of the route.",
        lambda scene, parsed: c.AddObstacle(card=card(parsed.args) if parsed.args else None),
        access="gm",
    ).but(recent=True),
    _MOVES.verb(
        c.SetSuspicion, "/set suspicion N", "Human GM: overrule the track.", _set, offering("suspicion"), access="gm"
    ).but(recent=True),
    _MOVES.verb(c.Pass, "/pass", "Human GM: play no more surprises in this task.", access="gm"),
    looking("gm", "Human GM: show your hand.", _gm_hand, lambda state: state.options.gm == "human", "gm"),
    looking("look", "Show the table, and your hand.", screens.look),
    looking("sheet", "Show the crew's aspects and kept cards.", screens.sheets),
    Verb(
        "odds",
        "/odds [OBSTACLE [with ASPECTS]]",
        "Show the odds of a task for each draw size.",
        previews.odds_command,
        lambda state: state.phase == "run",
        task_line.complete_task,
        access="anyone",
    ),
)
