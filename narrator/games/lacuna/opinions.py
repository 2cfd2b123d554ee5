"""Questions to a suspect or a teammate that cost nothing, and to which a made-up answer would read as evidence."""

import re

from engine.lacuna.state import Aim, State
from engine.lacuna.wording import Wording
from narrator.base.text import capital
from narrator.games.lacuna import marks, naming
from narrator.kit.turn import Scene

_WHOM = re.compile(
    r"\bwhom? (?:do|would) you (?:suspect|think|reckon|fancy|blame|pick|accuse)\b(?! (?:i|we|you)\b)"
    r"|\bwho(?:'s| is) your (?:money on|guess|suspect)|\b(?:any|your) (?:theor(?:y|ies)|suspicions)\b"
    r"|\bdo you suspect any",
    re.IGNORECASE,
)
_THEIR_TALK = re.compile(r"\bwhat\b.*\byou\b.*\b(?:(?:talk|chat|speak)\w* (?:about|of)|discuss\w*)", re.IGNORECASE)


def asks_whom(text: str) -> bool:
    return bool(_WHOM.search(text))


def of_the_board(scene: Scene[State]) -> str:
    """Only what it shows outright. The reasoning is the player's."""
    mission, saying = scene.state.solo, Wording(scene.words.__getitem__)
    cleared = [each.id for each in mission.board.suspects if each.id not in mission.suspects]
    gone = f"The board clears {saying.who(*cleared)}, which leaves" if cleared else "The board clears nobody, so it is"
    return f"{gone} {saying.who(*mission.suspects, last='or')}. The accusation is yours to make."


def of_a_suspect(scene: Scene[State], suspect: int, text: str, *, excuses: bool) -> str:
    """Empty for any other question."""
    name = capital(naming.name_of(scene.words, Aim(suspect=suspect)))
    if asks_whom(text):
        return f"{name}: “I name nobody. Ask me where I was, or where the others spend their time.”"
    if not _THEIR_TALK.search(text):
        return marks.excuse(scene, suspect, text) if excuses else ""
    accounts = (each for each in scene.state.solo.clues if (each.kind, each.about) == ("account", suspect))
    company = [other for each in accounts for other in each.among]
    if company and set(naming.suspects_in(scene, text)) <= {suspect, *company}:
        others = Wording(scene.words.__getitem__).who(*company)
        return f"{name}: “Small things, to pass the time. Ask {others} where we were, if you doubt me.”"
    return ""
