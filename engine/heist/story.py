"""Choosing words for what the rules have already settled. Nothing here can change a card or a number."""

from engine.cards import FACE_DOWN, Card
from engine.game import Command, Decision, Event
from engine.heist import adversary, campaign, keys, plot, route, staging
from engine.heist import commands as c
from engine.heist import events as e
from engine.heist.plan import findings_needed
from engine.heist.script import Script
from engine.heist.state import GOAL_ID, State, approach_of
from engine.heist.tables import Tables
from engine.heist.task_story import lay_plan, name_cost, tell_task_event
from engine.keys import TITLE, Key, slot

_GOAL = keys.Obstacle(GOAL_ID)
# The findings with which the twist and the way out are set up.
_SIGN_AT, _WAY_OUT_AT = 2, 3


def pick_words(decision: Decision[State], before: State, command: Command, tables: Tables) -> None:
    script = Script(decision, tables, command.straight)
    match command:
        case c.NameGoal():
            _own_goal(script, command)
        case c.Describe():
            _own_finding(script, command.obstacle, command.words)
        case c.NameCost():
            name_cost(script, command.words)
        case c.Plan():
            lay_plan(script, command)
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
        case e.Found() if isinstance(command, c.Legwork):
            _legwork(script, event, command)
        case e.Found():
            _own_finding(script, event.obstacle, command.words)
        case e.GmDrew(reason="clock") if isinstance(command, c.Legwork):
            script.tell("finding", script.line(script.lines("lingering")))
        case e.RunBegan():
            script.tell(
                "arrival",
                *plot.meet(script, everyone=True),
                *plot.uncover(script, "sign"),
                *plot.arrange_way_out(script),
            )
            script.tell("arrival", script.line(*script.job_lines("arrival")))
        case e.Reshuffled():
            # It may come in the middle of a task, so it follows whatever else the turn tells.
            script.coda.append(
                script.line(script.lines("alarmed_reshuffle" if script.decision.state.alarmed else "reshuffle"))
            )
        case e.ConsequenceCame():
            adversary.consequence(script, event)
        case e.JobEnded():
            _ending(script, event, before)
        case e.Spent(on="training" | "high_living"):
            pool = f"train_{command.approach}" if isinstance(command, c.Train) else "splurge"
            script.write(keys.ALIAS, script.decision.state.operative.alias, "player")
            script.tell("spending", script.line(script.lines(pool)))


def _brief(script: Script, event: e.GoalSet, command: Command) -> None:
    chance, kinds, history = script.decision.chance, sorted(script.tables.jobs), script.story.history
    done = {script.kind, *(each.kind for each in history)}
    scenario = command.scenario if isinstance(command, c.Begin) else None
    if script.plot.straight and not scenario:
        jobs, told = script.shipped.straight().jobs, {each.scenario.title for each in history if each.scenario}
        scenario = chance.pick([each for each in jobs if each.title not in told] or jobs)
    returning = campaign.begin(script)
    if scenario:
        script.stage(scenario)
        script.kind, returning = staging.KIND, None
    else:
        script.kind = (
            returning.kind if returning else chance.pick([kind for kind in kinds if kind not in done] or kinds)
        )
    _set_scene(script, returning.plot.place if returning else None)
    numbers = range(len(script.job.commissions))
    fresh = [number for number in numbers if not returning or number != returning.plot.commission]
    clear = [number for number in fresh if not script.shares_a_name(script.job.commissions[number].briefing)]
    _commission(script, chance.pick(clear or fresh or numbers))
    script.tell("briefing", *campaign.recap(script, returning), keys.BRIEFING)
    script.coda += [keys.SETTING, *adversary.acts(script, "rematch" if returning else "method")]
    _goal(script, event.card)
    script.coda += plot.tie_crew(script)
    for number, person in enumerate(scenario.people if scenario else ()):
        key = keys.Person(number)
        script.copy(person, key.name, key.about, key.wants, key.knows)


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
    script.write(_GOAL.spot, goal.spot or slot(_GOAL.name))
    script.coda.append(_GOAL.finding)


def _set_scene(script: Script, number: int | None) -> None:
    places = script.job.places
    if number is None or number >= len(places):
        clear = [n for n, place in enumerate(places) if not script.shares_a_name(place.name, place.opposition)]
        number = script.decision.chance.pick(clear or range(len(places)))
    script.plot = script.plot.but(place=number)
    script.write(keys.PLACE, places[number].name)
    script.write(keys.OPPOSITION, places[number].opposition)
    script.write(keys.SETTING, places[number].text)


