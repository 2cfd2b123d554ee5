"""Words for a task: its surprises, its costs and how it came out."""

from engine.cards import Card
from engine.game import Command, Event
from engine.heist import adversary, keys, plot
from engine.heist import events as e
from engine.heist.commands import Plan, PlaySurprise
from engine.heist.script import Script
from engine.heist.state import Answer, State, Task, approach_of
from engine.heist.tables import Cost, Hurdle, Preparation, SurpriseEntry, nth
from engine.keys import Key, slot
from engine.picker import numbered


def tell_task_event(script: Script, event: Event, before: State, command: Command) -> None:
    if isinstance(event, e.SurpriseAnnounced):
        _surprise(script, event, command.words, alarmed=before.alarmed)
        script.tell("announcement", keys.Surprise(event.number).text)
    task = script.decision.state.task
    if task is None:
        return
    match event:
        case e.TaskBegan() if command.words:
            script.write(keys.Task(task.number).intent, command.words, "player")
            if event.flashback and (prepared := _preparation(script, event.obstacle, command.words)):
                script.write(keys.Obstacle(event.obstacle).payoff, prepared.payoff)
                script.entries[keys.Task(task.number).prepared] = "table"
        case e.SurpriseMet():
            _open(script, task, before, "surprise")
            _tell_beaten_surprise(script, task, "surprise")
            script.tell("surprise", keys.Surprise(event.number).text)
        case e.Answered():
            if command.words:
                key = keys.Surprise(event.surprise).method if event.surprise else keys.Task(task.number).intent
                script.write(key, command.words, "player")
            if event.cost:
                _cost(script, task, event)
        case e.SurprisePlayed():
            _open(script, task, before, "surprise")
            _tell_beaten_surprise(script, task, "surprise")
            _surprise(script, event, command.words if isinstance(command, PlaySurprise) else "", alarmed=before.alarmed)
            script.tell("surprise", keys.Surprise(event.number).text)
        case e.TaskEnded():
            _open(script, task, before, "task")
            _outcome(script, task, event, alarmed=before.alarmed)


def lay_plan(script: Script, command: Plan) -> None:
    key, prepared = keys.Obstacle(command.obstacle), _preparation(script, command.obstacle, command.words)
    script.write(key.plan, command.words.rstrip("."), "player")
    script.write(key.payoff, prepared.payoff if prepared else "")
    script.entries[key.plan] = "table" if prepared else "own" if command.words else ""
    script.tell("plan", script.line(script.lines("plan_laid"), obstacle=script.name_of(command.obstacle)))


def _preparation(script: Script, obstacle: int, words: str) -> Preparation | None:
    """The obstacle's own, if these words speak of its prop."""
    hurdle = script.hurdle(obstacle)
    return hurdle.plan if hurdle and hurdle.plan and hurdle.plan.words.partition("{")[0] in words else None


def _open(script: Script, task: Task, before: State, beat: str) -> None:
    """What comes first in a task's telling: where it stands on the route, what was prepared, and who helps."""
    if not script.once(f"task/{task.number}"):
        return
    key, obstacle = keys.Task(task.number), keys.Obstacle(task.obstacle.id)
    if task.obstacle.id != before.open_obstacles[0].id and not task.obstacle.failures:
        pool = "goes_ahead" if len(before.crew) > 1 else "groundwork"
        name, alias = script.name_of(task.obstacle.id), script.alias(task.operative)
        script.tell(beat, script.line(script.lines(pool), obstacle=name, alias=alias))
    if task.flashback:
        script.put(key.flashback, script.take(script.lines("flashback"))[1])
    plan = script.story.entries.get(obstacle.plan) if task.obstacle.planned else ""
    if plan == "table" or (task.flashback and script.story.entries.get(key.prepared, script.entries.get(key.prepared))):
        script.tell(beat, obstacle.payoff)
    elif plan:
        script.tell(beat, script.put(key.prepared, script.take(script.lines("plan_pays"))[1], words=obstacle.plan))
    script.tell(beat, *plot.helping(script, task))


