"""What the story has already told about something that a question names."""

import re
from typing import NamedTuple

from engine import world as w
from narrator.base.matching import stem, stems
from narrator.base.sentences import split
from narrator.play.world.mentions import Mentions

_GOES_ON = re.compile(r"(?:He|She|It|They|His|Her|Its|Their|That|This|Neither|Both|Nobody)\b")


class Recollection(NamedTuple):
    topic: str  # As "the lobster".
    told: str
    whole: bool  # It holds all that was asked, and so outranks anything made up.


def recollect(mentions: Mentions, subject: w.Being | None) -> Recollection | None:
    """The first sentence that has most to do with the question. It must hold one of the question's nouns."""
    # Whatever leads up to a question is not what it asks.
    mentions = Mentions(mentions.known, split(mentions.said.text)[-1]) if "?" in mentions.said.text else mentions
    nouns, asked = mentions.nouns(subject), mentions.asked(subject)
    people = stems(*map(mentions.known.name, mentions.known.of_kind("person")))
    nouns = {place: word for place, word in nouns.items() if stem(word) not in people}
    best, found = 0.0, None
    for paragraph in mentions.known.told.splitlines() if nouns else ():
        sentences = split(paragraph)
        for sentence, after in zip(sentences, [*sentences[1:], ""], strict=False):
            held = stems(sentence)
            named = [word for word in nouns.values() if stem(word) in held]
            score = len(named) + len(asked & held) / 2
            # Half of a quotation would be put in the wrong mouth.
            if named and score > best and not re.search('[“”"]', sentence):
                more = after if _GOES_ON.match(after) and not re.search('[“”"]', after) else ""
                best, found = (
                    score,
                    Recollection(
                        _as_named(named[-1], sentence), f"{sentence} {more}".strip(), len(asked) > 1 and asked <= held
                    ),
                )
    return found


def _as_named(word: str, sentence: str) -> str:
    proper = re.search(rf"(?<=[a-z,] ){re.escape(word.title())}\b", sentence)
    return word.title() if proper and not sentence[: proper.start()].lower().endswith("the ") else f"the {word}"
