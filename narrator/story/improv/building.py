"""Options built round what a request names, from lines with slots."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import cycle
from typing import Any

from engine.chance import Chance
from narrator.base.content import checked_table, per_folder
from narrator.base.text import capital
from narrator.kit.improv import Ask, Entry
from narrator.story.improv import sources
from narrator.story.improv.naming import Name, Named, named_in
from narrator.story.improv.sources import ANY, LOOSE, SURE
from narrator.story.improv.words import lexicon

# A slot, or a verb's forms: "[is|are]", and "wave[s]" for an ending that only the singular has.
_PART = re.compile(r"\{(\w+)\}|\[(\w*)(?:\|(\w*))?\]")
# A verb agrees with the slot just before it, or else with the last verb's subject.
_VERB_NEXT = re.compile(r" (?:(?!and )\w+ )?\w*\[")
_CLAUSE_END = re.compile(r"\b[Yy]our?\b.*?(?=, (?:and|but|so|which|who)\b|[.:;](?: |$))")
# These are asked for after a player's attempt.
_ATTEMPTS = ("cost", "fail", "trauma")
# These carry more of the request than one name does.
_TELLING = ("deed", "beast", "brief", "matter")
_PROPER = ("Control", "Personalit", "Blue City")
# A general line with one name ties with a ready-made line for the activity, and one that suits the deed beats both.
_ENDINGS = 15
_BASE, _SUITS, _NAME = 13, 7, 2


@per_folder
def _table(kind: str) -> dict[str, dict[str, dict[str, list[str]]]]:
    return checked_table("shared", f"improv/{kind}", dict[str, dict[str, dict[str, list[str]]]])


def filled(line: str, named: Named) -> tuple[str, int] | None:
    """The line and how many of the GM's names are in it, or None if it wants one that is not there."""
    wanted = {match[1].lower() for match in _PART.finditer(line) if match[1]}
    if not wanted <= named.slots.keys():
        return None
    names = [named.slots[slot] for slot in wanted]
    if any(one is not other and one.text in other.text for one in names for other in names):
        return None
    if len({name.text for name in names}) < len(names):
        return None
    plural: bool | None = None

    def part(match: re.Match[str]) -> str:
        nonlocal plural
        if not match[1]:
            return (match[3] or "") if plural else match[2]
        name = named.slots[match[1].lower()]
        if plural is None or _VERB_NEXT.match(line, match.end()):
            plural = name.plural
        return capital(name.text) if match[1][0].isupper() else name.text

    # One pass, so that braces and brackets in the GM's words stay as they are.
    telling = _TELLING if named.slots.keys() & _TELLING else ("other",)
    return _PART.sub(part, line), sum(named.slots[slot].told * (1 + (slot in telling)) for slot in wanted)


def _setting(named: Named) -> set[str]:
    """What sort of place it is, for lines that need a door, a crossing or a crowd; and whether an animal is there."""
    place, at = named.slots.get("place"), named.slots.get("at")
    # A place must not crowd out a deed, nor the scene's own place anything that the GM named.
    told = {slot for slot, name in named.slots.items() if name.told}
    counts = "deed" not in told and ("place" in told or not told)
    ground = lexicon().ground(place.text) if place and counts else ""
    is_open = ground == "indoors" and at and at.text.startswith("on ")
    return {"" if is_open else ground, *named.slots.keys() & {"beast"}}


