"""Bringing back a plan, or something pocketed, when it matters."""

from collections.abc import Sequence
from typing import Any

from engine import world as w
from engine.game import Decision
from engine.keys import Words, slot
from narrator.base.matching import stems
from narrator.base.person import second_person
from narrator.kit.setting import Occasion
from narrator.kit.turn import Turn
from narrator.play.world.stock import stock

_MAX_AT_ONCE = 2
# Every plan has some of these, so they point at nothing.
_PLAIN = (
    "plan idea later first last time case take put pocket keep need want going give make bring leave one all some if"
)


def bearing_on(world: w.World, words: Words, source: str, about: str) -> list[w.Being]:
    """What the players noted that names this part of the game, or anybody in it."""
    names = (words.get(each.keys.name, "") for each in world.beings if each.source == source)
    subject = stems(about, *names) - stems(_PLAIN)
    noted = (each for each in world.beings if each.source == w.PLAYERS)
    # Once it has come back, one shared word is no reason to bring it back again.
    return [each for each in noted if len(subject & stems(words.get(each.keys.about, ""))) > bool(each.told)]


def recall(decision: Decision[w.World], noted: Sequence[w.Being], occasion: Occasion, turn: Turn[Any]) -> None:
    words = turn.words
    due = [each for each in bearing_on(decision.state, words, *occasion[:2]) if occasion.source not in each.told]
    if occasion.last:
        due += [each for each in noted if not each.told and each not in due and words.get(each.keys.name)]
    if not (due := due if occasion.last else due[-_MAX_AT_ONCE:]):
        return
    lines = []
    for each in due:
        frames = stock().plan_returns if each.kind == "plan" else stock().thing_returns
        frame = frames[(each.id + len(each.told)) % len(frames)]
        key = each.keys.look
        told = second_person(words[each.keys.name]).rstrip(".!")
        decision.write(key, told, "player")
        lines.append(frame.replace("{words}", slot(key)))
    decision.emit(w.Recalled(tuple(each.id for each in due), occasion.source))
    decision.write(w.RECALLED, " ".join(lines))
