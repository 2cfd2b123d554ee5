"""H2: making operatives. It draws on a stream of its own, so it never uses a scripted card."""

from collections.abc import Mapping, Sequence

from engine.cards import FULL_DECK, JOKER, Card
from engine.chance import Chance
from engine.heist.state import SUIT_OF, Aspect, Operative
from engine.heist.tables import Approach, Crew


def operative(alias: str, aspects: Mapping[Approach, Sequence[str]]) -> Operative:
    ordered = [(approach, text) for approach in SUIT_OF for text in aspects[approach]]
    numbered = (Aspect(id=n, approach=approach, text=text) for n, (approach, text) in enumerate(ordered, 1))
    return Operative(alias=alias, aspects=tuple(numbered))


def preparation_card(chance: Chance) -> Card:
    """The card whose suit gives a new operative their fifth aspect."""
    while (card := chance.pick(FULL_DECK, "crew")) == JOKER:
        pass
    return card


def ready_made(stock: Crew, size: int, chance: Chance) -> tuple[Operative, ...]:
    """Fifth aspects go to Ghost, Fixer, Mastermind and Enforcer in turn, so a crew covers the suits."""
    waiting = list(stock.operatives)
    crew = []
    for place in range(size):
        strength = list(SUIT_OF)[place % len(SUIT_OF)]
        chosen = chance.pick([sheet for sheet in waiting if len(getattr(sheet, strength)) > 1] or waiting, "crew")
        waiting.remove(chosen)
        crew.append(operative(chosen.alias, {approach: getattr(chosen, approach) for approach in SUIT_OF}))
    return tuple(crew)


def stock_aspect(stock: Crew, approach: Approach, held: Sequence[str], chance: Chance) -> str:
    """An aspect for a player who would rather be given one; empty once they hold them all."""
    taken = {text.casefold() for text in held}
    fresh = [aspect.text for aspect in stock.aspects if aspect.approach == approach and aspect.text not in taken]
    return chance.pick(fresh, "crew") if fresh else ""
