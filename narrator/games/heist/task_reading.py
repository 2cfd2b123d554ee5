"""Reading a sentence as a task: which obstacle, who takes it on, and with which aspects."""

from engine.heist import commands as c
from engine.heist import keys
from engine.heist.legal import best_placed, described_task
from engine.heist.state import GOAL_ID, Aspect, Obstacle, Operative, State, approach_of
from narrator.base.matching import stems
from narrator.games.heist.tables import keywords, tables
from narrator.kit.sentence import Evidence, Sentence, contest, lead, strongest
from narrator.kit.turn import Scene
from narrator.kit.understanding import Reading

# What a word is worth when it is in a thing's name, among its tags, or only in its description.
_NAME, _TAG, _MENTION = 3, 2.5, 1.2
# An aspect figures with this much evidence, which a synonym alone does not reach.
_FIGURES = 1.6
# An obstacle is beyond doubt when it is this far ahead of the next.
_CLEAR = 1.4

WALKING_AWAY = "That walks away from the job, which then pays nothing."


def read_task(scene: Scene[State], text: str) -> Reading:
    state = scene.state
    said = Sentence(text, _expected(scene))
    skills = " ".join(_aspect_words(aspect)[0] for operative in state.crew for aspect in operative.aspects)
    means = {place for place in said.naming(skills, loosely=False) if not said.is_noun(place)}
    # Naming the goal early is still an attempt, so it is weighed though it cannot be chosen.
    pointing = {each.id: _at_obstacle(scene, each, said, means) for each in state.table}
    scores = contest({each.id: pointing[each.id] for each in state.open_obstacles})
    manners = {name: len(said.places(listed)) for name, listed in keywords().approaches.items()}
    if said.places(keywords().moves.get("abort", "")) and max(scores.values()) < _TAG:
        return Reading(c.Abort(), remark=WALKING_AWAY)
    obstacle = max(state.open_obstacles, key=lambda each: (scores[each.id], manners.get(approach_of(each.card), 0)))

    named = _named(state, said, pointing[obstacle.id])
    own = [who for who, operative in enumerate(state.crew) if operative.alias not in scene.companions]
    fits = {who: _aspects(state.crew[who], said, pointing[obstacle.id]) for who in named or own}
    who = max(fits, key=lambda who: (_total(fits[who]) + 0.5 * (who == state.acting), -who))
    aspects = [aspect for aspect, score in fits[who].items() if score >= _FIGURES]
    plain = bool(aspects)
    if not aspects and max(fits[who].values()) >= 0.8:
        aspects = [max(fits[who], key=lambda aspect: fits[who][aspect])]

    aimed = max(contest(pointing).values()) >= (_TAG if said.is_chatter else 1)
    if not aimed and (said.is_chatter or not (aspects or named or said.is_first_person or any(manners.values()))):
        return Reading(None, said.is_chatter, no_task(state))
    if not (aspects or named or scene.companions):
        who = best_placed(state, obstacle)
    clear = len(scores) == 1 or lead(scores) >= _CLEAR
    early = GOAL_ID not in scores and sum(pointing[GOAL_ID].values()) > max(scores[obstacle.id], _MENTION)
    guesses = [*["the obstacle"] * (not clear), *["the aspects"] * (not aspects)]
    remark = "The goal comes last. " * early + (f"I am guessing at {' and '.join(guesses)}." if guesses else "")
    return Reading(described_task(state, obstacle, who, aspects, text), clear and plain, remark.strip())


def no_task(state: State) -> str:
    first = state.open_obstacles[0].id
    return f"I found no task in that. Say which obstacle you take on and how, or choose: /task {first} with 1,2"


def _expected(scene: Scene[State]) -> list[str]:
    state = scene.state
    texts = [words for each in state.table for words in _described(scene, each)[:2]]
    texts += [*keywords().approaches.values(), *(operative.alias for operative in state.crew)]
    for aspect in (aspect for operative in state.crew for aspect in operative.aspects):
        texts += [aspect.text, *_aspect_words(aspect)]
    return texts


