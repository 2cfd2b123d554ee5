"""What the world says to a question or a look. Nothing here beats an obstacle or bears on a case."""

import re
from hashlib import blake2b
from typing import Any

from engine import oracle
from engine import world as w
from engine.chance import Chance
from engine.keys import Key, slot
from narrator.base.content import oracle_tables
from narrator.base.matching import stems
from narrator.base.sentences import split
from narrator.base.text import as_sentence, capital, fill, listing
from narrator.play.replies import looking_up
from narrator.play.replies.asking import Asked, questions_in
from narrator.play.replies.recollecting import recollect
from narrator.play.session import Session
from narrator.play.world.known import Known
from narrator.play.world.stock import stock

# Words that add nothing to a question about where somebody is, or what they are like.
_PLAIN = """describe deal special word character story paint picture detail bit little close anyway anybody nearby room
find keep kept near far away sign sight aboard board tonight yet hanging standing gone left earshot next rounds see
building premises inside likely watching most night himself herself"""
_MOODS = {
    "friendly": "friendly",
    "neutral": "civil, and no more",
    "wary": "wary of strangers",
    "hostile": "no friend of yours",
}
_OWN_WORDS: dict[str, w.Topic] = {"character": "wants", "since": "past", "often": "hours", "when": "hours"}
_OWN_WORDS["home"] = "home"
_PASSING = ("noticed", "perceive", "present", "has")  # These are of the moment, so nothing written beforehand can say.
_ELSE = re.compile(r"\b(?:else|other|here|around|about)\b", re.IGNORECASE)
_PLACED = re.compile(r"\b(?:from|in|on|at) (?:an?|the|his|her) ")
_NEGATIVE = re.compile(r"\b(?:no|not|never|nobody|nothing|none|without)\b|n't\b", re.IGNORECASE)


def settled_chance(session: Session[Any], *about: object) -> Chance:
    """The same question about the same thing meets the same luck, so its answer stays settled."""
    digest = blake2b(repr((session.seed, session.head.chapter, about)).encode(), digest_size=6).digest()
    return Chance(int.from_bytes(digest, "big"))


def described(known: Known, being: w.Being) -> str:
    """With slots, so that the X-card can find the words that it quotes."""
    keys = being.keys

    def given(key: Key) -> str:
        return slot(key) if known.text(key) else ""

    if being.kind == "person":
        where = known.by_id(being.place)
        about = f"{capital_slot(keys.name)}, {slot(keys.about)}" if known.text(keys.about) else capital_slot(keys.name)
        at = f" (at {slot(where.keys.name)})" if where and where != known.here else ""
        return f"{about}{at}. {given(keys.look)}".strip()
    if being.kind == "thing":
        if being.source == w.PLAYERS:
            return f"{being.holder} has {slot(keys.name)}, safe in a pocket."
        return (
            f"{capital_slot(keys.name)}. {given(keys.about)}"
            if known.text(keys.about)
            else f"{capital_slot(keys.name)} is just as you were told."
        )
    people, things = ([slot(each.keys.name) for each in known.at(being, kind)] for kind in ("person", "thing"))
    rows = [
        given(keys.about),
        f"You notice {listing(things)}." * bool(things),
        f"You can talk to {listing(people, 'or')}." * bool(people),
    ]
    return " ".join(filter(None, rows)) or f"You are at {slot(keys.name)}."


def capital_slot(key: Key) -> str:
    return slot(Key(capital(key)))


def look_at(session: Session[Any], known: Known, being: w.Being, words: str) -> w.Attend:
    """A second look at the same place turns up something that the first did not."""
    said, told = described(known, being), ("look",)
    if "look" in being.told and being.kind == "place":
        fresh = [
            n for n in range(being.answers) if f"say.{n}" not in being.told and known.text(being.keys.nth("say", n))
        ]
        sights = [each for each in oracle_tables(session.game.name)[1].sights if not session.unwanted(each)]
        number = sum(told.startswith("sight") for told in being.told)
        if fresh:
            said, told = slot(being.keys.nth("say", fresh[0])), (f"say.{fresh[0]}",)
        elif sights:
            said, told = sights[(being.id * 7 + number) % len(sights)], (f"sight.{number}",)
    return w.Attend(kind="look", said=said, being=being.id, told=told, words=words)


