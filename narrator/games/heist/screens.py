"""How the table, the crew and the prompt look."""

import re
from collections.abc import Sequence
from typing import Any

from engine.cards import FACE_DOWN, JOKER, Card, suit_of
from engine.heist import keys, suspicion
from engine.heist.answers import fit
from engine.heist.plan import MAX_FINDINGS, findings_needed, seconds_planned
from engine.heist.run import surprises_due
from engine.heist.score import affordable
from engine.heist.state import GOAL_ID, SUIT_OF, TIERS, Help, Obstacle, Operative, State, approach_of
from engine.keys import TITLE, Words
from engine.world import place_name
from narrator.base.text import as_sentence, capital, counted, excerpt, listing
from narrator.kit.screen import (
    TIE,
    Block,
    CardName,
    CardRow,
    Cards,
    Line,
    Part,
    Route,
    Screen,
    Stop,
    SuitMark,
    Toned,
    line,
)
from narrator.kit.turn import Scene

_SEPARATOR = re.compile("[,;\uff0c\uff1b\u3001\u060c]")
BASE, OUTSIDE = "commission", "outside"  # The two sources of a world that are no obstacle.
_FITS = {"clean": Toned("clean", "good"), "cost": Toned("cost", "warn"), "fail": Toned("no fit", "dim")}


def short_name(words: Words, key: keys.Obstacle | keys.Surprise) -> str:
    """A name fit for the middle of a line. The player's own words may be a whole sentence, so they are quoted."""
    name = words[key.name]
    own = name == words.get(key.finding if isinstance(key, keys.Obstacle) else key.text)
    return f"“{excerpt(name, 60).rstrip('.')}”" if own else name


def obstacle_name(words: Words, obstacle_id: int) -> str:
    return short_name(words, keys.Obstacle(obstacle_id))


def nemesis(state: State) -> str:
    """What comes at the limit of suspicion. A scenario may be set anywhere, at any time."""
    return "capture" if state.story.scenario else "SWAT"


def as_one(text: str) -> str:
    """For an item of a list. One that could be read as several is quoted."""
    return f"“{text}”" if _SEPARATOR.search(text) else text


def aspect_list(operative: Operative, ids: Sequence[int]) -> str:
    return ", ".join(as_one(operative.aspects[aspect - 1].text) for aspect in ids)


def extras(state: State, lent: Help | None, planned: bool) -> str:
    """Follows a list of aspects."""
    helper = state.crew[lent.operative] if lent else None
    helping = f", and {aspect_list(helper, [lent.aspect])} (from {helper.alias})" if lent and helper else ""
    return helping + ", and the plan" * planned


def card_list(cards: Sequence[Card]) -> list[Part]:
    parts: list[Part] = [part for card in cards for part in (", ", CardName(card))]
    return parts[1:]


def obstacle_line(words: Words, obstacle: Obstacle) -> Line:
    name = capital(obstacle_name(words, obstacle.id))
    text = f"Goal: {as_sentence(excerpt(words[keys.GOAL], 200))}" if obstacle.goal else name
    approach = Toned(f" ({_manner(obstacle.card)}{', planned' * obstacle.planned})", "dim")
    return line(f"{obstacle.id} ", CardName(obstacle.card), " ", text, approach, indent=2, hang=5)


def in_order(state: State) -> list[Obstacle]:
    return sorted(state.table, key=lambda obstacle: obstacle.goal)


def table_cards(state: State) -> Cards:
    captions = tuple("goal" if obstacle.goal else str(obstacle.id) for obstacle in in_order(state))
    return Cards((CardRow("the table", tuple(obstacle.card for obstacle in in_order(state)), captions),))