def name_cost(script: Script, words: str) -> None:
    key = keys.Cost(script.decision.state.costs)
    script.write(key.price, words, "player")
    script.write(key.text, words, "player")
    script.once(key.text)
    script.echoes = [echo for echo in script.echoes if echo != key.echo]
    if script.decision.state.phase != "task":
        script.tell("lull", key.text)


def _hurdle(script: Script, task: Task) -> tuple[str, Hurdle]:
    """The obstacle's own entry; or lines that name nothing, for the player's words or an entry since removed."""
    wanted = script.entry(keys.Obstacle(task.obstacle.id))
    hurdle = script.tables.hurdle(script.kind, wanted)
    return (wanted, hurdle) if hurdle else _unwritten(script, task.obstacle.card)


def _unwritten(script: Script, card: Card) -> tuple[str, Hurdle]:
    hurdle = next(hurdle for hurdle in script.tables.unwritten if hurdle.approach == approach_of(card))
    return f"unwritten/{hurdle.approach}", hurdle


def _surprises(script: Script) -> list[dict[str, SurpriseEntry]]:
    return [{f"{job.name}/surprise/{entry.id}": entry for entry in job.surprises} for job in script.jobs]


def _surprise(script: Script, event: e.SurprisePlayed | e.SurpriseAnnounced, words: str, *, alarmed: bool) -> None:
    key = keys.Surprise(event.number)
    if words:
        name, hurdle = _unwritten(script, event.card)
        script.write(key.name, words, "player")
        script.write(key.text, words, "player")
        for part, field in ((key.success, "success"), (key.failure, "failure")):
            script.write(part, script.take(numbered(f"{name}/{field}", getattr(hurdle, field)))[1])
        return
    task, every = script.decision.state.task, _surprises(script)
    at = script.hurdle(task.obstacle.id) if task else None
    here = [{name: each for name, each in pool.items() if each.can_come(at, alarmed=alarmed)} for pool in every]
    if not any(here):
        here = [{name: each for name, each in pool.items() if each.can_come(None, alarmed=alarmed)} for pool in every]
    avoided = script.like_those_met(name for pool in here for name in pool)
    avoided |= {f"{script.tables.anywhere.name}/surprise/{each}" for each in script.job.out_of_place}
    new = [{name: each for name, each in pool.items() if name not in avoided} for pool in here]
    suits = (approach_of(event.card), "any")
    suited = [{name: each for name, each in pool.items() if each.approach in suits} for pool in new]
    spent = all(script.told(name) for pool in here for name in pool)
    # One of another suit is better than the same one twice.
    script.entries[key.stem], entry = script.take(*suited, *new, *here)
    script.copy(entry, key.name, key.text, key.success, key.failure)
    if spent:
        # The storyteller says nothing twice, so the entry's own lines would be left out.
        name, obstacle = slot(key.name), slot(script.name_of(task.obstacle.id) if task else keys.PLACE)
        script.write(key.text, f"Facing {obstacle}, you meet an old trouble again: {name}.")
        script.write(key.success, f"Once more you get clear of {name}, and turn back to {obstacle}.")
        script.write(key.failure, f"This time you are driven back from {obstacle} by {name}.")


def _cost(script: Script, task: Task, event: e.Answered) -> None:
    own: dict[str, Cost]
    if event.surprise is None:
        name, hurdle = _hurdle(script, task)
        own = numbered(f"{name}/cost", hurdle.costs)
    else:
        name = script.entry(keys.Surprise(event.surprise))
        own = {f"{name}/cost": pool[name].cost for pool in _surprises(script) if name in pool}
    spare = [numbered(f"unwritten/{hurdle.approach}/cost", hurdle.costs) for hurdle in script.tables.unwritten]
    key = keys.Cost(event.cost or 0)
    barred = _not_to_be_lost(script)
    name, cost = script.take(
        *({name: each for name, each in pool.items() if _can_lose(each, barred)} for pool in (own, *spare))
    )
    script.copy(cost, key.price, key.text, key.echo)
    script.echoes += [key.echo] * bool(cost.echo)
    script.plot = script.plot.but(
        paid=(*script.plot.paid, name), owners=script.plot.owners | {key.echo: task.operative}
    )
    adversary.leave(script, key.trace, cost.trace, task.obstacle.id)


