"""A question to the GM, taken apart: what it asks, in what form, and of what."""

import re
from functools import cached_property
from typing import Any

from engine import world as w
from narrator.base.matching import stems
from narrator.base.person import second_person
from narrator.base.sentences import split
from narrator.kit.sorter import sorter
from narrator.play.replies.details import Detail, details
from narrator.play.session import Session
from narrator.play.world.known import Known
from narrator.play.world.mentions import NAMED, YES_OR_NO, Mentions, masked

_WH = r"(?:wh(?:o|om|ose|at|y|ere|en|ich)|how)(?:'?s|'d|ever)?\b"
_AUX = r"(?:is|are|am|was|were|do|does|did|has|have|can|could|will|would)(?:n'?t)?\b"
_ORDER = r"(?:describe|(?:remind|tell|give|paint|show) (?:me|us) \w|list|run|count|read|sum|recap|repeat|explain)"
_OPENS = re.compile(rf"(?!when (?!{_AUX}))(?:{_WH}|{_AUX} \S+ \S|any(?:one|body|thing)?\b|{_ORDER})", re.IGNORECASE)
_NEXT = re.compile(rf"(?:[,:;]| -) (?:and |but |so |like )?(?={_WH}|{_AUX} )| and (?={_WH})", re.IGNORECASE)
_AFTERTHOUGHT = re.compile(r"(?:,| -) (?:i\b|because|since|like\b|it\b|that\b|or is (?:that|it) just).*", re.I)
_WANTS_MORE = re.compile(rf"(?:can|could|would) you (?!see|hear|smell)|.*\b(?:know|out|see|tell|say|idea) {_WH}", re.I)
_OR = re.compile(
    r"(?P<first>.+?),? or (?!not\b|no\b|some(?:thing|one|body)?\b|any|what|so\b)(?P<second>[^?,]+).*", re.IGNORECASE
)
_CLAUSE = re.compile(
    rf"(?P<verb>{_AUX}) (?P<who>it|s?he|they|we|i|you"
    r"|(?:the|my|his|her|our) \w+(?= (?:an?|in|on|at|with|still)\b| \w+$)) (?=\S)",
    re.IGNORECASE,
)
_LEADS = (r"(?:an?|the)\b", r"(?:in|on|at|by|for|of|with|from|to|like)\b")
_HEDGE = re.compile(r"^(?:(?:just|only|merely|actually|more) )+", re.IGNORECASE)
_NOW = re.compile(r" (?:(?:right |just )?now|tonight|today|at the moment|then|here)$", re.IGNORECASE)
_SHARED = ("map", "cast", "plans")  # Intents that no game has to answer for itself.
_GUESS = 0.15  # Below this chance, the word that asks is a better guide than the sorter.
_BY_WORD = {"why": "why", "who": "who_is", "where": "where", "how": "how", "what": "other"}


def questions_in(text: str) -> list[str]:
    """Without what leads up to them or trails after, as in "As I wait, is it raining? I do hope not." """
    sentences = split(text) or [text]
    asking = [each for each in sentences if "?" in each] or [each for each in sentences if _OPENS.match(each)]
    found = []
    for sentence in asking or sentences[:1]:
        clauses = _NEXT.split(sentence)
        found += [_AFTERTHOUGHT.sub("", each) for each in clauses if _OPENS.match(each)] or [sentence]
    return [each.rstrip("?.!) ") + "?" for each in sorted(found, key=lambda each: not _OPENS.match(each))]


def _means(mentions: Mentions, being: w.Being) -> bool:
    """The cool box is not the box of keyboards, and any room is not the back room."""
    known, content = mentions.known, mentions.content()
    name, said, naming = known.name(being), stems(mentions.said.text), content - mentions.content(being)
    if stems(name) <= said or not (naming or mentions.score(being)):
        return True
    qualified = any(place - 1 in mentions.nouns(being) for place in naming)
    if being.kind == "person":
        return not qualified or mentions.score(being) > NAMED + 1
    head = stems(re.split(r" (?:of|to|in|at) ", name)[0].split()[-1])
    return head <= said and not qualified and (being.kind == "thing" or being == known.here)


