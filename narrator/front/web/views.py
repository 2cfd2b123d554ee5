"""All that one seat's page shows. Nothing reaches a browser but this, and it is made from what the seat may see."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from engine.game import Command
from engine.keys import TITLE
from engine.refusal import Refusal
from narrator.base.text import capital
from narrator.front.web.pages import part
from narrator.kit.screen import hint
from narrator.kit.tabletop import Panel, Piece, Sitter, Tap, Taps, panel
from narrator.play import asides
from narrator.play.outputs import Asked
from narrator.play.seats import Seat
from narrator.play.session import Session
from narrator.play.verbs.notebook import from_play
from narrator.play.world.known import Known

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
    def is_asked(self) -> bool:
        return self.asked is not None and (self.asked.proposing or self.asked.wants != "move")

    @property
    def wants_dice(self) -> bool:
        return self.asked is not None and self.asked.wants == "dice"


def regions(session: Session[Any], seats: Mapping[Seat, Pending], *, host_is_gm: bool) -> Iterator[dict[str, str]]:
    """Each seat's parts of the page, by id. What is the same for several is drawn once.

    The host's page is the one that players crowd round for their links, so it has a GM's secrets only on request.
    """
    known = session.known
    board: tuple[Sequence[Panel], str] = (), ""
    here = known.here.source if known and known.here else ""

    @cache
    def side_tabs(*, plays: bool) -> dict[str, str]:
        people, notebook = _people(known, plays=plays), _notebook(session, plays=plays)
        return {"people": part("panels", people), "notebook": part("panels", notebook)}

    for seat, pending in seats.items():
        sitter = _sitter(session, seat).but(draft=pending.draft, here=here)
        screened = seat.role == "host" and sitter.side == "gm"
        hidden = screened and not host_is_gm
        top = session.game.tabletop()(session.scene, sitter.but(side="player") if hidden else sitter)
        moves = part("panels", top.moves if hidden else (*_ideas(session, seat), *top.moves))
        if screened:
            moves = part("gm_screen", False) + moves if hidden else moves + part("gm_screen", True)
        if top.board != board[0]:
            board = top.board, part("panels", top.board)
        yield side_tabs(plays=seat.may_use("player")) | {
            "title": part("title", session.head.words[TITLE]),
            "glance": part("pieces", top.glance),
            "moves": moves,
            "board": board[1],
            "question": part("question", pending.asked),
        }


def _sitter(session: Session[Any], seat: Seat) -> Sitter:
    def may(command: Command) -> bool:
        try:
            session.check_seat(seat, command)
        except Refusal:
            return False
        return True

    names = session.names
    own = tuple(who for who, name in enumerate(names) if name not in session.companions and seat.may_move(who, names))
    return Sitter(seat.side(session.options), own, may)


def _ideas(session: Session[Any], seat: Seat) -> list[Panel]:
    offered = session.offered
    if not (offered and offered.state == session.state and seat.may_use("gm")):
        return []
    return panel("Make one true", Taps([Tap(f"/pick {n}", "", (text,)) for n, text in enumerate(offered.texts, 1)]))


def _people(known: Known | None, *, plays: bool) -> list[Panel]:
    if not known:
        return panel("People", hint("This game was begun by a release that kept no people."))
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


def _notebook(session: Session[Any], *, plays: bool) -> list[Panel]:
    panels = []
    for page in ("note", "thread", "cast", "clock"):
        rows: list[Piece] = [*asides.listed(session.texts, session.moment.journal, page)]
        rows += from_play(session, page) if page == "thread" else []
        if page in _NEW and plays:
            label, asks = _NEW[page]
            rows.append(Taps([Tap(f"/{page}", label, asks=asks)], shape="row"))
        panels += panel(_PAGES[page], *rows)
    oracle = [Tap("/ask", "Ask yes or no", asks="Your question"), Tap("/inspire", "An idea"), Tap("/npc", "Somebody")]
    return [*panels, *panel("The oracle", Taps(oracle * plays, shape="row"))]
