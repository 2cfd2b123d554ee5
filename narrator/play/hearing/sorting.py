"""What kind of line it is: the sorter's opinion, with a vote from whatever the wording and the game make plain."""

import re
from functools import cached_property
from typing import Any

from engine.dressing import Rule
from engine.journal import Lingered
from engine.refusal import Refusal
from narrator.kit.correction import Correction
from narrator.kit.understanding import Reading
from narrator.play import rulebook
from narrator.play.hearing import table_talk, wording
from narrator.play.hearing.sorter import KINDS, Kind, aside_sorter, sorter
from narrator.play.hearing.speech import quotes_the_story, speech_in
from narrator.play.responses import Proposal
from narrator.play.session import Session
from narrator.play.verbs.world import pocketed
from narrator.play.world.known import Known
from narrator.play.world.mentions import masked

# A kind that is less than this behind the likeliest is still in the running.
CLOSE = 4.0
_LONGEST_FLOURISH = 12
_SHORT = 6


class SortedLine:
    def __init__(self, session: Session[Any], known: Known | None, typed: str, action: Proposal | None) -> None:
        self._session, self._game, self._corrects = session, session.game.name, action is not None
        self.whole = wording.spelt_out(typed)
        self.text = wording.FILLER.sub("", self.whole).rstrip(")] ") or self.whole
        self.asks = bool(wording.QUESTION.search(self.text))
        self._later = bool(wording.LATER.search(self.text))
        own = [name for name in session.names if name not in session.companions]
        self.speech = speech_in(known, self.whole, playing=own if len(own) == 1 else [])
        kinds = [kind for kind in KINDS if action or kind != "correction"]
        self.masked = masked(known, self.whole, own)
        behind = sorter().scores(self.masked, kinds)
        votes = self._votes(session, action)
        behind = {kind: score - votes.get(kind, 0) for kind, score in behind.items()}
        amending = (
            action
            and behind["correction"] == min(behind.values())
            and (wording.RETRACT.search(self.whole) or self._count)
        )
        if behind["action"] > min(behind.values()) and not (self.asks or amending or wording.MY_PLAN.search(self.text)):
            vote = self._as_a_move(session)
            behind["action"] -= vote
            # To call a real try harmless is a dead end, so any sign of one outweighs the sorter.
            behind["flourish"] += 20 * bool(vote)
        if not self.asks and quotes_the_story(known, self.text):
            behind["aside"] -= 50
        elif not self.asks and wording.OPINION.search(masked(known, self.text, own)) and not self.reading.earned:
            behind["aside"] -= 12
        if not self.asks and wording.LAUGHING.search(self.text) and len(self.text.split()) <= 5:
            behind["aside"] -= 10
        behind["aside"] -= 12 * bool(wording.BY_THE_WAY.search(self.whole) and not self.asks)
        if behind["action"] == min(behind.values()) and not self._is_a_deed():
            behind["action"] += CLOSE + 2
        self.kind: Kind = min(behind, key=lambda kind: behind[kind])
        self.behind = {kind: score - behind[self.kind] for kind, score in behind.items()}
        self.sure = sorted(self.behind.values())[1] >= CLOSE and self.kind != "flourish"

    @property
    def beyond_doubt(self) -> bool:
        """Whether a capable model need not be asked. The sorter is often sure and wrong about a long line."""
        if not self.sure or len(self.text.split()) <= _SHORT:
            return self.sure
        if self.kind == "action":
            named = self.reading.aimed or self.reading.earned
            return named and not (self._later or self._corrects)
        return self.kind == "speech" or (self.kind == "question" and not self.has_a_term)

    @cached_property
    def closest_rules(self) -> list[tuple[float, Rule]]:
        return rulebook.ranked(self._game, self.text)

    @cached_property
    def has_a_term(self) -> bool:
        return rulebook.has_a_term(self._game, self.text)

    @cached_property
    def _count(self) -> int:
        return Correction(self.text).count

    @cached_property
    def reading(self) -> Reading:
        try:
            return self._session.game.features().reader.weigh(self._session.scene, self.whole)
        except Refusal:
            return Reading(None)

    def _is_a_deed(self) -> bool:
        """Whether anything but the sorter says so: somebody does it, or it names a part of a move."""
        reading = self.reading
        doer = re.search(r"(?:^|[,.!] )(?:i|we|let'?s|\{me\}|\{who\})(?![\w'])", self.masked, re.IGNORECASE)
        return bool(doer or reading.aimed or reading.earned or reading.plain or wording.LOOK.match(self.text)) or (
            reading.sure and reading.command is not None and len(self.text.split()) < 6
        )

    def _votes(self, session: Session[Any], action: Proposal | None) -> dict[Kind, float]:
        text, speech, asks = self.text, self.speech, self.asks
        thing = pocketed(text) if wording.POCKET.search(text) else ""
        pockets = bool(thing) and session.game.features().reader.pockets(session.scene, thing)
        by_name = bool(re.match(r"\{me\} (?!is\b|was\b)\w+s\b", self.masked))
        ready = session.game.features().reader.is_ready(session.state)
        moving = bool(wording.LOOK.match(text) or wording.GO.match(text) or wording.BUT_FIRST.search(text, 1))
        to_anybody = bool(speech and (speech.words != self.whole or wording.TO_SOMEBODY.search(text)))
        # Straight after somebody has spoken, a bare question is most likely the next one for them.
        to_anybody |= bool(speech and asks and (last := session.head.first(Lingered)) and last.kind == "talk")
        numbered = bool(re.fullmatch(r"\d{1,2}(?:\W+(?:with|as) \w+)?", text))
        foreign = not (numbered or any(each.isascii() and each.isalpha() for each in text))
        another = r"(?:can|could) \{\w+\} help|\{\w+\},? (?:rather|instead)\W*$"
        amends = 20 * bool(action and re.match(another, self.masked, re.IGNORECASE))
        amends += 15 * bool(action and self._count)
        amends += 5 * bool(wording.AMEND.search(text)) + 8 * bool(wording.RETRACT.search(self.whole) and not asks)
        return {
            "action": 2
            + 20 * (moving or (numbered and not action))
            + 4 * by_name
            - 8 * bool(asks and not wording.MAY_I.match(text)),
            "flourish": -3 - 20 * (len(text.split()) > _LONGEST_FLOURISH or not ready),
            "question": 3 if asks else -4,
            "rules": self._as_a_rule() + 6 * bool(re.match(r"(?:what )?if\b", text, re.I)) if asks else -8,
            "speech": 12 if speech and speech.plain else 0 if to_anybody else -6,
            "plan": 14 * pockets
            + 9 * bool(wording.PLAN.search(text))
            + 35 * bool(wording.MY_PLAN.search(text))
            - 6 * (not ready and not self._later)
            - 20 * (asks and not self._later)
            - 40 * bool(re.match(r"if\b.* (?:is that|does that|do (?:i|we) (?:have|need) to)\b", text, re.I))
            - 8 * (not pockets and not self._later),
            "correction": amends + 3 * bool(action and action.draft and not asks),
            "aside": 5 * table_talk.has_a_cue(text)
            + 6 * table_talk.is_a_reaction(text)
            + 20 * (foreign and not asks)
            - 2 * asks,
        }

    def _as_a_rule(self) -> float:
        """The sorter hears rules in any short question, so one with no game term has to be much like a known one."""
        likeness = self.closest_rules[0][0]
        return 14 * likeness - 3 if self.has_a_term else 40 * likeness - 24

    def _as_a_move(self, session: Session[Any]) -> float:
        reader, reading = session.game.features().reader, self.reading
        # "Keep it" and "let's go" are moves, though they sound like table talk.
        brief = len(self.text.split()) <= (5 if reader.is_ready(session.state) else 10)
        if reading.plain and not table_talk.has_a_cue(self.text):
            return 32 if re.search(r",|\. | so ", self.text) else 28 if brief else 12
        if reading.waits and self._later:
            return 0
        now = reading.earned and not self._later
        now |= bool(reading.command and self._count and len(self.text.split()) > 3)
        aimed = (4 if reading.draft else 5) * reading.aimed + 16 * now
        answers = not reader.is_ready(session.state) and not self._later
        return aimed + 6 * bool(answers and re.match(r"i\b", self.text, re.I))


def warm_up(game: str) -> None:
    sorter()
    aside_sorter()
    rulebook.ranked(game, "")
    table_talk.is_a_reaction("warming up")
