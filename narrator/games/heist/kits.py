"""Choosing a job's kits. A wrong kit contradicts the story and a missing one only dulls it, so doubt means none."""

import re
from collections.abc import Iterable

from engine.era import Era
from engine.heist.scenario import Kit
from narrator.base.matching import words_in
from narrator.games.heist.doubts import is_part
from narrator.games.heist.tables import straight
from narrator.story.improv.words import ARTICLES, word_set
from narrator.story.premises import is_somebody
from narrator.story.settings import era_of, is_long_ago, says, worlds_of

# The word before a place may change what it is: a blood bank, a wagon train, a tree house. These kits hold for any.
_BROAD = word_set("museum factory laboratory lab mine casino embassy consulate prison hotel submarine")
# Likewise for a few occasions, owners and prizes: a search party, a drag queen.
_LOOSE = word_set("boat ship show ball king queen prince princess president general band army")
_HARMLESS = word_set(
    """old big new private local grand great rich famous secret exclusive luxury fancy busy crowded moving speeding
    night overnight city county country national central royal family suburban charity biggest largest oldest annual
    summer winter corrupt evil posh huge upscale downtown medieval remote university public"""
)
# A kit's people would be at their usual work in it, with their feet on the ground.
_STRANGE = (
    "sunken|wrecked|crashed|abandoned|derelict|ruined|flooded|burning|flying|floating|underwater|undersea|underground"
    "|orbiting|orbital|space|moon|lunar|virtual|online|toy|model|ghost|haunted|ice|quarantined|closed|empty|disused"
    "|white|tiny|small|little|village|illegal|meth|drug|crime|computer|capsule|riverboat|ship|magic|magical"
)
_LIFELESS = "stuffed|gold|golden|silver|jade|bronze|glass|crystal|stone|marble|wooden|porcelain|ivory|toy|model|robot"
_LIFELESS += "|teddy|mechanical|clockwork|Maltese|mummified|frozen|dead|jewel+ed|diamond|ceramic|plastic|inflatable"
# Signs that a place is not as a kit needs it.
_NOT = {
    "open": r"after (?:hours|dark|closing)|closed|shut|(?:night|day) before|eve of|at night|midnight|overnight"
    r"|[1-4] ?am|weekend|holiday|strike|blackout|lockdown|one night|tonight",
    "moving": r"anchor(?:ed)?|docked|moored|berthed|parked|grounded|stranded|snowbound|in port|harbou?r|marina"
    r"|dry ?dock|hangar|siding|depot|before it (?:sails|leaves|departs|takes off)",
}


def of_sort(sort: str) -> dict[str, Kit]:
    return {name: kit for name, kit in straight().kits.items() if kit.sort == sort}


def fitting(sort: str, phrases: Iterable[str], setting: str = "") -> list[str]:
    """Those that one of the phrases is the name of, and that suit the setting's era."""
    era, worlds, long_ago = era_of(setting), worlds_of(setting), is_long_ago(setting)
    kits = {name: kit for name, kit in of_sort(sort).items() if _suits(kit, era, worlds, long_ago=long_ago)}
    kits = {name: kit for name, kit in kits.items() if not (kit.needs and says(_NOT[kit.needs], setting))}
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
    if kit.sort == "place" and kit.era != "future" and says(_STRANGE, before):
        return False
    if kit.sort == "prize" and says(_LIFELESS, before):
        return False
    word = ["", *phrase.split()[: -len(tag.split())]][-1]
    is_plain = not word or word.lower() in ARTICLES | _HARMLESS or word.endswith("'s") or word[0].isupper()
    return is_plain or (tag in _BROAD if kit.sort == "place" else tag not in _LOOSE)
