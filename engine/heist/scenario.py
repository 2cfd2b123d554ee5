"""A job in somebody's own words: a GM's, a player's or a model's. docs/scenarios.md says how to write one."""

from typing import Annotated, Literal

from engine.era import Era
from engine.game import MAX_CREW
from engine.heist.tables import DEEPEST, Approach, Nature, Preparation, WayOut, Where
from engine.values import Authored, Limits

MAX_NAME = 80
MAX_KITS = 4
Name = Annotated[str, Limits(max_length=MAX_NAME)]
Words = Annotated[str, Limits(max_length=1000)]
MAX_ENTRIES = 20


class Price(Authored, omit_defaults=True):
    price: Name
    text: Words = ""


class OwnObstacle(Authored, omit_defaults=True):
    name: Name
    text: Words = ""
    approach: Approach | None = None
    where: Name = ""  # Its place on the map.
    success: Words = ""
    failure: Words = ""
    changed: Words = ""
    trace: Words = ""
    cost: Price | None = None
    nature: Nature | None = None


class OwnSurprise(Authored, omit_defaults=True):
    name: Name
    text: Words = ""
    approach: Approach | None = None
    success: Words = ""
    failure: Words = ""
    cost: Price | None = None


class Person(Authored, omit_defaults=True):
    name: Name
    about: Words = ""
    wants: Words = ""
    knows: Words = ""


class Scenario(Authored, omit_defaults=True):
    title: Name
    place: Name = ""
    target: Name = ""
    client: Name = ""  # With none, the job is the crew's own.
    opposition: Name = ""
    briefing: Words = ""
    goal: Words = ""
    setting: Words = ""  # A sentence or two about the place.
    method: Words = ""  # How the opposition catches thieves.
    sign: Words = ""  # Something odd, early on, which the secret explains.
    secret: Words = ""
    payoff: Words = ""
    regret: Words = ""
    invented: bool = False  # By a model, which writes more obstacles than a job has to use.
    era: Era | None = None
    plain_crew: bool = False  # Ready-made thieves bring nothing modern or dangerous, as in any era but the present.
    unfamiliar: bool = False  # Its gaps are filled with entries that assume no building, staff or human body.
    crew: Annotated[int, Limits(ge=0, le=MAX_CREW)] = 0  # How many bots play it, if nobody says.
    aliases: Annotated[tuple[Name, ...], Limits(max_length=MAX_CREW)] = ()  # Of the first ready-made thieves.
    like: Annotated[tuple[Name, ...], Limits(max_length=MAX_KITS)] = ()  # The kits that fill its gaps.
    guard: OwnObstacle | None = None  # The last obstacle, at the prize.
    way_out: WayOut | None = None
    obstacles: Annotated[tuple[OwnObstacle, ...], Limits(max_length=MAX_ENTRIES)] = ()
    people: Annotated[tuple[Person, ...], Limits(max_length=MAX_ENTRIES)] = ()
    surprises: Annotated[tuple[OwnSurprise, ...], Limits(max_length=MAX_ENTRIES)] = ()
    costs: Annotated[tuple[Price, ...], Limits(max_length=MAX_ENTRIES)] = ()
    consequences: Annotated[tuple[Words, ...], Limits(max_length=4)] = ()


class KitObstacle(OwnObstacle, kw_only=True):
    tags: str = ""
    lies: Where | None = None
    depth: Annotated[int, Limits(ge=0, le=DEEPEST)] = 0
    plan: Preparation | None = None


class Kit(Authored, kw_only=True):
    """Entries for one kind of place, or for an occasion, opponent, prize, deed or crew that could be at any."""

    sort: Literal["place", "theme", "holder", "prize", "deed", "crew"]
    tags: str
    era: Era | None = None
    timeless: bool = False  # It has nothing from the age of engines.
    staffed: bool = False  # Its obstacles, surprises and opposition assume a building with people at work in it.
    needs: Literal["open", "moving"] | None = None  # What its entries take the place to be.
    suits: str = ""  # The unusual worlds that it holds in, as narrator.story.settings names them.
    place: str = ""  # What to call it, if the premise does not say.
    opposition: str = ""  # Likewise.
    arrival: str = ""  # A deed or a crew that has one has a route of its own, and takes no other kit.
    # For a deed that is no plain theft: how the job ends.
    payoff: str = ""
    regret: str = ""
    aim: str = ""  # What the crew is making for, if that is not the prize.
    aspects: tuple[str, ...] = ()  # For a sort of crew: the only stock aspects that it could have, if any.
    guard: KitObstacle | None = None
    way_out: WayOut | None = None
    obstacles: tuple[KitObstacle, ...]
    surprises: tuple[OwnSurprise, ...] = ()
