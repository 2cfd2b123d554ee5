"""Which command is allowed when, and who settles it."""

from collections.abc import Callable
from typing import Any

from engine.chance import Chance
from engine.game import Command, Decision, Mover
from engine.lacuna import campaign, checks, inquiry, moves, table_gm, techniques
from engine.lacuna import commands as c
from engine.lacuna.events import ControlEvaded, SteppedUp
from engine.lacuna.evolve import evolve
from engine.lacuna.own_tables import tables_in
from engine.lacuna.pools import check_for
from engine.lacuna.state import Aim, Phase, State
from engine.lacuna.story import pick_words
from engine.lacuna.tables import Tables
from engine.refusal import Refusal


def decide(state: State, command: Command, chance: Chance, tables: Tables) -> Decision[State]:
    vet(state, command)
    decision, opens = Decision(state, evolve, chance), isinstance(command, c.Begin | c.NextMission)
    _HANDLERS[type(command)][0](decision, command, tables if opens else tables_in(state, tables))
    pick_words(decision, state, command, tables_in(decision.state, tables, straight=bool(command.straight)))
    return decision


def vet(state: State, command: Command) -> None:
    """Raises the Refusal that a player's move would meet. It reads nothing hidden, so bots and screens may ask."""
    check_allowed(state, type(command))
    match command:
        case c.Use():
            techniques.vet(state, command)
        case c.AskControl(about_wine=False):
            moves.vet_control(state, command.aim)
        case c.Requisition():
            moves.vet_requisition(state, command.item)
        case c.Rest():
            moves.vet_rest(state)
        case c.Confront():
            inquiry.vet_confrontation(state, command)
        case c.Visit() if command.aim == state.solo.here:
            raise Refusal("You are there already. Take a /way.")
        case c.Visit():
            inquiry.vet_visit(state, command.aim)
        case c.Leave():
            inquiry.vet_leaving(state.solo)
        case c.Learn():
            campaign.vet_lesson(state, command.skill)
        case c.ActAs():
            _vet_agent(state, command.agent)
        case c.Attempt():
            _vet_agent(state, state.doer(command.agent))
            if isinstance(command, c.Question):
                inquiry.vet_visit(state, Aim(suspect=command.suspect))
            elif isinstance(command, c.MakeCheck) and command.aim and state.mission:
                inquiry.vet_aim(state.mission, command.aim)
            check_for(state, command)


def possible(state: State, command: Command) -> bool:
    try:
        vet(state, command)
    except Refusal:
        return False
    return True


def allowed(state: State, kind: type[Command]) -> bool:
    if state.pending:
        return kind in (c.UseTalent, c.Accept, c.Use)
    return state.phase in _HANDLERS[kind][1] and (kind not in _GM_MOVES or state.options.gm == "human")


def check_allowed(state: State, kind: type[Command]) -> None:
    if allowed(state, kind):
        return
    if state.pending:
        raise Refusal(f"Not now: a failed roll is waiting. {checks.choices(state)}")
    if kind in _GM_MOVES and state.options.gm != "human":
        raise Refusal("The engine is the GM of this session. Start one with --gm human to make the GM's moves.")
    if kind in (c.UseTalent, c.Accept):
        raise Refusal("No failed roll is waiting. A talent that fits is offered straight after a total of 5 to 10.")
    if kind in (c.Learn, c.NextMission):
        raise Refusal("Not now: that comes between missions, and this one is not over.")
    raise Refusal(f"Not now: {_INSTEAD[state.phase]}")


def mover(state: State, command: Command) -> Mover:
    if isinstance(command, _GM_MOVES):
        return "gm"
    if isinstance(command, c.ActAs | c.Attempt) and command.agent is not None:
        return command.agent
    if state.pending:
        return state.pending.check.agent
    return "crew" if isinstance(command, _CREW_MOVES) else state.acting


