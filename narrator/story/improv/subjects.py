"""What a job or a zone is to be about. A request that tells of a situation gives a hook, and is not the deed."""

import re
from itertools import takewhile

from narrator.story.improv.clauses import clauses
from narrator.story.improv.mentions import players_in
from narrator.story.improv.naming import Name, Named, mentioned, read
from narrator.story.improv.phrases import Phrase, article_for, is_noun_phrase, phrases, tokens, with_article
from narrator.story.improv.words import ASKING, BESIDE, WITHIN, lexicon, word_set

_SORT_OF_JOB = re.compile(r"(?i)^(?:an? )?(?!an? )(\w+) (?:job|heist|mission) (?:involving|about|with|for) (.+)")
_VAGUE = re.compile(
    r"(?i)^(?:(?:i need |need |give me )?(?:something|anything|one|(?:an? )?(?:\w+ ){0,2}?"
    r"(?:job|heist|mission|case|one.shot|adventure))[,:]? (?=(?:set|at|in|on|about|with|involving|to|where) ))?"
    r"(?:(?:set )?(?:at|in|on|about|with|involving|to|where) )?"
)
_FOR = re.compile(r"(?i)(?:(?:an? )?(?:job|heist|something) )?(?:for|from) (.+)")
_HIRES = re.compile(
    r"(.+?) (?:is |has )?(?:wants?|needs?|hir\w+|offer\w*|asks?|begs?|pays?|will pay|a (?:job|grudge)|call\w*"
    r"|approach\w+|comes?|sends?|brief\w+)\b"
)
_MATTER = re.compile(
    r"\b(?:about|to do with|involv(?:e|es|ing)|against|(?<=them )after|concerning|investigate|look into)"
    r" (.+?)(?: and |[,.;]|$)"
)
# Of the players or the game, so it cannot be told to them as a topic.
_ASIDE = re.compile(
    r"(?i)\b(?:they|them|we|us|our|i|me|the (?:crew|team|party|agents)"
    r"|players?|pcs?|session|mission|job)\b"
)
# "someone is stealing shadows" is a job about someone who is.
_DOER = re.compile(r"(?i)(some(?:one|body)|an? .+?) ((?:is|has|was|keeps|can't|cannot|won't) .+)")
_DOORS = word_set("door hatch trapdoor gate mirror window stair staircase ladder lift elevator curtain hole bookcase")
_WANTED = ("", "and", "about", "involving")
_ARRIVING = WITHIN | {"into", "to", "under", "beneath", "behind"}


def _things(words: str) -> list[Phrase]:
    return [phrase for clause in clauses(words) for phrase in phrases(tokens(clause))]


def _task(words: str) -> Name | None:
    """Only what somebody could be hired for: "steal the cup", "wants them to rescue her son"."""
    known = lexicon()
    for clause in clauses(words):
        for found in re.finditer(r"(?:^|\bto )(?=(\w+)( .+?)(?: (?:and|before|because|so|while) |$))", clause):
            verb = found[1].lower()
            if verb in known.tasks or verb in map(known.gerund, known.tasks):
                return Name(known.gerund(verb) + re.sub(r"\b(?:their|our)\b", "your", found[2]))
    return None


def _client(words: str) -> Name | None:
    for clause in clauses(words):
        if (hires := _HIRES.match(clause)) and is_noun_phrase(hires[1]):
            first = next(phrases(tokens(hires[1])))
            if first.sort == "person" and first.head.lower() not in lexicon().party | {"control"}:
                return Name(re.sub(r"^(?i:their|our)\b", "your", with_article(hires[1])), first.plural)
    # Whoever is owed can call in the debt.
    debt = re.search(r"\bowes? (.+)", words)
    owed = next(phrases(tokens(debt[1])), None) if debt else None
    return Name(owed.text, owed.plural) if owed and owed.sure and owed.sort == "person" else None


def _surely_named(words: str, client: Name | None) -> dict[str, Name]:
    """The place, and whatever could be the prize or the mark."""
    slots = {slot: name for slot, name in read(words).slots.items() if slot in ("place", "at") and name.sure}
    for phrase in _things(words):
        is_client = client and phrase.head.lower() in client.text.lower()
        slot = {"": "object", "beast": "beast", "person": "other"}.get(phrase.sort)
        is_apt = phrase.link in ("at", "against", "from") if slot == "other" else phrase.link in _WANTED
        if slot and is_apt and phrase.sure and not is_client and not _ASIDE.search(phrase.text):
            slots.setdefault(slot, Name(phrase.text, phrase.plural, sure=True))
    return slots


