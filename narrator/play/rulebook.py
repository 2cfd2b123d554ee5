"""Answering a question about the rules, from prompts/GAME/tables/rules.toml."""

import math
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

from engine.dressing import Rule, Rulebook
from engine.game import S
from narrator.base.content import per_folder, table_or_shipped
from narrator.base.matching import runs, stem, stems, words_in
from narrator.kit.game import Game
from narrator.kit.lexicon import key_phrases
from narrator.kit.turn import Scene

_LEAST = 0.2
_ALIKE = 0.65  # What its likest question counts for, against all of its words together.
# Rare in the tables, and yet no sign of any rule.
_IDLE = ("actually", "already", "really", "exactly", "basically", "literally", "anyway", "even", "please", "sorry")
_PROFILE = 3  # Chosen by holding out a tenth of each rule's questions.


@per_folder
def book(game: str) -> Rulebook:
    return table_or_shipped(game, "rules", Rulebook)


def named(game: str, name: str) -> Rule | None:
    return next((rule for rule in book(game).rules if stems(rule.name) == stems(name) != set()), None)


def has_a_term(game: str, question: str) -> bool:
    said = [stem(word) for word in words_in(question)]
    return any(term in runs(said, len(term)) for term in key_phrases(book(game).terms))


def _stems(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in words_in(text) if word not in _IDLE)


@per_folder
def _index(game: str) -> tuple[list[tuple[Rule, frozenset[str], float]], dict[str, float]]:
    rules = book(game).rules
    spread = Counter(each for rule in rules for each in _stems(" ".join((rule.name, *rule.asks))))
    weights = {each: math.log(1 + len(rules) / count) ** 2 for each, count in spread.items()}
    weights |= {each: weights[each] / 6 for each in weights if not stems(each)}
    asks = [(rule, _stems(ask)) for rule in rules for ask in (rule.name, *rule.asks)]
    return [(rule, ask, sum(map(weights.__getitem__, ask)) or 1) for rule, ask in asks], weights


@per_folder
def _vocabularies(game: str) -> dict[str, frozenset[str]]:
    return {rule.name: _stems(" ".join((rule.name, rule.answer, *rule.asks))) for rule in book(game).rules}


def _terms(text: str) -> set[str]:
    said = [stem(word) for word in words_in(text) if word not in _IDLE]
    return {*said, *map(" ".join, pairwise(said))}


def _unit(vector: Mapping[str, float]) -> dict[str, float]:
    size = math.hypot(*vector.values()) or 1
    return {term: weight / size for term, weight in vector.items()}


@per_folder
def _profiles(game: str) -> tuple[dict[str, dict[str, float]], dict[str, float]]:
    """For each rule, the words and pairs of words that its questions have in common; and how rare each is."""
    texts = {rule.name: [*map(_terms, (rule.name, rule.answer, *rule.asks))] for rule in book(game).rules}
    spread = Counter(term for each in texts.values() for term in set[str]().union(*each))
    rarity = {term: math.log(1 + len(texts) / count) * (0.6 if " " in term else 1) for term, count in spread.items()}
    profiles = {}
    for name, each in texts.items():
        summed: dict[str, float] = {}
        for terms in each:
            for term, weight in _unit({term: rarity[term] for term in terms}).items():
                summed[term] = summed.get(term, 0) + weight
        profiles[name] = _unit({term: weight**0.6 for term, weight in summed.items()})
    return profiles, rarity


def ranked(game: str, question: str) -> list[tuple[float, Rule]]:
    """The rules, the aptest first. Its score, from 0 to 1, says how far this sounds like a question of rules at all."""
    likeness, (profiles, rarity) = _likeness(game, question), _profiles(game)
    asked = _unit({term: rarity[term] for term in _terms(question) if term in rarity}).items()
    apt = {
        name: likeness[name] + _PROFILE * sum(weight * profile.get(term, 0) for term, weight in asked)
        for name, profile in profiles.items()
    }
    scale = max(likeness.values()) / (max(apt.values()) or 1)
    return sorted(((scale * apt[rule.name], rule) for rule in book(game).rules), key=lambda each: -each[0])


def _likeness(game: str, question: str) -> dict[str, float]:
    """How like it each rule's likest question is. Rare words count for most."""
    asks, weights = _index(game)
    # A word that no rule has says as much as the rarest, and says that this is about something else.
    said, foreign = _stems(question), max(weights.values())

    def size(words: frozenset[str]) -> float:
        return sum(weights[each] if each in weights else foreign * bool(stems(each)) for each in words)

    whole = size(said) or 1
    covered = {name: size(said & words) / whole for name, words in _vocabularies(game).items()}
    alike: dict[str, float] = dict.fromkeys(covered, 0)
    for rule, ask, length in asks:
        if shared := said & ask:
            alike[rule.name] = max(alike[rule.name], size(shared) / math.sqrt(whole * length))
    return {name: _ALIKE * alike[name] + (1 - _ALIKE) * covered[name] for name in alike}


def nearest(game: str, question: str) -> Rule | None:
    score, rule = ranked(game, question)[0]
    return rule if score >= _LEAST else None


def applied(game: Game[S], scene: Scene[S], rule: Rule) -> str:
    """The rule, and what it comes to as things stand."""
    standing = game.features().listener.standing.get(rule.name)
    return f"{rule.answer} {standing(scene) if standing else ''}".strip()
