"""The moves that advance the game, most sensible first."""

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna.agent import ATTRIBUTES, TALENTS, TECHNIQUES
from engine.lacuna.checks import shield_on_offer, talents_on_offer
from engine.lacuna.decide import possible
from engine.lacuna.judgement import sensible_dice, worth
from engine.lacuna.odds import odds
from engine.lacuna.outlook import Outlook, literally, reasoned
from engine.lacuna.pools import check_for, ejection
from engine.lacuna.state import Mission, State
from engine.lacuna.techniques import BEST_WEAPON, fits_scene


def legal(state: State) -> list[Command]:
    """For programs. It is narrowed by all that follows from the evidence."""
    return _moves(state, reasoned)


def listed(state: State) -> list[Command]:
    """For people. It goes by the board alone."""
    return _moves(state, literally)


def _moves(state: State, seeing: Callable[[Mission], Outlook]) -> list[Command]:
    if state.phase == "new":
        return []
    if state.pending:
        shield = shield_on_offer(state)
        talents = [c.UseTalent(talent=talent) for talent in talents_on_offer(state)]
        return [*talents, *([c.Use(technique=shield)] if shield else []), c.Accept()]
    others = [c.ActAs(agent=who) for who in range(len(state.agents)) if who != state.acting]
    if state.phase == "over":
        # The next mission leads, so that a driver which takes the first move never spends what it did not mean to.
        lessons = [c.Learn(skill=skill) for skill in (*TECHNIQUES, *TALENTS)]
        return _possible(state, [c.NextMission(), *lessons, *others])
    if state.phase == "free":
        ends = [c.End(result="won"), c.End(result="lost")]
        moves = [*_checks(state), *_techniques(state)]
        # Past the maximum, the sensible thing is to get out.
        moves.insert(0 if state.agent.band == "over" else len(moves), c.Eject())
        return _possible(state, [*moves, *others, *ends])
    return [move for _, move in ranked(state, seeing(state.solo))] + _possible(state, [*others])


def ranked(state: State, outlook: Outlook) -> list[tuple[float, Command]]:
    """The acting agent's moves in a solo mission, each with its worth."""
    moves: list[Command] = [
        *(sensible_dice(state, c.TakeWay(way=way.id)) for way in state.ways),
        *_techniques(state),
        *(_searching(state, outlook) if state.phase == "search" else []),
        c.Eject(),
    ]
    pairs = ((worth(state, move, outlook), move) for move in _possible(state, moves))
    return sorted(pairs, key=lambda pair: -pair[0])


def _searching(state: State, outlook: Outlook) -> list[Command]:
    mission = state.solo
    aims = mission.aims(outlook.places)
    aims *= mission.is_a_case
    here = [mission.here.suspect] if mission.here and mission.here.suspect else []
    firsts = ({guess[part]: guess for guess in reversed(outlook.guesses)}.values() for part in (0, 1))
    guesses = sorted({guess for each in firsts for guess in each})
    return [
        *(sensible_dice(state, c.Question(suspect=each)) for each in here),
        *(c.Visit(aim) for aim in aims),
        *_checks(state),
        # Guesses are all as good as each other, so the first with each suspect and each place stands for the rest.
        *(c.Confront(suspect=suspect, place=place) for suspect, place in guesses),
        *(c.AskControl(aim=aim) for aim in aims if aim.place or aim.suspect in outlook.suspects),
        c.AskControl(),
        *(c.Requisition(item=item) for item in ("gear", "sedative", "beacon")),
        c.Rest(),
        c.Leave(),
    ]


def _possible(state: State, moves: list[Command]) -> list[Command]:
    return [move for move in moves if possible(state, move)]


def _checks(state: State) -> list[Command]:
    return [sensible_dice(state, c.MakeCheck(attribute=attribute)) for attribute in ATTRIBUTES]


def _techniques(state: State) -> list[Command]:
    agent = state.agent
    moves: list[Command] = []
    for technique in agent.techniques:
        if technique == "doctor":
            wounds = [(who, attribute) for who in state.inside for attribute in state.agents[who].wounds]
            moves += [c.Use(technique=technique, patient=who, attribute=attribute) for who, attribute in wounds]
        elif technique == "judge" and state.mission:
            moves += [c.Use(technique=technique, pair=pair) for pair in ((), *combinations(state.mission.heard, 2))]
        elif technique == "armed":
            moves += [c.Use(technique=technique, amount=min(agent.cp, BEST_WEAPON))] if agent.cp else []
        elif technique != "meditation" or agent.heart_rate > agent.resting:
            moves.append(c.Use(technique=technique))
    return moves


def default_move(state: State) -> Command:
    """The acting agent's best move, unless another agent would take one of the ways clearly better.

    It goes by the board alone, so it gives nothing away.
    """
    if state.pending:
        return legal(state)[0]
    if state.phase == "leaving" and state.clock_runs:
        # The first one out decides the mission, so the best placed should go first.
        best = max(
            state.inside, key=lambda who: (odds(state, ejection(state, who, "eject")).success, who == state.acting)
        )
        return c.Eject() if best == state.acting else c.ActAs(agent=best)
    outlook = literally(state.solo)
    # Whoever has just arrived somewhere should not be shown the door.
    leaving = 0.4 * bool(state.solo.here and not state.solo.tried)
    options = [
        (worth - leaving * isinstance(move, c.Visit), move)
        for worth, move in ranked(state, outlook)
        if _safe_to_offer(state, move)
    ]
    for who in set(state.inside) - {state.acting}:
        theirs = ranked(state.but(acting=who), outlook)
        options += [(worth - 0.05, move.but(agent=who)) for worth, move in theirs if isinstance(move, c.TakeWay)]
    move = max(options, key=lambda option: option[0])[1]
    return c.Eject() if isinstance(move, c.TakeWay) and is_hopeless(state) else move


def best_chance(state: State, *, breather: bool) -> Fraction:
    """Of anybody's capture in the showdown, or else of their breather."""
    ways = [way for way in state.ways if bool(way.perk) == breather]
    moves = (sensible_dice(state, c.TakeWay(way=way.id, agent=who)) for way in ways for who in state.inside)
    return max((odds(state, check).success for move in moves if (check := check_for(state, move))), default=Fraction())


def is_hopeless(state: State) -> bool:
    """A slow heart is never so, since even a failure brings it nearer to the target range."""
    if state.phase != "showdown" or any(state.agents[who].band == "resting" for who in state.inside):
        return False
    return not (best_chance(state, breather=False) or best_chance(state, breather=True))


def _safe_to_offer(state: State, move: Command) -> bool:
    """Enter never makes up an idea, a question or a guess for the player."""
    if isinstance(move, c.Confront):
        mission = state.solo
        return len(mission.suspects) * len(mission.places) == 1 or mission.turns_left == 1
    if isinstance(move, c.Use) and move.pair:
        return False
    if isinstance(move, c.Use) and state.phase == "search" and state.solo.scenes == 1:
        return fits_scene(state, move.technique)
    return not isinstance(move, c.MakeCheck | c.AskControl | c.Question)
