"""A job on a page or two, for a GM with the engine's cards or with real ones."""

from collections.abc import Callable, Iterator

from engine.chance import Chance
from engine.game import Command
from engine.heist import keys, suspicion
from engine.heist.commands import Legwork
from engine.heist.plan import findings_needed
from engine.heist.scenario import OwnObstacle, Person, Price, Scenario
from engine.heist.state import SUIT_OF, TIERS, Obstacle, State, approach_of
from engine.heist.tables import Cost, Hurdle, Twist, WayOut, nth
from engine.keys import TITLE
from engine.world import place_name
from narrator.base.text import capital, fill
from narrator.games.heist.deeds import has_more_to_find, hurdle_of
from narrator.games.heist.screens import in_order
from narrator.games.heist.tables import tables_of, without_causes
from narrator.kit.draw import GLYPHS, card_name
from narrator.kit.improv import Item, PrepSheet, Section
from narrator.kit.turn import Scene

# The rules as written ask for none, but a sheet with none would be no help.
MIN_FINDINGS = 4
SPARES = 2  # Obstacles for each suit, beside those on the route.


def prep(scene: Scene[State], play: Callable[[Command], Scene[State]], chance: Chance) -> PrepSheet:
    while scene.state.findings < max(MIN_FINDINGS, findings_needed(scene.state)) or has_more_to_find(scene.state):
        scene = play(Legwork())
    job, words = _Job(scene), scene.words
    route = [Item(_lead(scene, n, each), words[keys.Obstacle(each.id).finding]) for n, each in enumerate(job.route, 1)]
    route += [Item("The way out", job.filled(job.way_out.setup))] if job.way_out else []
    twist = job.twist
    stages = {"Early": twist.sign, "Midway": twist.hint, "At the prize": twist.truth} if twist else {}
    endings = (
        (twist.payoff, twist.regret)
        if twist and not scene.state.story.scenario
        else (words[keys.PAYOFF], words[keys.REGRET])
    )
    secret = [
        Section("Yes, but: the route", list(job.costs(chance))),
        *(
            Section(f"With real cards: {_approach(each)}", list(job.ready(each, chance)))
            for each in (*SUIT_OF, "joker")
        ),
        Section(f"{capital(words[keys.OPPOSITION])} closes in", list(job.ladder(chance))),
        Section("The inner turn", [Item(when, job.filled(text)) for when, text in stages.items() if text]),
        Section(
            "Afterwards", [Item(lead, job.filled(text)) for lead, text in zip(("Won", "Lost"), endings, strict=True)]
        ),
    ]
    public = [
        Section("The job", [Item("Goal", words[keys.GOAL]), Item("Place", words[keys.SETTING])]),
        Section("The map: what legwork finds", route),
    ]
    return PrepSheet(words[TITLE], words[keys.BRIEFING], public, [each for each in secret if each.items])


