"""One open game and its seats. It sends their lines to the table, and turns the outputs into views.

A save belongs to the thread that opened it, so all of this runs on one. Only `stop` and `warm_up` do not.
"""

import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import Any

from engine.refusal import Refusal
from narrator.base import meaning
from narrator.base.cancel import Cancel, Cancelled
from narrator.front.console import Console
from narrator.front.web.feed import Feed
from narrator.front.web.links import HOST_CHAIR, Chair, chairs
from narrator.front.web.pages import part
from narrator.front.web.views import Pending, View, regions
from narrator.kit.screen import Block, hint, line
from narrator.kit.turn import Turn
from narrator.play.outputs import Asked, Left, Output, Played, Refused, Shown, Told, Waiting
from narrator.play.session import Session
from narrator.play.table import Outputs, Table
from narrator.story.telling import NewParagraph, Notice, Prose

STALE = "The table moved on just before that arrived, so it was not played. Look again, then choose."
# A setting of the save: each chair's last line that changed it, latest last. A page may send one again after a restart.
_TAKEN = "taken"


@dataclass
class _Answer:
    """What the table has given for one line so far."""

    screen: list[Block] = field(default_factory=list)
    notices: list[Block] = field(default_factory=list)  # These name the endpoint, so they are never for everyone.
    prose: list[str] = field(default_factory=list)
    played: bool = False
    went_back: bool = False
    telling: Turn[Any] | None = None  # The turn being told, if it is not the last.
    asked: Asked | None = None
    refusal: str = ""

    @property
    def offers(self) -> bool:
        return self.asked is not None and self.asked.wants == "telling"


