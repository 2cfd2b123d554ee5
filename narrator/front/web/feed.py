"""The story as a page shows it. It is read from the save, so no reload, undo or restart puts it out of step."""

from collections import deque
from collections.abc import Iterable
from itertools import count, islice
from typing import Any, NamedTuple

from engine.journal import JournalEvent
from engine.keys import TITLE
from narrator.export.story import Entry, aside_entry
from narrator.front.web.pages import part
from narrator.kit.screen import Cards, Screen
from narrator.kit.turn import Turn
from narrator.play.session import Session
from narrator.store.texts import LINE

TURNS_SHOWN = 60
REMARKS_KEPT = 40


class _Remark(NamedTuple):
    """An answer that is no part of the story. It is for one chair, or with none for all."""

    id: str
    after: int
    chair: str
    html: str
    offer: bool  # It suggests words for a passage, and goes once that is told.


class Feed:
    def __init__(self, session: Session[Any]) -> None:
        self._session = session
        self._turns: list[Turn[Any]] = []
        self._drawn: dict[int, str] = {}
        self._remarks: dict[str, deque[_Remark]] = {}
        self._numbers = count(1)
        self.reread()

    @property
    def is_whole(self) -> bool:
        return self._turns[0].depth == 0

    @property
    def last(self) -> Turn[Any]:
        return self._turns[-1]

    def reread(self) -> None:
        timeline = self._session.timeline
        rows = list(islice(timeline.tree.backward(), TURNS_SHOWN))[::-1]
        moment, self._turns, self._drawn = timeline.moment(rows[0].parent), [], {}
        for row in rows:
            moment, turn = timeline.step(moment, row)
            self._turns.append(turn)

    def add(self, turn: Turn[Any]) -> None:
        self._turns = [*(each for each in self._turns[1 - TURNS_SHOWN :] if each.id != turn.id), turn]
        self._drawn = {each.id: self._drawn[each.id] for each in self._turns[:-1] if each.id in self._drawn}

    def holds(self, turn: Turn[Any]) -> bool:
        return any(each.id == turn.id for each in self._turns)

    def redraw(self, turn: int) -> None:
        self._drawn.pop(turn, None)

    def last_told(self) -> Turn[Any]:
        return next((turn for turn in reversed(self._turns) if self._session.beat(turn)), self._turns[-1])

    def is_report(self, screen: Screen) -> bool:
        """Whether the story already shows this."""
        return list(screen) == list(self._session.report(self._turns[-1]))

    def remark(self, chair: str, said: str, screen: Screen, *, offer: bool = False) -> None:
        html = part("remark", said, screen, bool(chair))
        remark = _Remark(f"r{next(self._numbers)}", self._session.head.id, chair, html, offer)
        self._remarks.setdefault(chair, deque(maxlen=REMARKS_KEPT)).append(remark)

    def close_offer(self, turn: Turn[Any]) -> None:
        self.redraw(turn.id)
        for remarks in self._remarks.values():
            for each in [each for each in remarks if each.offer]:
                remarks.remove(each)

    def forget_remarks(self) -> None:
        self._remarks.clear()

    def being_told(self, turn: Turn[Any], prose: Iterable[str]) -> None:
        self._drawn[turn.id] = self._draw(turn, " ".join(prose))

    def entries(self, chair: str) -> dict[str, str]:
        """By id, in order."""
        remarks = sorted((*self._remarks.get("", ()), *self._remarks.get(chair, ())), key=lambda r: int(r.id[1:]))
        entries = {}
        for turn in self._turns:
            if turn.id not in self._drawn:
                self._drawn[turn.id] = self._draw(turn)
            entries[f"t{turn.id}"] = self._drawn[turn.id]
            entries |= {each.id: each.html for each in remarks if each.after == turn.id}
        return {name: html for name, html in entries.items() if html.strip()}

    def _draw(self, turn: Turn[Any], so_far: str | None = None) -> str:
        session, logs = self._session, self._session.game.features().logs
        told, typed, report = session.texts.passage(turn.id), session.texts.of_turn(turn.id, LINE), session.report(turn)
        passage = so_far if so_far is not None else told.words if told else ""
        if turn.events and all(isinstance(event, JournalEvent) for event in turn.events):
            entry = aside_entry(turn, report, typed, passage)
        else:
            action = logs.action(turn)
            declared = typed.partition(":")[2].strip() if action else ""
            # A log draws the route and the case board as they change. Here they stand beside the story.
            cards = [block for block in logs.pictures(turn) if isinstance(block, Cards)]
            entry = Entry(action, declared, logs.mechanics(turn, report), cards, passage=passage)
        rules = session.game.rules
        opens = rules.chapter(turn.before) != turn.chapter or logs.new_goal(turn)
        result = None if rules.result(turn.before) else rules.result(turn.state)
        return part("turn", entry, turn.words[TITLE] if opens else "", result)
