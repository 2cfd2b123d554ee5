"""Bringing back a plan, or something pocketed, when it matters."""

from collections.abc import Sequence
from typing import Any

from engine import world as w
from engine.game import Decision
from engine.keys import Words, slot
from narrator.base.matching import stems
from narrator.base.person import second_person
from narrator.kit.planned import FORESEEN, as_done, is_restated
from narrator.kit.setting import Occasion
from narrator.kit.turn import Turn
from narrator.play.world.pockets import is_a_getaway
from narrator.play.world.stock import stock
from narrator.store.texts import LINE

_MAX_AT_ONCE = 2
# Every plan has some of these, so they point at nothing.
_PLAIN = (
    "plan idea later first last time case take put pocket keep need want going give make bring leave one all some if"
)


def bearing_on(world: w.World, words: Words, occasion: Occasion) -> list[w.Being]:
    """What the players noted that names this part of the game or anybody in it, or that they are now acting on."""
    names = (words.get(each.keys.name, "") for each in world.beings if each.source == occasion.source)
    subject, deed = stems(occasion.about, *names) - stems(_PLAIN), stems(occasion.deed) - stems(_PLAIN)

    def bears(noted: w.Being) -> bool:
        if occasion.suits and noted.kind == "plan":
            return occasion.suits(words.get(noted.keys.about, ""))
        if occasion.suits and occasion.waits(purpose := words.get(noted.keys.about, "")):
            # The last word of its name is the thing itself: moon dust is not the moon.
            named = stems(*words.get(noted.keys.name, "").split()[-1:]) & deed
            return bool(named) or occasion.suits(purpose)
        said = stems(words.get(noted.keys.about, ""))
        # To name a thing is to use it. One word of a whole plan may be chance, the more so once it has come back.
        used = stems(words.get(noted.keys.name, "")) & deed
        return len(subject & said) > bool(noted.told) or len(used) > (noted.kind == "plan")

    return [each for each in world.beings if each.source == w.PLAYERS and bears(each)]


def recall(decision: Decision[w.World], noted: Sequence[w.Being], occasion: Occasion, turn: Turn[Any]) -> None:
    words = turn.words
    due = [each for each in bearing_on(decision.state, words, occasion) if occasion.source not in each.told]
    if ways_out := [each for each in noted if each.kind == "plan" and is_a_getaway(words.get(each.keys.name, ""))]:
        due = [each for each in due if each not in ways_out]
        if occasion.getaway:
            noted = [each for each in noted if each != ways_out[-1]]
            decision.write(occasion.getaway, _framed(decision, ways_out[-1], stock().own_getaway, words))
            decision.emit(w.Recalled((ways_out[-1].id,), occasion.source))
    if paid := [
        each for each in noted if occasion.paid and words.get(each.keys.about, "").rstrip(".") == occasion.paid
    ]:
        decision.emit(w.Recalled(tuple(each.id for each in paid), occasion.source))
        noted, due = ([each for each in some if each not in paid] for some in (noted, due))
    apt = list(due)
    if occasion.last:
        due += [each for each in noted if not each.told and each not in due and words.get(each.keys.name)]
    due = due if occasion.last else due[-_MAX_AT_ONCE:]
    if not (due or paid):
        return
    lines, unused, deed = [], [], occasion.deed or words.get(LINE, "").partition(":")[2]
    for each in due:
        # What the player has just said for themselves is not said back to them.
        if is_restated(words[each.keys.name], deed, occasion.about if occasion.deed and each.kind == "plan" else ""):
            lines += [FORESEEN] * (each.kind == "plan" and FORESEEN not in lines)
            continue
        frames = stock().plan_returns if each.kind == "plan" else stock().thing_returns
        if each not in apt and (result := getattr(turn.state, "result", None)):
            frames = stock().plan_getaway
            if result != "won":
                unused.append(_framed(decision, each, stock().plan_unused, words))
                continue
        lines.append(_framed(decision, each, frames, words))
    if due:
        decision.emit(w.Recalled(tuple(each.id for each in due), occasion.source))
    # Empty for a plan that has paid off, which the game itself tells. What was never used is on a line of its own.
    decision.write(w.RECALLED, " ".join(lines) + f"\n{' '.join(unused)}" * bool(unused))


def _framed(decision: Decision[w.World], noted: w.Being, frames: Sequence[str], words: Words) -> str:
    said = words[noted.keys.name]
    told = as_done(said) if frames == stock().plan_returns else second_person(said).rstrip(".!")
    decision.write(noted.keys.look, told, "player")
    return frames[(noted.id + len(noted.told)) % len(frames)].replace("{words}", slot(noted.keys.look))
