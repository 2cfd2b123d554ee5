"""Changing one part of a proposed move, and keeping the rest."""

import re

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna.agent import ATTRIBUTES
from engine.lacuna.pools import check_for
from engine.lacuna.state import Aim, State
from narrator.base.text import as_sentence
from narrator.games.lacuna import naming
from narrator.games.lacuna.case_reading import accusing, only_looks
from narrator.games.lacuna.move_reading import actor_in, attempted, explained, implied_attribute, named_way, read_move
from narrator.kit.correction import Correction
from narrator.kit.turn import Scene
from narrator.kit.understanding import Reading


def amend(scene: Scene[State], command: Command, text: str) -> Reading | None:
    state, correction = scene.state, Correction(text)
    if isinstance(command, c.Confront):
        suspect, place = naming.suspect_in(scene, correction.wanted), naming.place_named(scene, correction.wanted)
        move = command.but(suspect=suspect or command.suspect, place=place or command.place)
        # Words that named somebody or somewhere else no longer fit.
        move = move.but(words="") if suspect or command.place else move
        return accusing(scene, move) if suspect or place else None
    if isinstance(command, c.Question) and only_looks(text):
        return Reading(c.Visit(naming.aim_in(scene, text) or Aim(suspect=command.suspect)), plain=True)
    if (aim := naming.aim_in(scene, correction.wanted)) and not correction.is_a_deed:
        if isinstance(command, c.Visit | c.AskControl):
            return explained(state, command.but(aim=aim, words=""))
        if isinstance(command, c.Question) and aim.suspect:
            return attempted(state, command.but(suspect=aim.suspect, dice=None), state.acting, "")
    if isinstance(command, c.Requisition):
        reading = read_move(scene, f"I ask Control for {correction.wanted}")
        if isinstance(reading.command, c.Requisition) and reading.command.item != command.item:
            return reading
    if not isinstance(command, c.Attempt) or (correction.is_a_deed and not correction.adds):
        return None
    was = state.doer(command.agent)
    # A companion keeps the roll unless the player claims it.
    claimed = re.search(r"\b(?:me|myself)\b" if correction.count else r"\b(?:i|me|myself)\b", correction.wanted, re.I)
    who = actor_in(scene.but(state=state.but(acting=was)), correction.wanted, None if claimed else was)
    attempt, words = _other_attempt(scene, command, correction), command.words
    if attempt is not command and not (isinstance(attempt, c.MakeCheck) and isinstance(command, c.MakeCheck)):
        words = ""  # They described the wrong deed.
    elif correction.is_a_deed:
        words = f"{as_sentence(words)} {correction.deed}".strip()
    words = words.replace(state.agents[was].name.split()[-1], state.agents[who].name.split()[-1])
    reading = attempted(state, attempt.but(dice=None), who, words)
    more = 1 if re.search(r"\bmore\b", text) else -1 if re.search(r"\b(?:fewer|less)\b", text) else 0
    if (correction.count or more) and isinstance(reading.command, c.Attempt):
        check = check_for(state, command)
        dice = correction.count or max(1, (check.dice if check else 0) + more)
        return reading._replace(command=reading.command.but(dice=dice, suggested=False))
    return reading if (attempt, who, words) != (command, was, command.words) else None


def _other_attempt(scene: Scene[State], command: c.Attempt, correction: Correction) -> c.Attempt:
    if correction.adds:
        return command
    ways, current = scene.state.ways, getattr(command, "way", 0)
    others = [way for way in ways if way.id != current]
    ordinal = re.search(r"\b(?:(1|first)|(2|second)|(3|third))\b", correction.wanted)
    attribute = next((each for each in ATTRIBUTES if each in correction.wanted.lower()), None)
    way = named_way(scene, correction.wanted) or next(
        (each for each in ways if ordinal and each.id == ordinal.lastindex), None
    )
    way = way or next((each for each in others if each.attribute == attribute), None)
    implied = implied_attribute(scene, correction.wanted) if not (way or attribute) else None
    if not any(each.id == current and each.attribute == implied for each in ways):
        way = way or next((each for each in others if each.attribute == implied), None)
    if not way and attribute:
        return c.MakeCheck(attribute=attribute)
    refused = correction.unwanted and (unwanted := named_way(scene, correction.unwanted)) and unwanted.id == current
    way = way or (others[0] if others and (correction.other or refused) else None)
    return c.TakeWay(way=way.id) if way and way.id != current else command
