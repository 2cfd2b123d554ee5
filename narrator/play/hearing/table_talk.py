"""Asides: what a player says to the GM about the evening, and not in the story."""

import re
from functools import partial
from typing import Any

from engine.values import Lines
from narrator.base.content import per_folder, table_or_shipped
from narrator.base.text import excerpt
from narrator.kit.screen import hint, line
from narrator.kit.sentence import Sentence
from narrator.kit.sorter import sorter
from narrator.play.hearing import wording
from narrator.play.responses import Proposal, Response
from narrator.play.session import Session
from narrator.play.verbs import notebook
from narrator.play.world.stock import closest, stock

_MAX_TONE = 150
_CLEAR = 0.5  # How likely a wish must be for it to be acted on.
_CUES = (
    ("recap", wording.BACK),
    ("pause", wording.PAUSE),
    ("stop", wording.STOP),
    ("recap", wording.RETELL),
    ("cast", wording.CAST),
    ("hint", wording.HINT),
)
_SAID = {
    "howto": "Type what you do or say, or any question, in plain words. Nothing is spent until you agree to it.",
    "language": "With a model set up, /language NAME has the story told in it. Alone, I speak and read only English.",
    "export": "Yes. Afterwards, `narrator export {name} -o story.html` makes a page that you can print or send.",
    "line": "Of course. Name it, as in /lines: spiders, and it stays out from here on. /x erases the last passage.",
}


@per_folder
def asides() -> dict[str, Lines]:
    return table_or_shipped("shared", "asides", dict[str, Lines], overlaid=True)


def is_a_reaction(text: str) -> bool:
    """Whether it holds a whole phrase of those that people say at a table."""
    said = Sentence(text, denials=True)
    reaction = closest(said, stock().reactions)
    return bool(reaction and max(said.phrase_lengths(reaction.asks)) > 1)


def reply(session: Session[Any], whole: str, text: str, masked: str) -> Response:
    """`text` is the whole line less its opening filler, and `masked` is as the sorter reads it."""
    if wording.X_CARD.search(text):
        return Response([hint("The X-card erases the last passage for good, so it has to be typed: /x")])
    wish, lead = sorter("aside").best(masked)
    cued = next((wish for wish, pattern in _CUES if pattern.search(whole) or pattern.search(text)), "")
    if not cued and (proposal := _setting(text)):
        barring = "Of course. That stays out of the story from here on, and /x erases the last passage for good."
        return Response([line(barring)] if proposal.move == "/lines" else [], proposal=proposal)
    # Two or three words are too few to change a setting on.
    heeded = lead >= _CLEAR and (len(text.split()) > 3 or wish not in ("straight", "tone", "shorter", "longer"))
    heeded = heeded and (lead >= 1.6 * _CLEAR or wish not in ("export", "language"))
    if granted := _granted(session, cued or wish * heeded, text):
        return granted._replace(unsure=not cued)
    reaction = closest(Sentence(whole, denials=True), stock().reactions)
    lines = asides().get(wish, ()) if lead >= _CLEAR and not is_a_reaction(whole) else ()
    lines = lines or (reaction.told if reaction else asides().get(wish) or stock().says["aside"])
    return Response([line(lines[(session.head.depth + len(whole)) % len(lines)])], unsure=True)


def _granted(session: Session[Any], wish: str, text: str) -> Response | None:
    advice = partial(session.game.features().listener.hint, session.heard_scene)
    match wish:
        case "stop":
            back = f"`narrator resume {session.name}` brings you back to this moment"
            return Response([line(f"Every turn is already saved. Ctrl-D or /quit leaves, and {back}.")])
        case "pause":
            return _pause(session)
        case "recap":
            return Response([line("Here is where things stand."), *session.recap()])
        case "cast" if session.known:
            return Response(notebook.from_play(session, "cast"))
        case "hint":
            return Response(advice())
        case "howto":
            return Response([line(_SAID[wish]), *advice()])
        case "straight" | "tone":
            return Response(proposal=Proposal("/tone", "straight" if wish == "straight" else excerpt(text, _MAX_TONE)))
        case "shorter" | "longer":
            return Response(proposal=Proposal(f"/length {wish.removesuffix('er')}"))
    return Response([line(_SAID[wish].format(name=session.name))]) if wish in _SAID else None


def _setting(text: str) -> Proposal | None:
    # Somebody who is uncomfortable needs the subject gone, which a tone cannot promise.
    if wording.TONE.search(text) and not wording.TOO_MUCH.search(text):
        return Proposal("/tone", excerpt(text, _MAX_TONE))
    for pattern, length in ((wording.SHORTER, "short"), (wording.LONGER, "long")):
        if pattern.search(text):
            return Proposal(f"/length {length}")
    if not (match := wording.LINE.search(text) or wording.TOO_MUCH.search(text)):
        return None
    topic = re.sub(r" in (?:this|here)$", "", next(filter(None, match.groups())).strip())
    if re.match(r"(?:that|this|it)\b", topic):
        if not (too_much := wording.TOO_MUCH.search(text)):
            return None
        topic = too_much["topic"] or too_much["subject"]
    return Proposal("/lines", f"harm to {topic}" if match.groupdict().get("e") else topic)


def _pause(session: Session[Any]) -> Response:
    said = [line("Take your time. Nothing happens until you say so.")]
    clock = next((verb for verb in session.game.verbs if verb.name == "pause"), None)
    # The planning clock is the one thing that would run on.
    return Response(said, proposal=Proposal("/pause") if clock and clock.available(session.state) else None)
