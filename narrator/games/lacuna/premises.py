"""The place, the quarry, the incident and the people of a premise, picked out with no model."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from engine.lacuna.scenario import MAX_NAME, OwnSuspect
from narrator.base.person import second_person
from narrator.games.lacuna.premise_people import group_in, has_a_list, members_of, people_in
from narrator.games.lacuna.premise_phrases import (
    AT,
    GONE,
    NEAR,
    STOPS,
    UNKNOWN,
    Phrase,
    is_a_place,
    is_a_time,
    is_sound,
    phrases_of,
    plain_verb,
    verb_of,
    vocabulary,
)
from narrator.games.lacuna.premise_trouble import trouble_in
from narrator.story.improv.words import HELPERS, PRONOUNS, is_plural, lexicon
from narrator.story.premises import OWNED, called, definite, is_name, is_somebody, is_somewhere
from narrator.story.settings import era_of

_MAX_INCIDENT = 90
_WHEN = re.compile(r"in (?:winter|summer|spring|autumn|\d)|during |,? ?\d{4}")


class Premise(NamedTuple):
    """Each is fit for the middle of a sentence, or empty."""

    place: str
    quarry: str
    incident: str
    trouble: str
    people: tuple[OwnSuspect, ...]
    shortlist: int  # How many people there are, if the premise says that the culprit is one of them.


def parts_of(text: str, has_a_kit: Callable[[str], bool]) -> Premise:
    phrases = phrases_of(text := text.replace("’", "'"))
    hunted = _hunted(phrases)
    quarry, incident, victim = _deed(phrases, hunted)
    if not incident:
        incident, victim = _fate(phrases, hunted)
    place = _place([each for each in phrases if each is not hunted], has_a_kit)
    others = [each for each in phrases if each not in (hunted, victim) and each.text != place]
    people = members_of(*group) if (group := group_in(phrases)) else people_in(text, phrases, others)
    # With no article of its own, "Edo castle" or "occupied Paris" needs none.
    bare = re.fullmatch(r"[a-z]+ed [A-Z]\w+|[A-Z]\w+ [a-z]+", place) and not text.startswith(place)
    named = place if bare and not re.match("(?i)an? |the ", place) else definite(place)
    homes = (vocabulary().homes.get(word.removesuffix("s"), "") for word in re.findall(r"\w+", text.lower()))
    if hunted and not is_sound(hunted.text):
        quarry = incident = ""
    if victim and not is_sound(victim.text.removeprefix("one of ")):
        quarry, incident = quarry * (not re.match("the (?:one who|thing that) ", quarry)), ""
    return Premise(
        named or next(filter(None, homes), ""),
        quarry,
        second_person(incident),
        trouble_in([each for each in phrases if each is not hunted], place, victim, [each.name for each in people]),
        people,
        len(people) if len(people) > 1 and (group or has_a_list(text)) else 0,
    )


def _is_lost(phrase: Phrase) -> bool:
    said = {*phrase.text.lower().split(), *phrase.rest.split()[1:2] * phrase.rest.startswith(("is ", "keeps "))}
    struck = bool(re.match(r"(?:is|lies) in a coma", phrase.rest))
    return struck or not said.isdisjoint(vocabulary().fates.split()) or phrase.follows(vocabulary().guarding)


def _hunted(phrases: list[Phrase]) -> Phrase | None:
    words, quarries = vocabulary(), vocabulary().quarries.split()
    for each in phrases:
        kind = each.head in quarries or (not verb_of(each) and each.head.removesuffix("s") in quarries)
        kind &= not GONE.match(each.rest)
        kind &= not (OWNED.match(each.text) and each.head in words.dreams.split())
        accused = bool(re.match(r"(?:who|that|which|\w+ing|behind)\b", each.rest)) and each.follows(words.finding)
        chased = each.follows(words.hunting) and (UNKNOWN | PRONOUNS - {"we", "i"}).isdisjoint(each.leads[1:])
        chased &= UNKNOWN.isdisjoint(each.leads) and not is_somewhere(each.text)
        chased &= each.head not in words.crimes and not is_plural(each.head) and AT.isdisjoint(each.leads)
        if each.text and not _is_lost(each) and (kind or accused or chased):
            return each
    for before, each in pairwise(phrases):
        if each.leads == ("from",) and before.follows(words.guarding) and not is_somewhere(each.text):
            return each
    return next((each for each, after in pairwise(_unplaced(phrases)) if _does_it(each, after)), None)


def _unplaced(phrases: list[Phrase]) -> list[Phrase]:
    """Without those that only say where, which may stand between a subject and its verb."""
    placed = [each for each in phrases if each.leads[-1:] == ("to",) and is_name(each.text)]
    return [each for each in phrases if not (each in placed or (each.leads and each.leads[-1] in AT | {"from"}))]


def _does_it(subject: Phrase, after: Phrase) -> bool:
    """Whether somebody is said outright to be committing a crime."""
    if not (verb_of(after) and after.text and (UNKNOWN | STOPS | {"being", "and"}).isdisjoint(after.leads)):
        return False
    ongoing = lexicon().is_ing(verb_of(after)) and not _is_lost(subject)
    unnamed = re.match("one of |[Tt]he [A-Z]", subject.text) or (
        re.match("an? ", subject.text) and is_somebody(subject.text)
    )
    crime = after.follows(" ".join(vocabulary().deeds)) and not is_somewhere(subject.text)
    return bool(subject.text) and not GONE.match(subject.rest) and (crime or bool(unnamed and ongoing))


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
        verb, unknown = verb_of(each), next((word for word in leads[::-1] if word in UNKNOWN), "")
        own = hunted is not None and objects.get(hunted) == each and STOPS.isdisjoint(each.leads)
        if not (verb and each.text and (own or unknown)) or "being" in each.leads:
            continue
        if re.match(r"(?:, \w+,)? ?out of ", each.rest):
            continue  # To cut somebody out of a film is not to cut them.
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
        if each in unplaced and "among" not in each.leads and (gone := GONE.match([each, *wheres][-1].rest)):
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
    trimmed = (each._replace(text=_trimmed(each.text, has_a_kit)) for each in phrases)
    spots = [
        spot for each in trimmed if each.text and _could_be_somewhere(each.text) for spot in _spots(each, has_a_kit)
    ]
    return min((spot for spot in spots if is_sound(spot[1])), key=lambda spot: spot[0], default=((), ""))[1]


def _trimmed(text: str, has_a_kit: Callable[[str], bool]) -> str:
    """A submarine stuck is a submarine, a dig team is at a dig, and a whole case will not fit in a hotel room."""
    rest, _, last = text.rpartition(" ")
    if last in ("room", "suite", "cabin", "cell") and has_a_kit(whole := rest.rpartition(" ")[2]):
        return f"the {whole}"
    trails = last in vocabulary().trailing.split() or (last.islower() and lexicon().is_past(last))
    is_band = last in vocabulary().bands.split() and not is_a_place(last) and not has_a_kit(last)
    return rest if trails or (is_band and is_a_place(rest)) else "" if is_band else text


def _could_be_somewhere(text: str) -> bool:
    return not (is_a_time(text) or re.match("no |an? (?:coma|trance|panic|hurry)$", text))


def _spots(phrase: Phrase, has_a_kit: Callable[[str], bool]) -> Iterator[tuple[tuple[int, bool], str]]:
    """What in a phrase could be the place, each with how doubtful it is."""
    lead = phrase.leads[-1] if phrase.leads else ""
    if lead in HELPERS | {"not"} and " " not in phrase.text:
        return  # In "it will not stop" there is no bus stop.
    at, near = lead in AT, lead in AT | NEAR or plain_verb(lead) in NEAR
    opens = not phrase.leads and is_a_place(phrase.text) and phrase.rest.startswith((",", ".", ":", "on ", "in "))
    near |= opens  # It sets the scene.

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
        near |= not phrase.leads and bool(_WHEN.match(phrase.rest) or (era_of(text) and " " in text))
        yield from [((0 if vessel else 2, not at), text)] * (near or is_kitted(core))
    elif is_kitted(core) or is_a_place(core):
        yield (0 if is_kitted(core) or at or opens else 1, not near), text
    elif at and (phrase.head in vocabulary().dreams.split() or (text == phrase.text and _is_a_thing(text, lead))):
        yield (3 if has_a_kit(text) else 5, False), phrase.text
    elif is_somebody(core) or at or not phrase.leads:
        # "The lighthouse keeper" tells where, if nothing else does.
        yield from (((4, False), word) for word in core.split()[-2:-1] if word.islower() and has_a_kit(word))


def _is_a_thing(text: str, lead: str) -> bool:
    """One that no list knows is taken for the place only when it is brought in as one: "at a tannery"."""
    brought_in = (
        text.split()[0] in ("a", "an", "the") if lead in ("at", "aboard") else bool(re.match(r"an? \S+ ", text))
    )
    head = text.rpartition(" ")[2]
    return brought_in and lead in ("at", "aboard", "in", "on") and not lexicon().sort(head) and not is_plural(head)
