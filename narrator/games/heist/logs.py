"""What Heist Aces supplies for logs."""

from collections.abc import Callable

from engine.cards import FACE_DOWN
from engine.chance import Chance
from engine.game import Bot, Command
from engine.heist import commands as c
from engine.heist import events as e
from engine.heist import keys, suspicion
from engine.heist.bots import TEMPERAMENTS, until_paid
from engine.heist.state import GOAL_ID, SUIT_OF, State
from engine.keys import TITLE, Words
from narrator.base.text import as_sentence, fill
from narrator.games.heist import deeds, screens
from narrator.games.heist.creation import ready_made, renamed
from narrator.games.heist.tables import stock_crew
from narrator.kit.creation import Setup
from narrator.kit.logs import Action, Guide, Logs, Measure, Member, Roll, phrase
from narrator.kit.screen import GAP, CardRow, Cards, Screen, line
from narrator.kit.turn import Scene, Turn

_VERDICTS = {"clean": "Success", "cost": "Success at a cost", "fail": "Fail"}
_TIERS = ("mishap", "questions", "alarm", "police")


def _recruit(setup: Setup, chance: Chance) -> Command:
    own = setup.scenario
    size = setup.crew or (own and max(own.crew, len(own.aliases))) or chance.pick((1, 2, 2, 3), "bots")
    # A ready-made crew always starts with a Ghost, so the same few faces would lead every log.
    crew = chance.sample(ready_made(setup, max(size, len(SUIT_OF)), chance), size, "crew")
    return c.Begin(crew=renamed(crew, setup), options=setup.options, scenario=setup.scenario)


def _playing(bot: Bot[State]) -> Callable[[State, Chance], Command | None]:
    move = until_paid(bot)
    return lambda state, chance: deeds.with_edges(state, move(state, chance))


def _declare(scene: Scene[State], command: Command, chance: Chance, said: str) -> str:
    state = scene.state
    if isinstance(command, c.Plan | c.Flashback):
        wanted = command.obstacle if isinstance(command, c.Plan) else state.task and state.task.obstacle.id
        hurdle = deeds.hurdle_of(state, next(each for each in state.table if each.id == wanted))
        when = ("Earlier, " if state.story.scenario else "Three days earlier, ") * isinstance(command, c.Flashback)
        return fill(f"{when}I {hurdle.plan.words}.", scene.words.get) if hurdle and hurdle.plan else ""
    if not isinstance(command, c.Attempt):
        return ""
    [obstacle] = [each for each in state.table if each.id == command.obstacle]
    deed, name = deeds.in_words(state, command, chance, said), screens.obstacle_name(scene.words, obstacle.id)
    pool = "again" if obstacle.failures else "goal" if obstacle.goal else "declarations"
    return phrase("heist", pool, chance, said, bool(state.story.scenario), obstacle=name, deed=deed).replace(
        ".”.", ".”"
    )


def _names(scene: Scene[State]) -> dict[str, str]:
    crew = scene.state.crew
    return {str(key): scene.words[key] for key in (keys.TARGET, keys.PLACE, keys.OPPOSITION)} | {
        "alias": max(crew, key=lambda operative: len(operative.score) + len(operative.aspects)).alias,
        "obstacle": scene.words[keys.Obstacle(GOAL_ID).name],
    }


def _troubles(state: State, words: Words) -> list[str]:
    return [words[keys.Consequence(number + 1).name] for number in range(state.consequences)]


def _cast(turn: Turn[State]) -> list[Member]:
    story = turn.state.story
    # What the table says of them is a joke, and of the present day.
    about = {} if story.scenario else {operative.alias: operative.about for operative in stock_crew().operatives}
    return [
        Member(
            operative.alias,
            about.get(operative.alias, ""),
            tuple(
                f"{approach.title()}: {', '.join(screens.as_one(aspect.text) for aspect in operative.aspects_in(suit))}"
                for approach, suit in SUIT_OF.items()
            ),
        )
        for operative in turn.state.crew
    ]


