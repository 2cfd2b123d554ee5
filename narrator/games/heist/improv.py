"""What Heist Aces offers a GM at a table."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from engine.cards import JOKER
from engine.chance import Chance
from engine.game import Command
from engine.heist import commands as c
from engine.heist import keys
from engine.heist.state import SUIT_OF, TIERS, State, Task, approach_of
from engine.heist.tables import Hurdle, Job, Tables
from narrator.base.matching import stems
from narrator.base.text import fill
from narrator.games.heist.deeds import hurdle_of
from narrator.games.heist.prep import prep
from narrator.games.heist.tables import nearest_job, tables, tables_of, without_causes
from narrator.kit.improv import Ask, Entry, Improv, Kind, Situation, labelled
from narrator.kit.turn import Scene
from narrator.story.improv import sources
from narrator.story.improv.building import answers, composed
from narrator.story.improv.people import people
from narrator.story.improv.subjects import job_in

_UNNAMED = {"place": "the place", "opposition": "the head of security", "target": "the prize", "client": "your client"}
_APPROACHES = labelled(*SUIT_OF, "joker")
_MODERN = re.compile(
    r"camera|radio|electr|sensor|keypad|earpiece|phone|\bcars?\b|tracker|button|control (?:room|box)|power|wristband"
    r"|photograph|floodlight|timer|trembler|alarm beam|police|detective|fault light"
)
_SORTS = {
    "social": "mastermind",
    "stealth": "ghost",
    "tech": "fixer",
    "technical": "fixer",
    "physical": "enforcer",
    "muscle": "enforcer",
}
_COSTS = labelled("time", "evidence", "gear", "injury", "witness")


def _filled(ask: Ask[State], text: str) -> str:
    return fill(without_causes(text), (ask.scene.words if ask.scene else _UNNAMED).get)


def _tables(ask: Ask[State]) -> Tables:
    return tables_of(ask.state) if ask.state else tables()


def _answers(kind: str, ask: Ask[State], ready: Iterable[Entry] | None = None, *, placed: bool = False) -> list[Entry]:
    """A scenario is told straight, so it gets none of the comic lines, and in the past nothing electric."""
    scenario = ask.state.story.scenario if ask.state else None
    entries = list(answers("heist", kind, ask, ready, placed=placed))
    if not scenario:
        return entries
    plain = [entry for entry in entries if "{" in entry.key or entry.fit >= sources.EXACT]
    return [entry for entry in plain if not (scenario.era == "past" and _MODERN.search(entry.key))]


def _own_job(ask: Ask[State]) -> tuple[Job | None, str]:
    """The kind of job being played or else named, and its name if it was the GM's words that named it."""
    if state := ask.state:
        return tables_of(state).jobs.get(state.story.kind), ""
    kind = nearest_job(ask.words) if ask.words else None
    return (tables().jobs[kind], kind) if kind else (None, "")


def _only(ask: Ask[State], job: Job) -> bool:
    return stems(ask.words) - stems("job heist robbery rob something") == stems(job.name)


