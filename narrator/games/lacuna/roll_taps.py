"""A check made by tapping, with its odds, and the choice of a pool where the heart allows one."""

from contextlib import suppress

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna import house
from engine.lacuna.decide import possible
from engine.lacuna.judgement import sensible_dice
from engine.lacuna.pools import check_for, chooses_pool
from engine.lacuna.state import State
from engine.refusal import Refusal
from narrator.games.lacuna import arguments, previews, screens
from narrator.kit.parsing import split_line
from narrator.kit.screen import Part, hint
from narrator.kit.tabletop import Piece, Tap, Tapper, Taps, odds_by_size

_READERS = {
    "way": arguments.way,
    "check": arguments.check,
    "question": arguments.question,
    "confront": arguments.confront,
}


def drafted(taps: Tapper[State]) -> Command | None:
    """The move that the seat is putting together, if it could be made."""
    state = taps.scene.state
    with suppress(Refusal):
        parsed = split_line(taps.sitter.draft)
        if (read := _READERS.get(parsed.verb)) and (state.mission or parsed.verb == "check"):
            return command if possible(state, command := read(taps.scene, parsed)) else None
    return None


def agent_for(taps: Tapper[State]) -> int | None:
    """Who steps up when this seat makes a check. None is the acting agent."""
    state = taps.scene.state
    own = [who for who in taps.sitter.own if who in state.inside]
    return None if state.acting in own else next(iter(own), None)


def chances(state: State, command: Command) -> list[Part]:
    return screens.chances(state, check) if (check := check_for(state, command)) else []


def offer(taps: Tapper[State], move: Command, label: str, gain: str, asks: str = "") -> list[Tap]:
    """A move with no pool to choose, if it is open to this seat."""
    state = taps.scene.state
    found = taps.offered(move, label, asks=asks) if possible(state, move) else []
    return [tap.but(note=tuple(chances(state, move)), detail=gain) for tap in found]


def attempt(taps: Tapper[State], move: c.Attempt, label: str, stakes: str) -> list[Piece]:
    """One tap rolls, unless the heart is in range: then the first opens the choice of a pool."""
    state = taps.scene.state
    if not possible(state, move):
        return []
    sensible = sensible_dice(state, move)
    check = check_for(state, sensible)
    assert check is not None
    tap = taps.shown(sensible, label, *chances(state, sensible)).but(detail=stakes)
    if not (tap.line and chooses_pool(state.agents[check.agent], check.attribute)):
        return [Taps([tap])]
    chosen = drafted(taps)
    if not (isinstance(chosen, c.Attempt) and chosen.dice and chosen.but(dice=None) == move):
        return [Taps([tap.but(chosen=False)])]
    preview = previews.preview(taps.scene, chosen)
    assert preview is not None
    odds = odds_by_size(preview.screen, bars=1)
    pools = [taps.drafting(move.but(dice=size), str(size), chosen=size == chosen.dice) for size in odds]
    loud = state.mission is not None and chosen.dice > house.QUIET_POOL
    return [
        Taps([tap.but(chosen=True, note=tuple(chances(state, chosen)))]),
        Taps(pools, "In your target range, you choose the dice", "dice"),
        odds[chosen.dice],
        *[hint(f"Each die past {house.QUIET_POOL} adds {house.LOUD_DIE_STATIC} Static.")] * loud,
        Taps(taps.offered(chosen, f"Roll {screens.dice(chosen.dice)}", main=True)),
    ]