def route(scene: Scene[State], here: str = "") -> Route:
    """`here` is a source of the world. By default the crew is just short of the first obstacle that stands."""
    state, words = scene.state, scene.words
    standing = {each.id: each for each in state.table}
    numbers = [*range(GOAL_ID + 1, GOAL_ID + state.findings + 1), GOAL_ID]
    sources = [OUTSIDE, *(keys.Obstacle(number).stem for number in numbers)]
    here = here or sources[next((at for at, number in enumerate(numbers) if number in standing), len(numbers))]
    start = words.get(place_name(OUTSIDE)) or f"outside {words[keys.PLACE]}"
    stops = [Stop(words.get(place_name(BASE), ""), status="passed", here=True)] if here == BASE else []
    stops.append(Stop(start, status="ahead" if stops else "passed", here=here == OUTSIDE))
    for number, source in zip(numbers, sources[1:], strict=True):
        obstacle, name = standing.get(number), obstacle_name(words, number)
        place = words.get(place_name(source), "")
        holds = "" if place in ("", words[keys.Obstacle(number).name]) else name
        prize = f"the goal: {words[keys.TARGET]}" * (number == GOAL_ID)
        notes = [_manner(obstacle.card), prize, "planned" * obstacle.planned] if obstacle else ["passed" * (not holds)]
        notes.append(f"{words[keys.OPPOSITION]} has got this far" * (state.story.plot.searched == number))
        status: Any = "passed" if not obstacle else "prize" if obstacle.goal else "ahead"
        shown = f"{number}{TIE}{capital(excerpt(place, 60) if holds else name)}"
        stops.append(
            Stop(
                shown,
                holds,
                obstacle.card if obstacle else None,
                status,
                here == source,
                "; ".join(filter(None, notes)),
            )
        )
    return Route(tuple(stops))


def _manner(card: Card) -> str:
    return {JOKER: "wild", FACE_DOWN: "not yet named"}.get(card, approach_of(card).title())


def hand(state: State) -> Screen:
    if (facing := state.facing) and state.options.physical:
        return [Cards((CardRow("facing", (facing,)), CardRow("your hand", state.hand)))]
    if facing:
        captions = tuple(_FITS[fit(card, facing)] for card in state.hand)
        return [Cards((CardRow("facing", (facing,)), CardRow("your hand", state.hand, captions)))]
    return [Cards((CardRow("your hand", state.hand),))] if state.hand else []


def gm_hand(state: State) -> Screen:
    return [Cards((CardRow("the GM's hand", state.gm_hand),)) if state.gm_hand else line("The GM's hand is empty.")]


def look(scene: Scene[State]) -> Screen:
    state, words = scene.state, scene.words
    if not state.table:
        return [line("The table is clear.")]
    screen: list[Block] = [table_cards(state)]
    for obstacle in in_order(state):
        screen.append(obstacle_line(words, obstacle))
        if words[keys.Obstacle(obstacle.id).finding] != words[keys.Obstacle(obstacle.id).name]:
            # What legwork found stops being true of people once the alarm has rung.
            known = "From the legwork: " if state.alarmed else ""
            screen.append(line(known, words[keys.Obstacle(obstacle.id).finding], tone="dim", indent=7))
        if changed := words.get(keys.Obstacle(obstacle.id).changed):
            screen.append(line(changed, tone="dim", indent=7))
    return [*screen, *hand(state)]


def aspects_line(operative: Operative) -> Line:
    parts: list[Part] = []
    for aspect in operative.aspects:
        mark = SuitMark(SUIT_OF[aspect.approach])
        parts += [Toned(f"{aspect.id}{TIE}", "strong"), mark, as_one(aspect.text), ", "]
    return line(Toned(f"{operative.alias}: ", "strong"), *parts[:-1], indent=2, hang=2)


def sheet(operative: Operative) -> list[Block]:
    screen: list[Block] = [line(operative.alias, tone="strong")]
    for approach, suit in SUIT_OF.items():
        aspects = ", ".join(f"{aspect.id} {as_one(aspect.text)}" for aspect in operative.aspects_in(suit))
        banked = Toned(f"  ({count} banked)" if (count := operative.bank.get(suit)) else "", "dim")
        screen.append(line(SuitMark(suit), f"{approach.title():<11}", aspects, banked, indent=2, hang=13))
    if operative.score:
        screen.append(line("Kept: ", *card_list(operative.score), indent=2, hang=6))
    return screen


def sheets(scene: Scene[State]) -> Screen:
    return [block for operative in scene.state.crew for block in sheet(operative)]


