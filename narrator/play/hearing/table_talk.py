"""Asides: what a player says to the GM about the evening, and not in the story."""

from typing import Any

from narrator.base.person import retold
from narrator.base.text import excerpt
from narrator.kit.screen import hint, line
from narrator.play.hearing import wording
from narrator.play.responses import Proposal, Response
from narrator.play.session import Session

_MAX_TONE = 150


def aside(session: Session[Any], text: str) -> Response | None:
    if wording.X_CARD.search(text):
        return Response([hint("The X-card erases the last passage for good, so it has to be typed: /x")])
    if wording.STOP.search(text):
        return Response(
            [
                line(
                    f"Every turn is already saved. Ctrl-D or /quit leaves, and `narrator resume {session.name}` brings you back to this moment."
                )
            ]
        )
    if wording.PAUSE.search(text):
        return _pause(session)
    if wording.BACK.search(text):
        return Response([line("Welcome back."), *session.recap()])
    if wording.HINT.search(text):
        return Response(session.game.features().listener.hint(session.heard_scene))
    if wording.TONE.search(text):
        return Response(proposal=Proposal("/tone", excerpt(text, _MAX_TONE)))
    for pattern, length in ((wording.SHORTER, "short"), (wording.LONGER, "long")):
        if pattern.search(text):
            return Response(proposal=Proposal(f"/length {length}"))
    if wording.RETELL.search(text):
        return Response(session.recap())
    return None


def barred(text: str) -> Response | None:
    match = wording.LINE.search(text)
    topic = next(filter(None, match.groups()), "") if match else ""
    return Response(proposal=Proposal("/lines", topic.strip())) if topic else None


def _pause(session: Session[Any]) -> Response:
    said = [line("Take your time. Nothing happens until you say so.")]
    clock = next((verb for verb in session.game.verbs if verb.name == "pause"), None)
    # The planning clock is the one thing that would run on.
    return Response(said, proposal=Proposal("/pause") if clock and clock.available(session.state) else None)


def remark(session: Session[Any], text: str) -> Response:
    """Anything else that is no deed gets a word back, and where things stand."""
    if wording.FLOURISH.search(text) and (told := retold(text, works=True)):
        return Response([line(f"{told} Nobody minds, and it costs nothing.", tone="story")])
    said = "Glad to hear it." if wording.THANKS.search(text) else "Fair enough."
    threads = session.game.features().listener.threads(session.scene)
    return Response([line(f"{said} Nothing has changed. {' '.join(threads[-1:])}".strip())])
