"""Asides: what a player says to the GM about the evening, and not in the story."""

import re
from typing import Any

from engine.values import Lines
from narrator.base.content import per_folder, table_or_shipped
from narrator.base.text import excerpt, listing
from narrator.kit.screen import Screen, line
from narrator.kit.understanding import Reading
from narrator.play.hearing import wishes, wording
from narrator.play.hearing.offers import Hearing
from narrator.play.hearing.sorting import SortedLine
from narrator.play.responses import Proposal, Response
from narrator.play.session import Session
from narrator.play.verbs import notebook

_MAX_TONE = 150
_HINT = re.compile(r"(?:^|[.,!] |\b(?:an?|any|little) )(?:hint|nudge)s?\b", re.IGNORECASE)
_ASKING = re.compile(r"\?|\b(?:help|please|you|me)\b", re.IGNORECASE)  # A mere grumble gets no offer that costs.
_SURE = 0.8
# Their words are all that was asked for. Any other reply of words alone is a stock one, on which a model can improve.
_IN_FULL = ("stop", "pause", "back", "x_card")
_SETTINGS = {
    "shorter": Proposal("/length short"),
    "simpler": Proposal("/length short"),
    "longer": Proposal("/length long"),
    "straight": Proposal("/tone", "straight"),
    "eerie": Proposal("/tone", "eerie"),
    "gentle": Proposal("/tone", "gentle, with nothing graphic"),
}


@per_folder
def asides() -> dict[str, Lines]:
    return table_or_shipped("shared", "asides", dict[str, Lines], overlaid=True)


def reply(hearing: Hearing, said: SortedLine) -> Response:
    session = hearing.session
    topics, chance = wishes.limit(said)
    if topics and not wording.X_CARD.search(said.text):
        promise = _said(session, "spare" if topics[0].startswith("harm to") else "line", "", listing(topics))
        return Response(promise, proposal=Proposal("/lines", ", ".join(topics)), unsure=chance < _SURE)
    wish, chance = ("x_card", 1) if wording.X_CARD.search(said.text) else wishes.intent(said.masked)
    if wish not in wishes.ADVICE and _HINT.search(said.text):
        wish, chance = "hint", 1
    elif wish in wishes.LIMITS:
        wish = "unnamed"
    elif wish == "author" and session.model:
        wish = "author_with_model"
    elif wish == "other" and said.text.endswith("?"):
        wish = "other_asked"
    response = _granted(hearing, wish, said.text)
    words = _said(session, wish, said.whole)
    screen = [*response.screen, *words] if wish == "time" else [*words, *response.screen]
    stock = not (response.screen or response.proposal or wish in _IN_FULL)
    return response._replace(screen=screen, unsure=stock or chance < _SURE)


def other_job(hearing: Hearing, said: SortedLine) -> Response | None:
    """A wish for another job sounds like any kind of line, and only the game can tell it."""
    reading = said.reading
    if not (reading.command and reading.plain and reading.aimed) or (said.speech and said.speech.plain):
        return None
    changes_job = hearing.session.spell_move(reading.command) in ("/abort", "/goal")
    return hearing.offer(reading)._replace(heard="action") if changes_job else None


def _said(session: Session[Any], wish: str, text: str, topic: str = "") -> Screen:
    if not (lines := asides().get(wish)):
        return []
    slots = {"name": session.name, "own": session.names[-1], "topic": topic}
    words = lines[(session.head.depth + len(text)) % len(lines)]
    return [line(re.sub(r"\{(name|own|topic)\}", lambda slot: slots[slot[1]], words))]


def _granted(hearing: Hearing, wish: str, text: str) -> Response:
    session, scene, listener = hearing.session, hearing.scene, hearing.listener
    match wish:
        case "logic" if _ASKING.search(text) and (deduction := listener.deduction(scene)):
            offer = hearing.offer(Reading(deduction, remark="I can take you through the next step, if there is one."))
            return offer._replace(proposal=offer.proposal and offer.proposal._replace(optional=True))
        case "hint" | "howto" | "logic":
            return Response(listener.hint(scene))
        case "choice":
            return Response(listener.choice(scene, text))
        case "prospects":
            return Response([*listener.prospects(scene), *listener.hint(scene)])
        case "time":
            return Response(listener.time_to_go(scene))
        case "recap":
            return Response(session.recap())
        case "cast" if session.known:
            return Response(notebook.from_play(session, "cast"))
        case "tone":
            return Response(proposal=Proposal("/tone", excerpt(wording.WISHING.sub("", text), _MAX_TONE).strip(".?!")))
        case "pause":
            # The planning clock is the one thing that would run on.
            runs = any(verb.name == "pause" and verb.available(session.state) for verb in session.game.verbs)
            return Response(proposal=Proposal("/pause") if runs else None)
    return Response(proposal=_SETTINGS.get(wish))
