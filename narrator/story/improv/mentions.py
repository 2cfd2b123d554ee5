"""Who in a request is a player, and what else it names, with no guess at the part that each one plays."""

import re

from narrator.story.improv.clauses import clauses
from narrator.story.improv.phrases import Phrase, find_verb, phrases, tokens
from narrator.story.improv.words import HELPERS, lexicon

_NAME = r"(?:the )?[A-Z][\w'-]*(?: [A-Z][\w'-]*)?"
_LISTED = re.compile(rf"(?:^|[,.;:] |\b(?:for|just|while|when) )({_NAME}(?:, {_NAME})* and {_NAME})(?![\w' ]*'s)")
# "they're health inspectors", "he's from the water board": who they say that they are.
_COVER = re.compile(
    r"(?i)(\b(?:convinc|persuad|tell|told|say|said|claim|pretend|insist)\w*(?: [\w.']+){0,5}?)"
    r" (?:that )?(?:they|s?he|we)(?:'re|'s| is| are| was| were) (from |with )?"
)
_CALLED = re.compile(r",? (?:called|named) ((?:[A-Z][\w'-]*)(?: [A-Z][\w'-]*)*)")
# These are in every Lacuna scene, so naming them says nothing.
_EVER_PRESENT = ("Control", "Blue City", "the radio")


def with_cover_marked(text: str) -> str:
    """A cover story put as "as ...", so that it is taken for nobody who is there."""
    return _COVER.sub(r"\1 as ", text)


def players_in(text: str) -> set[str]:
    """Agents, whoever is listed with "and", and a name with no title that starts a clause and acts."""
    words = lexicon()
    found = set(re.findall(r"\bAgent [A-Z][\w-]+", text))
    found |= set(re.findall(r"\b(?:when|because|after) ([A-Z]\w+) (?=[a-z])", text)) - set(_EVER_PRESENT)
    for listed in _LISTED.findall(text):
        found |= set(re.split(", | and ", listed))
    for clause in clauses(text):
        said = tokens(clause)
        first = next(phrases(said), None)
        if not first or not first.is_name or first.owner or first.link or first.sort != "person":
            continue
        acts = find_verb(said) is not None or HELPERS & set(said) or text.startswith(f"{first.text},")
        if acts and not (first.words[1:] and first.words[0].lower() in words.titles | words.ranks):
            found.add(first.text)
    return found


def _weight(phrase: Phrase) -> int:
    """A name of the table's own says most, and then somebody who is described."""
    has_name = any(word[0].isupper() for word in phrase.words)
    return 2 * has_name + (phrase.sort in ("person", "beast")) + bool(phrase.owner or phrase.words[1:])


def mentions_in(text: str, doer: str = "") -> list[Phrase]:
    """The people, things and places that are beyond doubt, the most telling first. `doer` is a player too."""
    words, players = lexicon(), players_in(text)
    found: dict[str, Phrase] = {}
    for clause in clauses(_CALLED.sub(r" \1;", with_cover_marked(text))):
        said = tokens(clause)
        verb = find_verb(said)
        for phrase in phrases(said if verb is None else [*said[:verb], ",", *said[verb + 1 :]]):
            is_lone = phrase.is_name and not phrase.words[1:] and phrase.sort == "person"
            is_ours = (
                phrase.text in {*players, doer} or phrase.head.lower() in words.party or phrase.text in _EVER_PRESENT
            )
            is_plain = phrase.sure or (phrase.plural and not phrase.words[2:] and not words.verb(phrase.head))
            if is_plain and not (is_lone or is_ours or phrase.link in ("as", "like") or phrase.sort == "abstract"):
                found.setdefault(phrase.text, phrase)
    return sorted(found.values(), key=_weight, reverse=True)
