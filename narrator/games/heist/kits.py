"""Choosing a job's kits. A wrong kit contradicts the story and a missing one only dulls it, so doubt means none."""

import re
from collections.abc import Iterable

from engine.era import Era
from engine.heist.scenario import Kit
from narrator.base.matching import words_in
from narrator.games.heist.nouns import listed, mentions
from narrator.games.heist.places import is_part
from narrator.games.heist.tables import straight
from narrator.story.improv.words import ARTICLES
from narrator.story.premises import is_somebody
from narrator.story.settings import era_of, is_long_ago, worlds_of


def of_sort(sort: str) -> dict[str, Kit]:
    return {name: kit for name, kit in straight().kits.items() if kit.sort == sort}


def fitting(sort: str, phrases: Iterable[str], setting: str = "") -> list[str]:
    """Those that one of the phrases is the name of, and that suit the setting's era."""
    era, worlds, long_ago = era_of(setting), worlds_of(setting), is_long_ago(setting)
    kits = {name: kit for name, kit in of_sort(sort).items() if _suits(kit, era, worlds, long_ago=long_ago)}
    kits = {name: kit for name, kit in kits.items() if not (kit.needs and mentions(f"not_{kit.needs}", setting))}
    found = []
    for phrase in phrases:
        scores = {name: (_evidence(kit, phrase), kit.era == era) for name, kit in kits.items()}
        if scores and scores[best := max(scores, key=lambda name: scores[name])][0]:
            found.append(best)
    return list(dict.fromkeys(found))


def for_place(places: Iterable[str], setting: str = "") -> list[str]:
    """A pharaoh's barge is no tomb, but a museum's cellar is in a museum, and so is a museum gala."""
    names = []
    for place in places:
        owner, _, own = place.rpartition("'s ")
        names += [place, own, *[owner] * (not is_somebody(owner) and is_part(own))]
        if fitting("theme", [own]) or own.endswith((" vault", " basement", " safe")):
            names.append(own.rpartition(" ")[0])
    return fitting("place", names, setting)[:1]


def _suits(kit: Kit, era: Era | None, worlds: set[str], *, long_ago: bool) -> bool:
    if kit.sort not in ("deed", "prize", "crew") and not worlds <= set(kit.suits.split()):
        return False
    if long_ago:
        return kit.timeless
    if era == "future" and kit.sort == "place":
        return kit.era == era
    return not era or kit.era in (None, era)


def _evidence(kit: Kit, phrase: str) -> int:
    """The length of the longest tag that the phrase ends in, as its last noun says what it is."""
    tags = [" ".join(words_in(tag)) for tag in kit.tags.split()]
    lengths = [0]
    for said in {phrase, re.sub(" of .*", "", phrase)}:
        plain = " ".join(words_in(said))
        for tag in tags:
            found = plain.endswith((tag, f"{tag}s")) and re.fullmatch(rf"(.* |){re.escape(tag)}s?", plain)
            if found and (" of " not in said or " of " in tag) and _keeps_sense(kit, said, found[1], tag):
                lengths.append(len(tag))
    return max(lengths)


def _keeps_sense(kit: Kit, phrase: str, before: str, tag: str) -> bool:
    if kit.sort == "place" and kit.era != "future" and mentions("strange", before):
        return False
    if kit.sort == "prize" and mentions("lifeless", before):
        return False
    word = ["", *phrase.split()[: -len(tag.split())]][-1]
    is_plain = not word or word.lower() in {*ARTICLES, *listed("harmless")} or word.endswith("'s") or word[0].isupper()
    return is_plain or (tag in listed("broad") if kit.sort == "place" else tag not in listed("loose"))
