"""Which aspects make sense against an obstacle, and how a bot or a companion says that it uses them."""

import re

from engine.chance import Chance
from engine.game import Command, CompanionMove
from engine.heist import commands as c
from engine.heist import companions, keys
from engine.heist.edges import extra_cards
from engine.heist.legal import quietest_aspects
from engine.heist.plan import MAX_FINDINGS
from engine.heist.run import surprises_due
from engine.heist.state import Aspect, Help, Obstacle, State, Task, approach_of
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
# How stock deeds speak of an obstacle that is not an "it". The group marks a possessive.
_STAND_INS = {"person": r"\bthe(?:m|(ir))\b", "crowd": r"\bthe(?:m|(ir))\b", "animal": r"\bthe animal('s)?"}
_PRONOUNS = {"he": {"them": "him", "their": "his"}, "she": {"them": "her", "their": "her"}}
# For a task that none of the aspects suits. Each holds against any obstacle.
_UNAIDED = (
    "go carefully, and watch for my chance",
    "take it slowly, one step at a time",
    "look it all over, and trust my judgement",
    "steady my nerves, and improvise",
    "start with the simplest thing that might work",
    "make do with patience and common sense",
    "pick what looks like the best moment",
    "keep my head, and work with what is there",
)


@per_folder
def _stock() -> dict[str, StockAspect]:
    return {aspect.text: aspect for aspect in stock_crew().aspects}


def hurdle_of(state: State, obstacle: Obstacle) -> Hurdle | None:
    """The obstacle's table entry. One in the player's own words has none."""
    return tables_of(state).hurdle(state.story.kind, state.story.entries.get(keys.Obstacle(obstacle.id).stem, ""))


def apt(state: State, who: int, obstacle: Obstacle) -> list[Aspect]:
    """The quiet ones first."""
    hurdle, stocked = hurdle_of(state, obstacle), _stock()
    nature = hurdle.nature if hurdle else None
    # A straight story's deeds are not worded for each nature, so they cannot carry an aspect beyond its approach.
    stretches = not (state.story.scenario or state.story.plot.straight)

    def makes_sense(aspect: Aspect) -> bool:
        stock = stocked.get(aspect.text)
        if hurdle and aspect.text in hurdle.unfit:
            return False
        if nature and stock and stock.against and (stretches or nature not in stock.against):
            return nature in stock.against
        return nature in (None, *_SUITS[aspect.approach])

    return sorted(filter(makes_sense, state.crew[who].aspects), key=lambda each: _is_loud(each, obstacle))


def _is_loud(aspect: Aspect, obstacle: Obstacle) -> bool:
    return aspect.approach != approach_of(obstacle.card)


def _last_try(state: State, obstacle: Obstacle) -> Task | None:
    return state.task if state.task and state.task.obstacle.id == obstacle.id else None


def _worded(state: State, aspect: Aspect) -> StockAspect | None:
    """From the job's own tables, as a straight story has its own wording."""
    return next((each for each in tables_of(state).crew.aspects if each.text == aspect.text), None)


def general_deeds(state: State, aspect: Aspect) -> tuple[str, ...]:
    stock = _worded(state, aspect)
    return stock.deeds if stock else ()


def deeds(state: State, aspect: Aspect, obstacle: Obstacle, *, first: bool = True) -> tuple[str, ...]:
    """Each reads after "I". Stock deeds speak of "it" or "them", so a speaker's `first` says who or what is meant."""
    stock, hurdle = _worded(state, aspect), hurdle_of(state, obstacle)
    if not stock:
        return ()
    if not (hurdle and hurdle.nature and (ways := stock.against.get(hurdle.nature))):
        return stock.deeds
    if first and hurdle.called:
        stand_in = _STAND_INS.get(hurdle.nature, r"\bit(s)?\b")
        owning = hurdle.called + ("'" if hurdle.called.endswith("s") else "'s")
        ways = tuple(
            re.sub(stand_in, lambda word: owning if word[1] else hurdle.called, each, count=1) for each in ways
        )
    elif not first and hurdle.nature == "animal":
        ways = tuple(re.sub(_STAND_INS["animal"], lambda word: "its" if word[1] else "it", each) for each in ways)
    own = _PRONOUNS.get(_pronoun(state, obstacle)) if hurdle.nature == "person" else None
    return tuple(re.sub(_STAND_INS["person"], lambda word: own[word[0]], each) for each in ways) if own else ways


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
    who = state.doer(task.operative)
    [obstacle] = [each for each in state.table if each.id == task.obstacle]
    last = _last_try(state, obstacle)
    tried = last.aspects if last and last.operative == who else ()
    # A retry turns to other aspects, where they are no louder.
    fit = sorted(apt(state, who, obstacle), key=lambda each: (_is_loud(each, obstacle), each.id in tried))
    wanted, aspects = len(task.aspects), [each.id for each in fit]
    needed = surprises_due(state) + 1
    # On a big draw, a crewmate's card costs no more than the last of one's own.
    turn = state.task.number if state.task else 0
    lent = offer(state, who, obstacle, helpers) if len(aspects) < wanted or (wanted > 2 and turn % 3 == 1) else None
    aspects = aspects[: wanted - bool(lent)]
    # A hand with no card for each surprise is bound to fail. `in_words` tells these as kept for an interruption.
    spare = [each for each in task.aspects if each not in aspects]
    aspects += spare[: max(0, max(needed - extra_cards(obstacle, lent), 1) - len(aspects))]
    return task.but(aspects=tuple(sorted(aspects)), draw=len(aspects), help=lent)


