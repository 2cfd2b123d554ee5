"""The places, people, things and plans of one job or mission. No rule reads them, and they use no luck."""

from typing import Literal

from engine.chance import Chance
from engine.dressing import Attitude, Pronoun
from engine.game import Decision, Event
from engine.journal import NAME, REMARK, SAID, JournalCommand, JournalEvent, Lingered
from engine.keys import Key, Keys, Part
from engine.values import Value

Kind = Literal["place", "person", "thing", "plan"]
# Where a place lies: on the route in the order found, at its end, or off it.
Lie = Literal["route", "end", "aside"]
Topic = Literal["hello", "work", "past", "hours", "wants", "boss", "news", "home", "refusal"]

RECALLED = Key("_recalled")  # How a plan or a pocketed thing comes back in this turn.
PLAYERS = "players"  # The source of what they planned or pocketed.


class Entity(Keys):
    name, about, also, look = Part(), Part(), Part(), Part()

    def on(self, topic: Topic) -> Key:
        return Key(f"{self.stem}.{topic}")

    def nth(self, part: Literal["manner", "ask", "say"], number: int) -> Key:
        return Key(f"{self.stem}.{part}.{number}")


def place_name(source: str) -> Key:
    """Points at the name of a source's place, for whatever has the words and not the world."""
    return Key(f"entity.0.{source}.place")


def dressed(source: str) -> Key:
    """Holds a digest of the words that a source had when it was dressed."""
    return Key(f"entity.0.{source}")


class Being(Value, omit_defaults=True):
    """Anything in the world. Its words are texts, under `keys`."""

    id: int
    kind: Kind
    source: str  # The obstacle, scene or other part of the game that brought it in.
    place: int | None = None
    lie: Lie = "aside"
    attitude: Attitude = "neutral"
    pronoun: Pronoun = "it"
    holder: str = ""
    manners: int = 0
    answers: int = 0
    told: tuple[str, ...] = ()  # What has been said of it or by it; for a plan, the sources at which it came back.

    @property
    def keys(self) -> Entity:
        return Entity(self.id)


class World(Value):
    chapter: int = 0  # It is the world of no other.
    made: int = 0
    here: int | None = None
    focus: int | None = None  # What "she" or "it" would mean.
    beings: tuple[Being, ...] = ()

    def place_of(self, source: str) -> int | None:
        return next((each.id for each in self.beings if each.kind == "place" and each.source == source), None)


class WorldEvent(JournalEvent):
    def seen_from(self, side: object) -> None:
        return None  # The view shows what follows from it.


class WorldBegan(WorldEvent, tag="world_began"):
    chapter: int


class Furnished(WorldEvent, tag="furnished"):
    """These take the place of whatever the source brought before."""

    source: str
    beings: tuple[Being, ...]


class Went(WorldEvent, tag="went"):
    place: int


class Shifted(WorldEvent, tag="shifted"):
    """Somebody has moved, or thinks differently of the players."""

    being: int
    place: int | None
    attitude: Attitude


class Attended(WorldEvent, tag="attended"):
    being: int
    told: tuple[str, ...] = ()
    settled: bool = True  # False if the answer was only made up, so that a capable model may give its own.


class Ruled(WorldEvent, tag="ruled"):
    """A human GM has added somebody, or described them afresh."""

    being: int


class Noted(WorldEvent, tag="noted"):
    being: Being


class Recalled(WorldEvent, tag="recalled"):
    beings: tuple[int, ...]
    source: str


EVENTS: tuple[type[Event], ...] = (WorldBegan, Furnished, Went, Attended, Noted, Recalled, Shifted, Ruled)


class WorldCommand(JournalCommand):
    pass


class Attend(WorldCommand, kw_only=True):
    """A talk, a look or a visit, with its answer already found."""

    kind: Literal["talk", "look"]
    name: str = ""
    said: str
    being: int | None = None
    told: tuple[str, ...] = ()
    settled: bool = True
    goes: int | None = None
    meets: Being | None = None  # Somebody who is new to the world.


class Note(WorldCommand):
    """A plan. With a thing's name, that thing is pocketed."""

    thing: str = ""
    holder: str = ""
    replaces: tuple[int, ...] = ()  # Earlier plans that are given up.


class Introduce(WorldCommand):
    """A GM's call. Its words say who they are."""

    name: str
    being: int | None = None  # If they are in the world already.


def decide(world: World, command: WorldCommand, chance: Chance) -> Decision[World]:
    decision = Decision(world, evolve, chance)
    match command:
        case Attend():
            decision.emit(Lingered(command.kind, ""))
            if command.meets:
                decision.emit(Furnished(command.meets.source, (command.meets,)))
                decision.write(command.meets.keys.name, command.name, "player")
            if command.goes:
                decision.emit(Went(command.goes))
            if command.being:
                decision.emit(Attended(command.being, command.told, command.settled))
            decision.write(NAME, command.name, "player")
            decision.write(REMARK, command.words, "player")
            decision.write(SAID, command.said)
        case Introduce():
            number = command.being or world.made + 1
            if not command.being:
                decision.emit(
                    Furnished(f"met.{number}", (Being(number, "person", f"met.{number}", world.here, pronoun="they"),))
                )
            decision.emit(Ruled(number))
            decision.write(Entity(number).name, command.name, "player")
            decision.write(Entity(number).about, command.words, "player")
            decision.write(Entity(number).look, "", "player")
        case Note():
            being = Being(world.made + 1, "thing" if command.thing else "plan", PLAYERS, holder=command.holder)
            decision.emit(Noted(being))
            for old in map(Entity, command.replaces):
                decision.write(old.name, "", "player")
                decision.write(old.about, "", "player")
            decision.write(being.keys.name, command.thing or command.words, "player")
            decision.write(being.keys.about, command.words, "player")
    return decision


def evolve(world: World, event: Event) -> World:
    match event:
        case WorldBegan():
            return World(event.chapter)
        case Furnished():
            return _furnished(world, event)
        case Went():
            return world.but(here=event.place, focus=None)
        case Shifted():
            changes = {"place": event.place, "attitude": event.attitude}
            return world.but(
                beings=tuple(each.but(**changes) if each.id == event.being else each for each in world.beings)
            )
        case Attended():
            return _told(world, (event.being,), event.told).but(focus=event.being)
        case Noted():
            return world.but(beings=(*world.beings, event.being), made=event.being.id)
        case Recalled():
            return _told(world, event.beings, (event.source,))
    return world


def _furnished(world: World, event: Furnished) -> World:
    old = [each for each in world.beings if each.source == event.source]
    at = world.beings.index(old[0]) if old else len(world.beings)
    later = (each for each in world.beings[at:] if each.source != event.source)
    made = max([world.made, *(each.id for each in event.beings)])
    return world.but(beings=(*world.beings[:at], *event.beings, *later), made=made)


def _told(world: World, ids: tuple[int, ...], told: tuple[str, ...]) -> World:
    def add(being: Being) -> Being:
        return being.but(told=tuple(dict.fromkeys((*being.told, *told)))) if being.id in ids else being

    return world.but(beings=tuple(map(add, world.beings)))
