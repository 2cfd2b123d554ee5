"""What the world says to a question or a look. Nothing here beats an obstacle or bears on a case."""

import re
from collections.abc import Iterable
from hashlib import blake2b
from typing import Any

from engine import oracle
from engine import world as w
from engine.chance import Chance
from engine.keys import Key, slot
from narrator.base.content import oracle_tables
from narrator.base.matching import stems
from narrator.base.person import second_person
from narrator.base.sentences import split
from narrator.base.text import as_sentence, capital, fill, listing, longest_piece
from narrator.play.replies.recollecting import recollect
from narrator.play.session import Session
from narrator.play.world.known import Known
from narrator.play.world.mentions import WH, YES_OR_NO, Mentions
from narrator.play.world.stock import MadeUp, closest, stock

_LOOKS = re.compile(
    r"\blook(?:s|ing)? like|\bdescri|\bwhat(?:'s| is| are) .* like\W*$|\bwearing\b|\btell me (?:more )?about\b"
    r"|^(?:who|what)(?:'s| is| are| was| exactly is)(?: \S+){1,5}$|\bknow about\b|\bdeal with\b"
    r"|\bwhat (?:kind|sort|type) of",
    re.IGNORECASE,
)
_AROUND = re.compile(
    r"\bwhat(?:'s| is| else|\b.*\b(?:can|do) (?:i|we) see).*\b(?:here|room|around|nearby|in)\b|\bwhat .*(?:i|we) see\b"
    r"|\banything (?:else |useful |interesting |odd |unusual )|\bwhere (?:am i|are we)\b"
    r"|\bdescribe the (?:scene|room|place)|\bwhat (?:am i|are we) looking at|\bwhat(?:'s| is) this\b",
    re.IGNORECASE,
)
_ANYTHING = "see notice room nearby useful interesting odd unusual lost track describe scene place use lying grab stand"
_DESCRIBING = "describe deal wear type special means"
# A bare yes would be no answer to these.
_WANTS_MORE = re.compile(
    r"(?:can|could|would) you\b|(?:do|did) (?:i|we) know|did .* (?:say|mention|tell \w+) (?:any|wh|how)"
    r"|(?:can|do) (?:i|we) \w+(?: out)? (?:wh|how|anything (?:in|on))",
    re.IGNORECASE,
)
_WHO_IS_HERE = re.compile(r"\b(?:who(?:'s| is| else)|any(?:one|body)).*\b(?:here|around|about|nearby|room)\W*$", re.I)
_WHERE = re.compile(r"^where(?:'?s| is| are| can| do| does| exactly| would)\b|^how (?:close|near|far)\b", re.IGNORECASE)
_WEAKNESS = re.compile(
    r"\b(?:weak|soft spot|wants?|leverage|vices?|bribe[ad]|care about|makes? \w+ tick|motivat)", re.I
)
_HABITS: tuple[tuple[w.Topic, re.Pattern[str]], ...] = (
    ("wants", _WEAKNESS),
    ("hours", re.compile(r"\b(?:shift|break|routine|schedule|hours|rounds|on duty|off duty)\b", re.IGNORECASE)),
    ("past", re.compile(r"\bhow long .*\b(?:work|been)", re.IGNORECASE)),
    ("home", re.compile(r"\b(?:family|married|wife|husband|kids|children|live)\b", re.IGNORECASE)),
)
_MOODS = {
    "friendly": "friendly",
    "neutral": "civil, and no more",
    "wary": "wary of strangers",
    "hostile": "no friend of yours",
}
_UNSETTLED = "The story has not settled that. Tell me, and it will be so; or put it as a yes or no, for the oracle."
_MOOD = re.compile(r"\b(?:friendly|hostile|mood|trust|attitude|nice|dangerous)\b", re.IGNORECASE)


def settled_chance(session: Session[Any], *about: object) -> Chance:
    """The same question about the same thing meets the same luck, so its answer stays settled."""
    digest = blake2b(repr((session.seed, session.head.chapter, about)).encode(), digest_size=6).digest()
    return Chance(int.from_bytes(digest, "big"))


