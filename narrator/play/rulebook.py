"""Answering a question about the rules, from prompts/GAME/tables/rules.toml."""

import math
import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import pairwise
from typing import NamedTuple

from engine.dressing import Rule, Rulebook
from engine.game import Options, S
from narrator.base.content import SHIPPED, lessons, per_folder, table_or_shipped
from narrator.base.matching import runs, stem, stems, words_in
from narrator.kit.game import Game
from narrator.kit.standing import around
from narrator.kit.turn import Scene

_LEAST = 0.25
# Rare in the tables, and yet no sign of any rule.
_IDLE = ("actually", "already", "really", "exactly", "basically", "literally", "anyway", "even", "please", "sorry")
_PAIR = 0.75  # What two words together count for, against one.
_USUAL = 0.15  # How far a rule gains by being one that is often asked about.
_NUMBER = re.compile(r"([+-]?)(\d{1,3})(%?)")
_SCALE = 2.5  # One question holds only a part of all that is asked about its rule.


@per_folder
def book(game: str) -> Rulebook:
    return table_or_shipped(game, "rules", Rulebook)


@per_folder
def _as_written(game: str, part: str) -> dict[str, str]:
    """The answers or lessons that differ when the house rules are off, by name."""
    if not (SHIPPED / game / "tables" / "rules_written.toml").exists():
        return {}
    table = table_or_shipped(game, "rules_written", dict[str, dict[str, str]])
    return {name: text for names, text in table.get(part, {}).items() for name in names.split(", ")}


def answer(game: str, options: Options, rule: Rule) -> str:
    return _as_written(game, "rules").get(rule.name, rule.answer) if options.rules == "written" else rule.answer


def lesson(game: str, options: Options, name: str) -> str:
    return (_as_written(game, "lessons").get(name) if options.rules == "written" else None) or lessons(game)[name]


def named(game: str, name: str) -> Rule | None:
    return next((rule for rule in book(game).rules if stems(rule.name) == stems(name) != set()), None)


def has_a_term(game: str, question: str) -> bool:
    # The first screen needs this module for its lessons, and the lexicon is slow to import.
    from narrator.kit.lexicon import key_phrases

    said = [stem(word) for word in words_in(question)]
    return any(term in runs(said, len(term)) for term in key_phrases(book(game).terms))


def _sort_of(number: re.Match[str]) -> str:
    """A number's size and sign say what it is: 3 is dice, 11 a target, 33 a capture and 104 a heart rate."""
    size = "percent" if number[3] else ("few", "eleven", "dozens", "scores")[bisect((11, 12, 50), int(number[2]))]
    return f" {({'-': 'minus', '+': 'plus'}).get(number[1], '')} number{size} "


def _terms(text: str) -> frozenset[str]:
    said = [stem(word) for word in words_in(_NUMBER.sub(_sort_of, text)) if word not in _IDLE]
    return frozenset((*said, *map(" ".join, pairwise(["^", *said]))))


def _unit(vector: Mapping[str, float]) -> dict[str, float]:
    size = math.hypot(*vector.values()) or 1
    return {term: weight / size for term, weight in vector.items()}


def _spread(counts: Collection[int]) -> float:
    """How many rules a term is spread over, in effect: a stray use in another counts for little."""
    total = sum(counts)
    return math.exp(-sum(count / total * math.log(count / total) for count in counts))


class _Index(NamedTuple):
    """A term is a word or a pair of words, and a rule is given by its place in the book."""

    telling: dict[str, float]
    typical: dict[str, dict[int, float]]  # For each term, of the questions about each rule.
    listed: dict[frozenset[str], int]


@per_folder
def _index(game: str) -> _Index:
    texts = [[*map(_terms, (rule.name, rule.answer, *rule.asks))] for rule in book(game).rules]
    uses = defaultdict(list)
    for each in texts:
        for term, count in Counter(term for terms in each for term in terms).items():
            uses[term].append(count)
    telling = {term: math.log(1 + len(texts) / _spread(uses[term])) * (_PAIR if " " in term else 1) for term in uses}
    typical: dict[str, dict[int, float]] = defaultdict(dict)
    for place, each in enumerate(texts):
        summed: dict[str, float] = defaultdict(float)
        for terms in each:
            for term, weight in _unit({term: telling[term] for term in terms}).items():
                summed[term] += weight
        usual = (len(each) * len(texts) / sum(map(len, texts))) ** _USUAL
        for term, weight in _unit({term: math.sqrt(weight) for term, weight in summed.items()}).items():
            typical[term][place] = usual * weight
    return _Index(telling, dict(typical), {terms: place for place, each in enumerate(texts) for terms in each})


def ranked(game: str, question: str) -> list[tuple[float, Rule]]:
    """The rules, the aptest first. Its score, from 0 to about 1, says how far this sounds like a question of rules."""
    rules, index, terms = book(game).rules, _index(game), _terms(question)
    # A word that no rule has says as much as the rarest, and says that this is about something else.
    foreign = math.log(1 + len(rules))
    scores = [0.0] * len(rules)
    for term, weight in _unit({term: index.telling.get(term, foreign * (" " not in term)) for term in terms}).items():
        for place, share in index.typical.get(term, {}).items():
            scores[place] += _SCALE * weight * share
    if terms in index.listed:
        # A listed question gets its own rule.
        scores = [max(scores) if place == index.listed[terms] else each / 2 for place, each in enumerate(scores)]
    return sorted(zip(scores, rules, strict=True), key=lambda each: -each[0])


def nearest(game: str, question: str) -> Rule | None:
    score, rule = ranked(game, question)[0]
    return rule if score >= _LEAST else None


def applied(game: Game[S], scene: Scene[S], rule: Rule) -> str:
    """The rule, and what it comes to as things stand."""
    standing = game.features().listener.standing.get(rule.name)
    options: Options = getattr(scene.state, "options", None) or Options()
    return around(answer(game.name, options, rule), standing(scene) if standing else "")
