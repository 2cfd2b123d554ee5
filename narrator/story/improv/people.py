"""The person asked for, with a look, a manner and a want that suit what was said of them."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from engine.chance import Chance
from engine.values import Authored
from narrator.base.content import checked_table, oracle_tables, per_folder
from narrator.base.matching import stems, words_in
from narrator.base.text import capital
from narrator.kit.improv import Ask, Entry
from narrator.story.improv.building import filled
from narrator.story.improv.naming import Named, named_in
from narrator.story.improv.phrases import Phrase, is_noun_phrase, phrases, tokens
from narrator.story.improv.roles import wanted_in
from narrator.story.improv.sources import LOOSE
from narrator.story.improv.words import LINKS

# Enough for the largest --count.
_DEALT = 20
_DEALS = 8
_LOCALS = ("one of the staff", "one of the regulars", "a familiar face")
_REQUESTED = re.compile(r"(?i)\b(?:who|need)")
_NUMBERS = ("two", "three", "four", "five", "six")


class _Trait(Authored):
    tags: str
    own: bool = False
    given_names: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    offers: tuple[str, ...] = ()
    looks: tuple[str, ...] = ()
    manners: tuple[str, ...] = ()
    wants: tuple[str, ...] = ()


@per_folder
def _traits() -> dict[str, _Trait]:
    return checked_table("shared", "improv/npc", dict[str, _Trait])


def _traits_of(person: Phrase | None, words: str) -> list[_Trait]:
    """What somebody is comes from their own phrase alone: "a doctor who hates cops" is no cop."""
    own: set[str] = set()
    if person:
        # "The duke's daughter" is no duke.
        own = stems(*person.words[len(person.owner.words) if person.owner else 0 :])
        later = set(words_in(words.partition(person.head)[2]))
        if not own & stems(*(trait.tags for trait in _traits().values() if trait.given_names)):
            own |= {"woman"} if later & {"she", "her"} else {"man"} if later & {"he", "his", "him"} else set()
    return [trait for trait in _traits().values() if (own if trait.own else stems(words)) & stems(trait.tags)]


def people(game: str, ask: Ask[Any], chance: Chance) -> Iterator[Entry]:
    shared, own = oracle_tables(game)
    name, role, does = wanted_in(ask.words)
    named = named_in(ask)
    at, first = named.slots.get("at"), next(phrases(tokens(role or name)), None)
    traits = _traits_of(first, ask.words)
    if first and first.plural and role and not name:
        role = f"one of {role if first.article or first.words[0] in _NUMBERS else 'the ' + role}"
    sure = Named(
        {
            slot: each
            for slot, each in named.slots.items()
            if each.sure and each.text.removeprefix("the ") not in role + does
        }
    )
    offers = [made[0] for trait in traits for line in trait.offers if (made := filled(line, sure))]
    # In the GM's own situation, a role from the tables could be out of place.
    local = ("",) if does else _LOCALS if at and at.told else own.roles

    # Picked out of a sentence, the role is a guess, so one option is only somebody with a part in the matter.
    is_asked_for = name or does or (role and (is_noun_phrase(ask.words) or _REQUESTED.search(ask.words)))
    others = (each for slot, each in named.mentions.items() if slot != "at" and not (first and first.head in each.text))
    matter = None if is_asked_for else next(others, None)

    def dealt(column: str, general: Sequence[str]) -> list[tuple[str, bool]]:
        """Without putting back, so that no two people on offer share a name or a habit."""
        apt = next((found for trait in traits if (found := getattr(trait, column, ()))), ())
        cards = [(each, True) for each in chance.sample(apt, len(apt))]
        cards += [(each, False) for each in chance.sample(general, len(general)) if each not in apt]
        return (cards * _DEALT)[:_DEALT]

    lists = {each: getattr(shared, each) for each in ("given_names", "surnames", "looks", "manners", "wants")}
    # Dealt several times over, so that somebody can be found of whom nothing has been heard lately.
    deals = ([dealt(*each) for each in (*lists.items(), ("roles", local))] for _ in range(_DEALS))
    for number, row in enumerate(row for columns in deals for row in zip(*columns, strict=True)):
        given, surname, look, manner, want, stock = (text for text, _ in row)
        who = role or ("" if name else stock)
        if at and not (role or name) and at.text not in does:
            who = f"{who or 'a regular'} {at.text}"
        reading = LOOSE if matter and number % 2 else ""
        if matter and reading:
            who = f"who knows all about {matter.text}"
        # "Gary from IT" takes no comma.
        start = (" " if who.partition(" ")[0] in LINKS else ", ").join(
            filter(None, (name or f"{given} {surname}", who))
        )
        deeds = [capital(each) + "." for each in (does, chance.pick(offers) if offers else "") if each]
        text = " ".join((f"{start}, {look}.", *deeds, f"{capital(manner)}. Wants {want}."))
        # A trait has few manners, so another sort of person may have one again.
        key = f"{role} {manner}" if row[3][1] or row[4][1] else manner
        parts = (look, manner, want) if name else (given, surname, look, manner, want)
        yield Entry(
            text,
            fit=sum(apt for _, apt in row),
            matched=name or role or does or (at.text if at and at.told else ""),
            key=key,
            parts=parts,
            reading=reading,
        )