def made_up(session: Session[Any], mentions: Mentions, subject: w.Being | None, table: Iterable[MadeUp]) -> str:
    if not (entry := closest(mentions.whole, table)):
        return ""
    lines = entry.friendly if subject and subject.attitude == "friendly" and entry.friendly else entry.told
    # Two people do not give the same answer.
    spoken = mentions.known.told if subject and subject.kind == "person" else ""
    fresh = [told for told in lines if not spoken or longest_piece(told) not in spoken] or lines
    chance = settled_chance(
        session, entry.asks, subject and subject.source, sorted(mentions.asked(subject) - stems(entry.asks))
    )
    told = chance.pick(fresh)
    return fill(told, {"name": oracle.person_name(chance, oracle_tables(session.game.name)[0])}.get)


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
    parts = [part.strip() for part in re.findall(r"[^?]+\??", question) if part.strip()][:2]
    found: list[w.Attend] = []
    for part in parts:
        if each := _answer(session, known, part, about):
            # A second question mostly puts the first another way, so a guess at it would only be noise.
            found += [each] * (not found or (each.settled and not _LOOKS.search(part) and not each.told))
            about = known.by_id(each.being)
        elif found and YES_OR_NO.match(part):
            yes = settled_chance(session, about and about.id, sorted(stems(part))).below(2)
            found.append(found[0].but(said="Yes, as it happens." if yes else "No, as it happens.", told=()))
    if not found:
        return None
    said = " ".join(dict.fromkeys(each.said for each in found))
    return found[0].but(said=said, settled=all(each.settled for each in found), words=question)


def _answer(session: Session[Any], known: Known, question: str, about: w.Being | None) -> w.Attend | None:
    mentions = Mentions(known, question)
    subject = mentions.best(least=2) or about or mentions.subject()
    polar = _is_polar(question)

    def says(said: str, being: w.Being | None = subject, told: str = "", *, settled: bool = True) -> w.Attend:
        being = being or known.here
        return w.Attend(
            kind="look", said=said, being=being.id if being else None, told=(told,) if told else (), settled=settled
        )

    if _WHO_IS_HERE.search(question) and not mentions.content(beside="anybody nearby room"):
        people = [known.introduced(each) for each in known.at(known.here, "person")]
        return says(as_sentence("; ".join(people)) if people else "Nobody is here but you.", known.here)
    asked = mentions.asked()
    planned = next((each for each in known.noted if asked & stems(known.name(each))), None)
    if planned and polar and re.search(r"\b(?:still|my|our)\b", question, re.IGNORECASE):
        return says(f"Yes, just as you arranged: “{slot(planned.keys.about)}”", known.here)
    if subject and (told := _of_subject(known, mentions, subject, question)):
        return says(told)
    if detail := _detail(known, mentions, subject, polar=polar):
        return says(slot(detail[0].keys.nth("say", detail[1])), subject or detail[0])
    if subject and (told := _already_true(known, mentions, subject)):
        return says(told)
    general = not mentions.content(subject, beside=_ANYTHING)
    if (
        _AROUND.search(question)
        and general
        and (place := subject if subject and subject.kind == "place" else known.here)
    ):
        return look_at(session, known, place, question)
    if polar:
        if re.search(r"\bstill (?:there|here|waiting|in place|got|have)\b", question) and (
            it := recollect(mentions, subject)
        ):
            return says(f"Yes, nothing has changed there. {it.told}")
        if not YES_OR_NO.match(question) and (told := _hearsay(known, mentions, subject)):
            return says(told, settled=False)
        return says(told) if (told := _either(session, question)) else None
    if told := _hearsay(known, mentions, subject):
        return says(told, settled=False)
    if subject and _LOOKS.search(question) and not mentions.content(subject, beside=_DESCRIBING):
        return says(described(known, subject), told="look")
    return says(_improvised(session, mentions, subject), settled=False)


def _is_polar(question: str) -> bool:
    unmarked = not WH.search(question) and len(question.split()) > 3
    unmarked = unmarked or question.lower().startswith("any")
    return bool(YES_OR_NO.match(question) or unmarked) and not _WANTS_MORE.match(question)


def _improvised(session: Session[Any], mentions: Mentions, subject: w.Being | None) -> str:
    """A bare "what" or "who" is a last resort, after the story itself."""
    known, question, recalled = mentions.known, mentions.said.text, recollect(mentions, subject)
    specific = [each for each in stock().details if not each.last_resort]
    made = made_up(session, mentions, subject, (*stock().made_up, *specific))
    if recalled and (recalled.whole or not made):
        return f"{recalled.told} {settled_chance(session, recalled).pick(stock().says['no_more'])}"
    seen = described(known, subject) if subject else ""
    told = made or _from_the_story(known, question) or seen * question.lower().startswith("what")
    if not told and known.here and not mentions.content():
        return described(known, known.here)
    return told or made_up(session, mentions, subject, stock().details) or seen or _UNSETTLED


