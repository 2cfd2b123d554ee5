"""Second thoughts: changing the move that is waiting or the plan just made, dropping it, or taking back a turn."""

import re

from engine.world import Noted
from narrator.base.matching import stems, words_in
from narrator.base.text import as_sentence
from narrator.base.word_vectors import likeness
from narrator.kit.correction import Correction
from narrator.kit.screen import hint, line
from narrator.kit.sorter import sorter
from narrator.kit.understanding import Reading
from narrator.play.hearing import deeds, wording
from narrator.play.hearing.offers import DROPPED, Hearing
from narrator.play.hearing.sorting import SortedLine
from narrator.play.responses import Proposal, Response
from narrator.store.texts import LINE

# Chances that a line only withdraws: one that settles it, and one that will do when nothing else is understood.
_SURELY, _PERHAPS = 0.7, 0.25
_BRIEF = 8
# A model would restate the deed, and lose the number.
_NUMBERED = re.compile(r"\d|\b(?:first|second|third) one\b|\b(?:dice|cards)\b", re.IGNORECASE)
_AT_ONCE = ("/go", "/keep", "/return", "/leave")  # A few words play these, with no yes asked for.
_AKIN = 0.5
_GOING_AHEAD = re.compile(
    r"(?:let'?s |i'?ll |we'?ll |just )*(?:(?:go ahead|carry on|go on|press on|proceed|stick) with"
    r"|(?=.* (?:thing|idea)\W*$)(?:do|go with|back to)) (?:the|that|my|our) "
    r"(?P<name>[\w' -]{1,40}?)(?:,? (?:then|please|after all))?\W*",
    re.IGNORECASE,
)
_UNDO = Response(proposal=Proposal("/undo"))
_NOTHING_WAITS = Response([line("Nothing is waiting, so nothing happens. Say undo to take back the last turn.")])


def outright(hearing: Hearing, said: SortedLine) -> Response | None:
    """Those that the sorter of kinds is apt to miss."""
    action, text = hearing.action, said.text
    if action and action.words and wording.WAS_A_PLAN.search(text):
        return Response(proposal=Proposal("/plan", action.words), declined=True)
    if wording.UNDO.search(text) and not re.match(r"how\b|what\b|is there\b", text, re.IGNORECASE):
        return correction(hearing, said) if action else _UNDO
    if action and _repeats(action, said):
        offer = hearing.offer(Reading(action.command), action.then)
        return offer._replace(proposal=offer.proposal and offer.proposal._replace(outright=not offer.proposal.draft))
    if action:
        # Read afresh, a change would lose the rest of the move, so it needs less than a lead.
        likely = said.kind in ("action", "flourish") and said.chances["correction"] >= _PERHAPS
        return amended(hearing, said.whole) if likely else None
    if text.lower().rstrip(".!") == "no" and hearing.reader.is_ready(hearing.scene.state):
        return _NOTHING_WAITS
    # The sorter expects a correction only while a move waits, yet a plan or a turn can be regretted too.
    is_a_deed = said.kind in ("action", "flourish", "plan") or re.fullmatch(r"no, (?:an?|the) \w+\W*", text, re.I)
    doubted = said.chances["correction"] >= _PERHAPS
    return _afterwards(hearing, said) if (is_a_deed or doubted) and wording.REGRET.search(said.whole) else None


def _repeats(action: Proposal, said: SortedLine) -> bool:
    """Whether it is a yes that says the open move over again, and nothing more."""
    if action.draft or said.asks or Correction(said.text).unwanted:
        return False
    agreeing = wording.AGREEING.match(said.whole)
    rest = stems(said.whole[agreeing.end() :]) - stems("get do go take try use") if agreeing else set()
    return set() < rest <= stems(action.line) or _goes_ahead(action.words, said.text)


def _goes_ahead(words: str, text: str) -> bool:
    """Whether the text agrees to the deed that these words told, by some short name for it."""
    if not (words and (going := _GOING_AHEAD.fullmatch(text))):
        return False
    names = [word for word in words_in(going["name"]) if stems(word) - stems("thing idea plan one move first original")]
    return all(
        stems(name) & stems(words) or any(likeness(name, each) >= _AKIN for each in words_in(words)) for name in names
    )


def taken_up(shelved: str, text: str) -> str:
    """The line to hear, where the last deed was refused or has lapsed: that deed, if this goes back to it."""
    if _goes_ahead(shelved, wording.FILLER.sub("", text)):
        return shelved
    change = Correction(text)
    old, new = change.unwanted, change.wanted.rpartition(", ")[2]
    swaps = old and 0 < len(new.split()) <= 2 and re.match(r"(?:(?:no|sorry)\W+)?not |\w+(?: \w+)?, not ", text, re.I)
    swapped, count = re.subn(rf"\b{re.escape(old)}\b", lambda _: new, shelved, flags=re.IGNORECASE)
    return swapped if swaps and count else text