class Room:
    def __init__(self, session: Session[Any], publish: Callable[["Room", dict[str, View]], None]) -> None:
        self._held = ExitStack()
        self.session, self._publish = self._held.enter_context(session), publish
        if session.game.compares_meanings and meaning.is_on():
            session.comparer = self._held.enter_context(meaning.Meaning(Console().warn)).likeness
        self.name, self.game, self.seed = session.name, session.game, session.seed
        self.chairs = {each.id: each for each in chairs(session.names, human_gm=session.options.gm == "human")}
        self._table, self._feed = Table(session, "terminal"), Feed(session)
        self._pending = dict.fromkeys(self.chairs, Pending())
        self._views: dict[str, View] = {}
        self._offered: tuple[Chair, Turn[Any]] | None = None  # A passage that a player may tell.
        self._host_is_gm = False
        self.bots = frozenset(session.companions)  # A copy, for a thread that may not read the save.
        self._taken: dict[str, str] = session.save.setting(_TAKEN, {})
        self._cancel = Cancel()
        self._since = time.monotonic()
        self._erased = self._erasures()
        # The turns at which the game stood as it does now. A note by somebody else makes no move stale.
        self._fresh = {session.head.id}

    def close(self) -> None:
        self._held.close()

    def stop(self) -> None:
        self._cancel.set()

    def begin(self, notes: Iterable[str], *, resumed: bool) -> None:
        self._cancel = Cancel()
        for note in notes:
            self._feed.remark(HOST_CHAIR.id, "", [hint(note)])
        # A passage that was still owed goes back to whoever made the move.
        movers = [HOST_CHAIR.id, *self._taken] if resumed and self.session.owed() else [HOST_CHAIR.id]
        chair = self.chairs.get(movers[-1], HOST_CHAIR)
        outputs = self._table.begin(chair.seat, resumed=resumed, cancel=self._cancel)
        if resumed:
            next(outputs)  # The recap: a page shows the story itself.
        if refusal := self._draw_all(chair, outputs):
            self._feed.remark(HOST_CHAIR.id, "", [line(refusal, tone="warn")])
        self._show(self._views or [HOST_CHAIR.id])
        # The table leaves the commands until its first line, which here is a tap that should be quick.
        from narrator.play.hearing import lines  # noqa: F401

    def attend(self, chair: Chair) -> None:
        """A seat is drawn only once somebody has come to it."""
        self._show([chair.id])

    def lift_screen(self, *, lifted: bool) -> None:
        self._host_is_gm = lifted
        self._show([HOST_CHAIR.id])

    def warm_up(self) -> None:
        """Any thread may call this."""
        self._table.warm_up()

    def draft(self, chair: Chair, text: str) -> None:
        self._pending[chair.id] = self._pending[chair.id]._replace(draft=text)
        self._show([chair.id])

    def submit(self, chair: Chair, text: str, seen: int | None, *, typed: bool, name: str = "") -> None:
        """`seen` is the turn that the seat was looking at, or None for a line that holds at any."""
        if name and self._taken.get(chair.id) == name:
            return
        # With no question left to answer, a yes would take the table's own suggestion.
        unasked = not typed and text in ("", "ok") and not self._pending[chair.id].is_asked
        if unasked or (seen is not None and seen not in self._fresh):
            raise Refusal(STALE)
        now = time.monotonic()
        self.session.waits.append(round(now - self._since))
        self._since, self._cancel = now, Cancel()
        rolling = [self.chairs[name] for name, each in self._pending.items() if each.wants_dice]
        try:
            outputs = self._noting(chair, name, self._table.submit(chair.seat, text, self._cancel))
            refusal = self._draw_all(chair, outputs, text * typed)
            self._tell_what_was_passed_over()
            for other in rolling:
                if other != chair and not self._pending[other.id].asked:
                    self._table.interrupt(other.seat)  # Its move was for a table that has moved on.
        finally:
            self.bots = frozenset(self.session.companions)
            self._show(self._views)
        if refusal:
            raise Refusal(refusal)

    def _noting(self, chair: Chair, name: str, outputs: Outputs) -> Outputs:
        """Keeps a line's name from the moment that it has changed the save."""
        save = self.session.save
        changes = save.db.conn.total_changes
        with closing(outputs):
            for output in outputs:
                if name and self._taken.get(chair.id) != name and save.db.conn.total_changes != changes:
                    self._taken.pop(chair.id, None)
                    self._taken[chair.id] = name
                    save.set(_TAKEN, self._taken)
                yield output

    def _tell_what_was_passed_over(self) -> None:
        """If another seat plays on while a passage is a player's to tell, the narrator tells it."""
        if self._offered and self._offered[1].id != self.session.head.id:
            chair, turn = self._offered
            self._table.interrupt(chair.seat)
            if self._feed.holds(turn) and not self.session.texts.passage(turn.id):
                self._draw_all(chair, self._table.retell(chair.seat, turn, self._cancel))
            self._feed.close_offer(turn)
            self._offered, self._pending[chair.id] = None, Pending()

    def _draw_all(self, chair: Chair, outputs: Outputs, said: str = "") -> str:
        """Gives the refusal, if there was one."""
        session, answer = self.session, _Answer()
        changes = session.save.db.conn.total_changes
        if self._offered and self._offered[0] == chair:
            answer.telling, self._offered = self._offered[1], None
            self._feed.close_offer(answer.telling)
        try:
            with closing(outputs):
                for output in outputs:
                    self._draw(output, answer)
        except Cancelled:
            answer.screen.append(hint("Stopped."))
            self._table.interrupt(chair.seat)
            if owed := session.owed():
                list(self._table.retell(chair.seat, owed, self._cancel))
        self._note_question(chair, answer)
        if session.head.id != self._feed.last.id:
            self._went_back(answer)
        elif not (answer.played or answer.went_back) and session.save.db.conn.total_changes != changes:
            self._feed.reread()  # Words have changed, as when another telling is chosen.
        self._look_for_erasures(answer)
        if answer.went_back:
            # Everyone is told why. The rest of such an answer is a recap, and the story is on the page.
            self._feed.remark("", "", answer.screen[:1])
            answer.screen.clear()
        if screen := answer.screen + answer.notices:
            self._feed.remark(chair.id, "" if answer.played else said, screen, offer=answer.offers)
        return answer.refusal

    def _draw(self, output: Output, answer: _Answer) -> None:
        if not isinstance(output, Played) and self.session.head.id != self._feed.last.id:
            self._went_back(answer)
        match output:
            case Played():
                answer.played, answer.telling = True, None
                self._turned()
            case Shown() if not self._feed.is_report(output.screen):
                answer.screen += output.screen
            case Notice():
                answer.notices.append(line(output.text, tone="warn"))
            case Waiting():
                self._look_for_erasures(answer)
                # Whoever arrives during the wait must find their view ready.
                self._show(self.chairs, busy=True)
            case Prose() | NewParagraph() if self.session.model:
                answer.prose.append(output.text if isinstance(output, Prose) else "\n")
                self._stream(answer)
            case Told():
                self._feed.redraw((answer.telling or self._feed.last_told()).id)
                answer.prose, answer.telling = [], None
            case Refused():
                answer.refusal = output.message
            case Asked():
                answer.asked = output
            case Left():
                answer.screen.append(hint("Every turn is saved, so you can just close this page."))

    def _note_question(self, chair: Chair, answer: _Answer) -> None:
        if answer.offers:
            self._offered = chair, self.session.head
        self._pending[chair.id] = self._pending[chair.id]._replace(asked=answer.asked)

    def _turned(self) -> None:
        head = self.session.head
        self._feed.add(head)
        if head.state is not head.before:
            self._fresh, self._pending = set(), dict.fromkeys(self.chairs, Pending())
        self._fresh.add(head.id)

    def _went_back(self, answer: _Answer) -> None:
        self._feed.reread()
        self._fresh, self._pending = {self.session.head.id}, dict.fromkeys(self.chairs, Pending())
        answer.went_back, answer.telling, answer.screen = True, None, []

    def _erasures(self) -> tuple[object, object]:
        return self.session.save.setting("erased"), self.session.save.setting("stand_ins")

    def _look_for_erasures(self, answer: _Answer) -> None:
        """Erased words may stand anywhere in the story, and in any answer."""
        before, self._erased = self._erased, self._erasures()
        if before != self._erased:
            self._feed.reread()
            self._feed.forget_remarks()
        if before[0] != self._erased[0]:
            self._feed.remark("", "", [hint("The X-card was played. What it touched is gone for good.")])
            self._pending = {name: each.unproposed() for name, each in self._pending.items()}
            answer.screen.clear()

    def _stream(self, answer: _Answer) -> None:
        self._feed.being_told(answer.telling or self._feed.last_told(), answer.prose)
        self._views = {name: view._replace(story=self._feed.entries(name)) for name, view in self._views.items()}
        self._publish(self, self._views)

    def _show(self, names: Iterable[str], *, busy: bool = False) -> None:
        """All are drawn before any is sent, so that the seats see a turn together."""
        names, earlier = list(names), {"earlier": "" if self._feed.is_whole else part("earlier")}
        seats = {self.chairs[name].seat: self._pending[name] for name in names}
        shown = regions(self.session, seats, host_is_gm=self._host_is_gm)
        drawn = {
            name: View(self.session.head.id, busy, each | earlier, self._feed.entries(name))
            for name, each in zip(names, shown, strict=True)
        }
        self._views = self._views | drawn
        self._publish(self, self._views)
