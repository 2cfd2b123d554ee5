"""Turning a scenario into a job's tables. Kits fill its gaps, and then the straight tables, which fit anywhere."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import cycle, islice
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import asdict, replace

from engine.heist import tables as t
from engine.heist.scenario import Kit, KitObstacle, OwnObstacle, OwnSurprise, Price, Scenario
from engine.heist.state import TIERS

KIND = "scenario"
_CONSEQUENCES = ("a mishap", "somebody curious", "the alarm", "reinforcements")
_AIMED = ("arrival", "swat", "places", "obstacles", "surprises", "consequences")
_UNSTAFFED: dict[str, Any] = {"obstacles": (), "surprises": (), "opposition": ""}


class Straight:
    """The tables that have no jokes, and assume no place or era."""

    def __init__(
        self,
        tables: t.Tables,
        kits: Mapping[str, Kit],
        jobs: tuple[Scenario, ...],
        universal: t.Job,
        any_body: tuple[t.StockAspect, ...],
    ) -> None:
        self.tables, self.kits, self.jobs, self.universal, self.any_body = tables, kits, jobs, universal, any_body

    def kits_of(self, scenario: Scenario) -> dict[str, Kit]:
        return {name: self.kits[name] for name in scenario.like if name in self.kits}

    def assumes_nothing(self, scenario: Scenario) -> bool:
        """A place's kit vouches for people and their tools, even where there is no building."""
        return scenario.unfamiliar and all(kit.sort != "place" for kit in self.kits_of(scenario).values())


def tables_for(tables: t.Tables, scenario: Scenario | None, *, straight: bool) -> t.Tables:
    if not (scenario or straight):
        return tables
    plain: Straight = tables.straight()
    # A job that is under way keeps its own entries.
    return _staged(plain, scenario) if scenario else plain.tables.but(jobs=tables.jobs, anywhere=tables.anywhere)


@lru_cache(maxsize=16)
def _staged(straight: Straight, scenario: Scenario) -> t.Tables:
    tables, kits = straight.tables, straight.kits_of(scenario)
    tables = tables.but(
        anywhere=straight.universal if scenario.unfamiliar else tables.anywhere,
        crew=tables.crew.but(aspects=(*tables.crew.aspects, *straight.any_body)),
    )
    if straight.assumes_nothing(scenario):
        kits = {name: kit.but(**_UNSTAFFED) if kit.staffed else kit for name, kit in kits.items()}
    if aim := next((kit.aim for kit in kits.values() if kit.aim), ""):
        kits = {name: kit if kit.aim else _aimed(kit, aim) for name, kit in kits.items()}
        anywhere = tables.anywhere.but(**{name: _aimed(getattr(tables.anywhere, name), aim) for name in _AIMED})
        tables = tables.but(anywhere=anywhere, lines=_aimed(tables.lines, aim))
    plain = tables.anywhere
    guard = scenario.guard or next((kit.guard for kit in kits.values() if kit.guard), None)
    way_out = scenario.way_out or next((kit.way_out for kit in kits.values() if kit.way_out), None)
    own = {own_id(n): each for n, each in enumerate(scenario.obstacles)}
    own |= {f"{name}-{n}": each for name, kit in kits.items() for n, each in enumerate(kit.obstacles)}
    # A kit's surprises would only dilute a scenario's own.
    surprises = scenario.surprises or tuple(each for kit in kits.values() for each in kit.surprises)
    ending = next(({"payoff": kit.payoff, "regret": kit.regret} for kit in kits.values() if kit.payoff), {})
    ending |= {"target": aim} if aim and "{" not in aim else {}
    in_charge = next((kit.opposition for kit in kits.values() if kit.opposition), plain.places[0].opposition)
    written = zip(TIERS, _CONSEQUENCES, scenario.consequences, strict=False)
    job = t.Job(**asdict(plain)).but(
        name=KIND,
        arrival=tuple(kit.arrival for kit in kits.values() if kit.arrival) or plain.arrival,
        places=(_place(scenario, plain.places[0].but(opposition=in_charge), aim),),
        commissions=(_commission(scenario, plain.commissions[0 if scenario.client else -1].but(**ending)),),
        goals=tuple(t.GoalEntry(**_hurdle(guard, tables, 0, each)) for each in get_args(t.Approach))
        if guard
        else plain.goals,
        obstacles=tuple(_obstacle(name, each, tables, n) for n, (name, each) in enumerate(own.items())),
        surprises=tuple(_surprise(f"own-{n}", each, tables, n) for n, each in enumerate(surprises)),
        consequences=plain.consequences.but(
            **{tier: (t.ConsequenceEntry(name, text, ""),) for tier, name, text in written}
        ),
        ways_out=(way_out,) if way_out else plain.ways_out,
    )
    first, *rest = tables.unwritten
    spare = (first.but(costs=tuple(map(_cost, scenario.costs))), *rest) if scenario.costs else tables.unwritten
    return tables.but(jobs={KIND: job}, unwritten=spare)


