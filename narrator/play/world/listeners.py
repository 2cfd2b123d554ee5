"""Whom, or what, a player means by the name that they speak to."""

import re
from typing import Literal, cast

from engine import world as w
from narrator.base.matching import is_filler, words_in
from narrator.base.word_vectors import likeness
from narrator.play.world.known import Known
from narrator.play.world.mentions import NAMED, Mentions
from narrator.story.improv.words import lexicon

Sort = Literal["person", "beast", "thing", "prize", "nobody"]

_HER, _EITHER = ("woman", "women", "lady", "ladies"), ("one", "person", "people", "guys")
_ANYBODY = " ".join(("man men fellow guy chap bloke gentleman", *_HER, *_EITHER))
_LIKE: dict[Sort, str] = {
    "person": "man woman worker guest servant passenger student friend",
    "beast": "dog cat bird horse sheep rabbit insect fish animal",
    "thing": "table lamp machine door wall box statue tree building shoe",
}
_ALIKE = 0.35
NOBODY, PASSER_BY = "nobody", "a passer-by"
# Words that stand alone in a line, and that somebody's name may begin with.
_NO_NAMES = "madam ha ho love ok okay sec lad lads mate hi mine sup friends boy boys ta lol good stay yo go god son man"
_MEDIC = re.compile(r"\b(?:dr|doctor|medic\w*|surgeon|physician|nurse|professor)\b", re.IGNORECASE)
_VOICE = re.compile(r"a voice$|one of the voices$|the voice at ")
_SPOKEN_THROUGH = re.compile(r"(?:window|(?:tele)?phone|receiver|intercom|grille|hatch|keyhole|letterbox|curtain)s?")


def _head(name: str) -> str:
    """Of "the man at the gate", "man"."""
    noun = re.split(r" (?:at|in|on|with|from|by|behind|beside|next|who|of(?! the))\b", name)[0]
    return "".join(words_in(noun)[-1:])


def nicknamed(known: Known, word: str) -> w.Being | None:
    """As "Coop" is Cooper, and "Mrs P" is Mrs Pemberton."""
    title, _, last = word.lower().replace(".", "").rpartition(" ")
    short = re.sub(r"(?<=\w{3})(?:y|ie|s)$", "", last)
    if not title and (
        is_filler(last) or last in _NO_NAMES.split() or len(last) < 2 or (len(last) < 4 and not word.istitle())
    ):
        return None
    for person in known.of_kind("person"):
        parts = [part.lower() for part in known.name(person).split() if part.istitle()]
        if (not title or title in parts) and any(part.startswith(short) and part != title for part in parts):
            return person if last not in parts and person.source != "control" else None
    return None


def whoever_is_at(known: Known, name: str) -> w.Being | str | None:
    """A window or a telephone does not answer for itself."""
    if not _SPOKEN_THROUGH.fullmatch(_head(name)):
        return None
    # Whoever brought the job is on the players' side of it.
    inside = (each for each in known.at(known.here, "person") if each.source != "commission")
    return next(inside, None) or f"the voice at the {_head(name)}"


def group_called(known: Known, words: str) -> w.Being | None:
    """Several people who are here, or else those on the route whom the words best suit."""
    groups = [each for each in known.of_kind("person") if each.pronoun == "they" and known.name(each)[0].islower()]
    if here := [each for each in groups if each.place == known.world.here]:
        return here[0]
    ahead = [each for each in groups if each.source.startswith("obstacle")]
    fits = [likeness(words, f"{known.name(each)} {known.text(each.keys.about)}") for each in ahead]
    return ahead[fits.index(max(fits))] if max(fits, default=0) >= _ALIKE else None


def medic_among(known: Known, people: list[w.Being]) -> w.Being | None:
    def described(person: w.Being) -> str:
        return " ".join(map(known.text, (person.keys.name, person.keys.about, person.keys.also, person.keys.look)))

    return next((each for each in people if _MEDIC.search(described(each))), None)


def bystander(known: Known) -> str:
    """A beast that is here, or somebody of whom the scene was just told, though the world has no note of them."""
    things = map(known.name, known.at(known.here, "thing"))
    beast = next((each for each in things if lexicon().sort(_head(each)) == "beast"), "")
    told = known.told.strip().rpartition("\n")[2][-400:]
    if re.search(r"\bvoices?\b", told):
        return "one of the voices" if "voices" in told else "a voice"
    nouns = re.findall(r"\b(?:[Tt]he|[Aa]n?) ([a-z]+) (?:is|has|[a-z]+s)\b", told)
    unmet = (each for each in nouns if sort_of_noun(each) == "person" and not person_called(known, each))
    return beast or next((f"the {each}" for each in unmet), PASSER_BY)


def person_called(known: Known, name: str) -> w.Being | None:
    """By id, name or role. A mere "man" is somebody here, and "the tanker driver" is not any other driver."""
    people, mentions = known.of_kind("person"), Mentions(known, name)
    if exact := [each for each in people if name.casefold() in (str(each.id), known.name(each).casefold())]:
        return exact[0]
    person, head = mentions.best("person"), _head(name)
    if _VOICE.match(name):
        return None
    if not person and name.istitle() and not mentions.best(least=NAMED):
        return nicknamed(known, name)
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
    if name.lower() == NOBODY or _VOICE.match(name):
        return "nobody" if name.lower() == NOBODY else "person"
    thing, sort = Mentions(known, name).best("thing", least=NAMED), sort_of_noun(name)
    if name[0].isupper() and not name.lower().startswith(("the ", "a ")):
        sort = "beast" if thing and known.name(thing)[0].isupper() else "person"
    if thing and thing.source == "commission" and (sort != "person" or _head(name) in words_in(known.name(thing))):
        return "prize"
    return sort or ("thing" if thing else "person")
