"""What a player means to do later, or puts by for it."""

import re

from narrator.play.hearing import deeds
from narrator.play.hearing.offers import Hearing
from narrator.play.hearing.sorting import SortedLine
from narrator.play.responses import Proposal, Response
from narrator.play.world.pockets import is_kept, pocketed

_TRYING = re.compile(r"\b(?:try|tries|attempts?)\b", re.IGNORECASE)
_PERHAPS = 0.25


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
    return deeds.deed(hearing, said, harmless=not ((tries or owed) and said.chances["action"] >= least))