def earnings(state: State) -> Screen:
    screen = []
    for operative in state.crew:
        if not (operative.score or operative.bank):
            continue
        held = [
            f"{approach.title()} {operative.savings(suit)} (needs {len(operative.aspects_in(suit))})"
            for approach, suit in SUIT_OF.items()
            if operative.savings(suit)
        ]
        can = [f"/train {approach}" for approach in affordable(operative)]
        offer = Toned(f" Enough to {listing(can, 'or')}." if can else "", "good")
        screen.append(line(f"{operative.alias}'s cards toward a new aspect: {', '.join(held)}.", offer, hang=2))
    return screen


def status(scene: Scene[State]) -> list[str]:
    state = scene.state
    piles = [f"GM's hand {len(state.gm_hand)}", f"deck {len(state.deck)}"]
    acting = [f"as {state.operative.alias}"] if len(state.crew) > 1 else []
    clock = f"planned {seconds_planned(state, scene.waits) // 60} min"
    if state.phase == "plan":
        needed = findings_needed(state)
        findings = f"findings {state.findings}/{needed if state.findings < needed else MAX_FINDINGS}"
        return [clock + (", paused" if state.findings and not state.clock_running else ""), *piles, findings]
    if state.phase == "over":
        return [f"job {state.job} {state.result}", *acting, f"{counted(len(state.operative.score), 'card')} kept"]
    if state.limit is None:
        return [*piles, *acting, clock]
    coming = (*TIERS, nemesis(state))[state.consequences].replace("curious", "questions")
    at = suspicion.threshold(state.limit, state.consequences + 1)
    return [
        f"suspicion {state.suspicion}/{state.limit}",
        *piles,
        f"{coming} at {at}",
        *acting,
        counted(state.edges, "edge"),
        clock,
    ]


def coming_surprises(state: State) -> str:
    if state.options.gm == "human":
        announced = f" {counted(len(state.announced), 'surprise')} announced." * bool(state.announced)
        return f"The GM holds {counted(len(state.gm_hand), 'card')}.{announced}"
    return ("No surprise", "One surprise", "Two surprises")[surprises_due(state)] + " on your next task."


def price(words: Words, cost: int) -> str:
    """A human GM's own words may be a whole sentence, so they are quoted."""
    named = words[keys.Cost(cost).price]
    return f"“{excerpt(named, 80).rstrip('.')}”" if named == words[keys.Cost(cost).text] else as_one(named)


def price_list(state: State, words: Words) -> str:
    return listing(dict.fromkeys(price(words, cost + 1) for cost in range(state.costs)))


def trouble_list(state: State, words: Words) -> str:
    return listing(words[keys.Consequence(number + 1).name] for number in range(state.consequences))


def recap(scene: Scene[State]) -> Screen:
    state, words = scene.state, scene.words
    crew = listing(operative.alias for operative in state.crew)
    left = sum(obstacle.id != GOAL_ID for obstacle in state.table)
    if state.result:
        standing = f"The job was {state.result}."
    elif state.phase == "plan":
        standing = f"Still planning, with {counted(state.findings, 'finding')}."
    else:
        standing = f"{state.findings - left} of {counted(state.findings, 'obstacle')} beaten."
        standing += f" Suspicion is {state.suspicion} of {state.limit}." if state.limit else ""
    screen = [
        line(Toned(words[TITLE], "strong"), f", job {state.job} for {crew}, at {words[keys.PLACE]}."),
        line(f"Goal: {as_sentence(words[keys.GOAL])} {standing}"),
    ]
    if state.costs:
        screen.append(line(f"The price so far: {price_list(state, words)}."))
    if state.consequences:
        screen.append(line(f"Trouble so far: {trouble_list(state, words)}."))
    return screen


def suit_price(state: State, card: Card) -> str:
    """How near a kept card would bring the next aspect of its suit."""
    suit, operative = suit_of(card) or "", state.operative
    held, price = operative.savings(suit) + 1, len(operative.aspects_in(suit))
    return f"{'enough' if held >= price else f'{held} of {price}'} for a new {approach_of(card).title()} aspect"
