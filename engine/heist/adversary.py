"""The opposition, who comes upon what the crew leaves behind and closes in. It changes no number."""

from engine.heist import events as e
from engine.heist import keys
from engine.heist.script import Script
from engine.heist.state import GOAL_ID, Trace
from engine.heist.tables import Adversary, nth
from engine.keys import Key, slot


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


def take_back(script: Script, key: Key) -> None:
    """For a trace of something that, in the end, was never told."""
    script.plot = script.plot.but(traces=tuple(each for each in script.plot.traces if each.key != key))


def consequence(script: Script, event: e.ConsequenceCame) -> None:
    key, task = keys.Consequence(event.number), script.decision.state.task
    hurdle = script.hurdle(task.obstacle.id) if task else None
    where = hurdle.where if hurdle else None
    pools = [getattr(job.consequences, event.tier) for job in script.jobs]
    fitting = ([each for each in pool if where in (None, *each.where)] for pool in pools)
    entry = script.decision.chance.pick(next(filter(None, fitting), pools[0]))
    script.copy(entry, key.name, key.echo)
    script.echoes += [key.echo] * bool(entry.echo)
    # It follows from the latest trace that nobody has heard of.
    unheard = [each for each in script.plot.traces if not each.heard]
    cause = unheard[-1] if unheard else _some_trace(script, key.text, _tried(script)[-1])
    _tell(script, key.text, entry.text, cause)
    named = cause if "{trace}" in entry.text.lower() else None
    traces = (each.but(heard=True) if each == named else each for each in script.plot.traces)
    script.plot = script.plot.but(traces=tuple(traces))
    if adversary := _adversary(script):
        _step(script, key.step, adversary.steps[event.number - 1], but=named)


def _step(script: Script, key: Key, words: str, *, but: Trace | None) -> None:
    """The opposition works along the trail from its start, and looks at nothing twice."""
    searched, tried = script.plot.searched or 0, _tried(script)
    trace = next((each for each in script.plot.traces if not but or each.key != but.key), None)
    trace = trace or _some_trace(script, key, next((each for each in tried if each > searched), tried[-1]))
    _tell(script, key, words, trace)
    take_back(script, trace.key)
    script.plot = script.plot.but(searched=max(trace.obstacle, searched))


def _tell(script: Script, key: Key, words: str, trace: Trace) -> None:
    script.tell("consequence", script.put(key, words, trace=trace.key, scene=script.name_of(trace.obstacle)))


def _tried(script: Script) -> list[int]:
    """Where the crew has been, ending with where it is. A GM may raise suspicion before any task."""
    state = script.decision.state
    here = state.task.obstacle.id if state.task else state.open_obstacles[0].id
    untried = {each.id for each in state.table if not each.failures}
    found = range(GOAL_ID + 1, GOAL_ID + 1 + state.findings)
    return [*(each for each in found if each not in untried and each != here), here]


def _some_trace(script: Script, key: Key, obstacle: int) -> Trace:
    """Somebody who was fooled, or an obstacle in the player's own words, leaves none of its own."""
    # A scenario's obstacle may be a timetable or a doubt, which nothing can be near.
    near = f" near {slot(script.name_of(obstacle))}" * (not script.scenario)
    words = script.take(script.lines("some_trace"))[1] + near
    return Trace(script.put(Key(f"{key}.trace"), words), obstacle)
