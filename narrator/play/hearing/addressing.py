"""Words for somebody in the story, which are free and get their reply."""

from narrator.kit.screen import hint, line
from narrator.kit.understanding import Spoken
from narrator.play.hearing import wording
from narrator.play.hearing.offers import Hearing
from narrator.play.hearing.sorting import SortedLine
from narrator.play.responses import Proposal, Response
from narrator.play.verbs import world


def spoken(hearing: Hearing, said: SortedLine) -> Response:
    speech, known, listener = said.speech, hearing.known, hearing.listener
    if speech is None:
        return Response(
            [line("Your words hang in the air: nobody is here to answer. /cast shows whom you could find.")]
        )
    person = speech.person
    name = known.name(person) if known and person else speech.name
    if name in hearing.session.names and wording.HINT.search(speech.words):
        return Response([line(f"{name} has a suggestion."), *listener.hint(hearing.scene)])
    told = listener.hidden(hearing.scene, Spoken(said.text, speech.asks, idle=True), person.source if person else "")
    if told and told.plain and not told.command:
        return Response([hint(told.remark)])
    return Response(proposal=Proposal(f"/talk {name.partition(':')[0][: world.MAX_NAME]}", speech.words))
