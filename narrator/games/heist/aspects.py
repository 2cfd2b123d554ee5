"""Which of an operative's aspects a sentence brings into play."""

from itertools import pairwise

from engine.heist.state import Aspect, Operative
from narrator.base.content import per_folder, table_or_shipped
from narrator.base.matching import is_filler, stem, stems, words_in
from narrator.base.word_vectors import likeness
from narrator.games.heist.tables import keywords, tables
from narrator.kit.sentence import Evidence, Sentence, strongest
from narrator.kit.turn import Comparer

# What a word is worth when it is in an obstacle's name, or among its tags.
NAME, TAG = 3, 2.5
# An aspect's score is the log odds that it is meant. With these it is beyond doubt, figures beside a likelier
# one, figures, or is worth a guess.
PLAIN, _FURTHER, _FIGURES, _LIKELY = 2.6, 1.0, 0.0, -2.4
# These weights, and those in `_case` and `_setting`, are rounded from a fit to 1,000 model-labelled sentences.
_PRIOR, _SECOND_WORD, _CLAUSE = -5.2, 0.5, 3
# The optional model's cosines at which an aspect figures, and is worth a guess. Chosen with benchmarks/aspects.py.
_ALIKE, _AKIN = 0.25, 0.2
_ROOT = 5  # Words that begin with so many of the same letters are taken for kin, as knuckles and knuckleduster are.
_OTHERS = frozenset(("he", "she", "they", "hes", "shes", "theyre", "is", "are", "its", "while"))


@per_folder
def aspect_words(aspect: Aspect) -> tuple[str, str, str]:
    """Its tags and its further cues, and those that a home-made aspect borrows from stock ones that are like it."""
    stock, own, cues = tables().crew.aspects, stems(aspect.text), keywords().aspects
    if same := next((each for each in stock if each.text == aspect.text.lower()), None):
        return " ".join(same.tags), cues.get(same.text, ""), ""
    like = [each for each in stock if each.approach == aspect.approach and own & stems(each.text, *each.tags)]
    words = words_in(aspect.text)
    # "Old money" has nothing to do with cash.
    pairs = {pair: row for pair in pairwise(words) if (row := _trades().get(stem("".join(pair))))}
    singles = (_trade(word) for word in words if not any(word in pair for pair in pairs))
    rows = dict((*pairs.values(), *filter(None, singles)))
    borrowed = (" ".join((*each.tags, cues.get(each.text, ""))) for each in like)
    return " ".join(rows), " ".join((cues.get(aspect.text.lower(), ""), *rows.values())), " ".join(borrowed)


@per_folder
def _trades() -> dict[str, tuple[str, str]]:
    """Each row of the table, by the stems of its names."""
    table = table_or_shipped("heist", "trades", dict[str, str], overlaid=True)
    return {each: row for row in table.items() for each in stems(row[0])}


def _trade(word: str) -> tuple[str, str] | None:
    """A word that is not listed may hold one that is: a freediver is a diver, and a swordswoman has a sword."""
    parts = (word, *(word[cut:] for cut in range(3, len(word) - 3)), *(word[:-cut] for cut in range(3, len(word) - 3)))
    return next(filter(None, (_trades().get(stem(part)) for part in parts)), None)


def _gist(aspect: Aspect) -> str:
    return " ".join((aspect.text, *aspect_words(aspect)[:2]))


