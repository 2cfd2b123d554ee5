"""What lies in front of one seat in a browser: things to look at, and lines to tap."""

from collections.abc import Callable, Sequence
from typing import Generic, Literal

from engine.cards import Card
from engine.game import Command, S, Side
from engine.values import Value
from narrator.kit.screen import Block, Grid, Part, Screen, Tone, Toned
from narrator.kit.turn import Scene


class Sitter(Value):
    """Whom a tabletop is laid for."""

    side: Side
    own: tuple[int, ...]  # The characters that they play, by place in the crew.
    may: Callable[[Command], bool]
    draft: str = ""  # A move that they are putting together, as a line.
    here: str = ""  # The source of the place where the players are.


class Tap(Value):
    """A line to send. With no line it is only there to be seen, as another player's hand is."""

    line: str
    label: str
    note: tuple[Part, ...] = ()
    detail: str = ""
    card: Card | None = None
    suit: str = ""
    about: str = ""  # Tells it from its like, for somebody who cannot see what it stands beside.
    struck: bool = False  # Crossed off.
    main: bool = False  # What a newcomer should try first.
    chosen: bool | None = None  # If set, the tap plays nothing: its line becomes the draft.
    asks: str = ""  # If set, the player is asked this, and their words follow a colon, or a space that ends the line.


class Taps(Value):
    taps: Sequence[Tap]
    label: str = ""
    shape: Literal["list", "row", "hand", "beside", "dice"] = "list"


class Odds(Value):
    """The chances of one move. The first `bars` figures are outcomes that exclude each other."""

    figures: tuple[tuple[str, str], ...]
    bars: int
    remark: str = ""


class Track(Value):
    label: str
    value: int
    limit: int
    note: str = ""
    marks: tuple[int, ...] = ()  # Values at which something happens.
    tone: Tone = "warn"


class File(Value):
    """What is known of one person. A row with nothing in it is yet to be found out."""

    name: Tap
    about: str
    rows: tuple[tuple[str, Sequence[Part]], ...]
    stamp: str = ""


class Files(Value):
    """Side by side, with their rows level."""

    files: Sequence[File]


class Pinned(Value):
    """Kept in sight while the choices above it are made."""

    pieces: "Sequence[Piece]"


Piece = Block | Taps | Odds | Track | Files | Pinned


class Panel(Value):
    title: str
    pieces: Sequence[Piece]
    folded: bool = False


class Tabletop(Value):
    moves: Sequence[Panel]
    board: Sequence[Panel]
    glance: Sequence[Piece]  # The few figures that stay in sight on a phone.


class Tapper(Value, Generic[S]):
    """Makes taps of commands, so that a seat is offered only what is its own to do."""

    scene: Scene[S]
    sitter: Sitter
    spell: Callable[[S, Command], str]

    def shown(self, command: Command, label: str, *note: Part, main: bool = False, asks: str = "") -> Tap:
        line = self.spell(self.scene.state, command) if self.sitter.may(command) else ""
        return Tap(line, label, note, main=main and bool(line), asks=asks)

    def offered(self, command: Command, label: str, *note: Part, main: bool = False, asks: str = "") -> list[Tap]:
        return [tap] if (tap := self.shown(command, label, *note, main=main, asks=asks)).line else []

    def drafting(self, command: Command, label: str, *note: Part, chosen: bool) -> Tap:
        return self.shown(command, label, *note).but(chosen=chosen)


def odds_by_size(preview: Screen, bars: int) -> dict[int, Odds]:
    """A preview's row for each size of draw or pool, so that a page and a terminal agree."""
    found: dict[int, Odds] = {}
    for grid in (block for block in preview if isinstance(block, Grid)):
        for *cells, remark in grid.rows:
            first, *figures = (cell.text if isinstance(cell, Toned) else cell for cell in cells)
            said = (remark.text if isinstance(remark, Toned) else remark).removesuffix("<").strip()
            odds = Odds(tuple(zip(grid.head[1:-1], figures, strict=True)), bars, said)
            found.setdefault(int(first.partition("+")[0]), odds)
    return found


def panel(title: str, *pieces: Piece, folded: bool = False) -> list[Panel]:
    """Nothing at all, if there is nothing to put in it."""
    kept = [piece for piece in pieces if not isinstance(piece, Taps) or piece.taps]
    return [Panel(title, kept, folded)] if kept else []