def _commission(script: Script, number: int | None) -> None:
    """With no number, the goal is in the player's words, and the commission names nothing."""
    commission = script.tables.anywhere.commissions[0] if number is None else script.job.commissions[number]
    script.copy(commission, TITLE, keys.TARGET, keys.CLIENT, keys.GOAL, keys.BRIEFING, keys.PAYOFF, keys.REGRET)
    script.plot = script.plot.but(commission=number, twist=None)
    if number is not None:
        plot.choose_twist(script, commission)


def _own_goal(script: Script, command: c.NameGoal) -> None:
    # Findings already made belong to the place, so it can change only before the first.
    if not script.decision.state.findings:
        script.stage(None)
        script.kind = command.kind or script.tables.anywhere.name
        _set_scene(script, None)
    _commission(script, None)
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


def _legwork(script: Script, event: e.Found, command: c.Legwork) -> None:
    state = script.decision.state
    if command.by:
        script.write(keys.Obstacle(event.obstacle).method, command.words, "player")
    if command.words and not command.by:
        _own_finding(script, event.obstacle, command.words)
    else:
        route.find(script, event, on_topic=command.topic is not None)
    script.coda += plot.meet(script, everyone=False)
    script.coda += plot.dig(script, command.words, thorough=state.findings > max(findings_needed(state), _WAY_OUT_AT))
    script.coda += plot.uncover(script, "sign") if state.findings == _SIGN_AT else []
    script.coda += plot.arrange_way_out(script) if state.findings == _WAY_OUT_AT else []


def _between_tasks(script: Script, before: State, events: list[Event]) -> None:
    state = script.decision.state
    assert state.task is not None
    paid_now = {keys.Cost(answer.cost).echo for answer in state.task.answers if answer.cost}
    # "Your shin" is the shin of whoever is acting.
    own = [key for key in before.story.echoes if script.plot.owners.get(key, state.acting) == state.acting]
    due = [key for key in own if key in script.echoes and key not in paid_now and not _stale(key, state)]
    left = len(state.table) - 1
    if state.outcome != "fail" and 2 * left <= state.findings:
        script.coda += plot.uncover(script, "hint") if left else plot.uncover(script, "truth", "dawning")
    if any(isinstance(event, e.Returned) for event in events) and not script.facts:
        script.tell("lull", script.line(script.lines("covered")))
    # A passage that already holds a task and a consequence has no room for an echo.
    if due and len(script.facts) < 3:
        script.echoes.remove(due[0])
        # Before a consequence, or the echo would tread on the news.
        news = [index for index, key in enumerate(script.facts) if keys.Consequence.of(key)]
        script.facts.insert(min(news, default=len(script.facts)), due[0])
        script.tell("lull")
    elif not (script.facts or script.coda):
        script.tell("lull", script.line(*script.job_lines("alarmed" if state.alarmed else "quiet")))
    if state.outcome != "fail" and not left and not script.coda:
        script.tell("lull", script.line(script.lines("goal_near")))


def _stale(echo: Key, state: State) -> bool:
    """A consequence's echo has been overtaken once a worse one has come."""
    return bool((consequence := keys.Consequence.of(echo)) and consequence.number < state.consequences)


def _ending(script: Script, event: e.JobEnded, before: State) -> None:
    state = script.decision.state
    if event.reason == "goal":
        script.coda += plot.uncover(script, "truth", "dawning")
        script.coda += adversary.acts(script, "meeting" if state.alarmed else "near_miss")
        script.coda += [*plot.way_out(script, "alarmed" if state.alarmed else "quiet"), plot.ending(script, "payoff")]
        script.coda += [*plot.settle_ties(script, "won"), *campaign.closing(script, won=True)]
        return
    if event.reason == "swat":
        pools = script.job_lines("swat")
    elif event.reason == "no_cards":
        pools = [script.lines("spent")]
    else:
        pools = [script.lines(f"walk_away_{before.phase}")]
    script.tell("ending", script.line(*pools))
    script.tell("ending", *(adversary.acts(script, "triumph") if event.reason == "swat" else ()))
    # What follows has the crew hearing news and meeting people, which takes some explaining from a cell.
    if event.reason == "swat" and script.lines("after_arrest"):
        script.coda.append(script.line(script.lines("after_arrest")))
    script.coda += [*plot.way_out(script, "unused"), plot.ending(script, "regret")]
    script.coda += [*plot.settle_ties(script, "lost"), *campaign.closing(script, won=False)]
