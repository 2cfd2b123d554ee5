"""Reading a plain sentence, or a bare number, as a move."""

import re

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna.agent import TALENTS, TECHNIQUES, Talent, Technique
from engine.lacuna.checks import shield_on_offer
from engine.lacuna.decide import allowed
from engine.lacuna.legal import legal
from engine.lacuna.pools import check_for, chooses_pool
from engine.lacuna.state import State
from narrator.games.lacuna.cue_words import cue_words
from narrator.games.lacuna.move_reading import read_move
from narrator.games.lacuna.proposals import attempted, explained
from narrator.games.lacuna.verbs import spell
from narrator.games.protocol import Scene
from narrator.understanding.protocol import Reading
from narrator.understanding.sentence import Sentence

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


def weigh(scene: Scene[State], sentence: str) -> Reading:
    state = scene.state
    if state.pending:
        return Reading(_after_failure(state, Sentence(sentence)))
    if state.phase == "over":
        said = Sentence(sentence, _SKILLS)
        if skill := next((skill for skill in _SKILLS if said.places(skill)), None):
            return Reading(c.Learn(skill=skill))
        return Reading(None, remark="This mission is over. /learn something, take the /next one, or /quit.")
    if allowed(state, c.TakeWay) and sentence in [str(way.id) for way in state.ways]:
        return attempted(state, c.TakeWay(way=int(sentence)), state.acting, "")
    if state.phase == "leaving":
        return explained(state, c.Eject(words=sentence))
    return read_move(scene, sentence)


def _after_failure(state: State, said: Sentence) -> Command:
    shield, cues = shield_on_offer(state), cue_words()
    if shield and said.places(cues.techniques.get(shield, "")):
        return c.Use(technique=shield)
    return c.Accept() if said.places(cues.moves.get("accept", "")) else legal(state)[0]


READING = weigh