def _topic(words: str) -> str:
    """What the request describes, if that can be put as a person or a thing."""
    parts = [re.sub(r"(?i)^the (?:subject|sleeper|target|mark) is ", "", each) for each in clauses(words)]
    if parts and (doer := _DOER.fullmatch(parts[0])) and not ASKING & {*doer[1].split()} and " that" not in doer[1]:
        is_thing = next((each.sort != "person" for each in phrases(tokens(doer[1]))), False)
        parts = [f"{doer[1][0].lower()}{doer[1][1:]} {'that' if is_thing else 'who'} {doer[2]}"]
    else:
        parts = list(takewhile(is_noun_phrase, parts))
    topic = ", ".join(takewhile(lambda each: not _ASIDE.search(each), parts))
    return "" if not topic or any(each in topic for each in players_in(words)) else with_article(topic)


def job_in(words: str) -> Named:
    """The client and the deed if there are any, or else the topic; and whatever is surely named."""
    mentions, players = mentioned(words), players_in(words)
    if (asked := _FOR.fullmatch(words.strip(" ."))) and is_noun_phrase(asked[1]) and not players:
        return Named({"client": Name(with_article(asked[1]))}, mentions=mentions)
    whole, words = words, _VAGUE.sub("", _SORT_OF_JOB.sub(r"\2 at the \1", words)).strip(" .")
    words = re.sub(r"(?i)^(?:.*\b(?:wants?|get) )?revenge (on|against) ", r"take revenge \1 ", words)
    client, deed = _client(words), _task(words)
    hired = {"client": client} if client else {}
    if deed:
        return Named({"deed": deed} | hired, mentions=mentions)
    slots = _surely_named(words if client else whole, client) | hired
    matter = found[1] if (found := _MATTER.search(words)) and is_noun_phrase(found[1]) else ""
    if client and matter:
        slots["matter"] = Name(with_article(matter))
    elif not client and (topic := _topic(words) or (matter and with_article(matter))):
        slots["brief"] = Name(topic)
    return Named(slots, mentions=mentions)


def zone_in(words: str) -> tuple[str, Named]:
    """The place may be where they arrive, or only the way there, so what lies past it is offered too."""
    title, named = _arrival(words)
    door = next((each.text for each in _things(words) if each.sure and each.head in _DOORS), "")
    way = door or (title if "place" in mentioned(words) else "")
    # A place that is only described, with nobody going anywhere, is the very one wanted.
    goes = not is_noun_phrase(_VAGUE.sub("", words)) and "brief" in named.slots
    return title, named._replace(mentions={"name": Name(way)} if way and goes else {})


def _arrival(words: str) -> tuple[str, Named]:
    """Its title, the place itself as `brief` or `at`, and whoever is sought there."""
    words = _VAGUE.sub("", re.sub(r"(?i)^where ", "the place where ", words))
    words = re.sub(r"^.+ (?=somewhere (?!new|else)\w+$)", "", words.rstrip(" ."))
    words = re.sub(r"(?i)^what(?:'s| is| lies) ", "", words).strip(" .?")
    words = re.sub(
        r"(?i)^(?:some(?:where|thing) |(?=under))(\w+)$", lambda m: f"{article_for(m[1])} {m[1]} place", words
    )
    words = re.sub(r"(?i)^somewhere\b", "a place", words)
    first = next(iter(clauses(words)), words)
    link, _, rest = first.partition(" ")
    if link.lower() in WITHIN | BESIDE | {"beyond", "across"} and is_noun_phrase(rest):
        return first, Named({"at": Name(f"{link.lower()} {rest}", sure=True)})
    if is_noun_phrase(first):
        place = next(phrases(tokens(first)))
        return first if place.head == "place" else place.text, Named({"brief": Name(with_article(first))})
    named = (each for each in _things(words) if each.sure or lexicon().is_place(each.words[0]))
    found = [each for each in named if each.sort not in ("abstract", "beast")]
    places = [each for each in found if each.sort != "person" and each.link not in ("off", "from", "out")]
    # Where they arrive matters more than what they came by, and a place with a name more than one without.
    best = max(
        places,
        key=lambda each: (bool(each.sort) + (each.link in _ARRIVING) + 2 * each.head[0].isupper(), found.index(each)),
        default=None,
    )
    title = best.text if best else "an unlisted street"
    sought = [
        each for each in found if each != best and re.search(rf"(?:for|find|see|meet) {re.escape(each.text)}", words)
    ]
    # "a beach made of keys" keeps its description.
    told = re.search(rf"\ban? {re.escape(title.removeprefix('the '))} (?:made of|full of|that|where) [^,.;]+", words)
    slots = {"brief": Name(told[0] if told else title)} | ({"other": Name(sought[0].text)} if sought else {})
    if best and lexicon().is_place(best.head) and not told:
        slots["at"] = Name(f"{lexicon().sort(best.head)} {title}", sure=True)
    return title, Named(slots)
