"""Whom, or what, a player means by the name that they speak to."""

import re
from typing import Literal, cast

from engine import world as w
from narrator.base.matching import words_in
from narrator.base.word_vectors import likeness
from narrator.play.world.known import Known
from narrator.play.world.mentions import NAMED, Mentions
from narrator.story.improv.words import lexicon

Sort = Literal["person", "beast", "thing", "prize"]

_HER, _EITHER = ("woman", "women", "lady", "ladies"), ("one", "person", "people", "guys")
_ANYBODY = " ".join(("man men fellow guy chap bloke gentleman", *_HER, *_EITHER))
_LIKE: dict[Sort, str] = {
    "person": "man woman worker guest servant passenger student friend",
    "beast": "dog cat bird horse sheep rabbit insect fish animal",
    "thing": "table lamp machine door wall box statue tree building shoe",
}
_ALIKE = 0.35


def _head(name: str) -> str:
    """Of "the man at the gate", "man"."""
    noun = re.split(r" (?:at|in|on|with|from|by|behind|beside|next|who|of(?! the))\b", name)[0]
    return "".join(words_in(noun)[-1:])


def person_called(known: Known, name: str) -> w.Being | None:
    """By id, name or role. A mere "man" is somebody here, and "the tanker driver" is not any other driver."""
    people, mentions = known.of_kind("person"), Mentions(known, name)
    if exact := [each for each in people if name.casefold() in (str(each.id), known.name(each).casefold())]:
        return exact[0]
    person, head = mentions.best("person"), _head(name)
    if not mentions.content() and (subject := mentions.subject()) and subject.kind == "person":
        return subject
    if head in _ANYBODY.split() and not (person and mentions.score(person) > NAMED + 0.6):
        if re.search(r" (?:at|in|on|with) ", name) and mentions.content(person, beside=_ANYBODY):
            return None
        unlike = "he" if head in _HER else "" if head in _EITHER else "she"
        near = [each for each in known.at(known.here, "person") if each.pronoun != unlike]
        return person if person in near else next(iter(near), None)
    if not person or (mentions.best("person", "thing") != person and mentions.score(person) < NAMED + 0.5):
        return None
    return person if mentions.score(person) > NAMED + 0.6 or Mentions(known, head).score(person) else None


def sort_of_noun(name: str) -> Sort | None:
    head = _head(name)
    if (listed := "person" if head in _ANYBODY.split() else lexicon().sort(head)) in ("person", "beast"):
        return cast("Sort", listed)
    alike = {sort: max(likeness(head, word) for word in words.split()) for sort, words in _LIKE.items()}
    return max(alike, key=alike.__getitem__) if max(alike.values()) >= _ALIKE else None


def sort_of(known: Known, name: str) -> Sort:
    """For a name that is nobody's in the world."""
    thing, sort = Mentions(known, name).best("thing", least=NAMED), sort_of_noun(name)
    if name[0].isupper() and not name.lower().startswith(("the ", "a ")):
        sort = "beast" if thing and known.name(thing)[0].isupper() else "person"
    if thing and thing.source == "commission" and sort != "person":
        return "prize"
    return sort or ("thing" if thing else "person")
