"""Choosing a few options from all that a kind could offer."""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b

from engine.chance import Chance
from engine.refusal import Refusal
from engine.values import Value
from narrator.base.matching import stems
from narrator.kit.improv import Ask, Entry, Kind

# Options of one kind that are held back. It is about an evening's worth of costs.
REMEMBERED = 45

# What each kind has offered, oldest first.
Recent = dict[str, list[str]]


class Offer(Value):
    kind: Kind
    ask: Ask
    options: tuple[Entry, ...]
    spent: str = ""  # What the words matched, if none of its lines is among the options.

    @property
    def matched(self) -> list[str]:
        return list(dict.fromkeys(option.matched for option in self.options if option.matched))


def make_offer(kind: Kind, ask: Ask, count: int | None, chance: Chance, recent: Recent) -> Offer:
    """The options are added to `recent`."""
    entries = [entry for entry in kind.entries(ask, chance) if not ask.label or entry.label in (ask.label, "")]
    entries = [entry for entry in entries if not ask.unwanted(entry.text)]
    if not entries:
        raise Refusal(f"No {kind.name} of that sort fits the story just now. Ask without narrowing it.")
    used = recent.get(kind.name, [])
    options = _choose(kind, chance.sample(entries, len(entries)), stems(ask.subject), count or kind.count, used)
    if kind.spread:
        order = list(kind.labels.values())
        options.sort(key=lambda option: order.index(option.label) if option.label in order else len(order))
    keys = [_key(option) for option in options]
    recent[kind.name] = [*(key for key in used if key not in keys), *keys][-REMEMBERED:]
    best = max(entries, key=lambda entry: entry.fit).matched
    return Offer(kind, ask, tuple(options), "" if any(option.matched for option in options) else best)


def _choose(kind: Kind, entries: list[Entry], said: set[str], count: int, used: Sequence[str]) -> list[Entry]:
    lately = {key: place for place, key in enumerate(used, 1)}
    chosen: list[Entry] = []
    labels = Counter[str]()
    keys = Counter[str]()

    def rank(entry: Entry) -> tuple[int, ...]:
        key, alike = _key(entry), labels[entry.label]
        shared = len(said & stems(entry.text)) if said else 0
        return (alike if kind.spread else 0, keys[key], lately.get(key, 0), -entry.fit, alike, -shared)

    while entries and len(chosen) < count:
        entry = min(entries, key=rank)
        chosen.append(entry)
        labels[entry.label] += 1
        keys[_key(entry)] += 1
        entries = [other for other in entries if other.text != entry.text]
    return chosen


def _key(entry: Entry) -> str:
    return blake2b((entry.key or entry.text).encode(), digest_size=4).hexdigest()