def answer(session: Session[Any], known: Known, question: str, about: w.Being | None = None) -> w.Attend | None:
    """None for a yes or no that the world leaves open, which is the oracle's."""
    first, *others = questions_in(question)
    asked = Asked(session, known, first, question, about)
    if not (found := reply_to(asked)):
        return None
    # A second question mostly puts the first another way, and only one that wants something else is answered.
    for more in (Asked(session, known, each, about=asked.subject) for each in others[:1]):
        if more.is_open and more.intent != asked.intent and (also := reply_to(more)) and also.said not in found.said:
            wanted = also.settled or more.detail.strict
            found = found.but(said=f"{found.said} {also.said}") if wanted else found
    return found.but(words=question)


def reply_to(asked: Asked) -> w.Attend | None:
    """What has been written comes first, then what has been told, and last what is made up."""
    known, subject = asked.known, asked.subject
    being = subject or known.here

    def says(said: str, *, settled: bool = True) -> w.Attend | None:
        return w.Attend(kind="look", said=said, being=being.id if being else None, settled=settled) if said else None

    plain = not asked.mentions.content(subject, beside=" ".join((_PLAIN, *asked.session.names)))
    if asked.intent == "here" and (place := subject if subject and subject.kind == "place" else known.here):
        return look_at(asked.session, known, place, asked.text)
    if said := _at_a_glance(asked, plain=plain):
        return says(said, settled=asked.is_sure and asked.intent in ("who_is", "looks"))
    if asked.intent not in _PASSING and (written := looking_up.prepared(asked)):
        being = subject or (known.here if written.being.kind == "person" else written.being)
        return says(written.said, settled=written.sure)
    if said := _of_a_person(asked):
        return says(said, settled=asked.is_sure)
    if said := _already_told(asked):
        return says(said, settled=asked.detail.form == "closed" and asked.intent != "still" and not asked.options)
    return says(_chosen(asked) or _made_up(asked), settled=False)


def _at_a_glance(asked: Asked, *, plain: bool) -> str:
    """Who, what and where, as the world has them."""
    known, subject, intent = asked.known, asked.subject, asked.intent
    if intent == "said" and subject and subject.kind == "person" and (heard := _last_words(asked, subject)):
        return heard
    if intent in ("where", "present") and not subject and stems(asked.text) & stems(*asked.session.names) and plain:
        return "Right beside you, or never more than a word away."
    if not (subject and (plain or (intent == "where" and not asked.mentions.nouns(subject)))):
        return ""
    if intent in ("who_is", "looks", "term"):
        return described(known, subject)
    if intent not in ("where", "present", "still") or subject.kind == "place":
        return ""
    name, prize = slot(subject.keys.name), subject.kind == "thing" and not subject.holder
    place = known.by_id(subject.place) or (known.route[-1] if prize and known.route else None)
    if not place:
        return f"You have {name} with you, or never more than a word away."
    # The first stops on the way to a prize hold everybody who has no place of their own
    stock_place = place in known.route[:2] and known.route[-1].lie == "end" and place != known.here
    if stock_place and subject.kind == "person" and subject not in known.at(known.route[0], "person")[:1]:
        told = (each for each in split(known.told) if known.name(subject).lower() in each.lower())
        seen = next((each for each in told if _PLACED.search(each) and not re.search('[“”"]', each)), "")
        return f"{'Yes. ' * asked.is_closed}You would find {name} somewhere inside, out of your sight. {seen}".strip()
    return f"You will find {name} {'right here, ' if place == known.here else 'over '}at {slot(place.keys.name)}."


def _last_words(asked: Asked, person: w.Being) -> str:
    name, wanted = stems(asked.known.name(person).split()[-1]), asked.mentions.asked(person)
    spoken = [each for each in asked.known.told.splitlines() if re.search('[“"]', each) and name <= stems(each)]
    return max(reversed(spoken), key=lambda each: len(wanted & stems(each)), default="")


def _of_a_person(asked: Asked) -> str:
    known, person, intent = asked.known, asked.subject, asked.intent
    if not (person and person.kind == "person"):
        return ""
    keys, plain = person.keys, not asked.mentions.content(person, beside="doing seem mood feel take react")
    look = "" if intent == "who_is" and asked.mentions.nouns(person) else known.text(keys.look)
    if look and (
        intent in ("clothes", "armed", "looks", "who_is") or (intent == "age" and looking_up.fit(asked, "", look))
    ):
        return described(known, person) if intent == "who_is" else slot(keys.look)
    if intent in ("doing", "mood") and person.manners and plain:
        return slot(keys.nth("manner", settled_chance(asked.session, person.source).below(person.manners)))
    if intent in _OWN_WORDS and asked.is_sure and known.text(key := keys.on(_OWN_WORDS[intent])):
        return f"{capital_slot(keys.name)} will tell anybody who listens: “{slot(key)}”"
    return f"You would call {slot(keys.name)} {_MOODS[person.attitude]}." * (intent == "loyalty" and asked.is_sure)


