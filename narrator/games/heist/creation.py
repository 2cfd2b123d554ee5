"""Getting a crew together: from sheets, ready-made, or question by question."""

from engine.chance import Chance
from engine.game import MAX_CREW
from engine.heist import crew
from engine.heist.commands import Begin
from engine.heist.state import APPROACH_OF, SUIT_OF, Operative
from engine.heist.tables import Approach
from narrator.games.asking import answer, checked_name, size, source
from narrator.games.heist.sheets import checked_aspect, read_operative
from narrator.games.heist.tables import stock_crew
from narrator.games.protocol import Asker, Setup
from narrator.screen import CardName, SuitMark, hint, line

MANNERS: dict[Approach, str] = {
    "ghost": "stealth and deceit",
    "fixer": "skill and technology",
    "mastermind": "observation and planning",
    "enforcer": "force",
}


def opening(setup: Setup, chance: Chance, asker: Asker | None) -> Begin:
    if setup.sheets:
        members = tuple(map(read_operative, setup.sheets))
    elif setup.crew or asker is None:
        members = crew.ready_made(stock_crew(), setup.crew or 1, chance)
    else:
        members = _guided(asker, chance)
    return Begin(crew=members, options=setup.options)


def _guided(asker: Asker, chance: Chance) -> tuple[Operative, ...]:
    own = answer(asker, "Ready-made thieves, or your own?", "ready-made", source) == "own"
    count = int(answer(asker, f"How many will you run, 1 to {MAX_CREW}?", "1", size))
    members = list(crew.ready_made(stock_crew(), count, chance))
    if own:
        asker.show([hint("An aspect is a skill, a trade or a piece of kit. Enter takes the suggestion.")])
        for place in range(count):
            members[place] = _made(asker, chance, members[place], members[:place])
    return tuple(members)


def _made(asker: Asker, chance: Chance, suggestion: Operative, others: list[Operative]) -> Operative:
    def unused_alias(alias: str) -> str:
        if any(other.alias.casefold() == alias.casefold() for other in others):
            raise ValueError("that alias is taken")
        return checked_name(alias)

    alias = answer(asker, f"Alias of operative {len(others) + 1}?", suggestion.alias, unused_alias)
    aspects: dict[Approach, list[str]] = {}
    for approach, suit in SUIT_OF.items():
        asker.show([line(SuitMark(suit), f"{approach.title()} is {MANNERS[approach]}.")])
        aspects[approach] = [answer(asker, "Aspect?", suggestion.aspects_in(suit)[0].text, checked_aspect)]
    card = crew.preparation_card(chance)
    approach = APPROACH_OF[card[-1]]
    asker.show([line("Time to prepare: you draw ", CardName(card), f", so {alias} gains a {approach.title()} aspect.")])
    offered = crew.stock_aspect(stock_crew(), approach, aspects[approach], chance)
    aspects[approach].append(answer(asker, "Aspect?", offered, checked_aspect))
    return crew.operative(alias, aspects)
