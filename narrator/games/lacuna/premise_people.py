"""Who in a premise may be a suspect. A doubt leaves somebody out, since a victim must never be questioned."""

import re
from itertools import pairwise

from engine.lacuna import house
from engine.lacuna.scenario import MAX_NAME, MAX_SUSPECTS, OwnSuspect
from narrator.games.lacuna.premise_phrases import AT, GONE, NEAR, UNKNOWN, Phrase, is_person, is_sound, vocabulary
from narrator.story.improv.words import LINKS, is_plural, lexicon
from narrator.story.premises import OWNED, TIME, called, definite, is_gone, is_name, is_somewhere

_LISTED = re.compile(r"\b(?:suspects?(?: are| include|:)|could be|might be|was it|is it|either) ([^.;?]+)", re.I)
_GUILTY = re.compile(r"(?:is|has been|was) (?:doing|behind|lying|responsible|guilty|not|the|an?)\b|did")
_COUNTS = [
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "twenty",
]
_MEMBERS = (
    ("eldest", "listened to by the rest"),
    ("youngest", "often overlooked"),
    ("quietest", "always at the edge of things"),
    ("tallest", "hard to miss"),
)
_NOBODY = ("suspect", "victim", "agent", "sleeper", "dreamer", "crowd", "people", "person", "man", "woman", "figure")


def _is_harm(words: str) -> bool:
    return bool(
        re.search(rf"\b(?:{'|'.join(vocabulary().harms.split())})(?:\w?(?:e|e?s|e?d|ing|y|ion|ance))?\b", words)
    )


def _is_apposed(first: Phrase, second: Phrase) -> bool:
    """ "A grandmaster, Anton Reyl," and "Anton Reyl, a grandmaster," are one person, where a list would go on."""
    names = [is_name(each.text) for each in (first, second)]
    goes_on = re.match(r",? ?(?:and|or) |, (?:the|an?|his|her|[A-Z]\w+) ", second.rest)
    is_open = bool(first.leads) and first.leads[-1] in AT | NEAR and not is_person(first.text)
    return second.leads in ((",",), ("(",)) and names[0] != names[1] and not goes_on and not is_open


def selves_of(phrase: Phrase, phrases: list[Phrase]) -> tuple[Phrase, ...]:
    return next((pair for pair in pairwise(phrases) if phrase in pair and _is_apposed(*pair)), (phrase,))


def is_victim(phrase: Phrase, phrases: list[Phrase]) -> bool:
    first, last = (selves := selves_of(phrase, phrases))[0], selves[-1]
    # What is said of them runs to the end of the clause, past an aside and any others who share their fate.
    said = re.sub(r"^, [^,.;]+, (?=[a-z])|^[,)] ?|^and (?:\S+ ){1,3}?(?=(?:were|are|have) )", "", last.rest)
    said = re.split(r"[,.;:!?]| (?:and|but|while|when|after|because|that|to have) ", f" {said}")[0]
    # In "Pike buried a man" it is the man.
    said = re.sub(
        r"(?:^ *found|\b\w+(?:ed|s|ing)) (?:an?|the|his|her|their) .*|\b(?:deaths|murders|bodies)\b", "", said
    )
    later = re.search(r"\b(?:s?he|his|her)(?: is| was| has| had)? (\w+)", last.rest)
    done = " ".join(first.leads[-2:])
    is_widow = bool(re.search(r"\bwidow\b", phrase.text))
    return (
        _is_harm(f"{said} {done} {'' if is_widow else phrase.text} {later[1] if later else ''}")
        or bool(GONE.match(last.rest.lstrip(",) ")))
        or not set(phrase.text.lower().split()).isdisjoint(vocabulary().fates.split())
        or first.follows(f"{vocabulary().guarding} {vocabulary().finding} {' '.join(vocabulary().deeds)}")
    )


def _does_something(phrase: Phrase) -> bool:
    verb = re.sub(r"^(?:and (?:[A-Z]\S* )+|from \w+ )", "", phrase.rest).partition(" ")[0]
    return verb.isalpha() and verb not in LINKS | AT | NEAR | {"has", "have", "had", "where", "when", "after", "at"}


def has_a_list(text: str) -> bool:
    return bool(_LISTED.search(text))


def _is_listed(phrase: Phrase, listed: str) -> bool:
    """Whether it is a whole member of the list, and not a thing that is said of one."""
    return bool(re.search(rf"(?:^|, | or | and |either ){re.escape(phrase.text)}(?:,| or | and | who |$)", listed))


