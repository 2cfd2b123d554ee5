"""What a job remembers of those before it. Three to five build to a finale, back at the scene of an old one."""

from engine.heist import adversary, keys
from engine.heist.script import Script
from engine.heist.staging import tables_for
from engine.heist.state import Past
from engine.heist.tables import nth
from engine.keys import Key

ARCS = (3, 4, 5)


def begin(script: Script) -> Past | None:
    """For a finale, the job to whose place it returns."""
    history = script.story.history
    script.plot = script.plot.but(arc=history[0].plot.arc if history else script.decision.chance.pick(ARCS))
    old = _old_score(script) if _is_finale(script) else None
    return old if old and old.kind in script.shipped.jobs else None


def _is_finale(script: Script) -> bool:
    return len(script.story.history) + 1 == script.plot.arc


def _old_score(script: Script) -> Past | None:
    """The first job that was won, or else the first."""
    known = [each for each in script.story.history if each.plot.place is not None and each.kind in script.shipped.jobs]
    return min(known, key=lambda each: each.result != "won", default=None)


def recap(script: Script, returning: Past | None) -> list[Key]:
    history = script.story.history
    if not history:
        return []
    past, slots = history[-1], _names(script, len(history))
    told = [script.line(script.lines("recap_won" if past.result == "won" else "recap_lost"), **slots)]
    # A job in the player's own words had no client with a name.
    friends = [
        n
        for n, each in enumerate(history, 1)
        if each.plot.commission is not None and (not each.scenario or each.scenario.client)
    ]
    if friends:
        told.append(script.line(script.lines("old_client"), **_names(script, friends[-1])))
        script.entries["friend"] = str(friends[-1])
    told += _owed(script, past, keys.Past(len(history)), slots)
    old = _old_score(script)
    if returning:
        told.append(script.line(script.lines("finale"), **_names(script, history.index(returning) + 1)))
    elif old and old.result == "won" and old is past and (vow := _vow(script, old)):
        told.append(script.put(keys.adversary("vow"), vow, **_as_then(_names(script, len(history)))))
    return told


def _vow(script: Script, old: Past) -> str:
    place = nth(script.shipped.job(old.kind).places, old.plot.place)
    return place.adversary.vow if place and place.adversary else ""


def _as_then(slots: dict[str, Key]) -> dict[str, Key]:
    return {name.removeprefix("old_"): key for name, key in slots.items()}


def _names(script: Script, number: int) -> dict[str, Key]:
    past, key, anywhere = script.story.history[number - 1], keys.Past(number), script.tables.anywhere
    job = script.shipped.job(past.kind)
    place = nth(job.places, past.plot.place) or anywhere.places[0]
    commission = nth(job.commissions, past.plot.commission) or anywhere.commissions[0]
    if past.scenario:
        staged = tables_for(script.shipped, past.scenario, straight=True).job(past.kind)
        place, commission = staged.places[0], staged.commissions[0]
    script.copy(commission, key.title, key.client, key.target)
    script.write(key.place, place.name)
    script.write(key.opposition, place.opposition)
    return {
        "old_client": key.client,
        "old_target": key.target,
        "old_place": key.place,
        "old_opposition": key.opposition,
    }


def _owed(script: Script, past: Past, key: keys.Past, slots: dict[str, Key]) -> list[Key]:
    """A price that was paid last time, or else what is still owed for the way out."""
    costs = (script.shipped.cost(past.kind, entry) for entry in reversed(past.plot.paid))
    if cost := next((each for each in costs if each and each.kind != "time" and "{" not in each.price), None):
        script.write(key.price, cost.price)
        return [script.line(script.lines("old_price"), price=key.price, **slots)]
    way = nth(script.shipped.job(past.kind).ways_out or script.tables.anywhere.ways_out, past.plot.way_out)
    script.write(key.way_out, way.name if way and not past.scenario else "the groundwork")
    return [script.line(script.lines("old_debt"), way_out=key.way_out, **slots)]


def closing(script: Script, *, won: bool) -> list[Key]:
    told = []
    if friend := script.story.entries.get("friend"):
        told.append(script.line(script.lines("old_client_after"), old_client=keys.Past(int(friend)).client))
    if script.story.is_finale:
        old = _old_score(script)
        twice = won and old and (old.result, old.kind, old.plot.place) == ("won", script.kind, script.plot.place)
        told += adversary.acts(script, "last_word") if twice else []
        told.append(script.line(script.lines("finale_won" if won else "finale_lost")))
    return told
