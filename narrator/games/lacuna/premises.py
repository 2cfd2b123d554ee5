"""The place, the quarry, the incident and the people of a premise, picked out with no model."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from engine.lacuna.scenario import MAX_NAME, MAX_SUSPECTS, OwnSuspect
from engine.values import Authored
from narrator.base.content import checked_table, per_folder
from narrator.base.person import second_person
from narrator.story.improv.words import ARTICLES, HELPERS, JOINS, LINKS, PRONOUNS, is_plural, lexicon
from narrator.story.premises import OWNED, TIME, called, definite, is_name, is_somebody, is_somewhere

_TOKEN = re.compile(r"(?:Mrs?|Ms|Dr|St|Prof)\.|[^\s,.;:!?—()\"“”]+(?:[.,]\d+)*|[,.;:!?—()]")
_STOPS = frozenset(",.;:!?—()")
_UNKNOWN = frozenset(("who", "whoever", "someone", "somebody", "something", "what", "whatever"))
_FILLERS = (HELPERS - {"will", "may"}) | {"keeps", "keep", "being", "slowly", "secretly", "now", "also", "all", "still"}
_BREAKS = (LINKS | JOINS | PRONOUNS | _UNKNOWN | _FILLERS | {"why", "among", "amid"}) - {"open", "home", "round", "all"}
_AT = frozenset(("in", "at", "on", "aboard", "inside", "within", "through", "across", "around", "beneath", "under"))
_NEAR = frozenset(("from", "into", "during", "near", "off", "outside", "haunt", "stalk", "prowl", "terrorise"))
_LISTED = re.compile(r"\b(?:suspects?(?: are| include|:)|could be|might be|was it|is it|either) ([^.;?]+)", re.I)
_GONE = re.compile(
    r"(?:(?:has|have|had) )?(vanish|disappear|die)(?:e?s|e?d)?\b|(?:has |have )?(?:go(?:es|ne)?|went|is|are) (missing)"
    r"|(was|were|is|are|has been|have been|turns up|lies) ((?:found )?(?:dead|stolen|taken|shot|\w+ed))\b"
)
_MAX_INCIDENT = 90


class _Table(Authored):
    quarries: str
    hunting: str
    finding: str
    guarding: str
    fates: str
    dreams: str
    deeds: dict[str, tuple[str, str]]
    crimes: dict[str, tuple[str, str]]


@per_folder
def _words() -> _Table:
    return checked_table("lacuna", "premises", _Table, overlaid=True)


class Premise(NamedTuple):
    """Each is fit for the middle of a sentence, or empty."""

    place: str
    quarry: str
    incident: str
    people: tuple[OwnSuspect, ...]


class _Phrase(NamedTuple):
    leads: tuple[str, ...]  # The little words, verbs and stops since the last phrase.
    text: str
    rest: str  # All that follows it.

    @property
    def head(self) -> str:
        return re.sub(" (?:of|named|called) .*", "", self.text).rpartition(" ")[2].lower()

    def follows(self, verbs: str) -> bool:
        return not {_plain(each) for each in self.leads}.isdisjoint(verbs.split())


def parts_of(text: str, has_a_kit: Callable[[str], bool]) -> Premise:
    text = re.sub(r"(?i)\b(who|there|it|something|someone)'s\b", r"\1 is", text.replace("’", "'"))
    text = re.sub(r"(?i)^[\w -]{1,20}: (?=.{20})|\bone of (?=the|my|our|these)", _relabelled, text)
    phrases = list(_phrases(text.lower() if text.isupper() else text))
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


def _relabelled(found: re.Match[str]) -> str:
    """ "Noir:" says nothing of the case, though "Venice:" does; and one of the monks is all one phrase."""
    if found[0].lower().startswith("one of"):
        return "one_of "
    return found[0] if re.search("[A-Z0-9]", found[0][1:]) or is_somewhere(found[0][:-2]) else ""


def _plain(word: str) -> str:
    listed = " ".join((*_words().deeds, _words().hunting, _words().finding, _words().guarding)).split()
    past = {forms[0]: verb for verb, forms in _words().deeds.items()} | {"stolen": "steal", "eaten": "eat"}
    forms = (word, *(re.sub(end, to, word) for end in ("e?s$", "ing$", ".ing$", "ed$") for to in ("", "e")))
    return past.get(word) or next((form for form in forms if form in listed), "")


def _is_verb(word: str, run: list[str], leads: list[str], after: str) -> bool:
    low, words = word.lower(), lexicon()
    opens = after.lower() in ARTICLES or after == "one_of"
    if low in ("of", "one_of", "named", "called"):
        return False
    if not run:
        subject = bool(leads) and leads[-1] in _UNKNOWN | _FILLERS | {"that", "which", "we", "i", "they", "must"}
        if word != low and leads and leads[-1] not in _STOPS:
            return False
        if subject:
            tense = words.is_ing(low) or words.is_past(low) or low in ("dead", "missing")
            return bool(_plain(low) or tense or (leads[-1] not in HELPERS and (opens or low.endswith("s"))))
        bare = not leads or leads[-1] in _STOPS | {"and", "to"}
        is_order = low not in _words().crimes and (_plain(low) == low or words.verb(low) == low) and after != "of"
        return (
            bare and low not in ARTICLES and (opens or (is_order and after not in _STOPS and not words.is_place(low)))
        )
    if word != low or run[-1].lower() in ARTICLES | {"of", "one_of"} or run[-1].endswith(("'s", "s'")):
        return False
    ends = after in _BREAKS or after in _STOPS
    inflected = words.is_ing(low) or words.is_past(low)
    follows_noun = is_somebody(" ".join(run)) or run[-1].lower() in _words().quarries.split()
    if (words.is_place(low) or low == "set") and not opens:
        return False
    return (
        opens
        or (inflected and (ends or follows_noun or after[0].isupper()))
        or (low.endswith("s") and follows_noun and bool(_plain(low) or words.verb(low)))
        or bool(_GONE.match(f"{low} {after}"))
    )


def _phrases(text: str) -> Iterator[_Phrase]:
    tokens = list(_TOKEN.finditer(text))
    leads: list[str] = []
    run: list[str] = []
    for token, after in zip(tokens, [*(each[0] for each in tokens[1:]), "."], strict=False):
        word = token[0]
        low = word if run and word[0].isupper() else word.lower()
        breaks = low in _BREAKS or word in _STOPS or _is_verb(word, run, leads, after)
        anew = low in ARTICLES and bool(run) and run[-1] not in ("of", "one_of", "named", "called")
        anew &= not (run and run[-1][0].isupper() and after[0].isupper())  # Jack the Ripper
        if run and (breaks or anew):
            yield _Phrase(tuple(leads), " ".join(run).replace("one_of", "one of"), text[token.start() :])
            leads, run = [], []
        if breaks:
            leads.append(low)
        else:
            # A capital that only opens the sentence makes no name.
            opening = not run and (not leads or leads[-1] in ".?!") and not after[0].isupper()
            common = lexicon().sort(low) or low in (*_words().quarries.split(), *_words().crimes, *ARTICLES)
            run.append(low if opening and (common or is_plural(low) or after.islower() > (after in _BREAKS)) else word)
    # What trails off with no phrase to follow is kept for its verbs.
    yield _Phrase(tuple(leads), " ".join(run).replace("one_of", "one of"), "")


def _is_lost(phrase: _Phrase) -> bool:
    said = {*phrase.text.lower().split(), *phrase.rest.split()[1:2] * phrase.rest.startswith(("is ", "keeps "))}
    return not said.isdisjoint(_words().fates.split()) or phrase.follows(_words().guarding)


def _hunted(phrases: list[_Phrase]) -> _Phrase | None:
    words = _words()
    for each in phrases:
        kind = each.head in words.quarries.split() and not _GONE.match(each.rest)
        accused = bool(re.match(r"(?:who|that|which|\w+ing|behind)\b", each.rest)) and each.follows(words.finding)
        chased = each.follows(words.hunting) and _UNKNOWN.isdisjoint(each.leads) and not is_somewhere(each.text)
        chased &= each.head not in words.crimes and not is_plural(each.head) and _AT.isdisjoint(each.leads)
        if each.text and not _is_lost(each) and (kind or accused or chased):
            return each
    for before, each in pairwise(phrases):
        if each.leads == ("from",) and before.follows(words.guarding) and not is_somewhere(each.text):
            return each
    return next((each for each, after in pairwise(_unplaced(phrases)) if _does_it(each, after)), None)


def _unplaced(phrases: list[_Phrase]) -> list[_Phrase]:
    """Without those that only say where, which may stand between a subject and its verb."""
    return [each for each in phrases if not (each.leads and each.leads[-1] in _AT | {"from"})]


def _does_it(subject: _Phrase, after: _Phrase) -> bool:
    """Whether somebody is said outright to be committing a crime."""
    if not (_verb_of(after) and after.text and (_UNKNOWN | _STOPS | {"being", "and"}).isdisjoint(after.leads)):
        return False
    ongoing = lexicon().is_ing(_verb_of(after)) and not _is_lost(subject)
    unnamed = re.match("one of |[Tt]he [A-Z]", subject.text) or (
        re.match("an? ", subject.text) and is_somebody(subject.text)
    )
    crime = after.follows(" ".join(_words().deeds)) and not is_somewhere(subject.text)
    return bool(subject.text) and not _GONE.match(subject.rest) and (crime or bool(unnamed and ongoing))


def _verb_of(phrase: _Phrase) -> str:
    """The verb whose object it is, if that could be a crime."""
    verb = phrase.leads[-1] if phrase.leads else ""
    harmless = _plain(verb) and _plain(verb) not in _words().deeds
    return "" if harmless or verb in _BREAKS | _STOPS or verb in ("missing", "dead") else verb


def _deed(phrases: list[_Phrase], hunted: _Phrase | None) -> tuple[str, str, _Phrase | None]:
    """The quarry; and what it did and to whom, if the premise says that in the active voice."""
    quarry = ""
    if hunted:
        named = re.sub(r".* (?:named|called) ", "", hunted.text)
        quarry = (
            "" if hunted.head in ("hostile", "personality", "culprit") and named == hunted.text else definite(named)
        )
    objects = dict(pairwise(_unplaced(phrases)))
    for before, each in pairwise([_Phrase((), "", ""), *phrases]):
        # In "somebody at court is forging letters", the subject is a phrase away.
        leads = (*before.leads[-2:-1], *each.leads) if before not in _unplaced(phrases) else each.leads
        verb, unknown = _verb_of(each), next((word for word in leads[::-1] if word in _UNKNOWN), "")
        own = hunted is not None and objects.get(hunted) == each and _STOPS.isdisjoint(each.leads)
        if not (verb and each.text and (own or unknown)) or "being" in each.leads:
            continue
        past, agent = _words().deeds.get(_plain(verb), ("", ""))
        thing, whom = unknown in ("something", "what", "whatever"), _as_object(each.text)
        if (not quarry and not hunted) or quarry == "the thing":
            doing = f"{'is ' * lexicon().is_ing(verb)}{past if verb.endswith('en') else verb} {whom}"
            told = f"the {'thing that' if thing or quarry else 'one who'} {doing}"
            quarry = agent if agent and not (thing or quarry) else told if len(told) <= MAX_NAME else ""
        elif quarry.startswith("the one of "):
            quarry = agent
        doer = "something" if quarry.startswith("the thing") else quarry if hunted and quarry else "somebody"
        if _plain(verb) in ("haunt", "stalk", "prowl") and not is_somebody(each.text):
            return quarry, "", None
        ongoing = lexicon().is_ing(verb) or verb.endswith("s")
        done = f"began {lexicon().gerund(verb)}" if ongoing else past or verb
        incident = f"{doer} {done} {whom}"
        return quarry, incident * (len(incident) <= _MAX_INCIDENT), each
    return "" if quarry.startswith("the one of ") else quarry, "", None


def _as_object(text: str) -> str:
    text = re.sub(r" (?:named|called) ", " ", text)
    return definite(called(text)) if is_somebody(text) and not is_plural(text) and "one of" not in text else text


def _fate(phrases: list[_Phrase], hunted: _Phrase | None) -> tuple[str, _Phrase | None]:
    """What befell somebody, and who that is."""
    words = _words()
    for each in (each for each in phrases if each.text and each is not hunted):
        name = definite(called(re.sub(r".* (?:named|called) ", "", each.text)))
        name = each.text if each.text.startswith("one of") else name
        crime, _, whom = re.sub(r"^(?:an?|the) (?:\w+ (?!of))?", "", each.text).partition(" of ")
        if gone := _GONE.match(each.rest):
            was = "were" if gone[3] in ("were", "are", "have been") else "was"
            done = f"{gone[1].removesuffix('e')}ed" if gone[1] else "went missing" if gone[2] else f"{was} {gone[4]}"
            if not gone[4] or _plain(gone[4]) in words.deeds or re.search("dead|taken|found", gone[4]):
                return f"{name} {done}" * bool(name), each
        if crime.lower() in words.crimes:
            befell, alone = words.crimes[crime.lower()]
            return f"{definite(whom)} {befell}" if whom and definite(whom) and not is_plural(whom) else alone, each
    for each in (each for each in phrases if each is not hunted):
        owned = OWNED.match(each.text)
        if owned and owned[2].split()[0] in (*words.dreams.split(), *words.crimes):
            whose, crime = definite(called(owned[1])), owned[2].split()[0]
            return f"{whose} {words.crimes[crime][0]}" if crime in words.crimes else f"it came for {whose}", each
        name = re.sub(r".* (?:named|called) ", "", each.text)
        if _is_lost(each) and (is_somebody(name) or is_name(name)) and (name := definite(called(name))):
            return f"it came for {name}", each
    return "", None


def _place(phrases: list[_Phrase], has_a_kit: Callable[[str], bool]) -> str:
    spots = [spot for each in phrases if each.text and not TIME.search(each.text) for spot in _spots(each, has_a_kit)]
    return min(spots, key=lambda spot: spot[0], default=((), ""))[1]


def _spots(phrase: _Phrase, has_a_kit: Callable[[str], bool]) -> Iterator[tuple[tuple[int, bool], str]]:
    """What in a phrase could be the place, each with how doubtful it is."""
    lead = phrase.leads[-1] if phrase.leads else ""
    at, near = lead in _AT, lead in _AT | _NEAR or _plain(lead) in _NEAR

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
        yield from [((2, not at), text)] * (near or is_kitted(core))
    elif is_kitted(core) or is_somewhere(core):
        yield (0 if is_kitted(core) else 1, not near), text
    elif at and (phrase.head in _words().dreams.split() or (text == phrase.text and _is_a_thing(text))):
        yield (3 if has_a_kit(text) else 5, False), phrase.text
    elif is_somebody(core) or not phrase.leads:
        # "The lighthouse keeper" tells where, if nothing else does.
        yield from (((4, False), word) for word in core.split()[-2:-1] if word.islower() and has_a_kit(word))


def _is_a_thing(text: str) -> bool:
    head = text.rpartition(" ")[2]
    return text.split()[0] in ("a", "an", "the") and not lexicon().sort(head) and head not in ("loose", "run", "moon")


def _people(text: str, phrases: list[_Phrase]) -> tuple[OwnSuspect, ...]:
    listed, found = " ".join(_LISTED.findall(text)), dict[str, OwnSuspect]()
    for each in (each for each in phrases if each.text):
        about, _, name = re.sub(" called ", " named ", each.text).rpartition(" named ")
        at = bool(each.leads) and each.leads[-1] in _AT | _NEAR | {"to", "for"}
        person = is_somebody(about or name) or (is_name(name) and not (at or is_somewhere(name) or name.isupper()))
        many = (is_plural(each.head) and not is_name(called(name))) or name.startswith("one of")
        if not (person or each.text in listed) or many or _is_lost(each) or _GONE.match(each.rest):
            continue
        if re.match(rf"(?:and (?:\w+ ){{1,3}})?(?:must |are |is )?(?:{'|'.join(_words().hunting.split())})", each.rest):
            continue  # They are on the players' side.
        if each.head in ("suspect", "victim", "agent", "sleeper", "dreamer", "family", "crowd", "staff", "people"):
            continue
        about = about or (name.removesuffix(called(name)).strip() if is_somebody(name) else "")
        about = definite(about.lower()) if about and not about.startswith(("a ", "an ")) else about
        if (name := definite(called(name))) and not TIME.search(name):
            found.setdefault(name.casefold(), OwnSuspect(name, about))
    return tuple(found.values())[:MAX_SUSPECTS]
