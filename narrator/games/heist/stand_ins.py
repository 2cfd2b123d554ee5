"""Other details for a passage that the player has X-carded. The cards and the outcome stay as they were."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import asdict

from engine.chance import Chance
from engine.heist import keys
from engine.heist.events import Answered, Found, WordsPicked
from engine.heist.state import GOAL_ID, TIERS, State
from engine.heist.tables import Hurdle, Threads
from engine.keys import Key, Words
from engine.values import Authored
from narrator.games.heist.tables import tables, tables_of, without_causes
from narrator.kit.turn import Turn

# Fields that classify an entry, and are never shown.
_UNSHOWN = ("id", "approach", "topic", "when", "kind", "where", "nature", "unfit", "outer", "crosses", "called")
_PASSING = ("person", "adversary", "tie", "remark", "way_out")
_UNKNOWN_PLACE = "Little is known about {place}, and {opposition} means to keep it so."


def stand_ins(turn: Turn[State], texts: Words, chance: Chance) -> dict[str, str]:
    """Old words to new. A whole entry is swapped, so that its later lines go too."""
    picked = turn.first(WordsPicked)
    in_use = set(texts.values())
    swaps: dict[str, str] = {}
    # A cost is named as soon as it is paid, a turn or more before it is told.
    paid = [keys.Cost(answered.cost).text for answered in turn.all(Answered) if answered.cost]
    for key in (*picked.facts, *picked.coda, *paid) if picked else ():
        if texts[key] in swaps:
            continue
        olds, news = _pools(turn.state, key)
        if not texts[key]:
            continue
        old = next((entry for entry in olds if texts[key] in _lines(entry)), None)
        others = [entry for entry in news if entry != old]
        fresh = [entry for entry in others if in_use.isdisjoint(_lines(entry))]
        suited = [entry for entry in fresh if getattr(entry, "approach", 0) == getattr(old, "approach", 0)]
        new = chance.pick(suited or fresh or others or news)
        in_use.update(_lines(new))
        swaps |= dict(_paired(old, new)) if old else _field_by_field(texts, key, new)
    if picked and picked.beat == "own_goal":
        swaps[texts[keys.GOAL]] = tables().anywhere.commissions[0].goal
    if turn.state.task and (intent := texts.get(keys.Task(turn.state.task.number).intent)):
        swaps[intent] = ""
    methods = [keys.Obstacle(found.obstacle).method for found in turn.all(Found)]
    methods += [keys.Surprise(each.surprise).method for each in turn.all(Answered) if each.surprise]
    return swaps | {texts[key]: "" for key in methods if texts.get(key)}


def _pools(state: State, key: Key) -> tuple[Sequence[Any], Sequence[Any]]:
    """The entries that a text may have come from, and those that may take its place."""
    every = tables_of(state)
    job, anywhere = every.job(state.story.kind), every.anywhere
    group, _, field = key.partition(".")
    if group == "twist":
        twists = [twist for each in (*job.commissions, *anywhere.commissions) for twist in each.twists]
        return twists, (anywhere.commissions[0].twists if field != "lead" else ()) or every.lines["passing"]
    if group == "way_out" and anywhere.ways_out:
        return (*job.ways_out, *anywhere.ways_out), anywhere.ways_out
    if group in _PASSING or key.endswith((".changed", ".payoff", ".prepared", ".helped", ".step")):
        return (), every.lines["passing"]
    if key.endswith((".result", ".success", ".failure")):
        failed = key.endswith(".failure") or (key.endswith(".result") and state.outcome == "fail")
        return (), [line for each in every.unwritten for line in (each.failure if failed else each.success)]
    if keys.Cost.of(key):
        hurdles: list[Hurdle] = [*job.obstacles, *job.goals, *anywhere.obstacles, *anywhere.goals, *every.unwritten]
        costs = [cost for each in hurdles for cost in each.costs]
        costs += [each.cost for each in (*job.surprises, *anywhere.surprises)]
        return costs, [cost for each in every.unwritten for cost in each.costs]
    if consequence := keys.Consequence.of(key):
        tier = TIERS[consequence.number - 1]
        both = (*getattr(job.consequences, tier), *getattr(anywhere.consequences, tier))
        return both, [each.but(text=without_causes(each.text)) for each in both]
    if group == "line":
        pool = field.split("/")[-2]
        return (), every.lines["passing"] if pool in Threads.__struct_fields__ else every.lines.get(pool) or (
            *getattr(job, pool),
            *getattr(anywhere, pool),
        )
    if key in (keys.PAYOFF, keys.REGRET, keys.GOAL):
        return (), [getattr(anywhere.commissions[0], key), "The story of it is told elsewhere."]
    if (obstacle := keys.Obstacle.of(key)) and obstacle.number == GOAL_ID:
        return (*job.goals, *anywhere.goals), anywhere.goals
    name = {"obstacle": "obstacles", "surprise": "surprises", "setting": "places", "briefing": "commissions"}[group]
    both = (*getattr(job, name), *getattr(anywhere, name))
    if key == keys.SETTING:
        return both, (*both, anywhere.places[0].but(text=_UNKNOWN_PLACE))
    return both, both if key == keys.BRIEFING else getattr(anywhere, name)


def _lines(entry: Any) -> list[str]:
    return [old for old, _ in _paired(entry, entry)]


def _paired(old: Any, new: Any) -> Iterator[tuple[str, str]]:
    if isinstance(old, str):
        yield from [(old, new)] if old else []
    elif isinstance(old, tuple):
        for index, each in enumerate(old):
            yield from _paired(each, new[index % len(new)] if new else each)
    elif isinstance(old, Authored) and new is not None:
        for field, value in asdict(old).items():
            if field == "tags":
                yield " ".join(value), " ".join(new.tags)
            elif field not in _UNSHOWN:
                # A lock has no lines for after the alarm, and a guard may give way to one.
                yield from _paired(value, getattr(new, field) or _nearest(new, field))


def _nearest(entry: Any, field: str) -> Any:
    plain = field.removeprefix("alarmed_").removeprefix("second_")
    return getattr(entry, field) if plain == field else getattr(entry, plain)[-1]


def _field_by_field(texts: Words, key: Key, new: str | Authored) -> dict[str, str]:
    """For a single line, or words that no table holds: the player's own, or an entry since removed."""
    if isinstance(new, str):
        return {texts[key]: new}
    prefix = key.rpartition(".")[0]
    swaps = {
        texts[Key(f"{prefix}.{name}")]: words
        for name, words in asdict(new).items()
        if isinstance(words, str) and f"{prefix}.{name}" in texts
    }
    # The player's words stand for the short form as well as the long one, and the short reads better as either.
    for short in ("name", "price"):
        if texts[key] == texts.get(Key(f"{prefix}.{short}")):
            return swaps | {texts[key]: getattr(new, short)}
    return swaps or {texts[key]: getattr(new, key, None) or getattr(new, "text", "")}
