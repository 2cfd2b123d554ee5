"""Getting a crew together: from sheets, ready-made, or question by question."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from engine.chance import Chance
from engine.heist import crew
from engine.heist.commands import Begin
from engine.heist.crew import operative
from engine.heist.staging import dealt
from engine.heist.state import APPROACH_OF, SUIT_OF, Operative
from engine.heist.tables import Approach
from engine.values import Authored, Limits
from narrator.base.files import read_sheet
from narrator.base.text import clean
from narrator.games.heist.tables import stock_crew, tables
from narrator.kit.creation import MAX_NAME, Asker, Creation, Setup, answer, checked_name, checked_text, new_name
from narrator.kit.screen import CardName, SuitMark, line

MANNERS: dict[Approach, str] = {
    "ghost": "stealth and deceit",
    "fixer": "skill and technology",
    "mastermind": "observation and planning",
    "enforcer": "force",
}
MAX_ASPECT = 80
MAX_ASPECTS_PER_APPROACH = 20


def opening(setup: Setup, chance: Chance, asker: Asker | None) -> Begin:
    advice = "An aspect is a skill, a trade or a piece of kit. Enter takes the suggestion."
    if setup.scenario and setup.scenario.aliases and (setup.any_size or not (setup.crew or asker)):
        setup = setup._replace(crew=max(setup.scenario.crew, len(setup.scenario.aliases)))

    def offered(size: int, chance: Chance) -> tuple[Operative, ...]:
        return renamed(ready_made(setup, size, chance), setup)

    creation = Creation("thieves", read_operative, offered, advice, _made)
    return Begin(crew=creation.crew(setup, chance, asker), options=setup.options, scenario=setup.scenario)


def ready_made(setup: Setup, size: int, chance: Chance) -> tuple[Operative, ...]:
    """Vikings have no laptops, and children no explosives."""
    operatives = crew.ready_made(stock_crew(), size, chance)
    if not setup.scenario:
        return operatives
    stock = dealt(tables(), setup.scenario)
    unfit = {each.text for each in stock_crew().aspects} - {each.text for each in stock.aspects}

    def made_plain(operative: Operative) -> Operative:
        barred, aspects = [each.text for each in operative.aspects], []
        for aspect in operative.aspects:
            if aspect.text in unfit and (other := crew.stock_aspect(stock, aspect.approach, barred, chance)):
                barred.append(other)
                aspect = aspect.but(text=other)
            aspects.append(aspect)
        return operative.but(aspects=tuple(aspects))

    return tuple(map(made_plain, operatives))


def renamed(operatives: Sequence[Operative], setup: Setup) -> tuple[Operative, ...]:
    """The first of them take the names that the scenario gives its thieves."""
    given = setup.scenario.aliases if setup.scenario else ()
    aliases: dict[str, str] = {}
    for alias in (*(clean(each.replace(":", " "))[:MAX_NAME] for each in given), *(each.alias for each in operatives)):
        aliases.setdefault(alias.casefold(), alias)
    return tuple(each.but(alias=alias) for each, alias in zip(operatives, filter(None, aliases.values()), strict=False))


def _made(asker: Asker, chance: Chance, suggestion: Operative, others: Sequence[Operative]) -> Operative:
    alias = new_name(asker, "alias", "operative", suggestion.alias, [other.alias for other in others])
    aspects: dict[Approach, list[str]] = {}
    for approach, suit in SUIT_OF.items():
        asker.show([line(SuitMark(suit), f"{approach.title()} is {MANNERS[approach]}.")])
        aspects[approach] = [answer(asker, "Aspect?", suggestion.aspects_in(suit)[0].text, checked_aspect)]
    card = crew.preparation_card(chance)
    approach = APPROACH_OF[card[-1]]
    gain = f", so {alias} gains another {approach.title()} aspect."
    asker.show([line("Time to prepare: you draw ", CardName(card), gain)])
    offered = crew.stock_aspect(stock_crew(), approach, aspects[approach], chance)
    aspects[approach].append(answer(asker, "Aspect?", offered, checked_aspect))
    return crew.operative(alias, aspects)


def checked_aspect(aspect: Any) -> str:
    return checked_text(aspect, MAX_ASPECT)


def _aspects(listed: Any) -> list[str]:
    aspects = [checked_aspect(aspect) for aspect in (listed if isinstance(listed, list) else [listed])]
    if not 1 <= len(aspects) <= MAX_ASPECTS_PER_APPROACH:
        raise ValueError(f"list 1 to {MAX_ASPECTS_PER_APPROACH} aspects")
    return aspects


Aspects = Annotated[list[str], Limits(_aspects)]


class Sheet(Authored):
    alias: Annotated[str, Limits(checked_name)]
    ghost: Aspects
    fixer: Aspects
    mastermind: Aspects
    enforcer: Aspects


def read_operative(path: Path) -> Operative:
    sheet = read_sheet(path, Sheet)
    return operative(sheet.alias, {approach: getattr(sheet, approach) for approach in SUIT_OF})
