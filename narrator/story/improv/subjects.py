"""What a job or a zone is to be about. A request that tells of a situation gives a hook, and is not the deed."""

import re
from itertools import takewhile

from narrator.story.improv.clauses import clauses
from narrator.story.improv.naming import Name, Named, read
from narrator.story.improv.phrases import Phrase, article_for, find_verb, is_noun_phrase, phrases, tokens, with_article
from narrator.story.improv.words import ARTICLES, ASKING, BESIDE, HELPERS, LINKS, PRONOUNS, WITHIN, lexicon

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
# Of the players or the game, so it cannot be told to them as news.
_ASIDE = re.compile(
    r"(?i)\b(?:they|them|we|us|our|i|me|the (?:crew|team|party|agents)"
    r"|players?|pcs?|session|mission|job)\b"
)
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
            slots.setdefault(slot, Name(phrase.text, phrase.plural))
    return slots


def _news(words: str) -> str:
    """The clauses that tell of the world and not of the players, in the GM's own words."""
    told = []
    for clause in clauses(words):
        said = tokens(clause)
        is_sentence = not is_noun_phrase(clause) and (find_verb(said) or HELPERS & set(said[1:]))
        if is_sentence and said[0] not in LINKS | ASKING and not _ASIDE.search(clause):
            has_article = said[0] in ARTICLES | PRONOUNS or with_article(clause)[1:] == clause[1:]
            told.append(said[0][0] + clause[1:] if has_article else f"the {said[0][0]}{clause[1:]}")
    return ", and ".join(told[:2]).replace('"', "'")


def job_in(words: str) -> Named:
    """The client and the deed if there are any, or else the news or the topic; and whatever is surely named."""
    if (asked := _FOR.fullmatch(words.strip(" ."))) and is_noun_phrase(asked[1]):
        return Named({"client": Name(with_article(asked[1]))})
    whole, words = words, _VAGUE.sub("", _SORT_OF_JOB.sub(r"\2 at the \1", words)).strip(" .")
    words = re.sub(r"(?i)^(?:.*\b(?:wants?|get) )?revenge (on|against) ", r"take revenge \1 ", words)
    client, deed = _client(words), _task(words)
    if deed:
        return Named({"deed": deed} | ({"client": client} if client else {}))
    slots = _surely_named(words if client else whole, client)
    matter = found[1] if (found := _MATTER.search(words)) and is_noun_phrase(found[1]) else ""
    if client and matter:
        slots["matter"] = Name(with_article(matter))
    if client and (slots or not _news(words)):
        return Named(slots | {"client": client})
    topics = list(takewhile(is_noun_phrase, clauses(words)))
    if topics and not _ASIDE.search(topic := ", ".join(topics)) and not _news(words):
        slots["brief"] = Name(with_article(topic))
    elif news := _news(words):
        slots["news"] = Name(f"there is {with_article(topics[0])}, and {news}" if topics else news)
    elif matter:
        slots["brief"] = Name(with_article(matter))
    return Named(slots)


def zone_in(words: str) -> tuple[str, Named]:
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
        return first, Named({"at": Name(f"{link.lower()} {rest}")})
    if is_noun_phrase(first):
        place = next(phrases(tokens(first)))
        return first if place.head == "place" else place.text, Named({"brief": Name(with_article(first))})
    named = (each for each in _things(words) if each.sure or lexicon().is_place(each.words[0]))
    found = [each for each in named if each.sort not in ("abstract", "beast")]
    places = [each for each in found if each.sort != "person" and each.link not in ("off", "from", "out")]
    # Where they arrive matters more than what they came by, and a place with a name more than one without.
    best = max(
        places,
        key=lambda each: (bool(each.sort) + (each.link in _ARRIVING) + each.head[0].isupper(), found.index(each)),
        default=None,
    )
    title = best.text if best else "an unlisted street"
    sought = [
        each for each in found if each != best and re.search(rf"(?:for|find|see|meet) {re.escape(each.text)}", words)
    ]
    # "a beach made of keys" keeps its description.
    told = re.search(rf"\ban? {re.escape(title.removeprefix('the '))} (?:made of|full of|that|where) [^,.;]+", words)
    return title, Named(
        {"brief": Name(told[0] if told else title)} | ({"other": Name(sought[0].text)} if sought else {})
    )