class Asked:
    def __init__(
        self, session: Session[Any], known: Known | None, text: str, whole: str = "", about: w.Being | None = None
    ) -> None:
        """`whole` is the line that it came from, and `about` what is being looked at."""
        self.session, self.text, self.whole, self._about = session, text, whole or text, about
        self._known = known
        self.is_open = bool(re.match(f"{_WH}|{_ORDER}(?!.* (?:if|whether) )", text, re.I) or _WANTS_MORE.match(text))
        self.is_closed = bool(YES_OR_NO.match(text)) and not self.is_open
        unfit = "open" if self.is_closed else "closed" if self.is_open or re.search(rf"\b{_WH}", text) else ""
        own = [name for name in session.names if name not in session.companions]
        table, sort = details().intents, sorter("question")
        among = {*_SHARED, *session.game.features().listener.answers}
        among |= {each for each in table if table[each].form != unfit}
        self.chances = sort.chances(masked(known, text, own), among=among)
        # Whatever the game could not answer is taken for the next likeliest thing.
        self.intent = next(each for each in self.chances if each in table)
        if self.chances[self.intent] < _GUESS:
            word = re.search(r"\b(?:why|who|where|how|what)", text.lower())
            self.intent = (
                _BY_WORD[word[0]] if word and not self.is_closed else "whether" if self.is_closed else self.intent
            )
        self.is_sure = self.chances.get(self.intent, 0) >= 0.5
        self.detail = table.get(self.intent, Detail())

    @property
    def known(self) -> Known:
        assert self._known
        return self._known

    @cached_property
    def mentions(self) -> Mentions:
        return Mentions(self.known, self.text)

    @cached_property
    def subject(self) -> w.Being | None:
        # In "That newsboy bothers me. Is he still about?" the pronoun is for nobody else.
        alone = self.text.rstrip("?") == self.whole.rstrip("?")
        before = self.mentions if alone or self.mentions.nouns() else Mentions(self.known, self.whole)
        named = ((each, each.best(least=NAMED)) for each in (self.mentions, before))
        found = next((being for each, being in named if being and _means(each, being)), self._about)
        vague = None if found else self.mentions.subject()
        # One who goes everywhere with the players, as Control does, is seldom what "he" or "they" means.
        if vague and vague.kind == "person" and not (vague.place or self.mentions.score(vague)):
            return None
        return found or (vague if vague and _means(self.mentions, vague) else None)

    @cached_property
    def options(self) -> tuple[str, ...]:
        """Those of a choice that can be said back. "Is there a winch or a chain?" would be content with either."""
        if self.is_open or not (match := _OR.fullmatch(re.sub("[{}]", "", self.text))):
            return ()
        first, second = match["first"], _NOW.sub("", match["second"])
        if re.match(_AUX, second, re.IGNORECASE):
            clauses = filter(None, map(_CLAUSE.match, (first, second)))
            found = [f"{each['who']} {each['verb'].lower()} {each.string[each.end() :]}" for each in clauses]
        elif re.search(r"\b(?:there|any\w*)\b", first, re.IGNORECASE):
            return ()
        else:
            # The two are mostly of one shape: "a real nun or a chorus nun", "head first or feet first", "wool or silk".
            *more, last = (second := _HEDGE.sub("", second)).split() or [""]
            lead = next((each for each in _LEADS if re.match(each, second)), None)
            shape = rf"{lead} .+" if lead else rf"\S+ {re.escape(last)}" if more else r"\S+"
            alike = re.fullmatch(rf".*(?<!\S)({shape})", first)
            found = [*(alike.groups() if alike else ()), second]
        return tuple(second_person(each) for each in found if each)
