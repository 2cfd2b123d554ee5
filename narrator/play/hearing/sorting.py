"""What kind of line it is, by its words and by what the scene makes of them."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, cast, get_args

from engine import world as w
from engine.journal import Lingered
from engine.refusal import Refusal
from narrator.base.content import SHIPPED
from narrator.base.matching import stems
from narrator.kit.sorter import sorter
from narrator.kit.understanding import Reading
from narrator.play import rulebook
from narrator.play.hearing import wording
from narrator.play.hearing.offers import Hearing
from narrator.play.hearing.speech import speech_in
from narrator.play.verbs.world import ANNOUNCING
from narrator.play.world.mentions import NAMED, Mentions, masked

# A flourish is a deed that needs no draw or roll.
Kind = Literal["action", "flourish", "question", "rules", "speech", "plan", "correction", "aside"]

_CERTAIN = 0.96  # Below this, a capable model is asked.
_SURE = 0.9
_FEW_WORDS = 4
# To offer a draw for a remark is worse than to take a try for one, so an action has to lead by this much.
_CAUTION = 1.8
_TALK_CAUTION = 2.9  # Talk that wanted evidence is still offered its check.


class SortedLine:
    def __init__(self, hearing: Hearing, typed: str) -> None:
        session, known, action, self._hearing = hearing.session, hearing.known, hearing.action, hearing
        self._session, self._game, self._known, self._action = session, session.game.name, known, action
        self.whole = wording.spelt_out(typed)
        self.text = wording.FILLER.sub("", self.whole).rstrip(")] ") or self.whole
        self.asks = bool(wording.QUESTION.search(self.text))
        own = [name for name in session.names if name not in session.companions]
        self.speech = speech_in(known, self.whole, playing=own if len(own) == 1 else [])
        self.masked = masked(known, self.whole, own)
        self.signs = list(self._signs())
        chances = sorter("kind").chances(self.masked, self.signs)
        self.chances = cast("dict[Kind, float]", chances)
        self.kind: Kind = max(get_args(Kind), key=lambda kind: chances[kind] / (_CAUTION if kind == "action" else 1))
        if self.kind == "action" and chances["action"] < _TALK_CAUTION * chances["speech"]:
            self.kind = "speech"
        self.sure = chances[self.kind] >= _CERTAIN
        # With a move waiting, a fresh deed and a change to that move are much alike.
        self.sure &= not (action and self.kind == "action")
        if plain := self._plainly(doubted=chances[self.kind] < _SURE):
            self.kind, self.sure = plain, True

    def _plainly(self, *, doubted: bool) -> Kind | None:
        """What a line is beyond doubt, whatever the sorter made of it."""
        text, reading = self.text, self.reading
        if ANNOUNCING.match(text) and not self.asks:
            return "plan"
        now = self.kind == "plan" and wording.BUT_FIRST.search(text, 1)
        resolved = self.kind == "aside" and reading.plain and wording.SO_I.search(text)
        if (now or resolved) and reading.command and not self.asks:
            return "action"
        brief = len(text.split()) <= _FEW_WORDS and not (self.asks or self._action)
        if doubted and brief and reading.command and (reading.plain or text[0].isdecimal()):
            return "action"
        return None if any(map(str.isalnum, text)) else "aside"

    @cached_property
    def has_a_term(self) -> bool:
        return rulebook.has_a_term(self._game, self.text)

    @cached_property
    def reading(self) -> Reading:
        try:
            return self._hearing.reader.weigh(self._hearing.scene, self.whole)
        except Refusal:
            return Reading(None)

    def _signs(self) -> Iterator[str]:
        """The lines in training/ hold these as they were when each was typed, so a change needs new lines."""
        session, action, reading = self._session, self._action, self.reading
        yield f"{self._game}.{session.state.phase}"
        if action:
            yield from ("open", "draft")[: 1 + action.draft]
        if last := session.head.first(Lingered):
            yield f"after.{last.kind}"
        yield f"move.{type(reading.command).__name__.lower() if reading.command else 'none'}"
        yield from (mark for mark in ("sure", "plain", "aimed", "earned") if getattr(reading, mark))
        yield from ["asks"] * self.asks + ["term"] * self.has_a_term
        if (speech := self.speech) and speech.plain:
            yield f"to.{_part(speech.person)}"
        if known := self._known:
            if named := Mentions(known, self.text).best(least=NAMED):
                yield f"names.{_part(named) if named.kind == 'person' else named.kind}"
            said = stems(self.text)
            told = len(said & stems(known.told)) / (len(said) or 1)
            yield from (f"told.{tenths}" for tenths in (3, 7) if 10 * told >= tenths)


def _part(person: w.Being | None) -> str:
    """What they are to the game, such as a client or a suspect."""
    return person.source.partition(".")[0] if person else "stranger"


def warm_up(game: str) -> None:
    for path in (SHIPPED / "shared" / "sorters").glob("*.json"):
        sorter(path.stem).best("warming up")
    rulebook.ranked(game, "")
