"""What words to a person are after, and the lines in shared/tables/replies.toml that meet them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, cast

import msgspec

from engine.values import Authored, Lines
from engine.world import Topic
from narrator.base.content import passed_over, per_folder, shipped, table_or_shipped, table_path
from narrator.base.matching import stem, words_in
from narrator.base.slips import no_such_field
from narrator.kit.sorter import sorter
from narrator.play.world.known import Known
from narrator.play.world.mentions import masked

Form = Literal["remark", "polar", "either", "why", "who", "where", "when", "how", "what", "which"]

_LEAD = r"(?:^|[,:;-] |\b(?:and|so|but|well|then|oh|hey|know|idea|me|us|ask|remember|whether) )\W*"
_WH = r"(wh(?:y|o|ere|en|at|ich)|how)(?:se|m|ever|'?s|'\w+)?\b(?! an? )"
_OPEN = re.compile(rf"{_LEAD}(?:(?:in|of|to|for|at|on|since|from) )?{_WH}|\b{_WH}\W*\?", re.IGNORECASE)
_POLAR = re.compile(
    rf"{_LEAD}(?P<aux>is|are|am|was|were|do|does|did|has|have|had|will|would|could|can|should)(?:n'?t|'t)? "
    r"(?P<who>you|i|we|s?he|it|they|there|th(?:is|at|ese|ose|e)|your|my|his|her|any\w*|(?-i:[A-Z]\w+))\b",
    re.IGNORECASE,
)
CHOICE = re.compile(r"((?:\b(?:the|an?) )?\w+),? or (?!not\b|any|some|what|just|\w+ (?:you|it|i)\b)((?:\w+ )?\w+)\?$")
_UNMARKED = re.compile(
    r"\b(?:(why|who|where|how|what)(?:'?s| (?:is|are|do|did|does|would)) (?:you|the|with)"
    r"|tell (?:me|us) .{0,20}about)\b",
    re.IGNORECASE,
)
_CLIPPED = re.compile(r"(?:^|, )(?:ever|got any|you (?:ever|got|any|been|like|want|ok|alright))\b", re.IGNORECASE)
_POLITELY = re.compile(r"^(?:can|could) you (?:say|tell me) (?:whether|if) |,? if you don'?t mind m[ey] asking", re.I)
# Where a question says what sort of thing it wants: "which floor", "your favourite tree", "are you drinking".
_NOUN = re.compile(
    r"\b(?:wh(?:at|ich)(?: (?:kind|sort|type|make)s? of)?|favou?rite|what(?:'?s| is| was) for) "
    r"(?!(?:is|are|was|were|do|does|did|the|would|will|ha[sd]|have)\b)(\w+(?: \w+)?)"
    r"|\bwh(?:at|ich)(?:'?s| is| was) (?:the|your|my|that|this) (?!thing)(?:\w+ )??(\w+)"
    r"(?= (?:you|an?|any\w+|to\w+\W*$)\b|\W*$)"
    r"|\b(weather)\b|\bfor (?:your )?(breakfast|lunch|dinner|supper)\b",
    re.IGNORECASE,
)
_KIND = re.compile(r"\b(?:kind|sort|type) of (?!man|person|woman)(\w+)|\bwhat (?!time|else)(\w+) do you (?:use|like)")
_VERB = re.compile(r"\b(\w+)\b(?! (?:the|an?|my|your|his|her|it|them|me|him|us|about|with|of)\b)")
_COURTESY = re.compile(
    r"^(?:excuse me|pardon me|sorry|hello|hi|hey|thanks|thank you|(?:good )?(?:morning|afternoon|evening))\b"
    r"[^,.?!]{0,25}[,.!] +(?=(?:wh(?:at|ere|en|ich|o|y)|how)(?:'?s)? (?!an? |\w+ of you)\w+ \w"
    r"|(?:is|are|do|does|can|could) (?:you|there|the|i|we)\b)",
    re.IGNORECASE,
)
# Questions whose sort shows in no single word.
_IDIOMS = {
    "hum": r"how (?:does|did) .*\b(?:song|tune|hymn|anthem|chorus|melody)\b.* go\b",
    "against": r"who (?:were|did) you play(?:ing)?\W*$",
}
_MAX_CHARACTERS = 400
_LIKELY, _SURE = 0.28, 0.45


class Replies(Authored):
    told: Lines
    friend: tuple[str, ...] = ()
    crew: tuple[str, ...] = ()
    control: tuple[str, ...] = ()
    forms: tuple[Form, ...] = ()
    broad: bool = False
    whole: bool = False
    own: Topic | Literal["name"] | None = None
    lead: str = ""
    polar: str = ""
    described: dict[str, Lines] = {}  # For somebody whose description has one of these words.


class ReplyTable(Authored):
    manners: Lines
    beast: Lines
    thing: Lines
    prize: Lines
    nobody: Lines
    menace: dict[str, Lines]
    sorts: dict[str, dict[str, Lines]]
    to: dict[str, Replies]


@per_folder
def replies() -> ReplyTable:
    """The player's own table changes the lines of an intent, and never which words have it."""
    table = table_or_shipped("shared", "replies", ReplyTable, overlaid=True)
    usual = msgspec.convert(shipped("shared", "replies")["to"], dict[str, Replies])
    for intent, own in table.to.items():
        if old := usual.get(intent):
            usual[intent] = old.but(told=own.told, friend=own.friend, crew=own.crew, control=own.control)
        else:
            fault = no_such_field(("to", intent), usual)
            passed_over().append(f"{table_path('shared', 'replies')}: {fault} Those lines are not used.")
    return table.but(to=usual)