def _section(turn: Turn[State]) -> str:
    # The phase after the last turn no longer says where that turn was taken.
    if (turn.before if turn.state.result else turn.state).phase != "plan":
        return "The run"
    return "The plan" if turn.state.findings else "The briefing"


def _action(turn: Turn[State]) -> Action | None:
    crew = turn.state.crew
    if planned := turn.first(e.Planned):
        return Action(turn.state.operative.alias, f"plans for {screens.obstacle_name(turn.words, planned.obstacle)}")
    if began := turn.first(e.TaskBegan):
        return Action(crew[began.operative].alias, f"takes on {screens.obstacle_name(turn.words, began.obstacle)}")
    if (found := turn.first(e.Found)) and not found.by_gm:
        return Action(crew[found.operative].alias, "does legwork")
    if turn.first(e.Trained):
        return Action(turn.state.operative.alias, "trains")
    return None


def _mechanics(turn: Turn[State], report: Screen) -> Screen:
    if all(isinstance(event, e.SteppedUp) for event in turn.events):
        return ()
    if not turn.first(e.JobBegan):
        return report
    known = [GAP, line(turn.words[TITLE].upper(), tone="strong")]
    known_too = [block for operative in turn.state.crew for block in screens.sheet(operative)]
    return [block for block in report if block not in (*known, *known_too)]


def _pictures(turn: Turn[State]) -> Screen:
    if turn.first(e.RunBegan):
        return [screens.route(Scene(turn.state, turn.words))]
    hand = tuple(card for drew in turn.all(e.HandDrew) for card in drew.cards)
    if not (hand and turn.state.task):
        return ()
    return [Cards((CardRow("facing", (turn.state.task.obstacle.card,)), CardRow("drawn", hand)))]


def _verdict(turn: Turn[State]) -> str:
    ended = turn.first(e.TaskEnded)
    return _VERDICTS[ended.outcome] if ended else ""


def _rolls(turn: Turn[State]) -> list[Roll]:
    task = turn.state.task
    drawn = [card for drew in turn.all(e.HandDrew) for card in drew.cards if card != FACE_DOWN]
    rolls = [Roll(f"draw {', '.join(drawn)} vs {task.obstacle.card}")] if drawn and task else []
    return rolls + [
        Roll(f"play {each.card} vs {each.against}", _VERDICTS[each.outcome]) for each in turn.all(e.Answered)
    ]


def _new_goal(turn: Turn[State]) -> str:
    picked = turn.first(e.WordsPicked)
    return as_sentence(turn.words[keys.GOAL]) if picked and picked.beat == "own_goal" else ""


def _measure(turn: Turn[State]) -> Measure | None:
    limit = turn.state.limit
    if not limit or not (turn.first(e.RunBegan) or turn.first(e.SuspicionSet)):
        return None
    tiers = (Guide(suspicion.threshold(limit, number), name) for number, name in enumerate(_TIERS, 1))
    guides = (Guide(0, "unseen"), *tiers, Guide(limit, screens.nemesis(turn.state), "bad"))
    return Measure("Suspicion, task by task", {"Suspicion": turn.state.suspicion}, guides)


LOGS: Logs[State] = Logs(
    temperaments={name: _playing(bot) for name, bot in TEMPERAMENTS.items()},
    recruit=_recruit,
    declare=_declare,
    sequel=lambda state: c.Begin(crew=state.crew, options=state.options, history=state.story.followed(state.result)),
    names=_names,
    is_straight=lambda state: bool(state.story.scenario),
    troubles=_troubles,
    cast=_cast,
    section=_section,
    action=_action,
    mechanics=_mechanics,
    pictures=_pictures,
    verdict=_verdict,
    rolls=_rolls,
    new_goal=_new_goal,
    measure=_measure,
)
