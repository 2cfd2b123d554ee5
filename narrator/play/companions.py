"""Characters that the bots play beside the player's own."""

from collections.abc import Iterator
from typing import Any

from engine.chance import Chance
from engine.game import Decision, Text
from engine.oracle import Personality, companion_speaks
from engine.refusal import Refusal
from narrator.base.content import oracle_tables
from narrator.kit.parsing import choice
from narrator.kit.turn import Turn
from narrator.play.session import Session
from narrator.store.texts import LINE


def personality(session: Session[Any], name: str) -> Personality:
    every = oracle_tables(session.game.name)[1].personalities
    return every[(session.seed + session.names.index(name)) % len(every)]


def hand_over(session: Session[Any], own: str | None) -> None:
    """The player runs one character, by default the first, and the bots all the others."""
    names = session.names
    if len(names) < 2:
        raise Refusal("Companions need a crew of two or more. Start a session with --crew N.")
    if session.options.physical:
        raise Refusal("Bots cannot see real cards or roll real dice, so --physical has no companions.")
    own = choice(own, names, "character") if own else names[0]
    session.set_companions([name for name in names if name != own])


def turns(session: Session[Any]) -> Iterator[Turn[Any]]:
    """Play and save the companions' moves, one at a time, until it is the player's."""
    while session.companions and (move := session.game.companions(session.state, session.companions)):
        chance = Chance(session.seed, session.position)
        decisions: list[Decision[Any]] = []
        if move.speaker:
            voice = personality(session, move.speaker)
            voice = voice.but(lines=(move.says,)) if move.says else voice
            decisions.append(companion_speaks(session.moment.journal, chance, move.speaker, voice))
        spelt = session.game.spell(session.state, move.command)
        yield session.commit([*decisions, session.decide(move.command, chance)], chance, [Text(LINE, spelt, "builtin")])