def _with_the_right_operative(state: State, task: c.Attempt) -> c.Attempt:
    """The one that the bot chose, unless another laid the plan, makes more sense, or could take over a retry."""
    [obstacle] = [each for each in state.table if each.id == task.obstacle]
    first, last = state.doer(task.operative), _last_try(state, obstacle)

    def taken_by(who: int) -> c.Attempt:
        aspects = task.aspects if who == first else quietest_aspects(state.crew[who], obstacle, len(task.aspects))
        return made_sensible(state, task.but(operative=who, aspects=aspects))

    def noise(who: int) -> int:
        return sum(_is_loud(state.crew[who].aspects[each - 1], obstacle) for each in taken_by(who).aspects)

    if obstacle.planned:
        return taken_by(_planner(state, obstacle))
    others = sorted(set(range(len(state.crew))) - {first}, key=lambda who: -len(apt(state, who, obstacle)))
    sensible = [
        who for who in (first, *others) if set(taken_by(who).aspects) <= {each.id for each in apt(state, who, obstacle)}
    ]
    best = sensible[0] if sensible else first
    if last and last.operative == best:
        cards = len(taken_by(best).aspects)
        as_good = (who for who in sensible[1:] if len(taken_by(who).aspects) >= cards and noise(who) <= noise(best))
        best = next(as_good, best)
    return taken_by(best)


def _planner(state: State, obstacle: Obstacle) -> int:
    """Who lays a plan and then takes the task, since its payoff is told of whoever takes it."""

    def suits(who: int) -> tuple[int, int]:
        fit = apt(state, who, obstacle)
        return sum(not _is_loud(each, obstacle) for each in fit), len(fit)

    return max(range(len(state.crew)), key=suits)


def in_words(state: State, task: c.Attempt, chance: Chance, said: str = "") -> str:
    """How each aspect comes into it, as one clause after "I". `said` holds what is better not said again."""
    who = state.doer(task.operative)
    [obstacle] = [each for each in state.table if each.id == task.obstacle]

    def one(aspect: Aspect, *, first: bool) -> str:
        ways = deeds(state, aspect, obstacle, first=first)
        # A deed is the same deed whether or not it named the obstacle.
        forms = zip(*(deeds(state, aspect, obstacle, first=each) for each in (True, False)), strict=True)
        return stalest(aspect, ways, [max(map(said.rfind, each)) for each in forms])

    def general(aspect: Aspect) -> str:
        ways = general_deeds(state, aspect)
        return stalest(aspect, ways, [said.rfind(each) for each in ways])

    def stalest(aspect: Aspect, ways: tuple[str, ...], last_said: list[int]) -> str:
        if not ways:
            return f"draw on what I am known for, “{aspect.text}”"
        return chance.pick([way for way, at in zip(ways, last_said, strict=True) if at == min(last_said)], "words")

    named, fit = [state.crew[who].aspects[each - 1] for each in task.aspects], apt(state, who, obstacle)
    hurdle, told = hurdle_of(state, obstacle), list[str]()
    called = (hurdle and hurdle.called) or "the animal"
    for aspect in (each for each in named if each in fit):
        told.append(one(aspect, first=not any(called in each for each in told)))
    first, later = told[:2] or [min(_UNAIDED, key=said.rfind)], told[2:]
    deed = ", and ".join(first) + (f". Then I {listing(later)}" if later else "")
    if spare := [general(each) for each in named if each not in fit]:
        deed += f". If anything interrupts, I am ready to {listing(spare)}"
    if task.help:
        helper = state.crew[task.help.operative]
        said += deed
        deed += f". {helper.alias}: “I {one(helper.aspects[task.help.aspect - 1], first=True)}.”"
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
    """A log's bot lays a plan where its aspects are thinnest. It keeps the other edge for a flashback, if it can."""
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
    if isinstance(move, c.Go) and state.edges and (obstacle := _worth_a_plan(state)):
        who = _planner(state, obstacle)
        return c.Plan(obstacle.id) if who == state.acting else c.ActAs(operative=who)
    return _with_the_right_operative(state, move) if isinstance(move, c.Attempt) else move


def _worth_a_plan(state: State) -> Obstacle | None:
    def cards(obstacle: Obstacle) -> int:
        *others, best = sorted(len(apt(state, who, obstacle)) for who in range(len(state.crew)))
        return best + any(others)

    ready = [each for each in state.table if not each.planned and (hurdle := hurdle_of(state, each)) and hurdle.plan]
    if state.plans:
        return next((each for each in ready if cards(each) < 2), None)
    # An early one is sure to be reached.
    return min([each for each in ready if not each.goal][:3], key=cards, default=None)