def _already_told(asked: Asked) -> str:
    """It outranks the oracle, and anything made up."""
    closed, wanted = asked.detail.form == "closed", asked.mentions.asked()
    planned = next((each for each in asked.known.noted if wanted & stems(asked.known.name(each))), None)
    if planned and asked.intent in ("has", "still", "where", "holder"):
        return f"{'Yes, just' if closed else 'Just'} as you arranged: “{slot(planned.keys.about)}”"
    if not (closed or asked.detail.holds) or not (told := looking_up.told(asked)):
        return ""
    agrees = closed and asked.detail.recalls and not (asked.options or _NEGATIVE.search(f"{asked.text} {told}"))
    return (
        "Yes, that is with you."
        if asked.intent == "has" and re.search(r"(?i)^\w+ (?:i|we) ", asked.text)
        else "Yes. " * agrees + told
    )


def _chosen(asked: Asked) -> str:
    """Of two, the one that has the players in it, or else that the story has spoken of."""
    if not asked.options or asked.intent in ("company", "noticed", "recognise", "warmth", "light"):
        return ""
    told = stems(asked.known.told)
    ours = [each for each in asked.options if re.search(r"\byour?\b", each, re.IGNORECASE)]
    likelier = ours or [each for each in asked.options if stems(each) and stems(each) <= told] or asked.options
    choice = settled_chance(asked.session, sorted(stems(asked.text))).pick(likelier)
    return as_sentence(f"{choice}, as it turns out")


def _made_up(asked: Asked) -> str:
    session, detail, subject = asked.session, asked.detail, asked.subject
    about = ("person" if subject.kind == "person" else asked.known.name(subject)) if subject else ""
    if asked.intent == "company":
        return _company(asked)
    opening = asked.known.told.strip().partition("\n")[0]  # It gives the setting, and the reason for it all.
    words = opening if detail.fixed else asked.text.replace("we talking", "")
    lines = [each for each in detail.lines(f"{words} {about} {session.game.name}") if not session.unwanted(each)]
    if not lines:
        return "Nothing that you can tell from here." * asked.is_open
    topic = () if detail.fixed else (subject and subject.source, sorted(stems(*asked.mentions.nouns(subject).values())))
    chance = settled_chance(session, asked.intent, topic)
    made = fill(chance.pick(lines), {"name": oracle.person_name(chance, oracle_tables(session.game.name)[0])}.get)
    # Told again with something made up after it, a sentence of the story would be an echo and no answer.
    if detail.recalls_as and (recalled := recollect(asked.mentions, subject)):
        return detail.recalls_as.replace("{told}", recalled.told)
    if asked.intent == "why" and (wanted := asked.mentions.asked()) and 2 * len(wanted & stems(opening)) > len(wanted):
        return opening
    if subject and asked.intent in ("looks", "kind", "term") and not asked.mentions.nouns(subject):
        return described(asked.known, subject)
    return made


def _company(asked: Asked) -> str:
    """Those who have names, and then whoever else such a place would hold."""
    known, here = asked.known, asked.known.here
    if asked.mentions.nouns(asked.subject) and asked.is_closed and not _ELSE.search(asked.text):
        return ""
    people = listing([known.name(each) for each in known.at(here, "person")])
    others = asked.detail.lines(f"{known.name(here) if here else ''} {asked.text}")
    others = tuple(each for each in others if not asked.session.unwanted(each)) or ("nobody",)
    return f"{f'Apart from {people}' if people else 'Apart from you'}, {others[0]}."


def glance(session: Session[Any], known: Known, name: str) -> w.Attend:
    """At something that is no part of the world, though its words may mention it."""
    wanted = stems(name)
    for being in sorted(known.beings, key=lambda each: known.world.here not in (each.id, each.place)):
        for key in (
            being.keys.about,
            being.keys.look,
            *(being.keys.nth("say", n) for n in range(being.answers * (being.kind != "person"))),
        ):
            if wanted and wanted <= stems(known.text(key)):
                return w.Attend(kind="look", said=slot(key), being=being.id, settled=False)
    said = settled_chance(session, sorted(wanted)).pick(stock().glances)
    return w.Attend(kind="look", said=said, being=known.world.here, settled=False)
