"""Words for a task: its surprises, its costs and how it came out."""

from engine.cards import Card
from engine.game import Command, Event
from engine.heist import events as e
from engine.heist.commands import PlaySurprise
from engine.heist.picker import Picker, numbered
from engine.heist.state import Answer, State, Task, approach_of
from engine.heist.tables import Cost, Hurdle, SurpriseEntry


def tell_task_event(picker: Picker, event: Event, before: State, command: Command) -> None:
    task = picker.decision.state.task
    if task is None:
        return
    match event:
        case e.TaskBegan() if command.words:
            picker.write(f"task.{task.number}.intent", command.words, "player")
        case e.Answered(cost=int()):
            _cost(picker, task, event)
        case e.SurprisePlayed():
            _tell_beaten_surprise(picker, task, event.number - 1, "surprise")
            _surprise(picker, event, command.words if isinstance(command, PlaySurprise) else "", alarmed=before.alarmed)
            picker.tell("surprise", f"surprise.{event.number}.text")
        case e.TaskEnded():
            _outcome(picker, task, event, alarmed=before.alarmed)


def name_cost(picker: Picker, words: str) -> None:
    key = f"cost.{picker.decision.state.costs}"
    picker.write(f"{key}.price", words, "player")
    picker.write(f"{key}.text", words, "player")
    picker.echoes = [echo for echo in picker.echoes if echo != f"{key}.echo"]
    if picker.decision.state.phase != "task":
        picker.tell("lull", f"{key}.text")


def _hurdle(picker: Picker, task: Task) -> tuple[str, Hurdle]:
    """The obstacle's own entry; or lines that name nothing, for the player's words or an entry since removed."""
    wanted = picker.entry(f"obstacle.{task.obstacle.id}")
    hurdle = picker.tables.hurdle(picker.kind, wanted)
    return (wanted, hurdle) if hurdle else _unwritten(picker, task.obstacle.card)


def _unwritten(picker: Picker, card: Card) -> tuple[str, Hurdle]:
    hurdle = next(hurdle for hurdle in picker.tables.unwritten if hurdle.approach == approach_of(card))
    return f"unwritten/{hurdle.approach}", hurdle


def _surprises(picker: Picker) -> list[dict[str, SurpriseEntry]]:
    return [{f"{job.name}/surprise/{entry.id}": entry for entry in job.surprises} for job in picker.jobs]


def _surprise(picker: Picker, event: e.SurprisePlayed, words: str, *, alarmed: bool) -> None:
    key = f"surprise.{event.number}"
    if words:
        name, hurdle = _unwritten(picker, event.card)
        picker.write(f"{key}.name", words, "player")
        picker.write(f"{key}.text", words, "player")
        for field in ("success", "failure"):
            picker.write(f"{key}.{field}", picker.take(numbered(f"{name}/{field}", getattr(hurdle, field)))[1])
        return
    fits = (approach_of(event.card), "any"), (approach_of(event.card), "alarmed" if alarmed else "quiet")
    pools = [
        {name: entry for name, entry in pool.items() if (entry.approach, entry.when) in fits}
        for pool in _surprises(picker)
    ]
    picker.entries[key], entry = picker.take(*pools)
    picker.copy(key, entry, "name", "text", "success", "failure")


def _cost(picker: Picker, task: Task, event: e.Answered) -> None:
    own: dict[str, Cost]
    if event.surprise is None:
        name, hurdle = _hurdle(picker, task)
        own = numbered(f"{name}/cost", hurdle.costs)
    else:
        name = picker.entry(f"surprise.{event.surprise}")
        own = {f"{name}/cost": pool[name].cost for pool in _surprises(picker) if name in pool}
    spare = [numbered(f"unwritten/{hurdle.approach}/cost", hurdle.costs) for hurdle in picker.tables.unwritten]
    picker.copy(f"cost.{event.cost}", picker.take(own, *spare)[1], "price", "text", "echo")
    picker.echoes.append(f"cost.{event.cost}.echo")


def _price(answer: Answer | None) -> list[str]:
    return [f"cost.{answer.cost}.text"] if answer and answer.cost else []


def _tell_beaten_surprise(picker: Picker, task: Task, number: int, beat: str) -> None:
    # Told only now, so that a human GM has had time to name its cost.
    for answer in task.answers:
        if answer.surprise == number:
            picker.tell(beat, f"surprise.{number}.success", *_price(answer))


def _outcome(picker: Picker, task: Task, event: e.TaskEnded, *, alarmed: bool) -> None:
    picker.beat = "task"
    name, hurdle = _hurdle(picker, task)
    field = "failure" if event.outcome == "fail" else "success"
    if alarmed and (line := getattr(hurdle, f"alarmed_{field}")):
        pools = [{f"{name}/alarmed_{field}": line}]
    else:
        pools = [numbered(f"{name}/{field}", getattr(hurdle, field))]
    named = not name.startswith("unwritten/")
    if task.surprise:
        picker.tell("task", f"surprise.{task.surprise.number}.failure")
        pools = [picker.lines("setback")] if named else pools
    else:
        _tell_beaten_surprise(picker, task, picker.decision.state.surprises, "task")
    if event.outcome == "fail" and named:
        pools.append(picker.lines("blocked"))
    # Without its first letter, this covers both {obstacle} and {Obstacle}.
    slot = f"bstacle.{task.obstacle.id}.name}}"
    picker.write(f"task.{task.number}.result", picker.take(*pools)[1].replace("bstacle}", slot))
    picker.tell("task", f"task.{task.number}.result")
    paid = f"cost.{task.main_answer.cost}" if task.main_answer else ""
    # The cost's own sentence follows from a success, so after a surprise has sunk the task only its price is named.
    if task.surprise and f"{paid}.echo" in picker.echoes:
        picker.write(f"{paid}.text", f"The attempt has cost you {{{paid}.price}} all the same.")
    picker.tell("task", *_price(task.main_answer))
