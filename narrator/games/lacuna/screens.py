"""How an agent, a scene and the status bar look."""

from engine.lacuna import commands as c
from engine.lacuna import house, keys
from engine.lacuna.agent import ATTRIBUTES, Agent, Gear, title
from engine.lacuna.decide import possible
from engine.lacuna.judgement import sensible_dice
from engine.lacuna.mystery import next_kind
from engine.lacuna.odds import odds
from engine.lacuna.pools import check_for, chooses_pool
from engine.lacuna.state import Check, State, Way, next_shift
from engine.lacuna.techniques import SLEUTHING
from narrator.base.text import capital, counted
from narrator.games.lacuna import readiness
from narrator.games.lacuna.tables import glossary
from narrator.kit.screen import Band, Block, Gauge, Part, Screen, Toned, line, percent
from narrator.kit.turn import Scene

BANDS = {"resting": "low", "target": "target", "high": "high", "over": "Risky"}
_LEADS = {
    "who": "finds one of its marks",
    "where": "narrows down the places",
    "account": "gets their account",
    "haunts": "finds their haunts",
    "place": "tells whether it could be hiding here",
    "weakness": "finds its weakness",
    "secret": "finds what Control is hiding",
    None: "gets past",
}
_PERKS = {
    "calm": f", heart -{house.CALM}",
    "gear": f", +{house.FOUND_GEAR} equipment",
    "shortcut": ", takes no turn",
    None: "",
}
_COSTS = {
    "fright": f"heart +{house.FRIGHT}",
    "delay": "lose a turn",
    "static": f"Static +{house.COST_STATIC}",
    "harm": "lose a die",
}
_GEAR = {"armed": "weapon", "driver": "car", "issued": "issued gear", "found": "makeshift weapon"}


def dice(count: int) -> str:
    return counted(count, "die", "dice")


def gauge(agent: Agent, label: str = "Heart") -> Gauge:
    low, high = agent.target
    bands = (
        Band(agent.resting, low - 1, "low", "dim"),
        Band(low, high, "target", "good"),
        Band(high + 1, agent.maximum, "high", "warn"),
        Band(agent.maximum + 1, agent.maximum + 15, "Risky", "bad"),
    )
    return Gauge(label, agent.heart_rate, bands)


def gear_name(scene: Scene[State], who: int, gear: Gear) -> str:
    return f"{_GEAR.get(gear.source) or scene.words[keys.gear(who, gear.source, gear.number)]} +{gear.bonus}"


def attributes(agent: Agent) -> str:
    return ", ".join(
        f"{title(each)} {agent.dice[each]}" + (f" of {agent.full[each]}" if each in agent.wounds else "")
        for each in ATTRIBUTES
    )


def sheet(scene: Scene[State], who: int) -> list[Block]:
    agent = scene.state.agents[who]
    away = "" if agent.status == "in" else f" ({agent.status})"
    screen: list[Block] = [
        line(Toned(agent.name, "strong"), f"{away}, age {agent.age}. {attributes(agent)}. {agent.cp} CP.", hang=2)
    ]
    for skill in (*agent.talents, *agent.techniques):
        kind = " (talent)" if skill in agent.talents else " (used)" if skill in agent.spent else ""
        screen.append(line(f"{title(skill)}{kind}  ", Toned(glossary()[skill], "dim"), indent=2, hang=2))
    if agent.gear:
        screen.append(line("Equipment: " + ", ".join(gear_name(scene, who, gear) for gear in agent.gear), indent=2))
    return screen


def sheets(scene: Scene[State]) -> Screen:
    agents = enumerate(scene.state.agents)
    return [block for who, agent in agents for block in (*sheet(scene, who), gauge(agent))]


def hearts(state: State) -> list[Block]:
    if len(state.agents) == 1:
        return [gauge(state.agent)]
    others = [state.agents[who] for who in state.inside if who != state.acting]
    rates = [line(f"{each.name} {each.heart_rate}, {BANDS[each.band]}", tone="dim", indent=2) for each in others]
    return [gauge(state.agent, f"{state.agent.name}'s heart"), *rates]


def chances(state: State, check: Check) -> list[Part]:
    """One pool's odds in a few words. What cannot happen is left out."""
    chance = odds(state, check)
    bonus = f" {check.bonus:+}" if check.bonus else ""
    parts: list[Part] = [f"{title(check.attribute)}, {dice(check.dice)}{bonus}: "]
    parts.append(Toned(percent(float(chance.success)), "strong"))
    if chance.trauma:
        parts += [", ", Toned(f"trauma {percent(float(chance.trauma))}", "bad")]
    if chance.past_maximum and state.agents[check.agent].band != "over":
        parts += [", ", Toned(f"past maximum {percent(float(chance.past_maximum))}", "warn")]
    return parts


