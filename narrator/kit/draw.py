"""Drawing a screen as rows of toned text."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Literal

from engine.cards import FACE_DOWN, JOKER, Card, suit_of
from engine.values import Value
from narrator.base.text import capital, listing
from narrator.kit.flow import Flow, Fragment, Row, columns
from narrator.kit.parsing import RANK_NAMES, SUIT_NAMES
from narrator.kit.screen import (
    TIE,
    Block,
    Board,
    CardName,
    CardRow,
    Cards,
    Dice,
    Gauge,
    Grid,
    Line,
    Part,
    Route,
    Screen,
    Stop,
    SuitMark,
    Tone,
    Toned,
    line,
)

# "letters" is for a console that cannot show suit glyphs, and "spoken" for a screen reader.
Symbols = Literal["glyphs", "letters", "spoken"]

GLYPHS = {"S": "♠", "C": "♣", "D": "♦", "H": "♥"}
ALL_GLYPHS = "♠♣♦♥┌─┐│├└┘█░·→"
_TO_LETTERS = str.maketrans(
    {"·": "|", "→": "->", "’": "'", "‘": "'", "“": '"', "”": '"', "…": "...", "—": "--", "–": "-"}
    | dict.fromkeys("┌┐├└┘", "+")
    | {"─": "-", "│": "|", "█": "#", "░": "."}
)
_SUITLESS = {JOKER: "joker", FACE_DOWN: "a face-down card"}
_CELL = 7
_NARROWEST = 11


def card_name(card: Card, symbols: Symbols) -> str:
    if symbols == "spoken":
        return _SUITLESS.get(card) or f"{RANK_NAMES[card[:-1]]} of {SUIT_NAMES[card[-1]]}"
    return card[:-1] + GLYPHS[card[-1]] if symbols == "glyphs" and card not in _SUITLESS else card


class Pen(Value):
    width: int = 80
    symbols: Symbols = "glyphs"

    def draw(self, block: Block) -> Row:
        """One block, with line breaks inside it and none at its end."""
        if self.symbols == "spoken" or isinstance(block, Line):
            rows = [self._line(each) for each in as_lines(block)]
        elif isinstance(block, Cards):
            rows = self._cards(block)
        elif isinstance(block, Dice):
            rows = self._dice(block)
        elif isinstance(block, Gauge):
            rows = self._gauge(block)
        elif isinstance(block, Board):
            rows = self._board(block)
        elif isinstance(block, Route):
            rows = self._route(block)
        else:
            rows = self._grid(block)
        breaking: Fragment = ("plain", "\n")
        return [(tone, self.spell(text).replace(TIE, " ")) for row in rows for tone, text in (breaking, *row)][1:]

    def text(self, block: Block) -> str:
        return "".join(text for _, text in self.draw(block))

    def spell(self, text: str) -> str:
        if self.symbols == "spoken":
            return text.replace(" · ", ", ").replace("→", "to")
        return text.translate(_TO_LETTERS) if self.symbols == "letters" else text

    def status(self, items: list[str]) -> str:
        """As many items as fit, on a rule across the screen."""
        if self.symbols == "spoken":
            return ", ".join(items) + "."
        while len(items) > 1 and columns([("plain", f"── {' · '.join(items)} ")]) > self.width:
            items = items[:-1]
        text = f"── {' · '.join(items)} "
        return self.spell(text + "─" * (self.width - columns([("plain", text)])))

    def fragment(self, part: Part, tone: Tone = "plain") -> Fragment:
        match part:
            case Toned():
                return part.tone, self.spell(part.text)
            case CardName():
                return _ink(suit_of(part.card)), card_name(part.card, self.symbols)
            case SuitMark():
                return _ink(part.suit), f"{GLYPHS[part.suit]}{TIE}" if self.symbols == "glyphs" else ""
        return tone, self.spell(part)

    def _line(self, block: Line) -> Row:
        return Flow(self.width, block.indent, block.hang).feed(self.fragment(part, block.tone) for part in block.parts)

    def _cards(self, block: Cards) -> list[Row]:
        fit = max(1, (self.width - 2) // _CELL)
        panels = [panel for row in block.rows for panel in self._panels(row, fit)]
        rows: list[Row] = []
        for panel in panels:
            if not rows or columns(rows[-1]) + columns(panel[0]) > self.width:
                rows += [[("plain", "  ")] for _ in panel]
            for row, more in zip(rows[-len(panel) :], panel, strict=True):
                row += [*more, ("plain", "  ")]
        return [_trimmed(row) for row in rows if any(text.strip() for _, text in row)]

    def _panels(self, cards: CardRow, fit: int) -> list[list[Row]]:
        """Each panel is five rows of one width: a label, three of cards, and captions."""
        panels = []
        for start in range(0, len(cards.cards), fit):
            shown = cards.cards[start : start + fit]
            rows: list[Row] = [[("dim", "" if start else cards.label)], [], [], [], []]
            for index, card in enumerate(shown, start):
                caption = self.fragment(cards.captions[index], "dim") if cards.captions else ("dim", "")
                ink = _ink(suit_of(card))
                rows[1].append(("dim", "┌────┐ "))
                rows[2] += [("dim", "│"), (ink, card_name(card, self.symbols).rjust(3)), ("dim", " │ ")]
                rows[3].append(("dim", "└────┘ "))
                rows[4].append((caption[0], caption[1].center(_CELL - 1) + " "))
            panels.append(_squared(rows))
        return panels

    def _dice(self, block: Dice) -> list[Row]:
        fit, rows = max(1, (self.width - 2) // 6), list[Row]()
        for start in range(0, len(block.faces), fit):
            faces = block.faces[start : start + fit]
            middle: Row = [("plain", " ")]
            for face in faces:
                middle += [("dim", " │ "), ("good" if face == 6 else "strong", str(face)), ("dim", " │")]
            rows += [[("dim", " " + " ┌───┐" * len(faces))], middle, [("dim", " " + " └───┘" * len(faces))]]
        return rows + ([self._line(line(block.note, indent=2))] if block.note else [])

    def _gauge(self, block: Gauge) -> list[Row]:
        low, high = block.bands[0].start, block.bands[-1].end
        cells = max(len(block.bands), min(48, self.width - 4 - len(block.bands)))
        bar: Row = [("plain", "  ")]
        legend: list[Part] = []
        for band in block.bands:
            size = max(1, round(cells * (band.end - band.start + 1) / (high - low + 1)))
            share = (block.value - band.start + 1) / max(1, band.end - band.start + 1)
            filled = 0 if share <= 0 else min(size, max(1, int(size * share)))
            bar += [(band.tone, "█" * filled + "░" * (size - filled) + " ")]
            span = f"{band.start}+" if band is block.bands[-1] else f"{band.start}-{band.end}"
            legend += [Toned(f"{band.name}{TIE}{span}", band.tone), "  "]
        return [self._line(_gauge_line(block)), _trimmed(bar), self._line(line(*legend, indent=2))]

    def _side_by_side(self, cells: Sequence[Fragment], widths: Sequence[int], gap: int) -> list[Row]:
        """Each cell wrapped in its own column."""
        wrapped = [
            "".join(text for _, text in Flow(size).feed([cell])).split("\n")
            for cell, size in zip(cells, widths, strict=True)
        ]
        rows = []
        for pieces in zip_longest(*wrapped, fillvalue=""):
            row: Row = [("plain", "  ")]
            for (tone, _), piece, size in zip(cells, pieces, widths, strict=True):
                row += [(tone, piece), ("plain", " " * (size + gap - columns([(tone, piece)])))]
            rows.append(_trimmed(row))
        return [row for row in rows if row]

    def _board(self, block: Board) -> list[Row]:
        table: list[Row] = [[("dim", name) for name in block.head]]
        table += [[self.fragment(cell) for cell in row] for row in block.rows]
        widths = [max(1, *(columns([row[index]]) for row in table)) for index in range(len(block.head))]
        while sum(widths) + 2 * len(widths) > self.width:
            if max(widths) <= _NARROWEST:
                return [self._line(each) for each in as_lines(block)]
            widths[widths.index(max(widths))] -= 1
        return [row for cells in table for row in self._side_by_side(cells, widths, 2)]

    def _route(self, block: Route) -> list[Row]:
        """It runs down the screen, since names are long and a job may have twenty stops."""
        rows = []
        for number, stop in enumerate(block.stops):
            tone: Tone = "dim" if stop.status == "passed" and not stop.here else "plain"
            corner = "┌" if not number else "└" if number == len(block.stops) - 1 else "├"
            mark = Toned(f"{corner}─{'@' if stop.here else '─'} ", "good" if stop.here else "dim")
            rows.append(self._line(line(mark, *_stop(stop), tone=tone, indent=2, hang=4)))
        return rows

    def _grid(self, block: Grid) -> list[Row]:
        table: list[Row] = [[("dim", name) for name in block.head]]
        table += [[self.fragment(cell) for cell in row] for row in block.rows]
        widths = [max(columns([row[index]]) for row in table) for index in range(len(block.head) - 1)]
        if sum(widths) + 2 * len(widths) > self.width:
            return [self._line(each) for each in as_lines(block)]
        rows = []
        for *cells, remark in table:
            row: Row = []
            for cell, size in zip(cells, widths, strict=True):
                row.append((cell[0], " " * (2 + size - columns([cell])) + cell[1]))
            if columns([*row, remark]) + 2 <= self.width:
                rows.append(_trimmed([*row, (remark[0], "  " + remark[1])]))
            else:
                rows += [row, Flow(self.width, 6).feed([remark])] if remark[1] else [row]
        return rows


def as_lines(block: Block) -> list[Line]:
    """A block in words alone."""
    match block:
        case Line():
            return [block]
        case Cards():
            return [_spoken_cards(row) for row in block.rows if row.cards]
        case Dice():
            return [line(f"Dice: {listing(map(str, block.faces))}. {block.note}".strip())]
        case Gauge():
            return [_gauge_line(block)]
        case Route():
            count = len(block.stops)
            return [
                line(f"Stop {n} of {count}: ", *_stop(each), ".", indent=2, hang=2)
                for n, each in enumerate(block.stops, 1)
            ]
    lines = []
    for row in block.rows:
        cells = [cell.text if isinstance(cell, Toned) else cell for cell in row]
        said = [f"{name} {cell}".strip() for name, cell in zip(block.head, cells, strict=True) if cell.strip("?")]
        # A cell may be a list of its own.
        lines.append(line(("; " if any("," in cell for cell in cells) else ", ").join(said) + ".", indent=2, hang=2))
    return lines


def _stop(stop: Stop) -> list[Part]:
    parts: list[Part] = [Toned(capital(stop.place), "strong") if stop.here else capital(stop.place)]
    parts += [f": {stop.holds}"] * bool(stop.holds) + ([" ", CardName(stop.card)] if stop.card else [])
    notes = ("passed" * (stop.status == "passed" and bool(stop.holds)), stop.note, "you are here" * stop.here)
    said = "; ".join(filter(None, notes))
    return [*parts, Toned(f" ({said})", "good" if stop.here else "dim")] if said else parts


def _spoken_cards(row: CardRow) -> Line:
    parts: list[Part] = []
    for index, card in enumerate(row.cards):
        parts += [CardName(card), *([" (", row.captions[index], ")"] if row.captions else []), ", "]
    return line(f"{capital(row.label)}: ", *parts[:-1], ".")


def _gauge_line(block: Gauge) -> Line:
    band = next((band for band in block.bands if block.value <= band.end), block.bands[-1])
    return line(f"{block.label} ", Toned(f"{block.value}, {band.name}", band.tone), indent=2)


def _ink(suit: str | None) -> Tone:
    return "warn" if suit is None else "bad" if suit in "DH" else "strong"


def _squared(rows: list[Row]) -> list[Row]:
    size = max(map(columns, rows))
    return [[*row, ("plain", " " * (size - columns(row)))] for row in rows]


def _trimmed(row: Row) -> Row:
    while row and not row[-1][1].strip():
        row = row[:-1]
    return [*row[:-1], (row[-1][0], row[-1][1].rstrip())] if row else []


def in_words(screen: Screen) -> list[str]:
    """A screen with nothing wrapped or aligned."""
    lines = (row for block in screen for row in as_lines(block))
    said = ("".join(Pen().fragment(part)[1] for part in row.parts).split() for row in lines)
    return [" ".join(words) for words in said if words]
