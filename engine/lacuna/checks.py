"""Rolling a check and settling it: the total (L3), the talent die (L7), points (L8) and trauma (L6)."""

from engine.game import Decision
from engine.lacuna import commands as c
from engine.lacuna import events as e
from engine.lacuna import outcomes
from engine.lacuna.agent import ATTRIBUTE_OF, Talent, Technique, title
from engine.lacuna.pools import SHIELDS, TALENT_FROM, TARGET, ejection, fitting_talents, pool_static
from engine.lacuna.state import Check, Roll, State
from engine.lacuna.tables import Tables
from engine.lacuna.tracks import add_static, move_clock, move_hearts
from engine.refusal import Refusal


def roll(decision: Decision[State], check: Check, tables: Tables) -> None:
    agent = decision.state.agents[check.agent]
    faces = decision.chance.roll(check.dice)
    total = sum(faces) + check.bonus
    decision.emit(
        e.Rolled(
            check=check,
            faces=faces,
            total=total,
            success=total >= TARGET,
            heart_rate=agent.heart_rate + sum(faces),
            cp=agent.cp + faces.count(6),
        )
    )
    _settle_unless_open(decision, tables)


def talents_on_offer(state: State) -> list[Talent]:
    failed = state.pending
    if not failed or failed.talent or not TALENT_FROM <= failed.total < TARGET:
        return []
    return fitting_talents(state.agents[failed.check.agent], failed.check)


def shield_on_offer(state: State) -> Technique | None:
    failed = state.pending
    if not failed or failed.success or not failed.check.risky:
        return None
    agent, shield = state.agents[failed.check.agent], SHIELDS[failed.check.attribute]
    return shield if shield in agent.techniques and agent.cp else None


def use_talent(decision: Decision[State], command: c.UseTalent, tables: Tables) -> None:
    state, failed = decision.state, _pending(decision.state)
    offered = talents_on_offer(state)
    if not offered or command.talent not in (None, *offered):
        raise Refusal(f"{_why_no_talent(state, failed, command.talent)}. {choices(state)}")
    agent = state.agents[failed.check.agent]
    [face] = decision.chance.roll(1)
    decision.emit(
        e.TalentRolled(
            agent=failed.check.agent,
            talent=command.talent or offered[0],
            face=face,
            total=failed.total + face,
            success=failed.total + face >= TARGET,
            heart_rate=agent.heart_rate + face,
            cp=agent.cp + (face == 6),
        )
    )
    _settle_unless_open(decision, tables)


def accept(decision: Decision[State], command: c.Accept, tables: Tables) -> None:
    settle(decision, tables)


def settle(decision: Decision[State], tables: Tables, shielded: bool = False) -> None:
    rolled = _pending(decision.state)
    check, who = rolled.check, rolled.check.agent
    decision.emit(e.CheckSettled(check=check, success=rolled.success))
    phase = decision.state.phase
    # L16: the clock stands still while the Hostile Personality is upon them.
    if check.purpose != "last_chance" and phase not in ("strike", "showdown"):
        move_clock(decision, -1, "check")
    if decision.state.mission and check.purpose not in ("eject", "last_chance"):
        move_hearts(decision, sum(rolled.faces), "team", but=who)
    if noise := pool_static(decision.state, check):
        add_static(decision, noise, "pool")
    if not rolled.success:
        add_static(decision, 1, "failure")
        if check.risky and not shielded:
            dice = decision.state.agents[who].dice[check.attribute] - 1
            decision.emit(e.DiceSet(agent=who, attribute=check.attribute, dice=dice, reason="trauma"))
        # Past the maximum a shielded blow still counts, or a showdown with the clock stopped might never end.
        if phase == "showdown" and check.risky and (not shielded or decision.state.agents[who].band == "over"):
            decision.emit(e.Mauled(maulings=decision.state.solo.maulings + 1))
    outcomes.apply(decision, check, rolled.success)
    agent = decision.state.agents[who]
    if agent.status == "in" and 0 in agent.dice.values():
        roll(decision, ejection(decision.state, who, "last_chance"), tables)
    else:
        outcomes.move_on(decision, check, tables)


def choices(state: State) -> str:
    moves = [f"/talent {talent}" for talent in talents_on_offer(state)]
    if shield := shield_on_offer(state):
        moves.append(f"/use {shield}")
    return f"You can {', '.join(moves)} or /accept the failure."


def _pending(state: State) -> Roll:
    if state.pending is None:
        raise ValueError("no roll is waiting")
    return state.pending


def _settle_unless_open(decision: Decision[State], tables: Tables) -> None:
    if not talents_on_offer(decision.state) and not shield_on_offer(decision.state):
        settle(decision, tables)


def _why_no_talent(state: State, failed: Roll, talent: Talent | None) -> str:
    agent, check = state.agents[failed.check.agent], failed.check
    if failed.talent:
        return "A talent adds its die once per check"
    if talent and talent not in agent.talents:
        return f"{agent.name} does not have the talent {title(talent)}"
    if talent and ATTRIBUTE_OF[talent] != check.attribute:
        return f"{title(talent)} belongs to {title(ATTRIBUTE_OF[talent])}, and this check is {title(check.attribute)}"
    if failed.total < TALENT_FROM:
        return f"One more die cannot lift {failed.total} to {TARGET}"
    return f"Only {title(check.kind) if check.kind else 'a talent of ' + title(check.attribute)} fits this check"
