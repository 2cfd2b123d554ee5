"""Reading a plain sentence, or a bare number, as a move."""

import re
from typing import Any

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna import keys
from engine.lacuna.agent import ATTRIBUTE_OF, TALENTS, TECHNIQUES, Talent, Technique, title
from engine.lacuna.checks import shield_on_offer
from engine.lacuna.decide import allowed, possible
from engine.lacuna.legal import listed
from engine.lacuna.state import State
from narrator.base.matching import stems
from narrator.base.schemas import Shape, one_of
from narrator.games.lacuna import naming, screens
from narrator.games.lacuna.amending import amend
from narrator.games.lacuna.arguments import to_control
from narrator.games.lacuna.move_reading import actor_in, attempted, explained, read_leaving, read_move
from narrator.games.lacuna.tables import glossary, keywords, tables
from narrator.kit.sentence import Sentence
from narrator.kit.turn import Scene
from narrator.kit.understanding import Question, Reader, Reading, by_name

_SKILLS: tuple[Talent | Technique, ...] = (*TECHNIQUES, *TALENTS)


def weigh(scene: Scene[State], sentence: str) -> Reading:
    state = scene.state
    if state.pending:
        return _after_failure(state, Sentence(sentence))
    if state.phase == "over":
        said = Sentence(sentence, _SKILLS)
        if skill := next((skill for skill in _SKILLS if said.places(skill)), None):
            return Reading(c.Learn(skill=skill), plain=True)
        if said.places("next another again new-mission new-case"):
            return Reading(c.NextMission(), plain=True)
        return Reading(None, remark="This mission is over. Name something to learn, or take the next one.")
    number = re.sub(r"\W+(?:with|as) \w+$", "", sentence)
    if allowed(state, c.TakeWay) and number in [str(way.id) for way in state.ways]:
        return attempted(state, c.TakeWay(way=int(number)), actor_in(scene, sentence), "")
    if state.phase == "leaving":
        return read_leaving(scene, sentence)
    return read_move(scene, sentence)


def _after_failure(state: State, said: Sentence) -> Reading:
    shield, known = shield_on_offer(state), keywords()
    if shield and said.places(f"{shield} {known.techniques.get(shield, '')}"):
        return Reading(c.Use(technique=shield), plain=True)
    if said.places(f"accept no {known.moves.get('accept', '')}"):
        return Reading(c.Accept(), plain=True)
    pressing = bool(said.places("talent yes sure extra-die add-die one-more push"))
    return Reading(
        listed(state)[0],
        remark="" if pressing else "The failed roll comes first, and I am guessing that you press on.",
        plain=pressing,
    )


def question(scene: Scene[State], sentence: str) -> Question | None:
    state, who = scene.state, actor_in(scene, sentence)
    aim = naming.aim_in(scene, sentence)
    # Ejecting and confronting can end a mission, so they are proposed only when the player's own words say so.
    offered: list[tuple[str, Command, Talent | None]] = [
        *((screens.way_label(scene, way.id), c.TakeWay(way=way.id), None) for way in state.ways),
        *((glossary()[talent], c.MakeCheck(attribute=ATTRIBUTE_OF[talent], aim=aim), talent) for talent in TALENTS),
        *([(f"go to {naming.name_of(scene.words, aim)}", c.Visit(aim), None)] if aim else []),
        ("put some other question to Control", to_control(scene, sentence), None),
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

    def reading(answer: Any) -> Reading | None:
        if answer.move not in moves:
            return None
        move, talent = moves[answer.move]
        if isinstance(move, c.Attempt):
            return attempted(state, move, who, sentence, talent)
        return explained(state, move.but(words=sentence))

    situation = scene.words.get(keys.Scene(state.mission.scenes).text, "") if state.mission else ""
    values = {"situation": situation, "moves": list(moves)}
    return Question(values, Shape(move=one_of([*moves, "none"])), reading)


def _is_ready(state: State) -> bool:
    return not (state.pending or state.result)


def _pockets(scene: Scene[State], thing: str) -> bool:
    """Not what the scene's roll is for, and not a weapon, which is equipment (L9)."""
    labels = (screens.way_label(scene, way.id) for way in scene.state.ways)
    return stems(thing).isdisjoint(stems(*labels, *tables().move_tags.get("gear", ())))


def _differ(one: Reading, other: Reading) -> bool:
    """Two ways through one scene are one deed, since either ends it. So is leaving, to follow somebody."""
    moves = one.command, other.command
    return (
        all(each.sure or each.aimed for each in (one, other))
        and not all(isinstance(each, c.Attempt) for each in moves)
        and type(moves[0]) is not type(moves[1])
        and not (isinstance(moves[0], c.Leave) and isinstance(moves[1], c.TakeWay))
    )


READER = Reader(weigh, question, amend, _is_ready, _pockets, _differ)
