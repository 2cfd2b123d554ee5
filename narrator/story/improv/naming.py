"""The people, things, place and deed that a request names, in forms that can stand in a sentence."""

import re
from collections.abc import Mapping
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from narrator.base.text import capital
from narrator.kit.improv import Ask
from narrator.story.improv.activities import activity_of_deed, main_activity
from narrator.story.improv.clauses import clauses
from narrator.story.improv.mentions import mentions_in, players_in, with_cover_marked
from narrator.story.improv.phrases import Phrase, find_verb, phrases, tokens
from narrator.story.improv.words import (
    ARTICLES,
    ASKING,
    BESIDE,
    HELPERS,
    JOINS,
    LINKS,
    OWNED,
    PRONOUNS,
    WITHIN,
    is_plural,
    lexicon,
    word_set,
)

# What is done to a person, so that an unlisted word after the verb is somebody.
_SOCIAL = ("lying", "talking", "bribing", "threatening", "distracting", "fighting")
_MOVING = ("climbing", "crawling", "swimming", "locks", "forcing", "searching", "explosives")
# Only before the verb: in "hanging from the lamp trying to reach the sill", it stays.
_TRYING = re.compile(
    r"^((?:(?!\w+ing )[\w.']+ ){0,3}?)(?:(?:tr(?:y|ies|ied|ying)|attempt\w*|wants?|fail\w*|manage[sd]?"
    r"|decide[sd]|needs?|about|going|has|have) to |(?:can|could|does|did)(?:n?'t| ?not) )+"
)
# How things stand with somebody, which is nothing that they do.
_STATES = word_set(
    "needing wanting knowing owing meaning thinking hoping trusting suspecting realising realizing raining"
)
_USING = ("using", "showing", "flashing", "waving")
_LONGEST_DEED = 14


class Name(NamedTuple):
    text: str
    plural: bool = False
    told: bool = True  # By the GM, and not taken from the scene.
    sure: bool = False  # In no doubt, either as words or as the sort of thing that its slot holds.


class Named(NamedTuple):
    slots: dict[str, Name]
    activity: str = ""
    who: str = ""  # The player's character, who is spoken to.
    mentions: Mapping[str, Name] = {}  # Slots that say nothing of what part a name plays.


def named_in(ask: Ask[Any], *, acting: bool = False) -> Named:
    """The GM's words first. The scene supplies a place, and somebody for a deed that needs one."""
    named = read(ask.subject, acting=acting)
    slots = dict(named.slots)
    wanted = [] if ask.words else ["thing", "object", "beast", "it"]
    if not ask.words or named.activity in _SOCIAL or not slots.keys() & {"thing", "beast", "it"}:
        wanted += ["other", "place", "at"]
    around = [read(text).slots for text in ask.around[:-1]]
    around += [{"other": Name(name), "it": Name(name)} for name in ask.present if name != named.who]
    for name in ask.around[-1:]:
        sort = lexicon().sort(name.rpartition(" ")[2])
        around.append({"place": Name(name), "at": Name(f"{sort if sort in ('in', 'on') else 'at'} {name}")})
    for slot in (*wanted, "place", "at"):
        if found := next((each[slot] for each in around if slot in each), None):
            slots.setdefault(slot, found._replace(told=not ask.words))
    if not ask.words and "deed" not in slots:
        # A scene's name is no deed, though its last word may hint at one: "the gull-scaring hawk", "the time lock".
        return Named(slots, main_activity(ask.at_hand.rpartition(" ")[2]))
    return named._replace(slots=slots, mentions=mentioned(ask.words, named.who))


def mentioned(text: str, doer: str = "") -> dict[str, Name]:
    """The two most telling names, and where it all happens."""
    found = mentions_in(text, doer)
    places = [each for each in found if lexicon().is_place(each.head) or each.sort in ("in", "on", "at")]
    # A place makes a poor second name, unless it has one of its own.
    rest = [each for each in found if each not in places or each.is_name] or places[:1]
    slots = {slot: Name(each.text, each.plural) for slot, each in zip(("name", "also"), rest, strict=False)}
    # They are no longer where they have come from.
    slots |= _sorted([each for each in places if each.link not in ("out", "from", "off")][:1], "")
    return {slot: name for slot, name in slots.items() if slot in ("name", "also", "place", "at")}


