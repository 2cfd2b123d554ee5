"""Questions to the GM about the story, or about how things stand in it."""

from narrator.base.sentences import split
from narrator.kit.parsing import Parsed
from narrator.kit.screen import Screen, hint, line
from narrator.kit.understanding import Spoken
from narrator.play.hearing import wording
from narrator.play.hearing.offers import Hearing
from narrator.play.hearing.sorting import SortedLine
from narrator.play.replies import answering
from narrator.play.replies.asking import Asked, questions_in
from narrator.play.replies.details import details
from narrator.play.responses import Proposal, Response
from narrator.play.verbs import notebook, oracle, world

_LIKELY = 0.33  # Among over a hundred intents, a lead with this chance is mostly right.
_SURE = 0.8


def answer(hearing: Hearing, said: SortedLine) -> Response:
    session, known = hearing.session, hearing.known
    asked = Asked(session, known, questions_in(said.text)[0], said.text)
    if (look := wording.LOOK.match(said.text)) and known:
        return Response(proposal=Proposal(f"/look at {look['examined']}" if look["examined"] else "/look around"))
    if screen := _as_things_stand(hearing, asked, has_a_term=said.has_a_term):
        return Response(screen, unsure=max(asked.chances.values()) < _SURE)
    if earlier := oracle.settled(session, asked.text):
        return Response([line(f"That is settled. {earlier}", indent=2, hang=2)])
    # The whole sentence may name a listener, or ask for more than its first question does.
    for words in dict.fromkeys((*(each for each in split(said.text) if each.endswith("?")), asked.text)):
        if guarded := hearing.listener.hidden(session.heard_scene, Spoken(words), None):
            return Response([hint(guarded)])
    question = said.text.rstrip("?.!) ") + "?"
    if not known or not answering.reply_to(asked):
        asking = Proposal(f"/ask {asked.detail.odds} bare", asked.text)
        return Response(proposal=asking, unsure=True) if known or asked.is_closed else Response(session.recap())
    subject = asked.subject
    move = f"/look at {known.name(subject).partition(':')[0]}" if subject and subject != known.here else "/look around"
    return Response(proposal=Proposal(move, question))


def _as_things_stand(hearing: Hearing, asked: Asked, *, has_a_term: bool) -> Screen | None:
    session, known = hearing.session, hearing.known
    (intent, chance), (second, _), *_ = asked.chances.items()
    if intent == "whether" and has_a_term and second in hearing.listener.answers:
        intent = second  # The oracle must not answer for the game.
    elif chance < _LIKELY:
        return None
    if intent in ("term", "meaning") and (meaning := details().defined(asked.text)):
        return [line(meaning, indent=2)]
    if intent == "map" and known:
        return world.draw_map(session, Parsed("map", "", "")).screen
    if intent in ("cast", "plans"):
        return notebook.from_play(session, "cast" if intent == "cast" else "thread")
    told = hearing.listener.answers.get(intent)
    screen = told(session.scene, asked.text) if told else None
    return screen and [*screen, *(world.noted(known) if known and intent == "inventory" else ())]
