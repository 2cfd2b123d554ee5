"""Choosing a job's kits. A wrong kit contradicts the story and a missing one only dulls it, so doubt means none."""

import re
from collections.abc import Iterable

from engine.era import Era
from engine.heist.scenario import Kit
from narrator.base.matching import words_in
from narrator.games.heist.tables import straight
from narrator.story.improv.words import ARTICLES, word_set
from narrator.story.premises import is_somebody
from narrator.story.settings import era_of, is_long_ago, says, worlds_of

# The word before one of these may change what it is: a blood bank, a wagon train, a tree house.
_LOOSE = word_set(
    "bank bar boat ship farm house home train gallery plant mill garden store office fair show party ball"
)
_HARMLESS = word_set(
    """old big small little new private local grand great rich famous secret exclusive luxury fancy busy crowded moving
    speeding night overnight city town village county country national central royal family suburban corner charity
    art swiss biggest largest oldest annual summer winter"""
)
# A kit's people would be at their usual work in it, with their feet on the ground.
_STRANGE = (
    "sunken|wrecked|crashed|abandoned|derelict|ruined|flooded|burning|flying|floating|underwater|undersea|underground"
    "|orbiting|orbital|space|moon|lunar|virtual|toy|model|ghost|haunted|ice|quarantined|closed|empty|disused|white"
)


def of_sort(sort: str) -> dict[str, Kit]:
    return {name: kit for name, kit in straight().kits.items() if kit.sort == sort}


def fitting(sort: str, phrases: Iterable[str], setting: str = "") -> list[str]:
    """Those that one of the phrases is the name of, and that suit the setting's era."""
    era, worlds, long_ago = era_of(setting), worlds_of(setting), is_long_ago(setting)
    kits = {name: kit for name, kit in of_sort(sort).items() if _suits(kit, era, worlds, long_ago=long_ago)}
    found = []
    for phrase in phrases:
        scores = {name: (_evidence(name, kit, phrase), kit.era == era) for name, kit in kits.items()}
        if scores and scores[best := max(scores, key=lambda name: scores[name])][0]:
            found.append(best)
    return list(dict.fromkeys(found))


def for_place(places: Iterable[str], setting: str = "") -> list[str]:
    """A pharaoh's barge is no tomb, but a museum's cellar is in a museum, and so is a museum gala."""
    names = []
    for place in places:
        owner, _, own = place.rpartition("'s ")
        names += [own, *[owner] * (not is_somebody(owner))]
        if fitting("theme", [own]) or own.endswith((" vault", " basement", " safe")):
            names.append(own.rpartition(" ")[0])
    return fitting("place", names, setting)[:1]


def _suits(kit: Kit, era: Era | None, worlds: set[str], *, long_ago: bool) -> bool:
    if kit.sort not in ("deed", "prize") and not worlds <= set(kit.suits.split()):
        return False
    if long_ago:
        return kit.timeless
    if era == "future" and kit.sort == "place":
        return kit.era == era
    return not era or kit.era in (None, era)


def _evidence(name: str, kit: Kit, phrase: str) -> int:
    """The length of the longest tag that the phrase ends in, as its last noun says what it is."""
    tags = [" ".join(words_in(tag)) for tag in (*kit.tags.split(), name)]
    lengths = [0]
    for said in {phrase, re.sub(" of .*", "", phrase)}:
        plain = " ".join(words_in(said))
        for tag in tags:
            found = plain.endswith((tag, f"{tag}s")) and re.fullmatch(rf"(.* |){re.escape(tag)}s?", plain)
            if found and (" of " not in said or " of " in tag) and _keeps_sense(kit, said, found[1], tag):
                lengths.append(len(tag))
    return max(lengths)


def _keeps_sense(kit: Kit, phrase: str, before: str, tag: str) -> bool:
    if kit.sort == "place" and kit.era != "future" and says(_STRANGE, before):
        return False
    word = ["", "", *phrase.split()][-2]
    is_plain = not word or word.lower() in ARTICLES | _HARMLESS or word.endswith("'s") or word[0].isupper()
    return tag not in _LOOSE or is_plain
