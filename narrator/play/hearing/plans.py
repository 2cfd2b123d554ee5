"""What a player means to do later, or puts by for it."""

import re

from narrator.base.matching import stems
from narrator.play.hearing import deeds, wording
from narrator.play.hearing.offers import Hearing
from narrator.play.hearing.sorting import Kind, SortedLine
from narrator.play.responses import Proposal, Response
from narrator.play.world.pockets import is_kept, pocketed

_TRYING = re.compile(r"\b(?:try|tries|attempts?)\b", re.IGNORECASE)
_ONWARD = re.compile(r"\b(?:past|through|across|cross(?:es)? the|using)\b", re.IGNORECASE)
_PERHAPS = 0.25
_BEATING = re.compile(
    r"\b(?:(?:get|slip|sneak)\w* (?:\w+ )?(?:past|by|a?round|through|rid of)|deal\w* with|knock\w* (?:\w+ )?out"
    r"|(?:lur|distract|disabl|jam|trick|fool|sabotag|rig|bypass|drug|divert|rewir|forc|lever|pris|spoof|loosen)"
    r"(?:e|e?s|[gm]?ing)?|(?:draw|keep|get|send|tempt)s? (?:\w+ ){1,3}(?:away|busy|off|drunk|talking|out of)"
    r"|to look the other way|so (?:that )?(?:s?he|it|they)(?:'ll| will| won'?t| can'?t| thinks?| leaves?))\b",
    re.IGNORECASE,
)
_FINDING_OUT = re.compile(
    r"\b(?:find\w* out|learn|about|(?:see|check|test) (?:if|how|whether|wh\w+)|how (?:to|we|i)|(?:a|any|for) ways?)\b"
    r"|^\w+ (?:ask|watch|stud|scout|research|look|count)",
    re.IGNORECASE,
)
_LATER = re.compile(
    r"'ll\b|\b(?:later|when|if|once|after|before|plan|idea|will|going to|gonna|in case|next|edge|ready|for the)\b",
    re.IGNORECASE,
)


def timed(hearing: Hearing, said: SortedLine) -> Kind | None:
    """The same words are a plan before the run and a deed during it, which the sorter cannot tell from them."""
    text, reading = said.text, said.reading
    if said.kind == "action" and re.match(r"(?:the|my|our) plan(?::| is (?:to|that|for)) ", text, re.IGNORECASE):
        return "plan"
    if hearing.session.state.phase == "run":
        now = reading.command and reading.aimed and not (_LATER.search(text) or pocketed(text))
        is_an_order = said.kind in ("plan", "aside") and _BEATING.match(text)
        is_close = said.kind == "plan" and said.chances["action"] >= _PERHAPS and not re.match(r"\w+ gets ", text)
        return "action" if now and (is_an_order or is_close) else None
    is_a_deed = said.kind in ("action", "flourish", "correction") and not (said.asks or reading.plain)
    if hearing.session.state.phase != "plan" or not is_a_deed or wording.REGRET.search(said.whole):
        return None
    if not _BEATING.search(text) or _FINDING_OUT.search(text):
        return None
    names = (name for each in hearing.listener.stakes(hearing.scene) if each.is_obstacle for name in each.names)
    return "plan" if any(set() < stems(name) <= stems(text) for name in names) else None


def despite_its_opening(said: SortedLine) -> Kind | None:
    """A line such as "Right, I row out" begins like a reply to somebody, and is a deed."""
    opens = said.text != said.whole and re.match(r"(?:i|we) ", said.text, re.IGNORECASE)
    to_nobody = said.kind == "speech" and not (said.speech and said.speech.plain)
    return "action" if opens and to_nobody and said.reading.command and said.chances["action"] >= _PERHAPS else None


def noted(hearing: Hearing, said: SortedLine) -> Response:
    thing = pocketed(said.text)
    if thing and not hearing.reader.pockets(hearing.scene, thing):
        return deeds.deed(hearing, said)  # That is not to be had for the saying.
    return Response(proposal=Proposal("/plan" if hearing.known else "/pin", said.text), heard="plan")


def flourish(hearing: Hearing, said: SortedLine) -> Response:
    thing, reading = pocketed(said.text), said.reading
    if is_kept(said.text) or (thing and not hearing.reader.pockets(hearing.scene, thing)):
        return noted(hearing, said)
    # To call a real try harmless is a dead end, so any sign of one outweighs a doubtful sorter.
    tries = reading.aimed or reading.earned or _TRYING.search(said.text)
    # With a card owed, a deed is the player's answer to it.
    owed = reading.command and not hearing.reader.is_ready(hearing.scene.state)
    least = _PERHAPS / 5 if reading.earned or owed else _PERHAPS
    least *= not (reading.earned and _ONWARD.search(said.text))
    return deeds.deed(hearing, said, harmless=not ((tries or owed) and said.chances["action"] >= least))