def _of_subject(known: Known, mentions: Mentions, subject: w.Being, question: str) -> str:
    keys = subject.keys
    if _WHERE.match(question) and not mentions.content(subject, beside="find keep kept close near far away behind"):
        place = known.by_id(subject.place) or (
            known.route[-1] if subject.kind == "thing" and not subject.holder and known.route else None
        )
        if place and subject.kind != "place":
            return f"At {slot(place.keys.name)}."
        if subject.kind == "person" and subject.attitude == "friendly":
            return "With you, or never more than a word away."
    if subject.kind != "person":
        return ""
    if re.search(
        r"\blook(?:s|ing)? like|\bwearing\b|\bhow (?:old|big|tall)\b|\b(?:un)?armed\b", question, re.I
    ) and known.text(keys.look):
        return slot(keys.look)
    for topic, pattern in () if re.search(r"\bwhy\b", question, re.IGNORECASE) else _HABITS:
        if pattern.search(question) and known.text(keys.on(topic)):
            return f"{capital_slot(keys.name)} will tell anybody who listens: “{slot(keys.on(topic))}”"
    if _MOOD.search(question):
        return f"You would call {slot(keys.name)} {_MOODS[subject.attitude]}."
    return ""


def _detail(known: Known, mentions: Mentions, subject: w.Being | None, *, polar: bool) -> tuple[w.Being, int] | None:
    here = known.here
    sources = {subject.source} if subject else {each.source for each in (here, known.focus) if each}
    silent = [each for each in known.beings if each.kind != "person"]
    near = mentions.answers((each for each in silent if each.source in sources), subject)
    far = mentions.answers((each for each in silent if each.source not in sources), None)
    found = [match for match in near if match.score >= (0.9 if polar else 0.55)] + [
        match for match in far if match.score >= (2.2 if subject else 1.4)
    ]
    best = max(found, key=lambda match: match.score + (match.being.source in sources), default=None)
    return best and (best.being, best.number)


def _either(session: Session[Any], question: str) -> str:
    """A choice of two is no yes or no."""
    match = re.search(r"(\w+),? or (?!not\b|some|any|what)([^?,]+)\?*$", question)
    # "Is there a winch or a chain?" would be content with either.
    if not match or re.search(r"\b(?:there|any\w*|see|have|got|find)\b", question[: match.start(2)], re.IGNORECASE):
        return ""
    is_a_question = re.match(r"(?:is|are|was|were|do|does|did|has|have|can|will)\b", match[2], re.IGNORECASE)
    second = "The second of those." if is_a_question else as_sentence(f"The second: {second_person(match[2])}")
    return settled_chance(session, sorted(stems(question))).pick(["The first of those.", second])


def _hearsay(known: Known, mentions: Mentions, subject: w.Being | None) -> str:
    """What somebody would have told the players, if they had asked."""
    for match in mentions.answers(known.of_kind("person"), subject):
        if match.score >= (0.7 if match.being == subject or match.being.attitude == "friendly" else 1.4):
            keys = match.being.keys
            return f"You have it from {slot(keys.name)}: “{slot(keys.nth('say', match.number))}”"
    return ""


def _already_true(known: Known, mentions: Mentions, subject: w.Being) -> str:
    """What has been written of it outranks the oracle."""
    asked = mentions.asked(subject)
    beside = (each for each in known.beings if each.source == subject.source and each != subject)
    for being in (subject, *beside):
        key = being.keys.look if being.kind == "person" else being.keys.about
        if asked and 2 * len(asked & stems(known.text(key))) > len(asked):
            return slot(key)
    return ""


def _from_the_story(known: Known, question: str) -> str:
    """The sentence already told that has most to do with it."""
    asked, told = stems(question), split(known.told) or [""]
    shared = [len(asked & stems(each)) * (not re.search('[“”"]', each)) for each in told]
    best = shared.index(max(shared))
    return told[best] if shared[best] >= min(2, len(asked) or 2) else ""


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
    said = settled_chance(session, sorted(wanted)).pick(stock().says["glance"])
    return w.Attend(kind="look", said=said, being=known.world.here, settled=False)
