"""Choosing words for what the rules have already settled. Nothing here can change a card or a number."""

from engine.cards import FACE_DOWN, Card
from engine.game import Command, Decision, Event
from engine.heist import commands as c
from engine.heist import events as e
from engine.heist.picker import Picker
from engine.heist.state import GOAL_ID, State, approach_of
from engine.heist.tables import Commission, Job, Tables
from engine.heist.task_story import name_cost, tell_task_event

_GOAL = f"obstacle.{GOAL_ID}"


def pick_words(decision: Decision[State], before: State, command: Command, tables: Tables) -> None:
    picker = Picker(decision, tables)
    match command:
        case c.NameGoal():
            _own_goal(picker, command)
        case c.Describe():
            _own_finding(picker, command.obstacle, command.words)
        case c.NameCost():
            name_cost(picker, command.words)
    events = list(decision.events)
    for event in events:
        tell_task_event(picker, event, before, command)
        _tell_job_event(picker, event, before, command)
    settled = any(isinstance(event, e.Kept | e.Returned | e.TaskEnded) for event in events)
    if settled and decision.state.phase == "run":
        _between_tasks(picker, before, events)
    picker.finish()


def _tell_job_event(picker: Picker, event: Event, before: State, command: Command) -> None:
    match event:
        case e.GoalSet():
            _brief(picker, event, command)
        case e.GoalTurned() if picker.entry(_GOAL):
            _goal(picker, event.card)
        case e.Found() if command.words:
            _own_finding(picker, event.obstacle, command.words)
        case e.Found():
            _finding(picker, event)
        case e.GmDrew(reason="clock") if isinstance(command, c.Legwork):
            picker.tell("finding", picker.line(picker.lines("lingering")))
        case e.RunBegan():
            picker.tell("arrival", picker.line(*picker.job_lines("arrival")))
        case e.Reshuffled():
            # It may come in the middle of a task, so it follows whatever else the turn tells.
            picker.coda.append(picker.line(picker.lines("reshuffle")))
        case e.ConsequenceCame():
            key = f"consequence.{event.number}"
            entry = picker.decision.chance.pick(getattr(picker.job.consequences, event.tier))
            picker.copy(key, entry, "name", "text", "echo")
            picker.echoes.append(f"{key}.echo")
            picker.tell("consequence", f"{key}.text")
        case e.JobEnded():
            _ending(picker, event, before)
        case e.Spent(on="training" | "high_living"):
            pool = f"train_{command.approach}" if isinstance(command, c.Train) else "splurge"
            picker.write("alias", picker.decision.state.operative.alias, "player")
            picker.tell("spending", picker.line(picker.lines(pool)))


def _brief(picker: Picker, event: e.GoalSet, command: Command) -> None:
    chance, kinds = picker.decision.chance, sorted(picker.tables.jobs)
    picker.kind = chance.pick([kind for kind in kinds if kind != picker.kind] or kinds)
    premise = command if isinstance(command, c.Begin) and command.words else None
    picker.kind = (premise and premise.kind) or picker.kind
    _set_scene(picker, picker.job)
    _commission(picker, chance.pick((picker.tables.anywhere if premise else picker.job).commissions))
    if premise:
        picker.write("goal", premise.words, "player")
    if premise and premise.target:
        picker.write("target", premise.target, "player")
    picker.tell("briefing", "briefing", *(["goal"] if premise else []))
    picker.coda.append("setting")
    _goal(picker, event.card)


def _goal(picker: Picker, card: Card) -> None:
    if card == FACE_DOWN:
        picker.entries[_GOAL] = FACE_DOWN
        for field, words in {"name": "{target}", "finding": "{goal}", "tags": ""}.items():
            picker.write(f"{_GOAL}.{field}", words)
        return
    goals = picker.job.goals
    goal = picker.decision.chance.pick([goal for goal in goals if goal.approach == approach_of(card)] or goals)
    picker.entries[_GOAL] = f"{picker.job.name}/goal/{goal.approach}"
    picker.copy(_GOAL, goal, "name", "finding")
    picker.write(f"{_GOAL}.tags", " ".join(goal.tags))
    picker.coda.append(f"{_GOAL}.finding")


