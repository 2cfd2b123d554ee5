"""Questions about how the game works: the odds, why a turn went as it did, or a rule."""

import re

from narrator.kit.screen import hint, line
from narrator.kit.understanding import Reading
from narrator.play import rulebook
from narrator.play.hearing import wording
from narrator.play.hearing.offers import Hearing
from narrator.play.hearing.sorting import SortedLine
from narrator.play.responses import Response

# This like a question in the rulebook, one rule is enough.
_SAME_QUESTION = 0.8
_CLOSE_SECOND = 0.92


def ruling(hearing: Hearing, said: SortedLine) -> Response | None:
    """None if it is likelier to be about the story after all."""
    session, action, text = hearing.session, hearing.action, said.text
    if wording.ODDS.search(text) and not re.search(
        r"\bhow (?:are|do) .*(?:work|calculat)|\b(?:improve|affect|change|help|raise|better)\w* (?:my|our|the) |"
        r"\b(?:any|a|second|last) chance",
        text,
        re.I,
    ):
        if action and action.command and not action.draft:
            return hearing.offer(Reading(action.command), action.then)
        return Response(hearing.listener.odds(hearing.scene, text))
    if wording.WHY_THAT.search(text) and (turn := session.last_move()) and (why := hearing.listener.explain(turn)):
        return Response([line(why, indent=2)], unsure=True)
    (score, rule), (close, second), *_ = said.closest_rules
    if score >= (0.1 if said.has_a_term else 0.2):
        # Of two rules that fit about as well, a GM would give both.
        rules = [rule, second][: 1 + (close >= _CLOSE_SECOND * score and score < _SAME_QUESTION)]
        return Response(
            [line(rulebook.applied(session.game, hearing.scene, each), indent=2) for each in rules], unsure=True
        )
    if said.has_a_term:
        missing = "I have no rule for that. /help rules teaches the game, and /help WORD explains one."
        return Response([hint(missing)], unsure=True)
    return None