class _Job:
    def __init__(self, scene: Scene[State]) -> None:
        self.state, self.words, self.tables = scene.state, scene.words, tables_of(scene.state)
        self.job, self.plot, self.route = (
            self.tables.job(self.state.story.kind),
            self.state.story.plot,
            in_order(self.state),
        )
        commission = nth(self.job.commissions, self.plot.commission)
        self.twist: Twist | None = nth(commission.twists, self.plot.twist) if commission else None
        self.way_out: WayOut | None = nth(self.job.ways_out, self.plot.way_out)
        self._spare_costs = iter(
            [cost for each in self.tables.unwritten for cost in each.costs] * len(self.state.cards)
        )

    def filled(self, text: str, obstacle: str = "") -> str:
        """Slots are filled in one pass, so that a brace in a scenario's words stays a brace."""
        return fill(without_causes(text), lambda name: obstacle if name == "obstacle" else self.words.get(name))

    def hurdle(self, obstacle: Obstacle) -> Hurdle:
        hurdle = hurdle_of(self.state, obstacle)
        assert hurdle is not None, "it was drawn from these tables a moment ago"
        return hurdle

    def _cost(self, hurdle: Hurdle, chance: Chance) -> Cost:
        return chance.pick(hurdle.costs) if hurdle.costs else next(self._spare_costs)

    def costs(self, chance: Chance) -> Iterator[Item]:
        for each in self.route:
            name = capital(self.words[keys.Obstacle(each.id).name])
            yield Item(f"{name}:", self.filled(self._cost(self.hurdle(each), chance).text))

    def ready(self, approach: str, chance: Chance) -> Iterator[Item]:
        """Whatever a GM needs when a card of this suit comes up."""
        taken, jobs = {self.hurdle(each).name for each in self.route}, (self.job, self.tables.anywhere)
        own, shared = (
            [each for each in job.obstacles if each.approach == approach and each.name not in taken] for job in jobs
        )
        spares = [*chance.sample(own, len(own)), *shared][: 1 if approach == "joker" else SPARES]
        for spare in sorted(spares, key=lambda each: each.depth):
            cost = self.filled(self._cost(spare, chance).price)
            yield Item("Obstacle", self.filled(spare.finding), f"Cost: {cost}.")
        fitting = (
            [each for each in job.surprises if each.approach in (approach, "any") and each.when == "any"]
            for job in jobs
        )
        surprises = next(filter(None, fitting))
        widest = max(len(each.where) for each in surprises)
        surprise = chance.pick([each for each in surprises if len(each.where) == widest])
        yield Item("Surprise", self.filled(surprise.text), f"Cost: {self.filled(surprise.cost.price)}.")

    def _caused(self, text: str, stop: int) -> str:
        """By what would be left at about that stop of the route."""
        hurdle = self.hurdle(self.route[min(stop, len(self.route) - 1)])
        return self.filled(fill(text, {"trace": hurdle.trace or None, "scene": hurdle.name}.get))

    def ladder(self, chance: Chance) -> Iterator[Item]:
        place, options = nth(self.job.places, self.plot.place), self.state.options
        adversary = (place and place.adversary) or self.tables.anywhere.places[0].adversary
        limit = suspicion.limit(len(self.route), options.difficulty)
        yield from [Item("Method", self.filled(adversary.method))] if adversary else []
        for number, tier in enumerate(TIERS, 1):
            lead = f"Suspicion {suspicion.threshold(limit, number)}" if options.rules == "house" else tier.title()
            step = self._caused(adversary.steps[number - 1], number - 1) if adversary else ""
            yield Item(lead, self._caused(chance.pick(getattr(self.job.consequences, tier)).text, number), step)
        if options.rules == "house":
            yield Item(f"Suspicion {limit}", self.filled(chance.pick(self.job.swat)))


def _lead(scene: Scene[State], number: int, obstacle: Obstacle) -> str:
    approach, key = approach_of(obstacle.card), keys.Obstacle(obstacle.id)
    card = "Joker" if approach == "joker" else f"{card_name(obstacle.card, 'glyphs')} {approach.title()}"
    place = scene.words.get(place_name(key.stem)) or scene.words[key.name]
    return f"{number} → {capital(place)} ({card}{', the goal' * obstacle.goal})."


def _approach(approach: str) -> str:
    return next((f"{GLYPHS[suit]} {name.title()}" for name, suit in SUIT_OF.items() if name == approach), "Joker")


def as_scenario(scene: Scene[State]) -> Scenario:
    job, words, own = _Job(scene), scene.words, scene.state.story.scenario

    def obstacle(card: Obstacle) -> OwnObstacle:
        hurdle, key = job.hurdle(card), keys.Obstacle(card.id)
        name = words[key.name]
        return OwnObstacle(
            name=name,
            text=words[key.finding],
            approach=None if card.goal or hurdle.approach == "joker" else hurdle.approach,
            where=words.get(place_name(key.stem), ""),
            success=job.filled(hurdle.success[0], name),
            failure=job.filled(hurdle.failure[0], name),
            cost=next((Price(job.filled(each.price), job.filled(each.text)) for each in hurdle.costs), None),
        )

    people = map(keys.Person, range(len(own.people) if own else 0))
    named = {
        str(key): words[key]
        for key in (
            TITLE,
            keys.PLACE,
            keys.TARGET,
            keys.CLIENT,
            keys.OPPOSITION,
            keys.BRIEFING,
            keys.GOAL,
            keys.SETTING,
        )
    }
    if own and not own.client:
        del named[keys.CLIENT]
    *route, guard = map(obstacle, job.route)
    return Scenario(words[TITLE]).but(
        **named,
        method=words.get(keys.adversary("method"), ""),
        sign=job.filled(job.twist.sign) if job.twist else "",
        secret=job.filled(job.twist.truth) if job.twist else "",
        like=own.like if own else (),
        era=own.era if own else None,
        unfamiliar=bool(own and own.unfamiliar),
        aliases=own.aliases if own else (),
        guard=guard,
        obstacles=tuple(route),
        people=tuple(
            Person(*(words[key] for key in (each.name, each.about, each.wants, each.knows))) for each in people
        ),
    )
