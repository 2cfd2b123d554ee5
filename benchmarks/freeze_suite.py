"""Rebuild the suite of `narrator eval`. Doing so makes new figures incomparable with old ones."""

import itertools
from collections import Counter
from typing import Any

from msgspec import json

from benchmarks.games import begin, turns
from engine.heist import keys
from engine.heist.events import TaskEnded
from engine.lacuna.events import Rolled
from narrator.kit.draw import card_name
from narrator.kit.turn import Beat, Turn
from narrator.story.evaluation.suite import SUITE, Case, Split

PER_OUTCOME: dict[Split, int] = {"test": 24, "tuning": 8}
OUTCOMES = {"heist": 3, "lacuna": 2}


def _heist(turn: Turn[Any], beat: Beat) -> tuple[str, str, str] | None:
    task, ended = turn.state.task, turn.first(TaskEnded)
    assert ended is not None
    answers = [
        f"{card_name(each.card, 'spoken')} against "
        f"{'a surprise, ' * bool(each.surprise)}{card_name(each.against, 'spoken')}"
        for each in task.answers
    ]
    answers += [f"no card against {card_name(ended.unanswered, 'spoken')}"] if ended.unanswered else []
    prices = [turn.words[keys.Cost(each.cost).text] for each in task.answers if each.cost and beat.outcome == "cost"]
    price = next((price for price in prices if price in beat.facts), "")
    if beat.outcome == "cost" and not price:
        return None
    return turn.words[keys.Task(task.number).result], price, f"Obstacle: {beat.against}. Played: {'; '.join(answers)}."


def _lacuna(turn: Turn[Any], beat: Beat) -> tuple[str, str, str] | None:
    rolled = turn.first(Rolled)
    if not (rolled and beat.facts and beat.against):
        return None
    return beat.facts[0], "", f"Scene: {beat.against}. A {rolled.check.attribute} check totals {rolled.total}."


def main() -> None:
    cases: list[Case] = []
    seeds, seen = itertools.count(1), set[str]()
    for (split, quota), (game, outcomes) in itertools.product(PER_OUTCOME.items(), OUTCOMES.items()):
        taken = Counter[str]()
        while taken.total() < quota * outcomes:
            session, from_this_game = begin(game, next(seeds)), 0
            for turn in turns(session, 30):
                beat = session.beat(turn)
                if not (beat and beat.outcome) or taken[beat.outcome] == quota or seen & set(beat.facts):
                    continue
                if from_this_game < 4 and (found := (_heist if game == "heist" else _lacuna)(turn, beat)):
                    taken[beat.outcome] += 1
                    from_this_game += 1
                    seen |= set(beat.facts)
                    name = f"{split}-{game}-{beat.outcome}-{taken[beat.outcome]}"
                    frozen = beat.but(lines={}, coda=(), remember=())
                    result, price, table = found
                    cases.append(
                        Case(id=name, split=split, game=game, beat=frozen, result=result, price=price, table=table)
                    )
    SUITE.write_text(json.Encoder().encode_lines(cases).decode(), encoding="utf-8")


if __name__ == "__main__":
    main()
