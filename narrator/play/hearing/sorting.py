"""What kind of line it is: the sorter's opinion, with a vote from whatever the wording and the game make plain."""

from typing import Any

from engine.refusal import Refusal
from narrator.play.hearing import table_talk, wording
from narrator.play.hearing.sorter import KINDS, Kind, sorter
from narrator.play.hearing.speech import speech_in
from narrator.play.responses import Proposal
from narrator.play.session import Session
from narrator.play.verbs.world import pocketed
from narrator.play.world.mentions import masked

# A kind that is less than this behind the likeliest is still in the running.
CLOSE = 4.0


class SortedLine:
    def __init__(self, session: Session[Any], typed: str, action: Proposal | None) -> None:
        self.whole = typed.replace("’", "'")
        self.text = wording.FILLER.sub("", self.whole).rstrip(")] ") or self.whole
        own = [name for name in session.names if name not in session.companions]
        self.speech = speech_in(session.known, self.whole, playing=own if len(own) == 1 else [])
        kinds = [kind for kind in KINDS if action or kind != "correction"]
        behind = sorter().scores(masked(session.known, self.whole, own), kinds)
        votes = self._votes(session, action)
        behind = {kind: score - votes.get(kind, 0) for kind, score in behind.items()}
        self.kind: Kind = min(behind, key=lambda kind: behind[kind])
        self.behind = {kind: score - behind[self.kind] for kind, score in behind.items()}
        self.sure = sorted(self.behind.values())[1] >= CLOSE

    def _votes(self, session: Session[Any], action: Proposal | None) -> dict[Kind, float]:
        text, speech, reader = self.text, self.speech, session.game.features().reader
        asks = bool(wording.QUESTION.search(text))
        thing = pocketed(text) if wording.POCKET.search(text) else ""
        pockets = bool(thing) and reader.pockets(session.scene, thing)
        # "Keep it" and "let's go" are moves, though they sound like table talk.
        brief = not asks and len(text.split()) <= (5 if reader.is_ready(session.state) else 10)
        names_a_move = brief and not table_talk.has_a_cue(text) and _names_a_move(session, self.whole)
        foreign = not any(each.isascii() and each.isalpha() for each in text)
        return {
            "action": 2 + 20 * bool(wording.LOOK.match(text) or wording.GO.match(text) or names_a_move),
            "question": 3 * asks - 4 * (not asks),
            "rules": 2 * asks - 4 * (not asks),
            "speech": -6 if speech is None else 12 if speech.plain else 0,
            "plan": 14 * pockets + 5 * bool(wording.PLAN.search(text)),
            "correction": 5 * bool(wording.AMEND.search(text)) + 3 * bool(action and action.draft and not asks),
            "aside": 5 * table_talk.has_a_cue(text) + 20 * foreign,
        }


def _names_a_move(session: Session[Any], text: str) -> bool:
    try:
        return session.game.features().reader.weigh(session.scene, text).plain
    except Refusal:
        return False
