"""What a player writes down beside the game. Its events are shared by every game, and rewind with the turns."""

from typing import Literal

from engine.chance import Chance
from engine.game import Command, Decision, Event, Value
from engine.refusal import Refusal


class Journal(Value):
    notes: int = 0


class JournalCommand(Command):
    pass


class Note(JournalCommand):
    pass


class JournalEvent(Event):
    pass


class Noted(JournalEvent):
    type: Literal["noted"] = "noted"
    number: int


EVENTS: tuple[type[Event], ...] = (Noted,)


def decide(journal: Journal, command: JournalCommand, chance: Chance) -> Decision[Journal]:
    if not command.words:
        raise Refusal("Put the note after a colon, as in /note: the chef has my name tag.")
    decision = Decision(journal, evolve, chance)
    decision.emit(Noted(number=journal.notes + 1))
    decision.write(f"note.{decision.state.notes}", command.words, "player")
    return decision


def evolve(journal: Journal, event: JournalEvent) -> Journal:
    assert isinstance(event, Noted)
    return journal.model_copy(update={"notes": event.number})
