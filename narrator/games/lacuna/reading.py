"""Reading a plain sentence, or a bare number, as a move."""

from typing import Any

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna import keys
from engine.lacuna.agent import ATTRIBUTE_OF, TALENTS, TECHNIQUES, Talent, Technique, title
from engine.lacuna.checks import shield_on_offer
from engine.lacuna.decide import allowed, possible
from engine.lacuna.legal import legal
from engine.lacuna.state import State
from narrator.base.schemas import Shape, one_of
from narrator.games.lacuna import screens
from narrator.games.lacuna.move_reading import actor_in, attempted, explained, read_move
from narrator.games.lacuna.tables import glossary, keywords
from narrator.games.lacuna.verbs import to_control
from narrator.kit.sentence import Sentence
from narrator.kit.turn import Scene
from narrator.kit.understanding import Question, Reader, Reading, by_name

_SKILLS: tuple[Talent | Technique, ...] = (*TECHNIQUES, *TALENTS)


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
    shield, known = shield_on_offer(state), keywords()
    if shield and said.places(known.techniques.get(shield, "")):
        return c.Use(technique=shield)
    return c.Accept() if said.places(known.moves.get("accept", "")) else legal(state)[0]


def question(scene: Scene[State], sentence: str) -> Question | None:
    state, who = scene.state, actor_in(scene, sentence)
    # Ejecting and confronting can end a mission, so they are proposed only when the player's own words say so.
    offered: list[tuple[str, Command, Talent | None]] = [
        *((screens.way_label(scene, way.id), c.TakeWay(way=way.id), None) for way in state.ways),
        *((glossary()[talent], c.MakeCheck(attribute=ATTRIBUTE_OF[talent]), talent) for talent in TALENTS),
        ("put some other question to Control", to_control(sentence), None),
        ("ask Control for a weapon or a tool", c.Requisition(item="gear"), None),
        ("ask Control for a sedative", c.Requisition(item="sedative"), None),
        ("ask Control for a beacon", c.Requisition(item="beacon"), None),
        ("rest", c.Rest(), None),
        *((f"use {title(each)}: {glossary()[each]}", c.Use(technique=each), None) for each in state.agent.techniques),
    ]
    moves = by_name(
        (name, (move, talent))
        for name, move, talent in offered
        if possible(state, move) and (who == state.acting or isinstance(move, c.Attempt))
    )
    if not moves:
        return None

    def reading(answer: Any) -> Reading:
        move, talent = moves[answer.move]
        if isinstance(move, c.Attempt):
            return attempted(state, move, who, sentence, talent)
        return explained(state, move.but(words=sentence))

    situation = scene.words.get(keys.Scene(state.mission.scenes).text, "") if state.mission else ""
    values = {"situation": situation, "moves": list(moves)}
    return Question(values, Shape(move=one_of([*moves, "none"])), reading)


READER = Reader(weigh, question)