def _not_to_be_lost(script: Script) -> str:
    """What has gone already, and the aspects, which will go on using their gear."""
    paid = (script.tables.cost(script.kind, entry) for entry in script.plot.paid)
    held = [aspect.text for operative in script.decision.state.crew for aspect in operative.aspects]
    return " ".join((*held, *(each.price for each in paid if each))).lower()


def _can_lose(cost: Cost, barred: str) -> bool:
    return cost.kind != "gear" or cost.price.lower().split()[-1].removesuffix("s") not in barred


def _price(answer: Answer | None) -> list[Key]:
    return [keys.Cost(answer.cost).text] if answer and answer.cost else []


def _tell_beaten_surprise(script: Script, task: Task, beat: str) -> None:
    # Told only now, so that a human GM has had time to name its cost.
    for answer in task.answers:
        if answer.surprise and script.once(keys.Surprise(answer.surprise).success):
            script.tell(beat, keys.Surprise(answer.surprise).success, *_price(answer))


def _outcome(script: Script, task: Task, event: e.TaskEnded, *, alarmed: bool) -> None:
    script.beat = "task"
    (name, hurdle), obstacle = _hurdle(script, task), keys.Obstacle(task.obstacle.id)
    failed = event.outcome == "fail"
    # If a surprise sank the task, the obstacle itself did nothing, and is as it was.
    repulsed = failed and not task.surprise
    # Somebody who has been fooled has nothing to report.
    if repulsed or hurdle.nature not in ("person", "crowd"):
        adversary.leave(script, obstacle.trace, hurdle.trace, task.obstacle.id)
    if task.surprise:
        script.tell("task", keys.Surprise(task.surprise.number).failure)
        _untold_cost(script, task)
    else:
        _tell_beaten_surprise(script, task, "task")
    result = script.take(*_results(script, task, name, hurdle, failed=failed, alarmed=alarmed))[1]
    script.tell("task", script.put(keys.Task(task.number).result, result, obstacle=script.name_of(task.obstacle.id)))
    script.tell("task", *_price(task.main_answer))
    # An obstacle that has lines for after the alarm is calm in its others.
    if repulsed and hurdle.changed and not (alarmed and hurdle.alarmed_failure) and script.once(obstacle.changed):
        script.tell("task", script.put(obstacle.changed, hurdle.changed, obstacle=script.name_of(task.obstacle.id)))
    elif not task.obstacle.goal and (task.help or task.number % 2):
        script.tell("task", *plot.remark(script, task, pleased=not failed))


def _results(
    script: Script, task: Task, name: str, hurdle: Hurdle, *, failed: bool, alarmed: bool
) -> list[dict[str, str]]:
    """The lines that may say how the task came out, the best first."""
    field, changed = "failure" if failed else "success", script.told(keys.Obstacle(task.obstacle.id).changed)
    own = [numbered(f"{name}/{field}", getattr(hurdle, field))]
    if name.startswith("unwritten/"):
        return own
    if task.surprise:
        return [script.lines("setback"), script.lines("blocked")]
    if alarmed and (line := getattr(hurdle, f"alarmed_{field}")):
        own = [{f"{name}/alarmed_{field}": line}]
    elif changed and failed:
        own = []  # They tell of things as they stood before.
    elif changed and hurdle.second_success:
        own = [{f"{name}/second_success": hurdle.second_success}]
    return [*own, script.lines("blocked")] if failed else own


def _untold_cost(script: Script, task: Task) -> None:
    """A cost's sentence, echo and trace follow from a success. Once a surprise has sunk it, only the price is named."""
    paid = keys.Cost((task.main_answer and task.main_answer.cost) or 0)
    if paid.number and not script.told(paid.text):
        # Counted from the end, since an older save lists none of its earlier costs.
        entry = nth(script.plot.paid[::-1], script.decision.state.costs - paid.number)
        cost, lines = script.tables.cost(script.kind, entry or ""), script.tables.lines
        ways = lines.get(f"wasted_{cost.kind}" if cost else "wasted", lines["wasted"])
        script.put(paid.text, ways[paid.number % len(ways)], price=paid.price)
        script.echoes = [echo for echo in script.echoes if echo != paid.echo]
        adversary.take_back(script, paid.trace)
