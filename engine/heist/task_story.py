"""Words for a task: its surprises, its costs and how it came out."""

from engine.cards import Card
from engine.game import Command, Event
from engine.heist import events as e
from engine.heist import keys
from engine.heist.commands import PlaySurprise
from engine.heist.script import Script
from engine.heist.state import Answer, State, Task, approach_of
from engine.heist.tables import Cost, Hurdle, SurpriseEntry
from engine.keys import Key, slot
from engine.picker import numbered


def tell_task_event(script: Script, event: Event, before: State, command: Command) -> None:
    task = script.decision.state.task
    if task is None:
        return
    match event:
        case e.TaskBegan() if command.words:
            script.write(keys.Task(task.number).intent, command.words, "player")
        case e.Answered():
            if command.words:
                key = keys.Surprise(event.surprise).method if event.surprise else keys.Task(task.number).intent
                script.write(key, command.words, "player")
            if event.cost:
                _cost(script, task, event)
        case e.SurprisePlayed():
            _tell_beaten_surprise(script, task, event.number - 1, "surprise")
            _surprise(script, event, command.words if isinstance(command, PlaySurprise) else "", alarmed=before.alarmed)
            script.tell("surprise", keys.Surprise(event.number).text)
        case e.TaskEnded():
            _outcome(script, task, event, alarmed=before.alarmed)


def name_cost(script: Script, words: str) -> None:
    key = keys.Cost(script.decision.state.costs)
    script.write(key.price, words, "player")
    script.write(key.text, words, "player")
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


def _surprise(script: Script, event: e.SurprisePlayed, words: str, *, alarmed: bool) -> None:
    key = keys.Surprise(event.number)
    if words:
        name, hurdle = _unwritten(script, event.card)
        script.write(key.name, words, "player")
        script.write(key.text, words, "player")
        for part, field in ((key.success, "success"), (key.failure, "failure")):
            script.write(part, script.take(numbered(f"{name}/{field}", getattr(hurdle, field)))[1])
        return
    fits = (approach_of(event.card), "any"), (approach_of(event.card), "alarmed" if alarmed else "quiet")
    pools = [
        {name: entry for name, entry in pool.items() if (entry.approach, entry.when) in fits}
        for pool in _surprises(script)
    ]
    script.entries[key.stem], entry = script.take(*pools)
    script.copy(entry, key.name, key.text, key.success, key.failure)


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
    script.copy(script.take(own, *spare)[1], key.price, key.text, key.echo)
    script.echoes.append(key.echo)


def _price(answer: Answer | None) -> list[Key]:
    return [keys.Cost(answer.cost).text] if answer and answer.cost else []


def _tell_beaten_surprise(script: Script, task: Task, number: int, beat: str) -> None:
    # Told only now, so that a human GM has had time to name its cost.
    for answer in task.answers:
        if answer.surprise == number:
            script.tell(beat, keys.Surprise(number).success, *_price(answer))


def _outcome(script: Script, task: Task, event: e.TaskEnded, *, alarmed: bool) -> None:
    script.beat = "task"
    name, hurdle = _hurdle(script, task)
    field = "failure" if event.outcome == "fail" else "success"
    if alarmed and (line := getattr(hurdle, f"alarmed_{field}")):
        pools = [{f"{name}/alarmed_{field}": line}]
    else:
        pools = [numbered(f"{name}/{field}", getattr(hurdle, field))]
    named = not name.startswith("unwritten/")
    if task.surprise:
        script.tell("task", keys.Surprise(task.surprise.number).failure)
        pools = [script.lines("setback")] if named else pools
    else:
        _tell_beaten_surprise(script, task, script.decision.state.surprises, "task")
    if event.outcome == "fail" and named:
        pools.append(script.lines("blocked"))
    # Without its first letter, this covers both {obstacle} and {Obstacle}.
    named_here = slot(keys.Obstacle(task.obstacle.id).name)[2:]
    script.write(keys.Task(task.number).result, script.take(*pools)[1].replace("bstacle}", named_here))
    script.tell("task", keys.Task(task.number).result)
    paid = keys.Cost((task.main_answer and task.main_answer.cost) or 0)
    # The cost's own sentence follows from a success, so after a surprise has sunk the task only its price is named.
    if task.surprise and paid.echo in script.echoes:
        script.write(paid.text, f"The attempt has its price all the same: {slot(paid.price)}.")
    script.tell("task", *_price(task.main_answer))