def _jobs(ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    # A table's job will do only if the GM named nothing but its sort.
    unlisted = ask.words and not any(_only(ask, job) for job in tables().jobs.values())
    if unlisted and (made := list(composed("heist", "job", job_in(ask.words), chance))):
        yield from made
        return
    for job in tables().jobs.values():
        for commission in job.commissions:
            place = chance.pick(job.places)
            slots = commission.fields() | {"place": place.name, "opposition": place.opposition}
            text = f"{commission.title.upper()}. {commission.briefing} {place.text}"
            if goals := [goal for goal in job.goals if goal.approach == ask.label]:
                text += f" {goals[0].finding}"
            tags = (job.name, *job.tags, commission.target)
            entry = sources.tagged(ask, fill(text, slots.get), tags)
            yield entry._replace(key=commission.title, fit=entry.fit + sources.EXACT * _only(ask, job))


def _obstacles(ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    (own, named), state = _own_job(ask), ask.state
    wanted = next((approach for word, approach in _SORTS.items() if word in ask.words.lower().split()), "")
    for entry in _answers("obstacle", ask, sources.for_anything("heist", "obstacle", ask), placed=True):
        yield entry._replace(fit=entry.fit + sources.MATCHED * (entry.label == wanted))
    for job in filter(None, (own, _tables(ask).anywhere)):
        for found in job.obstacles:
            if not state or f"{job.name}/{found.id}" not in state.story.used:
                fit = 0 if job is not own else sources.EXACT if _only(ask, job) else 1
                entry = sources.tagged(ask, _filled(ask, found.finding), found.tags, found.approach, fit)
                if job is own and state and not ask.words:
                    entry = entry._replace(fit=sources.EXACT)
                elif entry.fit < sources.EXACT:
                    # A shared word or two may be chance, and the finding is set somewhere of its own.
                    entry = entry._replace(fit=min(entry.fit, sources.MATCHED))
                yield entry._replace(matched=named) if job is own and named else entry


def _surprises(ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    state = ask.state
    yield from _answers("surprise", ask, placed=True)
    # A job's own surprises bring its own people, who belong only where that job is being played.
    own = _own_job(ask)[0] if state else None
    for job in filter(None, (own, _tables(ask).anywhere)):
        for found in job.surprises:
            in_season = found.when in ("any", "alarmed" if state and state.alarmed else "quiet")
            if in_season and not (state and f"{job.name}/surprise/{found.id}" in state.story.used):
                yield Entry(
                    _filled(ask, found.text), found.approach, (job is own) * (1 if ask.words else sources.EXACT)
                )


def _consequences(ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    state = ask.state
    tiers = {*TIERS, "hunt"} if ask.label else set(TIERS)
    if state and state.alarmed:
        tiers -= {"curious", "alarm"}
        tiers |= {"hunt"}
    if state and state.options.rules == "house":
        # H14: only the suspicion track may ring the alarm or bring the police.
        tiers -= {"alarm", "police"} if state.alarmed else {"alarm", "police", "hunt"}
    entries = _answers("consequence", ask)
    for tier in TIERS:
        entries += [Entry(_filled(ask, each.text), tier) for each in getattr(_tables(ask).anywhere.consequences, tier)]
    return (entry for entry in entries if entry.label in tiers)


def _surprise_in_hand(task: Task) -> int | None:
    """The surprise being faced, or the one whose price a GM would be naming."""
    if task.surprise:
        return task.surprise.number
    return next((answer.surprise for answer in reversed(task.answers) if answer.cost), None)


def _hurdle_in_hand(ask: Ask[State]) -> Hurdle | None:
    state = ask.state
    if ask.words or not state:
        return None
    if state.task:
        return None if _surprise_in_hand(state.task) else hurdle_of(state, state.task.obstacle)
    return hurdle_of(state, state.open_obstacles[0]) if state.phase == "run" and state.open_obstacles else None


def _failures(ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    yield from _answers("fail", ask)
    if (hurdle := _hurdle_in_hand(ask)) and (state := ask.state):
        for text in [hurdle.alarmed_failure] if state.alarmed and hurdle.alarmed_failure else hurdle.failure:
            yield Entry(_filled(ask, text), "", sources.EXACT, hurdle.name)


def _costs(ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    yield from _answers("cost", ask)
    if hurdle := _hurdle_in_hand(ask):
        for cost in hurdle.costs:
            yield Entry(_filled(ask, cost.text), cost.kind, sources.EXACT, hurdle.name)


def situation(scene: Scene[State]) -> Situation:
    state, words = scene.state, scene.words
    facts = [f"The crew is after {words[keys.TARGET]} at {words[keys.PLACE]}, which {words[keys.OPPOSITION]} guards."]
    if state.phase != "plan":
        facts.append("The alarm has rung." if state.alarmed else "No alarm has rung.")
    place = words[keys.PLACE]
    if state.phase == "run" and not state.task and state.open_obstacles:
        ahead = keys.Obstacle(state.open_obstacles[0].id)
        facts.append(f"The next obstacle: {words[ahead.finding]}")
        return Situation(words[ahead.name], tuple(facts), (words[ahead.name], place))
    if not (task := state.task) or state.phase == "plan":
        return Situation("", tuple(facts), (place,))
    if surprise := _surprise_in_hand(task):
        facts.append(words[keys.Surprise(surprise).text])
        return Situation(words[keys.Surprise(surprise).name], tuple(facts), (place,))
    obstacle = words[keys.Obstacle(task.obstacle.id).name]
    facts.append(f"The latest obstacle: {words[keys.Obstacle(task.obstacle.id).finding]}")
    intent = words.get(keys.Task(task.number).intent)
    return Situation(f"{intent} ({obstacle})" if intent else obstacle, tuple(facts), (obstacle, place))


def adopt(kind: str, ask: Ask[State], text: str) -> Command | None:
    state = ask.state
    if not state or state.options.gm != "human":
        return None
    if kind == "cost" and state.task and any(answer.cost for answer in state.task.answers):
        return c.NameCost(words=text)
    if kind == "surprise" and ask.card and ask.card in state.gm_hand and state.phase == "task":
        return c.PlaySurprise(card=ask.card, words=text)
    return None


def _any_card(card: str) -> str:
    return ""


KINDS = (
    Kind(
        "job",
        "A client, a prize and a place. Name a sort: casino, train.",
        "A job",
        _jobs,
        "a job for the crew: a title in capitals, the client, the prize, the place, who guards it and one snag",
        card_label=lambda card: "" if card == JOKER else approach_of(card),
        words=80,
    ),
    Kind(
        "obstacle",
        "Something in the way. Start with a card or suit to fit it.",
        "In the way",
        _obstacles,
        "an obstacle that the thieves have found and not yet tried",
        _APPROACHES,
        approach_of,
    ),
    Kind(
        "cost",
        '"Yes, but": time, evidence, gear, injury or a witness.',
        "Yes, but...",
        _costs,
        "the price of a success: the attempt works, and this is what it costs",
        _COSTS,
        _any_card,
        spread=True,
    ),
    Kind(
        "fail",
        'A plain "no". The obstacle stays.',
        "No.",
        _failures,
        "a plain failure: the attempt does not work, and nobody is caught",
        card_label=_any_card,
    ),
    Kind(
        "surprise",
        "An interruption, for a card from the GM's hand.",
        "Suddenly...",
        _surprises,
        "a sudden interruption that the thief has yet to deal with",
        _APPROACHES,
        approach_of,
    ),
    Kind(
        "consequence",
        "The place reacts: mishap, curious, alarm, hunt or police.",
        "Meanwhile...",
        _consequences,
        "a way in which the place reacts to the thieves",
        labelled(*TIERS, "hunt"),
        spread=True,
    ),
    Kind(
        "npc",
        "Somebody with a name, a manner and a want.",
        "Somebody",
        partial(people, "heist"),
        "the very person asked for, with a name (the one given, if any), a look, a manner and a want",
        words=45,
    ),
)

IMPROV = Improv(
    kinds=KINDS,
    voice="Heist Aces, a dry, warm caper about a crew of thieves",
    examples=("cost: picking the vault lock", "obstacle 7h", "npc: night porter"),
    situation=situation,
    prep=prep,
    adopt=adopt,
)
