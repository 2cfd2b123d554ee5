"""A job's world: the back room, the street, and a place for each obstacle in the order found (H19)."""

from engine.heist import events as e
from engine.heist import keys
from engine.heist.state import GOAL_ID, State
from engine.keys import TITLE, Key, slot
from narrator.games.heist import screens
from narrator.kit.setting import Named, Occasion, Setting, Source
from narrator.kit.turn import Scene, Turn

BASE, OUTSIDE = "commission", "outside"
_BACK_ROOM = "The crew plans in a borrowed back room, with one good chair, a kettle and a plan of {place} on the table."


def _sources(state: State) -> list[Source]:
    files = (state.story.kind, "anywhere")
    client = Named(slot(keys.CLIENT), "who hired you", "friendly")
    opposition = Named(slot(keys.OPPOSITION), "who runs security at {place}", "wary")
    sources = [
        Source(
            name=BASE,
            of=slot(TITLE),
            files=files,
            text=keys.BRIEFING,
            lie="route",
            place="the back room",
            view=_BACK_ROOM,
            person=client,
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
    for alias in (each.alias for each in state.crew if len(state.crew) > 1):
        crewmate = Named(alias, "one of the crew", "friendly")
        sources.append(Source(name=f"crew.{len(sources)}", of=alias, files=("crew",), person=crewmate, roams=True))
    for key in map(keys.Obstacle, range(GOAL_ID, GOAL_ID + state.findings + 1)):
        name, goal = slot(key.name), key.number == GOAL_ID
        sources.append(
            Source(
                name=key.stem,
                of=name,
                files=files,
                text=key.finding,
                lie="end" if goal else "route",
                place=name,
                view=slot(key.finding),
            )
        )
    passing: tuple[keys.Surprise | keys.Consequence, ...] = (
        *map(keys.Surprise, range(1, state.surprises + 1)),
        *map(keys.Consequence, range(1, state.consequences + 1)),
    )
    return sources + [Source(name=key.stem, of=slot(key.name), files=files, text=key.text) for key in passing]


def _arrival(turn: Turn[State]) -> str | None:
    if turn.first(e.JobBegan) or turn.first(e.JobEnded):
        return BASE
    if began := turn.first(e.TaskBegan):
        return keys.Obstacle(began.obstacle).stem
    return OUTSIDE if turn.first(e.RunBegan) else None


def about(scene: Scene[State], obstacle: int) -> str:
    key, words = keys.Obstacle(obstacle), scene.words
    return f"{words[key.name]} {words[key.tags]} {words[keys.TARGET] if obstacle == GOAL_ID else ''}"


def _occasion(turn: Turn[State]) -> Occasion | None:
    task, picked = turn.state.task, turn.first(e.WordsPicked)
    if not (task and picked and picked.beat in ("task", "surprise")):
        return None
    subject = (
        f"{about(Scene(turn.state, turn.words), task.obstacle.id)} {turn.words.get(keys.Task(task.number).intent, '')}"
    )
    return Occasion(keys.Obstacle(task.obstacle.id).stem, subject, last=task.obstacle.goal)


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


def _mark(scene: Scene[State], source: str) -> str:
    if not (key := keys.Obstacle.of(Key(source))):
        return ""
    name = scene.words[keys.TARGET] if key.number == GOAL_ID else screens.obstacle_name(scene.words, key.number)
    standing = any(each.id == key.number for each in scene.state.table)
    return name if standing else f"{name}: done"


SETTING: Setting[State] = Setting(sources=_sources, arrival=_arrival, occasion=_occasion, barrier=_barrier, mark=_mark)