def _withdrawing(said: SortedLine) -> float:
    return sorter("correction").chances(said.masked)["withdraw"]


def correction(hearing: Hearing, said: SortedLine) -> Response:
    if not (action := hearing.action):
        return _afterwards(hearing, said) or deeds.deed(hearing, said)
    if (withdrawing := _withdrawing(said)) >= _SURELY:
        return DROPPED
    change = Correction(said.whole, action.words)
    if action.move.startswith("/plan") and (edge := hearing.reader.edge(hearing.scene, change.wanted, action.words)):
        return hearing.offer(Reading(edge))
    response = amended(hearing, said.whole) or _replaced(hearing, change)
    if withdrawing >= _PERHAPS and (not response or response.unsure):
        return DROPPED._replace(unsure=True)
    regrets = wording.REGRET.search(said.whole) or re.search(r"(?i)\b(?:no|actually|rather)\b|%", said.whole)
    if not (response or change.unwanted or regrets):
        # With no sign of regret, it is likeliest to say more of how the deed is done.
        response = (detail := amended(hearing, f"and {said.text}")) and detail._replace(unsure=True)
    if response:
        return response
    asking = hint(
        "I cannot tell what that changes, so the move still waits. Say what you do instead, or no to drop it."
    )
    return Response([asking], proposal=action._replace(optional=True, outright=False), unsure=True)


def amended(hearing: Hearing, text: str) -> Response | None:
    action = hearing.action
    if not (action and action.command and (reading := hearing.reader.amend(hearing.scene, action.command, text))):
        return None
    if not (command := reading.command):
        return hearing.offer(reading)
    if reading.waits:
        return hearing.offer(reading._replace(command=command.but(words="")), command.words)
    response = hearing.offer(reading, action.then)
    same = command.but(words="") == action.command.but(words="")
    if command.words not in ("", action.words) and (same or not response.screen):
        # Nothing else would show what has changed.
        response = response._replace(screen=[line(f"Now: {as_sentence(command.words)}", indent=2), *response.screen])
    # Words that change nothing but the telling, or that run long, are often a change that was not understood.
    vague = (same or len(text.split()) > _BRIEF) and not _NUMBERED.search(text)
    doubtful = vague or not (reading.sure or reading.draft)
    return response._replace(unsure=doubtful, heard="correction")


def _replaced(hearing: Hearing, said: Correction) -> Response | None:
    """A correction that keeps nothing of the move may be another deed."""
    for wish in filter(None, said.wishes):
        reading = hearing.reader.weigh(hearing.scene, wish)
        if reading.command and (said.deed or reading.aimed or reading.plain or reading.sure):
            return hearing.offer(reading, wish * reading.waits)._replace(unsure=not reading.sure)
        if reading.aimed:
            return hearing.offer(reading)._replace(declined=True)
    return None


def _afterwards(hearing: Hearing, said: SortedLine) -> Response | None:
    """With no move waiting. None if the line is a fresh deed after all."""
    session, withdraws = hearing.session, _withdrawing(said) >= _SURELY
    if hearing.known and (noted := session.head.first(Noted)):
        return _replanned(hearing, said, noted, withdraws=withdraws)
    if said.kind == "plan":
        return None
    if withdraws and re.fullmatch(r"(?:scratch|strike|cancel) that\W*", said.text, re.IGNORECASE):
        return _UNDO
    hasty = session.texts.of_turn(session.head.id, LINE).partition(":")[0] in _AT_ONCE
    if hasty and (withdraws or re.search(r"\b(?:not yet|legwork|(?:more|another) .*first)\b", said.text)):
        return _UNDO
    return _NOTHING_WAITS if withdraws and hearing.reader.is_ready(session.state) else None


def _replanned(hearing: Hearing, said: SortedLine, noted: Noted, *, withdraws: bool) -> Response | None:
    old = hearing.session.head.words[noted.being.keys.about]
    change, offered = Correction(said.whole, old), hearing.reader.edge(hearing.scene, "", old)
    if offered and withdraws and re.search(r"\b(?:edges?|keep|save|spend)\b", said.text, re.IGNORECASE):
        return Response([line("The edge is kept, and the plan stands.", tone="dim")], declined=True)
    if withdraws:
        return _UNDO
    edge = hearing.reader.edge(hearing.scene, change.wanted, old) if change.wanted and not change.adds else None
    if edge and edge != offered and not change.deed:
        return hearing.offer(Reading(edge))
    # What is done now is no new plan.
    instead = change.deed if re.match(r"(?:i|we)'ll", change.deed, re.IGNORECASE) or said.kind == "plan" else ""
    new = change.added_to(old) if change.adds else change.swapped_into(old) or instead
    others = [hearing.known.name(each) for each in hearing.known.noted if each != noted.being] if hearing.known else []
    own = " ".join(word for word in words_in(old) if stems(word) - stems(*others))
    return Response(proposal=Proposal("/plan", f"scrap {own}, {new}"), declined=True) if new and own else None
