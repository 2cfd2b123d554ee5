"""Starting and ending a mission, and what agents take from one to the next (L12)."""

from collections.abc import Sequence
from typing import cast

from engine.game import MAX_CREW, Command, Decision, Options, Result
from engine.lacuna import briefing, casting, house, scenes
from engine.lacuna import commands as c
from engine.lacuna import events as e
from engine.lacuna.agent import TALENTS, Agent, Resting, Sheet, Talent, Technique, recovered, recruit, title
from engine.lacuna.own_tables import tables_for
from engine.lacuna.scenario import Scenario
from engine.lacuna.state import History, State
from engine.lacuna.tables import Tables
from engine.refusal import Refusal

TALENT_PRICE = 10


def begin(decision: Decision[State], command: c.Begin, tables: Tables) -> None:
    names = [sheet.name.casefold() for sheet in command.team]
    if not 1 <= len(names) <= MAX_CREW:
        raise Refusal(f"A team is 1 to {MAX_CREW} agents, not {len(names)}.")
    for sheet in command.team:
        if names.count(sheet.name.casefold()) > 1:
            raise Refusal(f"Two agents are called {sheet.name}. Give each their own name.")
    case = command.options.gm == "engine" or command.case or bool(command.scenario or command.words)
    _start(decision, [recruit(sheet) for sheet in command.team], command.options, command.history, case)
    if case:
        _open_case(decision, command, command.scenario, tables)


def next_mission(decision: Decision[State], command: c.NextMission, tables: Tables) -> None:
    state = decision.state
    team = [recovered(agent) for agent in state.agents if agent.status != "lost"]
    if not team:
        # The campaign outlives its agents: Control always has another.
        gone = [agent.name for agent in state.agents]
        team = [recruit(decision.chance.pick([each for each in tables.agents if each.name not in gone], "crew"))]
    options = state.options.but(difficulty=command.difficulty or state.options.difficulty)
    _start(decision, team, options, briefing.remembered(state, tables), state.mission is not None)
    if state.mission:
        _open_case(decision, command, None, tables)


def _open_case(decision: Decision[State], command: Command, scenario: Scenario | None, tables: Tables) -> None:
    chance = decision.chance
    if command.straight and not scenario:
        scenario = casting.straight_case(chance, tables.straight(), command.words, decision.state.history.cases)
    scenario = scenario and casting.whole(chance, tables.straight(), scenario)
    tables = tables_for(tables, scenario)
    briefing.brief(decision, tables, bool(command.words), scenario)
    scenes.open_site(decision, tables)


def end_if_over(decision: Decision[State]) -> bool:
    state = decision.state
    if not state.inside:
        sent = state.mission is not None and state.mission.sent
        if state.out:
            end(decision, "won" if sent else "abandoned", "ejected")
        else:
            end(decision, "lost", "no_agents")
    elif state.mission and state.traumas_to_escape <= 0:
        end(decision, "lost", "escape")
    elif state.clock_runs and not state.solo.turns_left:
        end(decision, "lost", "time")
    return decision.state.phase == "over"


def end(decision: Decision[State], result: Result, reason: e.EndReason) -> None:
    state = decision.state
    # L15: points earned on a solo mission that was not won are struck off, or leaving early would farm them.
    forfeit = state.mission is not None and result != "won"
    agents = tuple(
        agent.but(
            status="lost" if agent.status == "lost" else "out",
            cp=min(agent.cp, agent.banked) if forfeit else agent.cp,
            may_learn=result == "won" and agent.status != "lost",
        )
        for agent in state.agents
    )
    truth = state.mission.truth if state.mission else None
    decision.emit(e.MissionEnded(result=result, reason=reason, agents=agents, truth=truth))


def vet_lesson(state: State, skill: Talent | Technique) -> None:
    agent = state.agent
    if agent.status == "lost":
        raise Refusal(f"{agent.name} is lost in Blue City and learns nothing. Take the /next mission.")
    if skill in (*agent.talents, *agent.techniques):
        raise Refusal(f"{agent.name} already has {title(skill)}. Choose something else to /learn.")
    if skill in TALENTS:
        if agent.cp < TALENT_PRICE:
            raise Refusal(f"A new talent costs {TALENT_PRICE} CP, and {agent.name} has {agent.cp}.")
    elif not agent.may_learn:
        raise Refusal("An agent learns one technique after each mission won. Take the /next mission.")


def learn(decision: Decision[State], command: c.Learn, tables: Tables) -> None:
    agent, skill = decision.state.agent, command.skill
    if skill in TALENTS:
        taught = agent.but(talents=(*agent.talents, skill), cp=agent.cp - TALENT_PRICE)
    else:
        techniques = (*agent.techniques, cast(Technique, skill))
        taught = agent.but(techniques=techniques, may_learn=False)
    becomes = recovered(taught).but(status="out", may_learn=taught.may_learn)
    decision.emit(e.Learned(agent=decision.state.acting, skill=skill, becomes=becomes))


def _start(decision: Decision[State], team: Sequence[Agent], options: Options, history: History, case: bool) -> None:
    agents = tuple(
        agent.but(cp=max(agent.cp, int("achievement" in agent.techniques)) + house.STIPEND * case) for agent in team
    )
    decision.emit(e.MissionBegan(number=decision.state.number + 1, options=options, agents=agents, history=history))


def sequel(state: State, tables: Tables) -> Command | None:
    """A campaign's next mission as a session of its own. A team that was lost is replaced."""
    team = tuple(_sheet(agent) for agent in state.agents if agent.status != "lost")
    gone = [agent.name for agent in state.agents]
    team = team or tuple(each for each in tables.agents if each.name not in gone)[:1]
    return c.Begin(
        team=team, options=state.options, case=state.mission is not None, history=briefing.remembered(state, tables)
    )


def lost_by(state: State) -> str:
    """Empty for a team that walked out."""
    if state.mission and state.traumas_to_escape <= 0:
        return "trauma"
    if all(0 in agent.dice.values() for agent in state.agents):
        return "trauma"
    return "clock" if state.result == "lost" else ""


def _sheet(agent: Agent) -> Sheet:
    dice = (agent.full["force"], agent.full["instinct"], agent.full["access"])
    resting: Resting = 70 if agent.base_resting == 70 else 75
    return Sheet(agent.name, agent.age, resting, *dice, agent.talents, agent.techniques, min(agent.cp, 999))