def _aimed(entry: Any, aim: str) -> Any:
    """The same entry for a crew that is making for `aim`, and not for the prize."""
    if isinstance(entry, str):
        return entry.replace("{target}", aim).replace("{Target}", aim[0].upper() + aim[1:])
    if isinstance(entry, Struct):
        return replace(entry, **_aimed(asdict(entry), aim))
    if isinstance(entry, Mapping):
        return {name: _aimed(each, aim) for name, each in entry.items()}
    return tuple(_aimed(each, aim) for each in entry) if isinstance(entry, tuple) else entry


def dealt(tables: t.Tables, scenario: Scenario | None) -> t.Crew:
    """The stock, with only the aspects that this job's thieves could have."""
    stock = tables.crew
    if not (scenario and (scenario.plain_crew or scenario.era in ("past", "future"))):
        return stock
    straight: Straight = tables.straight()
    crew = next((kit for kit in straight.kits_of(scenario).values() if kit.sort == "crew"), None)
    if not crew.aspects if crew else straight.assumes_nothing(scenario):
        return stock.but(aspects=straight.any_body)
    fit = crew.aspects if crew else stock.harmless
    return stock.but(aspects=tuple(each for each in stock.aspects if each.text in fit or not fit))


def own_id(number: int) -> str:
    return f"own-{number}"


def _place(scenario: Scenario, plain: t.Place, aim: str) -> t.Place:
    adversary = plain.adversary and plain.adversary.but(method=scenario.method or plain.adversary.method)
    ground = "the place" if scenario.opposition and scenario.place.startswith(scenario.opposition) else "{place}"
    knows = f", and knows {ground} well" * bool(scenario.place or not scenario.unfamiliar)
    setting = scenario.setting or f"{{Opposition}} stands between you and {aim or '{target}'}{knows}."
    return t.Place(scenario.place or plain.name, scenario.opposition or plain.opposition, setting, adversary)


def _commission(scenario: Scenario, plain: t.Commission) -> t.Commission:
    given = {name: value for name in t.Commission.__struct_fields__ if (value := getattr(scenario, name, ""))}
    commission = plain.but(
        **{"goal": f"Take {{target}} from {{place}}{', for {client}' * bool(scenario.client)}."} | given
    )
    if not scenario.secret:
        return commission
    # A secret is the only twist that a scenario has, and it comes out whoever wins.
    regret = f"{commission.regret} Only afterwards is it all plain. {scenario.secret}"
    twist = t.Twist("client_lied", scenario.sign, scenario.sign, "", "", scenario.secret, commission.payoff, regret)
    return commission.but(twists=(twist,))


def _cost(price: Price) -> t.Cost:
    return t.Cost("evidence", price.price, price.text or f"It has its price: {price.price}.", "")


def _from(lines: tuple[str, ...], start: int) -> tuple[str, ...]:
    """Each obstacle starts at another line, so that two are not told alike."""
    return tuple(islice(cycle(lines), 2 * start, 2 * start + 2))


def _hurdle(own: OwnObstacle, tables: t.Tables, number: int, approach: Any) -> dict[str, Any]:
    kit, lines = own if isinstance(own, KitObstacle) else KitObstacle(own.name), tables.lines
    return {
        "approach": approach,
        "name": own.name,
        "finding": own.text or f"You will have to get past {own.name}.",
        "tags": tuple(kit.tags.split()),
        "success": (own.success,) if own.success else _from(lines["beaten"], number),
        "failure": (own.failure,) if own.failure else _from(lines["blocked"], number),
        "changed": own.changed or _from(lines["changed"], number)[0],
        "trace": own.trace or f"a disturbance involving {own.name}",
        "costs": (_cost(own.cost),) if own.cost else (),
        "nature": own.nature,
        "where": kit.lies,
        "plan": kit.plan,
        "spot": own.where,
    }


def _obstacle(name: str, own: OwnObstacle, tables: t.Tables, number: int) -> t.ObstacleEntry:
    depth = own.depth if isinstance(own, KitObstacle) else 0
    return t.ObstacleEntry(id=name, topic="risks", depth=depth, **_hurdle(own, tables, number, own.approach or "joker"))


def _surprise(name: str, own: OwnSurprise, tables: t.Tables, number: int) -> t.SurpriseEntry:
    plain = tables.unwritten[number % len(tables.unwritten)]
    return t.SurpriseEntry(
        id=name,
        approach=own.approach or "any",
        name=own.name,
        text=own.text or f"There is something that you had not planned for: {own.name}.",
        success=own.success or f"You get clear of {own.name}.",
        failure=own.failure or f"You are driven back by {own.name}.",
        cost=_cost(own.cost) if own.cost else plain.costs[number // len(tables.unwritten) % len(plain.costs)],
    )
