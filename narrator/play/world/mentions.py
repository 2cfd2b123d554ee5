"""Which parts of the world a sentence speaks of, and which prepared answer it asks for."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from engine import world as w
from narrator.base.matching import is_filler, stems
from narrator.kit.sentence import Evidence, Sentence, strongest
from narrator.play.world.known import Known

NAMED = 2.0  # A word of its own name is worth more than this, and a word for its kind less.
_TITLES = "mr mrs ms miss dr agent old big little young sir"
_PRONOUNS = {"he": "he him his", "she": "she her hers", "they": "they them their", "it": "it"}
# The frame of a question, which says nothing of its subject.
_FRAME = """how why where which many much long ever any anything anyone some something about here really actually
tell know think ask say please could would should did been were am like else other thing kind sort look got exactly
again still around now all very one mean so well hey excuse me sorry wonder curious way if than
right currently moment tonight remind"""
_LEADING = "a an what which the that this those these your his her their our my about s"


class Match(NamedTuple):
    score: float
    being: w.Being
    number: int


class Mentions:
    def __init__(self, known: Known, text: str) -> None:
        self.known = known
        self._beings = [each for each in known.beings if each.kind != "plan"]
        self.said = said = Sentence(text, map(known.name, self._beings))
        titles = said.places(_TITLES)
        self._evidence: dict[int, Evidence] = {}
        for being in self._beings:
            found = said.naming(known.name(being), 3, loosely=False)
            found = strongest(found, said.naming(known.name(being), 2)) if being.kind != "person" else found
            if being.kind == "person":
                # "The horse's groom" is no horse.
                role = re.sub(r"\w+'s\b| (?:of|who|for|with) .*", "", known.text(being.keys.about))
                found = strongest(
                    found, said.naming(known.text(being.keys.also), 1.8), said.naming(role, 1.2, loosely=False)
                )
            self._evidence[being.id] = {place: weight for place, weight in found.items() if place not in titles}

    @cached_property
    def whole(self) -> Sentence:
        return Sentence(self.said.text, denials=True)

    def score(self, being: w.Being) -> float:
        weights = sorted(self._evidence[being.id].values(), reverse=True)
        if not weights:
            return 0
        world = self.known.world
        # Of "the door" and "the door's keeper", the one that is named more wholly.
        whole = len(weights) / max(1, len(stems(self.known.name(being))))
        near = 0.3 * (world.here in (being.id, being.place)) + 0.3 * (being.id == world.focus)
        return weights[0] + 0.3 * sum(weights[1:]) + 0.3 * min(1, whole) + near

    def best(self, *kinds: w.Kind, least: float = 1.3) -> w.Being | None:
        rivals = [each for each in self._beings if not kinds or each.kind in kinds]
        found = max(rivals, key=lambda each: (self.score(each), each.kind == "person"), default=None)
        return found if found and self.score(found) >= least else None

    def subject(self) -> w.Being | None:
        """What is named, or else what a pronoun points at."""
        if named := self.best(least=NAMED):
            return named
        known = self.known
        people = known.of_kind("person")
        near = [*filter(None, [known.focus]), *known.at(known.here, "person")]
        for pronoun, words in _PRONOUNS.items():
            if self.said.places(words):
                # "Her" may be one of a group that is here, and only then somebody far away.
                found = [each for each in near if each.pronoun == pronoun]
                if pronoun in ("he", "she"):
                    found += [each for each in near if each.pronoun == "they" and each.kind == "person"]
                    found += [each for each in reversed(people) if each.pronoun == pronoun]
                if found:
                    return found[0]
        return self.best()

    def content(self, subject: w.Being | None = None, beside: str = "") -> set[int]:
        """The places of the words that say what is being asked, other than those listed `beside`."""
        said = self.said
        frame = {*said.places(_FRAME), *said.places(_TITLES), *(self._evidence.get(subject.id, ()) if subject else ())}
        frame.update(said.places(beside))
        return {place for place, word in enumerate(said.words) if word and not is_filler(word) and place not in frame}

    def asked(self, subject: w.Being | None = None) -> set[str]:
        """The stems of those words."""
        return stems(*(self.said.words[place] for place in self.content(subject)))

    def nouns(self, subject: w.Being | None = None) -> dict[int, str]:
        """Those of them that name something: a word with a capital, or one that "the" or the like leads up to."""
        said, content = self.said, self.content(subject)
        proper = {each.lower() for each in re.findall(r"(?<=[a-z,] )[A-Z][a-z]{2,}", said.text)}
        led = {place + 1 for place in range(len(said.words)) if said.words[place] in _LEADING.split()}
        led |= {place + 1 for place in led & content}
        return {place: said.words[place] for place in sorted(content) if place in led or said.words[place] in proper}

    def answers(self, beings: Iterable[w.Being], subject: w.Being | None) -> list[Match]:
        """Prepared answers that fit, the best first. "How many" alone fits only if nothing else was asked."""
        said, content, found = self.said, self.content(subject), []
        nouns = set(self.nouns(subject))
        for being in beings:
            for number in range(being.answers):
                ask, say = (self.known.text(being.keys.nth(part, number)) for part in ("ask", "say"))
                if not say:
                    continue
                single = " ".join(word for word in ask.split() if "-" not in word)
                hits = strongest(said.listed_in(ask), said.naming(single), said.naming(say, 0.5, loosely=False))
                phrases = {place for place, weight in hits.items() if weight > 1}
                covered = {place + step for place in phrases for step in (0, 1, 2)} | set(hits)
                missed = len(content - covered)
                score = sum(weight if place in content | phrases else weight / 3 for place, weight in hits.items())
                score /= 3 if _asks_amiss(said.text, ask, say) else 1
                # "What happened in Blackpool?" is not answered by something else that happened.
                score /= 2 if nouns and nouns.isdisjoint(covered) and not phrases else 1
                if score and (content & set(hits) or not missed):
                    found.append(Match(score - 0.15 * missed, being, number))
        return sorted(found, key=lambda match: -match.score)


def _asks_amiss(question: str, ask: str, say: str) -> bool:
    """Whether it asks who, and the answer has nobody in it; or the answer is only a count, and none was asked for."""
    if re.search(r"\bwho\b", question, re.IGNORECASE):
        return "who" not in ask and not re.search(r"[a-z,] [A-Z]\w|\b(?:he|she|\w*(?:man|body)|my \w+)\b", say)
    if re.search(r"\bhow many\b", question, re.IGNORECASE):
        return "how-many" not in ask and not re.match(
            r"\S*(?:teen|ty|one|two|three|four|five|six|seven|eight|nine|ten)\b", say, re.I
        )
    return ask.startswith("how-many") and not re.search(r"\b(?:many|number|count|any|are there)\b", question, re.I)


YES_OR_NO = re.compile(
    r"(?P<aux>is|are|am|was|were|do|does|did|has|have|had|will|would|could|can|should)(?:n'?t)? (?P<who>\w+)", re.I
)


def masked(known: Known | None, text: str, own: Iterable[str]) -> str:
    """With {me} for the players' characters and {who} for anybody else, as the sorter's examples have."""
    own = list(own)
    people = [known.name(each) for each in known.of_kind("person")] if known else []
    for mask, names in (("{me}", own), ("{who}", [name for name in people if name not in own])):
        # Of "the man at the gate" only the last word of the first part is a name for him.
        heads = (re.split(r" (?:at|in|of|on|with|from) ", name)[0].split() for name in names)
        words = {word for parts in heads for word in parts if word == parts[-1] or word.istitle()}
        if named := "|".join(re.escape(word) for word in words if word.lower() not in f"the {_TITLES}".split()):
            title = rf"(?:(?:the|{'|'.join(_TITLES.split())}|lady|lord|captain|signora|madame)\.? )*"
            text = re.sub(rf"\b{title}(?:{named})(?: (?:{named}))*\b", mask, text, flags=re.IGNORECASE)
    return text
