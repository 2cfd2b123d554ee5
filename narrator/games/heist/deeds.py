"""Which aspects make sense against an obstacle, and how a bot or a companion says that it uses them."""

import re

from engine.chance import Chance
from engine.game import Command, CompanionMove
from engine.heist import commands as c
from engine.heist import companions, keys
from engine.heist.edges import extra_cards
from engine.heist.plan import MAX_FINDINGS
from engine.heist.run import surprises_due
from engine.heist.state import Aspect, Help, Obstacle, State, approach_of
from engine.heist.tables import Approach, Hurdle, Nature, StockAspect, Voice
from narrator.base.content import per_folder
from narrator.base.text import as_sentence, listing
from narrator.games.heist.tables import stock_crew, tables_of
from narrator.play.world.tables import dressing_of

# For an aspect of the player's own, which no table describes.
_SUITS: dict[Approach, tuple[Nature, ...]] = {
    "ghost": ("person", "crowd", "animal", "sensor", "terrain"),
    "fixer": ("lock", "sensor", "barrier", "puzzle"),
    "mastermind": ("person", "crowd", "animal", "lock", "sensor", "terrain", "puzzle"),
    "enforcer": ("person", "crowd", "lock", "barrier", "terrain"),
}
_PRONOUNS = {"he": {"them": "him", "their": "his"}, "she": {"them": "her", "their": "her"}}


@per_folder
def _stock() -> dict[str, StockAspect]:
    return {aspect.text: aspect for aspect in stock_crew().aspects}


def hurdle_of(state: State, obstacle: Obstacle) -> Hurdle | None:
    """The obstacle's table entry. One in the player's own words has none."""
    return tables_of(state).hurdle(state.story.kind, state.story.entries.get(keys.Obstacle(obstacle.id).stem, ""))


def _nature(state: State, obstacle: Obstacle) -> Nature | None:
    hurdle = hurdle_of(state, obstacle)
    return hurdle.nature if hurdle else None


def apt(state: State, who: int, obstacle: Obstacle) -> list[Aspect]:
    """The quiet ones first."""
    nature, hurdle = _nature(state, obstacle), hurdle_of(state, obstacle)

    def makes_sense(aspect: Aspect) -> bool:
        stock = _stock().get(aspect.text)
        if hurdle and aspect.text in hurdle.unfit:
            return False
        return nature in (None, *(stock.against if stock and stock.against else _SUITS[aspect.approach]))

    return sorted(
        filter(makes_sense, state.crew[who].aspects), key=lambda each: each.approach != approach_of(obstacle.card)
    )


def deeds(state: State, aspect: Aspect, obstacle: Obstacle) -> tuple[str, ...]:
    """Each reads after "I"."""
    # From the job's own tables, as a straight story has its own wording.
    stock = next((each for each in tables_of(state).crew.aspects if each.text == aspect.text), None)
    nature = _nature(state, obstacle)
    if not stock:
        return ()
    ways = (nature and stock.against.get(nature)) or stock.deeds
    own = _PRONOUNS.get(_pronoun(state, obstacle)) if nature == "person" else None
    return tuple(re.sub(r"\bthe(?:m|ir)\b", lambda word: own[word[0]], each) for each in ways) if own else ways


def _pronoun(state: State, obstacle: Obstacle) -> str:
    hurdle = hurdle_of(state, obstacle)
    found = (dressing_of("heist", file, hurdle.name) for file in (state.story.kind, "anywhere") if hurdle)
    told = (
        re.search(r"\b(?:(he|him|his)|she|her)\b", " ".join((*hurdle.success, *hurdle.failure, hurdle.changed)), re.I)
        if hurdle
        else None
    )
    guess = "they" if not told else "he" if told[1] else "she"
    return next((each.people[0].pronoun for each in found if each and each.people), guess)


def voice_of(state: State, alias: str) -> Voice | None:
    return next((each.voice for each in tables_of(state).crew.operatives if each.alias == alias), None)


