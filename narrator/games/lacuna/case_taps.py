"""Working the case by tapping. Every suspect and place is offered, so that no tap does the player's reasoning."""

from contextlib import suppress

from engine.lacuna import commands as c
from engine.lacuna import house, keys
from engine.lacuna.decide import possible
from engine.lacuna.state import State
from engine.refusal import Refusal
from narrator.base.text import capital
from narrator.games.lacuna import arguments
from narrator.kit.parsing import split_line
from narrator.kit.screen import hint
from narrator.kit.tabletop import Panel, Tapper, Taps, panel


def case_panels(taps: Tapper[State]) -> list[Panel]:
    state, words = taps.scene.state, taps.scene.words
    if state.phase != "search" or state.solo.scenes < house.CONFRONT_FROM_SCENE or not taps.sitter.may(c.Rest()):
        return []
    mission = state.solo
    named = c.Confront(suspect=mission.suspects[0], place=mission.places[0])
    with suppress(Refusal):
        if (parsed := split_line(taps.sitter.draft)).verb == "confront":
            drafted = arguments.confront(taps.scene, parsed)
            named = drafted if isinstance(drafted, c.Confront) else named
    who = [
        taps.drafting(named.but(suspect=n), capital(words[keys.Suspect(n).name]), chosen=n == named.suspect)
        for n in mission.suspects
    ]
    where = [
        taps.drafting(named.but(place=n), capital(words[keys.Place(n).name]), chosen=n == named.place)
        for n in mission.places
    ]
    go = taps.offered(named, "Confront", main=True) if possible(state, named) else []
    advice = hint(f"A wrong guess costs {house.ACCUSATION_TURNS} turns.")
    return panel(
        "Name the Hostile", Taps(who, "Who", "row"), Taps(where, "Where", "row"), Taps(go), advice, folded=True
    )
