"""Characters that the bots play beside the player's own."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from engine.chance import Chance
from engine.game import Command, Decision, S, Text
from engine.oracle import Personality, companion_speaks
from engine.refusal import Refusal
from narrator.content import oracle_tables
from narrator.games import load_part
from narrator.games.protocol import Turn, offering
from narrator.screen import line
from narrator.session import Session
from narrator.store.texts import LINE
from narrator.typed import Typed, choice
from narrator.verbs.base import Response, SharedVerb


@dataclass(frozen=True)
class CompanionMove:
    command: Command
    speaker: str = ""  # Who says a line of their own as they make it.


@dataclass(frozen=True)
class Companions(Generic[S]):
    """What a game supplies, as COMPANIONS in its companions.py."""

    names: Callable[[S], Sequence[str]]
    # The next move for those named, or None when it is the player's. It must always come back to the player.
    move: Callable[[S, frozenset[str]], CompanionMove | None]


def _of(session: Session[Any]) -> Companions[Any]:
    companions: Companions[Any] = load_part(session.game.name, "companions")
    return companions


def personality(session: Session[Any], name: str) -> Personality:
    every = oracle_tables(session.game.name)[1].personalities
    return every[(session.seed + _of(session).names(session.state).index(name)) % len(every)]


def hand_over(session: Session[Any], own: str | None) -> None:
    """The player runs one character, by default the first, and the bots all the others."""
    names = _of(session).names(session.state)
    if len(names) < 2:
        raise Refusal("Companions need a crew of two or more. Start a session with --crew N.")
    if session.options.physical:
        raise Refusal("Bots cannot see real cards or roll real dice, so --physical has no companions.")
    own = choice(own, names, "character") if own else names[0]
    session.set_companions([name for name in names if name != own])


def turns(session: Session[Any]) -> Iterator[Turn[Any]]:
    """Play and save the companions' moves, one at a time, until it is the player's."""
    while session.companions and (move := _of(session).move(session.state, session.companions)):
        chance = Chance(session.seed, session.position)
        decisions: list[Decision[Any]] = []
        if move.speaker:
            voice = personality(session, move.speaker)
            decisions.append(companion_speaks(session.moment.journal, chance, move.speaker, voice))
        spelt = session.game.spell(session.state, move.command)
        yield session.commit([*decisions, session.decide(move.command, chance)], chance, [Text(LINE, spelt, "builtin")])


def _companions(session: Session[Any], typed: Typed) -> Response:
    if typed.args.lower() == "off":
        session.set_companions([])
    elif typed.args:
        hand_over(session, None if typed.args.lower() == "on" else typed.args)
    bots = [name for name in _of(session).names(session.state) if name in session.companions]
    screen = [line(f"{name} is a companion: {personality(session, name).trait}.") for name in bots]
    nobody = line("You play everyone. /companions on leaves you the first, and /companions NAME leaves you that one.")
    return Response(screen or [nobody], prompts_companions=True)


VERB = SharedVerb(
    "companions",
    "/companions [on|off|YOUR NAME]",
    "Have the bots play everyone but you.",
    _companions,
    offering("on", "off"),
)
