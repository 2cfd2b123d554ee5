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
from narrator.base.word_vectors import likeness
from narrator.games.lacuna import naming, screens
from narrator.games.lacuna.amending import amend
from narrator.games.lacuna.arguments import to_control
from narrator.games.lacuna.move_reading import actor_in, attempted, explained, read_leaving, read_move
from narrator.games.lacuna.tables import glossary, keywords, tables
from narrator.kit.sentence import Sentence
from narrator.kit.turn import Scene
from narrator.kit.understanding import Question, Reader, Reading, by_name

_SKILLS: tuple[Talent | Technique, ...] = (*TECHNIQUES, *TALENTS)
_DESCRIBED = 0.35


def weigh(scene: Scene[State], sentence: str) -> Reading:
    state = scene.state
    if state.pending:
        return _after_failure(state, Sentence(sentence))
    if state.phase == "over":
        return _afterwards(state, sentence)
    number = re.sub(r"\W+(?:(?:with|as) \w+|(?:with )?\w+ dice)$", "", sentence)
    if allowed(state, c.TakeWay) and number in [str(way.id) for way in state.ways]:
        return attempted(state, c.TakeWay(way=int(number)), actor_in(scene, sentence), "")
    if state.phase == "leaving":
        return read_leaving(scene, sentence)
    return read_move(scene, sentence)


def _afterwards(state: State, sentence: str) -> Reading:
    said, known = Sentence(re.sub(r"(?i)\b(?:not|skip|no)(?: the)? \w+|\barms?\b", "", sentence), _SKILLS), keywords()
    # "Training" is a technique, and also how any other is come by.
    if named := [each for each in _SKILLS if said.places(each)]:
        skill = min(named, key=lambda each: (each == "training", -said.places(each)[-1]))
        if skill != "training" or "training" in said.words:
            return Reading(c.Learn(skill=skill), plain=True)
    learns = said.places("learn teach study train want take pick class course lesson technique")
    if said.places(known.moves.get("next", "")) and not said.places("learn teach technique"):
        remark = "" if said.places("next another again new") else "That starts the next mission."
        return Reading(c.NextMission(), remark=remark, plain=True)
    new = [each for each in TECHNIQUES if each not in state.agent.techniques]
    fits = {
        each: len(said.places(known.techniques.get(each, ""))) + likeness(sentence, f"{each} {glossary()[each]}")
        for each in new
    }
    if learns and new and fits[best := max(new, key=lambda each: fits[each])] >= _DESCRIBED:
        remark = f"That sounds like {title(best)}: {glossary()[best].rpartition(': ')[2]}."
        return Reading(c.Learn(skill=best), remark=remark, plain=fits[best] >= 1)
    return Reading(None, remark="This mission is over. Name something to learn, or take the next one.")


def _after_failure(state: State, said: Sentence) -> Reading:
    shield, known, moves = shield_on_offer(state), keywords(), listed(state)
    talents = [each for each in moves if isinstance(each, c.UseTalent)]
    named = next((each for each in talents if said.places(each.talent or "")), None)

    def weight(*cues: str) -> float:
        return sum(said.listed_in(" ".join(cues)).values())

    # A bare "no" refuses the offer, but in "no, roll it" it refuses something else.
    accepts = weight(known.moves.get("accept", "")) - 0.5 * bool(said.places("no"))
    presses = weight(known.moves.get("press", ""), *(each.talent or "" for each in talents))
    if shield and not said.places(f"no-{shield} not-{shield} save-{shield}"):
        shields = 2 * weight(shield, known.techniques.get(shield, "")) + weight(known.moves.get("shield", ""))
        if shields > max(accepts, presses):
            outright = said.places(f"{shield} {known.techniques.get(shield, '')}")
            return _meant(said, c.Use(technique=shield), "" if outright else f"That uses {title(shield)}.")
    if accepts >= presses and accepts:
        outright = said.places("accept no nah nope let-it give-up leave-it fail-it take-fail take-failure")
        return _meant(said, c.Accept(), "" if outright else "That lets the failure stand.")
    move = named or moves[0]
    if isinstance(move, c.UseTalent) and presses:
        is_named = (named or said.places("talent yes sure push press extra-die add-die one-more")) and not accepts
        # A leading "no" has been taken off by now, so this may be all that is left of "no talent".
        is_named = is_named and said.words[0] not in ("talent", "extra")
        return _meant(said, move, "" if is_named else "That presses on, with one more die.")
    guess = f"use {title(move.technique)}" if isinstance(move, c.Use) else "press on, with one more die"
    return Reading(move, remark=f"The failed roll comes first, and I am guessing that you {guess}.")


def _meant(said: Sentence, move: Command, remark: str) -> Reading:
    """A remark makes the move wait for a yes, as one that is only hinted at should."""
    return Reading(move, remark=remark, plain=not remark or len(said.words) < 5)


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
    """Not what a roll here would win (a closer look wins nothing), and not a weapon, which is equipment (L9)."""
    labels = (screens.way_label(scene, way.id) for way in scene.state.ways if way.talent != "investigation")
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
