"""A job on one page."""

from collections.abc import Callable

from engine.chance import Chance
from engine.game import Command
from engine.heist import keys, suspicion
from engine.heist.commands import Legwork
from engine.heist.plan import findings_needed
from engine.heist.state import SUIT_OF, TIERS, Obstacle, State, approach_of
from engine.heist.tables import Job
from engine.keys import TITLE
from narrator.base.text import capital, fill
from narrator.games.heist.deeds import hurdle_of
from narrator.games.heist.screens import in_order
from narrator.games.heist.tables import tables, without_causes
from narrator.kit.draw import GLYPHS, card_name
from narrator.kit.improv import Item, PrepSheet, Section
from narrator.kit.turn import Scene

# The rules as written ask for none, but a sheet with none would be no help.
MIN_FINDINGS = 4
# Above this many obstacles, one cost each is all that the page holds.
ROOM_FOR_TWO_COSTS = 6


def prep(scene: Scene[State], play: Callable[[Command], Scene[State]], chance: Chance) -> PrepSheet:
    while scene.state.findings < max(MIN_FINDINGS, findings_needed(scene.state)):
        scene = play(Legwork())
    state, words, job = scene.state, scene.words, tables().job(scene.state.story.kind)
    table = in_order(state)

    def filled(text: str) -> str:
        return fill(without_causes(text), words.get)

    findings = [Item(_lead(each), words[keys.Obstacle(each.id).finding]) for each in table]
    costs = []
    for each in table:
        hurdle = hurdle_of(state, each)
        assert hurdle is not None, "it was drawn from these tables a moment ago"
        drawn = chance.sample(hurdle.costs, min(len(hurdle.costs), 2 if len(table) <= ROOM_FOR_TWO_COSTS else 1))
        name = capital(words[keys.Obstacle(each.id).name])
        costs.append(Item(f"{name}:", " Or: ".join(filled(cost.text) for cost in drawn)))
    surprises = []
    for approach in (*SUIT_OF, "joker"):
        own, shared = (
            [each for each in source.surprises if (each.approach, each.when) == (approach, "any")]
            for source in (job, tables().anywhere)
        )
        found = chance.pick(own or shared)
        surprises.append(Item(_approach(approach), filled(found.text)))
    return PrepSheet(
        words[TITLE],
        words[keys.BRIEFING],
        public=[
            Section("The job", [Item("Goal", words[keys.GOAL]), Item("Place", words[keys.SETTING])]),
            Section("What legwork finds", findings),
        ],
        secret=[
            Section("Yes, but", costs),
            Section("Surprises", surprises),
            Section("Consequences", [item._replace(text=filled(item.text)) for item in _ladder(state, job, chance)]),
            Section("Afterwards", [Item("Won", words[keys.PAYOFF]), Item("Lost", words[keys.REGRET])]),
        ],
    )


def _lead(obstacle: Obstacle) -> str:
    approach = approach_of(obstacle.card)
    card = "Joker" if approach == "joker" else f"{card_name(obstacle.card, 'glyphs')} {approach.title()}"
    return f"{card}, the goal" if obstacle.goal else card


def _approach(approach: str) -> str:
    return next((f"{GLYPHS[suit]} {name.title()}" for name, suit in SUIT_OF.items() if name == approach), "Joker")


def _ladder(state: State, job: Job, chance: Chance) -> list[Item]:
    texts = [chance.pick(getattr(job.consequences, tier)).text for tier in TIERS]
    if state.options.rules != "house":
        return [Item(tier.title(), text) for tier, text in zip(TIERS, texts, strict=True)]
    limit = suspicion.limit(len(state.table), state.options.difficulty)
    steps = enumerate([*texts, chance.pick(job.swat)], 1)
    return [Item(f"Suspicion {suspicion.threshold(limit, fifths)}", text) for fifths, text in steps]
