"""Questions to the GM about the story, or about how things stand in it."""

import re
from typing import Any

from narrator.base.sentences import split
from narrator.kit.parsing import Parsed
from narrator.kit.screen import Screen, hint, line
from narrator.kit.understanding import Spoken
from narrator.play.hearing import wording
from narrator.play.hearing.offers import Hearing
from narrator.play.hearing.sorting import SortedLine
from narrator.play.replies import answering
from narrator.play.responses import Proposal, Response
from narrator.play.session import Session
from narrator.play.verbs import notebook, oracle, world
from narrator.play.world.mentions import YES_OR_NO


def answer(hearing: Hearing, said: SortedLine) -> Response:
    if screen := _as_things_stand(hearing, said.text):
        return Response(screen)
    return _about_the_story(hearing.session, said.text)


def _as_things_stand(hearing: Hearing, text: str) -> Screen | None:
    session, known = hearing.session, hearing.known
    if wording.WHODUNIT.search(text):
        return None
    if wording.MAP.search(text) and known:
        return world.draw_map(session, Parsed("map", "", "")).screen
    if wording.CAST.search(text) and known:
        return notebook.from_play(session, "cast")
    if wording.PLANS.search(text):
        return notebook.from_play(session, "thread")
    carried = world.noted(known) if known and wording.INVENTORY.search(text) else []
    for pattern, told in hearing.listener.answers:
        if re.search(pattern, "inventory" if wording.INVENTORY.search(text) else text, re.I) and (
            screen := told(session.scene)
        ):
            return [*screen, *carried]
    return None


def _about_the_story(session: Session[Any], text: str) -> Response:
    # In "Is it broken? I do hope not." only the first is asked.
    asked = " ".join(each for each in split(text) if each.endswith("?")) or text
    known, question = session.known, asked.rstrip("?.!) ") + "?"
    if earlier := oracle.settled(session, question):
        return Response([line(f"That is settled. {earlier}", indent=2, hang=2)])
    if guarded := session.game.features().listener.hidden(session.heard_scene, Spoken(question), None):
        return Response([hint(guarded.remark)])
    if not known:
        polar = YES_OR_NO.match(question)
        return Response(proposal=Proposal("/ask even", question)) if polar else Response(session.recap())
    if not (found := answering.answer(session, known, question)):
        return Response(proposal=Proposal("/ask even", question))
    subject = known.by_id(found.being)
    move = f"/look at {known.name(subject).partition(':')[0]}" if subject and subject != known.here else "/look around"
    return Response(proposal=Proposal(move, question))