def read(text: str, *, acting: bool = False) -> Named:
    """The clause in which the players act counts for most, and the others fill its gaps.

    With `acting` the request is about a player's attempt, so a name that starts it is theirs, title or no title.
    """
    readings = [_clause(each, acting and not at) for at, each in enumerate(clauses(text))]
    main = min(readings, key=lambda each: "deed" not in each.slots, default=Named({}))
    slots = {slot: name for each in reversed(readings) for slot, name in each.slots.items()}
    activity = main.activity or ("" if "deed" in main.slots else main_activity(text))
    slots |= main.slots
    # A doubtful phrase gives way to a sure one from any clause.
    slots |= {
        slot: name
        for each in reversed(readings)
        for slot, name in each.slots.items()
        if name.sure and not slots[slot].sure
    }
    who = main.who or next((each.who for each in readings if each.who), "")
    players = {who, *players_in(text)}
    return Named({slot: name for slot, name in slots.items() if name.text not in players}, activity, who)


def _clause(text: str, acting: bool) -> Named:
    text = re.sub(r"'s (?=(?:attempt|try|trying|about|going) to )", " ", text)
    trying = _TRYING.match(text)
    said = tokens(_TRYING.sub(r"\1", text))
    # What follows "tries to" is a verb, listed or not.
    at = len(tokens(trying[1])) if trying else len(said)
    if trying:
        said[:at] = tokens(text)[:at]  # "Marsh tries" shows a name, where "Marsh grab" would not.
    verb = at if said[at:] and said[at].islower() and said[at] not in HELPERS else find_verb(said)
    if said and said[0] in ASKING:
        return Named(_sorted(list(phrases(_without_verbs(said)[1:])), ""))
    if verb is None:
        return _without_deed(text, said)
    who, theirs = _doer(said[:verb], acting)
    found = _objects(said[verb:])
    if not theirs:
        return Named(_sorted([*phrases(said[:verb]), *found], ""), activity_of_deed(text, ""))
    if found and lexicon().gerund(said[verb]) in _USING and not found[0].link:
        found[0] = found[0]._replace(link="with")
    is_done_to = found and found[0].link not in WITHIN | {"with", "on", "for", "to", "from"}
    activity = activity_of_deed(text, found[0].head if is_done_to else "")
    if lexicon().gerund(said[verb]) in _STATES or (said[verb] == "got" and {"has", "have"} & set(said[:verb])):
        return Named(_sorted(found, ""), "", who)
    # Somebody who types no capitals gives a name none either.
    if activity in _SOCIAL and text.islower() and found and _is_bare_name(found):
        said[said.index(found[0].head, verb + 1)] = capital(found[0].head)
        found = _objects(said[verb:])
    slots = _sorted([*found, *(each for each in phrases(said[:verb]) if each.link in LINKS)], activity)
    if "place" in slots and not slots["place"].sure:
        # Somebody who looks in a mirror is not inside it.
        slots.setdefault("object", slots.pop("place"))
        slots.pop("at", None)
    if deed := _deed(said[verb:], passive=bool({"is", "was", "are", "were", "gets"} & set(said[:verb]))):
        slots["deed"] = Name(deed)
    return Named(slots, activity, who)


def _objects(said: list[str]) -> list[Phrase]:
    """What follows the verb. Whoever one pretends "to be" is a guise, and not somebody who is there."""
    rest = with_cover_marked(" ".join(said)).partition(" ")[2]
    return list(phrases(re.sub(r"^(?:to be|(?:that )?(?:s?he|they) (?:is|are)) ", "as ", rest).split()))


