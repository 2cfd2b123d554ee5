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
from narrator.story.improv.naming import named_in
from narrator.story.improv.phrases import phrases, tokens, with_article
from narrator.story.improv.words import LINKS, lexicon

_CALLED = re.compile(r",? \b(?:called|named) ((?:[A-Z][\w'.-]* ?)+|\w+)")
_ASKING = re.compile(
    r"(?i)^(?:(?:(?:i |we )?need|give me|(?:an? )?name for|who is|who's|they (?:meet|talk to|run into)) )+"
)
# "the fence, Madame Zhou"
_NAME_LAST = re.compile(r"((?:[Tt]he|an?|[Tt]heir|[Oo]ur) [^,]+?), ((?:[A-Z][\w'.-]* ?)+)")
# Enough for the largest --count.
_DEALT = 20
_DEALS = 8
_NUMBERS = ("two", "three", "four", "five", "six")


class _Trait(Authored):
    tags: str
    given_names: tuple[str, ...] = ()
    looks: tuple[str, ...] = ()
    manners: tuple[str, ...] = ()
    wants: tuple[str, ...] = ()


@per_folder
def _traits() -> dict[str, _Trait]:
    return checked_table("shared", "improv/npc", dict[str, _Trait])


def _name_and_role(words: str) -> tuple[str, str]:
    words = words.strip(" .?!")
    if called := _CALLED.search(words):
        return capital(called[1].strip()), f"{words[: called.start()]} {words[called.end() :]}".strip().replace(
            " ,", ","
        )
    if last := _NAME_LAST.fullmatch(words):
        return last[2], last[1]
    first = next(phrases(tokens(words)), None)
    if first and first.is_name and not first.owner and words.lower().startswith(first.words[0].lower()):
        rest = words.split(maxsplit=len(first.words))[len(first.words) :]
        if first.words[1:] or not lexicon().sort(first.head):
            return first.text, "".join(rest).lstrip(",:- ")
    return "", words


def people(game: str, ask: Ask[Any], chance: Chance) -> Iterator[Entry]:
    shared, own = oracle_tables(game)
    name, role = _name_and_role(_ASKING.sub("", ask.words))
    said, at = stems(ask.words), named_in(ask).slots.get("at")
    # Whose wife or son somebody is says nothing about the owner: "the duke's daughter" is no duke.
    first = next(phrases(tokens(role or ask.words)), None)
    said -= stems(*first.owner.words) if first and first.owner else set()
    pronouns = set(words_in(ask.words))
    said |= {"woman"} if pronouns & {"she", "her"} else {"man"} if pronouns & {"he", "his"} else set()
    traits = [trait for trait in _traits().values() if said & stems(trait.tags)]
    if first and first.plural and role and not name:
        role = f"one of {role if first.article or first.words[0] in _NUMBERS else 'the ' + role}"
    if role and at and stems(role) == stems(at.text):
        role = ""  # Only a place was named, so anybody there will do.

    def dealt(column: str, general: Sequence[str]) -> list[tuple[str, bool]]:
        """Without putting back, so that no two people on offer share a name or a habit."""
        apt = next((found for trait in traits if (found := getattr(trait, column, ()))), ())
        cards = [(each, True) for each in chance.sample(apt, len(apt))]
        cards += [(each, False) for each in chance.sample(general, len(general)) if each not in apt]
        return (cards * _DEALT)[:_DEALT]

    lists = {each: getattr(shared, each) for each in ("given_names", "surnames", "looks", "manners", "wants")}
    # Dealt several times over, so that somebody can be found of whom nothing has been heard lately.
    deals = ([dealt(*each) for each in (*lists.items(), ("roles", own.roles))] for _ in range(_DEALS))
    for row in (row for columns in deals for row in zip(*columns, strict=True)):
        given, surname, look, manner, want, stock = (text for text, _ in row)
        who = with_article(role) if role else "" if name else stock
        if at and not (role or name):
            who += f" {at.text}"
        # "Gary from IT" takes no comma.
        start = (" " if who.partition(" ")[0] in LINKS else ", ").join(
            filter(None, (name or f"{given} {surname}", who))
        )
        text = f"{start}, {look}. {capital(manner)}. Wants {want}."
        # A trait has few manners, so another sort of person may have one again.
        key = f"{role} {manner}" if row[3][1] or row[4][1] else manner
        parts = (look, manner, want) if name else (given, surname, look, manner, want)
        yield Entry(text, fit=sum(apt for _, apt in row), matched=ask.words.strip(" ."), key=key, parts=parts)
