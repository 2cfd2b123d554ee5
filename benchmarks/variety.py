"""How much a run's logs repeat one another."""

from collections import Counter
from typing import NamedTuple

from narrator.base.sentences import split
from narrator.export.story import story_of
from narrator.front.batch.bot import played
from narrator.front.batch.plan import Run, deals
from narrator.games.catalogue import GAMES, TITLES


class Variety(NamedTuple):
    logs: int
    repeated_titles: int
    # How many logs have the commonest sequence of consequences, and how many have none and so no sequence.
    commonest_consequences: int
    without_consequences: int
    # The share of one log's story sentences that another log also has, averaged over every ordered pair.
    shared_sentences: float
    # The share of a log's story sentences that it has already said.
    repeated_within: float


def variety(game: str, count: int = 100, seed: int = 1) -> Variety:
    run, logs = Run(game=game, seed=seed, count=count), GAMES[game]().features().logs
    titles, troubles, stories = set(), Counter[tuple[str, ...]](), []
    for deal in deals(run, run.numbers):
        with played(run, deal) as session:
            story = story_of(session)
            troubles[tuple(logs.troubles(session.state, session.head.words))] += 1
        titles.add(story.title)
        entries = [entry for section in story.chapters[0].sections for entry in section.entries]
        stories.append([each for entry in entries for text in (entry.declared, entry.passage) for each in split(text)])
    holders = Counter(sentence for sentences in stories for sentence in set(sentences))
    shared = sum(sum(holders[each] - 1 for each in set(sentences)) / len(set(sentences)) for sentences in stories)
    within = sum(1 - len(set(sentences)) / len(sentences) for sentences in stories)
    without = troubles.pop((), 0)
    commonest = max(troubles.values(), default=0)
    return Variety(count, count - len(titles), commonest, without, shared / max(1, count * (count - 1)), within / count)


if __name__ == "__main__":
    for name in TITLES:
        print(name, variety(name))
