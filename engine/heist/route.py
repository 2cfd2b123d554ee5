"""H19: choosing each finding so that the route leads inward, from the street to the prize."""

from engine.heist import events as e
from engine.heist import keys
from engine.heist.plan import findings_needed
from engine.heist.script import Script
from engine.heist.state import approach_of
from engine.heist.tables import DEEPEST, ObstacleEntry

# What counts against an entry, in steps of depth. Those within a step of the best are all in the running.
_BACKWARD, _BORROWED, _OFF_TOPIC, _MET_BEFORE = 4, 3, 2.5, 3
_SHORTEST_ROUTE = 4


def find(script: Script, event: e.Found, *, on_topic: bool) -> None:
    """`on_topic` if the player chose the topic, and so expects to hear of it."""
    state, approach, last = script.decision.state, approach_of(event.card), script.plot.depth
    steps = max(findings_needed(state), _SHORTEST_ROUTE)
    due = min(DEEPEST, 1 + (DEEPEST - 1) * (state.findings - 1) / (steps - 0.5))
    met = {name for past in script.story.history for name in past.met}

    def misfit(name: str, entry: ObstacleEntry, borrowed: bool) -> float:
        depth = entry.depth or due
        route = _BACKWARD * max(0, last - depth) + abs(depth - due)
        return (
            route
            + _BORROWED * borrowed
            + _OFF_TOPIC * (on_topic and entry.topic != event.topic)
            + _MET_BEFORE * (name in met)
        )

    suited = {
        f"{job.name}/{entry.id}": (entry, job is not script.job)
        for job in script.jobs
        for entry in job.obstacles
        if entry.approach == approach
    }
    scores = {name: misfit(name, *each) for name, each in suited.items() if not script.told(name)}
    best = min(scores.values(), default=0)
    near = {name: suited[name] for name, score in scores.items() if score < best + 1}
    key = keys.Obstacle(event.obstacle)
    script.entries[key.stem], (entry, _) = script.take(near, suited)
    script.plot = script.plot.but(depth=max(last, entry.depth))
    script.copy(entry, key.name, key.finding)
    script.write(key.tags, " ".join(entry.tags))
    script.write(keys.TOPIC, entry.topic)
    script.tell("finding", key.finding)
