"""Questions about how the game works: the odds, why a turn went as it did, or a rule."""

import re
from contextlib import suppress
from functools import partial
from itertools import islice

from engine.dressing import Rule
from engine.refusal import Refusal
from narrator.kit.screen import Screen, hint, line
from narrator.kit.understanding import Reading
from narrator.play import rulebook
from narrator.play.hearing.offers import Hearing
from narrator.play.hearing.sorting import SortedLine
from narrator.play.responses import Response
from narrator.play.session import MAX_LOOKED_BACK

_LEAST = 0.2
_CLOSE_SECOND = 0.93
_STAND_IN = "Wren"  # The tables' questions call any player's character this.
_CHANCES = "chances"
_WITHOUT = "This game is played without"  # An answer that begins so leaves nothing to add.
# Rules that are asked about the last turn, each with a word that picks out the part of its explanation that is wanted.
_JUST_NOW = {
    "what happened": "",
    "suspicion just added": "suspicion",
    "Static just added": "Static",
    "heart just raised": "heart",
    "turns just lost": "clock",
}
# While a move is waiting, its own figures are most of the answer to these.
_IN_THE_PREVIEW = (
    *("draw", "counting suspicion", "quiet cards", "cards for surprises", "more cards", "failure", "poor chances"),
    *("dice", "choosing dice", "staying in range", "low heart", "talent odds", "trauma", "odds"),
)


def is_plainly_one(hearing: Hearing, said: SortedLine) -> bool:
    """Whether it asks about the rules though it sounded like the story. The oracle must not answer for the game."""
    if re.search(r"\bmechanic(?:s|ally)\b|\bin game terms\b", said.text, re.IGNORECASE):
        return True
    term = re.fullmatch(r"what(?:'?s| is| are) (?:an? )?(\w+)\W*", said.text, re.IGNORECASE)
    return bool(term and rulebook.named(hearing.session.game.name, term[1]))


def ruling(hearing: Hearing, said: SortedLine) -> Response | None:
    """None if it is likelier to be about the story after all."""
    session, action = hearing.session, hearing.action
    names = "|".join(re.escape(name.removeprefix("Agent ")) for name in session.names)
    asked = re.sub(rf"\b(?:{names})\b", _STAND_IN, said.text, flags=re.IGNORECASE)
    (score, rule), *others = rulebook.ranked(session.game.name, asked)
    if score < _LEAST / (1 + said.has_a_term):
        missing = "I have no rule for that. /help rules teaches the game, and /help WORD explains one."
        return Response([hint(missing)], unsure=True) if said.has_a_term else None
    if rule.name == _CHANCES:
        if action and action.command and not action.draft:
            return hearing.offer(Reading(action.command), action.then)
        return Response(hearing.listener.odds(hearing.scene, said.text), unsure=True)
    scene = hearing.scene.but(near=action.move) if action else hearing.scene
    told = [_with_last_turn(hearing, rule, rulebook.applied(session.game, scene, rule))]
    # Of two rules that fit about as well, a GM would give both.
    close = (each for rival, each in others[:1] if rival >= _CLOSE_SECOND * score)
    answer = partial(rulebook.answer, session.game.name, session.options)
    if not answer(rule).startswith(_WITHOUT):
        told += [
            answer(each) for each in close if each.name not in (_CHANCES, *_JUST_NOW) and answer(each) not in told[0]
        ]
    return Response([*(line(each, indent=2) for each in told), *_figures(hearing, rule)], unsure=True)


def _with_last_turn(hearing: Hearing, rule: Rule, answer: str) -> str:
    word, timeline = _JUST_NOW.get(rule.name), hearing.session.timeline
    if word is None or answer.startswith(_WITHOUT):
        return answer
    for turn in islice(timeline.tree.backward(), MAX_LOOKED_BACK):
        why = hearing.listener.explain(timeline.turn(turn))
        if apt := [each for each in re.split(r"(?<=\.) ", why) if each and word in each]:
            return " ".join([*apt, answer] if word else apt)
    return answer


def _figures(hearing: Hearing, rule: Rule) -> Screen:
    session, command = hearing.session, hearing.action and hearing.action.command
    # A draft may be too bare to have any.
    with suppress(Refusal):
        if command and rule.name in _IN_THE_PREVIEW and (preview := session.game.preview(session.scene, command)):
            return preview.screen
    return ()
