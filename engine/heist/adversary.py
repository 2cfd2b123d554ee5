"""The opposition, who comes upon what the crew leaves behind and closes in. It changes no number."""

from engine.heist import events as e
from engine.heist import keys
from engine.heist.script import Script
from engine.heist.state import Trace
from engine.heist.tables import Adversary, Where, nth
from engine.keys import Key


def _adversary(script: Script) -> Adversary | None:
    place = nth(script.job.places, script.plot.place)
    return (place and place.adversary) or script.tables.anywhere.places[0].adversary


def acts(script: Script, part: str) -> list[Key]:
    adversary = _adversary(script)
    return [script.put(keys.adversary(part), getattr(adversary, part))] if adversary else []


def leave(script: Script, key: Key, words: str, obstacle: int) -> None:
    if words and script.once(key):
        script.write(key, words)
        script.plot = script.plot.but(traces=(*script.plot.traces, Trace(key, obstacle)))


def whereabouts(script: Script) -> Where | None:
    task = script.decision.state.task
    hurdle = task and script.hurdle(task.obstacle.id)
    return hurdle.where if hurdle else None


def consequence(script: Script, event: e.ConsequenceCame) -> None:
    key, where = keys.Consequence(event.number), whereabouts(script)
    pools = [getattr(job.consequences, event.tier) for job in script.jobs]
    fitting = ([each for each in pool if where in (None, *each.where)] for pool in pools)
    entry = script.decision.chance.pick(next(filter(None, fitting), pools[0]))
    script.copy(entry, key.name, key.echo)
    script.echoes += [key.echo] * bool(entry.echo)
    script.tell("consequence", _following(script, key.text, entry.text, latest=True))
    if adversary := _adversary(script):
        script.tell("consequence", _following(script, key.step, adversary.steps[event.number - 1], latest=False))


def _following(script: Script, key: Key, words: str, *, latest: bool) -> Key:
    """A consequence follows from the latest trace. The opposition works along the trail from its start."""
    traces, state = list(script.plot.traces), script.decision.state
    if traces:
        trace = traces[-1 if latest else 0]
    else:
        # A GM's ruling, or an obstacle in the player's own words, may have left none.
        obstacle = state.task.obstacle.id if state.task else state.open_obstacles[0].id
        trace = Trace(script.put(Key(f"{key}.trace"), script.take(script.lines("some_trace"))[1]), obstacle)
    if "{trace}" in words.lower() or not latest:
        script.plot = script.plot.but(traces=tuple(each for each in traces if each != trace))
    if not latest:
        script.plot = script.plot.but(searched=max(trace.obstacle, script.plot.searched or 0))
    return script.put(key, words, trace=trace.key, scene=script.name_of(trace.obstacle))
