"""Choosing words for what the rules have already settled. Nothing here can change a card or a number."""

from engine.cards import FACE_DOWN, Card
from engine.game import Command, Decision, Event
from engine.heist import commands as c
from engine.heist import events as e
from engine.heist import keys
from engine.heist.script import Script
from engine.heist.state import GOAL_ID, State, approach_of
from engine.heist.tables import Commission, Job, Tables
from engine.heist.task_story import name_cost, tell_task_event
from engine.keys import TITLE, slot

_GOAL = keys.Obstacle(GOAL_ID)


def pick_words(decision: Decision[State], before: State, command: Command, tables: Tables) -> None:
    script = Script(decision, tables)
    match command:
        case c.NameGoal():
            _own_goal(script, command)
        case c.Describe():
            _own_finding(script, command.obstacle, command.words)
        case c.NameCost():
            name_cost(script, command.words)
    events = list(decision.events)
    for event in events:
        tell_task_event(script, event, before, command)
        _tell_job_event(script, event, before, command)
    settled = any(isinstance(event, e.Kept | e.Returned | e.TaskEnded) for event in events)
    if settled and decision.state.phase == "run":
        _between_tasks(script, before, events)
    script.finish()


def _tell_job_event(script: Script, event: Event, before: State, command: Command) -> None:
    match event:
        case e.GoalSet():
            _brief(script, event, command)
        case e.GoalTurned() if script.entry(_GOAL):
            _goal(script, event.card)
        case e.Found() if isinstance(command, c.Legwork) and command.by:
            script.write(keys.Obstacle(event.obstacle).method, command.words, "player")
            _finding(script, event)
        case e.Found() if command.words:
            _own_finding(script, event.obstacle, command.words)
        case e.Found():
            _finding(script, event)
        case e.GmDrew(reason="clock") if isinstance(command, c.Legwork):
            script.tell("finding", script.line(script.lines("lingering")))
        case e.RunBegan():
            script.tell("arrival", script.line(*script.job_lines("arrival")))
        case e.Reshuffled():
            # It may come in the middle of a task, so it follows whatever else the turn tells.
            script.coda.append(script.line(script.lines("reshuffle")))
        case e.ConsequenceCame():
            key = keys.Consequence(event.number)
            entry = script.decision.chance.pick(getattr(script.job.consequences, event.tier))
            script.copy(entry, key.name, key.text, key.echo)
            script.echoes.append(key.echo)
            script.tell("consequence", key.text)
        case e.JobEnded():
            _ending(script, event, before)
        case e.Spent(on="training" | "high_living"):
            pool = f"train_{command.approach}" if isinstance(command, c.Train) else "splurge"
            script.write(keys.ALIAS, script.decision.state.operative.alias, "player")
            script.tell("spending", script.line(script.lines(pool)))


def _brief(script: Script, event: e.GoalSet, command: Command) -> None:
    chance, kinds = script.decision.chance, sorted(script.tables.jobs)
    script.kind = chance.pick([kind for kind in kinds if kind != script.kind] or kinds)
    premise = command if isinstance(command, c.Begin) and command.words else None
    script.kind = (premise and premise.kind) or script.kind
    _set_scene(script, script.job)
    _commission(script, chance.pick((script.tables.anywhere if premise else script.job).commissions))
    if premise:
        script.write(keys.GOAL, premise.words, "player")
    if premise and premise.target:
        script.write(keys.TARGET, premise.target, "player")
    script.tell("briefing", keys.BRIEFING, *([keys.GOAL] if premise else []))
    script.coda.append(keys.SETTING)
    _goal(script, event.card)


def _goal(script: Script, card: Card) -> None:
    if card == FACE_DOWN:
        script.entries[_GOAL.stem] = FACE_DOWN
        for key, words in {_GOAL.name: slot(keys.TARGET), _GOAL.finding: slot(keys.GOAL), _GOAL.tags: ""}.items():
            script.write(key, words)
        return
    goals = script.job.goals
    goal = script.decision.chance.pick([goal for goal in goals if goal.approach == approach_of(card)] or goals)
    script.entries[_GOAL.stem] = f"{script.job.name}/goal/{goal.approach}"
    script.copy(goal, _GOAL.name, _GOAL.finding)
    script.write(_GOAL.tags, " ".join(goal.tags))
    script.coda.append(_GOAL.finding)


