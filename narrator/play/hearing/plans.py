"""What a player means to do later, or puts by for it."""

from narrator.play.hearing import deeds
from narrator.play.hearing.offers import Hearing
from narrator.play.hearing.sorting import SortedLine
from narrator.play.responses import Proposal, Response
from narrator.play.world.pockets import is_kept, pocketed


def noted(hearing: Hearing, said: SortedLine) -> Response:
    thing = pocketed(said.text)
    if thing and not hearing.reader.pockets(hearing.scene, thing):
        return deeds.deed(hearing, said)  # That is not to be had for the saying.
    return Response(proposal=Proposal("/plan" if hearing.known else "/pin", said.text), heard="plan")


def flourish(hearing: Hearing, said: SortedLine) -> Response:
    return noted(hearing, said) if is_kept(said.text) else deeds.deed(hearing, said, harmless=True)
