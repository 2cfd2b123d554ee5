"""Answering a question about the rules, from prompts/GAME/tables/rules.toml."""

import math
from collections import Counter

from engine.dressing import Rule, Rulebook
from narrator.base.content import per_folder, table_or_shipped
from narrator.base.matching import runs, stem, stems, words_in
from narrator.kit.lexicon import key_phrases

_LEAST = 0.2
_ALIKE = 0.65  # What its likest question counts for, against all of its words together.


@per_folder
def book(game: str) -> Rulebook:
    return table_or_shipped(game, "rules", Rulebook)


def named(game: str, name: str) -> Rule | None:
    return next((rule for rule in book(game).rules if stems(rule.name) == stems(name) != set()), None)


def has_a_term(game: str, question: str) -> bool:
    said = [stem(word) for word in words_in(question)]
    return any(term in runs(said, len(term)) for term in key_phrases(book(game).terms))


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, words_in(text)))


@per_folder
def _index(game: str) -> tuple[list[tuple[Rule, frozenset[str]]], dict[str, float]]:
    rules = book(game).rules
    spread = Counter(each for rule in rules for each in _stems(" ".join((rule.name, *rule.asks))))
    weights = {each: math.log(1 + len(rules) / count) ** 2 for each, count in spread.items()}
    weights |= {each: weights[each] / 6 for each in weights if not stems(each)}
    return [(rule, _stems(ask)) for rule in rules for ask in (rule.name, *rule.asks)], weights


@per_folder
def _vocabularies(game: str) -> dict[str, frozenset[str]]:
    return {rule.name: _stems(" ".join((rule.name, rule.answer, *rule.asks))) for rule in book(game).rules}


def closest(game: str, question: str) -> tuple[float, Rule]:
    """The rule with the most similar question, from 0 to 1. Rare words count for most."""
    asks, weights = _index(game)
    # A word that no rule has says as much as the rarest, and says that this is about something else.
    said, foreign = _stems(question), max(weights.values())

    def size(words: frozenset[str]) -> float:
        return sum(weights[each] if each in weights else foreign * bool(stems(each)) for each in words)

    whole = size(said) or 1
    covered = {name: size(said & words) / whole for name, words in _vocabularies(game).items()}
    scored = (
        (_ALIKE * size(said & ask) / math.sqrt(whole * (size(ask) or 1)) + (1 - _ALIKE) * covered[rule.name], rule)
        for rule, ask in asks
        if covered[rule.name]
    )
    return max(scored, key=lambda each: each[0], default=(0, asks[0][0]))


def nearest(game: str, question: str) -> Rule | None:
    score, rule = closest(game, question)
    return rule if score >= _LEAST else None


def likeliest(game: str, question: str, count: int = 6) -> list[str]:
    said, weights = stems(question), _index(game)[1]

    def shared(rule: Rule) -> float:
        return sum(weights.get(each, 1) for each in said & stems(rule.name, rule.answer, *rule.asks))

    ranked = (closest(game, question)[1], *sorted(book(game).rules, key=shared, reverse=True))
    return list(dict.fromkeys(rule.answer for rule in ranked))[:count]
