"""Changing one part of a proposed task, and keeping the rest."""

import re

from engine.game import Command
from engine.heist import commands as c
from engine.heist.run import surprises_due
from engine.heist.state import TOPICS, State
from narrator.base.text import as_sentence
from narrator.games.heist.aspects import figuring
from narrator.games.heist.tables import keywords
from narrator.games.heist.task_reading import UNCHOSEN, TaskWords, as_task
from narrator.kit.correction import Correction
from narrator.kit.sentence import Sentence
from narrator.kit.turn import Scene
from narrator.kit.understanding import Reading


def amend(scene: Scene[State], command: Command, text: str) -> Reading | None:
    correction = Correction(text)
    if isinstance(command, c.Legwork):
        said = Sentence(correction.wanted)
        named = [(place, each) for each in TOPICS for place in said.places(keywords().topics.get(each, ""))]
        topic = min(named)[1] if named else None
        named_crew = sorted((min(at), each.alias) for each in scene.state.crew if (at := said.naming(each.alias)))
        doer = next((each.alias for each in scene.state.crew if command.words.startswith(each.alias)), "")
        if named_crew and doer and not topic:
            return Reading(command.but(words=command.words.replace(doer, named_crew[0][1], 1)))
        # The old words describe other legwork.
        return Reading(command.but(topic=topic, by=True, words="")) if topic and not correction.is_a_deed else None
    if isinstance(command, c.Attempt) and scene.state.may_flash_back and re.search(r"flash ?back", correction.wanted):
        return Reading(c.Flashback(words=command.words))
    if isinstance(command, c.Keep | c.Return) and correction.other:
        return Reading(c.Return() if isinstance(command, c.Keep) else c.Keep())
    return _task(scene, command, correction) if isinstance(command, c.Attempt) else None


def _task(scene: Scene[State], task: c.Attempt, correction: Correction) -> Reading | None:
    state, was = scene.state, scene.state.doer(task.operative)
    wanted, unwanted = TaskWords(scene, correction.wanted), TaskWords(scene, correction.unwanted)
    obstacle = _obstacle(task, correction, wanted, unwanted)
    if task.obstacle != UNCHOSEN and not correction.is_a_deed and _swaps_aspects(task, was, wanted, unwanted):
        obstacle = task.obstacle
    if task.obstacle not in (UNCHOSEN, obstacle) and correction.is_a_deed and not correction.adds:
        return None  # Another deed altogether.
    named, lent = wanted.operative(obstacle), task.help
    if wanted.said.places("myself"):
        named = next((who for who, each in enumerate(state.crew) if each.alias not in scene.companions), None)
        named = named if scene.companions else state.acting
    if named not in (None, was) and wanted.said.places("help helps assist lend too") and state.options.rules == "house":
        return as_task(scene, obstacle, was, task.aspects, task.words, wanted.lent(named or 0, was, obstacle))
    if (helper := wanted.helper(obstacle)) not in (None, was):
        lent = wanted.lent(helper or 0, was, obstacle)
    if lent and lent.operative in (named, unwanted.operative(obstacle)):
        lent = None
    who = was if named is None else named
    aspects, words = list(task.aspects), task.words
    if who != was:
        # Another operative has other aspects, and must earn them from the same deed.
        aspects = figuring(TaskWords(scene, words).aspects(who, obstacle), guess=False)
        words = words.replace(state.crew[was].alias, state.crew[who].alias)
    numbers = [int(each) for each in re.findall(r"\d+", correction.wanted)] if correction.is_numbers else []
    brought = figuring(
        wanted.aspects(who, obstacle), guess=obstacle == task.obstacle and who == was and not correction.count
    )
    brought = [each for each in numbers if 0 < each <= len(state.crew[who].aspects) and task.obstacle] or brought
    dropped = figuring(unwanted.aspects(who, obstacle), guess=False)
    moved = task.obstacle not in (UNCHOSEN, obstacle) and not correction.adds
    if brought and (correction.replaces or moved) and not dropped:
        aspects = []
    aspects = [each for each in dict.fromkeys((*aspects, *brought)) if each not in dropped]
    if correction.is_a_deed and brought:
        words = f"{as_sentence(words)} {correction.deed}" if words and not correction.replaces else correction.deed
    reading = as_task(scene, obstacle, who, aspects, words, lent)
    if correction.count and not reading.draft and isinstance(reading.command, c.Attempt):
        return Reading(reading.command.but(draw=max(1, min(correction.count, len(aspects)))))
    if 0 < correction.count <= surprises_due(state) and reading.draft:
        return reading._replace(remark=f"So few cards cannot answer the surprise as well. {reading.remark}")
    if correction.count > len(aspects) and reading.draft:
        return reading._replace(remark=f"Each card has to be earned by an aspect. {reading.remark}")
    if (obstacle, who, set(aspects), lent) != (task.obstacle, was, set(task.aspects), task.help) or brought:
        return reading
    return (
        reading._replace(remark=f"I cannot tell which aspect that is. {reading.remark}")
        if reading.draft and obstacle
        else None
    )


def _swaps_aspects(task: c.Attempt, who: int, wanted: TaskWords, unwanted: TaskWords) -> bool:
    """In "the bump keys, not the crowbar", the keys are no mention of the two-key gate."""
    brought, dropped = (figuring(each.aspects(who, task.obstacle), guess=False) for each in (wanted, unwanted))
    refused = any(each.id == task.obstacle and unwanted.names(each) for each in wanted.state.open_obstacles)
    return bool(brought and set(dropped) & set(task.aspects)) and not refused


def _obstacle(task: c.Attempt, correction: Correction, wanted: TaskWords, unwanted: TaskWords) -> int:
    standing = wanted.state.open_obstacles
    others = [each.id for each in standing if each.id != task.obstacle]
    if task.obstacle == UNCHOSEN and correction.is_numbers:
        return next((each for each in others if str(each) == correction.wanted.strip()), UNCHOSEN)
    best = max(standing, key=lambda each: wanted.scores[each.id])
    # A further way to do it may well mention another obstacle.
    if wanted.names(best) and (task.obstacle == UNCHOSEN or not correction.adds):
        return best.id
    if correction.other or any(unwanted.names(each) and each.id == task.obstacle for each in standing):
        return others[0] if len(others) == 1 else UNCHOSEN if others else task.obstacle
    return task.obstacle
