"""The state as one side may see it."""

from typing import Any

from engine.game import Side
from engine.heist import keys
from engine.heist.plan import findings_needed
from engine.heist.state import State
from engine.keys import TITLE, Words


def view(state: State, words: Words, side: Side) -> dict[str, Any]:
    seen = {
        "result": state.result,
        "phase": state.phase,
        "job": state.job,
        "title": words[TITLE],
        "difficulty": state.options.difficulty,
        "deck": len(state.deck),
        "discard": len(state.discard),
        "gm_hand": len(state.gm_hand),
        "hand": list(state.hand),
        "table": [
            {
                "id": obstacle.id,
                "card": obstacle.card,
                "text": words[keys.GOAL if obstacle.goal else keys.Obstacle(obstacle.id).finding],
                "name": words[keys.Obstacle(obstacle.id).name],
                "goal": obstacle.goal,
                "planned": obstacle.planned,
            }
            for obstacle in state.table
        ],
        "facing": state.facing,
        "outcome": state.outcome,
        "suspicion": state.suspicion,
        "limit": state.limit,
        "edges": state.edges,
        "announced": [each.card for each in state.announced],
        "consequences": [words[keys.Consequence(number + 1).name] for number in range(state.consequences)],
        "costs": [words[keys.Cost(number + 1).price] for number in range(state.costs)],
        "findings_needed": findings_needed(state),
        "minutes": state.seconds // 60,
        "acting": state.operative.alias,
        "crew": [operative.fields() for operative in state.crew],
    }
    return seen | {"gm_cards": list(state.gm_hand)} if side == "gm" else seen