def _set_scene(script: Script, job: Job) -> None:
    place = script.decision.chance.pick(job.places)
    script.write(keys.PLACE, place.name)
    script.write(keys.OPPOSITION, place.opposition)
    script.write(keys.SETTING, place.text)


def _commission(script: Script, commission: Commission) -> None:
    script.copy(commission, TITLE, keys.TARGET, keys.CLIENT, keys.GOAL, keys.BRIEFING, keys.PAYOFF, keys.REGRET)


def _own_goal(script: Script, command: c.NameGoal) -> None:
    # Findings already made belong to the place, so it can change only before the first.
    if not script.decision.state.findings:
        script.kind = command.kind or script.tables.anywhere.name
        _set_scene(script, script.job)
    _commission(script, script.tables.anywhere.commissions[0])
    script.write(keys.GOAL, command.words, "player")
    _own_words(script, _GOAL, command.words)
    script.tell("own_goal", keys.SETTING)


def _own_finding(script: Script, obstacle: int, words: str) -> None:
    _own_words(script, keys.Obstacle(obstacle), words)
    script.tell("finding", keys.Obstacle(obstacle).finding)


def _own_words(script: Script, key: keys.Obstacle, words: str) -> None:
    script.entries[key.stem] = ""
    for part in (key.name, key.finding, key.tags):
        script.write(part, words, "player")


def _finding(script: Script, event: e.Found) -> None:
    approach = approach_of(event.card)
    suited = [
        {f"{job.name}/{entry.id}": entry for entry in job.obstacles if entry.approach == approach}
        for job in script.jobs
    ]
    on_topic = [{name: entry for name, entry in pool.items() if entry.topic == event.topic} for pool in suited]
    key = keys.Obstacle(event.obstacle)
    # The job's own colour matters more than the topic.
    script.entries[key.stem], entry = script.take(on_topic[0], suited[0], on_topic[1], suited[1])
    script.copy(entry, key.name, key.finding)
    script.write(key.tags, " ".join(entry.tags))
    script.write(keys.TOPIC, entry.topic)
    script.tell("finding", key.finding)


def _between_tasks(script: Script, before: State, events: list[Event]) -> None:
    state = script.decision.state
    assert state.task is not None
    paid_now = {keys.Cost(answer.cost).echo for answer in state.task.answers if answer.cost}
    due = [key for key in before.story.echoes if key in script.echoes and key not in paid_now]
    if any(isinstance(event, e.Returned) for event in events) and not script.facts:
        script.tell("lull", script.line(script.lines("covered")))
    # A passage that already holds a task and a consequence has no room for an echo.
    if due and len(script.facts) < 3:
        script.echoes.remove(due[0])
        # Before a consequence, or the echo would tread on the news.
        news = [index for index, key in enumerate(script.facts) if keys.Consequence.of(key)]
        script.facts.insert(min(news, default=len(script.facts)), due[0])
        script.tell("lull")
    elif not script.facts:
        script.tell("lull", script.line(*script.job_lines("alarmed" if state.alarmed else "quiet")))
    if state.outcome != "fail" and len(state.table) == 1:
        script.tell("lull", script.line(script.lines("goal_near")))


def _ending(script: Script, event: e.JobEnded, before: State) -> None:
    state = script.decision.state
    if event.reason == "goal":
        script.coda += [script.line(*script.job_lines("alarmed_getaway" if state.alarmed else "getaway")), keys.PAYOFF]
        return
    if event.reason == "swat":
        pools = script.job_lines("swat")
    elif event.reason == "no_cards":
        pools = [script.lines("spent")]
    else:
        pools = [script.lines(f"walk_away_{before.phase}")]
    script.tell("ending", script.line(*pools))
    script.coda.append(keys.REGRET)
