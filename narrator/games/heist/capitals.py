"""Giving back the capitals and apostrophes that a hurried premise leaves out of its names."""

import re

from narrator.base.text import headline
from narrator.base.word_vectors import vector
from narrator.games.heist.nouns import any_of, listed
from narrator.story.improv.words import ARTICLES, HELPERS, JOINS, LINKS, PRONOUNS, lexicon

_TITLES = "mr|mrs|ms|dr|sir|lord|lady|aunt|auntie|uncle|captain|professor|king|queen|senator|principal"
# Only after such words can a plural be taken for an owner: "help the monks escape" has none.
_OWNER = re.compile(
    r"\b((?i:steal|nick|lift|swipe|grab|take|get|rob|from|on|in) (?:back )?(my |our |the |an? |))"
    r"((?:[a-z]+ )??)([a-z]+?)(?:(?<=ss)e)?s(?= ([a-z]+))"
)
_LITTLE = LINKS | JOINS | HELPERS | PRONOUNS | ARTICLES | {"of", "named", "next"}


def with_capitals(text: str) -> str:
    words, names = lexicon(), {*listed("names"), *listed("towns"), *listed("people")}

    def titled(found: re.Match[str]) -> str:
        name = found[2]
        is_common = name in _LITTLE or words.sort(name) or words.verb(name) or words.is_ing(name) or words.is_past(name)
        is_name = name in names or (not is_common and (found[1] in ("mr", "mrs", "ms", "dr") or found[3]))
        return f"{found[1].capitalize()} {name.capitalize()}" if is_name else found[0]

    def owning(found: re.Match[str]) -> str:
        lead, article, first, owner, owned = found.groups()
        is_role = (
            words.sort(owner) == "person" or owner in listed("folk") or "illion" in owner or first.endswith("pop ")
        )
        # With no article, a word that no list knows is a name: "willy wonkas hat".
        is_name = not (article or is_role) and (first.strip() in names or not any(vector(f"{owner} {owner}s")))
        is_owned = not ({owned, first.strip()} & _LITTLE or words.is_ing(owned) or words.is_past(owned))
        if not (is_owned or (is_name and owned == "lost")) or not (is_name or owner in names or (is_role and article)):
            return found[0]
        return f"{lead}{(first + owner).title() if is_name else first + owner}'s"

    text = _OWNER.sub(owning, text) if text[1:].islower() else text
    text = re.sub(r"(?i)\b(?<!two )(?<!three )(?<!four )(grand[mp]a)s(?= (?!and|are)[a-z])", r"\1's", text)
    text = re.sub(rf"\b({_TITLES}) ([a-z]+)(?=('s|))", titled, text)
    text = re.sub(rf"(?<=from )(?:{_TITLES})(?= [A-Z])", lambda found: found[0].capitalize(), text)
    text = re.sub(r"\bworlds(?= \w+est | most | only )", "world's", text)
    text = re.sub(r"(?<=\bnamed )(?!after)[a-z]", lambda found: found[0].upper(), text)
    text = re.sub(rf"\b(?:{any_of(listed('long_names'))})\b", lambda found: headline(found[0]), text)
    text = re.sub(rf"\b(?:{any_of(listed('initials'))})\b", lambda found: found[0].upper(), text)
    return re.sub(r"\b[a-z]+\b", lambda found: found[0].capitalize() if found[0] in names else found[0], text)
