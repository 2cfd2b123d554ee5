"""A job's world: the back room, the street, and a place for each obstacle in the order found (H19)."""

from functools import lru_cache
from typing import Any

from engine.cards import FACE_DOWN
from engine.dressing import Answer
from engine.heist import events as e
from engine.heist import keys
from engine.heist.plot import ties_of
from engine.heist.state import GOAL_ID, State
from engine.keys import TITLE, Key, slot
from engine.world import World
from narrator.games.heist import screens
from narrator.games.heist.screens import BASE, OUTSIDE
from narrator.games.heist.tables import tables_of
from narrator.kit.setting import Named, Occasion, Setting, Shift, Source
from narrator.kit.turn import Scene, Turn

_OUR_OWN = "Nobody hired us. This one is ours."
_PLAIN_ROOM = "The crew plans in a borrowed back room, with a drawing of {place} on the table."
_BACK_ROOM = "The crew plans in a borrowed back room, with one good chair, a kettle and a plan of {place} on the table."


def _sources(state: State) -> list[Source]:
    scenario = state.story.scenario
    # A scenario's names are its own, whatever else has them too.
    files = () if scenario else (state.story.kind, "anywhere")
    admits = (Answer(slot(keys.twist("ask")), slot(keys.twist("admits"))),) * (
        state.story.plot.twist is not None and not scenario
    )
    client = Named(slot(keys.CLIENT), "who hired you", "friendly", admits)
    opposition = Named(
        slot(keys.OPPOSITION), "who stands in your way" if scenario else "who runs security at {place}", "wary"
    )
    sources = [
        Source(
            name=BASE,
            of=slot(TITLE),
            files=files,
            text=keys.BRIEFING,
            lie="route",
            place="the back room",
            view=_PLAIN_ROOM if scenario else _BACK_ROOM,
            person=client if state.story.has_client else None,
            thing=slot(keys.TARGET),
        ),
        Source(
            name=OUTSIDE,
            of=slot(keys.PLACE),
            files=files,
            text=keys.SETTING,
            lie="route",
            place="outside {place}",
            view=slot(keys.SETTING),
            person=opposition,
        ),
    ]
    for number, own in enumerate(scenario.people if scenario else ()):
        who = keys.Person(number)
        cues = f"know heard tell secret anything {slot(who.name)} {slot(who.knows)}"
        knows = (Answer(cues, slot(who.knows)),) * bool(own.knows)
        wants, news = slot(who.wants) * bool(own.wants), slot(who.knows) * bool(own.knows)
        person = Named(slot(who.name), slot(who.about), knows=knows, wants=wants, news=news)
        sources.append(Source(name=who.stem, of=slot(who.name), files=(), person=person, roams=True))
    if friend_of := state.story.entries.get("friend"):
        past = keys.Past(int(friend_of))
        friend = Named(slot(past.client), f"who once hired you to get {slot(past.target)}", "friendly")
        sources.append(Source(name="friend", of=slot(past.client), files=(), person=friend, roams=True))
    ties, tables = _ties(state), tables_of(state)
    for alias in (each.alias for each in state.crew if len(state.crew) > 1):
        crewmate = Named(alias, "one of the crew", "friendly", ties, boss="" if state.story.has_client else _OUR_OWN)
        sources.append(Source(name=f"crew.{len(sources)}", of=alias, files=("crew",), person=crewmate, roams=True))
    for number in range(GOAL_ID, GOAL_ID + state.findings + 1):
        has_spot = bool(scenario) and state.story.entries.get(keys.Obstacle(number).stem) not in ("", FACE_DOWN)
        hurdle = (
            tables.hurdle(state.story.kind, state.story.entries.get(keys.Obstacle(number).stem, ""))
            if scenario
            else None
        )
        more = (
            " ".join((*hurdle.success, *hurdle.failure, hurdle.changed, *(each.text for each in hurdle.costs)))
            if hurdle
            else ""
        )
        sources.append(_stop(number, files, more, has_spot=has_spot))
    return sources + _passing(state.surprises, state.consequences, files)


# Every turn asks for all of these.
@lru_cache(maxsize=256)
def _stop(number: int, files: tuple[str, ...], more: str, *, has_spot: bool) -> Source:
    key = keys.Obstacle(number)
    return Source(
        name=key.stem,
        of=slot(key.name),
        files=files,
        text=key.finding,
        lie="end" if number == GOAL_ID else "route",
        place=slot(key.spot if has_spot else key.name),
        view=slot(key.finding),
        post=slot(key.name),
        more=more,
    )


