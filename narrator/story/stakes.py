"""Keeping a capable model off what is still to be won or found out.

There is no end to the ways of wording a gift or a hint, so this goes by a sentence's subject, whatever it says of it.
"""

import re
from collections.abc import Sequence

from narrator.base.matching import stems
from narrator.kit.turn import Beat
from narrator.kit.understanding import Stake

# It errs toward yes, since the engine has its own words for any obstacle.
_GIVES_WAY = re.compile(
    r"\b(?:no longer|any ?more|nothing (?:\w+ )?(?:stands|stops|between|in your way)|un(?:locked|guarded|watched|done)"
    r"|ajar|asleep|dealt with|out of (?:the|your) way|gives? way|relents?|yields?|(?:far|other) side|behind you now"
    r"|(?:is|are|stands?|lies|hangs?|swings?|left|wide) (?:\w+ )?(?:open|gone|off|broken|clear)"
    r"|(?:c[ao]mes?|falls?|fell|fallen|drops?|dropped) (?:off|out|away|open)|(?:steps?|stands?|moves?) aside"
    r"|(?:walk|go|stroll)s? (?:right|straight|on) (?:in|through|past)|in you go)\b",
    re.IGNORECASE,
)
_CHANGES_HANDS = re.compile(
    r"\b(?:in|into|inside) your (?:\w+ )?(?:coat|jacket|bag|pocket|satchel|possession|keeping)\b"
    r"|\bwhat you came for\b|\bjob(?:['\u2019]s| is) (?:as good as )?(?:done|over|won)\b",
    re.IGNORECASE,
)
_OF_THE_PLAYERS = re.compile(r"\b(?:i|me|my|mine|we|us|our|ours)\b", re.IGNORECASE)
_OF_HAVING = re.compile(
    r"\b(?:you|yours?|crew|thie[fv]\w*|deliver\w*|hand(?:s|ed)?|gives?|given|gave|take|taken|took|stolen|gone|safe"
    r"|already|here|ours|enjoy|keep|free|won|done)\b",
    re.IGNORECASE,
)


def named(stakes: Sequence[Stake], *texts: str) -> list[Stake]:
    said = stems(*texts)
    return [each for each in stakes if any((own := stems(name)) and own <= said for name in each.names)]


class Bounds:
    """What a model may not bring up in one beat."""

    def __init__(self, beat: Beat, stakes: Sequence[Stake]) -> None:
        self._beat = beat
        self._facts = " ".join((*beat.facts, *beat.coda))
        if not beat.settles_nothing:
            raised = named(stakes, self._facts, beat.against, *beat.means)
        elif beat.details.get("talk"):
            # "Does the mastiff bite?" is gossip, but a yes to "Can I get by it?" would be a gift.
            gossip = [] if _OF_THE_PLAYERS.search(beat.intent) else named(stakes, beat.intent)
            raised = [*named(stakes, beat.against), *(each for each in gossip if each.is_obstacle)]
        else:
            # An obstacle may be described. A suspect may not, since any detail would read as a mark.
            raised = [each for each in named(stakes, self._facts, beat.against, beat.intent) if each.is_obstacle]
        self._closed = [each for each in stakes if each not in raised]
        self._at_an_obstacle = any(each.is_obstacle for each in raised)
        self._at_stake = bool(stakes)

    @property
    def is_the_engines(self) -> bool:
        """Whether talk or a question is about a closed subject, so that a bare "Yes" or "It is" could overstep."""
        beat = self._beat
        settled = self._facts if beat.details.get("answer") == "true" else ""
        closed = [each for each in self._closed if not each.is_prize or _OF_THE_PLAYERS.search(beat.intent)]
        return beat.settles_nothing and bool(named(closed, beat.intent, settled))

    @property
    def off_limits(self) -> list[str]:
        """A model that is told these seldom loses a harmless reply by naming one in passing."""
        return [each.names[0] for each in self._closed if not (each.is_prize or each.is_hidden) and each.names[0]]

    def crossed_by(self, sentence: str) -> bool:
        wordings = [_GIVES_WAY] * self._at_an_obstacle + [_CHANGES_HANDS] * (self._at_stake and not self._beat.outcome)
        found = (match[0].lower() for wording in wordings for match in wording.finditer(sentence))
        # Everybody talks about the prize. Away from any word of having it, only its whole name is barred, unless asked.
        closed = [
            each._replace(names=() if named([each], self._beat.intent) else each.names[:1])
            if each.is_prize and not _OF_HAVING.search(sentence)
            else each
            for each in self._closed
        ]
        return bool(named(closed, sentence)) or any(each not in self._facts.lower() for each in found)