def built(game: str, kind: str, named: Named, suits: Collection[str] = ()) -> Iterator[Entry]:
    """A section is headed by the things that it suits, any one of which will do; "a+b" needs both."""
    suits = {*suits, named.activity, ANY, SURE, LOOSE, *_setting(named)}
    sure = Named({slot: name for slot, name in named.slots.items() if name.sure and name.told})
    seen = {SURE: sure, LOOSE: Named(dict(named.mentions)), "": named}
    about = next(
        (named.slots[slot].text for slot in ("deed", "client", "brief", "it", "place") if slot in named.slots),
        "",
    )
    # With no deed, an activity is only a guess from a thing, and not worth telling.
    matched = (named.activity or about) if "deed" in named.slots else (about or named.activity)
    for owner in ("both", game):
        for heading, labelled in _table(kind).get(owner, {}).items():
            met = [needs for each in heading.split() if (needs := set(each.split("+"))) <= suits]
            if not met:
                continue
            closeness = max(len(needs - {ANY, SURE, LOOSE}) for needs in met)
            reading = next((each for each in (SURE, LOOSE) if each in met[0]), "")
            for label, lines in labelled.items():
                for line in lines:
                    if made := filled(line, seen[reading]):
                        fit = _BASE + _SUITS * closeness + _NAME * (made[1] + (owner == game))
                        shown = "" if label == "lines" else label
                        yield Entry(made[0], shown, fit, matched, line, reading=reading)


def _addressed(text: str, who: str) -> str:
    """With the character's name first, or at the end of the first clause that speaks to them."""
    if who and text.startswith(("You", "It ")):
        return f"{capital(who)}, {text[0].lower()}{text[1:]}"
    return _CLAUSE_END.sub(lambda match: f"{match[0]}, {who}", text, count=1) if who and '"' not in text else text


def answers(
    game: str, kind: str, ask: Ask[Any], ready: Iterable[Entry] | None = None, *, placed: bool = False
) -> Iterator[Entry]:
    """Built lines, and the ready-made ones behind them. `placed` sets those in the place or the deed named."""
    named = named_in(ask, acting=kind in _ATTEMPTS)
    if kind == "obstacle" and named.slots.get("deed", Name("")).text.startswith("being "):
        del named.slots["deed"]  # Nothing can stand in the way of what has been done to them.
    if kind == "clue" and named.activity == "talking" and named.slots.get("it") == named.slots.get("other"):
        # Whoever is being questioned gives the lead, and is not its subject.
        named.slots.pop("it", None)
    for entry in built(game, kind, named) if named.slots or named.mentions else ():
        yield entry if entry.reading == LOOSE else entry._replace(text=_addressed(entry.text, named.who))
    at, deed = named.slots.get("at"), named.slots.get("deed")
    lead = capital(at.text) if at and at.told else f"As you are {deed.text}" if deed else ""
    if ready is None:
        ready = sources.for_activity(game, kind, ask, named.activity or ANY)
    for entry in ready:
        text = _addressed(entry.text, named.who)
        if placed and lead and ask.words and text and entry.fit < sources.EXACT:
            start = text[0] if text.startswith(_PROPER) else text[0].lower()
            text = f"{lead}, {start}{text[1:]}"
        yield entry._replace(text=text, key=entry.key or entry.text)


def composed(game: str, kind: str, named: Named, chance: Chance) -> Iterator[Entry]:
    """Options of several sentences, one from each label in turn, and known again by the first."""
    parts: dict[str, list[Entry]] = {}
    lacks = {"undecided": {"deed"}, "unhired": {"deed", "client", "brief"}}
    suits = [*named.slots, *(heading for heading, slots in lacks.items() if not slots & named.slots.keys())]
    for entry in built(game, kind, named, suits):
        parts.setdefault(entry.label, []).append(entry)
    openings = parts.pop("opening", [])
    # An opening on a cautious reading is whole, and ends in lines that name nothing.
    bare = [[each for each in part if "{" not in each.key] for label, part in parts.items() if label != "prize"]
    # Each opening comes with several endings, so that one can be found of which nothing has been heard lately.
    dealt = {
        is_whole: [cycle(chance.sample(part, len(part))) for part in map(_fullest, endings)]
        for is_whole, endings in ((False, list(parts.values())), (True, bare))
    }
    for opening in (each for each in openings for _ in range(_ENDINGS)):
        rest = [next(part) for part in dealt[bool(opening.reading)]]
        text = " ".join(each.text for each in (opening, *rest))
        yield opening._replace(text=text, label="", parts=tuple(each.key for each in rest))


def _fullest(entries: list[Entry]) -> list[Entry]:
    best = max(each.fit for each in entries)
    return [each for each in entries if each.fit == best]