def _questions(words: str) -> list[str]:
    """The last first. Whatever leads up to a question is not what it asks."""
    found = re.findall(r"(?:\b(?:Mrs?|Ms|Dr)\.|[^.?!])+\?", words[-_MAX_CHARACTERS:])
    return [each.strip() for each in found[::-1] if " " in each.strip()][:2]


def with_question_first(words: str) -> str:
    """A courtesy only leads up to the question after it."""
    rest = _COURTESY.sub("", words)
    return rest if rest == words or "?" in rest else f"{rest.rstrip('.!')}?"


def polar(question: str) -> re.Match[str] | None:
    """Its verb and its subject, as in "have you"."""
    return _POLAR.search(question)


def form_of(question: str) -> Form:
    asks, opening, closed = "?" in question, _OPEN.search(question), polar(question)
    if opening and (asks or opening.start() == 0):
        if re.search(r"\bwhat time (?:is|are|does|do|did|will) (?!it\b|you (?:make|have))", question, re.IGNORECASE):
            return "when"
        return cast("Form", (opening[1] or opening[2]).lower())
    if CHOICE.search(question):
        return "either"
    if unmarked := _UNMARKED.search(question):
        return cast("Form", (unmarked[1] or "what").lower())
    # "Don't you dare" and "have this" ask nothing.
    bids = closed and re.search(r"\b(?:don'?t you|(?:do|have) (?:the|that|this|it)|have (?:my|your))$", closed[0], re.I)
    return "polar" if asks or (closed and not bids) or _CLIPPED.search(question) else "remark"


def sort_wanted(question: str, form: Form) -> tuple[str, Lines] | None:
    """The word that says what sort of answer is wanted, and answers of that sort."""
    question = question.lower()[(opening.start() if (opening := _OPEN.search(question)) else 0) :]
    words = [word for word, idiom in _IDIOMS.items() if re.search(idiom, question)] or words_in(question)
    if form in ("what", "which"):
        nouns = [word for found in _NOUN.findall(question) for word in "".join(found).split()[::-1]]
        verbs = _VERB.findall("".join(re.findall(r"\b(?:you|s?he|they|we|i)\b([^,]*)", question)[:1]))
        words, form = [*nouns, *(f"to-{each}" for each in verbs[:4])], "what"
    sorts, kind = _sorts(form), _KIND.search(question)
    unlisted = (kind[1] or kind[2], sorts["_"]) if kind and "_" in sorts else None
    return next(((word.removeprefix("to-"), sorts[_key(word)]) for word in words if _key(word) in sorts), unlisted)


def _key(word: str) -> str:
    return "to-" * word.startswith("to-") + stem(word.removeprefix("to-"))


def _sorts(form: str) -> dict[str, Lines]:
    return {_key(word): lines for words, lines in replies().sorts.get(form, {}).items() for word in words.split()}


class Intent(NamedTuple):
    name: str
    chance: float  # Nought for a broad one.
    question: str  # The part of the words that has it.
    form: Form


def intent_of(known: Known | None, words: str, own: Iterable[str]) -> Intent:
    """By the last question; if that is unsure, by the one before it, or by the whole line."""
    if not words.strip():
        return Intent("greeting", 1, "", "remark")
    # Left bare, "business is good" would sound like a remark.
    words = _POLITELY.sub(lambda match: "is it that " * match[0].endswith(" "), words)
    words = with_question_first(words)
    whole = words[-_MAX_CHARACTERS:]
    first, other, *_ = *_questions(words), whole, whole
    found = _intent(first, masked(known, first, own))
    if found.chance >= _SURE or other == first:
        return found
    return max(found, _intent(other, masked(known, other, own)), key=lambda each: each.chance)


@lru_cache(maxsize=16)
def _chances(text: str) -> dict[str, float]:
    """The examples are whole lines, and only some of them name the listener."""
    bare, called = (sorter("speech").chances(lead + text) for lead in ("", "{who}, "))
    return dict(sorted(((each, (bare[each] + called[each]) / 2) for each in bare), key=lambda each: -each[1]))


def _intent(question: str, text: str) -> Intent:
    """A line's grammar rules out most intents, though a question mark is often left off, or put on a remark."""
    table, form, chances = replies().to, form_of(question), _chances(text)
    first = next(iter(chances))
    loose = {"remark", "polar"} if not polar(question) else set()
    if chances[first] >= _SURE and form in loose and loose & set(table[first].forms) and not table[first].broad:
        return Intent(first, chances[first], question, form if form in table[first].forms else table[first].forms[0])
    if re.search(r"\byour name\b", question, re.IGNORECASE) and first == "name_of":
        return Intent("name", 1, question, form)
    fitting = [each for each in chances if form in table[each].forms]
    narrow = next((each for each in fitting if not table[each].broad), fitting[0])
    chance = chances[narrow] / sum(chances[each] for each in fitting)
    if chance >= (_SURE if form == "polar" else _LIKELY) and not table[narrow].broad:
        return Intent(narrow, chance, question, form)
    broad = _by_grammar(question) if form == "polar" else next(each for each in fitting if table[each].broad)
    return Intent(broad, 0, question, form)


def _by_grammar(question: str) -> str:
    if re.match(r"\W*(?:you )?ever (?:\w+(?:en|ed)|had|met|done)\b", question, re.IGNORECASE):
        return "have_you_ever"
    if not (found := polar(question)):
        return "do_you" if re.search(r"\byou\b", question, re.IGNORECASE) else "is_it"
    aux, you = found["aux"].lower(), found["who"].lower() == "you"
    if aux in ("did", "was", "were", "had", "has", "have") and " got " not in question:
        return "did_you" if you else "did_they"
    if you:
        return "will_you" if aux in ("will", "would") else "do_you"
    return "do_they" if aux in ("do", "does") and found["who"].lower() not in ("i", "we") else "is_it"
