"""Changing one part of a proposed move, and keeping the rest."""

import re

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna.agent import ATTRIBUTES
from engine.lacuna.pools import check_for
from engine.lacuna.state import Aim, State, Way
from engine.refusal import Refusal
from narrator.base.text import listing
from narrator.base.word_vectors import likeness
from narrator.games.lacuna import naming, screens
from narrator.games.lacuna.case_reading import accusing, only_looks
from narrator.games.lacuna.move_reading import (
    actor_in,
    attempted,
    explained,
    implied_attribute,
    in_figures,
    named_way,
    read_move,
)
from narrator.kit.correction import Correction
from narrator.kit.turn import Scene
from narrator.kit.understanding import Reading

_ALIKE, _DESCRIBED = 0.25, 0.35
_CALLING = re.compile(r"\b(?:control|radio|file|records?)\b", re.IGNORECASE)
_GOING = re.compile(r"\b(?:go(?! for| with)|visit|see|walk|in person|take me)\b", re.IGNORECASE)
_ASKING = re.compile(r"\b(?:ask(?! about)|question|talk|interview|alibi)\b", re.IGNORECASE)
_NTH = re.compile(
    r"\b(?:(?:option|way|number) (\d)|(first)|(second)|(third)|(fourth))\b(?(1)| (?:one|option|way))|^(\d)$", re.I
)


def amend(scene: Scene[State], command: Command, text: str) -> Reading | None:
    said = Correction(in_figures(text), command.words)
    if isinstance(command, c.Attempt) and said.wanted.isdecimal() and int(said.wanted) > len(scene.state.ways):
        said = Correction(f"{said.wanted} dice")  # It is too high to be a way.
    if isinstance(command, c.Confront):
        suspect, place = naming.suspect_in(scene, said.wanted), naming.place_named(scene, said.wanted)
        # Words that named somebody or somewhere else no longer fit.
        words = "" if suspect or command.place else command.words
        move = command.but(suspect=suspect or command.suspect, place=place or command.place, words=words)
        if suspect or place or not (_GOING.search(said.wanted) or _ASKING.search(said.wanted)):
            return accusing(scene, move) if suspect or place else None
    if said.adds or said.intent == "count":
        words = said.added_to(command.words) if said.adds else command.words
        if isinstance(command, c.Attempt):
            return _rolled(scene, command, command.but(words=words), said, "")
        return explained(scene.state, command.but(words=words)) if said.adds else None
    for wish in filter(None, said.wishes):
        if reading := _errand(scene, command, said, wish) or _other_move(scene, command, said, wish):
            return reading
    return _other_aim(scene, command, said) or _guessed(scene, command, said)


def _aim_of(command: Command) -> Aim | None:
    return (
        Aim(suspect=command.suspect) if isinstance(command, c.Question | c.Confront) else getattr(command, "aim", None)
    )


def _errand(scene: Scene[State], command: Command, said: Correction, wish: str) -> Reading | None:
    """The same errand about somebody or somewhere else, or another errand about the same."""
    state, old = scene.state, _aim_of(command)
    aims = [aim for clause in wish.split(", ") if (aim := naming.aim_in(scene, clause))]
    named = min(aims, key=lambda each: each == old, default=None)
    if state.phase != "search" or not (aim := named or old):
        return None
    if re.search(r"\b(?:accuse|arrest|confront)", wish, re.IGNORECASE):
        return read_move(scene, f"{wish}, {naming.name_of(scene.words, old or aim)}")
    calls = _CALLING.search(wish) and (named or re.search(r"\b(?:about|on|file|record)\b|control$", wish, re.I))
    if calls or (isinstance(command, c.AskControl) and aim != old and not _GOING.search(wish)):
        return (
            explained(state, c.AskControl(aim=aim)) if not (isinstance(command, c.AskControl) and aim == old) else None
        )
    # What is done where the agent stands is one of the scene's ways.
    if aim == state.solo.here or (aim == old and named_way(scene, wish) and not _GOING.search(wish)):
        return None
    asks = _ASKING.search(wish) or (isinstance(command, c.Question) and aim != old)
    if asks and aim.suspect and not only_looks(said.text):
        question = command.but(suspect=aim.suspect, dice=None) if isinstance(command, c.Question) else None
        return (
            None if question and aim == old else attempted(state, question or c.Question(aim.suspect), state.acting, "")
        )
    goes = _GOING.search(wish) or only_looks(said.text)
    return explained(state, c.Visit(aim)) if aim != old or (goes and not isinstance(command, c.Visit)) else None


def _other_aim(scene: Scene[State], command: Command, said: Correction) -> Reading | None:
    """One that is only described, or is "the other"."""
    if not (old := _aim_of(command)):
        return None
    case = scene.state.solo
    aims = [Aim(suspect=each) for each in case.suspects] if old.suspect else [Aim(place=each) for each in case.places]
    names = [naming.name_of(scene.words, each) for each in aims if each not in (old, case.here)]
    likest = max(names, key=lambda name: likeness(said.wanted, name), default="")
    if likeness(said.wanted, likest) >= _DESCRIBED or (said.other and len(names) == 1):
        return _errand(scene, command, said, likest)
    return Reading(command, False, f"Which do you mean: {listing(names, 'or')}?", draft=True) if said.other else None