def _without_verbs(said: list[str]) -> list[str]:
    """In a question a verb may follow its noun with no ending to show it: "what does the barber want"."""
    words = lexicon()
    kept = said[:1]
    for before, word in pairwise(said):
        is_noun = before in ARTICLES | LINKS or before.endswith("'s") or words.sort(word)
        kept.append("," if words.verb(word) and not is_noun else word)
    return kept


def _without_deed(text: str, said: list[str]) -> Named:
    """A list of things, or how things stand: "the vault is empty"."""
    at = next((at for at, word in enumerate(said) if word in HELPERS | JOINS - {"and"}), 0)
    activity = main_activity(text)
    if not at or said[at] not in HELPERS:
        # "Lockpick" by itself is the deed, and no thing.
        found = [each for each in phrases(said) if each.article or each.words[1:] or not lexicon().verb(each.head)]
        if found and found[0].link in WITHIN and found[0].head in lexicon().containers:
            found[0], activity = found[0]._replace(link=""), "searching"
        return Named(_sorted(found, activity), activity)
    who, theirs = _doer(said[:at])
    # What follows "is" describes, unless it has an article or is a name.
    rest = [each for each in phrases(said[at:]) if each.article or each.is_name]
    if said[0] in ("he", "she") and said[at + 1 :][:1] in (["a"], ["an"]):
        rest = rest[1:]  # "He is a light sleeper" brings in nobody new.
    return Named(_sorted(rest, "") if theirs else _sorted([*phrases(said[:at]), *rest], ""), "", who)


def _is_bare_name(found: list[Phrase]) -> bool:
    phrase = found[0]
    if any(each.sort == "person" and each.link != "as" for each in found):
        return False
    bare = not (phrase.article or phrase.words[1:] or phrase.sort or phrase.plural)
    return bare and phrase.link in ("", "past", "to") and not phrase.head.endswith("ly")


def _doer(said: list[str], acting: bool = False) -> tuple[str, bool]:
    """The name of whoever acts, and whether they are the players'."""
    words = lexicon()
    # In "Mina is on the stairs heading up", the rest is not part of her name.
    lead = list(takewhile(lambda word: word[0].isupper() or word == "and", said))
    if lead and set(said[len(lead) :][:1]) & HELPERS:
        said = lead
    said = [
        word
        for word in said
        if word not in HELPERS | {"just", "already", "still", "now"} and not re.fullmatch("[a-z]{4,}ly", word)
    ]
    # "The guard they bribed" is the guard.
    if said[1:] and said[-1] in PRONOUNS and said[0] in ARTICLES:
        return "", False
    if not said or said[-1].lower() in words.party or said[0] in LINKS:
        return "", True
    first = said[0].lower()
    if (
        first.removesuffix("s") in words.stock
        or any(word.endswith("'s") for word in said)
        or (is_plural(first) and said[0].islower())
    ):
        return "", False
    name = said[first == "the" :]
    if acting and name and first not in PRONOUNS | {"control"} and all(word[0].isupper() for word in name):
        return " ".join(said), True
    if first in words.titles | words.ranks | ARTICLES | PRONOUNS | {"control"}:
        return "", False
    if all(word[0].isupper() or word == "and" for word in said) or not (said[1:] or words.sort(first)):
        return capital(" ".join(said)), True
    return "", False


def _deed(said: list[str], *, passive: bool) -> str:
    """As in "picking the lock", to be said to whoever did it."""
    words = lexicon()
    verb, *rest = re.sub(r"\bthat (?:s?he is|they are)\b", "that you are", " ".join(said)).split()
    ends = (at for at, word in enumerate(rest) if word in JOINS - {"that", "who", "which", "where", "if"})
    rest = rest[: next(ends, len(rest))]
    passive = (rest[:1] == ["by"] and verb in ("hit", "cut")) or (
        words.is_past(verb) and (passive or rest[:1] == ["by"])
    )
    told, somebody = ["being", verb] if passive else [words.gerund(verb)], False
    for at, word in enumerate(rest):
        owns = word in OWNED and rest[at + 1 :] and rest[at + 1] not in LINKS | ARTICLES
        if owns and (not somebody or word in ("my", "our")):
            word = "your"
        elif word in ("himself", "herself", "myself", "themselves"):
            word = "yourself"
        elif word in ("they", "them") and at and not any(map(is_plural, rest[:at])):
            word = "you"
        somebody = word != "as" and (somebody or words.sort(word) == "person" or word[0].isupper())
        told.append(word)
    return _joined(told) if len(told) <= _LONGEST_DEED else ""


