"""All that one seat's page shows. Nothing reaches a browser but this, and it is made from what the seat may see."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from engine.game import Command
from engine.keys import TITLE
from engine.refusal import Refusal
from narrator.base.text import capital
from narrator.front.web.pages import part
from narrator.kit.screen import hint
from narrator.kit.tabletop import Panel, Piece, Sitter, Tap, Taps, panel
from narrator.play import asides
from narrator.play.outputs import Asked, Proposed
from narrator.play.seats import Seat
from narrator.play.session import Session
from narrator.play.verbs.notebook import from_play

_PAGES = {"note": "Notes", "thread": "Loose ends", "cast": "Your own cast", "clock": "Clocks"}
_NEW = {"note": ("Add a note", "Your note"), "thread": ("Add a loose end", "What is unresolved?")}


class View(NamedTuple):
    head: int  # The turn that it was drawn at.
    busy: bool  # A model is being waited for.
    regions: Mapping[str, str]
    story: Mapping[str, str]

    def since(self, sent: "View | None") -> dict[str, Any]:
        """What a page that shows `sent` needs, to show this."""

        def changed(new: Mapping[str, str], old: Mapping[str, str]) -> dict[str, str]:
            return {name: str(html) for name, html in new.items() if old.get(name) != html}

        return {
            "head": self.head,
            "busy": self.busy,
            "regions": changed(self.regions, sent.regions if sent else {}),
            "entries": changed(self.story, sent.story if sent else {}),
            "order": list(self.story),
        }


class Pending(NamedTuple):
    """What a seat is in the middle of."""

    asked: Asked | None = None
    draft: str = ""

    def unproposed(self) -> "Pending":
        return self._replace(asked=self.asked and self.asked._replace(proposing=False))

    @property
    def wants_dice(self) -> bool:
        return self.asked is not None and self.asked.wants == "dice"


def regions(session: Session[Any], seat: Seat, pending: Pending) -> dict[str, str]:
    top = session.game.tabletop()(session.scene, _sitter(session, seat, pending.draft))
    moves = [*_ideas(session, seat), *top.moves]
    return {
        "title": part("title", session.head.words[TITLE]),
        "glance": part("pieces", top.glance),
        "moves": part("panels", moves),
        "board": part("panels", top.board),
        "people": part("panels", _people(session, seat)),
        "notebook": part("panels", _notebook(session, seat)),
        "question": part("question", pending.asked),
    }


def _sitter(session: Session[Any], seat: Seat, draft: str) -> Sitter:
    def may(command: Command) -> bool:
        try:
            session.check_seat(seat, command)
        except Refusal:
            return False
        return True

    names = session.names
    own = tuple(who for who, name in enumerate(names) if name not in session.companions and seat.may_move(who, names))
    here = known.here.source if (known := session.known) and known.here else ""
    return Sitter(seat.side(session.options), own, may, draft, here)


def _ideas(session: Session[Any], seat: Seat) -> list[Panel]:
    offered = session.offered
    if not (offered and offered.state == session.state and seat.may_use("gm")):
        return []
    return panel("Make one true", Taps([Tap(f"/pick {n}", "", (text,)) for n, text in enumerate(offered.texts, 1)]))


def _people(session: Session[Any], seat: Seat) -> list[Panel]:
    if not (known := session.known):
        return panel("People", hint("This game was begun by a release that kept no people."))
    plays = seat.may_use("player")
    met: list[Piece] = []
    for person in known.of_kind("person"):
        name, place = known.name(person), known.by_id(person.place)
        where = f", at {known.name(place)}" if place else ""
        who = Tap("", capital(name), (capital(known.text(person.keys.about)),), capital(person.attitude) + where)
        called = name.partition(":")[0]
        talk = Tap(f"/talk {called}", "Talk", asks=f"What do you say to {name}?", about=name)
        met.append(Taps([who, *[talk, Tap(f"/look at {called}", "Look", about=name)] * plays], shape="beside"))
    here = [
        Taps([Tap("", capital(known.name(place))), *[Tap("/look around", "Look around")] * plays], shape="beside")
        for place in filter(None, [known.here])
    ]
    return [*panel("Where you are", *here), *panel("People", *(met or [hint("You have met nobody yet.")]))]


def _notebook(session: Session[Any], seat: Seat) -> list[Panel]:
    panels = []
    for page in ("note", "thread", "cast", "clock"):
        rows: list[Piece] = [*asides.listed(session.texts, session.moment.journal, page)]
        rows += from_play(session, page) if page == "thread" else []
        if page in _NEW and seat.may_use("player"):
            label, asks = _NEW[page]
            rows.append(Taps([Tap(f"/{page}", label, asks=asks)], shape="row"))
        panels += panel(_PAGES[page], *rows)
    oracle = [Tap("/ask", "Ask yes or no", asks="Your question"), Tap("/inspire", "An idea"), Tap("/npc", "Somebody")]
    return [*panels, *panel("The oracle", Taps(oracle * seat.may_use("player"), shape="row"))]