def _other_move(scene: Scene[State], command: Command, said: Correction, wish: str) -> Reading | None:
    state = scene.state
    if state.pending or state.phase in ("over", "leaving"):
        return None
    try:
        fresh = read_move(scene, f"I ask Control for {wish}" if isinstance(command, c.Requisition) else wish)
    except Refusal:
        fresh = Reading(None)  # A few words can sound like a barred move, and still name a way.
    by_name = isinstance(fresh.command, c.Use | c.Rest | c.Eject | c.Confront | c.Requisition | c.Leave | c.Deduce)
    if fresh.command and by_name and (fresh.plain or fresh.aimed) and fresh.command.but(words=command.words) != command:
        return fresh._replace(command=fresh.command.but(words=said.deed))
    attempt = _attempt(scene, command, said, wish)
    is_own = isinstance(fresh.command, c.MakeCheck) and fresh.sure and fresh.command.attribute not in wish.lower()
    if attempt and is_own and isinstance(fresh.command, c.Attempt) and len(wish.split()) > 4:
        attempt = fresh.command  # A word of some way's label turned up in quite another deed.
    if isinstance(command, c.AskControl | c.Use) and not attempt and (who := actor_in(scene, wish)) != state.acting:
        words = f"{state.agents[who].name}: {command.words}".replace(state.agent.name.split()[-1].lower(), "")
        return Reading(c.ActAs(agent=who, words=words), remark=f"{state.agents[who].name} steps up first.", waits=True)
    attempt = attempt or (command if isinstance(command, c.Attempt) else None)
    return _rolled(scene, command, attempt, said, wish) if attempt else None


def _rolled(scene: Scene[State], old: Command, attempt: c.Attempt, said: Correction, wish: str) -> Reading | None:
    """With whoever is now to roll, and with their dice. None if nothing has changed."""
    state = scene.state
    was = state.doer(old.agent) if isinstance(old, c.Attempt) else state.acting
    # A companion keeps the roll unless the player claims it.
    claimed = re.search(r"\b(?:i|me|myself)\b", wish, re.IGNORECASE)
    surname = state.agents[was].name.split()[-1]
    # Whoever is to stand down is often named first.
    others = re.sub(rf"\b{re.escape(surname)}\b", "", wish, flags=re.IGNORECASE)
    who = actor_in(scene.but(state=state.but(acting=was)), others, None if claimed and others == wish else was)
    if re.search(r"\bother agent\b", wish, re.IGNORECASE):
        who = next((each for each in state.inside if each != was), was)
    check = check_for(state, old)
    dice = said.pool(check.dice if check else 0)
    if attempt == old and who == was and not (dice or said.adds):
        return None
    words = attempt.words.replace(surname, state.agents[who].name.split()[-1])
    reading = attempted(state, attempt.but(dice=None), who, words)
    if reading.command and (dice or (said.adds and attempt.dice and not attempt.suggested)):
        return reading._replace(command=reading.command.but(dice=dice or attempt.dice, suggested=False))
    return reading


def _attempt(scene: Scene[State], command: Command, said: Correction, wish: str) -> c.Attempt | None:
    """Another way or attribute that the words name."""
    ways, current = scene.state.ways, getattr(command, "way", 0)
    nth = _NTH.search(wish)
    number = nth and int(nth[1] or nth[6] or (nth.lastindex or 0) - 1)
    way = next((each for each in ways if each.id == number), None) or named_way(scene, wish)
    attribute = next((each for each in ATTRIBUTES if each in wish.lower()), None)
    if attribute and (not way or way.id == current) and actor_in(scene, wish, -1) < 0:
        fitting = (each for each in ways if each.attribute == attribute)
        if not (way := next(fitting, None)):
            return c.MakeCheck(attribute=attribute, aim=_aim_of(command), words=command.words)
    return c.TakeWay(way=way.id, words=said.deed) if way and way.id != current else None


def _guessed(scene: Scene[State], command: Command, said: Correction) -> Reading | None:
    """Nothing is named, so it goes by what the words are like."""
    current = next((each for each in scene.state.ways if each.id == getattr(command, "way", 0)), None)
    others = [each for each in scene.state.ways if each != current]

    def fit(way: Way) -> float:
        return likeness(said.wanted, screens.way_label(scene, way.id)) + _ALIKE * (way.attribute == implied)

    if scene.state.pending or not said.wanted:
        return None
    implied = implied_attribute(scene, said.wanted)
    best = max(scene.state.ways, key=fit, default=None)
    way = best if best and fit(best) >= _ALIKE else None
    if way in (None, current) and current and (said.other or named_way(scene, said.unwanted) == current):
        way = max(others, key=fit, default=None)
    if way and way != current:
        reading = _rolled(scene, command, c.TakeWay(way=way.id, words=said.deed), said, said.wanted)
        return reading and reading._replace(sure=False)
    swapped = said.swapped_into(command.words) if " " in said.wanted or said.unwanted else ""
    if isinstance(command, c.Attempt) and (words := (way and said.deed) or swapped):
        return explained(scene.state, command.but(words=words))._replace(sure=False)
    return None
