"""What a character does now: a move to propose, a walk, a look, or a flourish that needs no luck."""

import re

from narrator.base.matching import stems
from narrator.base.person import retold
from narrator.kit.correction import Correction
from narrator.kit.screen import hint, line
from narrator.kit.understanding import Reading, Spoken
from narrator.play.hearing import consulting, wording
from narrator.play.hearing.offers import Hearing
from narrator.play.hearing.sorting import SortedLine
from narrator.play.responses import Proposal, Response
from narrator.play.verbs import world
from narrator.play.world.mentions import Mentions
from narrator.play.world.stock import stock

_FEW_WORDS = 4
_SHOWING = re.compile(r"^\w+ (?:shows?|holds? up|dangles?) ", re.IGNORECASE)


def deed(hearing: Hearing, said: SortedLine, *, harmless: bool = False) -> Response:
    text = wording.MAY_I.sub("I ", said.text).rstrip("?") if wording.MAY_I.match(said.text) else said.text
    ready = hearing.reader.is_ready(hearing.session.state)
    # While a die is on offer, "no" is the answer.
    text = (wording.AMEND_LEAD.sub("", text) if ready else "") or text
    # A look is free, unless it is just what a move is for.
    reading = said.reading
    is_a_move = not harmless and reading.command and (reading.plain or (reading.sure and reading.aimed))
    look = wording.LOOK.match(text)
    if look and not (is_a_move and len(text.split()) > 3):
        at = next(filter(None, look.groups()), "").partition(":")[0]
        return Response(proposal=Proposal(f"/look at {at}" if at else "/look around"), heard="question")
    if (first := wording.BUT_FIRST.search(text)) and first.start():
        text = text[first.end() :]
    if ready and (response := _going(hearing, text)):
        return response._replace(heard="action")
    if harmless or _shows_a_keepsake(hearing, text):
        return _flourish(hearing, text)
    # A reading with no move may stand for a refusal, which has to be raised afresh.
    response = pressed(hearing, said) or act(hearing, text, reading if reading.command and text == said.whole else None)
    return response._replace(heard="action" if response.proposal or reading.aimed else "aside", unsure=False)


def _shows_a_keepsake(hearing: Hearing, text: str) -> bool:
    if not ((known := hearing.known) and _SHOWING.search(text)):
        return False
    things = stems(*(word for each in known.noted if each.kind != "plan" for word in known.name(each).split()[-1:]))
    # To watch how it is taken is no search, but the showing itself may be a way past somebody.
    shown = re.split(r" from | (?:and|to) (?:watch|see|stud)", text)[0]
    return bool(things & stems(shown)) and not hearing.reader.weigh(hearing.scene, shown).aimed


def _flourish(hearing: Hearing, text: str) -> Response:
    known, session = hearing.known, hearing.session
    person = known and Mentions(known, text).subject()
    name = known.name(person) if known and person and person.kind == "person" else ""
    lines = stock().flourishes_seen if name and name not in session.names else stock().flourishes
    after = lines[(session.head.depth + len(text)) % len(lines)].replace("{name}", name)
    told = line(f"{retold(text, works=True)} {after}".strip(), tone="story")
    asking = hint("That needs no luck. If it was meant to get you somewhere, say what you are after.")
    return Response([told, asking], heard="aside", unsure=True)


def pressed(hearing: Hearing, said: SortedLine, *, idle: bool = False) -> Response | None:
    """Words to somebody that would get past them, or find something out. `idle` ones were sorted as costing nothing."""
    speech = said.speech if said.speech and (said.speech.plain or said.speech.asks) else None
    if not (speech or idle):
        return None
    spoken = Spoken(said.text, speech.asks if speech else said.asks, idle)
    reading = hearing.listener.pressed(hearing.scene, spoken, speech.person.source if speech and speech.person else "")
    if not (reading and (reading.command or reading.plain)):
        return None
    return hearing.offer(reading)._replace(heard="action" if reading.command else "speech")


def _going(hearing: Hearing, text: str) -> Response | None:
    going, known, setting = wording.GO.match(text), hearing.known, hearing.session.game.setting
    name = next(filter(None, going.groups())) if going else ""
    if not (name and known and len(name.split()) <= 6 and (place := world.destination(known, name))):
        return None
    if (
        re.search(r"\b(?:and|to|with)\b", name)
        and known.name(place).casefold() not in name.casefold().split(" and ")[-1]
    ):
        return None  # They go there to do something.
    if place != known.here and (barrier := setting.barrier(hearing.scene, place.source)):
        return Response([hint(barrier)])
    if journey := setting.journey(hearing.scene, place.source, text):
        return hearing.offer(Reading(journey))
    return Response(proposal=Proposal(f"/visit {known.name(place).partition(':')[0]}"))


def act(hearing: Hearing, text: str, reading: Reading | None = None) -> Response:
    """`reading` is that of the whole text, if it has been made already."""
    reader, scene = hearing.reader, hearing.scene
    first, *later = wording.THEN.split(text, maxsplit=1)
    if later and reader.is_ready(scene.state) and not first.lower().startswith("if "):
        then = later[0] if re.match(r"(?:i|we|[A-Z]\w+ \w+s)\b", later[0]) else f"I {later[0]}"
        one, other = (reader.weigh(scene, each) for each in (first, then))
        if one.command and other.command and reader.differ(one, other):
            return hearing.offer(one, then)
    reading = reading or reader.weigh(scene, text)
    if reading.waits:
        return hearing.offer(reading, text)
    if reading.command and (count := Correction(text).count):
        reading = reader.amend(scene, reading.command, f"{count} dice") or reading
    offer = hearing.offer(reading if reading.sure else consulting.move(hearing.session, scene, text) or reading)
    if offer.proposal and reading.plain and not (offer.screen or reading.draft) and len(text.split()) <= _FEW_WORDS:
        return offer._replace(proposal=offer.proposal._replace(outright=True))
    return offer
