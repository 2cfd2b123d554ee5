"""Questions to the GM, about the rules or about the story."""

import re
from typing import Any

from narrator.base.sentences import split
from narrator.kit.parsing import Parsed
from narrator.kit.screen import hint, line
from narrator.kit.understanding import Spoken
from narrator.play import rulebook
from narrator.play.hearing import wording
from narrator.play.hearing.sorting import SortedLine
from narrator.play.replies import answering
from narrator.play.replies.recollecting import recollect
from narrator.play.responses import Proposal, Response
from narrator.play.session import Session
from narrator.play.verbs import notebook, oracle, world
from narrator.play.world.mentions import NAMED, YES_OR_NO, Mentions

# This like a question in the rulebook, one rule is enough.
_SAME_QUESTION = 0.8
_VERY_QUESTION = 0.95
_CLOSE_SECOND = 0.92


def about_the_game(session: Session[Any], said: SortedLine, *, doubt: float) -> Response | None:
    """The odds, how things stand, or a rule. `doubt` is how far the sorter is from hearing a question of rules."""
    text, listener, known = said.text, session.game.features().listener, session.known
    score, rule = said.closest_rules[0]
    if wording.ODDS.search(text) and not re.search(
        r"\bhow (?:are|do) .*(?:work|calculat)|\b(?:improve|affect|change|help|raise|better)\w* (?:my|our|the) |"
        r"\b(?:any|a|second|last) chance",
        text,
        re.I,
    ):
        return Response(listener.odds(session.heard_scene, text), heard="rules")
    if wording.WHY_THAT.search(text) and (turn := session.last_move()) and (why := listener.explain(turn)):
        return Response([line(why, indent=2)], heard="rules", unsure=True)
    if wording.WHODUNIT.search(text):
        return None
    if wording.MAP.search(text) and known:
        return world.draw_map(session, Parsed("map", "", ""))._replace(heard="question")
    if wording.CAST.search(text) and known:
        return Response(notebook.from_play(session, "cast"), heard="question")
    if wording.PLANS.search(text):
        return Response(notebook.from_play(session, "thread"), heard="question")
    carried = world.noted(known) if known and wording.INVENTORY.search(text) else []
    for pattern, answer in listener.answers if doubt or score < 0.7 or not said.has_a_term else ():
        if re.search(pattern, "inventory" if wording.INVENTORY.search(text) else text, re.I) and (
            screen := answer(session.scene)
        ):
            return Response([*screen, *carried], heard="question")
    if _is_of_the_story(session, text, score, doubt):
        return None
    if score >= (0.1 if said.has_a_term else 0.3) + (0.25 + 0.05 * doubt if doubt else 0):
        # Of two rules that fit about as well, a GM would give both.
        rules = [
            rule,
            *(
                other
                for close, other in said.closest_rules[1:2]
                if close >= _CLOSE_SECOND * score < _SAME_QUESTION * _CLOSE_SECOND
            ),
        ]
        screen = [line(rulebook.applied(session.game, session.heard_scene, each), indent=2) for each in rules]
        return Response(screen, heard="rules", unsure=True)
    if said.has_a_term and not doubt and not (known and Mentions(known, text).best(least=NAMED + 1)):
        return Response(
            [hint("I have no rule for that. /help rules teaches the game, and /help WORD explains one.")],
            heard="rules",
            unsure=True,
        )
    return None


def _is_of_the_story(session: Session[Any], text: str, score: float, doubt: float) -> bool:
    """Though it is worded much like a rule, it asks about the evidence, or about something that was told."""
    known, listener = session.known, session.game.features().listener
    if score >= _VERY_QUESTION and not re.search(r"\b(?:his|her)\b", text):
        return False
    if re.match(r"wh(?:o|ose|ich)\b", text, re.IGNORECASE) and listener.hidden(session.heard_scene, Spoken(text), None):
        return True
    if not known or wording.MECHANICS.search(text):
        return False
    mentions = Mentions(known, text)
    if mentions.said.places("he she his her him") or mentions.best("person", "thing", least=NAMED + 0.5):
        return True
    return (bool(doubt) or not rulebook.has_a_term(session.game.name, text)) and bool(recollect(mentions, None))


def about_the_story(session: Session[Any], text: str) -> Response:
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