def way_label(scene: Scene[State], way: int) -> str:
    return scene.words[keys.Scene(scene.state.solo.scenes).way(way)]


def scene_name(scene: Scene[State]) -> str:
    return scene.words[keys.Scene(scene.state.solo.scenes).name]


def ways(scene: Scene[State]) -> list[Block]:
    state = scene.state
    quiet = Toned(" (quiet)" if state.quiet else "", "dim")
    screen: list[Block] = [line(Toned(capital(scene_name(scene)), "strong"), quiet)]
    for way in state.ways:
        check = _sensible_check(state, way, state.acting)
        free = " (any pool)" if chooses_pool(state.agent, way.attribute) else ""
        label = Toned(f"{way.id} {way_label(scene, way.id)}. ", "strong")
        screen.append(line(label, *chances(state, check), Toned(free, "dim"), indent=2, hang=2))
        if remark := f"{stakes(state, way)} {_better_placed(state, way)}".strip():
            screen.append(line(remark, tone="dim", indent=4))
    if state.phase == "showdown":
        screen.append(line(showdown_terms(state), indent=2))
        if state.agent.heart_rate > (top := state.agent.target[1]):
            screen.append(line(f"To roll enough dice, get your heart down to {top}.", tone="warn", indent=2))
        if advice := readiness.way_out(state):
            screen.append(line(advice, tone="warn", indent=2))
    return screen + [line(offer, tone="good", indent=2) for offer in on_offer(state)]


def showdown_terms(state: State) -> str:
    return f"The clock has stopped. It escapes after {counted(state.traumas_to_escape, 'more trauma')}."


def on_offer(state: State) -> list[str]:
    """How anyone on the team could use the technique that suits this scene."""
    technique = state.solo.scene and state.solo.scene.technique
    if technique not in SLEUTHING:
        return []
    clue = " and finds a clue" if state.phase != "snag" else ""
    does = "does it" if state.solo.here else f"gets past{clue}"
    able = [who for who in state.inside if possible(state.but(acting=who), c.Use(technique=technique))]
    switches = ["" if who == state.acting else f"/as {state.agents[who].name}, then " for who in able]
    return [f"{switch}/use {technique} {does}: no roll, no turn." for switch in switches]


def _sensible_check(state: State, way: Way, who: int) -> Check:
    check = check_for(state, sensible_dice(state, c.TakeWay(way=way.id, agent=who)))
    assert check is not None
    return check


def stakes(state: State, way: Way) -> str:
    if state.phase == "showdown" and way.perk:
        return f"Heart -{house.BREATHER}, after the dice. The next is {house.BREATHER_WEAR} harder."
    if state.phase == "strike":
        return f"{capital(_LEADS[next_kind(state.solo, 'who')])}. If it fails: {_COSTS['harm']}."
    if state.phase != "search":
        return ""
    kind = way.lead if state.solo.here else next_kind(state.solo, way.lead)
    second = ", and a second clue" if way.cost == "harm" and kind else ""
    return f"{capital(_LEADS[kind])}{second}{_PERKS[way.perk]}. If it fails: {_COSTS[way.cost]}."


def _better_placed(state: State, way: Way) -> str:
    success = {who: odds(state, _sensible_check(state, way, who)).success for who in state.inside}
    best = max(success, key=lambda who: success[who])
    better = success[best] > success[state.acting] + 0.05
    return f"{state.agents[best].name} has {percent(float(success[best]))}." if better else ""


def status(scene: Scene[State]) -> list[str]:
    state, agent = scene.state, scene.state.agent
    acting = [f"as {agent.name}"] if len(state.agents) > 1 else []
    if state.result:
        return [f"mission {state.number} {state.result}", *acting, f"{agent.cp} CP"]
    clock = [f"{counted(state.solo.turns_left, 'turn')} left"] if state.clock_runs else []
    clues = [counted(len(state.mission.clues), "clue")] if state.mission else ["safe"] * state.quiet
    heart = f"heart {agent.heart_rate} {BANDS[agent.band]}"
    shift = f" of {at}" if (at := next_shift(state.static)) else ""
    shift = ", about to strike" if state.strike_is_due and state.phase == "search" else shift
    return [heart, *clock, *acting, f"Static {state.static}{shift}", f"{agent.cp} CP", *clues]
