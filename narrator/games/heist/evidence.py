"""What a premise gives grounds for. Staff, doors and human thieves are assumed only on evidence."""

import re

from narrator.games.heist.circumstances import is_remarked_on
from narrator.games.heist.kits import fitting, of_sort
from narrator.games.heist.nouns import any_of, ends_in, head, is_a, is_party, listed, mentions
from narrator.games.heist.premises import Premise
from narrator.story.improv.words import LINKS, is_plural, lexicon
from narrator.story.premises import is_name
from narrator.story.settings import era_of, is_long_ago, says, worlds_of

_FIGURES = r"cat burglars?|loan sharks?|guinea pigs?|hot dogs?|horse rac\w+|dog show|fish market|toy (?:shop|store)"
_BARRING = r"full of|(?:guarded|patrolled|haunted|protected|overrun|infested|surrounded|crawling|crewed) (?:by|with)"
_BARRING += "|past|from"
_PLAIN = "crew|team|thieves|thief|pensioners?|retirees?|seniors|friends|people|staff|couple|women|men|guys|cons"


def is_being(word: str) -> bool:
    kinds = {
        *listed("beings"),
        *(tag for kit in of_sort("crew").values() if not kit.aspects for tag in kit.tags.split()),
    }
    return bool({word.lower(), word.lower().removesuffix("s")} & kinds) or lexicon().sort(word) == "beast"


def _are_odd(thieves: str) -> bool:
    """Whether they are described, and not as people."""
    last = head(thieves.rpartition(" of ")[2])
    is_person = is_party(thieves) or is_party(last) or is_name(thieves.rpartition(" ")[2]) or says(_PLAIN, last)
    return bool(thieves) and (is_being(last) or not is_person)


def is_strange(parts: Premise, words: str) -> bool:
    """Whether anybody but the prize may be other than human."""
    prize = any_of(parts.target.rpartition("'s ")[2].split())
    rest = re.sub(rf"(?i)\b(?:{_FIGURES}|{prize})\b", "", words)
    return _are_odd(parts.thieves.called) or any(map(is_being, re.findall(r"[^\W\d]+", rest)))


def is_staffed(parts: Premise, place: str, words: str) -> bool:
    """Whether there is room for staff and locks, on a day and in a world in which they are as usual."""
    is_remote = era_of(words) == "future" or bool(worlds_of(words) - {"young"}) or mentions("fabulous", words)
    is_young = says("kids|\\w*children|schoolkids|years? olds?", parts.thieves.called)
    if is_remote or is_young or is_remarked_on(words, place) or mentions("strange", place):
        return False
    if place:
        return is_a("buildings", place) or ends_in("staffed", place) or place.startswith(("Fort ", "the Hotel "))
    # A valuable is kept under lock and key, unless it is said to be somewhere else, or with one of the family.
    is_kept = is_a("valuables", parts.target) or ends_in("treasures", parts.target) or is_party(parts.holder)
    is_private = parts.is_worn or bool(parts.roles and says("my|our|aunt|auntie|uncle|mrs", parts.roles[0]))
    is_outside = parts.is_elsewhere or parts.during or mentions("outdoors", words) or is_long_ago(words)
    is_outside = is_outside or says(r"(?:in|on) (?:an?|the) (?![\w' ]*safe)\w+", words)
    return is_kept and not (is_private or is_outside or fitting("prize", [parts.target]))


def foes_in(words: str) -> str:
    """The beasts, machines or dead that are said to be in the way."""
    if (found := re.search(r"(\w+)[- ]infested (?!with|by)", words)) and is_being(found[1]):
        return f"the {found[1].removesuffix('s')}s"
    ends = rf"(?=$|[,.;!]| (?:{'|'.join(LINKS)}|and|that|who|which)\b)"
    for found in re.finditer(
        rf"(?:{_BARRING}) (?=(?:the |an? |some |his |her )?(?:[a-z-]+ ){{0,2}}?([a-z]+){ends})", words
    ):
        if is_being(found[1]) and not is_a("places", found[1]) and found[1] not in ("dream", "afterlife"):
            return f"the {found[1]}"
    return ""


def are_many(foes: str) -> bool:
    return is_plural(foes) or foes.endswith((" undead", " mice", " geese"))


def one_of_them(foes: str) -> str:
    """The opposition takes a singular verb, and a swarm has no chief."""
    kind = head(foes)
    return (
        f"the wariest {kind[:-1]}"
        if re.search(r"(?<!ie)(?<!ve)(?<![sx]e)s$|zombies", kind)
        else f"the wariest of {foes}"
    )