def _case(aspect: Aspect, said: Sentence, words: dict[int, str]) -> Evidence:
    """What each word says for the aspect. It counts for the surest list that holds it, and for its likeness."""
    tags, cues, borrowed = aspect_words(aspect)
    named = said.naming(aspect.text, loosely=False)
    whole = 3.3 + 2 * (len(named) > 1)
    named = {at: weight * (whole + 4 * likeness(said.words[at], aspect.text)) for at, weight in named.items()}
    tagged, cued = said.naming(tags, 4.5, loosely=False), said.listed_in(cues, 4.7)
    listed = said.listed_in(borrowed, 2.6) | strongest(tagged, cued) | named
    manner, gist = said.listed_in(keywords().approaches.get(aspect.approach, ""), 1.2), _gist(aspect)
    case = {at: listed.get(at, 0) + manner.get(at, 0) + 2.4 * likeness(word, gist) for at, word in words.items()}
    # No list can foresee a home-made aspect, so a word that is near to its own counts too.
    roots = {word[:_ROOT] for word in words_in(aspect.text) if len(word) >= _ROOT}
    for at in words.keys() - listed.keys() if _is_home_made(aspect) else ():
        case[at] += 8 * max(0, likeness(words[at], aspect.text) - 0.15) + 2 * (words[at][:_ROOT] in roots)
    return listed | case


@per_folder
def _is_home_made(aspect: Aspect) -> bool:
    return all(each.text != aspect.text.lower() for each in tables().crew.aspects)


def _setting(said: Sentence, place: int, obstacle: Evidence) -> float:
    """Kit is "my ladder". "The lift" is more often scenery, and "she is counting" is somebody else's deed."""
    if said.is_owned(place):
        return 1
    before = said.words[max(0, place - 3) : place]
    theirs = not _OTHERS.isdisjoint(before) and {"i", "my", "we"}.isdisjoint(before)
    # A word for the obstacle is not also a way of beating it: "the detective" needs no former detective.
    return -2.6 * theirs - 0.8 * (before[-1:] == ["the"]) - 1.1 * obstacle.get(place, 0)


def weighed(
    operative: Operative, said: Sentence, obstacle: Evidence, comparer: Comparer | None = None
) -> dict[int, float]:
    idle = {*said.naming(operative.alias, loosely=False), *said.places(keywords().moves.get("idle", ""), last=True)}
    words = {place: word for place, word in enumerate(said.words) if word and not is_filler(word)}
    cases = {each.id: _case(each, said, words) for each in operative.aspects}
    won: dict[int, list[float]] = {each: [0, 0] for each in cases}
    for place, best in strongest(*cases.values()).items():
        # A word goes to one aspect, so that one deed never draws two cards.
        taker = next((each for each, case in cases.items() if case.get(place) == best), None)
        if taker and place not in idle:
            won[taker].append(best + _setting(said, place, obstacle))
    clauses = said.clauses(idle | {at for at, weight in obstacle.items() if weight >= TAG and not said.is_owned(at)})
    scores = {}
    for each in operative.aspects:
        *_, second, first = sorted(won[each.id])
        alike = max((likeness(clause, _gist(each)) for clause in clauses), default=0)
        scores[each.id] = _PRIOR + first + _SECOND_WORD * second + _CLAUSE * alike
    return scores | _by_meaning(operative, clauses, scores, comparer) if comparer else scores


def _by_meaning(
    operative: Operative, clauses: list[str], scores: dict[int, float], comparer: Comparer
) -> dict[int, float]:
    """New scores for the home-made aspects that the word lists left in doubt."""
    doubtful = [each.id for each in operative.aspects if _is_home_made(each) and scores[each.id] < _FURTHER]
    if not (doubtful and clauses and (cosine := comparer())):
        return {}
    # A clause earns only the aspect that it is most like.
    parts = (" ".join(clauses), *clauses)
    nearest = sorted(max((cosine(each.text, part), each.id) for each in operative.aspects) for part in parts)
    return {
        each: _FURTHER + 4 * alike if alike >= _ALIKE else max(scores[each], _LIKELY + alike)
        for alike, each in nearest
        if each in doubtful and alike >= _AKIN
    }


def total(scores: dict[int, float]) -> float:
    return sum(scores[each] - _LIKELY for each in figuring(scores))


def figuring(scores: dict[int, float], *, guess: bool = True) -> list[int]:
    """Those that plainly figure; or else, with `guess`, the likeliest if there is any sign of it."""
    best, least = max(scores, key=lambda aspect: scores[aspect]), _LIKELY if guess else _FIGURES
    return [aspect for aspect, score in scores.items() if score >= (least if aspect == best else _FURTHER)]
