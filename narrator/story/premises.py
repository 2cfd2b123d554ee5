"""What both games make of a premise's phrases with no model: who is a person, and which kit fits."""

import re
from collections.abc import Mapping
from typing import Protocol

from engine.era import Era
from narrator.base.matching import words_in
from narrator.base.person import second_person
from narrator.story.improv.words import ARTICLES, lexicon
from narrator.story.settings import era_of, is_long_ago, says

MAX_PHRASE = 60
NAME = re.compile(r"(?:[A-Z][\w'-]*\.? (?:& )?)*[A-Z][\w'-]*$")
OWNED = re.compile(r"(.+?)(?:'s|(?<=s)') (.+)")
TIME = re.compile(
    r"(?:^| )(?:\d+0s|\d{3,4}(?: ?(?:BC|AD))?|\w*day|\w*night|dawn|dusk|noon|eve|evening|morning|hours?|minutes?|days"
    r"|weeks?|years?|century|era|age|winter|summer|time|storm|blizzard|blackout|war|transit|secret|disguise|sight)$",
    re.IGNORECASE,
)
_DATED = re.compile(r"^(?:\d+0s|\d{4}|ancient|medieval|[Vv]ictorian|[Rr]enaissance|feudal) (?=[A-Z])")
_CHAT = re.compile(r"(?i)(?<!\d) (w/o|w/|b/c|b4|bc|cuz|coz|btw|tho|asap)(?= |$)")
_SPELT = {"w/o": " without", "w/": " with", "b4": " before"}
_GONE = "dead|late|deceased|missing|murdered|killed|slain|poisoned|drowned|vanished|disappeared|died|dies"


class Tagged(Protocol):
    @property
    def tags(self) -> str: ...
    @property
    def era(self) -> Era | None: ...
    @property
    def timeless(self) -> bool: ...


def spelt_out(text: str) -> str:
    """Chat's short forms end a phrase, as the words that they stand for do."""
    return _CHAT.sub(lambda found: _SPELT.get(found[1].lower(), ","), text)


def is_gone(name: str, text: str) -> bool:
    """Whether the premise calls them dead or missing, so that they must not be met."""
    last = re.escape(name.rpartition(" ")[2])
    before = rf"(?:{_GONE}|(?:death|murder|funeral|ghost|body) of)(?: [\w.]+){{0,2}} {last}"
    after = rf"{last}(?:,[^,.]+,|,? who)?(?: (?:is|was|has|had|been|just|found|went|gone|now))* (?:{_GONE})"
    later = rf"{last}\b[^.]*(?:\. )?\b(?:s?he (?:is |was |has )?(?:{_GONE})|(?:his|her) (?:death|funeral|murder))"
    return says(rf"{before}|{after}|{later}|{last}'s (?:death|funeral|murder|ghost|ashes|grave|widow)", text)


def fitting(kits: Mapping[str, Tagged], text: str, setting: str = "") -> list[str]:
    """The best first, of those that suit the setting's era. The last word says most: a museum train is a train."""
    said, era, long_ago, scores = f" {' '.join(words_in(text))} ", era_of(setting), is_long_ago(setting), {}
    for name, kit in kits.items():
        if (era and kit.era not in (None, era)) or (long_ago and not kit.timeless):
            continue
        # Whole words only: an office has no officers.
        tags = "|".join(" ".join(words_in(tag)) for tag in sorted((*kit.tags.split(), name), key=len)[::-1])
        if found := [(match.end(1), len(match[1])) for match in re.finditer(rf"(?= ({tags})s? )", said)]:
            scores[name] = (*max(found), kit.era == era)
    return sorted(scores, key=lambda name: scores[name], reverse=True)


def fitting_place(kits: Mapping[str, Tagged], place: str, setting: str = "") -> list[str]:
    """A pharaoh's barge is no tomb, but a museum's cellar is in a museum."""
    if says("sunken|wrecked|crashed|abandoned|derelict", place):
        return []  # A kit's people would all be at work in it.
    owner, _, own = place.rpartition("'s ")
    return fitting(kits, own, setting) or ([] if is_somebody(owner) else fitting(kits, owner, setting))


def is_somebody(phrase: str) -> bool:
    said = re.sub(r" of .*", "", phrase).split()
    if not said or said[-1].lower() in lexicon().party:
        return False
    # A name is a person's if a word for a person comes before it: "the oligarch Dmitri Volkov", "Lady Ash".
    if (name := NAME.search(" ".join(said))) and not OWNED.match(name[0]) and not is_somewhere(said[-1]):
        said = said[-len(name[0].split()) - 1 :]
        return any(map(is_role, words_in(" ".join(word for word in said if not word.endswith("'s")))))
    return is_role(said[-1]) or says("\\w+'s men", phrase)


def is_role(word: str) -> bool:
    return lexicon().sort(word) == "person" or word.lower() in lexicon().titles


def is_somewhere(phrase: str) -> bool:
    return lexicon().is_place(phrase.rpartition(" ")[2])


def is_name(phrase: str) -> bool:
    return bool(NAME.fullmatch(_DATED.sub("", phrase))) and phrase.split()[0].lower() not in ARTICLES


def called(phrase: str) -> str:
    """ "Her sister Ingrid" goes by her name."""
    name = NAME.search(phrase)
    if not name or re.search(" (?:of|and) ", phrase) or re.fullmatch(f"(?:[Tt]he|an?) {re.escape(name[0])}", phrase):
        return phrase
    return name[0] if is_somebody(phrase) else phrase


def definite(phrase: str) -> str:
    """Fit for the middle of a sentence; empty if it is too long to be a name."""
    # The Koh-i-Noor is nobody's "I".
    phrase = phrase if "-i-" in phrase else second_person(_DATED.sub("", phrase))
    if len(phrase) > MAX_PHRASE:
        phrase = phrase.partition(" of ")[0]
    if not phrase or len(phrase) > MAX_PHRASE:
        return ""
    phrase = re.sub(r"^(?:an?|some|the|his|her|their|its) (?:own )?", "the ", phrase, flags=re.IGNORECASE)
    phrase = re.sub(r"^(?i:another) ", "the other ", phrase)
    # A name may own or be joined to more: "Caesar's will". In "Viking swords" it only describes.
    is_proper = is_name(re.split(r"'s? | of | and ", phrase)[0].strip("0123456789 "))
    return (
        phrase
        if is_proper or re.match(r"the |[Yy]our |all |(?:every|some)(?:one|body)'s |grand[mp]a's ", phrase)
        else f"the {phrase}"
    )
