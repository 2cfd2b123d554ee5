"""What a player keeps beside the game: notes, threads, cast, clocks and facts. It rewinds with the turns."""

from typing import Literal

from engine.chance import Chance
from engine.game import Command, Decision, Event
from engine.keys import Key
from engine.refusal import Refusal
from engine.values import Value

Page = Literal["note", "thread", "cast", "clock"]

# Text keys. A leading underscore keeps them apart from any game's.
FACT = Key("_fact")  # Recalled when its subject comes up.
PIN = Key("_pin")  # A fact that the player made true, and that prompts carry unasked.
SAID = Key("_said")  # The words of this turn's journal event.
QUESTION = Key("_question")  # Put to the oracle.
NAME, REMARK = Key("_name"), Key("_remark")  # Whom the player talked to, and what they said.
MAX_SEGMENTS = 12
RECENT = 25


def page_key(page: Page, number: int | str = "") -> Key:
    return Key(f"_{page}.{number}")


def amendment(fact: int | str = "") -> Key:
    return Key(f"{FACT}.{fact}")


class Progress(Value):
    filled: int
    segments: int


class Journal(Value):
    written: dict[Page, int] = {}
    clocks: dict[int, Progress] = {}
    recent: tuple[str, ...] = ()  # Oracle entries that should not come up again yet.


class JournalCommand(Command):
    pass


class Write(JournalCommand):
    """A new entry, or with a number a new wording. No words strikes the entry out."""

    page: Page
    number: int | None = None
    segments: int = 4


class Tick(JournalCommand):
    """Its words are the clock's name, which may have been written in another chapter."""

    number: int
    change: int


class Pin(JournalCommand):
    pass


class Amend(JournalCommand):
    """New words for a fact, or none to forget it."""

    fact: int


class JournalEvent(Event):
    pass


class Written(JournalEvent, tag="written"):
    page: Page
    number: int
    struck: bool


class ProgressSet(JournalEvent, tag="progress_set"):
    number: int
    filled: int
    segments: int


class Pinned(JournalEvent, tag="pinned"):
    pass


class Amended(JournalEvent, tag="amended"):
    fact: int
    forgotten: bool


class OracleAnswered(JournalEvent, tag="oracle_answered"):
    """The question is the turn's `_question` text, and the answer in full is its `_said`."""

    odds: str
    roll: int
    answer: str
    entry: str


class Inspired(JournalEvent, tag="inspired"):
    kind: Literal["words", "event", "name", "npc"]
    entry: str


class Lingered(JournalEvent, tag="lingered"):
    """Talk, or a look around. It is narrated, and settles nothing."""

    kind: Literal["talk", "look"]
    entry: str


class CompanionSpoke(JournalEvent, tag="companion_spoke"):
    name: str
    entry: str


EVENTS: tuple[type[Event], ...] = (
    *(Written, ProgressSet, Pinned, Amended),
    *(OracleAnswered, Inspired, Lingered, CompanionSpoke),
)


def decide(journal: Journal, command: JournalCommand, chance: Chance) -> Decision[Journal]:
    decision = Decision(journal, evolve, chance)
    match command:
        case Write():
            write(decision, command)
        case Tick():
            clock = journal.clocks[command.number]
            filled = min(clock.segments, max(0, clock.filled + command.change))
            if filled == clock.filled:
                raise Refusal(f"That clock stays at {filled} of {clock.segments}, so there is nothing to do.")
            decision.emit(ProgressSet(number=command.number, filled=filled, segments=clock.segments))
            decision.write(SAID, command.words, "player")
        case Pin():
            decision.emit(Pinned())
            decision.write(PIN, command.words, "player")
        case Amend():
            decision.emit(Amended(fact=command.fact, forgotten=not command.words))
            decision.write(amendment(command.fact), command.words, "player")
    return decision


def write(decision: Decision[Journal], command: Write) -> None:
    number = command.number or decision.state.written.get(command.page, 0) + 1
    decision.emit(Written(page=command.page, number=number, struck=not command.words))
    decision.write(page_key(command.page, number), command.words, "player")
    if command.page == "clock" and command.number is None:
        if not 2 <= command.segments <= MAX_SEGMENTS:
            raise Refusal(f"A clock has 2 to {MAX_SEGMENTS} segments, as in /clock 6: the guards change shift.")
        decision.emit(ProgressSet(number=number, filled=0, segments=command.segments))
        decision.write(SAID, command.words, "player")


def evolve(journal: Journal, event: JournalEvent) -> Journal:
    match event:
        case Written():
            written = journal.written | {event.page: max(event.number, journal.written.get(event.page, 0))}
            return journal.but(written=written)
        case ProgressSet():
            clocks = journal.clocks | {event.number: Progress(filled=event.filled, segments=event.segments)}
            return journal.but(clocks=clocks)
        case OracleAnswered() | Inspired() | Lingered() | CompanionSpoke() if event.entry:
            return journal.but(recent=(*journal.recent, event.entry)[-RECENT:])
    return journal