def _described(scene: Scene[State], obstacle: Obstacle) -> tuple[str, str, str]:
    key = keys.Obstacle(obstacle.id)
    return scene.words[key.name], scene.words[key.tags], scene.words[key.finding]


def _at_obstacle(scene: Scene[State], obstacle: Obstacle, said: Sentence, means: set[int]) -> Evidence:
    name, tags, finding = _described(scene, obstacle)
    prize = scene.words[keys.TARGET] if obstacle.goal else ""
    found = strongest(said.naming(f"{name} {prize}", _NAME), said.naming(tags, _TAG), said.naming(finding, _MENTION))
    found = strongest(found, said.alluding(f"{name} {finding}", 0.5))
    # "In disguise" says how, even if one of the obstacles is in disguise too.
    found |= {place: found[place] / 2 for place in means if 0 < found.get(place, 0) < _NAME}
    # "My trunk of wigs" is kit, even with a wall of trunks in the way.
    return {place: weight / 3 if said.is_owned(place) else weight for place, weight in found.items()}


def _named(state: State, said: Sentence, obstacle: Evidence) -> list[int]:
    """Whoever is named first: in "Wren waits while Fuse watches", it is Wren's task."""
    found = []
    for who, operative in enumerate(state.crew):
        places = said.naming(operative.alias, loosely=False)
        found += [(place, who) for place in places if not said.is_noun(place) and obstacle.get(place, 0) < _NAME]
    return [min(found)[1]] if found else []


def _aspect_words(aspect: Aspect) -> tuple[str, str]:
    """Its tags and its further cues. The player's own aspect borrows from the stock ones that are like it."""
    stock, own = tables().crew.aspects, stems(aspect.text)
    like = [each for each in stock if each.text == aspect.text.lower()]
    like = like or [each for each in stock if each.approach == aspect.approach and own & stems(each.text, *each.tags)]
    more = keywords().aspects
    return (
        " ".join(tag for each in like for tag in each.tags),
        " ".join(more.get(text, "") for text in {aspect.text.lower(), *(each.text for each in like)}),
    )


def _aspects(operative: Operative, said: Sentence, obstacle: Evidence) -> dict[int, float]:
    rivals, alias = {}, said.naming(operative.alias, loosely=False)
    for aspect in operative.aspects:
        tags, more = _aspect_words(aspect)
        found = strongest(
            said.naming(aspect.text, _NAME, loosely=False), said.naming(tags, _TAG), said.listed_in(more, 2)
        )
        # Its further cues have synonyms too, which are worth a guess and no more.
        found = strongest(found, said.naming(" ".join(each for each in more.split() if "-" not in each), 1.5))
        # A word for the obstacle is not also a way of beating it: "the detective" needs no former detective.
        for place in found:
            if said.is_owned(place):
                continue
            if place in alias:
                found[place] = 0
            elif obstacle.get(place, 0) >= _TAG:
                found[place] /= 3 if said.is_noun(place) or obstacle[place] == _NAME else 1.3
            elif found[place] < _NAME and said.words[place - 1 : place] == ["the"]:
                # "The lift" and "the lights" are more often scenery than a skill.
                found[place] *= 0.6
        rivals[aspect.id] = strongest(found, said.listed_in(keywords().approaches.get(aspect.approach, ""), 1.45))
    # Many faint hints must not add up to an aspect that nobody mentioned.
    best = strongest(*rivals.values())
    scores = {}
    for aspect_id, found in rivals.items():
        won = sorted((weight for place, weight in found.items() if weight == best[place]), reverse=True)
        scores[aspect_id] = sum(won[:1]) + min(sum(won[1:]) / 20, 0.09)
    return scores


def _total(scores: dict[int, float]) -> float:
    return sum(score for score in scores.values() if score >= _FIGURES) or max(scores.values())
