"""What is true of every state that the rules can reach."""

from engine.game import MAX_CREW
from engine.lacuna.agent import ATTRIBUTES
from engine.lacuna.solver import follows
from engine.lacuna.state import Mission, State


def audit(state: State) -> None:
    if state.phase == "new":
        return
    _require(1 <= len(state.agents) <= MAX_CREW and 0 <= state.acting < len(state.agents), "the team is miscounted")
    _require((state.phase == "over") == (state.result is not None), "the result does not match the phase")
    _require(state.phase == "over" or state.agent.status == "in", "the acting agent is not in Blue City")
    _require(state.static >= 0, "Static is below zero")
    _require(state.mission is not None or state.options.gm == "human", "the mission does not match the GM")
    for agent in state.agents:
        _require(agent.heart_rate >= agent.resting, f"{agent.name}'s heart is below resting")
        _require(agent.cp >= 0, f"{agent.name} owes Commendation Points")
        dice_fit = all(0 <= agent.dice.get(each, -1) <= agent.full.get(each, -1) for each in ATTRIBUTES)
        _require(dice_fit, f"{agent.name}'s dice are out of range")
        broken = agent.status == "in" and 0 in agent.dice.values()
        _require(not broken or state.pending is not None, f"{agent.name} plays on with no dice")
    if state.mission:
        _audit_mission(state, state.mission)


def _audit_mission(state: State, mission: Mission) -> None:
    _require(set(mission.suspects) <= {suspect.id for suspect in mission.board.suspects}, "a suspect is unknown")
    _require(all(1 <= place <= len(mission.board.places) for place in mission.places), "a place is unknown")
    _require(len(mission.truth.files) == len(mission.board.suspects) * mission.is_a_case, "a suspect has no file")
    _require(mission.truth.hostile in follows(mission).suspects, "the Hostile Personality has been ruled out")
    _require(mission.truth.lair in follows(mission).places, "its hiding place has been ruled out")
    _require(len({(clue.kind, clue.about) for clue in mission.clues}) == len(mission.clues), "a clue was found twice")
    _require(mission.turns_left >= 0, "the clock has run past zero")
    _require(
        bool(state.ways) == (state.phase in ("search", "strike", "showdown", "snag")),
        "the scene does not match the phase",
    )
    _require(state.result != "won" or mission.sent, "the mission was won with the Hostile Personality at large")


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(fault)
