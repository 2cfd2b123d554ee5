"""Second thoughts: changing the move that is waiting, dropping it, or taking back the last turn."""

import re

from narrator.base.matching import stems
from narrator.kit.correction import Correction
from narrator.kit.screen import line
from narrator.kit.understanding import Reading
from narrator.play.hearing import deeds, wording
from narrator.play.hearing.offers import DROPPED, Hearing
from narrator.play.hearing.sorting import SortedLine
from narrator.play.responses import Proposal, Response


def outright(hearing: Hearing, said: SortedLine) -> Response | None:
    """Those whose wording leaves no doubt, whatever the sorter thinks."""
    action, text = hearing.action, said.text
    undoing = wording.UNDO.search(text) and not re.match(r"how\b|what\b|is there\b", text, re.IGNORECASE)
    if action and (undoing or wording.DROP.search(text)):
        return DROPPED
    if action and action.words and wording.WAS_A_PLAN.search(text):
        return Response(proposal=Proposal("/plan", action.words), declined=True)
    if undoing or re.fullmatch(r"(?:scratch|strike|cancel) that\W*", text, re.IGNORECASE):
        return Response(proposal=Proposal("/undo"))
    if (wording.DROP.search(text) or text.lower().rstrip(".!") == "no") and hearing.reader.is_ready(
        hearing.scene.state
    ):
        return Response([line("Nothing is waiting, so nothing happens. Say undo to take back the last turn.")])
    if action and action.command and _repeats(action, said):
        return hearing.offer(Reading(action.command), action.then)
    return None


def _repeats(action: Proposal, said: SortedLine) -> bool:
    """Whether it is a yes that says the open move over again, and nothing more."""
    agreeing = wording.AGREEING.match(said.whole)
    if not agreeing or action.draft or said.asks or wording.AMEND.search(said.text) or Correction(said.text).unwanted:
        return False
    return set() < stems(said.whole[agreeing.end() :]) - stems("get do go take try use") <= stems(action.line)


def correction(hearing: Hearing, said: SortedLine) -> Response:
    if not hearing.action:
        return deeds.deed(hearing, said)
    return (amended(hearing, said.text) or _replaced(hearing, said.text))._replace(heard="correction")


def amended(hearing: Hearing, text: str) -> Response | None:
    action = hearing.action
    if not (action and action.command) or wording.WITHDRAW.search(text):
        return None
    if (reading := hearing.reader.amend(hearing.scene, action.command, text)) is None:
        return None
    return hearing.offer(reading, action.then)._replace(unsure=reading.command == action.command, heard="correction")


def _replaced(hearing: Hearing, text: str) -> Response:
    """A correction that keeps nothing of the move is another deed, or else withdraws it."""
    said = Correction(text)
    deed = said.deed if said.is_a_deed else said.wanted
    if re.match(r"(?:i|we) (?:do|did|wo|ca)n'?t\b", deed, re.IGNORECASE):
        return DROPPED
    if deed and not (wording.WITHDRAW.search(text) and not said.is_a_deed):
        reading = hearing.reader.weigh(hearing.scene, deed)
        if reading.command and (said.is_a_deed or reading.aimed or reading.sure):
            return hearing.offer(reading)
    return DROPPED._replace(unsure=not wording.WITHDRAW.search(text))
