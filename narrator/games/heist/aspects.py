"""Which of an operative's aspects a sentence brings into play."""

from engine.heist.state import Aspect, Operative
from narrator.base.content import per_folder, table_or_shipped
from narrator.base.matching import stems
from narrator.games.heist.tables import keywords, tables
from narrator.kit.sentence import Evidence, Sentence, strongest
from narrator.kit.turn import Comparer

# What a word is worth when it is in a thing's name, or among its tags.
NAME, TAG = 3, 2.5
# An aspect figures with this much evidence, which a synonym alone does not reach.
FIGURES = 1.6
_LIKELY = 0.8
# Cosines at which an aspect figures, and at which it is worth a guess. Chosen with benchmarks/aspects.py.
_ALIKE, _AKIN = 0.25, 0.2
_BEST_GUESS = 1.59  # Above any hint from the word lists.


@per_folder
def aspect_words(aspect: Aspect) -> tuple[str, str]:
    """Its tags and its further cues. The player's own aspect borrows from the stock ones that are like it."""
    stock, own = tables().crew.aspects, stems(aspect.text)
    like = [each for each in stock if each.text == aspect.text.lower()]
    like = like or [each for each in stock if each.approach == aspect.approach and own & stems(each.text, *each.tags)]
    more = [keywords().aspects.get(text, "") for text in sorted({aspect.text.lower(), *(each.text for each in like)})]
    if not any(each.text == aspect.text.lower() for each in like):
        more += [_trade(each) for each in sorted(own)]
    return " ".join(tag for each in like for tag in each.tags), " ".join(more)


@per_folder
def _trades() -> dict[str, str]:
    """The words that bring a home-made aspect into play, by the stem of a word in it."""
    table = table_or_shipped("heist", "trades", dict[str, str], overlaid=True)
    return {each: cues for names, cues in table.items() for each in stems(names)}


def _trade(word: str) -> str:
    """A word that is not listed may end in one that is: a freediver is a diver."""
    endings = (word[start:] for start in (0, *range(3, len(word) - 3)))
    return next(filter(None, map(_trades().get, endings)), "")


def weighed(
    operative: Operative, said: Sentence, obstacle: Evidence, comparer: Comparer | None = None
) -> dict[int, float]:
    rivals, alias = {}, said.naming(operative.alias, loosely=False)
    for aspect in operative.aspects:
        tags, more = aspect_words(aspect)
        found = strongest(
            said.naming(aspect.text, NAME, loosely=False), said.naming(tags, TAG), said.listed_in(more, 2)
        )
        # "My board" is the skateboard.
        ends = (word[start:] for word in aspect.text.lower().split() for start in range(3, len(word) - 3))
        found |= {place: TAG for place in said.naming(" ".join(ends), loosely=False) if said.is_owned(place)}
        # Its further cues have synonyms too, which are worth a guess and no more.
        found = strongest(found, said.naming(" ".join(each for each in more.split() if "-" not in each), 1.5))
        # A word for the obstacle is not also a way of beating it: "the detective" needs no former detective.
        for place in found:
            if said.is_owned(place):
                continue
            if place in alias:
                found[place] = 0
            elif obstacle.get(place, 0) >= TAG:
                found[place] /= 3 if said.is_noun(place) or obstacle[place] == NAME else 1.3
            elif found[place] < NAME and said.words[place - 1 : place] == ["the"]:
                # "The lift" and "the lights" are more often scenery than a skill.
                found[place] *= 0.6
        rivals[aspect.id] = strongest(found, said.listed_in(keywords().approaches.get(aspect.approach, ""), 1.45))
    # Many faint hints must not add up to an aspect that nobody mentioned.
    best = strongest(*rivals.values())
    scores = {}
    for aspect_id, found in rivals.items():
        won = sorted((weight for place, weight in found.items() if weight == best[place]), reverse=True)
        scores[aspect_id] = sum(won[:1]) + min(sum(won[1:]) / 20, 0.09)
    if comparer:
        # As above, a word for the obstacle or the operative is no way of beating it.
        named = {place for place, weight in obstacle.items() if weight >= TAG and not said.is_owned(place)}
        scores |= _by_meaning(operative, said.clauses(without=named | set(alias)), scores, comparer)
    return scores


def _by_meaning(
    operative: Operative, clauses: list[str], scores: dict[int, float], comparer: Comparer
) -> dict[int, float]:
    """New scores for the home-made aspects that the word lists left in doubt."""
    stock = {each.text for each in tables().crew.aspects}
    doubtful = [each.id for each in operative.aspects if each.text.lower() not in stock and scores[each.id] < FIGURES]
    if not (doubtful and clauses and (likeness := comparer())):
        return {}
    best = dict.fromkeys(scores, 0.0)
    for part in (" ".join(clauses), *clauses):
        # A clause earns only the aspect that it is most like, so one deed never draws two cards.
        alike, nearest = max((likeness(each.text, part), each.id) for each in operative.aspects)
        best[nearest] = max(best[nearest], alike)
    return {each: _worth(best[each], scores[each]) for each in doubtful}


def _worth(alike: float, hint: float) -> float:
    if alike >= _ALIKE:
        return FIGURES + alike
    # A hint that the model does not share is too faint to guess from.
    return _BEST_GUESS - (_ALIKE - alike) / 10 if alike >= _AKIN else hint / 2


def total(scores: dict[int, float]) -> float:
    return sum(score for score in scores.values() if score >= FIGURES) or max(scores.values())


def figuring(scores: dict[int, float], *, guess: bool = True) -> list[int]:
    """Those that plainly figure; or else, with `guess`, the likeliest if there is any sign of it."""
    plain = [aspect for aspect, score in scores.items() if score >= FIGURES]
    best = max(scores, key=lambda aspect: scores[aspect])
    return plain or ([best] if guess and scores[best] >= _LIKELY else [])