@lru_cache(maxsize=16)
def _passing(surprises: int, consequences: int, files: tuple[str, ...]) -> list[Source]:
    passing: tuple[keys.Surprise | keys.Consequence, ...] = (
        *map(keys.Surprise, range(1, surprises + 1)),
        *map(keys.Consequence, range(1, consequences + 1)),
    )
    return [Source(name=key.stem, of=slot(key.name), files=files, text=key.text) for key in passing]


def _ties(state: State) -> tuple[Answer, ...]:
    ties = ties_of(len(state.crew), state.story.plot.tie, tables_of(state).crew.ties)
    return tuple(
        Answer(tie.ask, tie.say.replace("{one}", state.crew[one].alias).replace("{other}", state.crew[other].alias))
        for (one, other), tie in ties.items()
        if tie.say
    )


def _arrival(turn: Turn[State]) -> str | None:
    if turn.first(e.JobBegan) or turn.first(e.JobEnded):
        return BASE
    # One taken out of its turn is groundwork, and the crew stays where it is.
    if (began := turn.first(e.TaskBegan)) and began.obstacle == turn.before.open_obstacles[0].id:
        return keys.Obstacle(began.obstacle).stem
    return OUTSIDE if turn.first(e.RunBegan) else None


def about(scene: Scene[State], obstacle: int) -> str:
    key, words = keys.Obstacle(obstacle), scene.words
    return f"{words[key.name]} {words[key.tags]} {words[keys.TARGET] if obstacle == GOAL_ID else ''}"


def _occasion(turn: Turn[State]) -> Occasion | None:
    task, picked, words = turn.state.task, turn.first(e.WordsPicked), turn.words
    last = bool(turn.first(e.JobEnded))
    if not (task and picked and picked.beat in ("task", "surprise")):
        return Occasion(BASE, "", last) if last else None
    ways_out = (keys.way_out("quiet"), keys.way_out("alarmed"))
    getaway = next((key for key in picked.coda if key in ways_out), None)
    key, subject = keys.Obstacle(task.obstacle.id), about(Scene(turn.state, words), task.obstacle.id)
    paid = words.get(key.plan, "") if task.obstacle.planned else ""
    return Occasion(key.stem, subject, last, words.get(keys.Task(task.number).intent, ""), paid, getaway)


def _shifts(turn: Turn[State]) -> list[Shift]:
    state, shifts = turn.state, []
    if state.task and (ended := turn.first(e.TaskEnded)) and ended.outcome == "fail":
        shifts.append(Shift(keys.Obstacle(state.task.obstacle.id).stem, attitude="hostile"))
    if turn.first(e.ConsequenceCame) and (searched := state.story.plot.searched):
        shifts.append(Shift(OUTSIDE, keys.Obstacle(searched).stem, "hostile" if state.alarmed else None))
    return shifts


def _located(view: dict[str, Any], world: World | None) -> dict[str, Any]:
    table = [each | {"place": world and world.place_of(keys.Obstacle(each["id"]).stem)} for each in view["table"]]
    people = (each.id for each in (world.beings if world else ()) if (each.kind, each.source) == ("person", OUTSIDE))
    return view | {"table": table, "opposition": next(people, None)}


def _barrier(scene: Scene[State], source: str) -> str:
    """Legwork goes everywhere. On the night, walking stops at the first obstacle that still stands."""
    state, wanted = scene.state, keys.Obstacle.of(Key(source))
    if state.phase in ("task", "settle"):
        return "A task is under way, so you stay where you are until it is settled."
    if state.phase != "run" or not wanted:
        return ""
    first = state.open_obstacles[0]
    if not first.goal and (wanted.number == GOAL_ID or wanted.number > first.id):
        return (
            f"You cannot just walk there, past {screens.obstacle_name(scene.words, first.id)}. Say how you "
            "take that on, or any other obstacle."
        )
    return ""


SETTING: Setting[State] = Setting(
    sources=_sources,
    arrival=_arrival,
    occasion=_occasion,
    barrier=_barrier,
    shifts=_shifts,
    located=_located,
    chart=lambda scene, here: [screens.route(scene, here)],
)
