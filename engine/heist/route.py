"""H19: choosing each finding so that the route leads inward, from the street to the prize."""

from engine.heist import events as e
from engine.heist import keys
from engine.heist.plan import findings_needed
from engine.heist.script import Script
from engine.heist.staging import own_id
from engine.heist.state import GOAL_ID, approach_of
from engine.heist.tables import DEEPEST, ObstacleEntry
from engine.keys import Key, slot

# What counts against an entry, in steps of depth. Those within a step of the best are all in the running.
_BACKWARD, _BORROWED, _OFF_TOPIC, _MET_BEFORE = 5, 3, 2.5, 3
_BACK_IN_PUBLIC, _OUT_AGAIN, _CONFUSING = 3, 40, 8
_LAST_RESORT = 30  # A scenario is known by its own entries, so it borrows only when they have run out.
_SHORTEST_ROUTE = 4
_REMINDERS = 2  # Findings that name a scenario again, after each of its names has had one.


def find(script: Script, event: e.Found, *, on_topic: bool) -> None:
    """`on_topic` if the player chose the topic, and so expects to hear of it."""
    state, approach, last = script.decision.state, approach_of(event.card), script.plot.depth
    steps = max(findings_needed(state), _SHORTEST_ROUTE)
    due = min(DEEPEST, 1 + (DEEPEST - 1) * (state.findings - 1) / (steps - 0.5))
    met = {name for past in script.story.history for name in past.met}
    so_far = [script.hurdle(number) for number in range(GOAL_ID + 1, event.obstacle)]
    before = [each for each in so_far if isinstance(each, ObstacleEntry)]

    def misfit(name: str, entry: ObstacleEntry, borrowed: bool) -> float:
        depth = entry.depth or due
        route = _BACKWARD * max(0, last - depth) + abs(depth - due) + _out_of_order(entry, before)
        return (
            route
            + (_LAST_RESORT if script.scenario else _BORROWED) * borrowed
            + _OFF_TOPIC * (on_topic and entry.topic != event.topic)
            + _LAST_RESORT * (borrowed and entry.id in script.job.out_of_place)
            + _MET_BEFORE * (name in met)
            + _CONFUSING * (name in alike or script.shares_a_name(entry.name, entry.finding))
        )

    every = {f"{job.name}/{entry.id}": (entry, job is not script.job) for job in script.jobs for entry in job.obstacles}
    suited = {
        name: (entry, borrowed)
        for name, (entry, borrowed) in every.items()
        if entry.approach == approach or (approach == "joker" and script.scenario and not borrowed)
    }
    # An obstacle of another suit is better than one that lies on the route twice.
    suited = every if all(map(script.told, suited)) else suited
    if script.scenario and (unfound := script.story.unfound()):
        own = script.scenario.obstacles
        number = next((each for each in unfound if own[each].approach in (None, approach)), unfound[0])
        suited = {f"{script.job.name}/{own_id(number)}": (script.job.obstacles[number], False)}
    alike = script.like_those_met(suited)
    scores = {name: misfit(name, *each) for name, each in suited.items() if not script.told(name)}
    best = min(scores.values(), default=0)
    near = {name: suited[name] for name, score in scores.items() if score < best + 1}
    key = keys.Obstacle(event.obstacle)
    script.entries[key.stem], (entry, _) = script.take(near, suited)
    script.plot = script.plot.but(depth=max(last, entry.depth))
    script.copy(entry, key.name, key.finding)
    script.write(key.tags, " ".join(entry.tags))
    script.write(key.spot, entry.spot or slot(key.name))
    script.write(keys.TOPIC, event.topic if script.scenario else entry.topic)
    script.tell("finding", key.finding, *_tied_in(script, entry, state.findings))


def _tied_in(script: Script, entry: ObstacleEntry, number: int) -> list[Key]:
    """An entry from the tables could be in any job, so a scenario's names take turns to claim it."""
    own = script.scenario
    if not own or entry.id in map(own_id, range(len(own.obstacles))):
        return []
    pools = {"place": "at_place", "target": "before_target", "opposition": "by_opposition"}
    names = [name for name in pools if getattr(own, name)]
    if not names or number > len(names) + _REMINDERS:
        return []
    name = names[(number - 1) % len(names)]
    return [] if f"{{{name}}}" in entry.finding.lower() else [script.line(script.lines(pools[name]))]


def _out_of_order(entry: ObstacleEntry, before: list[ObstacleEntry]) -> int:
    """What depth alone does not say: nobody gets in twice, or goes back to the front of the house."""
    if entry.outer and any(
        each.outer != "approach" or (entry.where == "outside" and each.where != "outside") for each in before
    ):
        return _OUT_AGAIN
    if entry.crosses and any(each.crosses == entry.crosses for each in before):
        return _OUT_AGAIN
    if not before or entry.where != "public":
        return 0
    last = before[-1]
    by_the_back = last.outer == "entrance" and last.where != "public" and entry.depth <= last.depth + 1
    return _BACK_IN_PUBLIC * (by_the_back or (last.depth == entry.depth and last.where in ("backstage", "hidden")))