def _vet_agent(state: State, who: int) -> None:
    if not 0 <= who < len(state.agents):
        raise Refusal("There is no such agent. /sheet shows the team.")
    agent = state.agents[who]
    if agent.status == "lost" or (agent.status == "out" and state.phase != "over"):
        where = "lost in" if agent.status == "lost" else "already out of"
        raise Refusal(f"{agent.name} is {where} Blue City and cannot act. /sheet shows who can.")


def _roll(decision: Decision[State], command: Command, tables: Tables) -> None:
    if check := check_for(decision.state, command):
        if check.agent != decision.state.acting:
            decision.emit(SteppedUp(agent=check.agent))
        checks.roll(decision, check, tables)


def _ask_control(decision: Decision[State], command: c.AskControl, tables: Tables) -> None:
    if command.about_wine:  # L14
        decision.emit(ControlEvaded())
    elif "caller" in decision.state.agent.techniques:
        moves.call_control(decision, command.aim, tables)
    else:
        _roll(decision, command, tables)


def _question(decision: Decision[State], command: c.Question, tables: Tables) -> None:
    if (aim := Aim(suspect=command.suspect)) != decision.state.solo.here:
        inquiry.visit(decision, c.Visit(aim), tables)
    _roll(decision, command, tables)


def _act_as(decision: Decision[State], command: c.ActAs, tables: Tables) -> None:
    decision.emit(SteppedUp(agent=command.agent))


_INSIDE: tuple[Phase, ...] = ("free", "search", "strike", "showdown", "leaving", "snag")
_HANDLERS: dict[type[Command], tuple[Callable[[Decision[State], Any, Tables], None], tuple[Phase, ...]]] = {
    c.Begin: (campaign.begin, ("new",)),
    c.ActAs: (_act_as, (*_INSIDE, "over")),
    c.MakeCheck: (_roll, ("free", "search", "strike", "showdown", "snag")),
    c.TakeWay: (_roll, ("search", "strike", "showdown", "snag")),
    c.Visit: (inquiry.visit, ("search",)),
    c.Leave: (inquiry.leave, ("search",)),
    c.Question: (_question, ("search",)),
    c.Deduce: (inquiry.deduce, ("search",)),
    c.AskControl: (_ask_control, ("search",)),
    c.Requisition: (_roll, ("search",)),
    c.Rest: (moves.rest, ("search",)),
    c.Confront: (inquiry.confront, ("search",)),
    c.Eject: (_roll, ("free", "search", "strike", "showdown", "leaving")),
    c.Use: (techniques.use, _INSIDE),
    c.UseTalent: (checks.use_talent, ()),
    c.Accept: (checks.accept, ()),
    c.MarkSafe: (table_gm.mark_safe, _INSIDE),
    c.AddStatic: (table_gm.move_static, _INSIDE),
    c.SetStatic: (table_gm.set_static, _INSIDE),
    c.SetHeart: (table_gm.set_heart, _INSIDE),
    c.GiveGear: (table_gm.give_gear, _INSIDE),
    c.End: (table_gm.call_end, (*_INSIDE, "over")),
    c.Learn: (campaign.learn, ("over",)),
    c.NextMission: (campaign.next_mission, ("over",)),
}
_GM_MOVES = (c.MarkSafe, c.AddStatic, c.SetStatic, c.SetHeart, c.GiveGear, c.End)
_CREW_MOVES = (c.Rest, c.Confront, c.Visit, c.Leave, c.Deduce, c.NextMission)
_INSTEAD: dict[Phase, str] = {
    "new": "there is no team yet.",
    "free": "with a human GM there is no generated mission. Make a /check, /use a technique or /eject.",
    "search": "the search is on. Take a /way, /visit somebody, or /confront a suspect.",
    "strike": "the Hostile Personality has struck. Take a /way to meet it first.",
    "showdown": "the Hostile Personality is cornered. Take a /way to subdue it, or /eject.",
    "leaving": "all that is left is to /eject.",
    "snag": "something stands between you and the way out. Take a /way past it, then /eject again.",
    "over": "this mission is over. Take the /next one, or /quit.",
}