def offer(state: State, who: int, obstacle: Obstacle, among: list[int] | None = None) -> Help | None:
    """A crewmate's aspect that would make sense, taking the crew in turn."""
    size, turn = len(state.crew), state.task.number if state.task else 0
    others = [each for step in range(size) if (each := (turn + step) % size) != who] if among is None else among
    for other in others if state.options.rules == "house" else ():
        if aspects := apt(state, other, obstacle):
            return Help(other, aspects[turn % len(aspects)].id)
    return None


def made_sensible(state: State, task: c.Attempt, *, helpers: list[int] | None = None) -> c.Attempt:
    """As many cards, as nearly as may be, from aspects that make sense, and from help if those are too few."""
    who = state.acting if task.operative is None else task.operative
    [obstacle] = [each for each in state.table if each.id == task.obstacle]
    wanted, aspects = len(task.aspects), [each.id for each in apt(state, who, obstacle)]
    # On a big draw, a crewmate's card costs no more than the last of one's own.
    turn = state.task.number if state.task else 0
    lent = offer(state, who, obstacle, helpers) if len(aspects) < wanted or (wanted > 2 and turn % 3 == 1) else None
    aspects = aspects[: wanted - bool(lent)]
    spare = [each for each in task.aspects if each not in aspects]
    short = max(surprises_due(state) + 1 - extra_cards(obstacle, lent), 1) - len(aspects)
    aspects += spare[: max(0, short)]
    return task.but(aspects=tuple(sorted(aspects)), draw=len(aspects), help=lent)


def in_words(state: State, task: c.Attempt, chance: Chance, said: str = "") -> str:
    """How each aspect comes into it, as one clause after "I". `said` holds what is better not said again."""
    operative = state.crew[state.acting if task.operative is None else task.operative]
    [obstacle] = [each for each in state.table if each.id == task.obstacle]

    def one(aspect: Aspect) -> str:
        ways = deeds(state, aspect, obstacle)
        return (
            chance.pick([each for each in ways if each not in said] or ways, "words")
            if ways
            else f"draw on what I am known for, “{aspect.text}”"
        )

    told = [one(operative.aspects[each - 1]) for each in task.aspects]
    first, later = told[:2], told[2:]
    deed = ", and ".join(first) + (f". Then I {listing(later)}" if later else "")
    if task.help:
        helper = state.crew[task.help.operative]
        deed += f". {helper.alias}: “I {one(helper.aspects[task.help.aspect - 1])}.”"
    return deed


def companion_move(state: State, bots: frozenset[str]) -> CompanionMove | None:
    move = companions.next_move(state, bots)
    if not (move and isinstance(move.command, c.Attempt)):
        return move
    theirs = [who for who, each in enumerate(state.crew) if each.alias in bots and each.alias != move.speaker]
    task, chance = made_sensible(state, move.command, helpers=theirs), Chance(len(state.story.used))
    voice = voice_of(state, move.speaker)
    ready = f"{voice.ready[state.task.number % len(voice.ready) if state.task else 0]} " if voice else ""
    return move._replace(command=task, says=as_sentence(f"{ready}I {in_words(state, task.but(help=None), chance)}"))


def has_more_to_find(state: State) -> bool:
    """Whoever wrote a scenario meant all of its obstacles to be met."""
    scenario = state.story.scenario
    return bool(scenario and not scenario.invented and state.story.unfound()) and state.findings < MAX_FINDINGS


def with_edges(state: State, move: Command | None) -> Command | None:
    """A log's bot lays one plan, where its aspects are thinnest, and keeps the other edge for a flashback."""
    # An obstacle has one prop, and it can be sprung only once.
    if (
        state.may_flash_back
        and not state.flashbacks
        and state.task
        and keys.Obstacle(state.task.obstacle.id).plan not in state.story.entries
    ):
        return c.Flashback()
    if isinstance(move, c.Go) and has_more_to_find(state):
        return c.Legwork()
    if isinstance(move, c.Go) and state.edges and not state.plans:
        ready = [each for each in state.table if (hurdle := hurdle_of(state, each)) and hurdle.plan]
        # An early one is sure to be reached.
        early = [each for each in ready if not each.goal][:3]
        if early:
            return c.Plan(min(early, key=lambda each: len(apt(state, state.acting, each))).id)
    return made_sensible(state, move) if isinstance(move, c.Attempt) else move
