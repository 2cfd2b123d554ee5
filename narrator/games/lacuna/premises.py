"""The place, the quarry, the incident and the people of a premise, picked out with no model."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from engine.lacuna.scenario import MAX_NAME, MAX_SUSPECTS, OwnSuspect
from narrator.base.person import second_person
from narrator.games.lacuna.premise_phrases import (
    BREAKS,
    GONE,
    STOPS,
    UNKNOWN,
    Phrase,
    phrases_of,
    plain_verb,
    vocabulary,
)
from narrator.story.improv.words import PRONOUNS, is_plural, lexicon
from narrator.story.premises import OWNED, TIME, called, definite, is_name, is_somebody, is_somewhere

_AT = frozenset(("in", "at", "on", "aboard", "inside", "within", "through", "across", "around", "beneath", "under"))
_NEAR = frozenset(("from", "about", "into", "during", "near", "off", "outside", "haunt", "stalk", "prowl", "terrorise"))
_LISTED = re.compile(r"\b(?:suspects?(?: are| include|:)|could be|might be|was it|is it|either) ([^.;?]+)", re.I)
_MAX_INCIDENT = 90


class Premise(NamedTuple):
    """Each is fit for the middle of a sentence, or empty."""

    place: str
    quarry: str
    incident: str
    people: tuple[OwnSuspect, ...]


def parts_of(text: str, has_a_kit: Callable[[str], bool]) -> Premise:
    phrases = phrases_of(text := text.replace("’", "'"))
    hunted = _hunted(phrases)
    quarry, incident, victim = _deed(phrases, hunted)
    if not incident:
        incident, victim = _fate(phrases, hunted)
    place = _place([each for each in phrases if each is not hunted], has_a_kit)
    others = [each for each in phrases if each not in (hunted, victim) and each.text != place]
    # With no article of its own, "Edo castle" or "occupied Paris" needs none.
    bare = re.fullmatch(r"[a-z]+ed [A-Z]\w+|[A-Z]\w+ [a-z]+", place) and not text.startswith(place)
    return Premise(
        place if bare and not re.match("(?i)an? |the ", place) else definite(place),
        quarry,
        second_person(incident),
        _people(text, others),
    )


def _is_lost(phrase: Phrase) -> bool:
    said = {*phrase.text.lower().split(), *phrase.rest.split()[1:2] * phrase.rest.startswith(("is ", "keeps "))}
    struck = bool(re.match(r"(?:is|lies) in a coma", phrase.rest))
    return struck or not said.isdisjoint(vocabulary().fates.split()) or phrase.follows(vocabulary().guarding)


def _hunted(phrases: list[Phrase]) -> Phrase | None:
    words, quarries = vocabulary(), vocabulary().quarries.split()
    for each in phrases:
        kind = each.head in quarries or (not _verb_of(each) and each.head.removesuffix("s") in quarries)
        kind &= not GONE.match(each.rest)
        kind &= not (OWNED.match(each.text) and each.head in words.dreams.split())
        accused = bool(re.match(r"(?:who|that|which|\w+ing|behind)\b", each.rest)) and each.follows(words.finding)
        chased = each.follows(words.hunting) and (UNKNOWN | PRONOUNS - {"we", "i"}).isdisjoint(each.leads[1:])
        chased &= UNKNOWN.isdisjoint(each.leads) and not is_somewhere(each.text)
        chased &= each.head not in words.crimes and not is_plural(each.head) and _AT.isdisjoint(each.leads)
        if each.text and not _is_lost(each) and (kind or accused or chased):
            return each
    for before, each in pairwise(phrases):
        if each.leads == ("from",) and before.follows(words.guarding) and not is_somewhere(each.text):
            return each
    return next((each for each, after in pairwise(_unplaced(phrases)) if _does_it(each, after)), None)


def _unplaced(phrases: list[Phrase]) -> list[Phrase]:
    """Without those that only say where, which may stand between a subject and its verb."""
    return [each for each in phrases if not (each.leads and each.leads[-1] in _AT | {"from"})]


def _does_it(subject: Phrase, after: Phrase) -> bool:
    """Whether somebody is said outright to be committing a crime."""
    if not (_verb_of(after) and after.text and (UNKNOWN | STOPS | {"being", "and"}).isdisjoint(after.leads)):
        return False
    ongoing = lexicon().is_ing(_verb_of(after)) and not _is_lost(subject)
    unnamed = re.match("one of |[Tt]he [A-Z]", subject.text) or (
        re.match("an? ", subject.text) and is_somebody(subject.text)
    )
    crime = after.follows(" ".join(vocabulary().deeds)) and not is_somewhere(subject.text)
    return bool(subject.text) and not GONE.match(subject.rest) and (crime or bool(unnamed and ongoing))


def _verb_of(phrase: Phrase) -> str:
    """The verb whose object it is, if that could be a crime."""
    *_, before, verb = "", "", *phrase.leads
    verb = before if verb in ("down", "up") and plain_verb(before) in vocabulary().deeds else verb
    harmless = plain_verb(verb) and plain_verb(verb) not in vocabulary().deeds
    return "" if harmless or verb in BREAKS | STOPS or verb in ("missing", "dead") else verb


def _deed(phrases: list[Phrase], hunted: Phrase | None) -> tuple[str, str, Phrase | None]:
    """The quarry; and what it did and to whom, if the premise says that in the active voice."""
    quarry = ""
    if hunted:
        named = re.sub(r".* (?:named|called) ", "", hunted.text)
        # Only one of them is Hostile.
        named = (
            named.removesuffix("s") if named.islower() and hunted.head[:-1] in vocabulary().quarries.split() else named
        )
        quarry = (
            "" if hunted.head in ("hostile", "personality", "culprit") and named == hunted.text else definite(named)
        )
    objects = dict(pairwise(_unplaced(phrases)))
    for before, each in pairwise([Phrase((), "", ""), *phrases]):
        # In "somebody at court is forging letters", the subject is a phrase away.
        leads = (*before.leads[-2:-1], *each.leads) if before not in _unplaced(phrases) else each.leads
        verb, unknown = _verb_of(each), next((word for word in leads[::-1] if word in UNKNOWN), "")
        own = hunted is not None and objects.get(hunted) == each and STOPS.isdisjoint(each.leads)
        if not (verb and each.text and (own or unknown)) or "being" in each.leads:
            continue
        past, agent = vocabulary().deeds.get(plain_verb(verb), ("", ""))
        thing, whom = unknown in ("something", "what", "whatever"), _as_object(each.text)
        if (not quarry and not hunted) or quarry == "the thing":
            doing = f"{'is ' * lexicon().is_ing(verb)}{past if verb.endswith('en') else verb} {whom}"
            told = f"the {'thing that' if thing or quarry else 'one who'} {doing}"
            quarry = agent if agent and not (thing or quarry) else told if len(told) <= MAX_NAME else ""
        elif quarry.startswith("the one of "):
            quarry = agent
        doer = "something" if quarry.startswith("the thing") else quarry if hunted and quarry else "somebody"
        if plain_verb(verb) in ("haunt", "stalk", "prowl") and not is_somebody(each.text):
            return quarry, "", None
        ongoing = lexicon().is_ing(verb) or verb.endswith("s")
        done = f"began {lexicon().gerund(verb)}" if ongoing else past or verb
        incident = f"{doer} {done} {whom}"
        return quarry, incident * (len(incident) <= _MAX_INCIDENT and not each.rest.startswith("to death")), each
    return "" if quarry.startswith("the one of ") else quarry, "", None


def _as_object(text: str) -> str:
    text = re.sub(r" (?:named|called) ", " ", text)
    return definite(called(text)) if is_somebody(text) and not is_plural(text) and "one of" not in text else text


def _fate(phrases: list[Phrase], hunted: Phrase | None) -> tuple[str, Phrase | None]:
    """What befell somebody, and who that is."""
    words, unplaced = vocabulary(), _unplaced(phrases)
    for each in (each for each in phrases if each.text and each is not hunted):
        name = definite(called(re.sub(r".* (?:named|called) ", "", each.text)))
        name = each.text if each.text.startswith("one of") else name
        crime, _, whom = re.sub(r"^(?:an?|the) (?:\w+ (?!of))?", "", each.text).partition(" of ")
        # In "the chef of an inn in Lyon has died", it is not Lyon that has.
        wheres = takewhile(
            lambda after: len(after.leads) == 1 and after not in unplaced, phrases[phrases.index(each) + 1 :]
        )
        if each in unplaced and (gone := GONE.match([each, *wheres][-1].rest)):
            was = "were" if gone[3] in ("were", "are", "have been") else "was"
            done = f"{gone[1].removesuffix('e')}ed" if gone[1] else "went missing" if gone[2] else f"{was} {gone[4]}"
            if not gone[4] or plain_verb(gone[4]) in words.deeds or re.search("dead|taken|found", gone[4]):
                return f"{name} {done}" * bool(name), each
        if crime.lower() in words.crimes and each.leads != ("to",):
            befell, alone = words.crimes[crime.lower()]
            return f"{definite(whom)} {befell}" if whom and definite(whom) and not is_plural(whom) else alone, each
    for each in (each for each in phrases if each is not hunted):
        owned = OWNED.match(each.text)
        if owned and each.head in (*words.dreams.split(), *words.crimes):
            whose, crime = definite(called(owned[1])), each.head
            return f"{whose} {words.crimes[crime][0]}" if crime in words.crimes else f"it came for {whose}", each
        name = re.sub(r".* (?:named|called) ", "", each.text)
        one = is_name(called(name)) or (is_somebody(name) and not is_plural(name))
        if _is_lost(each) and one and (name := definite(called(name))):
            return f"it came for {name}", each
    return "", None


def _place(phrases: list[Phrase], has_a_kit: Callable[[str], bool]) -> str:
    spots = [
        spot for each in phrases if each.text and _could_be_somewhere(each.text) for spot in _spots(each, has_a_kit)
    ]
    return min(spots, key=lambda spot: spot[0], default=((), ""))[1]


def _could_be_somewhere(text: str) -> bool:
    return not (TIME.search(text.partition(" of ")[0]) or re.match("no |an? (?:coma|trance|panic|hurry)$", text))


def _spots(phrase: Phrase, has_a_kit: Callable[[str], bool]) -> Iterator[tuple[tuple[int, bool], str]]:
    """What in a phrase could be the place, each with how doubtful it is."""
    lead = phrase.leads[-1] if phrase.leads else ""
    at, near = lead in _AT, lead in _AT | _NEAR or plain_verb(lead) in _NEAR

    def is_kitted(words: str) -> bool:
        """By its last word or two."""
        *_, one, last = "", *words.split()
        return has_a_kit(last) or (has_a_kit(f"{one} {last}") and not has_a_kit(one))

    # "The captain of a submarine" is aboard one, and a dream of a wedding is at it.
    owner, _, part = phrase.text.partition(" of ")
    text = part if part and not (is_somewhere(owner) or is_kitted(owner)) else phrase.text
    core = text.partition(" of ")[0]
    if (owned := OWNED.match(core)) and not (is_somewhere(core) or is_kitted(core)):
        text = core = owned[1]
    if is_name(re.sub(r"^(?:[a-z]+ed|the) ", "", text)) and not (is_somewhere(core) or is_somebody(text)):
        # A town or a planet will do only if nothing in it is named.
        vessel = text.startswith("the ") and is_kitted(core)
        yield from [((0 if vessel else 2, not at), text)] * (near or is_kitted(core))
    elif is_kitted(core) or is_somewhere(core):
        yield (0 if is_kitted(core) else 1, not near), text
    elif at and (phrase.head in vocabulary().dreams.split() or (text == phrase.text and _is_a_thing(text))):
        yield (3 if has_a_kit(text) else 5, False), phrase.text
    elif is_somebody(core) or at or not phrase.leads:
        # "The lighthouse keeper" tells where, if nothing else does.
        yield from (((4, False), word) for word in core.split()[-2:-1] if word.islower() and has_a_kit(word))


def _is_a_thing(text: str) -> bool:
    head = text.rpartition(" ")[2]
    return text.split()[0] in ("a", "an", "the") and not lexicon().sort(head) and head not in ("loose", "run", "moon")


def _people(text: str, phrases: list[Phrase]) -> tuple[OwnSuspect, ...]:
    listed, found = " ".join(_LISTED.findall(text)), dict[str, OwnSuspect]()
    for each in (each for each in phrases if each.text):
        about, _, name = re.sub(" called ", " named ", each.text).rpartition(" named ")
        at = bool(each.leads) and each.leads[-1] in _AT | _NEAR | {"to", "for"}
        person = is_somebody(about or name) or (is_name(name) and not (at or is_somewhere(name) or name.isupper()))
        many = (is_plural(each.head) and not is_name(called(name))) or name.startswith("one ")
        if not (person or each.text in listed) or many or _is_lost(each) or GONE.match(each.rest):
            continue
        if re.match(
            rf"(?:and (?:\w+ ){{1,3}})?(?:must |are |is )?(?:{'|'.join(vocabulary().hunting.split())})", each.rest
        ):
            continue  # They are on the players' side.
        if each.head in ("suspect", "victim", "agent", "sleeper", "dreamer", "family", "crowd", "staff", "people"):
            continue
        about = about or (name.removesuffix(called(name)).strip() if is_somebody(name) else "")
        about = definite(about.lower()) if about and not about.startswith(("a ", "an ")) else about
        if (name := definite(called(name))) and not TIME.search(name):
            found.setdefault(name.casefold(), OwnSuspect(name, about))
    return tuple(found.values())[:MAX_SUSPECTS]