def _joined(said: list[str]) -> str:
    return re.sub(r" (?=[,;])", "", " ".join(said))


def _owner(phrase: Phrase) -> Name | None:
    """If they would be there too. A bare name is as likely a player's: "Ivy's disguise"."""
    owner = phrase.owner
    if not owner or owner.sort != "person" or lexicon().is_place(phrase.head):
        return None
    absent = {"dead", "victim", "a", "an"} & {owner.article, *owner.words}
    return (
        None
        if absent or (owner.is_name and not owner.words[1:])
        else Name(owner.text, owner.plural, sure=owner.is_name)
    )


def _keep(slots: dict[str, Name], slot: str, name: Name) -> None:
    """The first that is sure, or else the first."""
    if slot not in slots or (name.sure and not slots[slot].sure):
        slots[slot] = name


def _sorted(found: list[Phrase], activity: str) -> dict[str, Name]:
    slots: dict[str, Name] = {}
    for phrase in found:
        sort, link = phrase.sort, phrase.link
        is_landmark = phrase.head[0].isupper() and link in (WITHIN | BESIDE) - {"on"}
        # A lone name may be a town's or a player's, unless something is done to whoever has it.
        is_lone = phrase.is_name and not phrase.words[1:] and sort == "person"
        name = Name(phrase.text, phrase.plural, sure=phrase.sure and not (is_lone and link not in ("", "past", "with")))
        if phrase.head.lower() in lexicon().party or phrase.words[0] == "Control":
            # "A second crew" is not the players'.
            sort = "person" if phrase.article in ("a", "an", "another") else "abstract"
        if link == "as":
            slots.setdefault("guise", Name(" ".join((phrase.article, *phrase.words)).strip()))
            continue
        if sort == "abstract":
            continue
        if link in ("about", "regarding", "concerning"):
            slots["it"] = name
        if sort in ("person", "beast"):
            _keep(slots, "other" if sort == "person" else "beast", name)
        elif link in ("with", "using") or (activity == "driving" and link in ("", *WITHIN) and not sort):
            slots.setdefault("tool", name)
        elif (sort and link != "about") or is_landmark or (link in WITHIN and not activity):
            name = name._replace(sure=name.sure and bool(sort or is_landmark))
            _keep(slots, "place", name)
            # "the lock on the cabin" puts nobody on the cabin.
            is_kept = link in BESIDE | {"at"} and not (link == "on" and sort in ("in", "at"))
            _keep(slots, "at", Name(f"{link if is_kept else sort or link} {name.text}", sure=name.sure))
            if activity in _MOVING and phrase is found[0] and link not in WITHIN | {"from", "off", "to", "on", "into"}:
                slots.setdefault("thing", name)
        elif link == "during":
            slots.setdefault("at", Name(f"during {name.text}"))
        elif (phrase is found[0] and link not in ("from", "off")) or (
            activity and link in ("", "through", "into", "up", "down", "over")
        ):
            slots.setdefault("thing", name)
        if owner := _owner(phrase):
            _keep(slots, "other", owner)
        is_looked_in = phrase.head in lexicon().containers or (phrase is found[0] and "place" not in slots)
        lifeless = not sort and not is_landmark and link != "during" and (link not in WITHIN or is_looked_in)
        also = ("object", "it") if lifeless else ("it",) if sort in ("person", "beast") else ()
        for slot in also:
            _keep(slots, slot, name._replace(sure=phrase.sure) if lifeless else name)
    return slots
