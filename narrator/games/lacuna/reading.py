"""Reading a plain sentence, or a bare number, as a move."""

import re

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna.agent import ATTRIBUTE_OF, ATTRIBUTES, TALENTS, TECHNIQUES, Attribute, Talent, Technique
from engine.lacuna.checks import shield_on_offer
from engine.lacuna.decide import allowed, check_allowed
from engine.lacuna.legal import legal
from engine.lacuna.pools import check_for, chooses_pool
from engine.lacuna.state import State, Way
from engine.lacuna.tables import find
from engine.lacuna.techniques import PASSIVE
from engine.refusal import Refusal
from narrator.games.lacuna import arguments, screens
from narrator.games.lacuna.tables import tables
from narrator.games.lacuna.verbs import question, spell
from narrator.games.protocol import Scene
from narrator.matching import overlap, stems

_BARE_WAY = re.compile(r"(?P<way>[0-9])(?: (?P<dice>[0-9]{1,2}))?(?: (?P<agent>\D.*))?")
_SKILLS: tuple[Talent | Technique, ...] = (*TECHNIQUES, *TALENTS)


def shorthand(scene: Scene[State], text: str) -> str | None:
    """`2` is a way, `2 5` gives its pool, and `2 voss` says who takes it."""
    if not allowed(scene.state, c.TakeWay) or not (bare := _BARE_WAY.fullmatch(text)):
        return None
    who = f" as {bare['agent']}" if bare["agent"] else ""
    return f"/way {bare['way']} dice {bare['dice'] or 'best'}{who}"


def undecided(state: State, move: Command) -> str:
    """A move with its pool left open, so that the odds are shown first."""
    check = check_for(state, move)
    if isinstance(move, c.Attempt) and check and chooses_pool(state.agents[check.agent], check.attribute):
        return spell(state, move.model_copy(update={"dice": "best"}))
    return spell(state, move)


def read(scene: Scene[State], sentence: str) -> Command:
    state, said = scene.state, stems(sentence)
    if state.pending:
        return _after_failure(state, sentence)
    if state.phase == "over":
        for skill in _SKILLS:
            if stems(skill) <= said:
                return c.Learn(skill=skill)
        raise Refusal("This mission is over. /learn something, take the /next one, or /quit.")
    if allowed(state, c.TakeWay) and sentence in [str(way.id) for way in state.ways]:
        return arguments.suggested(state, c.TakeWay(way=int(sentence)))
    return _move(scene, sentence, said).model_copy(update={"words": sentence})


def _says(said: set[str], move: str) -> bool:
    return bool(said & stems(*tables().move_tags[move]))


def _after_failure(state: State, sentence: str) -> Command:
    shield = shield_on_offer(state)
    if shield and stems(sentence) & stems(*tables().technique_tags[shield]):
        return c.Use(technique=shield)
    declined = set(re.findall("[a-z]+", sentence.lower())) & set(tables().move_tags["accept"])
    return c.Accept() if declined else legal(state)[0]


def _move(scene: Scene[State], sentence: str, said: set[str]) -> Command:
    state = scene.state
    if state.phase == "leaving" or _says(said, "eject"):
        return c.Eject()
    for technique in state.agent.techniques:
        if technique not in PASSIVE and said & stems(technique, *tables().technique_tags[technique]):
            offered = (move for move in legal(state) if isinstance(move, c.Use) and move.technique == technique)
            if move := next(offered, None):
                return move
    scores = {way.id: _points_at(scene, way, said) for way in state.ways}
    best = max(scores, key=lambda way: scores[way], default=0)
    if state.phase == "search" and (aside := _aside(scene, sentence, said, scores[best])):
        return aside
    if best and (scores[best] >= 3 or state.phase != "search"):
        return _attempt(state, c.TakeWay(way=best), said)
    check_allowed(state, c.MakeCheck)
    return _attempt(state, c.MakeCheck(attribute=_attribute(said), risky="riski" in said), said)


def _aside(scene: Scene[State], sentence: str, said: set[str], rival: int) -> Command | None:
    """A move that is open in any scene. A way that the sentence describes well outranks most of them."""
    mission = scene.state.solo
    suspect = arguments.suspect_in(scene, sentence)
    if _says(said, "confront") and (suspect or len(mission.suspects) == 1):
        return c.Confront(suspect=suspect or mission.suspects[0], place=arguments.place_in(scene, sentence))
    if _says(said, "confront") and rival < 3:
        raise Refusal("Say whom you confront, and where, as in /confront 2 at a.")
    if rival > 4:
        return None
    if any(_says(said, move) for move in ("requisition", "sedative", "beacon")):
        return c.Requisition(item=arguments.item_in(sentence))
    if "control" in said:
        return question(sentence)
    return c.Rest() if _says(said, "rest") else None


def _points_at(scene: Scene[State], way: Way, said: set[str]) -> int:
    opened = scene.state.solo.scene
    entry = find(tables().scenes, opened.entry) if opened else None
    tags = [tag for each in entry.ways[way.id - 1 : way.id] for tag in each.tags] if entry else []
    label = screens.way_label(scene, way.id)
    # "Control" is in half the labels and says nothing of which way is meant.
    named = overlap(said - {"control", "ask"}, label, tags) + len(said & stems(*tags))
    kin = any(ATTRIBUTE_OF[talent] == way.attribute for talent in _talents(said))
    return named + (way.talent in _talents(said)) + kin


def _talents(said: set[str]) -> list[Talent]:
    return [talent for talent, tags in tables().talent_tags.items() if said & stems(talent, *tags)]


def _attribute(said: set[str]) -> Attribute:
    named = [attribute for attribute in ATTRIBUTES if stems(attribute) <= said]
    votes = named or [ATTRIBUTE_OF[talent] for talent in _talents(said)]
    if not votes:
        # Whatever is neither muscle nor radio is dream logic. The player sees the proposal and can correct it.
        return "instinct"
    return "access" if "access" in votes else max(votes, key=votes.count)


def _attempt(state: State, attempt: c.Attempt, said: set[str]) -> c.Attempt:
    named = [who for who in state.inside if said & stems(state.agents[who].name) - stems("agent")]
    other = named[0] if named and state.acting not in named else None
    return arguments.suggested(state, attempt.model_copy(update={"agent": other}))