def people_in(text: str, phrases: list[Phrase], candidates: list[Phrase]) -> tuple[OwnSuspect, ...]:
    listed, found = ", ".join(_LISTED.findall(text)), dict[str, OwnSuspect]()
    for each in (each for each in candidates if each.text):
        selves = (each,) if _is_listed(each, listed) else selves_of(each, phrases)
        if len(selves) > 1 and not (is_name(each.text) and all(one in candidates for one in selves)):
            continue
        about, _, name = re.sub(" called ", " named ", each.text).rpartition(" named ")
        about = about or next((one.text for one in selves if one is not each), "")
        at = bool(each.leads) and each.leads[-1] in AT | NEAR | {"to", "for"}
        # A bare name may be a town's or a ship's, unless it does something or stands among people.
        acts = is_name(name) and not (at or is_somewhere(name) or name.isupper()) and _does_something(each)
        if at and not about and re.fullmatch("[a-z]+", name):
            continue  # "Kyle from security".
        if _is_listed(each, listed) and not is_gone(name, text):
            about = about or (name.removesuffix(called(name)).strip() if is_person(name) else "")
            if is_sound(name) and (name := definite(called(name))):
                found.setdefault(name.casefold(), OwnSuspect(name, about and definite(about.lower())))
            continue
        among_people = is_name(name) and not at and bool(found) and each.leads in ((",",), ("and",), ("or",))
        person = is_person(about or name) or (not about and (acts or among_people))
        many = (is_plural(each.head) and not is_name(called(name))) or each.head in vocabulary().bands.split()
        if (
            not (person or each.text in listed)
            or many
            or not is_sound(name)
            or is_victim(each, phrases)
            or is_gone(name, text)
        ):
            continue
        hunts = rf"(?:and (?:\w+ ){{1,3}})?(?:must |are |is )?(?:{'|'.join(vocabulary().hunting.split())}|investigat)"
        if re.match(hunts, selves[-1].rest.lstrip(", ")):
            continue  # They are on the players' side.
        # "A child" or "a caller" is more often whom it happens to than who did it.
        is_passing = re.match("(?i)an? ", name) and not is_name(called(name))
        if each.text not in listed and (each.head in _NOBODY or is_passing):
            continue
        about = about or (name.removesuffix(called(name)).strip() if is_person(name) else "")
        about = definite(about.lower()) if about and not about.startswith(("a ", "an ")) else about
        if (name := definite(called(name))) and not TIME.search(name):
            found.setdefault(name.casefold(), OwnSuspect(name, about))
    return tuple(found.values())[:MAX_SUSPECTS]


def group_in(phrases: list[Phrase]) -> tuple[str, int] | None:
    """Those of whom the culprit is said to be one, and how many of them can be suspects."""
    quarries, bands = vocabulary().quarries.split(), vocabulary().bands.split()
    for before, each in pairwise([Phrase((), "", ""), *phrases]):
        if re.search(r"(?i)\bone of (?:them|whom) (?:is|has|did|was)", each.rest):
            each = each._replace(text=f"one of {each.text}", rest="")
        text = re.sub(r"^one of ", "", each.text)
        head, lead = text.rpartition(" ")[2].lower(), each.leads[-1] if each.leads else ""
        are_people = head in bands or (is_plural(head) and is_person(text))
        if text != each.text:
            is_it = are_people or (is_plural(head) and bool(_GUILTY.match(each.rest)))
        else:
            culprit = not UNKNOWN.isdisjoint(each.leads[-2:]) or (len(each.leads) == 1 and before.head in quarries)
            is_it = are_people and (lead == "among" or (culprit and lead in ("in", "on", "from", "within")))
            is_it |= culprit and lead == "among" and is_plural(head)
        said = [word for word in text.split() if word not in _COUNTS and not word.isdigit()]
        if is_it and is_sound(name := " ".join(said)) and (name := definite(name)):
            count = next((_COUNTS.index(word) + 2 for word in text.split() if word in _COUNTS), house.SUSPECTS)
            return name, min(count, house.SUSPECTS)
    return None


def members_of(group: str, count: int) -> tuple[OwnSuspect, ...]:
    head = group.rpartition(" ")[2]
    is_regular = head.endswith("s") and not head.endswith("es") and lexicon().sort(head[:-1]) in ("person", "")
    one = head[:-1] if is_regular and head.islower() and not OWNED.match(group) else f"of {group}"
    return tuple(
        OwnSuspect(f"the {which} {one}"[:MAX_NAME], f"one of {group}, {about}") for which, about in _MEMBERS[:count]
    )