def _set_scene(picker: Picker, job: Job) -> None:
    place = picker.decision.chance.pick(job.places)
    picker.write("place", place.name)
    picker.write("opposition", place.opposition)
    picker.write("setting", place.text)


def _commission(picker: Picker, commission: Commission) -> None:
    for field, words in commission:
        picker.write(field, words)


def _own_goal(picker: Picker, command: c.NameGoal) -> None:
    # Findings already made belong to the place, so it can change only before the first.
    if not picker.decision.state.findings:
        picker.kind = command.kind or picker.tables.anywhere.name
        _set_scene(picker, picker.job)
    _commission(picker, picker.tables.anywhere.commissions[0])
    picker.write("goal", command.words, "player")
    _own_words(picker, _GOAL, command.words)
    picker.tell("own_goal", "setting")


def _own_finding(picker: Picker, obstacle: int, words: str) -> None:
    _own_words(picker, f"obstacle.{obstacle}", words)
    picker.tell("finding", f"obstacle.{obstacle}.finding")


def _own_words(picker: Picker, key: str, words: str) -> None:
    picker.entries[key] = ""
    for field in ("name", "finding", "tags"):
        picker.write(f"{key}.{field}", words, "player")


def _finding(picker: Picker, event: e.Found) -> None:
    approach = approach_of(event.card)
    suited = [
        {f"{job.name}/{entry.id}": entry for entry in job.obstacles if entry.approach == approach}
        for job in picker.jobs
    ]
    on_topic = [{name: entry for name, entry in pool.items() if entry.topic == event.topic} for pool in suited]
    key = f"obstacle.{event.obstacle}"
    # The job's own colour matters more than the topic.
    picker.entries[key], entry = picker.take(on_topic[0], suited[0], on_topic[1], suited[1])
    picker.copy(key, entry, "name", "finding")
    picker.write(f"{key}.tags", " ".join(entry.tags))
    picker.write("topic", entry.topic)
    picker.tell("finding", f"{key}.finding")


def _between_tasks(picker: Picker, before: State, events: list[Event]) -> None:
    state = picker.decision.state
    assert state.task is not None
    paid_now = {f"cost.{answer.cost}.echo" for answer in state.task.answers}
    due = [key for key in before.story.echoes if key in picker.echoes and key not in paid_now]
    if any(isinstance(event, e.Returned) for event in events) and not picker.facts:
        picker.tell("lull", picker.line(picker.lines("covered")))
    # A passage that already holds a task and a consequence has no room for an echo.
    if due and len(picker.facts) < 3:
        picker.echoes.remove(due[0])
        # Before a consequence, or the echo would tread on the news.
        news = [index for index, key in enumerate(picker.facts) if key.startswith("consequence.")]
        picker.facts.insert(min(news, default=len(picker.facts)), due[0])
        picker.tell("lull")
    elif not picker.facts:
        picker.tell("lull", picker.line(*picker.job_lines("alarmed" if state.alarmed else "quiet")))
    if state.outcome != "fail" and len(state.table) == 1:
        picker.tell("lull", picker.line(picker.lines("goal_near")))


def _ending(picker: Picker, event: e.JobEnded, before: State) -> None:
    state = picker.decision.state
    if event.reason == "goal":
        picker.coda += [picker.line(*picker.job_lines("alarmed_getaway" if state.alarmed else "getaway")), "payoff"]
        return
    if event.reason == "swat":
        pools = picker.job_lines("swat")
    elif event.reason == "no_cards":
        pools = [picker.lines("spent")]
    else:
        pools = [picker.lines(f"walk_away_{before.phase}")]
    picker.tell("ending", picker.line(*pools))
    picker.coda.append("regret")
