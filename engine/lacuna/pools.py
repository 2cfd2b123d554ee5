"""Which check a command asks for: its pool (L4), its bonus (L9) and whether it is Risky (L5)."""

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna import house
from engine.lacuna.agent import ATTRIBUTE_OF, Agent, Attribute, Band, Talent, Technique, title
from engine.lacuna.state import Aim, Check, Purpose, State, Way
from engine.refusal import Refusal

TARGET = 11
MAX_DICE = 20
TALENT_FROM = TARGET - 6
SHIELDS: dict[Attribute, Technique] = {"force": "bulletproof", "instinct": "esp"}


def check_for(state: State, command: Command) -> Check | None:
    """None for a command that rolls no check."""
    if isinstance(command, c.Attempt) and command.agent is not None:
        state = state.but(acting=command.agent)
    match command:
        case c.MakeCheck():
            return _own_check(state, command)
        case c.TakeWay():
            way = _way(state, command.way)
            purpose: Purpose = "way" if state.phase != "showdown" else "breather" if way.perk else "capture"
            return _check(state, purpose, way.attribute, way.talent, command.dice, way.cost == "harm", way)
        case c.Question():
            check = _check(state, "question", "instinct", "communication", command.dice)
            if command.about and not state.solo.knows("haunts", command.about):
                return check.but(aim=Aim(suspect=command.about), topic="haunts")
            return check.but(aim=Aim(suspect=command.suspect), topic=command.topic)
        case c.AskControl() if not command.about_wine and "caller" not in state.agent.techniques:
            return _check(state, "control", "access", "intelligence").but(aim=command.aim)
        case c.Requisition():
            return _check(state, "requisition", "access", "logistics").but(item=command.item)
        case c.Eject():
            return ejection(state, state.acting, "eject")
    return None


def ejection(state: State, who: int, purpose: Purpose) -> Check:
    dice = state.agents[who].dice["access"] + ejection_help(state, who)
    return Check(agent=who, purpose=purpose, attribute="access", kind="navigation", dice=dice)


def ejection_help(state: State, who: int) -> int:
    """L15: a die for each failed try, each agent already out, a beacon, and knowing what Control is hiding."""
    if not (mission := state.mission):
        return 0
    return state.agents[who].failed_ejections + state.out + ("beacon" in mission.issued) + mission.knows("secret")


def capture_bonus(state: State) -> int:
    resistance = house.RESISTANCE if state.solo.is_a_case else house.EARLY_RESISTANCE
    return len(state.solo.clues) - resistance[state.options.difficulty]


def unmasking(state: State) -> int:
    """L16: the fright as the showdown opens."""
    more = house.UNMASKING[state.options.difficulty][: len(state.agents)][-1]
    return (state.static + more) * state.solo.is_a_case


def bands_at_capture(state: State) -> dict[int, Band]:
    """Where each heart would stand if the showdown opened now."""
    fright = unmasking(state)
    return {who: state.agents[who].band_at(state.agents[who].heart_rate + fright) for who in state.inside}


def pool_static(state: State, check: Check) -> int:
    """L15: on a solo mission a huge pool shakes the city."""
    return noise(check.dice) if state.mission and check.attribute != "access" and check.purpose != "capture" else 0


def noise(dice: int) -> int:
    return house.LOUD_DIE_STATIC * max(0, dice - house.QUIET_POOL)


def chooses_pool(agent: Agent, attribute: Attribute) -> bool:
    return attribute != "access" and agent.band == "target"


def fitting_talents(agent: Agent, check: Check) -> list[Talent]:
    """L7: of the attribute rolled, and of the kind of action where the scene names one."""
    return [each for each in agent.talents if ATTRIBUTE_OF[each] == check.attribute and check.kind in (None, each)]


def _way(state: State, wanted: int) -> Way:
    for way in state.ways:
        if way.id == wanted:
            return way
    raise Refusal(f"This scene has no such way. Its ways are {', '.join(str(way.id) for way in state.ways)}.")


def _own_check(state: State, command: c.MakeCheck) -> Check:
    attribute = command.attribute
    if attribute == "access" and (command.risky or state.phase in ("strike", "showdown", "snag")):
        instead = "Leave out `risky`." if state.phase in ("free", "search") else "This needs Force or Instinct."
        raise Refusal(f"An Access check is never Risky. {instead}")
    if state.phase == "showdown":
        holds = [way for way in state.ways if not way.perk]
        if all(way.attribute != attribute for way in holds):
            raise Refusal(
                f"Instinct can subdue the Hostile Personality only with {house.CLUES_TO_OUTWIT} clues, "
                f"and you have {len(state.solo.clues)}. Use Force, or /eject."
            )
        kind = next(way.talent for way in holds if way.attribute == attribute)
        return _check(state, "capture", attribute, kind, command.dice, risky=True)
    purpose: Purpose = "idea" if state.mission else "free"
    check = _check(state, purpose, attribute, None, command.dice, command.risky or state.phase in ("strike", "snag"))
    return check.but(aim=command.aim or state.solo.here) if state.phase == "search" else check


def _check(
    state: State,
    purpose: Purpose,
    attribute: Attribute,
    kind: Talent | None,
    dice: int | None = None,
    risky: bool = False,
    way: Way | None = None,
) -> Check:
    agent = state.agent
    bonus = agent.equipment(kind) if attribute == "force" else 0
    if purpose == "capture":
        bonus += capture_bonus(state)
    elif purpose == "breather":
        bonus -= house.BREATHER_WEAR * state.solo.breathers
    return Check(
        agent=state.acting,
        purpose=purpose,
        attribute=attribute,
        kind=kind,
        dice=_pool(agent, attribute, dice),
        bonus=bonus,
        risky=attribute != "access" and (risky or agent.band == "over"),
        way=way,
    )


def _pool(agent: Agent, attribute: Attribute, dice: int | None) -> int:
    own = agent.dice[attribute]
    if dice is None:
        return own
    if attribute == "access":
        raise Refusal(f"Access always rolls the attribute, here {own} dice. Leave out `dice`.")
    if not 1 <= dice <= MAX_DICE:
        raise Refusal(f"A pool is 1 to {MAX_DICE} dice. Choose a number in that range, or leave out `dice`.")
    if dice != own and not chooses_pool(agent, attribute):
        low, high = agent.target
        raise Refusal(
            f"You choose your dice only in the target range, {low} to {high}. At {agent.heart_rate}, "
            f"{title(attribute)} rolls {own}: leave out `dice`."
        )
    return dice
