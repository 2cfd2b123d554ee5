"""What the GM of a heist says of how things stand. It is all from what the players can see."""

import re

from engine.heist import keys
from engine.heist.plan import findings_needed
from engine.heist.state import State
from narrator.base.matching import stems
from narrator.base.text import capital, counted
from narrator.games.heist import screens
from narrator.kit.screen import Screen, paragraph
from narrator.kit.turn import Scene

# A yes to one of these would be as good as a success.
_WAY_PAST = re.compile(
    r"\b(?:password|passcode|combination|the code)\b|^(?!wh|how)(?:.*\b(?:unlocked|left open|unguarded"
    r"|(?:way|get|go|sneak|slip|walk) (?:past|round|around|through|by)|let (?:me|us)|(?:have|got|find) (?:the|a) key"
    r"|already (?:have|got|inside)|(?:do|did|have) (?:i|we) (?:win|won|succeed))\b)",
    re.IGNORECASE,
)
# Likewise, if it is asked of an obstacle.
_HARMLESS = re.compile(
    r"^(?!wh|how).*\b(?:asleep|(?:switched|turned) off|disabled|broken|out of order|off duty|not (?:there|looking))\b",
    re.IGNORECASE,
)
_CARDS = re.compile(
    r"\b(?:next|top) card\b|\b(?:gm|you)(?:'s| have| got| hold\w*)\b.*\b(?:cards?|hand)\b"
    r"|\bwhat(?:'s| is) the (?:next )?surprise",
    re.I,
)


def _named(scene: Scene[State], question: str, *, loosely: bool = False) -> keys.Obstacle | None:
    standing = (keys.Obstacle(each.id) for each in screens.in_order(scene.state))
    return next(
        (
            each
            for each in standing
            if stems(question) & stems(scene.words[each.name], scene.words.get(each.tags, "") * loosely)
        ),
        None,
    )


def guarded(scene: Scene[State], question: str) -> str:
    """For a question that only the cards can answer."""
    state = scene.state
    if _CARDS.search(question):
        return f"Those cards are face down. {screens.coming_surprises(state)}"
    if state.result or not (_WAY_PAST.search(question) or _HARMLESS.search(question)):
        return ""
    move = (
        "Legwork may turn up more: say how you look into it."
        if state.phase == "plan"
        else "There may well be a way. Say what you try, and the cards will answer."
    )
    if obstacle := _named(scene, question, loosely=True):
        return f"Not so as to get you past. {scene.words[obstacle.finding]} {move}"
    return f"No such luck. {move}"


def _job(scene: Scene[State], question: str) -> Screen:
    words = scene.words
    hired = f"{capital(words[keys.CLIENT])} hired you" if scene.state.story.has_client else "Nobody hired you. You mean"
    return paragraph(
        f"{hired} to get {words[keys.TARGET]}, from {words[keys.PLACE]}.",
        words[keys.BRIEFING],
    )


def _left(scene: Scene[State], question: str) -> Screen | None:
    return [screens.obstacle_line(scene.words, each) for each in screens.in_order(scene.state)] or None


def _found(scene: Scene[State], question: str) -> Screen:
    if obstacle := _named(scene, question):
        return paragraph(scene.words[obstacle.finding])
    return [*screens.recap(scene), *(_left(scene, question) or ())]


def _pay(scene: Scene[State], question: str) -> Screen:
    client = capital(scene.words[keys.CLIENT])
    paid = f"{client} pays on delivery: expenses, and a modest fee. You are not in this one for the money."
    return paragraph(paid if scene.state.story.has_client else "Nobody is paying. What you take is the pay.")


def _getaway(scene: Scene[State], question: str) -> Screen:
    arranged = scene.words.get(keys.way_out("setup"))
    return paragraph(arranged or "No getaway is arranged yet. Say a plan for one, and it will be waiting.")


def _inventory(scene: Scene[State], question: str) -> Screen:
    carried = "You have the tools of your trade, and anything small that you say you brought."
    return [*paragraph(carried), *screens.sheets(scene)]


def _heat(scene: Scene[State], question: str) -> Screen:
    state = scene.state
    if state.limit is None:
        return paragraph("Nobody suspects anything yet." if state.phase == "plan" else "These rules keep no suspicion.")
    alarm = "The alarm has rung." if state.alarmed else "No alarm has rung."
    coming = "" if state.result else screens.coming_surprises(state)
    heat = f"Suspicion is {state.suspicion}, and {screens.nemesis(state)} comes at {state.limit}."
    return paragraph(heat, alarm, coming)


def _hurt(scene: Scene[State], question: str) -> Screen:
    if not scene.state.costs:
        return paragraph("You have not a scratch on you, and have lost nothing.")
    return paragraph(f"So far it has cost you {screens.price_list(scene.state, scene.words)}. None of it slows you.")


def _hand(scene: Scene[State], question: str) -> Screen:
    return screens.hand(scene.state) or paragraph("Your hand is empty between tasks. Each task draws its own.")


def findings(scene: Scene[State], question: str) -> Screen | None:
    if scene.state.phase != "plan":
        return None
    needed = findings_needed(scene.state) - scene.state.findings
    return paragraph(
        f"You need {counted(needed, 'more finding')} before you go in."
        if needed > 0
        else "You have enough findings to go in now."
    )


def _opposition(scene: Scene[State], question: str) -> Screen:
    return paragraph(f"{capital(scene.words[keys.OPPOSITION])} runs security.", scene.words[keys.SETTING])


ANSWERS = {
    "job": _job,
    "client": _job,
    "pay": _pay,
    "opposition": _opposition,
    "inventory": _inventory,
    "sheet": lambda scene, question: screens.sheets(scene),
    "found": _found,
    "obstacles": _left,
    "heat": _heat,
    "getaway": _getaway,
    "hurt": _hurt,
    "hand": _hand,
    "ready": findings,
}
